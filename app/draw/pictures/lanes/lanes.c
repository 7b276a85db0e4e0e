/* The vector under discussion, lane by lane inside 32-bit registers: split on the left, packed on
 * the right. A register is equally wide on both sides, so the saving shows as area. */
#include "app/draw/pictures/picture.h"
#include "core/passes/amdgpu/amdgpu.h"

#define MARGIN 12.0
#define SIDE_WIDTH 180.0
#define RIGHT_X (TS_PICTURE_WIDTH - MARGIN - SIDE_WIDTH)
#define STACK_TOP 74.0
#define STACK_HEIGHT 172.0
#define LEGEND_Y 260.0
#define FOOTER_Y 284.0
#define MAX_REGISTERS 32
#define MAX_MASK_ENTRIES 16

typedef struct {
    TsScene *scene;
    const TsTheme *theme;
    const TsValue *vector;
    const TsValue *packed; /* NULL until it has been packed. */
    const TsTag *refusal;  /* Why it will not be, or NULL. */
    TsColour colour;
    guint n_split, n_packed;
    guint n_rows, n_columns;
} Picture;

static TsRef fact(const TsStep *step, guint kind, TsRef owner)
{
    return ts_fact_at(step->run->facts, kind, owner, step->number);
}

static TsBox register_box(const Picture *picture, double left, guint index)
{
    guint column = index / picture->n_rows, row = index % picture->n_rows;
    double pitch = MIN(STACK_HEIGHT / picture->n_rows, 36.0);
    double width = (SIDE_WIDTH + 6) / picture->n_columns;
    return (TsBox){left + column * width, STACK_TOP + row * pitch, width - 6,
                   pitch - (pitch > 15 ? 3 : 1.5)};
}

/* Bits `from` to `to` of a register, the lowest on the left. */
static TsBox bits_box(TsBox box, guint from, guint to)
{
    double scale = box.width / TS_WORD_BITS;
    return (TsBox){box.x + from * scale, box.y, (to - from) * scale, box.height};
}

static void label_cell(const Picture *picture, TsBox box, TsColour colour, const char *text)
{
    TsFont font = {MIN(box.height - 2, 13), colour, .mono = TRUE, .bold = TRUE,
                   .align = TS_ALIGN_CENTRE};
    if (ts_text_width(font, text) < box.width - 1)
        ts_scene_text(picture->scene, (TsPoint){box.x + box.width / 2, box.y + box.height / 2},
                      font, text);
}

static void draw_lane(const Picture *picture, TsBox box, guint lane, gboolean is_real)
{
    const TsTheme *theme = picture->theme;
    g_autofree char *number = g_strdup_printf("%u", lane);
    ts_scene_rect(
        picture->scene, box, 2,
        (TsPaint){.fill = is_real ? picture->colour : ts_colour_fade(picture->colour, 0.22),
                  .stroke = theme->background});
    label_cell(picture, box, is_real ? theme->on_colour : theme->text, number);
}

static TsPaint unused_paint(const TsTheme *theme)
{
    return (TsPaint){.fill = theme->panel, .hatch = theme->rule};
}

static TsPaint padding_paint(const TsTheme *theme)
{
    return (TsPaint){.fill = theme->background,
                     .stroke = theme->tones[TS_TONE_WARNING],
                     .width = 1.5,
                     .dash = TS_DASHED};
}

/* With 16-bit registers, some lanes travel in pairs, one in each half. */
static void draw_split_register(const Picture *picture, TsBox box, guint index)
{
    const TsType *type = picture->vector->type;
    guint per_register = picture->n_split < type->lanes ? 2 : 1;
    for (guint half = 0; half < per_register && index * per_register + half < type->lanes; half++)
        draw_lane(picture, bits_box(box, half * 16, half * 16 + type->element_bits),
                  index * per_register + half, TRUE);
}

static void draw_packed_register(const Picture *picture, TsBox box, guint index)
{
    const TsType *type = picture->vector->type;
    guint bits = type->element_bits, first = index * TS_WORD_BITS, end = first + TS_WORD_BITS;
    for (guint lane = first / bits; lane < type->lanes && lane * bits < end; lane++)
        draw_lane(
            picture,
            bits_box(box, MAX(lane * bits, first) - first, MIN((lane + 1) * bits, end) - first),
            lane, picture->packed != NULL);
    guint64 used = ts_vector_bits(type);
    if (used > first && used < end) {
        TsBox padding = bits_box(box, (guint)used - first, TS_WORD_BITS);
        padding = (TsBox){padding.x + 2, padding.y + 2, padding.width - 4, padding.height - 4};
        ts_scene_rect(picture->scene, padding, 2, padding_paint(picture->theme));
    }
}

