/* Puts words into a scene, as runs of one style each. */
#include "app/draw/scene/fonts.h"
#include "app/draw/scene/items.h"
#include "app/draw/scene/paint.h"

#define LINE_HEIGHT 1.35

double ts_text_width(TsFont font, const char *text)
{
    if (font.mono)
        return ts_count_cells(ts_text(text)) * font.size * TS_CELL_WIDTH;
    int width = 0;
    pango_layout_get_size(ts_font_shape(font, text), &width, NULL);
    return (double)width / PANGO_SCALE;
}

static TsColour hue_of(const TsMark *mark, const TsTheme *theme, const TsPalette *palette)
{
    return mark->ref.kind == TS_REF_VALUE ? ts_palette_colour(palette, theme, mark->ref.value) : 0;
}

typedef struct {
    TsScene *scene;
    TsFont font;
    TsTextRun *runs;
    guint n_runs;
    double width;
} Line;

static void add_run(Line *line, TsText text, const TsMark *mark)
{
    if (!text.length)
        return;
    const TsTheme *theme = line->scene->theme;
    TsFont font = line->font;
    TsColour hue = mark ? hue_of(mark, theme, line->scene->palette) : 0;
    if (hue) {
        font.colour = hue;
        font.bold = TRUE;
    } else if (mark && mark->dim) {
        font.colour = theme->dim_text;
    }
    const char *copy = ts_arena_copy(line->scene->arena, text.data, text.length);
    double width = ts_text_width(font, copy);
    line->runs[line->n_runs++] = (TsTextRun){
        .text = copy,
        .x = line->width,
        .width = width,
        .colour = font.colour ? font.colour : theme->text,
        .bold = font.bold,
        .ref = mark ? mark->ref : TS_NOTHING,
    };
    line->width += width;
}

static void mark_selection(const Line *line, TsBox box)
{
    TsScene *scene = line->scene;
    for (guint i = 0; scene->selection.kind != TS_REF_NONE && i < line->n_runs; i++) {
        const TsTextRun *run = &line->runs[i];
        if (ts_ref_equal(run->ref, scene->selection))
            ts_scene_rect(scene, (TsBox){box.x + run->x - 2, box.y, run->width + 4, box.height}, 3,
                          (TsPaint){.fill = scene->theme->selection});
    }
}

/* Adds the bytes of `words` from `start` to `end`. */
static void add_line(TsScene *scene, TsPoint at, TsFont font, const TsWords *words, guint start,
                     guint end)
{
    const char *text = words->text->str;
    Line line = {scene, font, TS_NEW(scene->arena, TsTextRun, 2 * words->marks->len + 1), 0, 0};
    for (guint i = 0; i < words->marks->len; i++) {
        const TsMark *mark = &g_array_index(words->marks, TsMark, i);
        guint from = CLAMP(mark->start, start, end);
        guint to = CLAMP(mark->end, from, end);
        add_run(&line, ts_text_between(text + start, text + from), NULL);
        add_run(&line, ts_text_between(text + from, text + to), mark);
        start = to;
    }
    add_run(&line, ts_text_between(text + start, text + end), NULL);
    if (!line.n_runs)
        return;

    static const double share_before[] = {
        [TS_ALIGN_LEFT] = 0, [TS_ALIGN_CENTRE] = 0.5, [TS_ALIGN_RIGHT] = 1};
    double height = font.size * LINE_HEIGHT;
    TsBox box = {at.x - line.width * share_before[font.align], at.y - height / 2, line.width,
                 height};
    mark_selection(&line, box);
    TsItem item = {TS_ITEM_TEXT, box, .text = {font, at, line.n_runs, line.runs}};
    g_array_append_val(scene->items, item);
    if (font.struck)
        ts_scene_line(scene, (TsPoint){box.x, at.y}, (TsPoint){box.x + box.width, at.y},
                      (TsPaint){.stroke = font.colour ? font.colour : scene->theme->text});
}

void ts_scene_words(TsScene *scene, TsPoint at, TsFont font, const TsWords *words)
{
    add_line(scene, at, font, words, 0, words->text->len);
}

void ts_scene_text(TsScene *scene, TsPoint at, TsFont font, const char *text)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    ts_words_add_text(words, ts_text(text));
    ts_scene_words(scene, at, font, words);
}

void ts_scene_printf(TsScene *scene, TsPoint at, TsFont font, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ts_scene_text(scene, at, font, text);
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, const TsMark *mark)
{
    attribute->start_index = mark->start;
    attribute->end_index = mark->end;
    pango_attr_list_insert(list, attribute);
}

PangoAttrList *ts_words_attributes(const TsWords *words, const TsTheme *theme,
                                   const TsPalette *palette)
{
    PangoAttrList *list = pango_attr_list_new();
    for (guint i = 0; i < words->marks->len; i++) {
        const TsMark *mark = &g_array_index(words->marks, TsMark, i);
        TsColour hue = hue_of(mark, theme, palette);
        TsColour colour = !hue && mark->dim ? theme->dim_text : hue;
        if (colour)
            add_attribute(list,
                          pango_attr_foreground_new((colour >> 24) * 0x101,
                                                    (colour >> 16 & 0xff) * 0x101,
                                                    (colour >> 8 & 0xff) * 0x101),
                          mark);
        if (hue)
            add_attribute(list, pango_attr_weight_new(PANGO_WEIGHT_BOLD), mark);
        /* Otherwise a line may break between "%" and the name. */
        if (mark->ref.kind != TS_REF_NONE)
            add_attribute(list, pango_attr_allow_breaks_new(FALSE), mark);
    }
    return list;
}

/* Takes every value to be bold, so that the lines break alike with and without a palette. */
static PangoLayout *wrap(TsFont font, double width, const TsWords *words)
{
    g_autoptr(PangoAttrList) attributes = ts_words_attributes(words, &ts_theme_light, NULL);
    for (guint i = 0; i < words->marks->len; i++) {
        const TsMark *mark = &g_array_index(words->marks, TsMark, i);
        if (mark->ref.kind == TS_REF_VALUE)
            add_attribute(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD), mark);
    }
    PangoLayout *layout = ts_font_new_layout(font, words->text->str);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_width(layout, (int)(width * PANGO_SCALE));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    return layout;
}

double ts_paragraph_height(TsFont font, double width, const TsWords *words)
{
    g_autoptr(PangoLayout) layout = wrap(font, width, words);
    return pango_layout_get_line_count(layout) * font.size * LINE_HEIGHT;
}

double ts_scene_paragraph(TsScene *scene, TsPoint top_left, double width, TsFont font,
                          const TsWords *words)
{
    g_autoptr(PangoLayout) layout = wrap(font, width, words);
    double line_height = font.size * LINE_HEIGHT;
    double height = 0;
    for (const GSList *lines = pango_layout_get_lines_readonly(layout); lines;
         lines = lines->next) {
        const PangoLayoutLine *line = lines->data;
        guint start = line->start_index;
        guint end = start + line->length;
        while (end > start && words->text->str[end - 1] == ' ')
            end--;
        TsPoint at = {top_left.x + width * font.align / 2, top_left.y + height + line_height / 2};
        add_line(scene, at, font, words, start, end);
        height += line_height;
    }
    return height;
}
