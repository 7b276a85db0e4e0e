#include "app/draw/export/pages.h"

#include <math.h>

/* An export of several steps may cover as much area as this many slides. */
#define MOST_SLIDES 5000
#define SLIDE_AREA (1600.0 * 900.0)
/* Up to this length, single steps too get the canvas that fits every step. */
#define MOST_STEPS_MEASURED 1000

#define MARGIN 12.0
#define CAPTION_HEIGHT 50.0
#define CAPTION_SIZE 11.0
#define HEADLINE_SIZE 13.0

static gboolean is_wanted(const TsExport *request, guint number)
{
    const TsTimeline *timeline = request->storyboard->timeline;
    const TsStep *step = ts_timeline_step(timeline, number);
    if (request->handout) {
        g_autoptr(TsQuestion) question = ts_step_question(step);
        return question != NULL;
    }
    return request->steps != TS_STEPS_KEY || step->number == 0 || number + 1 == timeline->n_steps ||
           step->reason->flags & (TS_STEP_KEY | TS_STEP_FAILURE);
}

static GArray *choose_steps(const TsExport *request)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(guint));
    gboolean several =
        request->handout || request->steps != TS_STEPS_ONE || request->format == TS_EXPORT_HTML;
    if (request->rival || !several)
        return g_array_append_val(steps, request->step);
    guint n_steps = request->storyboard->timeline->n_steps;
    for (guint number = 0; number < n_steps && steps->len <= MOST_SLIDES; number++) {
        if (is_wanted(request, number))
            g_array_append_val(steps, number);
    }
    return steps;
}

static TsFrame frame_at(const TsExport *request, guint step, TsBox visible)
{
    return (TsFrame){
        .storyboard = request->storyboard,
        .step = step,
        .theme = request->theme,
        .visible = visible,
        .show_all = request->show_all,
    };
}

static TsScene *draw_view(const TsExport *request, guint step, TsBox visible)
{
    TsFrame frame = frame_at(request, step, visible);
    if (!request->rival)
        return ts_view_draw(request->view, &frame);
    TsFrame rival = frame;
    rival.storyboard = request->rival;
    rival.step = request->rival_step;
    return ts_comparison_draw(request->view, &frame, &rival);
}

/* Slides and comparisons carry their own titles. */
static gboolean needs_caption(const TsExport *request)
{
    return request->view != TS_VIEW_SLIDE && !request->rival;
}

static char *describe_step(const TsTimeline *timeline, guint number, guint shown_number)
{
    const TsStep *step = ts_timeline_step(timeline, number);
    g_autofree char *rules = ts_run_describe_rules(step->run);
    return g_strdup_printf(step->phase->is_ours
                               ? _("Step %u of %u · Tilescope's own phase · Rules: %s")
                               : _("Step %u of %u · Rules: %s"),
                           shown_number, timeline->n_steps - 1, rules);
}

static double widest_caption(const TsTimeline *timeline)
{
    double width = 0;
    for (guint i = 0; i < timeline->chapters->len; i++) {
        guint first = g_array_index(timeline->chapters, TsChapter, i).first;
        g_autofree char *caption = describe_step(timeline, first, timeline->n_steps - 1);
        width = fmax(width, ts_text_width((TsFont){CAPTION_SIZE, .mono = TRUE}, caption));
    }
    return width;
}

static void measure(TsPages *pages)
{
    const TsExport *request = pages->request;
    const TsTimeline *timeline = request->storyboard->timeline;
    /* Of all views only the listing changes its size from step to step. */
    gboolean varies = request->view == TS_VIEW_RANGES && !request->rival;
    gboolean every_step = varies && timeline->n_steps <= MOST_STEPS_MEASURED;
    guint n_measured = varies ? pages->steps->len : 1;
    for (guint i = 0; i < (every_step ? timeline->n_steps : n_measured); i++) {
        g_autoptr(TsScene) empty =
            draw_view(request, every_step ? i : ts_pages_step(pages, i), (TsBox){0});
        pages->width = fmax(pages->width, ceil(empty->width));
        pages->height = fmax(pages->height, ceil(empty->height));
    }
    if (needs_caption(request)) {
        pages->width = fmax(pages->width, fmax(460, ceil(widest_caption(timeline)))) + 2 * MARGIN;
        pages->height += 2 * MARGIN + CAPTION_HEIGHT;
    }
}

