#include "app/window/gallery/thumbnail.h"

#include "app/common/examples.h"
#include "app/draw/primers/primer.h"
#include "app/draw/scene/paint.h"
#include "app/draw/views/pane.h"
#include "app/window/model/places.h"

#define LEAST_SCALE 0.64
#define MOST_SCALE 0.8

void ts_primer_panel_paint(cairo_t *cr, double width, double height, const TsTheme *theme,
                           gconstpointer panel)
{
    g_autoptr(TsScene) scene = ts_primer_draw(panel, theme);
    double scale = MIN(1, MIN(width / scene->width, height / scene->height));
    cairo_translate(cr, floor((width - scene->width * scale) / 2),
                    floor((height - scene->height * scale) / 2));
    cairo_scale(cr, scale, scale);
    ts_paint(cr, scene);
}

static TsTimeline *run_lesson(const TsExample *example)
{
    g_autoptr(TsDiagnostic) error = NULL;
    g_autoptr(TsModule) module = ts_module_read(example->source, &error);
    const TsOptions *options = &example->lesson->options;
    const TsFunction *function = module ? ts_first_function_with_work(module, options) : NULL;
    return function ? ts_timeline_new(function, options) : NULL;
}

/* What goes wrong, else what is spilled or hoisted, else the result. */
static guint find_telling_step(const TsTimeline *timeline)
{
    guint step = ts_place_with_flags(timeline, 0, TS_FORWARD, TS_STEP_FAILURE);
    if (step == TS_NO_STEP)
        step = ts_place_with_flags(timeline, 0, TS_FORWARD, TS_STEP_SPILL | TS_STEP_HOIST);
    return MIN(step, timeline->n_steps - 1);
}

/* A few rows that can be read tell lessons apart better than all rows that cannot. */
void ts_thumbnail_paint(cairo_t *cr, double width, double height, const TsTheme *theme,
                        gconstpointer example)
{
    g_autoptr(TsTimeline) timeline = run_lesson(example);
    if (!timeline)
        return;
    g_autoptr(TsStoryboard) storyboard = ts_storyboard_new(timeline, TS_VIEW_RANGES, NULL, NULL);
    TsFrame frame = {.storyboard = storyboard, .step = find_telling_step(timeline), .theme = theme};
    g_autoptr(TsScene) scene = ts_scene_new(theme, NULL);
    ts_pane_draw(scene, (TsPane){{0, 0, width, height}, LEAST_SCALE, MOST_SCALE}, TS_VIEW_RANGES,
                 &frame);
    ts_paint(cr, scene);
}
