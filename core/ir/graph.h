/* The edges between a function's blocks, side by side in memory. A search jumps about, and would
 * otherwise wait for a block, its list and an edge at every turn. Private to this folder. */
#pragma once

#include "core/ir/ir.h"

typedef struct {
    guint32 *first;   /* By block id: where its successors start, and so those before it end. */
    guint32 *targets; /* Block ids. */
    guint32 n_edges;
} TsGraph;

TsGraph ts_graph_of(const TsFunction *function);
void ts_graph_clear(TsGraph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsGraph, ts_graph_clear)
