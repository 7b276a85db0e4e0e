/* A picture as shapes and text, each tagged with the thing that it stands for. One scene serves
 * the screen, hit-testing, tooltips and every export. Units are pixels at 100%. */
#pragma once

#include "app/draw/scene/geometry.h"
#include "app/draw/scene/theme.h"
#include "core/trace/words.h"

typedef enum {
    TS_SOLID,
    TS_DASHED,
    TS_DOTTED,
} TsDash;

typedef struct {
    TsColour fill, stroke;
    TsColour hatch; /* Diagonal lines over a rectangle's fill. */
    double width;   /* Of the stroke; 0 means 1. */
    TsDash dash;
} TsPaint;

typedef enum {
    TS_ALIGN_LEFT,
    TS_ALIGN_CENTRE,
    TS_ALIGN_RIGHT,
} TsAlign;

typedef struct {
    double size;
    TsColour colour; /* 0 means the theme's text colour. */
    gboolean mono, bold, struck;
    TsAlign align;
} TsFont;

/* The width of one column of monospace text, as a share of its size. */
#define TS_CELL_WIDTH 0.602

typedef enum {
    TS_PATH_LINES,    /* Through each point. */
    TS_PATH_CLOSED,   /* And back to the first. */
    TS_PATH_CURVES,   /* A start, then three points for each cubic Bézier curve. */
    TS_PATH_SEGMENTS, /* A separate line for each two points. */
} TsPathKind;

/* The hue of each value, by id: an index into TsTheme.hues, or -1. */
typedef struct {
    const gint8 *hues;
    guint n_values;
} TsPalette;

/* The value's colour, or 0 if it has none. `palette` may be NULL. */
TsColour ts_palette_colour(const TsPalette *palette, const TsTheme *theme, const TsValue *value);

typedef struct {
    const TsTheme *theme;
    const TsPalette *palette;
    TsRef selection; /* Text that names it is marked. */
    /* Set by whoever draws: the size of the whole picture, of which only a part may have been
     * drawn; where the step takes place; and how much at the top stays put while scrolling. */
    double width, height;
    TsBox focus;
    double header_height;
    GArray *items; /* See items.h. */
    TsArena *arena;
} TsScene;

/* The scene refers to the palette and to the things it shows, so must not outlive them. */
TsScene *ts_scene_new(const TsTheme *theme, const TsPalette *palette);
void ts_scene_free(TsScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsScene, ts_scene_free)

/* What is drawn between these two stands for `ref`, which may be nothing, and has this tooltip,
 * which may be NULL. Groups nest; the innermost counts. */
void ts_scene_begin(TsScene *scene, TsRef ref, const char *tooltip);
/* A group that glides to its new place when the next scene has one with the same `identity`
 * (not 0). `anchor` is the point by which the two are compared. */
void ts_scene_begin_moving(TsScene *scene, TsRef ref, const char *tooltip, guint64 identity,
                           TsPoint anchor);
void ts_scene_end(TsScene *scene);

/* With an empty paint, a rectangle is just a place to point at. */
void ts_scene_rect(TsScene *scene, TsBox box, double radius, TsPaint paint);
void ts_scene_circle(TsScene *scene, TsPoint centre, double radius, TsPaint paint);
void ts_scene_line(TsScene *scene, TsPoint from, TsPoint to, TsPaint paint);
void ts_scene_path(TsScene *scene, TsPathKind kind, const TsPoint *points, guint n_points,
                   TsPaint paint);
/* Points at `tip`, coming from the direction of `from`. */
void ts_scene_arrowhead(TsScene *scene, TsPoint from, TsPoint tip, double size, TsColour colour);

/* One line of text; `at.y` is its vertical middle. In words, a value with a hue is bold and in
 * that hue, and everything named can be clicked. */
void ts_scene_text(TsScene *scene, TsPoint at, TsFont font, const char *text);
void ts_scene_printf(TsScene *scene, TsPoint at, TsFont font, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void ts_scene_words(TsScene *scene, TsPoint at, TsFont font, const TsWords *words);
/* Wraps to `width` below `top_left`, and returns the height taken. */
double ts_scene_paragraph(TsScene *scene, TsPoint top_left, double width, TsFont font,
                          const TsWords *words);

/* Monospace text is measured by counting, so these load fonts only for proportional text. */
double ts_text_width(TsFont font, const char *text);
double ts_paragraph_height(TsFont font, double width, const TsWords *words);

/* Takes over `inner`, and shows its part `from`, scaled evenly to the width of `to` and clipped. */
void ts_scene_embed(TsScene *scene, TsScene *inner, TsBox from, TsBox to);

/* What lies topmost at a point: the name under it in words, else its group. */
typedef struct {
    TsRef ref;
    const char *tooltip;
} TsHit;

TsHit ts_scene_hit(const TsScene *scene, TsPoint point);
