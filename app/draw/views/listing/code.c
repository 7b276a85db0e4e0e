/* The text of the listing, and what is pinned to its rows. */
#include "app/draw/views/chip.h"
#include "app/draw/views/listing/sheet.h"

#include <math.h>

#define MAX_CHIPS 6
/* Chips lose their labels rather than leave the text less room than this. */
#define LEAST_TEXT_CELLS 14
#define LEAST_TEXT_SIZE 11.0

typedef struct {
    TsRef ref;
    const TsFact *marker; /* NULL for a note or a badge. */
} Chip;

static TsRef row_ref(const TsPlacement *placement)
{
    return placement->op->flags & TS_OP_LABEL ? TS_BLOCK(placement->block) : TS_OP(placement->op);
}

static guint fold_length(const TsSheet *sheet, guint row)
{
    guint position = ts_sheet_position(sheet, row);
    return sheet->folding == TS_FOLDED ? sheet->ordering->fold_lengths[position] : 0;
}

static TsEmphasis row_emphasis(const TsStage *stage, const TsPlacement *placement)
{
    TsEmphasis emphasis = ts_stage_emphasis(stage, placement->op);
    if (!emphasis && placement->op->flags & TS_OP_LABEL)
        emphasis = ts_stage_emphasis(stage, placement->block);
    if (emphasis == TS_EMPHASIS_CHOICE && placement->lifetime.end == stage->now)
        return TS_EMPHASIS_NONE;
    return emphasis;
}

static void draw_stripe(const TsSheet *sheet, TsBox box, guint64 identity, TsPaint paint)
{
    ts_scene_begin_moving(sheet->scene, TS_NOTHING, NULL, identity, (TsPoint){box.x, box.y});
    ts_scene_rect(sheet->scene, paint.stroke ? ts_box_grow(box, -1.5) : box, paint.stroke ? 4 : 0,
                  paint);
    ts_scene_end(sheet->scene);
}

void ts_code_draw_backdrop(const TsSheet *sheet)
{
    const TsStage *stage = sheet->stage;
    for (guint row = sheet->first_row; row <= sheet->last_row; row++) {
        const TsPlacement *placement = ts_sheet_placement(sheet, row);
        TsBox box = {0, ts_sheet_top(sheet, row), sheet->columns.end, sheet->columns.row_height};
        if (placement->op->flags & TS_OP_LABEL)
            draw_stripe(sheet, box, ts_identity(TS_MOVING_STRIPE, placement->index),
                        (TsPaint){.fill = stage->theme->panel});

        TsEmphasis emphasis = row_emphasis(stage, placement);
        TsPaint paint = ts_stage_paint(stage, emphasis);
        if (emphasis == TS_EMPHASIS_CONCERNED && placement != stage->focus)
            paint.fill = ts_colour_fade(paint.fill, 0.55);
        if (emphasis)
            draw_stripe(
                sheet, box,
                ts_identity(TS_MOVING_FOCUS, placement == stage->focus ? 0 : placement->index + 1),
                paint);
        if (ts_stage_is_selected(stage, row_ref(placement)))
            ts_scene_rect(sheet->scene, ts_box_grow(box, -2), 4,
                          (TsPaint){.fill = stage->theme->selection});
    }
}

static void draw_gutter(const TsSheet *sheet, const TsOp *op, double y)
{
    const TsStage *stage = sheet->stage;
    TsRef number = TS_NOTHING;
    if (sheet->is_numbered)
        number = ts_stage_fact(stage, TS_FACT_NUMBER, TS_OP(op));
    else if (!(op->flags & TS_OP_INSERTED))
        number =
            TS_NUMBER(ts_source_position(stage->function->module->source, op->span.offset).line);
    TsFont font = {.size = TS_NAME_SIZE,
                   .colour = stage->theme->dim_text,
                   .mono = TRUE,
                   .align = TS_ALIGN_RIGHT};
    if (number.kind == TS_REF_NUMBER)
        ts_scene_printf(sheet->scene, (TsPoint){sheet->columns.bands - 7, y}, font,
                        "%" G_GINT64_FORMAT, number.number);
}

static guint collect_chips(const TsStage *stage, const TsPlacement *placement, Chip *chips)
{
    guint n_chips = 0;
    if (placement->lifetime.end == stage->now)
        return 0;
    TsRef note = ts_stage_fact(stage, TS_FACT_NOTE, TS_OP(placement->op));
    if (note.kind != TS_REF_NONE)
        chips[n_chips++] = (Chip){note, NULL};
    if (placement->op->flags & TS_OP_LABEL) {
        TsRef badges[MAX_CHIPS - 2];
        guint n_badges = ts_facts_at(stage->facts, TS_FACT_BADGE, TS_BLOCK(placement->block),
                                     stage->now, badges, G_N_ELEMENTS(badges));
        for (guint i = 0; i < MIN(n_badges, G_N_ELEMENTS(badges)); i++)
            chips[n_chips++] = (Chip){badges[i], NULL};
    }
    TsFactSlice markers = ts_facts_of_owner(stage->facts, TS_FACT_MARKER, TS_OP(placement->op));
    for (guint i = 0; i < markers.length && n_chips < MAX_CHIPS; i++)
        if (ts_lifetime_holds(markers.items[i].lifetime, stage->now))
            chips[n_chips++] = (Chip){markers.items[i].value, &markers.items[i]};
    return n_chips;
}

