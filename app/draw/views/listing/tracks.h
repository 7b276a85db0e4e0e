/* Stretches of rows, filed by the column they are drawn in, so that those in view at a step can
 * be found without looking at the others. */
#pragma once

#include "core/trace/facts.h"
#include "core/trace/lifetimes.h"

typedef struct {
    guint32 track;
    guint32 from, to; /* Positions in an ordering. */
    guint32 piece;    /* In a lane, bars with the same number are linked across holes. */
    TsLifetime lifetime;
    const TsFact *fact;       /* An interval or a band. */
    const TsFact *assignment; /* In the occupancy chart, the fact that gives it its register. */
} TsBar;

typedef struct {
    GArray *bars;
    TsLifetimes *index;
} TsTracks;

/* Takes over `bars`. */
void ts_tracks_init(TsTracks *tracks, GArray *bars);
void ts_tracks_clear(TsTracks *tracks);

/* The bars of a track that hold at `step` and start between two positions, with `margin` more
 * on either side, from the top down. Bars of one track hardly overlap, so a small margin catches
 * all that reach in from above. */
GPtrArray *ts_tracks_find(const TsTracks *tracks, guint track, guint step, guint from, guint to,
                          guint margin);

/* By track, then from the top down. */
void ts_bars_sort(GArray *bars);
