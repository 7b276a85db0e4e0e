/* A page of a worksheet: the slide before a decision, the choices, and room for the reason. */
#include "app/draw/export/pages.h"

#define MARGIN 48.0
#define SLIDE_TOP 62.0
#define CHOICE_SIZE 13.0
#define CHOICE_HEIGHT 24.0
#define BOX_SIDE 13.0
#define LONGEST_CHOICE 44
#define TEXT_WIDTH (TS_WORKSHEET_WIDTH - 2 * MARGIN)
#define REASON_HEIGHT 76.0

static void draw_heading(TsScene *scene, const TsPages *pages, guint page)
{
    const double y = 40;
    gboolean is_key = pages->request->handout == TS_HANDOUT_KEY;
    ts_scene_printf(scene, (TsPoint){MARGIN, y}, (TsFont){17, .bold = TRUE},
                    is_key ? _("Answer %u of %u") : _("Question %u of %u"), page + 1,
                    pages->steps->len);
    if (is_key || page > 0)
        return;
    double right = TS_WORKSHEET_WIDTH - MARGIN;
    ts_scene_text(scene, (TsPoint){right - 268, y}, (TsFont){14, .align = TS_ALIGN_RIGHT},
                  _("Name:"));
    ts_scene_line(scene, (TsPoint){right - 260, y + 8}, (TsPoint){right, y + 8},
                  (TsPaint){.stroke = scene->theme->line});
}

static void draw_choice(TsScene *scene, TsPoint at, TsFont font, const TsChoice *choice,
                        gboolean ticked)
{
    ts_scene_rect(scene, (TsBox){at.x, at.y - BOX_SIDE / 2, BOX_SIDE, BOX_SIDE}, 2,
                  (TsPaint){.stroke = scene->theme->text});
    TsPoint tick[] = {{at.x + 2.5, at.y}, {at.x + 5.5, at.y + 4}, {at.x + 14, at.y - 8}};
    if (ticked)
        ts_scene_path(scene, TS_PATH_LINES, tick, G_N_ELEMENTS(tick),
                      (TsPaint){.stroke = scene->theme->tones[TS_TONE_GOOD], .width = 2.5});
    ts_scene_words(scene, (TsPoint){at.x + BOX_SIDE + 7, at.y}, font, choice->label);
}

/* Flows the choices into rows, and returns the height that they take. */
static double draw_choices(TsScene *scene, double top, const TsQuestion *question, gboolean is_key)
{
    const TsFont font = {CHOICE_SIZE, .mono = TRUE};
    TsPoint at = {MARGIN, top + CHOICE_HEIGHT / 2};
    for (guint i = 0; i < question->choices->len; i++) {
        const TsChoice *choice = g_ptr_array_index(question->choices, i);
        ts_words_shorten(choice->label, LONGEST_CHOICE);
        double width = BOX_SIDE + 7 + ts_text_width(font, choice->label->text->str);
        if (at.x + width > MARGIN + TEXT_WIDTH)
            at = (TsPoint){MARGIN, at.y + CHOICE_HEIGHT};
        draw_choice(scene, at, font, choice, is_key && choice->is_right);
        at.x += width + 28;
    }
    return at.y + CHOICE_HEIGHT / 2 - top;
}

static void draw_blank_reason(TsScene *scene, double top)
{
    ts_scene_text(scene, (TsPoint){MARGIN, top + 16}, (TsFont){.size = 14}, _("Why?"));
    for (int line = 1; line <= 2; line++) {
        double y = top + 28 * line - 2;
        ts_scene_line(scene, (TsPoint){MARGIN, y}, (TsPoint){MARGIN + TEXT_WIDTH, y},
                      (TsPaint){.stroke = scene->theme->line, .width = 0.6});
    }
}

TsScene *ts_worksheet_draw(const TsPages *pages, guint page)
{
    TsFrame frame = ts_pages_frame(pages, page);
    const TsStep *decision = ts_timeline_step(frame.storyboard->timeline, frame.step--);
    g_autoptr(TsQuestion) question = ts_step_question(decision);
    frame.question = question;
    TsScene *slide = ts_view_draw(TS_VIEW_SLIDE, &frame);
    gboolean is_key = pages->request->handout == TS_HANDOUT_KEY;

    TsScene *scene = ts_scene_new(frame.theme, slide->palette);
    scene->width = pages->width;
    scene->height = pages->height;
    draw_heading(scene, pages, page);

    /* The slide gets the room that the choices leave. */
    g_autoptr(TsScene) trial = ts_scene_new(frame.theme, NULL);
    double reason_top = pages->height - REASON_HEIGHT - 20;
    double choices_top = reason_top - draw_choices(trial, 0, question, FALSE);
    double scale = MIN(TEXT_WIDTH / slide->width, (choices_top - 10 - SLIDE_TOP) / slide->height);
    TsBox place = {(pages->width - slide->width * scale) / 2, SLIDE_TOP, slide->width * scale,
                   slide->height * scale};
    ts_scene_embed(scene, slide, (TsBox){0, 0, slide->width, slide->height}, place);
    ts_scene_rect(scene, place, 0, (TsPaint){.stroke = frame.theme->rule});

    draw_choices(scene, choices_top, question, is_key);
    if (is_key) {
        g_autoptr(TsWords) reason = ts_step_explanation(decision);
        ts_scene_paragraph(scene, (TsPoint){MARGIN, reason_top + 6}, TEXT_WIDTH,
                           (TsFont){.size = 14}, reason);
    } else {
        draw_blank_reason(scene, reason_top);
    }
    return scene;
}