static void draw_side(const Picture *picture, gboolean is_packed, gboolean is_hidden)
{
    TsScene *scene = picture->scene;
    const TsTheme *theme = picture->theme;
    double left = is_packed ? RIGHT_X : MARGIN;
    guint count = is_packed ? picture->n_packed : picture->n_split;
    const char *title = !is_packed        ? C_("lanes", "Split")
                        : picture->packed ? _("Packed")
                                          : _("If packed");
    ts_scene_text(scene, (TsPoint){left, 38}, (TsFont){12, theme->dim_text, .bold = TRUE}, title);
    if (is_hidden) {
        ts_scene_text(scene, (TsPoint){left + SIDE_WIDTH / 2, STACK_TOP + 60},
                      (TsFont){56, theme->dim_text, .bold = TRUE, .align = TS_ALIGN_CENTRE}, "?");
        return;
    }
    gboolean saves = is_packed && picture->packed && count < picture->n_split;
    ts_scene_printf(scene, (TsPoint){left, 57},
                    (TsFont){19, saves ? theme->tones[TS_TONE_GOOD] : theme->text, .bold = TRUE},
                    ngettext("%u register", "%u registers", count), count);

    ts_scene_begin(scene,
                   TS_VALUE(is_packed && picture->packed ? picture->packed : picture->vector),
                   _("Each bar is one 32-bit register, with its lowest bit on the left."));
    for (guint i = 0; i < MIN(count, MAX_REGISTERS); i++) {
        TsBox box = register_box(picture, left, i);
        if (count > MAX_REGISTERS && i == MAX_REGISTERS - 1) {
            label_cell(picture, box, theme->text, "…");
            break;
        }
        ts_scene_rect(scene, box, 3, unused_paint(theme));
        (is_packed ? draw_packed_register : draw_split_register)(picture, box, i);
        ts_scene_rect(scene, box, 3, (TsPaint){.stroke = theme->line});
    }
    ts_scene_end(scene);
}

static void draw_heading(const Picture *picture, gboolean shows_verdict)
{
    const TsTheme *theme = picture->theme;
    g_autoptr(TsWords) words = ts_words_new(NULL);
    ts_words_add_ref(words, TS_VALUE(picture->vector));
    ts_words_shorten(words, 16);
    ts_words_add_text(words, ts_text(" "));
    ts_words_add_text(words, picture->vector->type->text);
    ts_scene_words(picture->scene, (TsPoint){MARGIN, 14}, (TsFont){14, .mono = TRUE}, words);

    TsPoint from = {MARGIN + SIDE_WIDTH + 7, STACK_TOP + 10}, tip = {RIGHT_X - 6, from.y};
    TsColour colour = picture->packed ? theme->text : theme->dim_text;
    if (picture->refusal && shows_verdict) {
        colour = theme->tones[picture->refusal->tone];
        ts_scene_text(picture->scene, (TsPoint){TS_PICTURE_WIDTH - MARGIN, 14},
                      (TsFont){13, colour, .bold = TRUE, .align = TS_ALIGN_RIGHT},
                      _(picture->refusal->label));
        ts_scene_text(picture->scene, (TsPoint){TS_PICTURE_WIDTH / 2, from.y},
                      (TsFont){18, colour, .mono = TRUE, .bold = TRUE, .align = TS_ALIGN_CENTRE},
                      "✗");
        return;
    }
    ts_scene_line(picture->scene, from, (TsPoint){tip.x - 4, tip.y},
                  (TsPaint){.stroke = colour, .width = 2});
    ts_scene_arrowhead(picture->scene, from, tip, 8, colour);
}

/* Returns where the next entry starts. */
static double draw_legend_entry(const Picture *picture, double x, TsPaint paint, const char *text)
{
    TsFont font = {.size = 12, .colour = picture->theme->dim_text};
    paint.stroke = paint.stroke ? paint.stroke : picture->theme->line;
    ts_scene_rect(picture->scene, (TsBox){x, LEGEND_Y - 6, 20, 12}, 2, paint);
    ts_scene_text(picture->scene, (TsPoint){x + 25, LEGEND_Y}, font, text);
    return x + 41 + ts_text_width(font, text);
}

