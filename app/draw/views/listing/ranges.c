/* Live ranges: a bar where a value is live, a full dot where it is defined, an open one where it
 * is used, dots across a hole, and hatching while it is in memory. */
#include "app/draw/views/fitted.h"
#include "app/draw/views/listing/sheet.h"

#include <math.h>

/* A long hole is drawn in lengths that do not depend on what is in view, so its dots stay put. */
#define HOLE_LENGTH (8 * TS_ROW_HEIGHT)
#define BAR_WIDTH 9.0
#define LABEL_SIZE 10.0
#define LABELLED_PITCH 33.0 /* A narrower lane labels only what the step concerns. */
/* In registers. A wider value would squeeze all others into threads. */
#define WIDEST_TO_SCALE 12

/* A bar as it is at this step. */
typedef struct {
    const TsBar *bar;
    const TsValue *value, *range;
    TsReach reach;
    double x, width;
    guint n_registers;
    TsColour colour;
    gboolean in_memory;
} Stroke;

static double lane_middle(const TsSheet *sheet, guint lane)
{
    return sheet->columns.lanes + (lane + 0.5) * sheet->columns.lane_pitch;
}

/* The spare lane shows the first range that got none and that the user or the step points at. */
static guint find_guest_track(const TsSheet *sheet)
{
    const TsStep *step = sheet->stage->step;
    const TsStrand *strands = sheet->ordering->strands;
    for (guint i = 0; i <= step->n_refs; i++) {
        TsRef ref = i == 0 ? sheet->stage->frame->selection : step->refs[i - 1];
        if (ref.kind == TS_REF_VALUE && ref.value->id < sheet->stage->function->values->len &&
            strands[strands[ref.value->id].family].is_crowded_out)
            return TS_MAX_LANES + strands[ref.value->id].family;
    }
    return TS_MAX_LANES + sheet->stage->function->values->len;
}

static guint lane_track(const TsSheet *sheet, guint lane)
{
    return lane < sheet->listing->n_lanes ? lane : find_guest_track(sheet);
}

static Stroke make_stroke(const TsSheet *sheet, const TsBar *bar, guint lane)
{
    const TsStage *stage = sheet->stage;
    double pitch = sheet->columns.lane_pitch;
    Stroke stroke = {.bar = bar,
                     .value = bar->fact->owner.value,
                     .reach = ts_sheet_reach(sheet, bar),
                     .x = lane_middle(sheet, lane),
                     .width = MIN(BAR_WIDTH, pitch - 5),
                     .n_registers = 1};
    stroke.range = ts_stage_range_of(stage, stroke.value);
    stroke.colour = ts_palette_colour(&stage->layout->palette, stage->theme, stroke.value);
    stroke.in_memory =
        ts_stage_fact(stage, TS_FACT_REGISTER, TS_VALUE(stroke.range)).kind == TS_REF_SLOT;

    const TsStrand *strand = &sheet->ordering->strands[stroke.range->id];
    if (sheet->listing->widest > 0) {
        stroke.n_registers = ts_value_width(stage->facts, stroke.value, stage->now);
        double each = MIN(6, (pitch - 5) / MIN(sheet->listing->widest, WIDEST_TO_SCALE));
        stroke.width = fmin(fmax(stroke.n_registers * each, 2.5), pitch - 3);
    }
    if (stage->now < strand->merged_at && strand->n_strands > 1) {
        double spacing = MIN((pitch - 4) / strand->n_strands, 14);
        stroke.x += (strand->strand - (strand->n_strands - 1) / 2.0) * spacing;
        stroke.width = fmin(fmax(spacing - 2.5, 3), stroke.width);
    }
    return stroke;
}

static void draw_hole(const TsSheet *sheet, const Stroke *above, const Stroke *below)
{
    TsPaint paint = {.stroke = below->colour, .width = 1.5, .dash = TS_DOTTED};
    double top = above->reach.bottom, end = ts_sheet_top(sheet, sheet->last_row + 1);
    double hidden = MAX(ts_sheet_top(sheet, sheet->first_row) - top, 0);
    for (guint i = (guint)(hidden / HOLE_LENGTH);
         top + i * HOLE_LENGTH < MIN(below->reach.top, end); i++) {
        double y = top + i * HOLE_LENGTH;
        ts_scene_line(sheet->scene, (TsPoint){below->x, y},
                      (TsPoint){below->x, MIN(y + HOLE_LENGTH, below->reach.top)}, paint);
    }
}

