/* ZA as five rows of tiles, one for each size, and below them the masks that the allocator sees.
 *
 * A tile's units are interleaved with those of the others, so drawing them in order would hide what
 * lies inside what. The tiles stand in bit-reversed order instead: then each is one rectangle,
 * right above the two that it contains. */
#include "app/draw/pictures/picture.h"
#include "app/draw/pictures/za/state.h"

#define GRID_LEFT 30.0
#define GRID_TOP 3.0
#define GRID_WIDTH (TS_PICTURE_WIDTH - GRID_LEFT - 4)
#define ROW_HEIGHT 35.0
#define LINE_OFFSET 6.75
#define CAPTION_Y 192.0
#define BITS_LEFT 78.0
#define BITS_TOP 222.0
#define BIT_WIDTH 17.75
#define SUM_HEIGHT 26.0

static const struct {
    const char *suffix, *elements;
} sizes[] = {
    {".B", "i8"}, {".H", "i16, f16, bf16"}, {".S", "i32, f32"}, {".D", "i64, f64"}, {".Q", "i128"},
};

static TsColour colour_of(const TsScene *scene, const TsValue *value)
{
    TsColour colour = value ? ts_palette_colour(scene->palette, scene->theme, value) : 0;
    return colour ? colour : scene->theme->tones[TS_TONE_PLAIN];
}

static TsPoint centre_of(TsBox box)
{
    return (TsPoint){box.x + box.width / 2, box.y + box.height / 2};
}

/* The tiles */

static guint row_of(guint width)
{
    return g_bit_nth_lsf(ts_za_count(width), -1);
}

static TsBox box_of(const TsRegister *tile)
{
    guint row = row_of(ts_za_width(tile)), column = 0;
    for (guint bit = 0; bit < row; bit++)
        column = column << 1 | (ts_za_id(tile) >> bit & 1);
    double width = GRID_WIDTH / (1 << row);
    return (TsBox){GRID_LEFT + column * width + 1, GRID_TOP + row * ROW_HEIGHT + 1, width - 2,
                   ROW_HEIGHT - 3};
}

static TsWords *describe(const TsZaState *state, const TsRegister *tile)
{
    const TsZaCell *cell = &state->cells[tile - ts_za_tiles];
    TsWords *words = ts_words_new(NULL);
    TS_SAY(words, _("{0} is for {1}, and has the mask {2}."), TS_REGISTER(tile),
           TS_CODE(ts_text(sizes[row_of(ts_za_width(tile))].elements)),
           TS_MASK(ts_za_mask(tile->units)));
    guint32 blocked = tile->units & state->blocked;
    const TsValue *neighbour =
        blocked ? ts_za_state_owner(state, g_bit_nth_lsf(blocked, -1)) : NULL;
    if (cell->holder)
        TS_SAY(words, _("It holds {0}."), TS_VALUE(cell->holder));
    else if (cell->is_reserved)
        TS_SAY(words, _("It is reserved for {0}."), TS_VALUE(cell->parked));
    else if (neighbour)
        TS_SAY(words, _("It overlaps the tile of {0}."), TS_VALUE(neighbour));
    if (cell->parked && !cell->is_reserved)
        TS_SAY(words, _("{0} is in a hole, and will come back to it."), TS_VALUE(cell->parked));
    return words;
}

static TsPaint paint_of(const TsScene *scene, const TsZaState *state, const TsRegister *tile)
{
    const TsTheme *theme = scene->theme;
    const TsZaCell *cell = &state->cells[tile - ts_za_tiles];
    TsPaint paint = {.fill = theme->background, .stroke = ts_colour_fade(theme->line, 0.5)};
    if (tile->units & state->blocked)
        paint =
            (TsPaint){theme->panel, paint.stroke, ts_colour_fade(theme->line, 0.3), 0, TS_SOLID};
    if (cell->was_used)
        paint = (TsPaint){.fill = ts_colour_fade(theme->tones[TS_TONE_ACCENT], 0.18),
                          .stroke = theme->tones[TS_TONE_ACCENT]};
    if (cell->is_reserved)
        paint = (TsPaint){.fill = ts_colour_fade(colour_of(scene, cell->parked), 0.2)};
    if (cell->holder)
        paint = (TsPaint){.fill = colour_of(scene, cell->holder)};
    if (cell->parked) {
        paint.stroke = colour_of(scene, cell->parked);
        paint.width = cell->holder ? 3 : 1.75;
        paint.dash = cell->is_reserved ? TS_DASHED : TS_DOTTED;
    }
    if (cell->is_focus || cell->is_faulty) {
        paint.stroke = cell->is_faulty ? theme->tones[TS_TONE_BAD] : theme->text;
        paint.width = 2.5;
        paint.dash = TS_SOLID;
    }
    return paint;
}

