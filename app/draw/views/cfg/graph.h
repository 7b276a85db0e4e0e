/* The control-flow graph of a whole run: every block and edge that ever exists, each in the one
 * place that it keeps through all steps. */
#pragma once

#include "app/draw/views/cfg/shelf.h"
#include "app/draw/views/storyboard.h"
#include "core/trace/lifetimes.h"

#define TS_NO_NODE G_MAXUINT32

typedef struct {
    const TsPlacement *label;
    TsBox box;
    guint32 first_line, n_lines;  /* In TsGraph.lines. */
    guint32 first_link, n_links;  /* Those that leave it. */
    guint32 n_arrivals;           /* The links that enter it. */
    guint8 badge_rows, line_rows; /* The room it has for each. */
} TsNode;

/* An edge in the IR, while its branch is in place. */
typedef struct {
    const TsEdge *edge;
    TsLifetime lifetime;
    guint32 next; /* The next use of the same link, or 0. */
} TsLinkUse;

/* All the edges from one block to another. */
typedef struct {
    guint32 from, to;
    guint32 first_use, last_use;
    guint32 first_point, n_points; /* Cubic Bézier curves, in TsGraph.points. */
    gboolean is_back;
} TsLink;

struct TsGraph {
    GArray *nodes; /* In text order. */
    GArray *links; /* By the node they leave, then in the order of its successors. */
    GArray *uses, *points;
    guint32 *node_of_block; /* By block id. */
    GPtrArray *lines;       /* The placements that the blocks show, in text order. */
    TsLifetimes *shown_lines;
    gboolean has_roles; /* Some line needs room for a symbol. */
    double width, height;
    TsShelf *node_shelf, *link_shelf;
    GHashTable *plans; /* The layouts of its pieces, for a later graph to reuse. */
    gboolean lacks_graphviz;
};

/* Pieces that `precedent`, which may be NULL, has too are not laid out again. NULL if cancelled. */
TsGraph *ts_graph_new(const TsLayout *layout, const TsGraph *precedent, GCancellable *cancellable);
void ts_graph_free(TsGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsGraph, ts_graph_free)

/* Places the nodes and routes the links. Returns FALSE if cancelled. */
gboolean ts_graph_lay_out(TsGraph *graph, const TsGraph *precedent, GCancellable *cancellable);

static inline TsNode *ts_graph_node(const TsGraph *graph, guint index)
{
    return &g_array_index(graph->nodes, TsNode, index);
}

static inline TsLink *ts_graph_link(const TsGraph *graph, guint index)
{
    return &g_array_index(graph->links, TsLink, index);
}

/* NULL for a block that never shows. */
static inline const TsNode *ts_graph_node_of(const TsGraph *graph, const TsBlock *block)
{
    guint32 index = graph->node_of_block[block->id];
    return index == TS_NO_NODE ? NULL : ts_graph_node(graph, index);
}
