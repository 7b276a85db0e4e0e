/* AMD GPUs: why registers are precious, how lanes fill them, and what happens between blocks. */
#include "app/draw/primers/sketch.h"

static void draw_register_file(TsScene *scene, double x, guint n_threads, const char *caption)
{
    const guint n_rows = 12;
    double height = 120.0 / n_threads;
    for (guint i = 0; i < n_threads; i++)
        ts_sketch_grid(scene, (TsBox){x, 4 + i * (height + 0.5), 120, height - 2},
                       n_rows / n_threads, 8, scene->theme->hues[i]);
    ts_sketch_label(scene, (TsPoint){x + 60, 140}, TS_ALIGN_CENTRE, 0, caption);
}

static void draw_sharing(TsScene *scene)
{
    draw_register_file(scene, 14, 2, _("2 large threads"));
    draw_register_file(scene, 166, 6, _("6 small threads"));
}

/* Eight byte-sized lanes, `per_register` to each 32-bit register. */
static void draw_vector(TsScene *scene, TsPoint at, guint per_register)
{
    for (guint i = 0; i < 8 / per_register; i++) {
        g_autofree char *name = g_strdup_printf("v%u", i);
        double y = at.y + i * 16;
        ts_sketch_code(scene, (TsPoint){at.x - 6, y + 7}, TS_ALIGN_RIGHT, 0, name);
        for (guint byte = 0; byte < 4; byte++) {
            const char lane[] = {(char)('a' + i * per_register + byte), '\0'};
            gboolean used = byte < per_register;
            ts_sketch_cell(scene, (TsBox){at.x + byte * 22, y, 21, 14},
                           used ? scene->theme->hues[0] : 0, used ? lane : NULL);
        }
    }
}

static void draw_packing(TsScene *scene)
{
    draw_vector(scene, (TsPoint){30, 2}, 1);
    ts_sketch_label(scene, (TsPoint){74, 140}, TS_ALIGN_CENTRE, 0, _("8 registers"));
    ts_sketch_arrow(scene, (TsPoint){132, 65}, (TsPoint){168, 65});
    ts_sketch_code(scene, (TsPoint){246, 34}, TS_ALIGN_CENTRE, scene->theme->hues[0], "<8 x i8>");
    draw_vector(scene, (TsPoint){202, 50}, 4);
    ts_sketch_label(scene, (TsPoint){246, 94}, TS_ALIGN_CENTRE, 0, _("2 registers"));
}

static void draw_crossing(TsScene *scene, double x, gboolean packed)
{
    TsPaint outline = {.stroke = scene->theme->line};
    TsColour accent = scene->theme->tones[TS_TONE_ACCENT];
    ts_scene_rect(scene, (TsBox){x, 2, 124, 48}, 6, outline);
    ts_scene_rect(scene, (TsBox){x, 100, 124, 48}, 6, outline);
    ts_sketch_cell(scene, (TsBox){x + 5, packed ? 7 : 17, 114, 18}, 0, "%v = load");
    ts_sketch_cell(scene, (TsBox){x + 5, packed ? 125 : 115, 114, 18}, 0, "store %v");
    if (packed) {
        ts_sketch_cell(scene, (TsBox){x + 5, 27, 114, 18}, accent, _("pack"));
        ts_sketch_cell(scene, (TsBox){x + 5, 105, 114, 18}, accent, _("unpack"));
    }
    guint n_registers = packed ? 2 : 8;
    for (guint i = 0; i < n_registers; i++) {
        double wire = x + 62 + (i - (n_registers - 1) / 2.0) * 13;
        ts_sketch_arrow(scene, (TsPoint){wire, 52}, (TsPoint){wire, 98});
    }
}

static void draw_blocks(TsScene *scene)
{
    draw_crossing(scene, 12, FALSE);
    draw_crossing(scene, 164, TRUE);
}

const TsPrimer ts_lanes_primer = {
    "lanes",
    {
        {N_("Threads share the registers"),
         N_("A GPU hides slow memory by switching among many threads. They share one register "
            "file, so the fewer registers each needs, the more of them fit."),
         draw_sharing},
        {N_("A register holds four bytes"),
         N_("The elements of a vector are its lanes. Eight 8-bit lanes fit in two 32-bit "
            "registers, but take eight if each gets its own."),
         draw_packing},
        {N_("Blocks split vectors up"),
         N_("Code is generated one block at a time, and a vector that leaves its block gets a "
            "register per lane. Packing it into 32-bit words first avoids that."),
         draw_blocks},
    },
};
