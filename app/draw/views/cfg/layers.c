/* A layout in linear time, for pieces too large or tangled for Graphviz.
 *
 * Each rank is a row, wrapped if it is long. An arrow to the next row is a curve; any other is
 * left for a detour. */
#include "app/draw/views/cfg/plan.h"

#define MOST_IN_ROW 8
#define ROW_GAP (TS_RANK_GAP + 30)

typedef struct {
    double top, bottom;
} Row;

typedef struct {
    const TsPiece *piece;
    TsPlan *plan;
    GArray *rows;
    guint32 *row_of; /* By box. */
} Layers;

static const TsPieceBox *box_at(const Layers *layers, guint index)
{
    return &g_array_index(layers->piece->boxes, TsPieceBox, index);
}

static guint end_of_row(const Layers *layers, guint first)
{
    guint end = first + 1;
    while (end < layers->piece->boxes->len && end - first < MOST_IN_ROW &&
           box_at(layers, end)->rank == box_at(layers, first)->rank)
        end++;
    return end;
}

static void place_boxes(Layers *layers)
{
    double top = 0;
    for (guint first = 0, end; first < layers->piece->boxes->len; first = end) {
        end = end_of_row(layers, first);
        double width = -TS_NODE_GAP, height = 0;
        for (guint i = first; i < end; i++) {
            width += box_at(layers, i)->width + TS_NODE_GAP;
            height = MAX(height, box_at(layers, i)->height);
        }
        double left = -width / 2;
        for (guint i = first; i < end; i++) {
            const TsPieceBox *box = box_at(layers, i);
            TsPoint centre = {left + box->width / 2.0, top + box->height / 2.0};
            g_array_append_val(layers->plan->centres, centre);
            layers->row_of[i] = layers->rows->len;
            left += box->width + TS_NODE_GAP;
        }
        Row row = {top, top + height};
        g_array_append_val(layers->rows, row);
        top = row.bottom + ROW_GAP;
    }
}

static void route(const Layers *layers, TsPieceArrow arrow)
{
    GArray *points = layers->plan->points;
    const Row *row = &g_array_index(layers->rows, Row, layers->row_of[arrow.from]);
    TsPoint tail = g_array_index(layers->plan->centres, TsPoint, arrow.from);
    TsPoint head = {g_array_index(layers->plan->centres, TsPoint, arrow.to).x, row[1].top};
    tail.y += box_at(layers, arrow.from)->height / 2.0;
    g_array_append_val(points, tail);
    if (tail.y < row->bottom)
        ts_route_line_to(points, (TsPoint){tail.x, row->bottom});
    double middle = row->bottom + ROW_GAP / 2;
    TsPoint curve[] = {{tail.x, middle}, {head.x, middle}, head};
    g_array_append_vals(points, curve, G_N_ELEMENTS(curve));
}

TsPlan *ts_plan_in_layers(const TsPiece *piece)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autofree guint32 *row_of = g_new0(guint32, piece->boxes->len);
    Layers layers = {piece, ts_plan_new(), rows, row_of};
    place_boxes(&layers);
    for (guint i = 0; i < piece->arrows->len; i++) {
        TsPieceArrow arrow = g_array_index(piece->arrows, TsPieceArrow, i);
        if (row_of[arrow.to] == row_of[arrow.from] + 1)
            route(&layers, arrow);
        g_array_append_val(layers.plan->ends, layers.plan->points->len);
    }
    return layers.plan;
}
