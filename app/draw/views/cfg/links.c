/* The arrows between blocks, with their labels and loads. */
#include "app/draw/views/cfg/cfg.h"

#include <math.h>

#define LABEL_SIZE 10.5
#define LABEL_CELLS 10
#define LABEL_DISTANCE 24.0 /* Along the link. */
#define LOAD_HEIGHT 15.0
#define ARROW_SIZE 8.0
#define SAMPLES 8
/* Bounds the work for a long path, and for a switch with many cases that go to one block. */
#define MOST_PATH_BLOCKS 2000
#define MOST_USES 64

static const TsLinkUse *use_at(const TsGraph *graph, guint index)
{
    return &g_array_index(graph->uses, TsLinkUse, index);
}

static void add_edge(const TsStage *stage, const TsEdge *edge, TsLinkState *state, TsWords *label)
{
    if (!state->edge)
        state->edge = edge;
    if (edge->label) {
        ts_words_add_text(label, ts_text(label->text->len > 0 ? "," : ""));
        ts_words_add_text(label, ts_text(edge->label));
    }
    TsRef load = ts_stage_fact(stage, TS_FACT_LOAD, TS_EDGE(edge));
    if (state->load.kind == TS_REF_NONE && load.kind == TS_REF_NUMBER) {
        state->load = load;
        state->is_load_new = stage->now > 0 && !stage->frame->question &&
                             !ts_ref_equal(load, ts_fact_at(stage->facts, TS_FACT_LOAD,
                                                            TS_EDGE(edge), stage->now - 1));
    }
    if (ts_stage_emphasis(stage, edge)) {
        state->emphasis = ts_stage_emphasis(stage, edge);
        state->edge = edge;
    }
    state->is_selected |= ts_stage_is_selected(stage, TS_EDGE(edge));
}

TsLinkState ts_link_state(const TsStage *stage, const TsLink *link)
{
    const TsGraph *graph = stage->layout->graph;
    TsLinkState state = {0};
    g_autoptr(TsWords) label = ts_stage_words(stage);
    const TsLinkUse *use = use_at(graph, link->first_use);
    for (guint i = 0; use && (i < MOST_USES || !state.edge); i++) {
        if (ts_lifetime_holds(use->lifetime, stage->now))
            add_edge(stage, use->edge, &state, label);
        state.is_to_come |= use->lifetime.begin > stage->now;
        use = use->next ? use_at(graph, use->next) : NULL;
    }
    ts_words_shorten(label, LABEL_CELLS);
    g_autofree char *valid =
        g_utf8_make_valid(label->text->str, (gssize)MIN(label->text->len, sizeof state.label - 4));
    g_strlcpy(state.label, valid, sizeof state.label);
    return state;
}

GHashTable *ts_links_on_path(const TsStage *stage)
{
    const TsGraph *graph = stage->layout->graph;
    GHashTable *links = g_hash_table_new(NULL, NULL);
    TsRef path = stage->path;
    /* It is the end of a path that leads to the culprit. */
    for (guint i = path.length - MIN(path.length, MOST_PATH_BLOCKS); i + 1 < path.length; i++) {
        const TsNode *from = ts_graph_node_of(graph, path.items[i].block);
        guint32 to = graph->node_of_block[path.items[i + 1].block->id];
        for (guint k = 0; from && k < from->n_links; k++)
            if (ts_graph_link(graph, from->first_link + k)->to == to)
                g_hash_table_add(links, ts_graph_link(graph, from->first_link + k));
    }
    return links;
}

TsColour ts_path_colour(const TsStage *stage)
{
    gboolean is_fault = (stage->step->reason->flags & TS_STEP_FAILURE) != 0;
    return stage->theme->tones[is_fault ? TS_TONE_BAD : TS_TONE_ACCENT];
}

