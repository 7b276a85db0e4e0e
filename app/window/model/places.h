/* Finds one's way about a timeline. Each function returns the number of a step. */
#pragma once

#include "core/trace/timeline.h"

#define TS_NO_STEP G_MAXUINT

typedef enum {
    TS_BACK = -1,
    TS_FORWARD = 1,
} TsDirection;

static inline const TsChapter *ts_chapter(const TsTimeline *timeline, guint index)
{
    return &g_array_index(timeline->chapters, TsChapter, index);
}

static inline const TsChapter *ts_chapter_at(const TsTimeline *timeline, guint step)
{
    return ts_chapter(timeline, ts_timeline_chapter_of(timeline, step));
}

/* The nearest other step that has one of `flags`, or TS_NO_STEP. */
guint ts_place_with_flags(const TsTimeline *timeline, guint from, TsDirection direction,
                          TsStepFlags flags);
/* The start of the next phase; or going back, of this one, and from there of the one before. */
guint ts_place_by_phase(const TsTimeline *timeline, guint from, TsDirection direction);
/* The next step that has a question, going round past the end; or TS_NO_STEP. */
guint ts_place_with_question(const TsTimeline *timeline, guint from);
/* The step of `to` that is as far into the same phase as `step` is in `from`. */
guint ts_place_like(const TsTimeline *from, guint step, const TsTimeline *to);
