/* Points, boxes and curves. The y axis points down. */
#pragma once

#include <glib.h>

typedef struct {
    double x, y;
} TsPoint;

typedef struct {
    double x, y, width, height;
} TsBox;

static inline gboolean ts_box_meets(TsBox a, TsBox b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline gboolean ts_box_holds(TsBox box, TsPoint p)
{
    return p.x >= box.x && p.x < box.x + box.width && p.y >= box.y && p.y < box.y + box.height;
}

static inline TsBox ts_box_grow(TsBox box, double margin)
{
    return (TsBox){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static inline TsBox ts_box_union(TsBox a, TsBox b)
{
    double x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (TsBox){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                   MAX(a.y + a.height, b.y + b.height) - y};
}

static inline TsBox ts_points_bounds(const TsPoint *points, guint n_points)
{
    TsBox bounds = {points->x, points->y, 0, 0};
    for (guint i = 1; i < n_points; i++)
        bounds = ts_box_union(bounds, (TsBox){points[i].x, points[i].y, 0, 0});
    return bounds;
}

static inline TsPoint ts_point_between(TsPoint a, TsPoint b, double share)
{
    return (TsPoint){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* The point at `t`, from 0 to 1, on the cubic Bézier curve with these four control points. */
static inline TsPoint ts_point_on_curve(const TsPoint *controls, double t)
{
    TsPoint first = ts_point_between(controls[0], controls[1], t);
    TsPoint second = ts_point_between(controls[1], controls[2], t);
    TsPoint third = ts_point_between(controls[2], controls[3], t);
    return ts_point_between(ts_point_between(first, second, t), ts_point_between(second, third, t),
                            t);
}
