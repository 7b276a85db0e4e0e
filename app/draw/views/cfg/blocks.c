/* A block's box: its name, its lines with the markers between them, and its badges. */
#include "app/draw/views/cfg/cfg.h"
#include "app/draw/views/chip.h"

#include <math.h>

#define TITLE_SIZE 13.0
#define TITLE_HEIGHT 23.0
#define LINE_SIZE 12.0
#define LINE_HEIGHT 16.0
#define BADGE_HEIGHT (TS_CHIP_HEIGHT + 3)
#define PADDING 9.0
#define ROLE_WIDTH 13.0
#define RADIUS 6.0
#define LEAST_WIDTH 64.0
#define MOST_CELLS 30
#define MOST_BADGES 6
#define MOST_MARKERS 3
#define MEASURED 64
/* Widths are rounded up, so that small edits and similar blocks leave the layout alone. */
#define WIDTH_GRAIN 16.0

static double line_indent(const TsGraph *graph)
{
    return PADDING + (graph->has_roles ? ROLE_WIDTH : 0);
}

static double row_middle(const TsNode *node, guint row)
{
    return node->box.y + TITLE_HEIGHT + (row + 0.5) * LINE_HEIGHT;
}

static double brief_width(const TsLayout *layout, const TsPlacement *placement, double size)
{
    guint last = MIN(placement->lifetime.end, layout->run->steps->len) - 1;
    guint cells = 0;
    /* Only operands change, and a brief names them only if there are no results. */
    for (guint i = 0; i < (placement->op->n_results > 0 ? 1 : 2); i++) {
        g_autoptr(TsWords) brief =
            ts_brief_new(layout, placement, i ? last : placement->lifetime.begin);
        guint length = ts_count_cells(ts_text(brief->text->str));
        cells = MAX(cells, length);
    }
    return MIN(cells, MOST_CELLS) * size * TS_CELL_WIDTH;
}

static double widest_chip(const TsFunction *function, TsFactSlice facts)
{
    double widest = 0;
    for (guint i = 0; i < MIN(facts.length, MEASURED); i++) {
        double width = ts_chip_width(function, facts.items[i].value, TS_CHIP_TINTED);
        widest = MAX(widest, width);
    }
    return widest;
}

/* Flows the badges of one step into rows, and returns how many. Draws them if given a stage. */
static guint flow_badges(const TsRun *run, const TsNode *node, guint step, const TsStage *stage)
{
    TsRef badges[MOST_BADGES];
    guint n_badges = ts_facts_at(run->facts, TS_FACT_BADGE, TS_BLOCK(node->label->block), step,
                                 badges, MOST_BADGES);
    guint rows = 0;
    double x = 0;
    for (guint i = 0; i < MIN(n_badges, MOST_BADGES); i++) {
        double width = ts_chip_width(run->function, badges[i], TS_CHIP_TINTED);
        if (rows == 0 || x + width > node->box.width - PADDING + 2) {
            rows++;
            x = PADDING - 2;
        }
        if (stage)
            ts_chip_draw(stage,
                         (TsPoint){node->box.x + x, row_middle(node, node->line_rows) + 2 +
                                                        (rows - 1) * BADGE_HEIGHT},
                         badges[i], TS_CHIP_TINTED);
        x += width + TS_CHIP_GAP;
    }
    return rows;
}

/* Adds the lifetimes of one line's markers to `rows`, and returns the width that they need. */
static double measure_markers(const TsRun *run, const TsPlacement *placement, GArray *rows)
{
    TsFactSlice markers = ts_facts_of_owner(run->facts, TS_FACT_MARKER, TS_OP(placement->op));
    for (guint i = 0; i < markers.length; i++)
        g_array_append_val(rows, markers.items[i].lifetime);
    return widest_chip(run->function, markers) + PADDING;
}

void ts_node_measure(const TsLayout *layout, const TsGraph *graph, TsNode *node)
{
    const TsRun *run = layout->run;
    TsFactSlice badges = ts_facts_of_owner(run->facts, TS_FACT_BADGE, TS_BLOCK(node->label->block));
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(TsLifetime), 1);
    g_autoptr(GArray) markers = g_array_sized_new(FALSE, FALSE, sizeof(TsLifetime), 1);
    double width =
        fmax(brief_width(layout, node->label, TITLE_SIZE), widest_chip(run->function, badges));
    width = fmax(width + PADDING, measure_markers(run, node->label, markers));
    for (guint i = 0; i < node->n_lines; i++) {
        const TsPlacement *line = graph->lines->pdata[node->first_line + i];
        TsLifetime shown = ts_placement_shown(line);
        g_array_append_val(rows, shown);
        width = fmax(width, measure_markers(run, line, markers));
        if (i < MEASURED)
            width = fmax(width, line_indent(graph) + brief_width(layout, line, LINE_SIZE));
    }
    guint n_markers = ts_lifetimes_peak((const TsLifetime *)markers->data, markers->len);
    g_array_append_vals(rows, markers->data, markers->len);
    guint peak = ts_lifetimes_peak((const TsLifetime *)rows->data, rows->len);
    node->line_rows = (guint8)MIN(peak, TS_MAX_BLOCK_LINES + MIN(n_markers, MOST_MARKERS));
    node->box.width = ceil(fmax(width + PADDING, LEAST_WIDTH) / WIDTH_GRAIN) * WIDTH_GRAIN;

    for (guint i = 0; i < MIN(badges.length, MEASURED); i++) {
        guint n_rows = flow_badges(run, node, badges.items[i].lifetime.begin, NULL);
        node->badge_rows = (guint8)MAX(node->badge_rows, n_rows);
    }
    node->box.height = TITLE_HEIGHT + node->badge_rows * BADGE_HEIGHT +
                       node->line_rows * LINE_HEIGHT +
                       (node->line_rows + node->badge_rows > 0 ? 6 : 2);
}

