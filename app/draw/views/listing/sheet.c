#include "app/draw/views/listing/sheet.h"

#include "app/draw/views/chip.h"
#include "app/draw/views/fitted.h"

#include <math.h>

/* A step's focus takes in the other end of a hoist if that is no further than this. */
#define NEAR_ROWS 10
/* A listing with more rows has many lanes, and cannot afford to look far along each. */
#define LONG_LISTING 1000

static guint rows_before(const TsSheet *sheet, guint position)
{
    return ts_lifetimes_count(sheet->ordering->rows[sheet->folding], sheet->stage->now, position);
}

static guint row_at_or_above(const TsSheet *sheet, guint position)
{
    /* Most bars begin and end in view, where it is quicker to look than to count. */
    if (sheet->positions && position >= ts_sheet_position(sheet, sheet->first_row))
        for (guint row = sheet->first_row; row < sheet->last_row; row++)
            if (ts_sheet_position(sheet, row + 1) > position)
                return row;
    guint count = rows_before(sheet, position + 1);
    return count > 0 ? count - 1 : 0;
}

guint ts_sheet_row(const TsSheet *sheet, const TsPlacement *placement)
{
    return row_at_or_above(sheet, sheet->ordering->positions[placement->index]);
}

GPtrArray *ts_sheet_bars(const TsSheet *sheet, const TsTracks *tracks, guint track)
{
    return ts_tracks_find(tracks, track, sheet->stage->now,
                          ts_sheet_position(sheet, sheet->first_row),
                          ts_sheet_position(sheet, sheet->last_row), sheet->margin);
}

TsReach ts_sheet_reach(const TsSheet *sheet, const TsBar *bar)
{
    TsStretchFlags flags = bar->fact->value.stretch->flags;
    TsReach reach = {.first_row = row_at_or_above(sheet, bar->from),
                     .last_row = row_at_or_above(sheet, bar->to)};
    reach.top = ts_sheet_middle(sheet, reach.first_row);
    reach.bottom = ts_sheet_middle(sheet, reach.last_row);
    reach.starts_block = (bar->fact->value.stretch->from->op->flags & TS_OP_LABEL) != 0;
    if (flags & TS_STRETCH_LIVE_IN)
        reach.top -= sheet->columns.row_height / 2;
    if (flags & TS_STRETCH_LIVE_OUT)
        reach.bottom += sheet->columns.row_height / 2;
    return reach;
}

gboolean ts_reaches_touch(TsReach above, TsReach below)
{
    return below.top <= above.bottom ||
           (below.starts_block && below.first_row == above.last_row + 1);
}

gboolean ts_sheet_clip(const TsSheet *sheet, TsReach *reach)
{
    reach->first_row = MAX(reach->first_row, sheet->first_row);
    reach->last_row = MIN(reach->last_row, sheet->last_row);
    reach->top = MAX(reach->top, ts_sheet_top(sheet, sheet->first_row));
    reach->bottom = MIN(reach->bottom, ts_sheet_top(sheet, sheet->last_row + 1));
    return reach->first_row <= reach->last_row;
}

static void draw_band(const TsSheet *sheet, guint track)
{
    const TsTag *tag = sheet->listing->bands->pdata[track];
    const TsTheme *theme = sheet->stage->theme;
    g_autoptr(GPtrArray) bars = ts_sheet_bars(sheet, &sheet->ordering->bands, track);
    double x = sheet->columns.bands + track * TS_BAND_PITCH + 3;
    ts_scene_begin(sheet->scene, TS_TAG(tag), ts_tag_tooltip(tag));
    for (guint i = 0; i < bars->len; i++) {
        const TsBar *bar = bars->pdata[i];
        TsReach reach = ts_sheet_reach(sheet, bar);
        double y = reach.bottom;
        if (!ts_sheet_clip(sheet, &reach))
            continue;
        ts_scene_rect(sheet->scene, (TsBox){x - 3, reach.top, 6, reach.bottom - reach.top}, 0,
                      (TsPaint){.fill = ts_colour_fade(theme->tones[tag->tone], 0.7)});
        if (bar->fact->value.stretch->flags & TS_STRETCH_CUT && y == reach.bottom) {
            TsPaint cross = {.stroke = theme->tones[TS_TONE_BAD], .width = 2.2};
            ts_scene_line(sheet->scene, (TsPoint){x - 4, y - 4}, (TsPoint){x + 4, y + 4}, cross);
            ts_scene_line(sheet->scene, (TsPoint){x + 4, y - 4}, (TsPoint){x - 4, y + 4}, cross);
        }
    }
    ts_scene_end(sheet->scene);
}

