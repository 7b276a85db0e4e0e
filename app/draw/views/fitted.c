#include "app/draw/views/fitted.h"

#define LEAST_FONT_SIZE 11.0

double ts_fitted_text_draw(TsScene *scene, TsPoint at, TsFont font, const char *text, double room)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    ts_words_add_text(words, ts_text(text));
    double width = ts_text_width(font, words->text->str);
    guint cells = ts_count_cells(ts_text(words->text->str));
    while (width > room && cells > 1) {
        cells = (guint)CLAMP(cells * room / width, 1, cells - 1);
        ts_words_shorten(words, cells);
        width = ts_text_width(font, words->text->str);
    }
    ts_scene_words(scene, at, font, words);
    return width;
}

double ts_caption_draw(TsScene *scene, TsPoint at, const char *text, double room)
{
    g_autofree char *capitals = g_utf8_strup(text, -1);
    TsFont font = {.size = 10.5, .colour = scene->theme->dim_text, .bold = TRUE};
    gboolean is_cut = ts_text_width(font, capitals) > room;
    /* A remark in brackets is the first thing to go. */
    char *remark = is_cut ? strstr(capitals, " (") : NULL;
    if (remark)
        *remark = '\0';
    ts_scene_begin(scene, TS_NOTHING, is_cut ? text : NULL);
    double width = ts_fitted_text_draw(scene, at, font, capitals, room);
    ts_scene_end(scene);
    return width;
}

double ts_fitted_paragraph_draw(TsScene *scene, TsBox box, TsFont font, const TsWords *words)
{
    while (font.size > LEAST_FONT_SIZE && ts_paragraph_height(font, box.width, words) > box.height)
        font.size--;
    return ts_scene_paragraph(scene, (TsPoint){box.x, box.y}, box.width, font, words);
}