/* The bar before this one in its range and its lane, or NULL. */
static const Stroke *find_previous(const TsSheet *sheet, const Stroke *strokes, guint index)
{
    const Stroke *stroke = &strokes[index], *previous = NULL;
    for (guint i = index - MIN(index, sheet->margin); i < index; i++)
        if (strokes[i].range == stroke->range && strokes[i].bar->piece == stroke->bar->piece &&
            (!previous || strokes[i].reach.bottom >= previous->reach.bottom))
            previous = &strokes[i];
    return previous;
}

static char *describe_range(const TsStage *stage, const TsValue *value, gboolean in_memory)
{
    TsRef home = ts_stage_fact(stage, TS_FACT_REGISTER, TS_VALUE(ts_stage_range_of(stage, value)));
    g_autoptr(TsWords) words = ts_stage_name(stage, TS_VALUE(value));
    if (home.kind == TS_REF_SLOT || (home.kind != TS_REF_NONE && !in_memory)) {
        ts_words_add_text(words, ts_text(" → "));
        ts_words_add_ref(words, home);
    } else if (in_memory) {
        g_string_append_printf(words->text, " → %s", _("memory"));
    }
    return g_strdup(words->text->str);
}

/* A wide value shows each of its registers as a stripe. */
static void draw_stripes(const TsSheet *sheet, const Stroke *stroke, TsBox box, TsPaint paint)
{
    guint n_stripes =
        box.width / MAX(stroke->n_registers, 1) >= 3 ? MAX(stroke->n_registers, 1) : 1;
    double pitch = box.width / n_stripes, gap = n_stripes > 1 ? 1 : 0;
    for (guint i = 0; i < n_stripes; i++)
        ts_scene_rect(sheet->scene,
                      (TsBox){box.x + i * pitch + gap / 2, box.y, pitch - gap, box.height}, 0,
                      paint);
}

static void draw_bar(const TsSheet *sheet, const Stroke *stroke, TsReach reach)
{
    const TsStage *stage = sheet->stage;
    TsBox box = {stroke->x - stroke->width / 2, reach.top, stroke->width, reach.bottom - reach.top};
    TsBox halo = {box.x - 4, box.y, box.width + 8, box.height};
    TsEmphasis emphasis = ts_stage_emphasis(stage, stroke->range);
    gboolean is_choice = emphasis == TS_EMPHASIS_CHOICE;
    g_autofree char *tooltip = describe_range(stage, stroke->value, stroke->in_memory);
    const TsFact *intervals = ts_facts_of_kind(stage->facts, TS_FACT_INTERVAL).items;
    ts_scene_begin_moving(
        sheet->scene,
        TS_VALUE(is_choice ? ts_stage_choice_in(stage, stroke->range) : stroke->value), tooltip,
        ts_identity(TS_MOVING_BAR, stroke->bar->fact - intervals),
        (TsPoint){stroke->x, stroke->reach.top});
    TsPaint behind = {0};
    if (is_choice)
        behind.fill = ts_colour_fade(stage->theme->tones[TS_TONE_ACCENT], 0.2);
    else if (ts_stage_is_selected(stage, TS_VALUE(stroke->value)))
        behind.fill = stage->theme->selection;
    ts_scene_rect(sheet->scene, halo, 0, behind);

    if (stroke->in_memory) {
        TsPaint side = {.stroke = stroke->colour, .width = emphasis ? 1.6 : 1};
        ts_scene_rect(sheet->scene, box, 0, (TsPaint){.hatch = stroke->colour});
        for (int i = 0; i < 2; i++)
            ts_scene_line(sheet->scene, (TsPoint){box.x + i * box.width, reach.top},
                          (TsPoint){box.x + i * box.width, reach.bottom}, side);
    } else {
        draw_stripes(sheet, stroke, box,
                     (TsPaint){.fill = ts_colour_fade(stroke->colour, emphasis ? 0.85 : 0.45)});
    }
    ts_scene_end(sheet->scene);
}

