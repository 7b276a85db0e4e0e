#include "app/draw/scene/items.h"

#include <math.h>

#define HATCH_SPACING 7.0

TsColour ts_palette_colour(const TsPalette *palette, const TsTheme *theme, const TsValue *value)
{
    if (!palette || !value || value->id >= palette->n_values || palette->hues[value->id] < 0)
        return 0;
    return theme->hues[palette->hues[value->id] % TS_N_HUES];
}

static void item_clear(gpointer data)
{
    TsItem *item = data;
    if (item->kind == TS_ITEM_EMBED)
        ts_scene_free(item->embed.scene);
}

TsScene *ts_scene_new(const TsTheme *theme, const TsPalette *palette)
{
    TsScene *scene = g_new0(TsScene, 1);
    scene->theme = theme;
    scene->palette = palette;
    scene->items = g_array_new(FALSE, FALSE, sizeof(TsItem));
    g_array_set_clear_func(scene->items, item_clear);
    scene->arena = ts_arena_new();
    return scene;
}

void ts_scene_free(TsScene *scene)
{
    if (!scene)
        return;
    g_array_unref(scene->items);
    ts_arena_free(scene->arena);
    g_free(scene);
}

static void add(TsScene *scene, TsItem item)
{
    g_array_append_val(scene->items, item);
}

void ts_scene_begin(TsScene *scene, TsRef ref, const char *tooltip)
{
    ts_scene_begin_moving(scene, ref, tooltip, 0, (TsPoint){0, 0});
}

void ts_scene_begin_moving(TsScene *scene, TsRef ref, const char *tooltip, guint64 identity,
                           TsPoint anchor)
{
    if (tooltip) {
        g_autoptr(TsWords) printable = ts_words_new(NULL);
        for (TsText rest = ts_text(tooltip); rest.length;) {
            ts_words_add_text(printable, ts_text_take_line(&rest));
            g_string_append(printable->text, rest.length ? "\n" : "");
        }
        tooltip = ts_arena_copy(scene->arena, printable->text->str, printable->text->len);
    }
    add(scene, (TsItem){TS_ITEM_BEGIN, .group = {ref, tooltip, identity, anchor}});
}

void ts_scene_end(TsScene *scene)
{
    add(scene, (TsItem){.kind = TS_ITEM_END});
}

/* The lines lie on one grid, so that the hatching of neighbours lines up. */
static void hatch(TsScene *scene, TsBox box, double inset, TsColour colour)
{
    double left = box.x + inset;
    double top = box.y + inset;
    double right = box.x + box.width - inset;
    double bottom = box.y + box.height - inset;
    if (left >= right || top >= bottom)
        return;
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(TsPoint));
    for (long line = lround(ceil((left + top) / HATCH_SPACING));
         (double)line * HATCH_SPACING < right + bottom; line++) {
        double sum = (double)line * HATCH_SPACING;
        double from = fmax(left, sum - bottom);
        double to = fmin(right, sum - top);
        g_array_append_vals(ends, (TsPoint[]){{from, sum - from}, {to, sum - to}}, 2);
    }
    ts_scene_path(scene, TS_PATH_SEGMENTS, (TsPoint *)ends->data, ends->len,
                  (TsPaint){.stroke = colour});
}

void ts_scene_rect(TsScene *scene, TsBox box, double radius, TsPaint paint)
{
    if (box.width <= 0 || box.height <= 0)
        return;
    radius = fmin(radius, fmin(box.width, box.height) / 2);
    add(scene, (TsItem){TS_ITEM_RECT, box, .rect = {paint, radius}});
    if (paint.hatch)
        hatch(scene, box, 0.5 + radius / 4, paint.hatch);
}

void ts_scene_circle(TsScene *scene, TsPoint centre, double radius, TsPaint paint)
{
    ts_scene_rect(scene, (TsBox){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
                  radius, paint);
}

void ts_scene_line(TsScene *scene, TsPoint from, TsPoint to, TsPaint paint)
{
    ts_scene_path(scene, TS_PATH_LINES, (TsPoint[]){from, to}, 2, paint);
}

void ts_scene_path(TsScene *scene, TsPathKind kind, const TsPoint *points, guint n_points,
                   TsPaint paint)
{
    if (kind == TS_PATH_CURVES && n_points)
        n_points -= (n_points - 1) % 3;
    if (n_points < 2)
        return;
    points = ts_arena_copy(scene->arena, points, n_points * sizeof *points);
    add(scene, (TsItem){TS_ITEM_PATH, .path = {paint, kind, n_points, points}});
}

void ts_scene_arrowhead(TsScene *scene, TsPoint from, TsPoint tip, double size, TsColour colour)
{
    double angle = atan2(tip.y - from.y, tip.x - from.x);
    const double spread = 0.42;
    TsPoint corners[] = {
        tip,
        {tip.x - size * cos(angle - spread), tip.y - size * sin(angle - spread)},
        {tip.x - size * cos(angle + spread), tip.y - size * sin(angle + spread)},
    };
    ts_scene_path(scene, TS_PATH_CLOSED, corners, 3, (TsPaint){.fill = colour});
}

void ts_scene_embed(TsScene *scene, TsScene *inner, TsBox from, TsBox to)
{
    if (from.width > 0 && to.width > 0 && to.height > 0)
        add(scene, (TsItem){TS_ITEM_EMBED, to, .embed = {inner, from}});
    else
        ts_scene_free(inner);
}
