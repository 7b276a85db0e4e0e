/* An index over a sequence of things that come and go. It tells which of them exist at a step in
 * logarithmic time, so that a view can fetch rows 5,000 to 5,040 without counting from the top. */
#pragma once

#include "core/ir/history.h"

typedef struct TsLifetimes TsLifetimes;

/* Copies the array. */
TsLifetimes *ts_lifetimes_new(const TsLifetime *lifetimes, guint length);
void ts_lifetimes_free(TsLifetimes *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsLifetimes, ts_lifetimes_free)

/* How many of the first `length` things exist at `step`. A length past the end means all. */
guint ts_lifetimes_count(const TsLifetimes *index, guint step, guint length);
/* The place in the sequence of the nth thing that exists at `step`, counting from 0. The length
 * of the sequence if there are not that many. */
guint ts_lifetimes_select(const TsLifetimes *index, guint step, guint nth);

/* The greatest number of these that hold at one step. */
guint ts_lifetimes_peak(const TsLifetime *lifetimes, guint length);
