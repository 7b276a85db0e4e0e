/* Shares the room of the ranges view among its columns and rows. Of the step, it matters only
 * whether the lanes have come yet. */
#include "app/draw/views/listing/sheet.h"

#include <math.h>

#define LEAST_CODE_CELLS 34
#define MOST_CODE_CELLS 64
#define MOST_FULL_CELLS 150
#define LEAST_NAME_CELLS 5
#define MOST_NAME_CELLS 10
#define MOST_NAME_TIERS 3
#define MOST_NAMES_WIDTH 340.0
#define DENSE_ROW_HEIGHT 21.0
#define MOST_ROW_HEIGHT 42.0

/* The widths that a column can make do with, holds on to even if lines of code are cut for it,
 * would like, and could still use. */
typedef struct {
    double least, modest, natural, most;
} Demand;

static Demand code_demand(const TsListing *listing, gboolean show_all)
{
    guint cells = listing->code_cells[show_all ? TS_UNFOLDED : TS_FOLDED] + 1;
    cells = CLAMP(cells, LEAST_CODE_CELLS, show_all ? MOST_FULL_CELLS : MOST_CODE_CELLS);
    double natural = TS_CODE_INDENT + cells * TS_CODE_CELL;
    double least = TS_CODE_INDENT + LEAST_CODE_CELLS * TS_CODE_CELL;
    return (Demand){least, least, natural, natural};
}

static double name_width(const TsListing *listing, double font_size)
{
    guint cells = CLAMP(listing->name_cells, LEAST_NAME_CELLS, MOST_NAME_CELLS);
    return cells * font_size * TS_CELL_WIDTH + 3;
}

/* A few lanes each want room for a name. More of them stagger their names, and need half. */
static Demand lanes_demand(const TsListing *listing, guint n_lanes)
{
    if (n_lanes == 0)
        return (Demand){0};
    double least = MAX(MAX(n_lanes * 11, MIN(n_lanes, 4) * 34), 76);
    double tight = n_lanes * name_width(listing, TS_NAME_SIZE - 1) / (n_lanes > 4 ? 2 : 1) + 1;
    double modest = MAX(MIN(tight, MOST_NAMES_WIDTH * 0.7), least);
    double named = MIN(n_lanes * (name_width(listing, TS_NAME_SIZE) + 8), MOST_NAMES_WIDTH);
    double natural = MAX(MAX(named, n_lanes * 18), modest + 8);
    return (Demand){least, modest, natural, natural * 1.3};
}

static Demand chart_demand(const TsListing *listing, const TsPass *pass)
{
    if (listing->n_lanes == 0)
        return (Demand){0};
    if (!pass->registers)
        return (Demand){84, 92, 130, 220};
    guint n_units = pass->registers->n_units;
    double least = MAX(n_units * 7.5, 88);
    return (Demand){least, least * 1.15, MAX(n_units * 15, 140), n_units * 24};
}

static double share(double room, double low, double high)
{
    return high > low ? CLAMP((room - low) / (high - low), 0, 1) : 0;
}

static double grant(Demand demand, Demand all, double room)
{
    return demand.least + (demand.modest - demand.least) * share(room, all.least, all.modest) +
           (demand.natural - demand.modest) * share(room, all.modest, all.natural) +
           (demand.most - demand.natural) * share(room, all.natural, all.most);
}

/* Without lanes the view keeps its width and its header, and the code takes their room. */
static void leave_out_lanes(TsColumns *columns, Demand code)
{
    columns->n_lanes = 0;
    columns->natural_width = ceil(columns->code + code.natural + TS_COLUMN_GAP);
    columns->code_width = columns->end - columns->code - TS_COLUMN_GAP;
    columns->lanes = columns->chart = columns->end;
}

TsColumns ts_columns_fit(const TsFrame *frame)
{
    const TsLayout *layout = ts_storyboard_layout(frame->storyboard, frame->step);
    const TsListing *listing = layout->listing;
    TsColumns columns = {.n_lanes = listing->n_lanes + (listing->is_crowded ? 1 : 0)};
    columns.bands = 14 + MAX(listing->gutter_cells, 2) * TS_NAME_SIZE * TS_CELL_WIDTH;
    columns.code = columns.bands + listing->bands->len * TS_BAND_PITCH + 2;

    Demand code = code_demand(listing, frame->show_all),
           lanes = lanes_demand(listing, columns.n_lanes);
    Demand chart = chart_demand(listing, layout->run->pass);
    Demand both = {lanes.least + chart.least, lanes.modest + chart.modest,
                   lanes.natural + chart.natural, lanes.most + chart.most};
    double fixed = columns.code + (columns.n_lanes ? 2.5 : 1) * TS_COLUMN_GAP;
    columns.natural_width = ceil(fixed + code.natural + both.natural);
    double width = frame->width > 0 ? frame->width : columns.natural_width;
    gboolean has_lanes =
        ts_timeline_step(frame->storyboard->timeline, frame->step)->number >= listing->lanes_from;
    columns.end = MAX(width, ceil(fixed + code.least + (has_lanes ? both.least : 0)));

    /* Whole lines matter more than wide bars, so the code is served first. */
    double room = columns.end - fixed;
    double left_over = room - MIN(code.natural, MAX(room - both.modest, code.least));
    double lanes_width = grant(lanes, both, left_over);
    columns.chart_width = grant(chart, both, left_over);
    columns.code_width = room - lanes_width - columns.chart_width;
    columns.lanes = columns.code + columns.code_width + TS_COLUMN_GAP / 2;
    columns.chart = columns.lanes + lanes_width + TS_COLUMN_GAP;
    columns.header_height = 30;
    if (columns.n_lanes > 0) {
        columns.lane_pitch = lanes_width / columns.n_lanes;
        double tiers = ceil(name_width(listing, TS_NAME_SIZE - 1) / columns.lane_pitch);
        columns.name_tiers = (guint)CLAMP(tiers, 1, MOST_NAME_TIERS);
        columns.header_height = 28 + MAX(columns.name_tiers, 2) * TS_NAME_LINE;
    }
    if (!has_lanes)
        leave_out_lanes(&columns, code);

    guint n_rows = listing->most_rows[frame->show_all ? TS_UNFOLDED : TS_FOLDED];
    double spread = (frame->height - columns.header_height - TS_SHEET_FOOT) / n_rows;
    columns.row_height =
        CLAMP(floor(spread), frame->is_dense ? DENSE_ROW_HEIGHT : TS_ROW_HEIGHT, MOST_ROW_HEIGHT);
    columns.most_height = columns.header_height + n_rows * columns.row_height + TS_SHEET_FOOT;
    return columns;
}
