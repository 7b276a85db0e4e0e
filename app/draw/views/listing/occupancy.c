/* The chart at the right of the listing: who holds each unit of the register file at each row,
 * or, for a pass that assigns no registers, how many are needed there. */
#include "app/draw/views/fitted.h"
#include "app/draw/views/listing/sheet.h"

#include <math.h>

#define COUNT_WIDTH 26.0

/* One unbroken stay of a range in a register. */
typedef struct {
    const TsFact *assignment;
    TsReach reach;
} Stay;

static const TsRegisterFile *register_file(const TsSheet *sheet)
{
    return sheet->stage->step->run->pass->registers;
}

static TsBox unit_box(const TsSheet *sheet, guint unit, double top, double bottom)
{
    double pitch = sheet->columns.chart_width / register_file(sheet)->n_units;
    double gap = pitch < 11 ? 1 : 2;
    return (TsBox){sheet->columns.chart + unit * pitch + gap / 2, top, pitch - gap, bottom - top};
}

static void draw_stay(const TsSheet *sheet, const TsFact *assignment, TsReach reach)
{
    const TsStage *stage = sheet->stage;
    const TsValue *range = assignment->owner.value;
    const TsRegister *reg = assignment->value.reg;
    if (reach.bottom - reach.top < 6) {
        reach.top -= 3;
        reach.bottom += 3;
    }
    if (!ts_sheet_clip(sheet, &reach))
        return;
    TsColour colour = ts_palette_colour(&stage->layout->palette, stage->theme, range);
    TsPaint paint = {.fill = ts_colour_fade(colour, 0.8)};
    if (ts_stage_is_selected(stage, assignment->owner) ||
        ts_stage_is_selected(stage, assignment->value))
        paint = (TsPaint){.fill = colour, .stroke = stage->theme->text, .width = 2};
    else if (assignment->lifetime.begin == stage->now && !stage->frame->question)
        paint = (TsPaint){.fill = colour, .stroke = stage->theme->text, .width = 1.2};

    g_autoptr(TsWords) tooltip = ts_stage_name(stage, assignment->owner);
    g_string_append_printf(tooltip->text, " → %s", reg->name);
    ts_scene_begin(sheet->scene, TS_VALUE(ts_stage_choice_in(stage, range)), tooltip->text->str);
    for (guint unit = 0; unit < register_file(sheet)->n_units; unit++)
        if (reg->units >> unit & 1)
            ts_scene_rect(sheet->scene, unit_box(sheet, unit, reach.top + 0.5, reach.bottom - 0.5),
                          2.5, paint);
    ts_scene_end(sheet->scene);
}

static void find_stays(const TsSheet *sheet, guint track, GArray *stays)
{
    g_autoptr(GPtrArray) bars = ts_sheet_bars(sheet, &sheet->ordering->occupancy, track);
    Stay *last = NULL;
    for (guint i = 0; i < bars->len; i++) {
        const TsBar *bar = bars->pdata[i];
        Stay stay = {bar->assignment, ts_sheet_reach(sheet, bar)};
        if (last && last->assignment == stay.assignment &&
            ts_reaches_touch(last->reach, stay.reach)) {
            last->reach.bottom = MAX(last->reach.bottom, stay.reach.bottom);
            last->reach.last_row = MAX(last->reach.last_row, stay.reach.last_row);
        } else {
            g_array_append_val(stays, stay);
            last = &g_array_index(stays, Stay, stays->len - 1);
        }
    }
}

static int compare_stays(gconstpointer a, gconstpointer b)
{
    double left = ((const Stay *)a)->reach.top, right = ((const Stay *)b)->reach.top;
    return (left > right) - (left < right);
}

/* Marks where two ranges hold one unit at once, which only a faulty allocation allows. */
static void draw_clashes(const TsSheet *sheet, const GArray *stays, guint unit)
{
    TsColour bad = sheet->stage->theme->tones[TS_TONE_BAD];
    TsPaint paint = {
        .fill = sheet->stage->theme->failure, .stroke = bad, .hatch = bad, .width = 1.5};
    const Stay *holder = NULL;
    for (guint i = 0; i < stays->len; i++) {
        const Stay *stay = &g_array_index(stays, Stay, i);
        if (!(stay->assignment->value.reg->units >> unit & 1))
            continue;
        TsReach both = stay->reach;
        both.bottom = holder ? MIN(both.bottom, holder->reach.bottom) : both.top;
        if (holder && holder->assignment != stay->assignment && ts_sheet_clip(sheet, &both) &&
            both.top < both.bottom)
            ts_scene_rect(sheet->scene, unit_box(sheet, unit, both.top, both.bottom), 2.5, paint);
        if (!holder || stay->reach.bottom > holder->reach.bottom)
            holder = stay;
    }
}