/* In the upper or the lower half of a tile. */
static void draw_name(TsScene *scene, const TsValue *value, TsBox box, double offset, TsFont font)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    ts_words_add_text(words, value->name);
    font.size = box.width < 60 ? 10.5 : 11.5;
    ts_words_shorten(words, (guint)((box.width - 1) / (font.size * TS_CELL_WIDTH)));
    ts_scene_begin(scene, TS_VALUE(value), NULL);
    ts_scene_text(scene, (TsPoint){centre_of(box).x, centre_of(box).y + offset}, font,
                  words->text->str);
    ts_scene_end(scene);
}

static void draw_label(TsScene *scene, const TsZaCell *cell, const TsRegister *tile, TsFont font)
{
    TsBox box = box_of(tile);
    TsPoint centre = centre_of(box);
    if (ts_za_width(tile) == 1) {
        font.size = 11;
        ts_scene_printf(scene, centre, font, "%u", ts_za_id(tile));
    } else if (cell->holder && cell->rival) {
        draw_name(scene, cell->holder, box, -LINE_OFFSET, font);
        draw_name(scene, cell->rival, box, LINE_OFFSET, font);
    } else if (cell->holder || cell->parked) {
        ts_scene_text(scene, (TsPoint){centre.x, centre.y - LINE_OFFSET}, font, tile->name);
        font.colour = cell->holder ? font.colour : colour_of(scene, cell->parked);
        draw_name(scene, cell->holder ? cell->holder : cell->parked, box, LINE_OFFSET, font);
    } else {
        ts_scene_text(scene, centre, font, tile->name);
    }
}

static void draw_tile(TsScene *scene, const TsZaState *state, const TsRegister *tile)
{
    const TsTheme *theme = scene->theme;
    const TsZaCell *cell = &state->cells[tile - ts_za_tiles];
    TsBox box = box_of(tile);
    g_autoptr(TsWords) tooltip = describe(state, tile);
    ts_scene_begin(scene, TS_REGISTER(tile), tooltip->text->str);
    ts_scene_rect(scene, box, 4, paint_of(scene, state, tile));
    if (cell->rival)
        ts_scene_rect(
            scene, (TsBox){box.x + 1.25, centre_of(box).y, box.width - 2.5, box.height / 2 - 1.25},
            2, (TsPaint){.fill = colour_of(scene, cell->rival)});
    if (ts_ref_equal(scene->selection, TS_REGISTER(tile)))
        ts_scene_rect(scene, box, 4, (TsPaint){.stroke = theme->tones[TS_TONE_ACCENT], .width = 3});

    TsFont font = {12, .mono = TRUE, .bold = cell->holder || cell->is_refused,
                   .align = TS_ALIGN_CENTRE};
    font.colour = cell->holder                   ? theme->on_colour
                  : tile->units & state->blocked ? theme->dim_text
                                                 : theme->text;
    draw_label(scene, cell, tile, font);
    ts_scene_end(scene);
}

/* A cross on the corner, where it hides no name. */
static void draw_refusal(TsScene *scene, TsBox box)
{
    TsPoint at = {box.x + box.width - 6, box.y + 3};
    TsPaint cross = {.stroke = scene->theme->on_colour, .width = 1.5};
    ts_scene_circle(
        scene, at, 6,
        (TsPaint){.fill = scene->theme->tones[TS_TONE_BAD], .stroke = scene->theme->background});
    ts_scene_line(scene, (TsPoint){at.x - 2.3, at.y - 2.3}, (TsPoint){at.x + 2.3, at.y + 2.3},
                  cross);
    ts_scene_line(scene, (TsPoint){at.x - 2.3, at.y + 2.3}, (TsPoint){at.x + 2.3, at.y - 2.3},
                  cross);
}

static void draw_row_label(TsScene *scene, const TsZaState *state, guint row)
{
    TsBox box = {2, GRID_TOP + row * ROW_HEIGHT + 1, GRID_LEFT - 5, ROW_HEIGHT - 3};
    TsFont font = {12, scene->theme->dim_text, .mono = TRUE, .bold = TRUE,
                   .align = TS_ALIGN_CENTRE};
    TsPaint paint = {0};
    if (state->seeker && row_of(state->seeker->type->lanes) == row) {
        paint.fill = colour_of(scene, state->seeker);
        font.colour = scene->theme->on_colour;
        ts_scene_rect(scene, (TsBox){box.x - 1, box.y - 1.5, TS_PICTURE_WIDTH - 4, box.height + 3},
                      5, (TsPaint){.stroke = paint.fill, .width = 1.5});
    }
    ts_scene_begin(scene, TS_NOTHING, sizes[row].elements);
    ts_scene_rect(scene, box, 4, paint);
    ts_scene_text(scene, centre_of(box), font, sizes[row].suffix);
    ts_scene_end(scene);
}

