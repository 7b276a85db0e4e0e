#include "app/draw/views/cfg/cfg.h"

static void draw_moves(const TsStage *stage)
{
    TsMove moves[TS_MAX_MOVES];
    guint n_moves = ts_motion_moves(stage->layout->motion, stage->now, moves);
    for (guint i = 0; i < n_moves; i++)
        ts_stage_draw_move(stage, ts_node_anchor(stage, moves[i].from),
                           ts_node_anchor(stage, moves[i].to), 26);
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

    g_autoptr(GArray) links = ts_shelf_find(graph->link_shelf, stage->frame->visible);
    g_autoptr(GArray) nodes = ts_shelf_find(graph->node_shelf, stage->frame->visible);
    g_autoptr(GHashTable) path = ts_links_on_path(stage);
    g_autofree TsLinkState *states = g_new(TsLinkState, links->len);
    for (guint i = 0; i < links->len; i++) {
        const TsLink *link = ts_graph_link(graph, g_array_index(links, guint32, i));
        states[i] = ts_link_state(stage, link);
        ts_link_draw(stage, link, &states[i], g_hash_table_contains(path, link));
    }
    for (guint i = 0; i < nodes->len; i++)
        ts_node_draw(stage, ts_graph_node(graph, g_array_index(nodes, guint32, i)));
    for (guint i = 0; i < links->len; i++)
        ts_link_draw_label(stage, ts_graph_link(graph, g_array_index(links, guint32, i)),
                           &states[i]);
    draw_moves(stage);
}
