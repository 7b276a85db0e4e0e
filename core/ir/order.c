#include "core/ir/analysis.h"

/* `tried` counts, for each block that has been seen, one more than the successors tried. */
static void append_search(TsBlock *root, guint32 *tried, GPtrArray *stack, GPtrArray *order)
{
    guint first = order->len;
    tried[root->id] = 1;
    g_ptr_array_add(stack, root);
    while (stack->len) {
        TsBlock *block = g_ptr_array_index(stack, stack->len - 1);
        if (tried[block->id] > block->n_successors) {
            g_ptr_array_add(order, g_ptr_array_steal_index(stack, stack->len - 1));
            continue;
        }
        TsBlock *successor = ts_block_successor(block, tried[block->id]++ - 1);
        if (!tried[successor->id]) {
            tried[successor->id] = 1;
            g_ptr_array_add(stack, successor);
        }
    }
    for (guint low = first, high = order->len - 1; low < high; low++, high--) {
        gpointer block = order->pdata[low];
        order->pdata[low] = order->pdata[high];
        order->pdata[high] = block;
    }
}

GPtrArray *ts_reverse_post_order(const TsFunction *function, gboolean unreachable_too)
{
    g_autofree guint32 *tried = g_new0(guint32, function->blocks->len);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    GPtrArray *order = g_ptr_array_sized_new(function->blocks->len);
    TS_FOR_EACH_BLOCK (block, function) {
        if (!tried[block->id] && (unreachable_too || block == function->entry))
            append_search(block, tried, stack, order);
    }
    return order;
}
