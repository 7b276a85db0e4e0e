/* What must hold of every pass, on its lessons and on generated functions. */
#include "core/formats/lesson.h"
#include "core/tests/support.h"

#define N_SEEDS 40

static void assert_worded(TsWords *sentence, const TsStep *step)
{
    g_autoptr(TsWords) words = sentence;
    const char *text = words->text->str;
    if (!*text || !g_utf8_validate(text, -1, NULL) || strstr(text, "{0}") || strstr(text, "{1}") ||
        strstr(text, "{2}") || strstr(text, "{3}") || strstr(text, "{4}") || strstr(text, "{5}"))
        g_test_fail_printf("step %s reads \"%s\"", step->reason->id, text);
}

static void assert_question_worded(const TsStep *step)
{
    g_autoptr(TsQuestion) question = ts_step_question(step);
    if (!question)
        return;
    assert_worded(g_steal_pointer(&question->prompt), step);
    for (guint i = 0; i < question->choices->len; i++) {
        TsChoice *choice = g_ptr_array_index(question->choices, i);
        assert_worded(g_steal_pointer(&choice->label), step);
        assert_worded(g_steal_pointer(&choice->reply), step);
    }
}

static void assert_steps_explain_themselves(const TsTimeline *timeline)
{
    for (guint number = 0; number < timeline->n_steps; number++) {
        const TsStep *step = ts_timeline_step(timeline, number);
        assert_worded(ts_step_headline(step), step);
        assert_worded(ts_timeline_explanation(timeline, number), step);
        assert_question_worded(step);
        g_auto(GStrv) lines = g_strsplit(step->phase->pseudocode, "\n", -1);
        g_assert_cmpuint(step->reason->line, <=, g_strv_length(lines));
    }
}

static void describe_op(const TsFunction *function, const TsOp *op, guint step, GString *out)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    ts_words_add_op(words, function, op, step, TS_DETAIL_FULL);
    g_string_append_printf(out, "%s\n", words->text->str);
}

static GString *listing_of(const TsFunction *function)
{
    GString *text = g_string_new("");
    TS_FOR_EACH_LINE (op, function)
        describe_op(function, op, TS_FOREVER, text);
    return text;
}

static GString *listing_at(const TsRun *run, guint step)
{
    GString *text = g_string_new("");
    for (const TsPlacement *at = run->function->history->first; at; at = at->next) {
        if (ts_lifetime_holds(at->lifetime, step))
            describe_op(run->function, at->op, step, text);
    }
    return text;
}

static guint state_at(const TsRun *run, guint step)
{
    g_autoptr(GString) state = listing_at(run, step);
    for (guint id = 0; id < run->function->values->len; id++) {
        TsRef value = TS_VALUE(ts_function_value(run->function, id));
        g_string_append_printf(state, "%u %u %" G_GINT64_FORMAT "\n",
                               ts_facts_range_of(run->facts, value.value, step)->id,
                               ts_facts_at(run->facts, TS_FACT_INTERVAL, value, step, NULL, 0),
                               ts_fact_at(run->facts, TS_FACT_REGISTER, value, step).number);
    }
    return g_string_hash(state);
}

static void assert_state_ignores_the_way_there(const TsRun *run, GRand *random)
{
    guint n_steps = run->steps->len;
    g_autofree guint *forwards = g_new(guint, n_steps);
    for (guint step = 0; step < n_steps; step++)
        forwards[step] = state_at(run, step);
    for (guint step = n_steps; step-- > 0;) {
        guint jump = g_rand_int(random) % n_steps;
        g_assert_cmpuint(state_at(run, step), ==, forwards[step]);
        g_assert_cmpuint(state_at(run, jump), ==, forwards[jump]);
    }
}

static void assert_steps_lead_from_input_to_result(const TsRun *run, const TsFunction *input)
{
    g_autoptr(GString) first = listing_at(run, 0);
    g_autoptr(GString) before = listing_of(input);
    g_assert_cmpstr(first->str, ==, before->str);
    g_autoptr(GString) last = listing_at(run, run->steps->len - 1);
    g_autoptr(GString) after = listing_of(run->function);
    g_assert_cmpstr(last->str, ==, after->str);
}

