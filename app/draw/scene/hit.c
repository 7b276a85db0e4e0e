#include "app/draw/scene/items.h"

#include <math.h>

#define REACH 4.0 /* How near the pointer must come to a line. */
#define CURVE_SAMPLES 12

static double distance_to_segment(TsPoint p, TsPoint a, TsPoint b)
{
    double dx = b.x - a.x;
    double dy = b.y - a.y;
    double along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / fmax(dx * dx + dy * dy, 1e-9);
    along = CLAMP(along, 0, 1);
    return hypot(p.x - a.x - along * dx, p.y - a.y - along * dy);
}

static gboolean path_is_near(const TsItem *item, TsPoint point)
{
    const TsPoint *points = item->path.points;
    double nearest = INFINITY;
    for (guint i = 1; i < item->path.n_points; i++) {
        char command = ts_path_command(item->path.kind, i);
        if (command == 'L')
            nearest = fmin(nearest, distance_to_segment(point, points[i - 1], points[i]));
        for (guint k = 0; command == 'C' && k < CURVE_SAMPLES; k++) {
            TsPoint from = ts_point_on_curve(&points[i - 1], (double)k / CURVE_SAMPLES);
            TsPoint to = ts_point_on_curve(&points[i - 1], (k + 1.0) / CURVE_SAMPLES);
            nearest = fmin(nearest, distance_to_segment(point, from, to));
        }
    }
    return nearest <= fmax(REACH, item->path.paint.width / 2);
}

static TsHit within(TsHit group, TsHit inner)
{
    return (TsHit){inner.ref.kind != TS_REF_NONE ? inner.ref : group.ref,
                   inner.tooltip ? inner.tooltip : group.tooltip};
}

/* What a single item stands for at a point inside it. */
static TsHit hit_inside(const TsItem *item, TsPoint point)
{
    double x = point.x - item->box.x;
    if (item->kind == TS_ITEM_EMBED) {
        TsBox from = item->embed.from;
        double scale = from.width / item->box.width;
        return ts_scene_hit(item->embed.scene, (TsPoint){from.x + x * scale,
                                                         from.y + (point.y - item->box.y) * scale});
    }
    for (guint i = 0; item->kind == TS_ITEM_TEXT && i < item->text.n_runs; i++) {
        if (x < item->text.runs[i].x + item->text.runs[i].width)
            return (TsHit){item->text.runs[i].ref, NULL};
    }
    return (TsHit){TS_NOTHING, NULL};
}

TsHit ts_scene_hit(const TsScene *scene, TsPoint point)
{
    g_autoptr(GArray) outer_groups = g_array_new(FALSE, FALSE, sizeof(TsHit));
    TsHit group = {TS_NOTHING, NULL};
    TsHit topmost = group;
    for (guint i = 0; i < scene->items->len; i++) {
        const TsItem *item = ts_scene_item(scene, i);
        if (item->kind == TS_ITEM_BEGIN) {
            g_array_append_val(outer_groups, group);
            group = within(group, (TsHit){item->group.ref, item->group.tooltip});
        } else if (item->kind == TS_ITEM_END) {
            group = g_array_index(outer_groups, TsHit, outer_groups->len - 1);
            g_array_set_size(outer_groups, outer_groups->len - 1);
        } else if (item->kind == TS_ITEM_PATH ? path_is_near(item, point)
                                              : ts_box_holds(item->box, point)) {
            TsHit hit = within(group, hit_inside(item, point));
            gboolean covers = item->kind == TS_ITEM_RECT && (item->rect.paint.fill & 0xff) == 0xff;
            if (covers || hit.ref.kind != TS_REF_NONE || hit.tooltip)
                topmost = hit;
        }
    }
    return topmost;
}
