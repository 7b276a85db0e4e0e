/* Laying out one piece of a graph. A piece is numbered boxes and arrows: it holds no text. */
#pragma once

#include "app/draw/scene/scene.h"

#define TS_RANK_GAP 34.0
#define TS_NODE_GAP 24.0

typedef struct {
    guint32 width, height;
    guint32 rank; /* The length of the longest way down to it. Boxes are sorted by it. */
} TsPieceBox;

typedef struct {
    guint32 from, to; /* It leads back unless `from` is the smaller. */
} TsPieceArrow;

typedef struct {
    GArray *boxes, *arrows;
    /* The last box is also the first of the next piece, and has the lowest rank to itself. */
    gboolean is_continued;
} TsPiece;

/* The number of ranks that an arrow goes up or down. */
static inline guint ts_piece_span(const TsPiece *piece, TsPieceArrow arrow)
{
    return g_array_index(piece->boxes, TsPieceBox, MAX(arrow.from, arrow.to)).rank -
           g_array_index(piece->boxes, TsPieceBox, MIN(arrow.from, arrow.to)).rank;
}

/* Immutable once made, and reference-counted. */
typedef struct {
    GArray *centres; /* By box. */
    GArray *points;  /* The cubic Bézier curves of each arrow in turn. */
    GArray *ends;    /* By arrow: where its points end. One without points needs a detour. */
} TsPlan;

TsPlan *ts_plan_new(void);
TsPlan *ts_plan_ref(TsPlan *plan);
void ts_plan_unref(TsPlan *plan);

/* Appends a straight line to a route of Bézier curves. */
void ts_route_line_to(GArray *points, TsPoint end);

/* NULL if Graphviz cannot do it. */
TsPlan *ts_plan_with_graphviz(const TsPiece *piece);
/* Plainer, but it takes linear time. */
TsPlan *ts_plan_in_layers(const TsPiece *piece);
