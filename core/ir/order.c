#include "core/ir/analysis.h"
#include "core/ir/graph.h"

typedef struct {
    guint32 n_tried; /* Of its successors. */
    gboolean is_seen;
} Node;

typedef struct {
    const TsFunction *function;
    const TsGraph *graph;
    Node *nodes; /* By block id. */
    guint32 *stack;
    GPtrArray *order;
} Search;

static void append_search(Search *search, guint32 root)
{
    const TsGraph *graph = search->graph;
    GPtrArray *order = search->order;
    guint first = order->len, height = 1;
    search->nodes[search->stack[0] = root].is_seen = TRUE;
    while (height > 0) {
        guint32 id = search->stack[height - 1];
        guint32 edge = graph->first[id] + search->nodes[id].n_tried++;
        if (edge == graph->first[id + 1]) {
            g_ptr_array_add(order, ts_function_block(search->function, search->stack[--height]));
            continue;
        }
        guint32 successor = graph->targets[edge];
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
    g_auto(TsGraph) graph = ts_graph_of(function);
    Search search = {function, &graph, nodes, stack, g_ptr_array_sized_new(n_blocks)};
    append_search(&search, function->entry->id);
    if (unreachable_too && search.order->len < n_blocks)
        TS_FOR_EACH_BLOCK (block, function)
            if (!nodes[block->id].is_seen)
                append_search(&search, block->id);
    return search.order;
}