/* A marker's chip sits on a line under the row, where something would be inserted. */
static void draw_marker(const TsSheet *sheet, const TsFact *marker, TsPoint at)
{
    const TsStage *stage = sheet->stage;
    TsColour tone = stage->theme->tones[marker->value.tag->tone];
    double left = sheet->columns.code + 2, y = at.y + sheet->columns.row_height / 2 - 1;
    guint number = ts_motion_marker_number(stage->layout->motion, marker);
    ts_scene_begin_moving(sheet->scene, marker->owner, ts_tag_tooltip(marker->value.tag),
                          ts_identity(TS_MOVING_ROW_MARKER, number), (TsPoint){left, y});
    ts_scene_line(sheet->scene, (TsPoint){left + 4, y}, (TsPoint){at.x + TS_CHIP_HEIGHT / 2, y},
                  (TsPaint){.stroke = tone, .width = 1.5});
    ts_scene_arrowhead(sheet->scene, (TsPoint){left, y}, (TsPoint){left + 9, y}, 9, tone);
    ts_chip_draw(stage, (TsPoint){at.x, y + 0.75 - TS_CHIP_HEIGHT / 2}, marker->value,
                 TS_CHIP_FILLED);
    ts_scene_end(sheet->scene);
}

static double measure_chips(const TsStage *stage, const Chip *chips, guint n_chips,
                            TsChipStyle style)
{
    double width = 0;
    for (guint i = 0; i < n_chips; i++)
        width += TS_CHIP_GAP + ts_chip_width(stage->function, chips[i].ref,
                                             chips[i].marker ? TS_CHIP_FILLED : style);
    return width;
}

static void draw_chips(const TsSheet *sheet, TsPoint at, const Chip *chips, guint n_chips,
                       TsChipStyle style)
{
    for (guint i = 0; i < n_chips; i++) {
        TsPoint left = {at.x + TS_CHIP_GAP, at.y};
        if (chips[i].marker)
            draw_marker(sheet, chips[i].marker, left);
        else
            ts_chip_draw(sheet->stage, left, chips[i].ref, style);
        at.x += measure_chips(sheet->stage, &chips[i], 1, style);
    }
}

static double text_left(const TsSheet *sheet, const TsPlacement *placement)
{
    double indent = ts_placement_depth(placement, sheet->stage->now) * 2 * TS_CODE_CELL;
    double left = sheet->columns.code + MIN(indent, sheet->columns.code_width / 3);
    if (!(placement->op->flags & TS_OP_LABEL))
        return left + TS_CODE_INDENT;
    return left + (placement->op->flags & TS_OP_INSERTED ? 15 : 2);
}

static void draw_sign(const TsSheet *sheet, const TsPlacement *placement, TsPoint at)
{
    const TsStage *stage = sheet->stage;
    gboolean is_gone = placement->lifetime.end == stage->now;
    TsFont font = {.size = TS_CODE_SIZE,
                   .colour = stage->theme->tones[is_gone ? TS_TONE_BAD : TS_TONE_GOOD],
                   .mono = TRUE,
                   .bold = TRUE,
                   .align = TS_ALIGN_CENTRE};
    if (is_gone || placement->op->flags & TS_OP_INSERTED)
        ts_scene_text(sheet->scene, at, font, is_gone ? "−" : "+");
}

/* Makes a line fit: with slightly smaller type if that is enough, or else by cutting it short.
 * Returns the size of the type. */
static double fit_text(TsWords *words, double room)
{
    guint cells = ts_count_cells(ts_text(words->text->str));
    double size = floor((room + 2) / (MAX(cells, 1) * TS_CELL_WIDTH));
    if (size >= LEAST_TEXT_SIZE)
        return MIN(size, TS_CODE_SIZE);
    ts_words_shorten(words, (guint)MAX((room + 2) / (LEAST_TEXT_SIZE * TS_CELL_WIDTH), 4));
    return LEAST_TEXT_SIZE;
}

