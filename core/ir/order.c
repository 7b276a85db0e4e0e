#include "core/ir/analysis.h"

/* The graph by block id, side by side in memory: a search jumps about, and would otherwise wait
 * for a block, its list and an edge at every turn. */
typedef struct {
    guint32 next, end; /* The successors still to try, as indices into `targets`. */
    gboolean is_seen;
} Node;

typedef struct {
    const TsFunction *function;
    Node *nodes;
    guint32 *targets, *stack;
    GPtrArray *order;
} Search;

static void copy_graph(Search *search)
{
    const TsFunction *function = search->function;
    guint32 n_edges = 0;
    for (guint id = 0; id < function->blocks->len; id++) {
        search->nodes[id].next = n_edges;
        search->nodes[id].end = n_edges += ts_function_block(function, id)->n_successors;
    }
    search->targets = g_new0(guint32, n_edges + 1);
    for (guint id = 0; id < function->blocks->len; id++) {
        const TsBlock *block = ts_function_block(function, id);
        for (guint i = 0; i < block->n_successors; i++)
            search->targets[search->nodes[id].next + i] = ts_block_successor(block, i)->id;
    }
}

static void append_search(Search *search, guint32 root)
{
    GPtrArray *order = search->order;
    guint first = order->len, height = 1;
    search->nodes[search->stack[0] = root].is_seen = TRUE;
    while (height > 0) {
        Node *node = &search->nodes[search->stack[height - 1]];
        if (node->next == node->end) {
            g_ptr_array_add(order, ts_function_block(search->function, search->stack[--height]));
            continue;
        }
        guint32 successor = search->targets[node->next++];
        if (!search->nodes[successor].is_seen)
            search->nodes[search->stack[height++] = successor].is_seen = TRUE;
    }
    for (guint low = first, high = order->len - 1; low < high; low++, high--) {
        gpointer block = order->pdata[low];
        order->pdata[low] = order->pdata[high];
        order->pdata[high] = block;
    }
}

GPtrArray *ts_reverse_post_order(const TsFunction *function, gboolean unreachable_too)
{
    guint n_blocks = function->blocks->len;
    g_autofree Node *nodes = g_new0(Node, n_blocks);
    g_autofree guint32 *stack = g_new(guint32, n_blocks);
    Search search = {function, nodes, NULL, stack, g_ptr_array_sized_new(n_blocks)};
    copy_graph(&search);
    append_search(&search, function->entry->id);
    if (unreachable_too && search.order->len < n_blocks)
        TS_FOR_EACH_BLOCK (block, function)
            if (!nodes[block->id].is_seen)
                append_search(&search, block->id);
    g_free(search.targets);
    return search.order;
}