static void draw_register_file(const TsSheet *sheet)
{
    const TsStage *stage = sheet->stage;
    TsRef selection = stage->frame->selection;
    guint32 selected = selection.kind == TS_REF_REGISTER ? selection.reg->units : 0;
    double top = ts_sheet_top(sheet, sheet->first_row),
           bottom = ts_sheet_top(sheet, sheet->last_row + 1);
    for (guint unit = 0; unit < register_file(sheet)->n_units; unit++) {
        TsColour fill = selected >> unit & 1 ? stage->theme->selection
                                             : ts_colour_fade(stage->theme->text, 0.04);
        ts_scene_rect(sheet->scene, unit_box(sheet, unit, top, bottom), 0, (TsPaint){.fill = fill});
    }
    g_autoptr(GArray) stays = g_array_new(FALSE, FALSE, sizeof(Stay));
    for (guint track = 0; track < sheet->listing->registers->len; track++)
        find_stays(sheet, track, stays);
    g_array_sort(stays, compare_stays);
    for (guint i = 0; i < stays->len; i++)
        draw_stay(sheet, g_array_index(stays, Stay, i).assignment,
                  g_array_index(stays, Stay, i).reach);
    for (guint unit = 0; unit < register_file(sheet)->n_units; unit++)
        draw_clashes(sheet, stays, unit);
}

/* Adds a value to the stack of each row after which it is live. */
static void stack_bar(const TsSheet *sheet, const TsBar *bar, guint *sums)
{
    const TsStage *stage = sheet->stage;
    const TsValue *value = bar->fact->owner.value;
    TsReach reach = ts_sheet_reach(sheet, bar);
    double bottom = reach.bottom;
    if (!ts_sheet_clip(sheet, &reach))
        return;
    double room = sheet->columns.chart_width - COUNT_WIDTH;
    double cell = MIN(room / MAX(sheet->listing->pressure, 1), 12);
    guint width = ts_value_width(stage->facts, value, stage->now);
    guint per_box = cell >= 4 ? 1 : MAX(width, 1);
    TsColour colour = ts_palette_colour(&stage->layout->palette, stage->theme, value);
    gboolean stands_out = ts_stage_is_selected(stage, TS_VALUE(value)) ||
                          ts_stage_emphasis(stage, ts_stage_range_of(stage, value));
    TsPaint paint = {.fill = ts_colour_fade(colour, stands_out ? 1 : 0.65)};

    g_autoptr(TsWords) name = ts_stage_name(stage, TS_VALUE(value));
    ts_scene_begin(sheet->scene, TS_VALUE(value), name->text->str);
    for (guint row = reach.first_row; row <= reach.last_row && ts_sheet_middle(sheet, row) < bottom;
         row++) {
        guint *sum = &sums[row - sheet->first_row];
        for (guint i = *sum; i < *sum + width && i * cell < room; i += per_box) {
            double length = MIN(per_box * cell, room - i * cell);
            TsBox box = {sheet->columns.chart + COUNT_WIDTH + i * cell,
                         ts_sheet_top(sheet, row) + 5, MAX(length - 1, length / 2),
                         sheet->columns.row_height - 10};
            ts_scene_rect(sheet->scene, box, 1.5, paint);
        }
        *sum += width;
    }
    ts_scene_end(sheet->scene);
}

static void draw_pressure(const TsSheet *sheet)
{
    g_autofree guint *sums = g_new0(guint, sheet->last_row - sheet->first_row + 1);
    for (guint lane = 0; lane < sheet->listing->n_lanes; lane++) {
        g_autoptr(GPtrArray) bars = ts_sheet_bars(sheet, &sheet->ordering->ranges, lane);
        for (guint i = 0; i < bars->len; i++)
            stack_bar(sheet, bars->pdata[i], sums);
    }
    TsFont font = {.size = TS_NAME_SIZE, .mono = TRUE, .align = TS_ALIGN_RIGHT};
    for (guint row = sheet->first_row; row <= sheet->last_row; row++) {
        TsPoint at = {sheet->columns.chart + COUNT_WIDTH - 6, ts_sheet_middle(sheet, row)};
        /* Values without a lane are not counted. */
        if (sums[row - sheet->first_row] > 0)
            ts_scene_printf(sheet->scene, at, font, "%s%u", sheet->listing->is_crowded ? "≥" : "",
                            sums[row - sheet->first_row]);
    }
}

void ts_occupancy_draw(const TsSheet *sheet)
{
    if (register_file(sheet))
        draw_register_file(sheet);
    else
        draw_pressure(sheet);
}

void ts_occupancy_draw_header(const TsSheet *sheet)
{
    const TsRegisterFile *file = register_file(sheet);
    const TsColumns *columns = &sheet->columns;
    ts_caption_draw(sheet->scene, (TsPoint){columns->chart, TS_CAPTION_Y},
                    file ? _(file->title) : _("Registers"), columns->end - columns->chart - 4);
    if (!file)
        return;
    TsFont font = {.size = 10,
                   .colour = sheet->stage->theme->dim_text,
                   .mono = TRUE,
                   .align = TS_ALIGN_CENTRE};
    double label_width = (file->n_units > 10 ? 2 : 1) * font.size * TS_CELL_WIDTH + 2;
    guint stride = (guint)ceil(label_width * file->n_units / columns->chart_width);
    for (guint unit = 0; unit < file->n_units; unit += stride) {
        TsBox box = unit_box(sheet, unit, 0, 0);
        ts_scene_printf(sheet->scene, (TsPoint){box.x + box.width / 2, columns->header_height - 9},
                        font, "%u", unit);
    }
}
