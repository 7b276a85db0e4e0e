#include "core/passes/transform.h"

typedef struct {
    TsModule *module;
    TsModule *untouched; /* Read a second time, and only if a function needs a second run. */
    const TsOptions *options;
    GPtrArray *diagnostics;
} Job;

static void report_failure(Job *job, const TsRun *run, TsSeverity severity)
{
    const TsOp *culprit = ts_step_focus(run->failure);
    g_autoptr(TsWords) headline = ts_step_headline(run->failure);
    g_autoptr(TsWords) explanation = ts_step_explanation(run->failure);
    g_ptr_array_add(job->diagnostics,
                    ts_diagnostic_new(severity, culprit ? culprit->span : run->function->name_span,
                                      headline->text->str, explanation->text->str));
}

static void report_note(Job *job, const TsRun *run, const char *message)
{
    g_ptr_array_add(job->diagnostics,
                    ts_diagnostic_new(TS_NOTE, run->function->name_span, message, NULL));
}

static void report_notes_of_pass(Job *job, TsRun *run)
{
    while (run->diagnostics->len)
        g_ptr_array_add(job->diagnostics, g_ptr_array_steal_index(run->diagnostics, 0));
}

static TsRun *run_improved(Job *job, guint index, const TsPass *pass)
{
    if (!job->untouched)
        job->untouched = ts_module_read(job->module->source, NULL);
    TsOptions options = *job->options;
    options.rules = TS_RULES_IMPROVED;
    TsFunction *function = g_steal_pointer(&job->untouched->functions->pdata[index]);
    return ts_run_new_take(function, pass, &options, FALSE);
}

/* The run whose result may be printed, or NULL. */
static TsRun *run_function(Job *job, guint index, const TsPass *pass)
{
    TsFunction *function = g_steal_pointer(&job->module->functions->pdata[index]);
    g_autoptr(TsRun) run = ts_run_new_take(function, pass, job->options, FALSE);
    if (run->outcome != TS_OUTCOME_REJECTED)
        report_notes_of_pass(job, run);
    if (run->outcome == TS_OUTCOME_RIGHT)
        return g_steal_pointer(&run);
    if (run->outcome == TS_OUTCOME_WRONG && job->options->rules == TS_RULES_LLVM22) {
        report_failure(job, run, TS_WARNING);
        return g_steal_pointer(&run);
    }

    g_autoptr(TsRun) improved = ts_run_is_improved(run) ? NULL : run_improved(job, index, pass);
    gboolean improved_is_right = improved && improved->outcome == TS_OUTCOME_RIGHT;
    if (run->outcome == TS_OUTCOME_WRONG && improved_is_right) {
        report_failure(job, run, TS_NOTE);
        report_note(job, run,
                    _("The result of LLVM's rules is wrong, so that of the improved rules is "
                      "printed"));
        return g_steal_pointer(&improved);
    }
    report_failure(job, run, TS_ERROR);
    report_notes_of_pass(job, run);
    if (improved_is_right)
        report_note(job, run, _("The improved rules accept this function: try --rules improved"));
    return NULL;
}

/* The pass for each function, or NULL. */
static const TsPass **choose_passes(const TsModule *module, const TsFunction *only,
                                    const TsOptions *options)
{
    const GPtrArray *functions = module->functions;
    const TsPass **passes = g_new0(const TsPass *, functions->len);
    const TsPass *inviting = NULL;
    for (guint i = 0; i < functions->len; i++) {
        if (!only || only == functions->pdata[i])
            passes[i] = ts_pass_for(functions->pdata[i], options);
        if (!only && passes[i] && passes[i]->joins_in)
            inviting = passes[i];
    }
    for (guint i = 0; inviting && i < functions->len; i++) {
        if (!passes[i] && inviting->joins_in(functions->pdata[i]))
            passes[i] = inviting;
    }
    return passes;
}

static gboolean is_last(const TsPass *const *passes, guint index, guint n_functions)
{
    while (++index < n_functions && !passes[index])
        continue;
    return index == n_functions;
}

GString *ts_transform(TsModule *module, const TsFunction *only, const TsOptions *options,
                      GPtrArray *diagnostics)
{
    return ts_transform_to(NULL, module, only, options, diagnostics);
}

GString *ts_transform_to(const TsDrain *drain, TsModule *module, const TsFunction *only,
                         const TsOptions *options, GPtrArray *diagnostics)
{
    Job job = {module, NULL, options, diagnostics};
    TsText source = module->source->text;
    g_autoptr(GString) out = g_string_new("");
    const char *copied = source.data;
    g_autofree const TsPass **passes = choose_passes(module, only, options);
    gboolean failed = FALSE;

    for (guint i = 0; i < module->functions->len; i++) {
        if (!passes[i])
            continue;
        g_autoptr(TsRun) run = run_function(&job, i, passes[i]);
        failed |= !run;
        if (failed || !run->function->changed)
            continue;
        TsSpan span = run->function->span;
        ts_text_append(out, ts_text_between(copied, source.data + span.offset));
        run->function->drain = is_last(passes, i, module->functions->len) ? drain : NULL;
        module->format->print(run->function, out);
        copied = source.data + span.offset + span.length;
    }
    ts_text_append(out, ts_text_between(copied, ts_text_end(source)));

    g_ptr_array_set_size(module->functions, 0);
    g_clear_pointer(&job.untouched, ts_module_unref);
    return failed ? NULL : g_steal_pointer(&out);
}