/* The caption of the code, and a legend for the bands beside it. */
static void draw_code_header(const TsSheet *sheet)
{
    const TsColumns *columns = &sheet->columns;
    const TsTheme *theme = sheet->stage->theme;
    double x = 14 + 16 + ts_caption_draw(sheet->scene, (TsPoint){14, TS_CAPTION_Y}, _("Code"), 120);
    double y = columns->header_height - 14, end = columns->code + columns->code_width;
    if (sheet->listing->n_lanes > 0) {
        x = columns->bands + 12;
        ts_fitted_text_draw(sheet->scene, (TsPoint){4, y + 4},
                            (TsFont){.size = 10, .colour = theme->dim_text},
                            sheet->is_numbered ? _("point") : _("line"), x - 6);
    }
    for (guint i = 0; i < sheet->listing->bands->len && x + 40 < end; i++) {
        const TsTag *tag = sheet->listing->bands->pdata[i];
        ts_scene_begin(sheet->scene, TS_TAG(tag), ts_tag_tooltip(tag));
        ts_scene_rect(sheet->scene, (TsBox){x, y - 6, 6, 12}, 0,
                      (TsPaint){.fill = ts_colour_fade(theme->tones[tag->tone], 0.7)});
        x += 26 + ts_fitted_text_draw(sheet->scene, (TsPoint){x + 11, y},
                                      (TsFont){.size = TS_NAME_SIZE, .colour = theme->dim_text},
                                      _(tag->label), end - x - 11);
        ts_scene_end(sheet->scene);
    }
}

static TsBox find_focus(const TsSheet *sheet)
{
    const TsStage *stage = sheet->stage;
    if (!stage->target)
        return (TsBox){0};
    guint first = ts_sheet_row(sheet, stage->target), last = first;
    TsMove moves[TS_MAX_MOVES];
    if (stage->target == stage->focus &&
        ts_motion_moves(stage->layout->motion, stage->now, moves) > 0) {
        guint origin = ts_sheet_row(sheet, moves[0].from);
        if (origin + NEAR_ROWS >= first && origin <= last + NEAR_ROWS) {
            first = MIN(first, origin);
            last = MAX(last, origin);
        }
    }
    return (TsBox){0, ts_sheet_top(sheet, first), sheet->columns.end,
                   (last - first + 1) * sheet->columns.row_height};
}

static guint row_at(const TsSheet *sheet, double y)
{
    double row = floor((y - sheet->columns.header_height) / sheet->columns.row_height);
    return (guint)CLAMP(row, 0, sheet->n_rows - 1);
}

guint ts_sheet_position_at(const TsSheet *sheet, double y)
{
    return ts_lifetimes_select(sheet->ordering->rows[sheet->folding], sheet->stage->now,
                               row_at(sheet, y));
}

static void draw_rows(TsSheet *sheet)
{
    const TsStage *stage = sheet->stage;
    TsBox visible = ts_box_grow(stage->frame->visible, sheet->columns.row_height);
    sheet->first_row = row_at(sheet, visible.y);
    sheet->last_row = row_at(sheet, visible.y + visible.height);
    g_autofree guint32 *positions = g_new(guint32, sheet->last_row - sheet->first_row + 1);
    for (guint row = sheet->first_row; row <= sheet->last_row; row++)
        positions[row - sheet->first_row] =
            ts_lifetimes_select(sheet->ordering->rows[sheet->folding], stage->now, row);
    sheet->positions = positions;

    ts_code_draw_backdrop(sheet);
    for (guint track = 0; track < sheet->listing->bands->len; track++)
        draw_band(sheet, track);
    ts_code_draw(sheet);
    if (sheet->columns.n_lanes > 0) {
        ts_occupancy_draw(sheet);
        ts_ranges_draw(sheet);
    }
    sheet->positions = NULL;
}

/* A checker knows nothing of the pass's numbers, and speaks of lines. */
static gboolean uses_numbers(const TsStage *stage)
{
    const TsStep *step = stage->step;
    if (step->reason->flags & TS_STEP_FAILURE && step->run->outcome == TS_OUTCOME_WRONG)
        return FALSE;
    for (guint i = 0; i < step->n_refs; i++)
        if (step->refs[i].kind == TS_REF_LINE)
            return FALSE;
    TsRef first = ts_stage_fact(stage, TS_FACT_NUMBER, TS_OP(stage->function->entry->label));
    return first.kind != TS_REF_NONE;
}

void ts_sheet_draw(const TsStage *stage)
{
    TsSheet sheet = {
        .stage = stage,
        .scene = stage->scene,
        .listing = stage->layout->listing,
        .ordering = ts_listing_ordering(stage->layout->listing, stage->now),
        .folding = stage->frame->show_all ? TS_UNFOLDED : TS_FOLDED,
        .columns = ts_columns_fit(stage->frame),
        .is_numbered = uses_numbers(stage),
    };
    sheet.margin = sheet.listing->most_rows[TS_FOLDED] > LONG_LISTING ? 2 : 12;
    sheet.n_rows = rows_before(&sheet, G_MAXUINT32);
    sheet.scene->width = sheet.columns.end;
    sheet.scene->height = ts_sheet_top(&sheet, sheet.n_rows) + TS_SHEET_FOOT;
    sheet.scene->header_height = sheet.columns.header_height;
    sheet.scene->focus = find_focus(&sheet);
    if (!ts_stage_is_visible(stage))
        return;

    draw_rows(&sheet);
    draw_code_header(&sheet);
    if (sheet.columns.n_lanes > 0) {
        ts_ranges_draw_header(&sheet);
        ts_occupancy_draw_header(&sheet);
    }
}
