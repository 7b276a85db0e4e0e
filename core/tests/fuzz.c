/* The target of `./dev fuzz`: reads any bytes, and runs and words the passes under all rules. */
#include "core/formats/lesson.h"
#include "core/passes/transform.h"
#include "core/trace/timeline.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static void word_everything(const TsFunction *function, const TsOptions *options)
{
    g_autoptr(TsTimeline) timeline = ts_timeline_new(function, options);
    for (guint number = 0; number < timeline->n_steps; number++) {
        const TsStep *step = ts_timeline_step(timeline, number);
        g_autoptr(TsWords) headline = ts_step_headline(step);
        g_autoptr(TsWords) explanation = ts_timeline_explanation(timeline, number);
        g_autoptr(TsQuestion) question = ts_step_question(step);
        g_assert(g_utf8_validate(headline->text->str, -1, NULL));
        g_assert(!question || g_utf8_validate(question->prompt->text->str, -1, NULL));
        g_assert(g_utf8_validate(explanation->text->str, -1, NULL));
    }
    const TsFunction *result = timeline->runs[0]->function;
    g_autoptr(TsWords) listing = ts_words_new(NULL);
    for (const TsPlacement *at = result->history->first; at; at = at->next)
        ts_words_add_op(listing, result, at->op, 0, TS_DETAIL_FULL);
    g_assert(g_utf8_validate(listing->text->str, -1, NULL));
}

/* The input's length picks the options, so that one run covers them all. */
static TsOptions choose_options(const TsModule *module, size_t size)
{
    TsOptions options = {.rules = size % 2 ? TS_RULES_CHECKED : TS_RULES_IMPROVED};
    if (module->format == &ts_mir_format && size / 2 % 2)
        options.pass = ts_pass_find("amx-fast");
    const TsFunction *function = ts_first_function_with_work(module, &options);
    const TsPass *pass = function ? ts_pass_for(function, &options) : NULL;
    for (guint i = 0; pass && pass->switches && pass->switches[i]; i++)
        ts_options_set(&options, pass->switches[i], size / 4 % 8 != i);
    return options;
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(TsSource) source = ts_source_new("fuzz", (const char *)data, size);
    g_autoptr(TsLesson) lesson = ts_lesson_read(source);
    g_assert(!lesson || g_utf8_validate(lesson->title, -1, NULL));
    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);
    TsDiagnostic *error = NULL;
    g_autoptr(TsModule) module = ts_module_read(source, &error);

    if (module) {
        TsOptions options = choose_options(module, size);
        if (module->functions->len)
            word_everything(ts_first_function_with_work(module, &options), &options);
        g_autoptr(GString) result = ts_transform(module, NULL, &options, diagnostics);
        g_assert(result || diagnostics->len > 0);
    } else {
        g_ptr_array_add(diagnostics, error);
    }
    g_autoptr(GString) messages = g_string_new("");
    for (guint i = 0; i < diagnostics->len; i++)
        ts_diagnostic_print(g_ptr_array_index(diagnostics, i), source, messages);
    return 0;
}
