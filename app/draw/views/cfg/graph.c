/* Reads the nodes and links off the history. */
#include "app/draw/views/cfg/graph.h"

#include "app/draw/views/cfg/cfg.h"

#include <math.h>

/* Room beside a link for its label and its load. */
#define LINK_MARGIN 90.0
#define PICTURE_MARGIN 10.0

/* By operation id: whether blocks show it. */
static gboolean *find_shown(TsGraph *graph, const TsRun *run)
{
    gboolean *shown = g_new0(gboolean, run->function->ops->len);
    TsFactSlice roles = ts_facts_of_kind(run->facts, TS_FACT_ROLE);
    for (guint i = 0; i < roles.length; i++) {
        const TsOp *op = roles.items[i].owner.op;
        const TsTag *role = roles.items[i].value.tag;
        /* An ordinary branch or return says nothing that the arrows do not. */
        shown[op->id] |=
            role->symbol || role->tone != TS_TONE_PLAIN || !(op->flags & TS_OP_TERMINATOR);
        graph->has_roles |= role->symbol != NULL;
    }
    TsFactSlice markers = ts_facts_of_kind(run->facts, TS_FACT_MARKER);
    for (guint i = 0; i < markers.length; i++)
        shown[markers.items[i].owner.op->id] = TRUE;
    return shown;
}

static void collect_nodes(TsGraph *graph, const TsRun *run)
{
    const GPtrArray *placements = run->function->history->placements;
    g_autofree gboolean *shown = find_shown(graph, run);
    g_autoptr(GArray) lifetimes = g_array_sized_new(FALSE, FALSE, sizeof(TsLifetime), 1);
    for (guint id = 0; id < run->function->blocks->len; id++)
        graph->node_of_block[id] = TS_NO_NODE;
    for (guint i = 0; i < placements->len; i++) {
        TsPlacement *placement = placements->pdata[i];
        TsLifetime lifetime = ts_placement_shown(placement);
        if (placement->op->flags & TS_OP_LABEL) {
            TsNode node = {.label = placement, .first_line = graph->lines->len};
            graph->node_of_block[placement->block->id] = graph->nodes->len;
            g_array_append_val(graph->nodes, node);
        } else if (shown[placement->op->id] && !ts_lifetime_is_empty(lifetime)) {
            g_ptr_array_add(graph->lines, placement);
            g_array_append_val(lifetimes, lifetime);
            ts_graph_node(graph, graph->nodes->len - 1)->n_lines++;
        }
    }
    graph->shown_lines = ts_lifetimes_new((const TsLifetime *)lifetimes->data, lifetimes->len);
}

/* `latest` gives for each node the last link that was made to it. */
static void add_use(TsGraph *graph, guint32 from, TsLinkUse use, guint32 *latest)
{
    TsNode *node = ts_graph_node(graph, from);
    guint32 to = graph->node_of_block[use.edge->block->id], number = graph->uses->len;
    if (to == TS_NO_NODE)
        return;
    g_array_append_val(graph->uses, use);
    TsLink *link = latest[to] < graph->links->len ? ts_graph_link(graph, latest[to]) : NULL;
    if (link && link->from == from && link->to == to) {
        g_array_index(graph->uses, TsLinkUse, link->last_use).next = number;
        link->last_use = number;
        return;
    }
    TsLink fresh = {.from = from, .to = to, .first_use = number, .last_use = number};
    latest[to] = graph->links->len;
    node->first_link = graph->links->len - node->n_links++;
    ts_graph_node(graph, to)->n_arrivals++;
    g_array_append_val(graph->links, fresh);
}

