#include "app/draw/scene/fonts.h"

#include "app/draw/scene/items.h"

#include <glib/gi18n-lib.h>

#define CACHED_LAYOUTS 4096

typedef struct {
    PangoContext *context;
    GHashTable *layouts;
} Fonts;

static void fonts_free(gpointer data)
{
    Fonts *fonts = data;
    g_hash_table_unref(fonts->layouts);
    g_object_unref(fonts->context);
    g_free(fonts);
}

/* Without hinting, text has the same width at every zoom and in every export. Even slight hinting
 * makes small glyphs outgrow the bounds that Cairo clips them to. */
static PangoContext *new_context(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    return context;
}

static Fonts *thread_fonts(void)
{
    static GPrivate key = G_PRIVATE_INIT(fonts_free);
    Fonts *fonts = g_private_get(&key);
    if (!fonts) {
        fonts = g_new(Fonts, 1);
        fonts->context = new_context();
        fonts->layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
        g_private_set(&key, fonts);
    }
    return fonts;
}

PangoLayout *ts_font_new_layout(TsFont font, const char *text)
{
    g_autoptr(PangoFontDescription) description = pango_font_description_new();
    pango_font_description_set_family_static(description,
                                             font.mono ? TS_MONO_FAMILY : TS_SANS_FAMILY);
    pango_font_description_set_weight(description,
                                      font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);

    PangoLayout *layout = pango_layout_new(thread_fonts()->context);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

PangoLayout *ts_font_shape(TsFont font, const char *text)
{
    GHashTable *layouts = thread_fonts()->layouts;
    g_autofree char *key =
        g_strdup_printf("%d %d %d %s", (int)(font.size * 100), font.mono, font.bold, text);
    PangoLayout *layout = g_hash_table_lookup(layouts, key);
    if (!layout) {
        if (g_hash_table_size(layouts) >= CACHED_LAYOUTS)
            g_hash_table_remove_all(layouts);
        layout = ts_font_new_layout(font, text);
        g_hash_table_insert(layouts, g_steal_pointer(&key), layout);
    }
    return layout;
}

gboolean ts_fonts_exist(void)
{
    return pango_layout_get_unknown_glyphs_count(ts_font_shape((TsFont){.size = 13}, "a")) == 0;
}

/* Whether one of the families that we name is installed, and not just some stand-in. */
static gboolean has_family(gboolean mono)
{
    PangoLayout *layout = ts_font_shape((TsFont){.size = 13, .mono = mono}, "a");
    const PangoGlyphItem *run = pango_layout_get_line_readonly(layout, 0)->runs->data;
    g_autoptr(PangoFontDescription) found = pango_font_describe(run->item->analysis.font);
    g_auto(GStrv) families = g_strsplit(mono ? TS_MONO_FAMILY : TS_SANS_FAMILY, ",", -1);
    return g_strv_contains((const char *const *)families, pango_font_description_get_family(found));
}

char *ts_fonts_describe_lack(void)
{
    if (!ts_fonts_exist())
        return g_strdup(_("No font is installed. Install DejaVu Sans Mono and Liberation Sans."));
    if (pango_layout_get_unknown_glyphs_count(ts_font_shape((TsFont){.size = 13}, _("Code"))) > 0)
        return g_strdup(_("No font for your language is installed, so its words may show as "
                          "boxes. Install one, such as Noto Sans CJK for Chinese."));
    gboolean has_mono = has_family(TRUE);
    if (has_mono && has_family(FALSE))
        return NULL;
    return g_strdup_printf(_("The font %s is not installed, so another stands in for it."),
                           has_mono ? "Liberation Sans" : "DejaVu Sans Mono");
}