static gboolean reads(const TsStage *stage, const TsPlacement *placement, const TsValue *value)
{
    if (placement->op->flags & (TS_OP_PHI | TS_OP_DEBUG) || placement->lifetime.end == stage->now)
        return FALSE;
    TS_FOR_EACH_OPERAND (operand, placement->op)
        if (ts_history_operand(stage->function->history, operand, stage->now) == value)
            return TRUE;
    return FALSE;
}

static void draw_dot(const TsSheet *sheet, const Stroke *stroke, guint row, gboolean is_definition)
{
    const TsStage *stage = sheet->stage;
    TsPoint centre = {stroke->x, ts_sheet_middle(sheet, row)};
    guint64 number = (guint64)stroke->value->id << 28 | ts_sheet_placement(sheet, row)->op->id;
    gboolean is_choice = ts_stage_emphasis(stage, stroke->range) == TS_EMPHASIS_CHOICE;
    g_autofree char *tooltip = describe_range(stage, stroke->value, stroke->in_memory);
    TsPaint paint = {.fill = is_definition ? stroke->colour : stage->theme->background,
                     .stroke = stroke->colour,
                     .width = 1.7};
    ts_scene_begin_moving(
        sheet->scene,
        TS_VALUE(is_choice ? ts_stage_choice_in(stage, stroke->range) : stroke->value), tooltip,
        ts_identity(TS_MOVING_DOT, number), centre);
    double half = MAX(stroke->width / 2 + 0.5, 3.5), radius = half > 6.5 ? 3.2 : MIN(half, 5);
    ts_scene_rect(sheet->scene, (TsBox){centre.x - half, centre.y - radius, 2 * half, 2 * radius},
                  radius, paint);
    ts_scene_end(sheet->scene);
}

static void draw_dots(const TsSheet *sheet, const Stroke *stroke, gboolean definitions)
{
    TsReach reach = stroke->reach;
    ts_sheet_clip(sheet, &reach);
    for (guint row = reach.first_row; row <= reach.last_row; row++) {
        const TsPlacement *placement = ts_sheet_placement(sheet, row);
        if (definitions ? placement->op == stroke->value->op
                        : reads(sheet->stage, placement, stroke->value))
            draw_dot(sheet, stroke, row, definitions);
    }
}

/* Names tend to differ at their ends, so it is the middle that goes. */
static void shorten_name(TsWords *name, guint cells)
{
    glong length = g_utf8_strlen(name->text->str, -1), kept = MIN(cells / 2, length / 2);
    g_autofree char *tail = g_utf8_substring(name->text->str, length - kept, length);
    ts_words_shorten(name, cells - MIN(ts_count_cells(ts_text(tail)), cells - 2));
    g_string_append(name->text, tail);
    if (name->marks->len > 0)
        g_array_index(name->marks, TsMark, name->marks->len - 1).end = (guint32)name->text->len;
}

static void draw_name(const TsSheet *sheet, TsPoint at, double size, double room,
                      const TsValue *value)
{
    g_autoptr(TsWords) name = ts_stage_name(sheet->stage, TS_VALUE(value));
    guint cells = (guint)MAX(room / (size * TS_CELL_WIDTH), 3);
    if (ts_count_cells(ts_text(name->text->str)) > cells)
        shorten_name(name, cells);
    ts_scene_words(sheet->scene, at, (TsFont){.size = size, .mono = TRUE, .align = TS_ALIGN_CENTRE},
                   name);
}

/* A dashed outline would run through a name that fills its lane. */
static TsPaint plate_paint(const TsStage *stage, TsEmphasis emphasis)
{
    if (emphasis == TS_EMPHASIS_CHOICE)
        return (TsPaint){.fill = ts_colour_fade(stage->theme->tones[TS_TONE_ACCENT], 0.2)};
    return ts_stage_paint(stage, emphasis);
}