static void collect_links(TsGraph *graph, const TsRun *run)
{
    const GPtrArray *placements = run->function->history->placements;
    g_autofree guint32 *latest = g_new0(guint32, graph->nodes->len);
    guint32 from = 0;
    for (guint i = 0; i < placements->len; i++) {
        const TsPlacement *placement = placements->pdata[i];
        if (i > 0 && placement->op->flags & TS_OP_LABEL)
            from++;
        if (placement->op->flags & TS_OP_PHI || ts_lifetime_is_empty(placement->lifetime))
            continue;
        TS_FOR_EACH_EDGE (edge, placement->op)
            add_use(graph, from, (TsLinkUse){edge, placement->lifetime, 0}, latest);
    }
}

static TsBox link_bounds(const TsGraph *graph, const TsLink *link)
{
    return ts_points_bounds(&g_array_index(graph->points, TsPoint, link->first_point),
                            link->n_points);
}

/* Moves the drawing to the top left corner, and indexes it. */
static void frame_picture(TsGraph *graph)
{
    guint n_nodes = graph->nodes->len, n_links = graph->links->len;
    TsBox all = ts_graph_node(graph, 0)->box;
    for (guint i = 0; i < n_nodes; i++)
        all = ts_box_union(all, ts_graph_node(graph, i)->box);
    for (guint i = 0; i < n_links; i++) {
        all = ts_box_union(all, link_bounds(graph, ts_graph_link(graph, i)));
        all = ts_box_union(all, ts_link_label_bounds(graph, ts_graph_link(graph, i)));
    }
    all = ts_box_grow(all, PICTURE_MARGIN);
    graph->width = ceil(all.width);
    graph->height = ceil(all.height);

    for (guint i = 0; i < graph->points->len; i++) {
        g_array_index(graph->points, TsPoint, i).x -= all.x;
        g_array_index(graph->points, TsPoint, i).y -= all.y;
    }
    g_autofree TsBox *boxes = g_new(TsBox, MAX(n_nodes, n_links));
    for (guint i = 0; i < n_nodes; i++) {
        TsBox *box = &ts_graph_node(graph, i)->box;
        box->x = round(box->x - all.x);
        box->y = round(box->y - all.y);
        boxes[i] = ts_box_grow(*box, 6);
    }
    graph->node_shelf = ts_shelf_new(boxes, n_nodes);
    for (guint i = 0; i < n_links; i++)
        boxes[i] = ts_box_grow(link_bounds(graph, ts_graph_link(graph, i)), LINK_MARGIN);
    graph->link_shelf = ts_shelf_new(boxes, n_links);
}

TsGraph *ts_graph_new(const TsLayout *layout, const TsGraph *precedent, GCancellable *cancellable)
{
    g_autoptr(TsGraph) graph = g_new0(TsGraph, 1);
    graph->nodes = g_array_new(FALSE, FALSE, sizeof(TsNode));
    graph->links = g_array_new(FALSE, FALSE, sizeof(TsLink));
    graph->uses = g_array_new(FALSE, FALSE, sizeof(TsLinkUse));
    graph->points = g_array_new(FALSE, FALSE, sizeof(TsPoint));
    graph->node_of_block = g_new(guint32, layout->run->function->blocks->len);
    graph->lines = g_ptr_array_new();
    collect_nodes(graph, layout->run);
    collect_links(graph, layout->run);
    for (guint i = 0; i < graph->nodes->len; i++) {
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        ts_node_measure(layout, graph, ts_graph_node(graph, i));
    }
    if (!ts_graph_lay_out(graph, precedent, cancellable))
        return NULL;
    frame_picture(graph);
    return g_steal_pointer(&graph);
}

void ts_graph_free(TsGraph *graph)
{
    g_array_unref(graph->nodes);
    g_array_unref(graph->links);
    g_array_unref(graph->uses);
    g_array_unref(graph->points);
    g_free(graph->node_of_block);
    g_ptr_array_unref(graph->lines);
    ts_lifetimes_free(graph->shown_lines);
    g_clear_pointer(&graph->node_shelf, ts_shelf_free);
    g_clear_pointer(&graph->link_shelf, ts_shelf_free);
    g_clear_pointer(&graph->plans, g_hash_table_unref);
    g_free(graph);
}
