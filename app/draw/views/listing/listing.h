/* What stays the same in the ranges view through a run: the rows, and the lane of each range. */
#pragma once

#include "app/draw/views/listing/tracks.h"
#include "app/draw/views/storyboard.h"

#define TS_MAX_LANES 20
#define TS_MAX_STRANDS 4

typedef enum {
    TS_FOLDED,
    TS_UNFOLDED,
    TS_N_FOLDINGS,
} TsFolding;

/* Values that end up in one live range share a lane. Until they are all merged they run side by
 * side in it, as strands. */
typedef struct {
    guint32 family;
    guint32 merged_at; /* The step of the family's last merge. */
    guint8 strand, n_strands;
    gboolean is_crowded_out; /* Some of the family got no lane. */
} TsStrand;

/* Every placement there ever is, in one order of the blocks. An index into it is a position. */
typedef struct {
    TsLifetime lifetime;
    const TsPlacement **placements;
    guint32 *positions;    /* By a placement's index. */
    guint32 *fold_lengths; /* By position: how many placements a fold that starts there hides. */
    TsLifetimes *rows[TS_N_FOLDINGS];

    /* The track is the lane. What got none is under TS_MAX_LANES plus its family. */
    TsTracks ranges;
    TsTracks occupancy;               /* The track is an index in TsListing.registers. */
    TsTracks bands;                   /* The track is an index in TsListing.bands. */
    TsStrand *strands;                /* By value id. */
    guint32 lane_loads[TS_MAX_LANES]; /* How many ranges take turns in each. */
} TsOrdering;

struct TsListing {
    GArray *orderings; /* In order of time. */
    GPtrArray *registers, *bands;
    /* The most there ever are of each. */
    guint most_rows[TS_N_FOLDINGS];
    guint code_cells[TS_N_FOLDINGS];
    guint gutter_cells, name_cells;
    guint n_lanes, n_strands;
    guint widest;   /* In registers, of a value; 0 if the pass gives no widths. */
    guint pressure; /* The widths live at one row, added up. */
    gboolean is_crowded;
    guint lanes_from; /* Before this step the code has the whole width. */
};

/* NULL if cancelled. */
TsListing *ts_listing_new(const TsLayout *layout, GCancellable *cancellable);
void ts_listing_free(TsListing *listing);
const TsOrdering *ts_listing_ordering(const TsListing *listing, guint step);

/* Fills in the tracks of an ordering that has its rows. */
void ts_listing_assign_lanes(TsListing *listing, TsOrdering *ordering, const TsRun *run);

/* The registers that a value takes at a step; 1 unless the pass says otherwise. */
static inline guint ts_value_width(const TsFacts *facts, const TsValue *value, guint step)
{
    TsRef width = ts_fact_at(facts, TS_FACT_WIDTH, TS_VALUE(value), step);
    return width.kind == TS_REF_NUMBER ? (guint)width.number : 1;
}
