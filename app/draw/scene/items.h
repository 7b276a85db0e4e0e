/* What a scene is made of, for the code that paints, writes and hit-tests it. */
#pragma once

#include "app/draw/scene/scene.h"

/* From the middle of a line of text down to its baseline, as a share of its size. */
#define TS_BASELINE 0.35

/* Liberation Sans has Arial's metrics, so an SVG file looks the same on other systems. */
#define TS_SANS_FAMILY "Liberation Sans,Arial,Helvetica,sans-serif"
#define TS_MONO_FAMILY "DejaVu Sans Mono,Menlo,monospace"

/* Text in one style. */
typedef struct {
    const char *text;
    double x, width; /* From the left of the line. */
    TsColour colour;
    gboolean bold;
    TsRef ref;
} TsTextRun;

typedef enum {
    TS_ITEM_RECT,
    TS_ITEM_PATH,
    TS_ITEM_TEXT,
    TS_ITEM_BEGIN,
    TS_ITEM_END,
    TS_ITEM_EMBED,
} TsItemKind;

typedef struct {
    TsItemKind kind;
    TsBox box; /* Of a rectangle, a line of text or an embedded scene. */
    union {
        struct {
            TsPaint paint;
            double radius;
        } rect;
        struct {
            TsPaint paint;
            TsPathKind kind;
            guint n_points;
            const TsPoint *points;
        } path;
        struct {
            TsFont font;
            TsPoint at;
            guint n_runs;
            const TsTextRun *runs;
        } text;
        struct {
            TsRef ref;
            const char *tooltip;
            guint64 identity;
            TsPoint anchor;
        } group;
        struct {
            TsScene *scene;
            TsBox from;
        } embed;
    };
} TsItem;

static inline const TsItem *ts_scene_item(const TsScene *scene, guint index)
{
    return &g_array_index(scene->items, TsItem, index);
}

static inline double ts_paint_line_width(TsPaint paint)
{
    return paint.width > 0 ? paint.width : 1;
}

/* The lengths of a dash and a gap. Lines have round caps, so a dash of length 0 is a dot. */
static inline void ts_paint_dashes(TsPaint paint, double dashes[2])
{
    double width = ts_paint_line_width(paint);
    dashes[0] = paint.dash == TS_DASHED ? 3 + width : 0.01;
    dashes[1] = paint.dash == TS_DASHED ? 2.5 + 1.5 * width : 1.5 + 2 * width;
}

/* What the paint command before a path's nth point is: 'M', 'L', 'C', or none within a curve. */
static inline char ts_path_command(TsPathKind kind, guint n)
{
    if (n == 0 || (kind == TS_PATH_SEGMENTS && n % 2 == 0))
        return 'M';
    if (kind == TS_PATH_CURVES)
        return n % 3 == 1 ? 'C' : 0;
    return 'L';
}