TsPages *ts_pages_new(const TsExport *request, GError **error)
{
    if (request->rival && request->format == TS_EXPORT_DOT) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            _("DOT cannot hold a comparison"));
        return NULL;
    }
    g_autoptr(TsPages) pages = g_new0(TsPages, 1);
    pages->request = request;
    pages->steps = choose_steps(request);
    guint n_pages = pages->steps->len;
    if (!n_pages) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            _("The pass makes no decision here that a worksheet could ask about"));
        return NULL;
    }
    if (request->handout) {
        pages->width = TS_WORKSHEET_WIDTH;
        pages->height = TS_WORKSHEET_HEIGHT;
    } else {
        measure(pages);
    }
    if (n_pages > 1 && n_pages * fmax(1, pages->width * pages->height / SLIDE_AREA) > MOST_SLIDES) {
        g_set_error(
            error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
            request->handout
                ? _("A worksheet holds at most %u questions. Choose a smaller function")
                : _("This export is larger than the limit of %u slides. Choose the key steps or "
                    "a single one"),
            MOST_SLIDES);
        return NULL;
    }
    return g_steal_pointer(&pages);
}

void ts_pages_free(TsPages *pages)
{
    g_array_unref(pages->steps);
    g_free(pages);
}

TsFrame ts_pages_frame(const TsPages *pages, guint page)
{
    return frame_at(pages->request, ts_pages_step(pages, page), TS_EVERYTHING);
}

static void draw_caption(TsScene *scene, const TsTimeline *timeline, guint number)
{
    double top = scene->height - CAPTION_HEIGHT;
    ts_scene_line(scene, (TsPoint){MARGIN, top}, (TsPoint){scene->width - MARGIN, top},
                  (TsPaint){.stroke = scene->theme->rule});

    g_autoptr(TsWords) headline = ts_step_headline(ts_timeline_step(timeline, number));
    ts_words_shorten(headline, (scene->width - 2 * MARGIN) / (HEADLINE_SIZE * TS_CELL_WIDTH));
    ts_scene_words(scene, (TsPoint){MARGIN, top + 16},
                   (TsFont){HEADLINE_SIZE, .mono = TRUE, .bold = TRUE}, headline);

    g_autofree char *caption = describe_step(timeline, number, number);
    ts_scene_text(scene, (TsPoint){MARGIN, top + 35},
                  (TsFont){CAPTION_SIZE, scene->theme->dim_text, .mono = TRUE}, caption);
}

TsScene *ts_pages_draw(const TsPages *pages, guint page)
{
    const TsExport *request = pages->request;
    if (request->handout)
        return ts_worksheet_draw(pages, page);
    guint step = ts_pages_step(pages, page);
    TsScene *view = draw_view(request, step, TS_EVERYTHING);
    if (!needs_caption(request))
        return view;

    TsScene *scene = ts_scene_new(request->theme, view->palette);
    scene->width = pages->width;
    scene->height = pages->height;
    double left =
        request->view == TS_VIEW_RANGES ? MARGIN : floor((pages->width - view->width) / 2);
    TsBox whole = {0, 0, pages->width, pages->height};
    ts_scene_embed(scene, view, (TsBox){-left, -MARGIN, whole.width, whole.height}, whole);
    draw_caption(scene, request->storyboard->timeline, step);
    return scene;
}

char *ts_pages_title(const TsPages *pages, guint page)
{
    const TsTimeline *timeline = pages->request->storyboard->timeline;
    g_autoptr(TsWords) headline =
        ts_step_headline(ts_timeline_step(timeline, ts_pages_step(pages, page)));
    return g_strdup(headline->text->str);
}

TsColour ts_pages_background(const TsPages *pages)
{
    return pages->request->transparent ? 0 : pages->request->theme->background;
}

gboolean ts_pages_go_on(const TsPages *pages, guint page, GCancellable *cancellable, GError **error)
{
    const TsExport *request = pages->request;
    if (request->progress)
        request->progress(page, pages->steps->len, request->progress_data);
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}
