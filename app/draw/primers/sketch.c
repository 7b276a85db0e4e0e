#include "app/draw/primers/sketch.h"

void ts_sketch_cell(TsScene *scene, TsBox box, TsColour colour, const char *code)
{
    const TsTheme *theme = scene->theme;
    TsPaint paint = {.fill = colour ? colour : ts_colour_fade(theme->text, 0.1)};
    ts_scene_rect(scene, box, MIN(box.width, box.height) > 12 ? 3 : 1, paint);
    TsFont font = {.size = 11,
                   .colour = colour ? theme->on_colour : theme->text,
                   .mono = TRUE,
                   .bold = colour != 0,
                   .align = TS_ALIGN_CENTRE};
    if (code)
        ts_scene_text(scene, (TsPoint){box.x + box.width / 2, box.y + box.height / 2}, font, code);
}

void ts_sketch_grid(TsScene *scene, TsBox area, guint rows, guint columns, TsColour colour)
{
    double width = area.width / columns, height = area.height / rows;
    double gap = MIN(width, height) > 12 ? 2 : 1;
    for (guint row = 0; row < rows; row++) {
        for (guint column = 0; column < columns; column++) {
            TsBox cell = {area.x + column * width, area.y + row * height, width - gap,
                          height - gap};
            ts_sketch_cell(scene, cell, colour, NULL);
        }
    }
}

void ts_sketch_arrow(TsScene *scene, TsPoint from, TsPoint to)
{
    ts_scene_line(scene, from, to, (TsPaint){.stroke = scene->theme->line, .width = 1.4});
    ts_scene_arrowhead(scene, from, to, 7, scene->theme->line);
}

void ts_sketch_label(TsScene *scene, TsPoint at, TsAlign align, TsColour colour, const char *text)
{
    TsFont font = {.size = 11, .colour = colour ? colour : scene->theme->dim_text, .align = align};
    ts_scene_text(scene, at, font, text);
}

void ts_sketch_code(TsScene *scene, TsPoint at, TsAlign align, TsColour colour, const char *code)
{
    TsFont font = {.size = 11,
                   .colour = colour ? colour : scene->theme->dim_text,
                   .mono = TRUE,
                   .bold = colour != 0,
                   .align = align};
    ts_scene_text(scene, at, font, code);
}
