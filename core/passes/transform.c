#include "core/passes/transform.h"

#include "core/base/both.h"

typedef struct {
    TsModule *module;
    TsModule *untouched; /* Read a second time, and only if a function needs a second run. */
    const TsOptions *options;
    GPtrArray *diagnostics;
    GString *out;
    const char *copied;   /* The source up to here is accounted for in `out`. */
    const TsDrain *drain; /* NULL until the last function. */
    gboolean failed;
} Job;

/* One function's turn. */
typedef struct {
    Job *job;
    TsRun *run;
} Turn;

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

static void print_result(Job *job, TsFunction *function)
{
    if (job->failed || !function->changed)
        return;
    const char *start = job->module->source->text.data + function->span.offset;
    ts_text_append(job->out, ts_text_between(job->copied, start));
    function->drain = job->drain;
    job->module->format->print(function, job->out);
    job->copied = start + function->span.length;
}

static void print_turn(gpointer turn)
{
    print_result(((Turn *)turn)->job, ((Turn *)turn)->run->function);
}

static void check_turn(gpointer turn)
{
    ts_run_finish(((Turn *)turn)->run);
}

/* LLVM 22's result is printed even if it is wrong, so printing need not wait for the check. */
static void print_and_check(Job *job, TsRun *run)
{
    ts_do_both(run->function->ops->len >= TS_OPS_WORTH_A_THREAD, check_turn, print_turn,
               &(Turn){job, run});
    if (run->outcome == TS_OUTCOME_WRONG)
        report_failure(job, run, TS_WARNING);
}

/* After a rejection or a wrong result. */
static void fall_back(Job *job, guint index, TsRun *run)
{
    g_autoptr(TsRun) improved =
        ts_run_is_improved(run) ? NULL : run_improved(job, index, run->pass);
    gboolean improved_is_right = improved && improved->outcome == TS_OUTCOME_RIGHT;
    if (run->outcome == TS_OUTCOME_WRONG && improved_is_right) {
        report_failure(job, run, TS_NOTE);
        report_note(job, run,
                    _("The result of LLVM's rules is wrong, so that of the improved rules is "
                      "printed"));
        print_result(job, improved->function);
        return;
    }
    report_failure(job, run, TS_ERROR);
    report_notes_of_pass(job, run);
    if (improved_is_right)
        report_note(job, run, _("The improved rules accept this function: try --rules improved"));
    job->failed = TRUE;
}

static void transform_function(Job *job, guint index, const TsPass *pass)
{
    TsFunction *function = g_steal_pointer(&job->module->functions->pdata[index]);
    g_autoptr(TsRun) run = ts_run_start(function, pass, job->options, FALSE);
    if (run->outcome != TS_OUTCOME_REJECTED)
        report_notes_of_pass(job, run);
    if (run->outcome == TS_OUTCOME_RIGHT && job->options->rules == TS_RULES_LLVM22) {
        print_and_check(job, run);
        return;
    }
    ts_run_finish(run);
    if (run->outcome == TS_OUTCOME_RIGHT)
        print_result(job, run->function);
    else
        fall_back(job, index, run);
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
    TsText source = module->source->text;
    g_autoptr(GString) out = g_string_new("");
    Job job = {module, NULL, options, diagnostics, out, source.data, NULL, FALSE};
    g_autofree const TsPass **passes = choose_passes(module, only, options);

    for (guint i = 0; i < module->functions->len; i++) {
        if (!passes[i])
            continue;
        job.drain = is_last(passes, i, module->functions->len) ? drain : NULL;
        transform_function(&job, i, passes[i]);
    }
    ts_text_append(out, ts_text_between(job.copied, ts_text_end(source)));

    g_ptr_array_set_size(module->functions, 0);
    g_clear_pointer(&job.untouched, ts_module_unref);
    return job.failed ? NULL : g_steal_pointer(&out);
}
