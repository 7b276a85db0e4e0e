#include "app/draw/scene/svg.h"

#include "app/draw/scene/items.h"

#include <math.h>

/* To a hundredth, and with a point in every locale. Most of a file is numbers, and printf would
 * take most of the time. */
static void write_number(GString *out, double number)
{
    long long hundredths = llround(fabs(number) * 100);
    char digits[32];
    char *start = digits + sizeof digits;
    char *end = start;
    for (int place = 0; place < 3 || hundredths; place++, hundredths /= 10) {
        if (place == 2)
            *--start = '.';
        *--start = (char)('0' + hundredths % 10);
    }
    if (number <= -0.005)
        *--start = '-';
    while (end[-1] == '0')
        end--;
    g_string_append_len(out, start, end - start - (end[-1] == '.'));
}

static void write_numbers(GString *out, const char *name, const double *numbers, guint n)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"");
    for (guint i = 0; i < n; i++) {
        write_number(out, numbers[i]);
        g_string_append_c(out, i + 1 < n ? ' ' : '"');
    }
}

static void write_attribute(GString *out, const char *name, double number)
{
    write_numbers(out, name, &number, 1);
}

static void write_box(GString *out, TsBox box)
{
    write_attribute(out, "x", box.x);
    write_attribute(out, "y", box.y);
    write_attribute(out, "width", box.width);
    write_attribute(out, "height", box.height);
}

static void write_colour(GString *out, const char *name, TsColour colour)
{
    g_string_append(g_string_append(g_string_append_c(out, ' '), name), "=\"#");
    for (int shift = 28; shift >= 8; shift -= 4)
        g_string_append_c(out, "0123456789abcdef"[colour >> shift & 0xf]);
    g_string_append_c(out, '"');
    if ((colour & 0xff) != 0xff) {
        g_autofree char *opacity = g_strconcat(name, "-opacity", NULL);
        write_attribute(out, opacity, (colour & 0xff) / 255.0);
    }
}

static void write_text(GString *out, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

static void write_title(GString *out, const char *title)
{
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    g_string_append(out, "<title>");
    write_text(out, valid);
    g_string_append(out, "</title>");
}

static void finish_shape(GString *out, TsPaint paint)
{
    if (paint.fill)
        write_colour(out, "fill", paint.fill);
    else if (!paint.stroke)
        g_string_append(out, " pointer-events=\"all\"");
    if (paint.stroke)
        write_colour(out, "stroke", paint.stroke);
    if (paint.stroke && paint.width > 0)
        write_attribute(out, "stroke-width", paint.width);
    if (paint.stroke && paint.dash != TS_SOLID) {
        double dashes[2];
        ts_paint_dashes(paint, dashes);
        write_numbers(out, "stroke-dasharray", dashes, 2);
    }
    g_string_append(out, "/>\n");
}

static void write_rect(GString *out, TsBox box, double radius, TsPaint paint)
{
    g_string_append(out, "<rect");
    write_box(out, box);
    if (radius > 0)
        write_attribute(out, "rx", radius);
    finish_shape(out, paint);
}

static void write_path(GString *out, const TsItem *item)
{
    g_string_append(out, "<path d=\"");
    for (guint i = 0; i < item->path.n_points; i++) {
        char command = ts_path_command(item->path.kind, i);
        g_string_append_c(out, command ? command : ' ');
        write_number(out, item->path.points[i].x);
        g_string_append_c(out, ' ');
        write_number(out, item->path.points[i].y);
    }
    g_string_append(out, item->path.kind == TS_PATH_CLOSED ? "Z\"" : "\"");
    finish_shape(out, item->path.paint);
}

static void write_style(GString *out, const TsTextRun *run)
{
    write_colour(out, "fill", run->colour);
    g_string_append(out, run->bold ? " font-weight=\"bold\">" : ">");
}

static void write_line(GString *out, const TsItem *item)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    TsFont font = item->text.font;
    g_string_append(out, "<text xml:space=\"preserve\"");
    write_attribute(out, "x", item->text.at.x);
    write_attribute(out, "y", item->text.at.y + font.size * TS_BASELINE);
    write_attribute(out, "font-size", font.size);
    g_string_append(out, anchors[font.align]);
    g_string_append(out, font.mono ? "" : " font-family=\"" TS_SANS_FAMILY "\"");

    gboolean in_spans = item->text.n_runs > 1;
    g_string_append(out, in_spans ? ">" : "");
    for (guint i = 0; i < item->text.n_runs; i++) {
        g_string_append(out, in_spans ? "<tspan" : "");
        write_style(out, &item->text.runs[i]);
        write_text(out, item->text.runs[i].text);
        g_string_append(out, in_spans ? "</tspan>" : "");
    }
    g_string_append(out, "</text>\n");
}

static void write_items(GString *out, const TsScene *scene);

static void write_embedded(GString *out, const TsItem *item)
{
    TsBox from = item->embed.from;
    double height = item->box.height * from.width / item->box.width;
    g_string_append(out, "<svg");
    write_box(out, item->box);
    write_numbers(out, "viewBox", (double[]){from.x, from.y, from.width, height}, 4);
    g_string_append(out, " overflow=\"hidden\">\n");
    write_items(out, item->embed.scene);
    g_string_append(out, "</svg>\n");
}

static void write_items(GString *out, const TsScene *scene)
{
    for (guint i = 0; i < scene->items->len; i++) {
        const TsItem *item = ts_scene_item(scene, i);
        switch (item->kind) {
        case TS_ITEM_RECT:
            write_rect(out, item->box, item->rect.radius, item->rect.paint);
            break;
        case TS_ITEM_PATH:
            write_path(out, item);
            break;
        case TS_ITEM_TEXT:
            write_line(out, item);
            break;
        case TS_ITEM_EMBED:
            write_embedded(out, item);
            break;
        case TS_ITEM_BEGIN:
            g_string_append(out, "<g>");
            if (item->group.tooltip)
                write_title(out, item->group.tooltip);
            break;
        case TS_ITEM_END:
            g_string_append(out, "</g>\n");
            break;
        }
    }
}

void ts_svg_write(const TsScene *scene, const char *title, TsColour background, GString *out)
{
    g_string_append(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    write_attribute(out, "width", scene->width);
    write_attribute(out, "height", scene->height);
    write_numbers(out, "viewBox", (double[]){0, 0, scene->width, scene->height}, 4);
    g_string_append(out, " font-family=\"" TS_MONO_FAMILY "\" fill=\"none\""
                         " stroke-linecap=\"round\" stroke-linejoin=\"round\""
                         " text-rendering=\"geometricPrecision\">\n");
    write_title(out, title);
    if (background)
        write_rect(out, (TsBox){0, 0, scene->width, scene->height}, 0,
                   (TsPaint){.fill = background});
    write_items(out, scene);
    g_string_append(out, "</svg>\n");
}
