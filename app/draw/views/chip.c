#include "app/draw/views/chip.h"

#define CHIP_FONT_SIZE 10.5
#define CHIP_PADDING 6.0
#define MAX_CHIP_CELLS 26

static TsWords *word_chip(TsRef ref, TsChipStyle style, const TsSource *source)
{
    TsWords *words = ts_words_new(source);
    if (ref.kind != TS_REF_TAG) {
        ts_words_add_ref(words, ref);
    } else if (!ref.tag->symbol) {
        g_string_append(words->text, _(ref.tag->label));
    } else if (style == TS_CHIP_SYMBOL) {
        g_string_append(words->text, ref.tag->symbol);
    } else {
        g_string_printf(words->text, "%s %s", ref.tag->symbol, _(ref.tag->label));
    }
    ts_words_shorten(words, style == TS_CHIP_SYMBOL ? 7 : MAX_CHIP_CELLS);
    return words;
}

static double measure_chip(const TsWords *words)
{
    return ts_count_cells(ts_text(words->text->str)) * CHIP_FONT_SIZE * TS_CELL_WIDTH +
           2 * CHIP_PADDING;
}

double ts_chip_width(const TsFunction *function, TsRef ref, TsChipStyle style)
{
    g_autoptr(TsWords) words = word_chip(ref, style, function->module->source);
    return measure_chip(words);
}

const char *ts_tag_tooltip(const TsTag *tag)
{
    return _(tag->meaning ? tag->meaning : tag->label);
}

double ts_chip_draw(const TsStage *stage, TsPoint at, TsRef ref, TsChipStyle style)
{
    g_autoptr(TsWords) words = word_chip(ref, style, stage->function->module->source);
    gboolean is_tag = ref.kind == TS_REF_TAG;
    TsColour tone = stage->theme->tones[is_tag ? ref.tag->tone : TS_TONE_PLAIN];
    TsBox box = {at.x, at.y - TS_CHIP_HEIGHT / 2, measure_chip(words), TS_CHIP_HEIGHT};
    TsFont font = {.size = CHIP_FONT_SIZE, .colour = tone, .mono = TRUE};
    TsPaint paint = {.fill = ts_colour_fade(tone, 0.1), .stroke = ts_colour_fade(tone, 0.45)};
    if (style == TS_CHIP_FILLED) {
        paint = (TsPaint){.fill = tone};
        font.colour = stage->theme->on_colour;
        font.bold = TRUE;
    }
    ts_scene_begin(stage->scene, ref, is_tag ? ts_tag_tooltip(ref.tag) : NULL);
    ts_scene_rect(stage->scene, box, TS_CHIP_HEIGHT / 2, paint);
    ts_scene_words(stage->scene, (TsPoint){at.x + CHIP_PADDING, at.y}, font, words);
    ts_scene_end(stage->scene);
    return box.width;
}

void ts_role_draw(const TsStage *stage, TsPoint at, const TsOp *op)
{
    TsRef role = ts_stage_fact(stage, TS_FACT_ROLE, TS_OP(op));
    if (role.kind != TS_REF_TAG || !role.tag->symbol)
        return;
    TsFont font = {.size = 12,
                   .colour = stage->theme->tones[role.tag->tone],
                   .mono = TRUE,
                   .align = TS_ALIGN_CENTRE};
    ts_scene_begin(stage->scene, TS_OP(op), ts_tag_tooltip(role.tag));
    ts_scene_text(stage->scene, at, font, role.tag->symbol);
    ts_scene_end(stage->scene);
}
