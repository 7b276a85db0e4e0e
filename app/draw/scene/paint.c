#include "app/draw/scene/paint.h"

#include "app/draw/scene/fonts.h"
#include "app/draw/scene/items.h"

/* How a group is displaced and faded during a transition. */
typedef struct {
    TsPoint offset;
    double opacity;
} Motion;

void ts_paint_set_colour(cairo_t *cr, TsColour colour)
{
    cairo_set_source_rgba(cr, (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                          (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0);
}

static void fill_and_stroke(cairo_t *cr, TsPaint paint, double opacity)
{
    if (paint.fill) {
        ts_paint_set_colour(cr, ts_colour_fade(paint.fill, opacity));
        cairo_fill_preserve(cr);
    }
    if (paint.stroke) {
        double dashes[2];
        ts_paint_dashes(paint, dashes);
        cairo_set_dash(cr, dashes, paint.dash == TS_SOLID ? 0 : 2, 0);
        cairo_set_line_width(cr, ts_paint_line_width(paint));
        ts_paint_set_colour(cr, ts_colour_fade(paint.stroke, opacity));
        cairo_stroke_preserve(cr);
    }
    cairo_new_path(cr);
}

static void trace_rect(cairo_t *cr, TsBox box, double radius)
{
    if (radius <= 0) {
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        return;
    }
    double left = box.x + radius;
    double top = box.y + radius;
    double right = box.x + box.width - radius;
    double bottom = box.y + box.height - radius;
    cairo_arc(cr, right, top, radius, -G_PI_2, 0);
    cairo_arc(cr, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cr, left, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cr, left, top, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

static void trace_path(cairo_t *cr, const TsItem *item)
{
    for (guint i = 0; i < item->path.n_points; i++) {
        const TsPoint *p = &item->path.points[i];
        char command = ts_path_command(item->path.kind, i);
        if (command == 'M')
            cairo_move_to(cr, p->x, p->y);
        else if (command == 'L')
            cairo_line_to(cr, p->x, p->y);
        else if (command == 'C')
            cairo_curve_to(cr, p[0].x, p[0].y, p[1].x, p[1].y, p[2].x, p[2].y);
    }
    if (item->path.kind == TS_PATH_CLOSED)
        cairo_close_path(cr);
}

/* Monospace text is measured by counting, so a font that stands in for ours may need squeezing. */
static void paint_run(cairo_t *cr, PangoLayout *layout, double room)
{
    int units = 0;
    pango_layout_get_size(layout, &units, NULL);
    double width = (double)units / PANGO_SCALE;
    cairo_matrix_t usual;
    cairo_get_matrix(cr, &usual);
    gboolean is_wide = room > 0 && width > room + 1;
    if (is_wide)
        cairo_scale(cr, room / width, 1);
    pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(layout, 0));
    if (is_wide)
        cairo_set_matrix(cr, &usual);
}

static void paint_text(cairo_t *cr, const TsItem *item, double opacity)
{
    TsFont font = item->text.font;
    for (guint i = 0; i < item->text.n_runs; i++) {
        const TsTextRun *run = &item->text.runs[i];
        font.bold = run->bold;
        ts_paint_set_colour(cr, ts_colour_fade(run->colour, opacity));
        cairo_move_to(cr, item->box.x + run->x, item->text.at.y + font.size * TS_BASELINE);
        paint_run(cr, ts_font_shape(font, run->text), run->width);
    }
    cairo_new_path(cr);
}

/* Maps each identity to its group. */
static GHashTable *index_moving_groups(const TsScene *scene)
{
    GHashTable *groups = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < scene->items->len; i++) {
        const TsItem *item = ts_scene_item(scene, i);
        if (item->kind == TS_ITEM_BEGIN && item->group.identity)
            g_hash_table_insert(groups, (gpointer)&item->group.identity, (gpointer)item);
    }
    return groups;
}

static Motion motion_of(const TsItem *group, GHashTable *earlier, double progress, Motion outer)
{
    if (!earlier || !group->group.identity)
        return outer;
    const TsItem *before = g_hash_table_lookup(earlier, &group->group.identity);
    if (!before)
        return (Motion){outer.offset, progress};
    TsPoint from = before->group.anchor;
    TsPoint to = group->group.anchor;
    return (Motion){{(from.x - to.x) * (1 - progress), (from.y - to.y) * (1 - progress)}, 1};
}

/* The scene that `before` shows in the same place as `item`, or NULL. */
static const TsScene *embedded_before(const TsItem *item, const TsScene *before)
{
    for (guint i = 0; before && i < before->items->len; i++) {
        const TsItem *other = ts_scene_item(before, i);
        if (other->kind == TS_ITEM_EMBED && ts_box_meets(other->box, item->box))
            return other->embed.scene;
    }
    return NULL;
}

static void paint_embedded(cairo_t *cr, const TsItem *item, const TsScene *before, double progress)
{
    double scale = item->box.width / item->embed.from.width;
    cairo_save(cr);
    trace_rect(cr, item->box, 0);
    cairo_clip(cr);
    cairo_translate(cr, item->box.x, item->box.y);
    cairo_scale(cr, scale, scale);
    cairo_translate(cr, -item->embed.from.x, -item->embed.from.y);
    ts_paint_transition(cr, item->embed.scene, embedded_before(item, before), progress);
    cairo_restore(cr);
}

void ts_paint_transition(cairo_t *cr, const TsScene *scene, const TsScene *before, double progress)
{
    g_autoptr(GHashTable) earlier = before && progress < 1 ? index_moving_groups(before) : NULL;
    g_autoptr(GArray) outer_motions = g_array_new(FALSE, FALSE, sizeof(Motion));
    Motion motion = {{0, 0}, 1};
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);

    for (guint i = 0; i < scene->items->len; i++) {
        const TsItem *item = ts_scene_item(scene, i);
        TsPoint offset = motion.offset;
        switch (item->kind) {
        case TS_ITEM_RECT:
            trace_rect(cr, item->box, item->rect.radius);
            fill_and_stroke(cr, item->rect.paint, motion.opacity);
            break;
        case TS_ITEM_PATH:
            trace_path(cr, item);
            fill_and_stroke(cr, item->path.paint, motion.opacity);
            break;
        case TS_ITEM_TEXT:
            paint_text(cr, item, motion.opacity);
            break;
        case TS_ITEM_EMBED:
            paint_embedded(cr, item, before, progress);
            break;
        case TS_ITEM_BEGIN:
            g_array_append_val(outer_motions, motion);
            motion = motion_of(item, earlier, progress, motion);
            break;
        case TS_ITEM_END:
            motion = g_array_index(outer_motions, Motion, outer_motions->len - 1);
            g_array_set_size(outer_motions, outer_motions->len - 1);
            break;
        }
        if (earlier)
            cairo_translate(cr, motion.offset.x - offset.x, motion.offset.y - offset.y);
    }
    cairo_restore(cr);
}

void ts_paint(cairo_t *cr, const TsScene *scene)
{
    ts_paint_transition(cr, scene, NULL, 1);
}