static void draw_text(const TsSheet *sheet, const TsPlacement *placement, double y, double right)
{
    const TsStage *stage = sheet->stage;
    const TsOp *op = placement->op;
    gboolean is_label = (op->flags & TS_OP_LABEL) != 0;
    gboolean is_gone = placement->lifetime.end == stage->now;
    double left = text_left(sheet, placement);
    g_autoptr(TsWords) words = ts_stage_words(stage);
    ts_words_add_op(words, stage->function, op, stage->now,
                    stage->frame->show_all ? TS_DETAIL_FULL : TS_DETAIL_ABRIDGED);
    double size = fit_text(words, right - left);
    g_autofree char *full = ts_stage_full_text(stage, op);

    /* An operation that moves glides from its old row, and leaves a struck copy behind. */
    guint64 number = (guint64)op->id << 1;
    if (is_gone && ts_history_placement(stage->function->history, op, stage->now) != placement)
        number |= 1;
    gboolean is_choice = ts_stage_emphasis(stage, op) == TS_EMPHASIS_CHOICE;
    ts_scene_begin_moving(sheet->scene, is_choice ? TS_OP(op) : row_ref(placement),
                          g_str_equal(full, words->text->str) ? NULL : full,
                          ts_identity(TS_MOVING_ROW, number), (TsPoint){left, y});
    ts_scene_rect(sheet->scene,
                  (TsBox){sheet->columns.code, y - sheet->columns.row_height / 2,
                          sheet->columns.code_width, sheet->columns.row_height},
                  0, (TsPaint){0});
    draw_sign(sheet, placement, (TsPoint){left - (is_label ? 8 : 21), y});
    if (!is_label)
        ts_role_draw(stage, (TsPoint){left - 9, y}, op);
    TsFont font = {.size = size,
                   .colour = is_gone ? stage->theme->dim_text : 0,
                   .mono = TRUE,
                   .bold = is_label,
                   .struck = is_gone};
    ts_scene_words(sheet->scene, (TsPoint){left, y}, font, words);
    /* A click anywhere on a row that is a choice must choose it, not a value in it. */
    if (row_emphasis(stage, placement) == TS_EMPHASIS_CHOICE)
        ts_scene_rect(sheet->scene,
                      (TsBox){0, y - sheet->columns.row_height / 2, sheet->columns.lanes,
                              sheet->columns.row_height},
                      0, (TsPaint){0});
    ts_scene_end(sheet->scene);
}

static void draw_row(const TsSheet *sheet, const TsPlacement *placement, double y)
{
    Chip chips[MAX_CHIPS];
    guint n_chips = collect_chips(sheet->stage, placement, chips);
    double right = sheet->columns.code + sheet->columns.code_width;
    TsChipStyle style = TS_CHIP_TINTED;
    guint least_cells = LEAST_TEXT_CELLS;
    if (placement->op->flags & TS_OP_LABEL)
        least_cells = MIN(least_cells, placement->block->name.length + 1);
    if (right - measure_chips(sheet->stage, chips, n_chips, style) <
        text_left(sheet, placement) + least_cells * TS_CODE_CELL)
        style = TS_CHIP_SYMBOL;
    right -= measure_chips(sheet->stage, chips, n_chips, style);
    draw_gutter(sheet, placement->op, y);
    draw_text(sheet, placement, y, right);
    draw_chips(sheet, (TsPoint){right, y}, chips, n_chips, style);
}

static void draw_fold(const TsSheet *sheet, const TsPlacement *first, guint length, double y)
{
    TsPoint at = {text_left(sheet, first), y};
    TsFont font = {
        .size = 11.5, .colour = ts_colour_fade(sheet->stage->theme->dim_text, 0.85), .mono = TRUE};
    ts_scene_begin_moving(sheet->scene, TS_NOTHING, NULL,
                          ts_identity(TS_MOVING_ROW, (guint64)first->op->id << 1), at);
    ts_scene_printf(sheet->scene, at, font,
                    ngettext("… %u other instruction", "… %u other instructions", length), length);
    ts_scene_end(sheet->scene);
}

static void draw_moves(const TsSheet *sheet)
{
    TsMove moves[TS_MAX_MOVES];
    guint n_moves = ts_motion_moves(sheet->stage->layout->motion, sheet->stage->now, moves);
    double x = sheet->columns.code + 3;
    for (guint i = 0; i < n_moves; i++)
        ts_stage_draw_move(
            sheet->stage,
            (TsPoint){x - 3, ts_sheet_middle(sheet, ts_sheet_row(sheet, moves[i].from))},
            (TsPoint){x + 9, ts_sheet_middle(sheet, ts_sheet_row(sheet, moves[i].to))}, -26);
}

void ts_code_draw(const TsSheet *sheet)
{
    for (guint row = sheet->first_row; row <= sheet->last_row; row++) {
        const TsPlacement *placement = ts_sheet_placement(sheet, row);
        if (fold_length(sheet, row) > 0)
            draw_fold(sheet, placement, fold_length(sheet, row), ts_sheet_middle(sheet, row));
        else
            draw_row(sheet, placement, ts_sheet_middle(sheet, row));
    }
    draw_moves(sheet);
}