/* A range that follows another in its lane has its name where it starts. */
static void draw_label(const TsSheet *sheet, const Stroke *above, const Stroke *stroke, guint lane)
{
    const TsColumns *columns = &sheet->columns;
    TsEmphasis emphasis = ts_stage_emphasis(sheet->stage, stroke->range);
    double gap = stroke->reach.top - above->reach.bottom;
    gboolean has_room = columns->lane_pitch >= LABELLED_PITCH && gap >= columns->row_height;
    if (!has_room && !emphasis)
        return;
    TsPoint at = {lane_middle(sheet, lane), stroke->reach.top - (has_room ? MIN(gap / 2, 13) : 13)};
    const TsValue *named = ts_stage_choice_in(sheet->stage, stroke->range);
    double room = columns->lane_pitch * (emphasis ? columns->name_tiers : 1) + 8;
    if (emphasis) {
        double width = MIN(ts_count_cells(named->name) * LABEL_SIZE * TS_CELL_WIDTH, room) + 6;
        double height = CLAMP(gap - 11, LABEL_SIZE, 14); /* Between two dots, if need be. */
        TsBox plate = {at.x - width / 2, at.y - height / 2, width, height};
        ts_scene_rect(sheet->scene, plate, 4, (TsPaint){.fill = sheet->stage->theme->background});
        ts_scene_rect(sheet->scene, plate, 4, plate_paint(sheet->stage, emphasis));
    }
    draw_name(sheet, at, LABEL_SIZE, room, named);
}

static void draw_lane(const TsSheet *sheet, guint lane)
{
    guint track = lane_track(sheet, lane);
    g_autoptr(GPtrArray) bars = ts_sheet_bars(sheet, &sheet->ordering->ranges, track);
    g_autofree Stroke *strokes = g_new(Stroke, bars->len);
    for (guint i = 0; i < bars->len; i++) {
        const Stroke *stroke = &strokes[i];
        strokes[i] = make_stroke(sheet, bars->pdata[i], lane);
        const Stroke *previous = find_previous(sheet, strokes, i);
        TsReach reach = stroke->reach;
        if (previous && !ts_reaches_touch(previous->reach, reach))
            draw_hole(sheet, previous, stroke);
        else if (previous && previous->reach.bottom < reach.top) {
            reach.top = previous->reach.bottom;
            reach.first_row = previous->reach.last_row;
        }
        if (ts_sheet_clip(sheet, &reach))
            draw_bar(sheet, stroke, reach);
    }
    for (guint i = 0; i < bars->len; i++)
        draw_dots(sheet, &strokes[i], FALSE);
    for (guint i = 0; i < bars->len; i++)
        draw_dots(sheet, &strokes[i], TRUE);
    for (guint i = 1; i < bars->len; i++)
        if (strokes[i - 1].bar->piece != strokes[i].bar->piece &&
            strokes[i].reach.first_row >= sheet->first_row &&
            strokes[i].reach.first_row <= sheet->last_row)
            draw_label(sheet, &strokes[i - 1], &strokes[i], lane);
}

void ts_ranges_draw(const TsSheet *sheet)
{
    for (guint lane = 0; lane < sheet->columns.n_lanes; lane++)
        draw_lane(sheet, lane);
}

/* The first bar under the header, or NULL if the lane is empty as far as can be seen. */
static const TsBar *find_top_bar(const TsSheet *sheet, guint lane)
{
    const TsFrame *frame = sheet->stage->frame;
    double y = frame->scroll + sheet->columns.header_height + sheet->columns.row_height / 2;
    guint top = ts_sheet_position_at(sheet, y);
    guint bottom =
        frame->height > 0 ? ts_sheet_position_at(sheet, frame->scroll + frame->height) : G_MAXUINT;
    g_autoptr(GPtrArray) bars = ts_tracks_find(&sheet->ordering->ranges, lane_track(sheet, lane),
                                               sheet->stage->now, top, top, TS_MAX_STRANDS);
    gboolean is_shared = lane < TS_MAX_LANES && sheet->ordering->lane_loads[lane] > 1;
    const TsBar *above = NULL;
    for (guint i = 0; i < bars->len; i++) {
        const TsBar *bar = bars->pdata[i];
        gboolean ends_hole = above && above->piece == bar->piece;
        if (bar->to >= top && (bar->from <= bottom || ends_hole))
            return bar;
        above = bar;
    }
    return is_shared ? NULL : above;
}