/* A line or a marker. */
typedef struct {
    const TsPlacement *placement;
    const TsFact *marker;
} Row;

typedef struct {
    Row items[TS_MAX_BLOCK_LINES + MOST_MARKERS];
    guint length;
    guint n_left_out;
} Rows;

static void add_markers(const TsStage *stage, const TsPlacement *placement, Rows *rows, guint *room)
{
    TsFactSlice markers = ts_facts_of_owner(stage->facts, TS_FACT_MARKER, TS_OP(placement->op));
    for (guint i = 0; *room > 0 && i < markers.length; i++) {
        if (ts_lifetime_holds(markers.items[i].lifetime, stage->now) &&
            placement->lifetime.end != stage->now) {
            rows->items[rows->length++] = (Row){placement, &markers.items[i]};
            --*room;
        }
    }
}

static Rows find_rows(const TsStage *stage, const TsNode *node)
{
    TsBlockLines lines = ts_node_lines(stage, node);
    Rows rows = {.n_left_out = lines.n_left_out};
    guint room = node->line_rows - lines.length - (lines.n_left_out > 0 ? 1 : 0);
    add_markers(stage, node->label, &rows, &room);
    for (guint i = 0; i < lines.length; i++) {
        rows.items[rows.length++] = (Row){lines.placements[i], NULL};
        add_markers(stage, lines.placements[i], &rows, &room);
    }
    return rows;
}

TsPoint ts_node_anchor(const TsStage *stage, const TsPlacement *placement)
{
    const TsNode *node = ts_graph_node_of(stage->layout->graph, placement->block);
    Rows rows = find_rows(stage, node);
    TsPoint anchor = {node->box.x + node->box.width - 6, node->box.y + TITLE_HEIGHT / 2};
    for (guint i = 0; i < rows.length; i++)
        if (!rows.items[i].marker && rows.items[i].placement->index <= placement->index)
            anchor.y = row_middle(node, i);
    return anchor;
}

static void draw_marker(const TsStage *stage, const TsNode *node, const TsFact *marker, double y)
{
    TsPoint at = {node->box.x + PADDING, y};
    TsColour tone = stage->theme->tones[marker->value.tag->tone];
    guint number = ts_motion_marker_number(stage->layout->motion, marker);
    ts_scene_begin_moving(stage->scene, marker->owner, NULL,
                          ts_identity(TS_MOVING_BLOCK_MARKER, number), at);
    ts_scene_line(stage->scene, (TsPoint){node->box.x, y},
                  (TsPoint){node->box.x + node->box.width, y},
                  (TsPaint){.stroke = tone, .width = 1.5});
    ts_chip_draw(stage, at, marker->value, TS_CHIP_FILLED);
    ts_scene_end(stage->scene);
}

static void draw_line(const TsStage *stage, const TsNode *node, const TsPlacement *placement,
                      double y)
{
    const TsOp *op = placement->op;
    double indent = line_indent(stage->layout->graph);
    TsPoint at = {node->box.x + indent, y};
    gboolean is_gone = placement->lifetime.end == stage->now;
    TsEmphasis emphasis = ts_stage_emphasis(stage, op);
    TsPaint paint = ts_stage_paint(stage, emphasis);
    if (ts_stage_is_selected(stage, TS_OP(op)))
        paint.fill = stage->theme->selection;
    TsRef role = ts_stage_fact(stage, TS_FACT_ROLE, TS_OP(op));
    TsFont font = {
        .size = LINE_SIZE, .colour = stage->theme->dim_text, .mono = TRUE, .struck = is_gone};
    if (role.kind == TS_REF_TAG && role.tag->tone != TS_TONE_PLAIN && !role.tag->symbol)
        font.colour = stage->theme->tones[role.tag->tone];
    else if (emphasis)
        font.colour = stage->theme->text;

    g_autoptr(TsWords) brief = ts_brief_new(stage->layout, placement, stage->now);
    ts_words_shorten(brief, (guint)((node->box.width - indent - 4) / (LINE_SIZE * TS_CELL_WIDTH)));
    g_autofree char *tooltip = ts_stage_full_text(stage, op);
    TsBox box = {node->box.x + 3, y - LINE_HEIGHT / 2, node->box.width - 6, LINE_HEIGHT};
    ts_scene_begin_moving(stage->scene, TS_OP(op), tooltip,
                          ts_identity(TS_MOVING_LINE, (guint64)op->id << 1 | (guint64)is_gone), at);
    ts_scene_rect(stage->scene, box, 3, paint);
    ts_role_draw(stage, (TsPoint){at.x - ROLE_WIDTH / 2 - 2, y}, op);
    ts_scene_words(stage->scene, at, font, brief);
    if (emphasis == TS_EMPHASIS_CHOICE)
        ts_scene_rect(stage->scene, box, 0, (TsPaint){0});
    ts_scene_end(stage->scene);
}

