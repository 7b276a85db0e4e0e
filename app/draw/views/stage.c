#include "app/draw/views/stage.h"

/* Of a longer list only the start is marked, so that a step's cost stays bounded. */
#define MAX_MARKED_ITEMS 200
#define MAX_TOOLTIP_CELLS 400
#define MAX_STEPS_BACK 16

static void emphasise(TsStage *stage, gconstpointer thing, TsEmphasis emphasis)
{
    g_hash_table_insert(stage->emphases, (gpointer)thing, GUINT_TO_POINTER(emphasis));
}

static void emphasise_one(TsStage *stage, TsRef ref, TsEmphasis emphasis)
{
    if (ref.kind == TS_REF_VALUE)
        emphasise(stage, ts_stage_range_of(stage, ref.value), emphasis);
    else if (ref.kind == TS_REF_OP || ref.kind == TS_REF_LINE)
        emphasise(stage, ref.op, emphasis);
    else if (ref.kind == TS_REF_BLOCK)
        emphasise(stage, ref.block, emphasis);
    else if (ref.kind == TS_REF_EDGE)
        emphasise(stage, ref.edge, emphasis);
    else if (ref.kind == TS_REF_REGISTER)
        emphasise(stage, ref.reg, emphasis);
}

static const TsPlacement *find_focus(const TsStage *stage, const TsStep *step)
{
    const TsOp *op = ts_step_focus(step);
    /* A selection may be left over from the timeline's other run. */
    if (!op || op->id >= stage->function->ops->len || ts_function_op(stage->function, op->id) != op)
        return NULL;
    return ts_history_placement(stage->function->history, op, stage->now);
}

static const TsPlacement *find_place(const TsStage *stage, TsRef ref)
{
    return find_focus(stage, &(TsStep){.run = stage->step->run, .refs = &ref, .n_refs = 1});
}

static void emphasise_step(TsStage *stage)
{
    const TsStep *step = stage->step;
    for (const TsRef *ref = step->refs; ref < step->refs + step->n_refs; ref++) {
        if (ref->kind == TS_REF_PATH)
            stage->path = *ref;
        else if (ref->kind == TS_REF_LIST)
            for (guint i = 0; i < MIN(ref->length, MAX_MARKED_ITEMS); i++)
                emphasise_one(stage, ref->items[i], TS_EMPHASIS_CONCERNED);
        else
            emphasise_one(stage, *ref, TS_EMPHASIS_CONCERNED);
    }
    stage->focus = find_focus(stage, step);
    if (stage->focus)
        emphasise(stage, stage->focus->op,
                  step->reason->flags & TS_STEP_FAILURE ? TS_EMPHASIS_CULPRIT
                                                        : TS_EMPHASIS_CONCERNED);
}

/* The views scroll to where the next step takes place, but do not give it away by marking it. */
static void emphasise_choices(TsStage *stage, const TsQuestion *question)
{
    const TsRun *run = stage->step->run;
    if (stage->now + 1 < run->steps->len)
        stage->focus = find_focus(stage, ts_run_step(run, stage->now + 1));
    for (guint i = 0; i < question->prompt->marks->len; i++)
        emphasise_one(stage, g_array_index(question->prompt->marks, TsMark, i).ref,
                      TS_EMPHASIS_CONCERNED);
    for (guint i = 0; i < question->choices->len; i++) {
        TsRef ref = ((const TsChoice *)question->choices->pdata[i])->ref;
        emphasise_one(stage, ref, TS_EMPHASIS_CHOICE);
        if (!stage->focus)
            stage->focus = find_place(stage, ref);
    }
}

