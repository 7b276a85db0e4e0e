/* The state of the improved placement, and its steps. Private to this folder. */
#pragma once

#include "core/passes/sme/improved/improved.h"
#include "core/passes/sme/improved/timetable.h"

/* A tile with more ranges than this in the way is not worth clearing. */
#define TS_SME_MAX_BLOCKERS 8

/* A point at which the ranges in ZA leave too few units for one more. */
typedef struct {
    TsRef holders; /* Nothing, if no such point was found. */
    guint32 point;
} TsCrowd;

typedef struct {
    TsRun *run;
    TsRanges *ranges;
    const gint64 *costs; /* By range: what it would cost in memory. */
    TsTimetable *timetable;
    guint32 next_slot;
    TsTileSet shown; /* The tiles whose holder is stated as a fact. */
    TsCrowd crowd;   /* From the last search that found no tile free. Only when recording. */
} TsPlacer;

/* A range in the way. */
typedef struct {
    TsRange *range;
    const TsRegister *refuge; /* NULL if it has to go to memory. */
} TsBlocker;

/* A way to make one tile free for a range. */
typedef struct {
    const TsRegister *tile;
    guint n_blockers, n_spills;
    TsBlocker blockers[TS_SME_MAX_BLOCKERS];
    gint64 price; /* The cost of those that go to memory. */
} TsClearance;

/* The width of the largest free tile around a free one. */
static inline guint ts_sme_room_around(guint width, guint id, guint32 used)
{
    while (width < TS_ZA_UNITS &&
           !(ts_za_tile(2 * width, id % ts_za_count(2 * width))->units & used))
        width *= 2;
    return width;
}

/* Looks at ZA as `range` sees it, and states that for the picture. NULL unless recording. */
TsZaSearch *ts_sme_look_around(TsPlacer *placer, const TsRange *range);
/* Ends those facts. */
void ts_sme_look_away(TsPlacer *placer);

/* Each takes the step for a change that has just been made. */
void ts_sme_say_placed(TsPlacer *placer, TsZaSearch *search, const TsRange *range);
void ts_sme_say_none_free(TsPlacer *placer, const TsZaSearch *search, const TsRange *range);
void ts_sme_say_cleared(TsPlacer *placer, TsZaSearch *search, const TsRange *range,
                        const TsClearance *clearance);
/* `best` is the cheapest way to make room, or has no tile. */
void ts_sme_say_spilled(TsPlacer *placer, TsZaSearch *search, const TsRange *range,
                        const TsClearance *best);
