/* Arm SME: what a tile is for, how ZA is cut into tiles, and why tiles collide. */
#include "app/draw/primers/sketch.h"

static void draw_number(TsScene *scene, double x, double y, TsColour colour, int number)
{
    g_autofree char *text = g_strdup_printf("%d", number);
    ts_sketch_cell(scene, (TsBox){x, y, 26, 26}, colour, text);
}

static void draw_outer_product(TsScene *scene)
{
    static const int a[] = {1, 2, 3, 4}, b[] = {2, 0, 5, 1};
    const TsColour *hues = scene->theme->hues;
    const double left = 78, top = 38, pitch = 28;
    for (int i = 0; i < 4; i++) {
        draw_number(scene, left - 36, top + i * pitch, hues[0], a[i]);
        draw_number(scene, left + i * pitch, top - 36, hues[1], b[i]);
        for (int j = 0; j < 4; j++)
            draw_number(scene, left + j * pitch, top + i * pitch, i == 2 && j == 2 ? hues[2] : 0,
                        a[i] * b[j]);
    }
    ts_sketch_code(scene, (TsPoint){left - 44, top + 55}, TS_ALIGN_RIGHT, hues[0], "a");
    ts_sketch_code(scene, (TsPoint){left + 120, top - 23}, TS_ALIGN_LEFT, hues[1], "b");
    ts_sketch_label(scene, (TsPoint){left + 120, top + 13}, TS_ALIGN_LEFT, 0, _("one tile"));
    ts_sketch_code(scene, (TsPoint){left + 120, top + 69}, TS_ALIGN_LEFT, hues[2], "+= 3 × 5");
}

static void draw_interleaving(TsScene *scene)
{
    const TsColour *hues = scene->theme->hues;
    ts_sketch_code(scene, (TsPoint){72, 8}, TS_ALIGN_CENTRE, scene->theme->text, "ZA");
    for (guint row = 0; row < 16; row++)
        ts_sketch_grid(scene, (TsBox){8, 20 + row * 8, 128, 8}, 1, 4, hues[row % 4]);
    ts_sketch_arrow(scene, (TsPoint){144, 84}, (TsPoint){172, 84});
    for (guint tile = 0; tile < 4; tile++) {
        guint row = tile / 2, column = tile % 2;
        TsBox box = {182 + column * 62, 20 + row * 76, 52, 52};
        g_autofree char *name = g_strdup_printf("ZA%u.S", tile);
        ts_sketch_code(scene, (TsPoint){box.x + 26, box.y - 12}, TS_ALIGN_CENTRE, hues[tile], name);
        ts_sketch_grid(scene, box, 4, 4, hues[tile]);
    }
}

static void draw_overlap(TsScene *scene)
{
    /* In this order, each tile stands under the one that it lies in. */
    static const char *const names[4][8] = {
        {"ZA0.B"},
        {"ZA0.H", "ZA1.H"},
        {"ZA0.S", "ZA2.S", "ZA1.S", "ZA3.S"},
        {"0", "4", "2", "6", "1", "5", "3", "7"},
    };
    static const char *const types[] = {"i8", "f16", "f32", "f64"};
    const TsTheme *theme = scene->theme;
    TsPaint blocked = {.hatch = ts_colour_fade(theme->hues[0], 0.45)};
    for (guint level = 0; level < 4; level++) {
        guint count = 1u << level;
        double width = 264.0 / count, y = 2 + level * 31;
        ts_sketch_code(scene, (TsPoint){26, y + 14}, TS_ALIGN_RIGHT, 0, types[level]);
        for (guint i = 0; i < count; i++) {
            TsBox box = {34 + i * width, y, width - 3, 28};
            gboolean taken = level == 1 && i == 0;
            if (!taken && 2 * i < count)
                ts_scene_rect(scene, box, 3, blocked);
            ts_sketch_cell(scene, box, taken ? theme->hues[0] : 0, names[level][i]);
        }
    }
    ts_sketch_label(scene, (TsPoint){98, 138}, TS_ALIGN_CENTRE, theme->hues[0], _("blocked"));
    ts_sketch_label(scene, (TsPoint){230, 138}, TS_ALIGN_CENTRE, 0, _("free"));
}

const TsPrimer ts_za_primer = {
    "za",
    {
        {N_("A tile holds a matrix"),
         N_("Arm's Scalable Matrix Extension multiplies every element of one vector by every "
            "element of another, and adds the products to a square register: a tile."),
         draw_outer_product},
        {N_("All tiles are cut from ZA"),
         N_("There is only one block of storage, ZA. A tile takes every few rows of it: there are "
            "four tiles of 32-bit elements, but just two of 16-bit ones."),
         draw_interleaving},
        {N_("So tiles overlap"),
         N_("A value in ZA0.H blocks every tile that shares its rows. The compiler must find each "
            "value a free tile, or spill one to slow memory."),
         draw_overlap},
    },
};
