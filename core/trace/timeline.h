/* The steps that a user goes through for one function: one run, or under the checked rules a run
 * that fails its check and then a second one under the improved rules. */
#pragma once

#include "core/trace/run.h"

/* Consecutive steps of one phase. */
typedef struct {
    const TsPhase *phase;
    const TsRun *run;
    guint first, last;
} TsChapter;

/* Immutable and reference-counted, so threads can share it. */
typedef struct {
    TsOptions options; /* As they were asked for. */
    TsRun *runs[2];
    guint n_runs;
    guint n_steps; /* Numbered from 0 through both runs. */
    GArray *chapters;
    gboolean improved_would_accept; /* Of a function that LLVM's rules reject. */
} TsTimeline;

TsTimeline *ts_timeline_new(const TsFunction *function, const TsOptions *options);
TsTimeline *ts_timeline_ref(TsTimeline *timeline);
void ts_timeline_unref(TsTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTimeline, ts_timeline_unref)

const TsStep *ts_timeline_step(const TsTimeline *timeline, guint number);
/* The index in `chapters`. */
guint ts_timeline_chapter_of(const TsTimeline *timeline, guint number);
/* The step's explanation, with what happens next if it is a failure or starts a second run. */
TsWords *ts_timeline_explanation(const TsTimeline *timeline, guint number);
/* Understands a number, "last", and the id of a phase or a reason, for its first step. */
gboolean ts_timeline_find_step(const TsTimeline *timeline, const char *name, guint *number);

/* The first function that has work for a pass, else the first of all, else NULL. */
const TsFunction *ts_first_function_with_work(const TsModule *module, const TsOptions *options);

/* Where two timelines part: the first key decision or failure that reads differently. */
typedef struct {
    gboolean found;
    guint left, right;
} TsParting;

TsParting ts_timelines_part(const TsTimeline *left, const TsTimeline *right);
