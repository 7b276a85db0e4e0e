/* Two runs side by side. */
#include "app/draw/views/fitted.h"
#include "app/draw/views/pane.h"
#include "app/draw/views/stage.h"

#define MARGIN 16.0
#define HEAD_HEIGHT 96.0
#define LEAST_WIDTH 520.0
#define MOST_WIDTH 1280.0
#define MOST_HEIGHT 2400.0

static const TsRun *last_run(const TsFrame *frame)
{
    const TsTimeline *timeline = frame->storyboard->timeline;
    return timeline->runs[timeline->n_runs - 1];
}

/* Green where this side does better than the other, and amber where it does worse. */
static TsTone judge_total(const TsTotal *total, const TsRun *run, const TsRun *rival)
{
    if (run->outcome != TS_OUTCOME_RIGHT || rival->outcome != TS_OUTCOME_RIGHT)
        return TS_TONE_PLAIN;
    for (guint i = 0; i < rival->totals->len; i++) {
        const TsTotal *other = &g_array_index(rival->totals, TsTotal, i);
        if (other->tag == total->tag && other->count != total->count)
            return total->count < other->count ? TS_TONE_GOOD : TS_TONE_WARNING;
    }
    return TS_TONE_PLAIN;
}

static void draw_figure(TsScene *scene, TsBox *line, const char *text, TsTone tone)
{
    TsFont font = {.size = 13, .colour = scene->theme->tones[tone], .bold = tone != TS_TONE_PLAIN};
    if (line->width <= 0)
        return;
    double taken =
        18 + ts_fitted_text_draw(scene, (TsPoint){line->x, line->y}, font, text, line->width);
    line->x += taken;
    line->width -= taken;
}

static void draw_totals(TsScene *scene, TsBox line, const TsRun *run, const TsRun *rival)
{
    if (run->outcome != TS_OUTCOME_RIGHT)
        draw_figure(scene, &line,
                    run->outcome == TS_OUTCOME_REJECTED ? _("Rejected") : _("Fails the check"),
                    TS_TONE_BAD);
    for (guint i = 0; i < run->totals->len; i++) {
        const TsTotal *total = &g_array_index(run->totals, TsTotal, i);
        g_autofree char *text = ts_total_describe(total);
        draw_figure(scene, &line, text, judge_total(total, run, rival));
    }
}

/* A scene of its own, as each side has its own palette. */
static TsScene *draw_side(TsView view, const TsFrame *frame, const TsFrame *rival, TsBox size)
{
    g_auto(TsStage) stage;
    ts_stage_init(&stage, frame);
    TsScene *scene = stage.scene;
    const TsRun *run = stage.step->run;
    double room = size.width - 2 * MARGIN;
    ts_scene_rect(scene, (TsBox){0, 0, size.width, HEAD_HEIGHT}, 0,
                  (TsPaint){.fill = stage.theme->panel});

    g_autofree char *rules = ts_run_describe_rules(run);
    TsFont dim = {.size = 13, .colour = stage.theme->dim_text, .align = TS_ALIGN_RIGHT};
    double taken = ts_fitted_text_draw(scene, (TsPoint){MARGIN, 20},
                                       (TsFont){.size = 16, .bold = TRUE}, rules, room);
    if (run->pass && room - taken > 80)
        ts_fitted_text_draw(scene, (TsPoint){MARGIN + room, 20}, dim, _(run->pass->title),
                            room - taken - MARGIN);
    draw_totals(scene, (TsBox){MARGIN, 44, room, 0}, last_run(frame), last_run(rival));
    g_autoptr(TsWords) headline = ts_step_headline(stage.step);
    ts_fitted_paragraph_draw(scene, (TsBox){MARGIN, 61, room, 32}, (TsFont){.size = 16}, headline);

    TsBox body = {0, HEAD_HEIGHT, size.width, size.height - HEAD_HEIGHT};
    ts_pane_draw(scene,
                 (TsPane){body, view == TS_VIEW_RANGES ? 1 : 0.7, view == TS_VIEW_TILES ? 1.2 : 1},
                 view, frame);
    return g_steal_pointer(&stage.scene);
}

TsScene *ts_comparison_draw(TsView view, const TsFrame *left, const TsFrame *right)
{
    TsBox side = ts_box_union(ts_view_extent(view, left), ts_view_extent(view, right));
    side.width = CLAMP(side.width, LEAST_WIDTH, MOST_WIDTH);
    side.height = HEAD_HEIGHT + MIN(side.height, MOST_HEIGHT) + (view == TS_VIEW_TILES ? 70 : 0);

    TsScene *scene = ts_scene_new(left->theme, NULL);
    scene->width = 2 * side.width;
    scene->height = side.height;
    ts_scene_embed(scene, draw_side(view, left, right, side), side, side);
    ts_scene_embed(scene, draw_side(view, right, left, side), side,
                   (TsBox){side.width, 0, side.width, side.height});
    ts_scene_line(scene, (TsPoint){side.width, 0}, (TsPoint){side.width, side.height},
                  (TsPaint){.stroke = left->theme->line});
    return scene;
}