static double distance(TsPoint a, TsPoint b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* The point at this distance along a link, from its start or from its end. */
static TsPoint walk(const TsGraph *graph, const TsLink *link, double length, gboolean from_end)
{
    const TsPoint *points = &g_array_index(graph->points, TsPoint, link->first_point);
    guint n_samples = link->n_points / 3 * SAMPLES;
    TsPoint here = points[from_end ? link->n_points - 1 : 0];
    for (guint i = 1; i < n_samples; i++) {
        guint sample = from_end ? n_samples - i : i;
        TsPoint next = ts_point_on_curve(&points[(gsize)(sample / SAMPLES) * 3],
                                         (double)(sample % SAMPLES) / SAMPLES);
        double stride = distance(here, next);
        if (stride >= length)
            return ts_point_between(here, next, length / stride);
        length -= stride;
        here = next;
    }
    return here;
}

/* Where a link is labelled. The labels of a wide fan would collide at its root. */
static TsPoint label_anchor(const TsGraph *graph, const TsLink *link)
{
    const TsPoint *points = &g_array_index(graph->points, TsPoint, link->first_point);
    double span = link->from == link->to ? 2 * LABEL_DISTANCE
                                         : distance(points[0], points[link->n_points - 1]);
    /* The two arrows of a tight loop run side by side, so their labels are staggered. */
    double length =
        CLAMP(span * (link->is_back && link->from != link->to ? 0.24 : 0.42), 1, LABEL_DISTANCE);
    if (ts_graph_node(graph, link->from)->n_links > 4)
        return walk(graph, link, length / 2, TRUE);
    return walk(graph, link, length, FALSE);
}

/* -1 to put the label left of its link, away from the block's other links; else 1. */
static double label_side(const TsGraph *graph, const TsLink *link, TsPoint anchor)
{
    const TsNode *node = ts_graph_node(graph, link->from);
    double middle = node->box.x + node->box.width / 2 - 1;
    if (node->n_links == 2) {
        const TsLink *first = ts_graph_link(graph, node->first_link);
        middle = label_anchor(graph, link == first ? first + 1 : first).x;
    }
    return anchor.x < middle ? -1 : 1;
}

TsBox ts_link_label_bounds(const TsGraph *graph, const TsLink *link)
{
    const char *label = use_at(graph, link->first_use)->edge->label;
    TsPoint at = label_anchor(graph, link);
    gsize cells = label && link->first_use == link->last_use ? strlen(label) : LABEL_CELLS;
    double width = label ? 10 + (double)MIN(cells, LABEL_CELLS) * LABEL_SIZE * TS_CELL_WIDTH : 0;
    return (TsBox){label_side(graph, link, at) < 0 ? at.x - width : at.x, at.y, width, 0};
}

static TsPaint link_paint(const TsStage *stage, const TsLink *link, const TsLinkState *state,
                          gboolean on_path)
{
    const TsTheme *theme = stage->theme;
    TsPaint paint = {
        .stroke = theme->dim_text, .width = 1.3, .dash = link->is_back ? TS_DASHED : TS_SOLID};
    if (state->load.kind == TS_REF_NUMBER && state->load.number > 0)
        paint.width = MIN(1 + sqrt((double)state->load.number) * 0.55, 4.5);
    if (on_path || state->emphasis || state->is_selected) {
        paint.stroke = on_path ? ts_path_colour(stage) : theme->tones[TS_TONE_ACCENT];
        paint.width = MAX(paint.width, on_path ? 3 : 2.2);
    }
    return paint;
}

void ts_link_draw(const TsStage *stage, const TsLink *link, const TsLinkState *state,
                  gboolean on_path)
{
    const TsGraph *graph = stage->layout->graph;
    const TsPoint *route = &g_array_index(graph->points, TsPoint, link->first_point);
    if (!state->edge) {
        TsPaint faint = {.stroke = ts_colour_fade(stage->theme->line, 0.7), .dash = TS_DOTTED};
        if (state->is_to_come)
            ts_scene_path(stage->scene, TS_PATH_CURVES, route, link->n_points, faint);
        return;
    }
    TsPaint paint = link_paint(stage, link, state, on_path);
    double size = ARROW_SIZE + (paint.width - 1.3) * 1.5;
    /* The line stops inside the arrowhead, or it would blunt the tip. */
    g_autofree TsPoint *points = g_memdup2(route, link->n_points * sizeof *route);
    TsPoint *end = &points[link->n_points - 1], tip = *end;
    *end = walk(graph, link, size * 0.7, TRUE);
    if (distance(end[-1], tip) < size)
        end[-1] = *end;
    ts_scene_begin(stage->scene, TS_EDGE(state->edge), NULL);
    ts_scene_path(stage->scene, TS_PATH_CURVES, points, link->n_points, paint);
    ts_scene_arrowhead(stage->scene, *end, tip, size, paint.stroke);
    ts_scene_end(stage->scene);
}

/* Returns half its width. */
static double draw_load(const TsStage *stage, const TsLinkState *state, TsPoint at)
{
    const TsTheme *theme = stage->theme;
    guint load = (guint)state->load.number;
    g_autofree char *text = g_strdup_printf("%u", load);
    g_autofree char *tooltip = g_strdup_printf(
        ngettext("%u register crosses this edge", "%u registers cross this edge", load), load);
    TsFont font = {.size = LABEL_SIZE, .mono = TRUE, .bold = TRUE, .align = TS_ALIGN_CENTRE};
    TsPaint paint = {.fill = theme->background, .stroke = theme->dim_text};
    if (state->is_load_new) {
        paint = (TsPaint){.fill = theme->tones[TS_TONE_ACCENT]};
        font.colour = theme->on_colour;
    }
    double half = MAX(ts_text_width(font, text) + 8, LOAD_HEIGHT) / 2;
    ts_scene_begin(stage->scene, TS_EDGE(state->edge), tooltip);
    ts_scene_rect(stage->scene, (TsBox){at.x - half, at.y - LOAD_HEIGHT / 2, 2 * half, LOAD_HEIGHT},
                  LOAD_HEIGHT / 2, paint);
    ts_scene_text(stage->scene, at, font, text);
    ts_scene_end(stage->scene);
    return half;
}

void ts_link_draw_label(const TsStage *stage, const TsLink *link, const TsLinkState *state)
{
    const TsGraph *graph = stage->layout->graph;
    gboolean has_load = state->load.kind == TS_REF_NUMBER;
    if (!has_load && !state->label[0])
        return;
    TsPoint at = label_anchor(graph, link);
    double side = label_side(graph, link, at);
    at.x += side * (has_load ? draw_load(stage, state, at) + 4 : 8);
    at.y -= 3;
    TsFont font = {.size = LABEL_SIZE,
                   .colour = stage->theme->dim_text,
                   .mono = TRUE,
                   .align = side < 0 ? TS_ALIGN_RIGHT : TS_ALIGN_LEFT};
    if (!state->label[0])
        return;
    /* Beside a block, other links may run past. */
    if (link->from == link->to) {
        double width = ts_text_width(font, state->label);
        ts_scene_rect(stage->scene, (TsBox){side < 0 ? at.x - width : at.x, at.y - 6, width, 12}, 0,
                      (TsPaint){.fill = stage->theme->background});
    }
    ts_scene_text(stage->scene, at, font, state->label);
}
