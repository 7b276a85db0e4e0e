/* The ranges view at one step: the code, its live ranges and the registers, on the same rows. */
#pragma once

#include "app/draw/views/listing/listing.h"
#include "app/draw/views/stage.h"

#define TS_ROW_HEIGHT 26.0 /* Unless there is room to spare. */
#define TS_SHEET_FOOT 6.0
#define TS_CAPTION_Y 15.0
#define TS_CODE_SIZE 13.0
#define TS_CODE_CELL (TS_CODE_SIZE * TS_CELL_WIDTH)
#define TS_CODE_INDENT 28.0 /* Of operations under their label: room for a sign and a role. */
#define TS_NAME_SIZE 11.0
#define TS_NAME_LINE 14.0
#define TS_BAND_PITCH 11.0
#define TS_COLUMN_GAP 12.0

/* Left edges, from left to right. */
typedef struct {
    double bands, code, lanes, chart, end;
    double code_width, lane_pitch, chart_width;
    guint n_lanes;    /* With the spare one, for a range that was crowded out. */
    guint name_tiers; /* Narrow lanes stagger their names over several lines. */
    double header_height, row_height;
    double natural_width; /* What the columns that show would like. */
    double most_height;   /* Of the whole view, at the step with the most rows. */
} TsColumns;

TsColumns ts_columns_fit(const TsFrame *frame);

typedef struct {
    const TsStage *stage;
    TsScene *scene;
    const TsListing *listing;
    const TsOrdering *ordering;
    TsFolding folding;
    TsColumns columns;
    gboolean is_numbered; /* The gutter has the pass's numbers, not the lines of the file. */
    guint margin; /* How many bars a lane looks back and ahead for the other end of a hole. */
    guint n_rows;
    guint first_row, last_row; /* Those in view. */
    guint32 *positions;        /* Of the rows in view. */
} TsSheet;

void ts_sheet_draw(const TsStage *stage);

/* For the parts of the sheet */

static inline double ts_sheet_top(const TsSheet *sheet, guint row)
{
    return sheet->columns.header_height + row * sheet->columns.row_height;
}

static inline double ts_sheet_middle(const TsSheet *sheet, guint row)
{
    return ts_sheet_top(sheet, row) + sheet->columns.row_height / 2;
}

/* These two are about rows in view. */
static inline guint ts_sheet_position(const TsSheet *sheet, guint row)
{
    return sheet->positions[row - sheet->first_row];
}

static inline const TsPlacement *ts_sheet_placement(const TsSheet *sheet, guint row)
{
    return sheet->ordering->placements[ts_sheet_position(sheet, row)];
}

/* The position of the row at height `y`, in view or not. */
guint ts_sheet_position_at(const TsSheet *sheet, double y);
/* The row that shows a placement, or else the last one above it. */
guint ts_sheet_row(const TsSheet *sheet, const TsPlacement *placement);
/* The bars of a track that are in view, and TsSheet.margin more on either side. */
GPtrArray *ts_sheet_bars(const TsSheet *sheet, const TsTracks *tracks, guint track);

/* Where a bar lies. It runs from the middle of a row, or from its edge if it goes on there. */
typedef struct {
    guint first_row, last_row;
    double top, bottom;
    gboolean starts_block;
} TsReach;

TsReach ts_sheet_reach(const TsSheet *sheet, const TsBar *bar);
/* Whether only the step from one block into the next lies between two bars of a range. */
gboolean ts_reaches_touch(TsReach above, TsReach below);
/* Cuts a reach to a little more than is in view. Returns whether anything is left. */
gboolean ts_sheet_clip(const TsSheet *sheet, TsReach *reach);

void ts_code_draw_backdrop(const TsSheet *sheet);
void ts_code_draw(const TsSheet *sheet);
void ts_ranges_draw(const TsSheet *sheet);
void ts_ranges_draw_header(const TsSheet *sheet);
void ts_occupancy_draw(const TsSheet *sheet);
void ts_occupancy_draw_header(const TsSheet *sheet);
