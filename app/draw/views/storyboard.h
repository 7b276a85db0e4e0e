/* A timeline, with the geometry that stays the same through all of its steps. */
#pragma once

#include "app/draw/scene/scene.h"
#include "core/trace/timeline.h"

#include <gio/gio.h>

typedef enum {
    TS_VIEW_CFG,
    TS_VIEW_RANGES,
    TS_VIEW_TILES,
    TS_VIEW_SLIDE,
    TS_N_VIEWS,
} TsView;

typedef struct TsGraph TsGraph;
typedef struct TsListing TsListing;
typedef struct TsMotion TsMotion;

/* Of one run. */
typedef struct {
    const TsRun *run;
    TsPalette palette;
    TsMotion *motion;
    TsGraph *graph;
    TsListing *listing;
} TsLayout;

/* Immutable and reference-counted, so threads can share it. */
typedef struct {
    TsTimeline *timeline;
    TsLayout layouts[2];
    char *title;   /* The lesson's, else the function's name. */
    char *name;    /* The function's. It heads a question, which a title might answer. */
    char *warning; /* Why the graph is laid out worse than it should be, or NULL. */
} TsStoryboard;

/* Lays out what `view` needs; TS_VIEW_SLIDE needs everything. This is slow work for a worker
 * thread. `previous` may be NULL; if its graph is the same, that is not laid out again. Returns
 * NULL only if cancelled. */
TsStoryboard *ts_storyboard_new(TsTimeline *timeline, TsView view, const TsStoryboard *previous,
                                GCancellable *cancellable);
TsStoryboard *ts_storyboard_ref(TsStoryboard *storyboard);
void ts_storyboard_unref(TsStoryboard *storyboard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsStoryboard, ts_storyboard_unref)

/* That of the run which holds this step of the timeline. */
const TsLayout *ts_storyboard_layout(const TsStoryboard *storyboard, guint step);
