/* Intel AMX: tiles with shapes, the block that configures them, and where to load it. */
#include "app/draw/primers/sketch.h"

static const struct {
    guint rows, bytes;
} shapes[] = {{16, 64}, {8, 64}, {16, 32}};

static void draw_registers(TsScene *scene)
{
    for (guint i = 0; i < 8; i++) {
        guint row = i / 4, column = i % 4;
        TsBox box = {4 + column * 74, 18 + row * 76, 68, 54};
        TsColour colour = i < G_N_ELEMENTS(shapes) ? scene->theme->hues[i] : 0;
        g_autofree char *name = g_strdup_printf("tmm%u", i);
        ts_sketch_code(scene, (TsPoint){box.x, box.y - 10}, TS_ALIGN_LEFT, colour, name);
        ts_sketch_cell(scene, box, 0, NULL);
        if (!colour)
            continue;
        g_autofree char *shape = g_strdup_printf("%u×%u", shapes[i].rows, shapes[i].bytes);
        box.width *= shapes[i].bytes / 64.0;
        box.height *= shapes[i].rows / 16.0;
        ts_sketch_cell(scene, box, colour, shape);
    }
}

static TsBox bytes_at(guint first, guint count)
{
    guint row = first / 16, column = first % 16;
    return (TsBox){6 + column * 18, 2 + row * 26, count * 18 - 2, 24};
}

static void draw_block(TsScene *scene)
{
    const guint widths = 16, heights = 48; /* Where the two tables start. */
    const guint n_shapes = G_N_ELEMENTS(shapes);
    for (guint byte = 0; byte < 64; byte++) {
        if (byte < widths || byte >= widths + 2 * n_shapes)
            ts_sketch_cell(scene, bytes_at(byte, 1), 0, byte == 0 ? "1" : NULL);
    }
    for (guint i = 0; i < n_shapes; i++) {
        g_autofree char *bytes = g_strdup_printf("%u", shapes[i].bytes);
        g_autofree char *rows = g_strdup_printf("%u", shapes[i].rows);
        ts_sketch_cell(scene, bytes_at(widths + 2 * i, 2), scene->theme->hues[i], bytes);
        ts_sketch_cell(scene, bytes_at(heights + i, 1), scene->theme->hues[i], rows);
    }
    const struct {
        guint first, count;
        const char *text;
    } notes[] = {{widths + 6, 10, _("← bytes per row")}, {heights + 3, 13, _("← rows")}};
    for (guint i = 0; i < G_N_ELEMENTS(notes); i++) {
        TsBox box = bytes_at(notes[i].first, notes[i].count);
        ts_scene_rect(scene, box, 0,
                      (TsPaint){.fill = ts_colour_fade(scene->theme->background, 0.7)});
        ts_sketch_label(scene, (TsPoint){box.x + 4, box.y + 12}, TS_ALIGN_LEFT, scene->theme->text,
                        notes[i].text);
    }
    ts_sketch_cell(scene, (TsBox){6, 120, 90, 24}, scene->theme->tones[TS_TONE_ACCENT],
                   "ldtilecfg");
    ts_sketch_arrow(scene, (TsPoint){51, 105}, (TsPoint){51, 119});
    ts_sketch_arrow(scene, (TsPoint){100, 132}, (TsPoint){144, 132});
    for (guint i = 0; i < 8; i++)
        ts_sketch_cell(scene, (TsBox){150 + i * 18, 124, 16, 16},
                       i < n_shapes ? scene->theme->hues[i] : 0, NULL);
}

static void draw_placement(TsScene *scene)
{
    const TsColour *tones = scene->theme->tones;
    const struct {
        const char *code;
        TsColour colour;
        const char *note;
    } lines[] = {
        {"rows = n - i", 0, _("shape known")},
        {"ldtilecfg", tones[TS_TONE_ACCENT], NULL},
        {"tileload rows", 0, _("configured")},
        {"call f", tones[TS_TONE_BAD], _("configuration lost")},
        {"ldtilecfg", tones[TS_TONE_ACCENT], NULL},
        {"tilezero rows", 0, _("configured")},
    };
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        TsBox box = {8, 1 + i * 25, 120, 22};
        ts_sketch_cell(scene, box, lines[i].colour, lines[i].code);
        if (lines[i].note)
            ts_sketch_label(scene, (TsPoint){152, box.y + 11}, TS_ALIGN_LEFT, lines[i].colour,
                            lines[i].note);
        else
            ts_sketch_cell(scene, (TsBox){136, box.y + 11, 8, 37}, lines[i].colour, NULL);
    }
}

const TsPrimer ts_tmm_primer = {
    "tmm",
    {
        {N_("Eight tiles, each with a shape"),
         N_("Intel's Advanced Matrix Extensions multiply whole matrices held in tile registers. "
            "Each must first be given a shape: up to 16 rows of up to 64 bytes."),
         draw_registers},
        {N_("One load sets every shape"),
         N_("The shapes are written to a 64-byte block in memory. The ldtilecfg instruction loads "
            "all eight at once, and erases what the tiles held."),
         draw_block},
        {N_("Where does the load go?"),
         N_("It must come after every shape is computed and before the first tile instruction, and "
            "again after each call, which may change the configuration."),
         draw_placement},
    },
};
