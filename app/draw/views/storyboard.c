#include "app/draw/views/storyboard.h"

#include "app/draw/views/cfg/graph.h"
#include "app/draw/views/listing/listing.h"
#include "app/draw/views/motion.h"
#include "app/draw/views/palette.h"
#include "core/base/both.h"
#include "core/formats/lesson.h"

static void find_titles(TsStoryboard *storyboard, const TsFunction *function)
{
    g_autoptr(TsLesson) lesson = ts_lesson_read(function->module->source);
    g_autofree char *name = g_strdup_printf("@%.*s", TS_TEXT_ARGS(function->name));
    storyboard->name = g_utf8_make_valid(name, -1);
    storyboard->title = g_utf8_make_valid(lesson ? _(lesson->title) : name, -1);
}

/* The graph most likely to have pieces in common with that of run `index`. */
static const TsGraph *find_precedent(const TsStoryboard *storyboard, const TsStoryboard *previous,
                                     guint index)
{
    if (previous && previous->layouts[index].graph)
        return previous->layouts[index].graph;
    return index > 0 ? storyboard->layouts[index - 1].graph : NULL;
}

typedef struct {
    TsLayout *layout;
    const TsGraph *precedent;
    GCancellable *cancellable;
    gboolean wants_graph, wants_listing;
} LayoutJob;

static void make_graph(gpointer data)
{
    const LayoutJob *job = data;
    if (job->wants_graph)
        job->layout->graph = ts_graph_new(job->layout, job->precedent, job->cancellable);
}

static void make_listing(gpointer data)
{
    const LayoutJob *job = data;
    if (job->wants_listing)
        job->layout->listing = ts_listing_new(job->layout, job->cancellable);
}

/* The listing and the graph take about equally long and share nothing, so they are made at once. */
static void lay_out(TsLayout *layout, TsView view, const TsGraph *precedent,
                    GCancellable *cancellable)
{
    ts_palette_init(&layout->palette, layout->run);
    layout->motion = ts_motion_new(layout->run);
    LayoutJob job = {layout, precedent, cancellable,
                     .wants_graph = view == TS_VIEW_CFG || view == TS_VIEW_SLIDE,
                     .wants_listing = view == TS_VIEW_RANGES || view == TS_VIEW_SLIDE};
    ts_do_both(job.wants_listing, make_graph, make_listing, &job);
}

TsStoryboard *ts_storyboard_new(TsTimeline *timeline, TsView view, const TsStoryboard *previous,
                                GCancellable *cancellable)
{
    g_autoptr(TsStoryboard) storyboard = g_atomic_rc_box_new0(TsStoryboard);
    storyboard->timeline = ts_timeline_ref(timeline);
    find_titles(storyboard, timeline->runs[0]->function);

    for (guint i = 0; i < timeline->n_runs; i++) {
        TsLayout *layout = &storyboard->layouts[i];
        layout->run = timeline->runs[i];
        lay_out(layout, view, find_precedent(storyboard, previous, i), cancellable);
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        if (layout->graph && layout->graph->lacks_graphviz && !storyboard->warning)
            storyboard->warning =
                g_strdup(_("Graphviz's “dot” layout plug-in is missing, so the "
                           "control flow is drawn in plain rows. Install Graphviz "
                           "and run “dot -c”."));
    }
    return g_steal_pointer(&storyboard);
}

TsStoryboard *ts_storyboard_ref(TsStoryboard *storyboard)
{
    return g_atomic_rc_box_acquire(storyboard);
}

static void clear_storyboard(gpointer data)
{
    TsStoryboard *storyboard = data;
    for (guint i = 0; i < storyboard->timeline->n_runs; i++) {
        TsLayout *layout = &storyboard->layouts[i];
        ts_palette_clear(&layout->palette);
        g_clear_pointer(&layout->motion, ts_motion_free);
        g_clear_pointer(&layout->graph, ts_graph_free);
        g_clear_pointer(&layout->listing, ts_listing_free);
    }
    ts_timeline_unref(storyboard->timeline);
    g_free(storyboard->title);
    g_free(storyboard->name);
    g_free(storyboard->warning);
}

void ts_storyboard_unref(TsStoryboard *storyboard)
{
    g_atomic_rc_box_release_full(storyboard, clear_storyboard);
}

const TsLayout *ts_storyboard_layout(const TsStoryboard *storyboard, guint step)
{
    const TsRun *run = ts_timeline_step(storyboard->timeline, step)->run;
    return &storyboard->layouts[run == storyboard->layouts[0].run ? 0 : 1];
}