static void draw_rows(const TsStage *stage, const TsNode *node)
{
    Rows rows = find_rows(stage, node);
    for (guint i = 0; i < rows.length; i++) {
        if (rows.items[i].marker)
            draw_marker(stage, node, rows.items[i].marker, row_middle(node, i));
        else
            draw_line(stage, node, rows.items[i].placement, row_middle(node, i));
    }
    TsPoint below = {node->box.x + line_indent(stage->layout->graph),
                     row_middle(node, rows.length)};
    TsFont font = {.size = LINE_SIZE - 1, .colour = stage->theme->dim_text, .mono = TRUE};
    if (rows.n_left_out > 0)
        ts_scene_printf(stage->scene, below, font, _("… %u more"), rows.n_left_out);
}

TsEmphasis ts_node_emphasis(const TsStage *stage, const TsNode *node)
{
    const TsBlock *block = node->label->block;
    if (stage->focus && stage->focus->block == block && !stage->frame->question)
        return ts_stage_emphasis(stage, stage->focus->op);
    TsEmphasis emphasis = ts_stage_emphasis(stage, block);
    return emphasis ? emphasis : ts_stage_emphasis(stage, node->label->op);
}

static TsPaint node_paint(const TsStage *stage, const TsNode *node, gboolean exists)
{
    const TsTheme *theme = stage->theme;
    if (!exists)
        return (TsPaint){.stroke = ts_colour_fade(theme->line, 0.6), .dash = TS_DASHED};
    TsPaint paint = ts_stage_paint(stage, ts_node_emphasis(stage, node));
    gboolean is_focus = stage->focus && stage->focus->block == node->label->block;
    /* Paler than the lines in it, so that those stand out. */
    if (is_focus && !(stage->focus->op->flags & TS_OP_LABEL))
        paint.fill = ts_colour_fade(paint.fill, 0.4);
    if (paint.fill && !paint.stroke && is_focus)
        return (TsPaint){.fill = paint.fill, .stroke = theme->tones[TS_TONE_ACCENT], .width = 2};
    if (!paint.stroke)
        paint.stroke = theme->line;
    return paint;
}

void ts_node_draw(const TsStage *stage, const TsNode *node)
{
    const TsPlacement *label = node->label;
    gboolean exists = ts_lifetime_holds(label->lifetime, stage->now);
    TsRef ref = exists ? TS_BLOCK(label->block) : TS_NOTHING;
    if (ts_stage_emphasis(stage, label->op) == TS_EMPHASIS_CHOICE)
        ref = TS_OP(label->op);
    ts_scene_begin(stage->scene, ref, NULL);
    if (ts_stage_is_selected(stage, TS_BLOCK(label->block)))
        ts_scene_rect(stage->scene, ts_box_grow(node->box, 2.5), RADIUS + 2.5,
                      (TsPaint){.stroke = stage->theme->selection, .width = 5});
    ts_scene_rect(stage->scene, node->box, RADIUS, node_paint(stage, node, exists));
    if (exists) {
        g_autoptr(TsWords) title = ts_brief_new(stage->layout, label, stage->now);
        ts_words_shorten(title,
                         (guint)((node->box.width - PADDING - 4) / (TITLE_SIZE * TS_CELL_WIDTH)));
        ts_scene_words(stage->scene,
                       (TsPoint){node->box.x + PADDING, node->box.y + TITLE_HEIGHT / 2 + 1},
                       (TsFont){.size = TITLE_SIZE, .mono = TRUE, .bold = TRUE}, title);
        flow_badges(stage->step->run, node, stage->now, stage);
    }
    draw_rows(stage, node);
    if (ts_node_emphasis(stage, node) == TS_EMPHASIS_CHOICE)
        ts_scene_rect(stage->scene, node->box, 0, (TsPaint){0});
    ts_scene_end(stage->scene);
}