/* Whose name heads a lane. Of ranges that are yet to merge, it is one that the step concerns. */
static const TsValue *find_occupant(const TsSheet *sheet, guint lane)
{
    const TsStage *stage = sheet->stage;
    const TsBar *top = find_top_bar(sheet, lane);
    if (!top)
        return NULL;
    const TsValue *occupant = ts_stage_range_of(stage, top->fact->owner.value);
    if (!stage->target || stage->now >= sheet->ordering->strands[occupant->id].merged_at)
        return occupant;
    guint focus = sheet->ordering->positions[stage->target->index];
    g_autoptr(GPtrArray) bars = ts_tracks_find(&sheet->ordering->ranges, top->track, stage->now,
                                               focus, focus, TS_MAX_STRANDS);
    for (guint i = 0; i < bars->len; i++) {
        const TsBar *bar = bars->pdata[i];
        const TsValue *range = ts_stage_range_of(stage, bar->fact->owner.value);
        if (bar->piece == top->piece && ts_stage_emphasis(stage, range))
            return range;
    }
    return occupant;
}

/* Under the name: the range's register, or how many it takes. */
static void draw_home(const TsSheet *sheet, TsPoint at, const TsValue *range)
{
    const TsStage *stage = sheet->stage;
    TsRef home = ts_stage_fact(stage, TS_FACT_REGISTER, TS_VALUE(range));
    TsFont font = {.size = sheet->columns.lane_pitch < 38 ? 9 : 10,
                   .colour = stage->theme->dim_text,
                   .mono = TRUE,
                   .align = TS_ALIGN_CENTRE};
    if (home.kind == TS_REF_REGISTER) {
        ts_fitted_text_draw(sheet->scene, at, font, home.reg->name, sheet->columns.lane_pitch);
    } else if (home.kind == TS_REF_SLOT) {
        font.colour = stage->theme->tones[TS_TONE_BAD];
        ts_fitted_text_draw(sheet->scene, at, font, _("memory"), sheet->columns.lane_pitch);
    } else if (sheet->listing->widest > 0) {
        ts_scene_printf(sheet->scene, at, font, "×%u",
                        ts_value_width(stage->facts, range, stage->now));
    }
}

static void draw_heading(const TsSheet *sheet, guint lane, const TsValue *range)
{
    const TsStage *stage = sheet->stage;
    const TsColumns *columns = &sheet->columns;
    guint tiers = columns->name_tiers;
    TsPoint at = {lane_middle(sheet, lane), 33 + lane % tiers * TS_NAME_LINE};
    double room = columns->lane_pitch * tiers - (tiers > 1 ? 4 : 2);
    /* The numbers of the chart's units are on the lowest tier. */
    if (stage->step->run->pass->registers && lane % tiers == tiers - 1)
        room = MIN(room, 2 * (columns->chart - at.x));
    TsEmphasis emphasis = ts_stage_emphasis(stage, range);
    g_autofree char *tooltip = describe_range(stage, range, FALSE);
    const TsValue *named = ts_stage_choice_in(stage, range);
    ts_scene_begin(sheet->scene, TS_VALUE(named), tooltip);
    TsBox box = {at.x - room / 2, at.y - 7.5, room, tiers > 1 ? TS_NAME_LINE : 29};
    ts_scene_rect(sheet->scene, box, 4, plate_paint(stage, emphasis));
    gboolean is_tight = sheet->listing->name_cells * TS_NAME_SIZE * TS_CELL_WIDTH > room - 2;
    draw_name(sheet, at, TS_NAME_SIZE - is_tight, room, named);
    if (tiers == 1)
        draw_home(sheet, (TsPoint){at.x, at.y + TS_NAME_LINE}, range);
    ts_scene_end(sheet->scene);
}

void ts_ranges_draw_header(const TsSheet *sheet)
{
    const TsColumns *columns = &sheet->columns;
    const char *caption =
        sheet->listing->is_crowded ? _("Some of the live ranges") : _("Live ranges");
    ts_caption_draw(sheet->scene, (TsPoint){columns->lanes + 2, TS_CAPTION_Y}, caption,
                    columns->chart - columns->lanes - 6);
    for (guint lane = 0; lane < columns->n_lanes; lane++) {
        const TsValue *range = find_occupant(sheet, lane);
        if (range)
            draw_heading(sheet, lane, range);
    }
}
