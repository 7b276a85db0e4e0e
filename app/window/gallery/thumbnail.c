#include "app/window/gallery/thumbnail.h"

#include "app/common/examples.h"
#include "app/draw/primers/primer.h"
#include "app/draw/scene/paint.h"
#include "app/draw/views/view.h"

#define MARGIN 6

/* Centres the scene in `room`, enlarged by at most `max_scale`. */
static void paint_to_fit(cairo_t *cr, const TsScene *scene, TsBox room, double max_scale)
{
    if (scene->width <= 0 || scene->height <= 0 || room.width <= 0 || room.height <= 0)
        return;
    double scale = MIN(max_scale, MIN(room.width / scene->width, room.height / scene->height));
    cairo_save(cr);
    cairo_translate(cr, floor(room.x + (room.width - scene->width * scale) / 2),
                    floor(room.y + (room.height - scene->height * scale) / 2));
    cairo_scale(cr, scale, scale);
    ts_paint(cr, scene);
    cairo_restore(cr);
}

void ts_primer_panel_paint(cairo_t *cr, double width, double height, const TsTheme *theme,
                           gconstpointer panel)
{
    g_autoptr(TsScene) scene = ts_primer_draw(panel, theme);
    paint_to_fit(cr, scene, (TsBox){0, 0, width, height}, 1);
}

static TsTimeline *run_lesson(const TsExample *example)
{
    g_autoptr(TsDiagnostic) error = NULL;
    g_autoptr(TsModule) module = ts_module_read(example->source, &error);
    const TsOptions *options = &example->lesson->options;
    const TsFunction *function = module ? ts_first_function_with_work(module, options) : NULL;
    return function ? ts_timeline_new(function, options) : NULL;
}

void ts_thumbnail_paint(cairo_t *cr, double width, double height, const TsTheme *theme,
                        gconstpointer example)
{
    g_autoptr(TsTimeline) timeline = run_lesson(example);
    if (!timeline)
        return;
    g_autoptr(TsStoryboard) storyboard = ts_storyboard_new(timeline, TS_VIEW_RANGES, NULL, NULL);
    TsFrame frame = {.storyboard = storyboard,
                     .step = timeline->n_steps - 1,
                     .theme = theme,
                     .visible = TS_EVERYTHING};
    g_autoptr(TsScene) scene = ts_view_draw(TS_VIEW_RANGES, &frame);
    paint_to_fit(cr, scene, (TsBox){MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN}, 0.7);
}
