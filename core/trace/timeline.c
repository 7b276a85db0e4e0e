#include "core/trace/timeline.h"

static void add_run(TsTimeline *timeline, TsRun *run)
{
    timeline->runs[timeline->n_runs++] = run;
    GArray *chapters = timeline->chapters;
    for (guint i = 0; i < run->steps->len; i++, timeline->n_steps++) {
        const TsPhase *phase = ts_run_step(run, i)->phase;
        if (i == 0 || phase != ts_run_step(run, i - 1)->phase) {
            TsChapter chapter = {phase, run, timeline->n_steps, 0};
            g_array_append_val(chapters, chapter);
        }
        g_array_index(chapters, TsChapter, chapters->len - 1).last = timeline->n_steps;
    }
}

TsTimeline *ts_timeline_new(const TsFunction *function, const TsOptions *options)
{
    TsTimeline *timeline = g_atomic_rc_box_new0(TsTimeline);
    timeline->options = *options;
    timeline->chapters = g_array_new(FALSE, FALSE, sizeof(TsChapter));
    TsRun *first = ts_run_new(function, options, TRUE);
    add_run(timeline, first);

    TsOptions improved = *options;
    improved.rules = TS_RULES_IMPROVED;
    if (first->outcome == TS_OUTCOME_WRONG && options->rules == TS_RULES_CHECKED) {
        add_run(timeline, ts_run_new(function, &improved, TRUE));
    } else if (first->outcome == TS_OUTCOME_REJECTED && !ts_run_is_improved(first)) {
        g_autoptr(TsRun) trial = ts_run_new(function, &improved, FALSE);
        timeline->improved_would_accept = trial->outcome == TS_OUTCOME_RIGHT;
    }
    return timeline;
}

TsTimeline *ts_timeline_ref(TsTimeline *timeline)
{
    return g_atomic_rc_box_acquire(timeline);
}

static void timeline_clear(gpointer data)
{
    TsTimeline *timeline = data;
    for (guint i = 0; i < timeline->n_runs; i++)
        ts_run_free(timeline->runs[i]);
    g_array_unref(timeline->chapters);
}

void ts_timeline_unref(TsTimeline *timeline)
{
    g_atomic_rc_box_release_full(timeline, timeline_clear);
}

const TsStep *ts_timeline_step(const TsTimeline *timeline, guint number)
{
    g_assert(number < timeline->n_steps);
    guint in_first = timeline->runs[0]->steps->len;
    return number < in_first ? ts_run_step(timeline->runs[0], number)
                             : ts_run_step(timeline->runs[1], number - in_first);
}

guint ts_timeline_chapter_of(const TsTimeline *timeline, guint number)
{
    guint index = timeline->chapters->len - 1;
    while (g_array_index(timeline->chapters, TsChapter, index).first > number)
        index--;
    return index;
}

TsWords *ts_timeline_explanation(const TsTimeline *timeline, guint number)
{
    const TsStep *step = ts_timeline_step(timeline, number);
    if (step->number == 0 && number > 0) {
        TsWords *words = ts_words_new(NULL);
        TS_SAY(words, _("That result was wrong, so a second run starts from the input. It follows "
                        "the improved rules, which are Tilescope's own."));
        return words;
    }
    TsWords *words = ts_step_explanation(step);
    if (step != timeline->runs[0]->failure || ts_run_is_improved(step->run))
        return words;
    if (timeline->n_runs > 1)
        TS_SAY(words, _("The steps go on with the improved rules."));
    else if (timeline->improved_would_accept)
        TS_SAY(words, _("The improved rules accept this function."));
    else if (step->run->outcome == TS_OUTCOME_REJECTED)
        TS_SAY(words, _("The improved rules do not accept it either."));
    return words;
}

gboolean ts_timeline_find_step(const TsTimeline *timeline, const char *name, guint *number)
{
    guint64 parsed = timeline->n_steps - 1;
    if (g_str_equal(name, "last") ||
        g_ascii_string_to_unsigned(name, 10, 0, timeline->n_steps - 1, &parsed, NULL)) {
        *number = parsed;
        return TRUE;
    }
    for (guint i = 0; i < timeline->n_steps; i++) {
        const TsStep *step = ts_timeline_step(timeline, i);
        if (g_str_equal(step->phase->id, name) || g_str_equal(step->reason->id, name)) {
            *number = i;
            return TRUE;
        }
    }
    return FALSE;
}

const TsFunction *ts_first_function_with_work(const TsModule *module, const TsOptions *options)
{
    for (guint i = 0; i < module->functions->len; i++) {
        if (ts_pass_for(g_ptr_array_index(module->functions, i), options))
            return g_ptr_array_index(module->functions, i);
    }
    return module->functions->len ? g_ptr_array_index(module->functions, 0) : NULL;
}

/* The next key decision or failure after `number`; n_steps if there is none. */
static guint next_decision(const TsTimeline *timeline, guint number)
{
    do
        number++;
    while (number < timeline->n_steps &&
           !(ts_timeline_step(timeline, number)->reason->flags & (TS_STEP_KEY | TS_STEP_FAILURE)));
    return number;
}

static gboolean read_alike(const TsStep *left, const TsStep *right)
{
    g_autoptr(TsWords) left_words = ts_step_headline(left);
    g_autoptr(TsWords) right_words = ts_step_headline(right);
    return g_string_equal(left_words->text, right_words->text);
}

TsParting ts_timelines_part(const TsTimeline *left, const TsTimeline *right)
{
    guint a = next_decision(left, 0);
    guint b = next_decision(right, 0);
    while (a < left->n_steps && b < right->n_steps &&
           read_alike(ts_timeline_step(left, a), ts_timeline_step(right, b))) {
        a = next_decision(left, a);
        b = next_decision(right, b);
    }
    return (TsParting){a < left->n_steps || b < right->n_steps, MIN(a, left->n_steps - 1),
                       MIN(b, right->n_steps - 1)};
}
