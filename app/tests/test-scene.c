#include "app/draw/scene/items.h"
#include "app/draw/scene/paint.h"
#include "app/draw/scene/svg.h"
#include "app/tests/support.h"

#include <math.h>

static const TsValue value = {.name = {"%acc", 4}};
static const TsPaint black = {.fill = 0x000000ff};

static void test_hits(void)
{
    TsScene *inner = ts_scene_new(&ts_theme_light, NULL);
    g_autoptr(TsWords) words = ts_words_new(NULL);
    TS_SAY(words, "store {0}", TS_VALUE(&value));
    ts_scene_begin(inner, TS_NUMBER(1), "row");
    ts_scene_words(inner, (TsPoint){0, 10}, (TsFont){10 / TS_CELL_WIDTH, .mono = TRUE}, words);
    ts_scene_line(inner, (TsPoint){0, 50}, (TsPoint){100, 50}, black);
    ts_scene_end(inner);
    ts_scene_rect(inner, (TsBox){0, 40, 20, 20}, 0, black);
    g_autoptr(TsScene) scene = ts_scene_new(&ts_theme_light, NULL);
    ts_scene_embed(scene, inner, (TsBox){0, 0, 100, 100}, (TsBox){1000, 0, 200, 200});

    TsHit on_name = ts_scene_hit(scene, (TsPoint){1130, 20});
    g_assert_true(ts_ref_equal(on_name.ref, TS_VALUE(&value)));
    g_assert_cmpstr(on_name.tooltip, ==, "row");
    g_assert_cmpint(ts_scene_hit(scene, (TsPoint){1110, 20}).ref.number, ==, 1);
    g_assert_cmpint(ts_scene_hit(scene, (TsPoint){1100, 104}).ref.number, ==, 1);
    g_assert_cmpint(ts_scene_hit(scene, (TsPoint){1020, 100}).ref.kind, ==, TS_REF_NONE);
    g_assert_cmpint(ts_scene_hit(scene, (TsPoint){1100, 150}).ref.kind, ==, TS_REF_NONE);
}

static void test_svg(void)
{
    g_autoptr(TsScene) scene = ts_scene_new(&ts_theme_light, NULL);
    ts_scene_begin(scene, TS_NOTHING, "<i>\x01\n");
    ts_scene_rect(scene, (TsBox){-0.001, -2.5, 100, 0.056}, 0, (TsPaint){.fill = 0x10203080});
    ts_scene_text(scene, (TsPoint){0, 0}, (TsFont){10, .mono = TRUE}, "</text>&\xff");
    ts_scene_end(scene);
    g_autoptr(GString) svg = g_string_new("");
    ts_svg_write(scene, "]]>", 0, svg);

    g_assert_nonnull(strstr(svg->str, "<rect x=\"0\" y=\"-2.5\" width=\"100\" height=\"0.06\" "
                                      "fill=\"#102030\" fill-opacity=\"0.5\"/>"));
    g_autofree char *text = ts_test_xml_text(svg->str);
    g_assert_cmpstr(g_strstrip(text), ==, "]]><i> \n</text>&\xef\xbf\xbd");
}

static void test_paragraph(void)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    for (int i = 0; i < 20; i++)
        TS_SAY(words, "{0} holds a tile.", TS_VALUE(&value));
    const TsPalette palette = {(const gint8[]){0}, 1};
    g_autoptr(TsScene) scene = ts_scene_new(&ts_theme_light, &palette);
    TsFont font = {.size = 14};
    double height = ts_scene_paragraph(scene, (TsPoint){0, 0}, 200, font, words);

    g_assert_cmpfloat_with_epsilon(height, ts_paragraph_height(font, 200, words), 0.01);
    g_assert_cmpuint(scene->items->len, >, 5);
    for (guint i = 0; i < scene->items->len; i++)
        g_assert_cmpfloat(ts_scene_item(scene, i)->box.width, <=, 202);
}

static TsScene *marker_at(double x)
{
    TsScene *scene = ts_scene_new(&ts_theme_light, NULL);
    ts_scene_begin_moving(scene, TS_NOTHING, NULL, 7, (TsPoint){x, 0});
    ts_scene_rect(scene, (TsBox){x, 0, 1, 1}, 0, black);
    ts_scene_end(scene);
    return scene;
}

static void test_transition(void)
{
    g_autoptr(TsScene) before = marker_at(0);
    g_autoptr(TsScene) after = marker_at(8);
    guint8 pixels[12] = {0};
    cairo_surface_t *image =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_A8, 12, 1, 12);
    cairo_t *cr = cairo_create(image);
    ts_paint_transition(cr, after, before, 0.25);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    g_assert_cmpmem(pixels, 12, "\0\0\xff\0\0\0\0\0\0\0\0\0", 12);
}

static double luminance(TsColour colour)
{
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0.05;
    for (int i = 0; i < 3; i++) {
        double channel = (colour >> (24 - 8 * i) & 0xff) / 255.0;
        sum += weights[i] *
               (channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4));
    }
    return sum;
}

/* WCAG asks 4.5 of text. */
static void test_contrast(gconstpointer data)
{
    const TsTheme *theme = data;
    for (guint i = 0; i <= TS_N_HUES; i++) {
        double ratio = luminance(i < TS_N_HUES ? theme->hues[i] : theme->dim_text) /
                       luminance(theme->background);
        g_assert_cmpfloat(fmax(ratio, 1 / ratio), >=, 4.5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scene/hits", test_hits);
    g_test_add_func("/scene/svg", test_svg);
    g_test_add_func("/scene/paragraph", test_paragraph);
    g_test_add_func("/scene/transition", test_transition);
    g_test_add_data_func("/scene/contrast/light", &ts_theme_light, test_contrast);
    g_test_add_data_func("/scene/contrast/dark", &ts_theme_dark, test_contrast);
    g_test_add_data_func("/scene/contrast/print", &ts_theme_print, test_contrast);
    return g_test_run();
}