static void assert_recording_changes_nothing(const TsRun *run, const TsFunction *input)
{
    g_autoptr(TsRun) silent = ts_run_new(input, &run->options, FALSE);
    g_assert_cmpint(silent->outcome, ==, run->outcome);
    if (run->outcome == TS_OUTCOME_REJECTED)
        return;
    g_autoptr(GString) recorded = g_string_new("");
    g_autoptr(GString) unrecorded = g_string_new("");
    input->module->format->print(run->function, recorded);
    input->module->format->print(silent->function, unrecorded);
    g_assert_cmpstr(recorded->str, ==, unrecorded->str);
}

static void check_timeline(const char *text, const TsOptions *options, GRand *random)
{
    g_autoptr(TsModule) module = ts_test_read(text);
    const TsFunction *function = ts_first_function_with_work(module, options);
    g_autoptr(TsTimeline) timeline = ts_timeline_new(function, options);
    assert_steps_explain_themselves(timeline);
    for (guint i = 0; i < timeline->n_runs; i++) {
        assert_steps_lead_from_input_to_result(timeline->runs[i], function);
        assert_recording_changes_nothing(timeline->runs[i], function);
        if (random)
            assert_state_ignores_the_way_there(timeline->runs[i], random);
    }

    const TsRun *last = timeline->runs[timeline->n_runs - 1];
    g_autofree char *result = ts_test_transform(text, options);
    if (ts_run_is_improved(last))
        g_assert_cmpint(last->outcome, ==, TS_OUTCOME_RIGHT);
    if (module->functions->len == 1)
        g_assert_cmpint(result != NULL, ==, last->outcome != TS_OUTCOME_REJECTED);
    if (result)
        ts_module_unref(ts_test_read(result));
}

static void check_every_way(const char *text, const TsPass *pass, GRand *random)
{
    check_timeline(text, &(TsOptions){pass, .rules = TS_RULES_CHECKED}, random);
    check_timeline(text, &(TsOptions){pass, .rules = TS_RULES_IMPROVED}, NULL);
    for (const TsSwitch *const *which = pass->switches; which && *which; which++)
        check_timeline(text, &(TsOptions){pass, TS_RULES_LLVM22, .off = {*which}}, NULL);
}

static void test_generated(gconstpointer data)
{
    const TsPass *pass = data;
    for (guint seed = 0; seed < N_SEEDS; seed++) {
        guint size = 10 << seed % 4;
        g_test_message("generate --pass %s --seed %u --size %u", pass->id, seed, size);
        g_autofree char *text = pass->generate(seed, size);
        g_autofree char *again = pass->generate(seed, size);
        g_assert_cmpstr(text, ==, again);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        check_every_way(text, pass, size <= 20 ? random : NULL);
    }
}

static void test_lesson(gconstpointer path)
{
    g_autoptr(TsSource) source = ts_test_load(path);
    g_autoptr(TsModule) module = ts_test_read(source->text.data);
    g_autoptr(TsLesson) lesson = ts_lesson_read(source);
    TsOptions options = lesson ? lesson->options : (TsOptions){0};
    const TsFunction *function = ts_first_function_with_work(module, &options);
    const TsPass *pass = ts_pass_for(function, &options);
    g_assert_nonnull(pass);
    check_every_way(source->text.data, pass, NULL);

    g_autoptr(TsTimeline) timeline = ts_timeline_new(function, &options);
    guint step = 0;
    g_assert_true(!lesson || !lesson->step || ts_timeline_find_step(timeline, lesson->step, &step));
    g_assert_true(strstr(path, "/template.") || (lesson && lesson->point && lesson->question));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        g_autofree char *name = g_strconcat("/generated/", (*pass)->id, NULL);
        g_test_add_data_func(name, *pass, test_generated);
    }
    g_autoptr(GPtrArray) paths = ts_test_inputs("examples");
    for (guint i = 0; i < paths->len; i++)
        g_test_add_data_func(g_strrstr(paths->pdata[i], "/examples/"), paths->pdata[i],
                             test_lesson);
    return g_test_run();
}
