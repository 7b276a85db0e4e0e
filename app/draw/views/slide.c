#include "app/draw/views/slide.h"

#include "app/draw/views/fitted.h"
#include "app/draw/views/pane.h"

#define WIDTH 1280.0
#define HEIGHT 720.0
#define MARGIN 22.0
#define TITLE_HEIGHT 46.0
#define WORDS_TOP 560.0
#define WORDS_BOTTOM (HEIGHT - 18) /* Clear of the progress bar. */
#define SIDE_LEFT 850.0            /* Right of this are the control flow and the hardware. */
#define TILES_TOP 404.0
#define CAPTION_HEIGHT 26.0
#define MAX_CHOICES_NAMED 16

static void draw_title(const TsStage *stage)
{
    const TsRun *run = stage->step->run;
    const TsStoryboard *storyboard = stage->frame->storyboard;
    g_autofree char *rules = ts_run_describe_rules(run);
    g_autofree char *origin =
        run->pass ? g_strdup_printf("%s  ·  %s", _(run->pass->title), rules) : g_strdup(rules);
    TsFont small = {.size = 14, .colour = stage->theme->dim_text, .align = TS_ALIGN_RIGHT};
    double y = TITLE_HEIGHT / 2;
    double taken =
        ts_fitted_text_draw(stage->scene, (TsPoint){WIDTH - MARGIN, y}, small, origin, WIDTH * 0.6);
    ts_fitted_text_draw(stage->scene, (TsPoint){MARGIN, y}, (TsFont){.size = 19, .bold = TRUE},
                        stage->frame->question ? storyboard->name : storyboard->title,
                        WIDTH - 3 * MARGIN - taken);
}

/* One segment for each phase, filled as far as this step. */
static void draw_progress(const TsStage *stage)
{
    const TsTimeline *timeline = stage->frame->storyboard->timeline;
    double pace = SIDE_LEFT / timeline->n_steps, done = (stage->frame->step + 1) * pace;
    for (guint i = 0; i < timeline->chapters->len; i++) {
        const TsChapter *chapter = &g_array_index(timeline->chapters, TsChapter, i);
        double length = (chapter->last + 1 - chapter->first) * pace;
        TsBox box = {chapter->first * pace, HEIGHT - 5, MAX(length - 2, length / 2), 5};
        ts_scene_rect(stage->scene, box, 0, (TsPaint){.fill = stage->theme->rule});
        box.width = MIN(box.width, done - box.x);
        if (box.width > 0)
            ts_scene_rect(stage->scene, box, 0,
                          (TsPaint){.fill = stage->theme->tones[TS_TONE_ACCENT]});
    }
}

static void draw_phase(const TsStage *stage, TsBox line)
{
    const TsTimeline *timeline = stage->frame->storyboard->timeline;
    guint last = timeline->n_steps - 1;
    /* A question belongs to the phase of the step that answers it. */
    guint shown = stage->frame->question ? MIN(stage->frame->step + 1, last) : stage->frame->step;
    const TsPhase *phase = ts_timeline_step(timeline, shown)->phase;
    TsFont font = {.size = 13, .colour = stage->theme->dim_text, .align = TS_ALIGN_RIGHT};
    g_autofree char *count = g_strdup_printf(_("Step %u of %u"), shown, last);
    line.width -= MARGIN + ts_fitted_text_draw(stage->scene, (TsPoint){line.x + line.width, line.y},
                                               font, count, line.width);

    TsFont bold = {.size = 13, .colour = stage->theme->tones[TS_TONE_ACCENT], .bold = TRUE};
    double taken = 12 + ts_fitted_text_draw(stage->scene, (TsPoint){line.x, line.y}, bold,
                                            _(phase->title), line.width);
    font.align = TS_ALIGN_LEFT;
    if (phase->is_ours)
        ts_fitted_text_draw(stage->scene, (TsPoint){line.x + taken, line.y}, font,
                            _("This phase is Tilescope's own, not LLVM's."), line.width - taken);
}