void ts_stage_init(TsStage *stage, const TsFrame *frame)
{
    const TsLayout *layout = ts_storyboard_layout(frame->storyboard, frame->step);
    const TsStep *step = ts_timeline_step(frame->storyboard->timeline, frame->step);
    *stage = (TsStage){
        .frame = frame,
        .layout = layout,
        .step = step,
        .now = step->number,
        .function = layout->run->function,
        .facts = layout->run->facts,
        .theme = frame->theme,
        .scene = ts_scene_new(frame->theme, &layout->palette),
        .emphases = g_hash_table_new(NULL, NULL),
    };
    stage->scene->selection = frame->selection;
    if (frame->question)
        emphasise_choices(stage, frame->question);
    else
        emphasise_step(stage);
    if (frame->focus_selection)
        stage->target = find_place(stage, frame->selection);
    if (!stage->target)
        stage->target = stage->focus;
    /* A step that takes place nowhere leaves the views where they were. */
    for (guint back = 1; !stage->target && back <= MIN(stage->now, MAX_STEPS_BACK); back++)
        stage->target = find_focus(stage, ts_run_step(layout->run, stage->now - back));
}

void ts_stage_clear(TsStage *stage)
{
    g_clear_pointer(&stage->scene, ts_scene_free);
    g_hash_table_unref(stage->emphases);
}

TsEmphasis ts_stage_emphasis(const TsStage *stage, gconstpointer thing)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(stage->emphases, thing));
}

const TsValue *ts_stage_choice_in(const TsStage *stage, const TsValue *range)
{
    if (ts_stage_emphasis(stage, range) != TS_EMPHASIS_CHOICE)
        return range;
    const GPtrArray *choices = stage->frame->question->choices;
    for (guint i = 0; i < choices->len; i++) {
        TsRef ref = ((const TsChoice *)choices->pdata[i])->ref;
        if (ref.kind == TS_REF_VALUE && ts_stage_range_of(stage, ref.value) == range)
            return ref.value;
    }
    return range;
}

TsPaint ts_stage_paint(const TsStage *stage, TsEmphasis emphasis)
{
    const TsTheme *theme = stage->theme;
    TsColour accent = theme->tones[TS_TONE_ACCENT];
    switch (emphasis) {
    case TS_EMPHASIS_CONCERNED:
        return (TsPaint){.fill = theme->highlight};
    case TS_EMPHASIS_CULPRIT:
        return (TsPaint){.fill = theme->failure, .stroke = theme->tones[TS_TONE_BAD], .width = 1.5};
    case TS_EMPHASIS_CHOICE:
        return (TsPaint){.fill = ts_colour_fade(accent, 0.08),
                         .stroke = accent,
                         .width = 1.5,
                         .dash = TS_DASHED};
    default:
        return (TsPaint){0};
    }
}

gboolean ts_stage_is_selected(const TsStage *stage, TsRef thing)
{
    TsRef selection = stage->frame->selection;
    if (selection.kind == TS_REF_VALUE && thing.kind == TS_REF_VALUE)
        return ts_stage_range_of(stage, selection.value) == ts_stage_range_of(stage, thing.value);
    return selection.kind != TS_REF_NONE && ts_ref_equal(selection, thing);
}

TsWords *ts_stage_name(const TsStage *stage, TsRef ref)
{
    TsWords *words = ts_stage_words(stage);
    ts_words_add_ref(words, ref);
    return words;
}

char *ts_stage_full_text(const TsStage *stage, const TsOp *op)
{
    g_autoptr(TsWords) words = ts_stage_words(stage);
    ts_words_add_op(words, stage->function, op, stage->now, TS_DETAIL_FULL);
    ts_words_shorten(words, MAX_TOOLTIP_CELLS);
    return g_strdup(words->text->str);
}

void ts_stage_draw_move(const TsStage *stage, TsPoint from, TsPoint to, double bow)
{
    TsColour colour = stage->theme->tones[TS_TONE_ACCENT];
    double side = bow < 0 ? MIN(from.x, to.x) + bow : MAX(from.x, to.x) + bow;
    TsPoint curve[] = {from, {side, from.y}, {side, to.y}, {to.x + (bow < 0 ? -6 : 6), to.y}};
    ts_scene_path(stage->scene, TS_PATH_CURVES, curve, G_N_ELEMENTS(curve),
                  (TsPaint){.stroke = colour, .width = 2});
    ts_scene_circle(stage->scene, from, 2.5, (TsPaint){.fill = colour});
    ts_scene_arrowhead(stage->scene, curve[2], to, 9, colour);
}
