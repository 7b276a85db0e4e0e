/* A layout in linear time, for pieces too large or tangled for Graphviz.
 *
 * Each rank is a row, wrapped if it is long. An arrow to the next row is a curve; any other runs
 * down a channel at the right, or up one at the left, and so crosses no box. Arrows to
 * one box share a channel, as do those of a wide switch. */
#include "app/draw/views/cfg/plan.h"

#define MOST_IN_ROW 8
#define ROW_GAP (TS_RANK_GAP + 30)
#define N_CHANNELS 24
#define CHANNEL_PITCH 8.0

typedef struct {
    double top, bottom;
    double half_width;
} Row;

typedef struct {
    const TsPiece *piece;
    TsPlan *plan;
    GArray *rows;
    guint32 *row_of, *fan_outs; /* By box. */
    double half_width;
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
        Row row = {top, top + height, width / 2};
        g_array_append_val(layers->rows, row);
        layers->half_width = MAX(layers->half_width, row.half_width);
        top = row.bottom + ROW_GAP;
    }
}

static void curve_to(TsPlan *plan, TsPoint first, TsPoint second, TsPoint end)
{
    TsPoint points[] = {first, second, end};
    g_array_append_vals(plan->points, points, G_N_ELEMENTS(points));
}

static void line_to(TsPlan *plan, TsPoint end)
{
    curve_to(plan, g_array_index(plan->points, TsPoint, plan->points->len - 1), end, end);
}

static void route(const Layers *layers, TsPieceArrow arrow)
{
    TsPlan *plan = layers->plan;
    const Row *from = &g_array_index(layers->rows, Row, layers->row_of[arrow.from]);
    const Row *to = &g_array_index(layers->rows, Row, layers->row_of[arrow.to]);
    TsPoint tail = g_array_index(plan->centres, TsPoint, arrow.from);
    TsPoint head = g_array_index(plan->centres, TsPoint, arrow.to);
    tail.y += box_at(layers, arrow.from)->height / 2.0;
    head.y = to->top;
    double side = to > from ? 1 : -1;
    if (to != from + 1) {
        tail.x += side * 16;
        head.x += side * 16;
    }
    g_array_append_val(plan->points, tail);
    if (to == from + 1) {
        double middle = from->bottom + ROW_GAP / 2;
        if (tail.y < from->bottom)
            line_to(plan, (TsPoint){tail.x, from->bottom});
        curve_to(plan, (TsPoint){tail.x, middle}, (TsPoint){head.x, middle}, head);
    } else {
        guint channel = layers->fan_outs[arrow.from] > MOST_IN_ROW ? 0 : 1 + arrow.to % N_CHANNELS;
        double x = side * (layers->half_width + TS_NODE_GAP + channel * CHANNEL_PITCH);
        double out = from->bottom + 10 + channel % 4 * 4, in = to->top - 24 - channel % 4 * 4;
        TsPoint corners[] = {{tail.x, out}, {x, out}, {x, in}, {head.x, in}, head};
        for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
            line_to(plan, corners[i]);
    }
    g_array_append_val(plan->ends, plan->points->len);
}

TsPlan *ts_plan_in_layers(const TsPiece *piece)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autofree guint32 *row_of = g_new0(guint32, piece->boxes->len);
    g_autofree guint32 *fan_outs = g_new0(guint32, piece->boxes->len);
    for (guint i = 0; i < piece->arrows->len; i++)
        fan_outs[g_array_index(piece->arrows, TsPieceArrow, i).from]++;
    Layers layers = {piece, ts_plan_new(), rows, row_of, fan_outs, 0};
    place_boxes(&layers);
    for (guint i = 0; i < piece->arrows->len; i++)
        route(&layers, g_array_index(piece->arrows, TsPieceArrow, i));
    return layers.plan;
}
