#include "app/draw/views/cfg/cfg.h"

#define MOST_PASSING 150
#define NEAR 90.0 /* A label reaches no further from its link. */

static void draw_moves(const TsStage *stage)
{
    TsMove moves[TS_MAX_MOVES];
    guint n_moves = ts_motion_moves(stage->layout->motion, stage->now, moves);
    for (guint i = 0; i < n_moves; i++)
        ts_stage_draw_move(stage, ts_node_anchor(stage, moves[i].from),
                           ts_node_anchor(stage, moves[i].to), 26);
}

/* A long link may go round an area that its bounds take in. */
static gboolean crosses(const TsGraph *graph, const TsLink *link, TsBox area)
{
    const TsPoint *points = &g_array_index(graph->points, TsPoint, link->first_point);
    for (guint i = 0; i + 3 < link->n_points; i += 3)
        if (ts_box_meets(ts_points_bounds(&points[i], 4), area))
            return TRUE;
    return FALSE;
}

/* Whether a link starts or ends in an area, other than as one of a great many. */
static gboolean is_local(const TsGraph *graph, const TsLink *link, TsBox area)
{
    const TsNode *from = ts_graph_node(graph, link->from), *to = ts_graph_node(graph, link->to);
    return (to->n_arrivals < MOST_PASSING && ts_box_meets(to->box, area)) ||
           (from->n_links < MOST_PASSING && ts_box_meets(from->box, area));
}

/* Thousands of links can pass through the view in a few channels. A sample looks the same. */
static GPtrArray *find_links(const TsStage *stage, GHashTable *path)
{
    const TsGraph *graph = stage->layout->graph;
    g_autoptr(GArray) found = ts_shelf_find(graph->link_shelf, stage->frame->visible);
    TsBox near = ts_box_grow(stage->frame->visible, NEAR);
    g_autoptr(GPtrArray) crossing = g_ptr_array_new();
    for (guint i = 0; i < found->len; i++) {
        TsLink *link = ts_graph_link(graph, g_array_index(found, guint32, i));
        if (crosses(graph, link, near))
            g_ptr_array_add(crossing, link);
    }
    GPtrArray *links = g_ptr_array_new();
    for (guint i = 0, stride = crossing->len / MOST_PASSING + 1; i < crossing->len; i++) {
        TsLink *link = crossing->pdata[i];
        if (i % stride == 0 || is_local(graph, link, near) || g_hash_table_contains(path, link))
            g_ptr_array_add(links, link);
    }
    return links;
}

void ts_cfg_draw(const TsStage *stage)
{
    const TsGraph *graph = stage->layout->graph;
    stage->scene->width = graph->width;
    stage->scene->height = graph->height;
    const TsNode *focus = stage->target ? ts_graph_node_of(graph, stage->target->block) : NULL;
    stage->scene->focus = ts_box_grow((focus ? focus : ts_graph_node(graph, 0))->box, 10);
    if (!ts_stage_is_visible(stage))
        return;

    g_autoptr(GArray) nodes = ts_shelf_find(graph->node_shelf, stage->frame->visible);
    g_autoptr(GHashTable) path = ts_links_on_path(stage);
    g_autoptr(GPtrArray) links = find_links(stage, path);
    g_autofree TsLinkState *states = g_new(TsLinkState, links->len);
    for (guint i = 0; i < links->len; i++) {
        const TsLink *link = links->pdata[i];
        states[i] = ts_link_state(stage, link);
        ts_link_draw(stage, link, &states[i], g_hash_table_contains(path, link));
    }
    for (guint i = 0; i < nodes->len; i++)
        ts_node_draw(stage, ts_graph_node(graph, g_array_index(nodes, guint32, i)));
    for (guint i = 0; i < links->len; i++)
        ts_link_draw_label(stage, links->pdata[i], &states[i]);
    draw_moves(stage);
}