/* As buttons, for the answers that are not in any picture. */
static void draw_choices(const TsStage *stage, TsBox box, const GPtrArray *choices)
{
    TsFont font = {.size = choices->len > 8 ? 13 : 16};
    TsBox button = {box.x, box.y + 4, 0, font.size + 12};
    for (guint i = 0; i < MIN(choices->len, MAX_CHOICES_NAMED); i++) {
        const TsChoice *choice = choices->pdata[i];
        button.width =
            ts_text_width((TsFont){.size = font.size, .bold = TRUE}, choice->label->text->str) + 20;
        if (button.x > box.x && button.x + button.width > box.x + box.width) {
            button.x = box.x;
            button.y += button.height + 6;
        }
        if (button.y + button.height > WORDS_BOTTOM + 8)
            break;
        font.align = TS_ALIGN_CENTRE;
        ts_scene_begin(stage->scene, choice->ref, NULL);
        ts_scene_rect(stage->scene, button, 6, ts_stage_paint(stage, TS_EMPHASIS_CHOICE));
        ts_scene_words(stage->scene,
                       (TsPoint){button.x + button.width / 2, button.y + button.height / 2}, font,
                       choice->label);
        ts_scene_end(stage->scene);
        button.x += button.width + 8;
    }
}

static void draw_words(const TsStage *stage)
{
    const TsQuestion *question = stage->frame->question;
    TsBox box = {MARGIN, WORDS_TOP + 18, SIDE_LEFT - 2 * MARGIN, 0};
    draw_phase(stage, box);

    TsFont font = {.size = 23, .bold = TRUE};
    if (!question && stage->step->reason->flags & TS_STEP_FAILURE)
        font.colour = stage->theme->tones[TS_TONE_BAD];
    g_autoptr(TsWords) headline = ts_step_headline(stage->step);
    box.y += 11;
    box.height = question ? 52 : 36;
    box.y += 3 + ts_fitted_paragraph_draw(stage->scene, box, font,
                                          question ? question->prompt : headline);
    box.height = WORDS_BOTTOM - box.y;
    if (question) {
        draw_choices(stage, box, question->choices);
        return;
    }
    g_autoptr(TsWords) explanation =
        ts_timeline_explanation(stage->frame->storyboard->timeline, stage->frame->step);
    ts_fitted_paragraph_draw(stage->scene, box, (TsFont){.size = 19}, explanation);
}

static void draw_side_pane(const TsStage *stage, TsView view, double top, double bottom,
                           double least_scale)
{
    double width = WIDTH - SIDE_LEFT;
    ts_caption_draw(stage->scene, (TsPoint){SIDE_LEFT + 14, top + 15},
                    ts_view_title(view, stage->step->run->pass), width - 28);
    TsBox box = {SIDE_LEFT + 4, top + CAPTION_HEIGHT, width - 8, bottom - top - CAPTION_HEIGHT - 2};
    ts_pane_draw(stage->scene, (TsPane){box, least_scale, 1.3}, view, stage->frame);
}

void ts_slide_draw(const TsStage *stage)
{
    TsScene *scene = stage->scene;
    scene->width = WIDTH;
    scene->height = HEIGHT;
    if (!ts_stage_is_visible(stage))
        return;

    TsPaint panel = {.fill = stage->theme->panel}, rule = {.stroke = stage->theme->rule};
    ts_scene_rect(scene, (TsBox){0, 0, WIDTH, TITLE_HEIGHT}, 0, panel);
    ts_scene_rect(scene, (TsBox){0, WORDS_TOP, SIDE_LEFT, HEIGHT - WORDS_TOP}, 0,
                  (TsPaint){.fill = ts_colour_fade(panel.fill, 0.6)});
    draw_title(stage);
    draw_words(stage);
    draw_progress(stage);

    TsBox listing = {0, TITLE_HEIGHT, SIDE_LEFT, WORDS_TOP - TITLE_HEIGHT};
    ts_pane_draw(scene, (TsPane){listing, 0.88, 1.4}, TS_VIEW_RANGES, stage->frame);
    draw_side_pane(stage, TS_VIEW_CFG, TITLE_HEIGHT, TILES_TOP, 0.7);
    draw_side_pane(stage, TS_VIEW_TILES, TILES_TOP, HEIGHT - 6, 0);

    ts_scene_line(scene, (TsPoint){0, TITLE_HEIGHT}, (TsPoint){WIDTH, TITLE_HEIGHT}, rule);
    ts_scene_line(scene, (TsPoint){0, WORDS_TOP}, (TsPoint){SIDE_LEFT, WORDS_TOP}, rule);
    ts_scene_line(scene, (TsPoint){SIDE_LEFT, TITLE_HEIGHT}, (TsPoint){SIDE_LEFT, HEIGHT}, rule);
    ts_scene_line(scene, (TsPoint){SIDE_LEFT, TILES_TOP}, (TsPoint){WIDTH, TILES_TOP}, rule);
}
