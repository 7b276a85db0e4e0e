#include "core/ir/graph.h"

/* Each loop takes one step from the blocks to their successors' ids, for all edges. Its turns do
 * not depend on each other, so the processor waits for many at once. */
TsGraph ts_graph_of(const TsFunction *function)
{
    guint n_blocks = function->blocks->len;
    TsGraph graph = {.first = g_new(guint32, n_blocks + 1)};
    for (guint id = 0; id < n_blocks; id++) {
        graph.first[id] = graph.n_edges;
        graph.n_edges += ts_function_block(function, id)->n_successors;
    }
    graph.first[n_blocks] = graph.n_edges;

    g_autofree TsEdge **edges = g_new0(TsEdge *, graph.n_edges + 1);
    for (guint id = 0; id < n_blocks; id++) {
        const TsBlock *block = ts_function_block(function, id);
        for (guint i = 0; i < block->n_successors; i++)
            edges[graph.first[id] + i] = block->successors[i];
    }
    graph.targets = g_new0(guint32, graph.n_edges + 1);
    for (guint i = 0; i < graph.n_edges; i++)
        graph.targets[i] = edges[i]->block->id;
    return graph;
}

void ts_graph_clear(TsGraph *graph)
{
    g_free(graph->first);
    g_free(graph->targets);
}
