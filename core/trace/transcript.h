/* A timeline as plain text. */
#pragma once

#include "core/trace/timeline.h"

/* Appends every step, under the titles of its run and its phase. `drain` may be NULL. */
void ts_transcript_write(const TsTimeline *timeline, GString *out, const TsDrain *drain);
/* Appends a line such as "Spills: 2, Moves: 0", if the run has totals. */
void ts_transcript_write_totals(const TsRun *run, GString *out);
void ts_transcript_write_step(const TsTimeline *timeline, guint number, GString *out);
