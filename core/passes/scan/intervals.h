/* Ordered sets of disjoint intervals of program points. Each operation takes logarithmic time, so
 * a live range can grow to a hundred thousand pieces one merge at a time. */
#pragma once

#include "core/ir/ir.h"

typedef struct TsInterval TsInterval;
typedef struct TsRange TsRange;

/* The points from `start` up to but not including `end`, all in one block. A set is a pointer to
 * the root of a search tree of these; NULL is the empty set. */
struct TsInterval {
    guint32 start, end;
    guint32 block; /* Its id. */
    TsRange *range;
    TsInterval *left, *right;
    TsInterval *next; /* In the order of their points. */
};

/* The first interval that ends after `point`, or NULL. */
TsInterval *ts_intervals_after(TsInterval *set, guint32 point);
/* `interval` becomes part of the set, and must share no point with it. */
void ts_intervals_insert(TsInterval **set, TsInterval *interval);
/* Takes out the interval that starts at `start`, which must exist, and returns it. */
TsInterval *ts_intervals_remove(TsInterval **set, guint32 start);
/* Whether the sets share a point; if so, `point` receives the first. */
gboolean ts_intervals_overlap(TsInterval *a, TsInterval *b, guint32 *point);

#define TS_FOR_EACH_INTERVAL(i, set)                                                               \
    for (TsInterval *i = ts_intervals_after((set), 0); i; i = i->next)
