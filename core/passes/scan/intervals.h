/* Sets of disjoint intervals of program points. A set can grow to a hundred thousand pieces one
 * union at a time, at a logarithmic cost for each piece. */
#pragma once

#include "core/base/arena.h"

typedef struct TsIntervals TsIntervals;

/* The points from `start` up to but not including `end`, all in one block. */
typedef struct {
    guint32 start, end;
    guint32 block; /* Its id. */
} TsInterval;

/* A sorted array. Unions may stack several of these, until ts_intervals_flatten() makes them one
 * again. NULL is the empty set. */
struct TsIntervals {
    TsIntervals *below;
    guint32 length, capacity;
    TsInterval items[];
};

/* Has room for that many items. Append them, and sort them. */
TsIntervals *ts_intervals_new(TsArena *arena, guint32 capacity);
void ts_intervals_sort(TsIntervals *set);

/* Of two sets that share no point. It uses them up. */
TsIntervals *ts_intervals_unite(TsArena *arena, TsIntervals *a, TsIntervals *b);
/* It also joins the intervals that touch within a block. */
TsIntervals *ts_intervals_flatten(TsArena *arena, TsIntervals *set);

gboolean ts_intervals_hold(const TsIntervals *set, guint32 point);
/* Whether the sets share a point; if so, `point` receives the first. */
gboolean ts_intervals_overlap(const TsIntervals *a, const TsIntervals *b, guint32 *point);

/* The rest are for a set that is flat and not empty. */

/* The first interval that ends after `point`, or NULL. */
const TsInterval *ts_intervals_after(const TsIntervals *set, guint32 point);

static inline const TsInterval *ts_intervals_end(const TsIntervals *set)
{
    return set->items + set->length;
}

#define TS_FOR_EACH_INTERVAL(i, set)                                                               \
    for (const TsInterval *i = (set)->items; i < ts_intervals_end(set); i++)