/* The mask that widens the vector: its own lanes, then the first lane of poison over and over. */
static void draw_mask(const Picture *picture)
{
    const TsType *type = picture->vector->type;
    guint64 bits = (guint64)ts_vector_words(type) * TS_WORD_BITS,
            n_entries = bits / type->element_bits;
    TsFont font = {12, picture->theme->dim_text, .bold = TRUE};
    if (n_entries == type->lanes || bits % type->element_bits != 0)
        return;
    ts_scene_text(picture->scene, (TsPoint){MARGIN, FOOTER_Y}, font, _("Shuffle mask"));
    double left = MARGIN + ts_text_width(font, _("Shuffle mask")) + 10;
    guint n_shown = (guint)MIN(n_entries, MAX_MASK_ENTRIES);
    double pitch = MIN((TS_PICTURE_WIDTH - MARGIN - left) / n_shown, 28.0);
    for (guint i = 0; i < n_shown; i++) {
        TsBox box = {left + i * pitch, FOOTER_Y - 10, pitch - 2, 20};
        guint lane = (guint)(n_entries - n_shown) + i; /* Of a long mask, the end matters. */
        g_autofree char *padding = g_strdup_printf("%u", type->lanes);
        if (i == 0 && lane > 0) {
            label_cell(picture, box, picture->theme->text, "…");
        } else if (lane < type->lanes) {
            draw_lane(picture, box, lane, picture->packed != NULL);
        } else {
            ts_scene_rect(picture->scene, box, 2, padding_paint(picture->theme));
            label_cell(picture, box, picture->theme->text, padding);
        }
    }
}

static void draw_choices(const Picture *picture, const TsQuestion *question)
{
    double pitch = (TS_PICTURE_WIDTH - 2 * MARGIN) / question->choices->len;
    for (guint i = 0; i < question->choices->len; i++) {
        const TsChoice *choice = g_ptr_array_index(question->choices, i);
        TsBox box = {MARGIN + i * pitch + 4, LEGEND_Y - 4, pitch - 8, 34};
        ts_scene_begin(picture->scene, choice->ref, NULL);
        ts_scene_rect(picture->scene, box, 6,
                      (TsPaint){.fill = picture->theme->panel,
                                .stroke = picture->theme->tones[TS_TONE_ACCENT],
                                .width = 1.5});
        ts_scene_text(picture->scene, (TsPoint){box.x + box.width / 2, box.y + box.height / 2},
                      (TsFont){16, .bold = TRUE, .align = TS_ALIGN_CENTRE},
                      choice->label->text->str);
        ts_scene_end(picture->scene);
    }
}

static void draw_footer(const Picture *picture)
{
    double x = draw_legend_entry(picture, MARGIN, (TsPaint){.fill = picture->colour}, _("lane"));
    x = draw_legend_entry(picture, x, unused_paint(picture->theme), _("wasted"));
    if (ts_vector_bits(picture->vector->type) % TS_WORD_BITS != 0)
        draw_legend_entry(picture, x, padding_paint(picture->theme), _("padding"));
    draw_mask(picture);
}

static void draw(TsScene *scene, const TsStep *step, const TsQuestion *question)
{
    const TsRun *run = step->run;
    /* A question is about the vector of the next step. */
    const TsStep *subject =
        question && step->number + 1 < run->steps->len ? ts_run_step(run, step->number + 1) : step;
    TsRef shown = fact(subject, TS_FACT_SHOWN_VECTOR, TS_NOTHING);
    if (shown.kind != TS_REF_VALUE) {
        ts_scene_text(scene, (TsPoint){TS_PICTURE_WIDTH / 2, TS_PICTURE_HEIGHT / 2},
                      (TsFont){14, scene->theme->dim_text, .align = TS_ALIGN_CENTRE},
                      _("No small vector leaves its block."));
        return;
    }
    TsColour hue = ts_palette_colour(scene->palette, scene->theme, shown.value);
    Picture picture = {
        .scene = scene,
        .theme = scene->theme,
        .vector = shown.value,
        .packed = fact(step, TS_FACT_PACKED_FORM, shown).value,
        .refusal = fact(step, TS_FACT_LEFT_ALONE, shown).tag,
        .colour = hue ? hue : scene->theme->tones[TS_TONE_ACCENT],
        .n_split = (guint)fact(step, TS_FACT_WIDTH, shown).number,
        .n_packed = ts_packed_registers(shown.value->type),
    };
    guint n_drawn = CLAMP(MAX(picture.n_split, picture.n_packed), 1, MAX_REGISTERS);
    picture.n_columns = n_drawn > 8 ? 2 : 1;
    picture.n_rows = (n_drawn + picture.n_columns - 1) / picture.n_columns;

    draw_heading(&picture, !question);
    draw_side(&picture, FALSE, FALSE);
    /* The packed side would answer this question or the next. */
    draw_side(&picture, TRUE, question != NULL);
    if (question)
        draw_choices(&picture, question);
    else
        draw_footer(&picture);
}

const TsPicture ts_lanes_picture = {"lanes", N_("Lanes in registers"), draw};