static void draw_choices(TsScene *scene, const TsQuestion *question)
{
    TsPaint paint = {.stroke = scene->theme->tones[TS_TONE_ACCENT], .width = 2, .dash = TS_DASHED};
    for (guint i = 0; i < question->choices->len; i++) {
        const TsChoice *choice = g_ptr_array_index(question->choices, i);
        if (choice->ref.kind != TS_REF_REGISTER)
            continue;
        ts_scene_begin(scene, choice->ref, NULL);
        ts_scene_rect(scene, box_of(choice->ref.reg), 4, paint);
        ts_scene_end(scene);
    }
}

/* The masks */

static void draw_bit(TsScene *scene, const TsZaState *state, const TsZaSum *sum, guint unit,
                     double y)
{
    const TsTheme *theme = scene->theme;
    gboolean is_set = sum->units >> unit & 1, is_last = sum == &state->sums[state->n_sums - 1];
    TsBox box = {BITS_LEFT + unit * BIT_WIDTH + 0.75, y + 1, BIT_WIDTH - 1.5, SUM_HEIGHT - 4};
    TsPaint paint = {.fill = theme->panel};
    if (is_set)
        paint.fill =
            sum->tone ? theme->tones[sum->tone]
                      : colour_of(scene, sum->value ? sum->value : ts_za_state_owner(state, unit));
    if (is_last && state->untrue >> unit & 1) {
        paint.stroke = theme->tones[TS_TONE_BAD];
        paint.width = 2;
    }
    ts_scene_rect(scene, box, 3, paint);
    TsFont font = {12, is_set ? theme->on_colour : theme->dim_text, .mono = TRUE, .bold = is_set,
                   .align = TS_ALIGN_CENTRE};
    ts_scene_text(scene, centre_of(box), font, is_set ? "1" : "0");
}

static void draw_sum(TsScene *scene, const TsZaState *state, const TsZaSum *sum, double y)
{
    double middle = y + SUM_HEIGHT / 2 - 1;
    TsFont font = {12, .mono = TRUE};
    if (sum->sign)
        ts_scene_printf(scene, (TsPoint){3, middle}, font, "%c", sum->sign);
    font.align = TS_ALIGN_RIGHT;
    ts_scene_printf(scene, (TsPoint){TS_PICTURE_WIDTH - 5, middle}, font, "0x%04x",
                    ts_za_mask(sum->units));
    font.size *= MIN(1, (BITS_LEFT - 19) / ts_text_width(font, sum->label));
    ts_scene_text(scene, (TsPoint){BITS_LEFT - 5, middle}, font, sum->label);
    for (guint unit = 0; unit < TS_ZA_UNITS; unit++)
        draw_bit(scene, state, sum, unit, y);
}

static void draw_sums(TsScene *scene, const TsZaState *state)
{
    if (state->n_sums == 0)
        return;
    TsFont font = {10, scene->theme->dim_text, .mono = TRUE, .align = TS_ALIGN_CENTRE};
    for (guint unit = 0; unit < TS_ZA_UNITS; unit++)
        ts_scene_printf(scene, (TsPoint){BITS_LEFT + (unit + 0.5) * BIT_WIDTH, BITS_TOP - 7}, font,
                        "%u", unit);
    font.align = TS_ALIGN_RIGHT;
    ts_scene_text(scene, (TsPoint){BITS_LEFT - 5, BITS_TOP - 7}, font, _("unit"));
    for (guint i = 0; i < state->n_sums; i++)
        draw_sum(scene, state, &state->sums[i], BITS_TOP + i * SUM_HEIGHT);
}

static void draw_caption(TsScene *scene, const TsZaState *state)
{
    TsFont font = {13, state->untrue ? scene->theme->tones[TS_TONE_BAD] : 0,
                   .align = TS_ALIGN_CENTRE};
    ts_words_shorten(state->caption, 80);
    font.size *= MIN(1, (TS_PICTURE_WIDTH - 30) / ts_text_width(font, state->caption->text->str));
    ts_scene_words(scene, (TsPoint){TS_PICTURE_WIDTH / 2, CAPTION_Y}, font, state->caption);
}

static void draw(TsScene *scene, const TsStep *step, const TsQuestion *question)
{
    g_autoptr(TsWords) caption = ts_words_new(NULL);
    TsZaState state = {.caption = caption};
    ts_za_state_read(&state, step, question);

    for (guint row = 0; row < G_N_ELEMENTS(sizes); row++)
        draw_row_label(scene, &state, row);
    for (guint i = 0; i < TS_ZA_TILES; i++)
        draw_tile(scene, &state, &ts_za_tiles[i]);
    for (guint i = 0; i < TS_ZA_TILES; i++)
        if (state.cells[i].is_refused)
            draw_refusal(scene, box_of(&ts_za_tiles[i]));
    if (question)
        draw_choices(scene, question);
    draw_caption(scene, &state);
    draw_sums(scene, &state);
}

const TsPicture ts_za_picture = {.id = "za", .title = N_("Which tiles overlap"), .draw = draw};
