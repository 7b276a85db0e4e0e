#include "core/trace/run.h"

#include "core/ir/analysis.h"

static const TsPhase input_phase = {
    .id = "input",
    .title = N_("The input"),
    .short_title = N_("Input"),
    .pseudocode = "",
};

static void introduce_pass(TsWords *words, const TsStep *step)
{
    TS_SAY(words, _(step->run->pass->introduction));
}

static const TsReason input = {
    .id = "input",
    .headline = N_("@{0} before the pass"),
    .explain = introduce_pass,
};

static void explain_no_work(TsWords *words, const TsStep *step)
{
    const TsPass *chosen = step->run->options.pass;
    if (chosen)
        TS_SAY(words, _("The chosen pass, {0}, finds no values of its kind in this function."),
               TS_CODE(ts_text(chosen->id)));
    else
        TS_SAY(words, _("No pass applies. Tilescope looks for SME tiles in MLIR, for AMX "
                        "instructions in LLVM IR and MIR, and for small integer vectors in LLVM IR "
                        "for AMDGPU."));
}

static const TsReason no_work = {
    .id = "no-work",
    .headline = N_("Nothing to do in @{0}"),
    .explain = explain_no_work,
};

static void run_pass(TsRun *run)
{
    const TsPass *pass = run->pass;
    if (pass && pass->survey && run->recording)
        pass->survey(run);
    TS_STEP(run, pass ? &input : &no_work, TS_CODE(run->function->name));
    if (!pass)
        return;

    if (pass->prepare)
        pass->prepare(run);
    if (run->outcome != TS_OUTCOME_RIGHT)
        return;
    run->input = ts_snapshot_new(run->function);
    pass->transform(run);
}

TsRun *ts_run_start(TsFunction *function, const TsPass *pass, const TsOptions *options,
                    gboolean recording)
{
    TsRun *run = g_new(TsRun, 1);
    *run = (TsRun){
        .pass = pass,
        .options = *options,
        .recording = recording,
        .function = function,
        .steps = g_ptr_array_new(),
        .facts = ts_facts_new(),
        .totals = g_array_new(FALSE, FALSE, sizeof(TsTotal)),
        .diagnostics = g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free),
        .phase = &input_phase,
        .arena = ts_arena_new(),
    };
    ts_module_ref(function->module);
    if (ts_run_is_improved(run))
        run->options.off[0] = NULL;

    if (recording)
        ts_history_start(function);
    run_pass(run);
    return run;
}

void ts_run_finish(TsRun *run)
{
    if (run->pass && run->outcome == TS_OUTCOME_RIGHT)
        run->pass->check(run, run->input, run->function);
    if (run->recording)
        ts_history_finish(run->function->history);
    ts_facts_finish(run->facts);
    g_clear_pointer(&run->input, ts_snapshot_free);
}

TsRun *ts_run_new_take(TsFunction *function, const TsPass *pass, const TsOptions *options,
                       gboolean recording)
{
    TsRun *run = ts_run_start(function, pass, options, recording);
    ts_run_finish(run);
    return run;
}

TsRun *ts_run_new(const TsFunction *function, const TsOptions *options, gboolean recording)
{
    return ts_run_new_take(ts_function_clone(function), ts_pass_for(function, options), options,
                           recording);
}

void ts_run_free(TsRun *run)
{
    TsModule *module = run->function->module;
    ts_function_free(run->function);
    ts_function_free(run->original);
    ts_module_unref(module);
    g_ptr_array_unref(run->steps);
    ts_facts_free(run->facts);
    g_array_unref(run->totals);
    g_ptr_array_unref(run->diagnostics);
    ts_arena_free(run->arena);
    g_free(run);
}

char *ts_run_describe_rules(const TsRun *run)
{
    g_autoptr(GString) off = g_string_new("");
    const TsSwitch *const *which = run->pass ? run->pass->switches : NULL;
    for (; which && *which; which++) {
        if (!ts_run_is_on(run, *which))
            g_string_append_printf(off, "%s%s", off->len ? ", " : "", (*which)->id);
    }
    g_autofree char *rules = off->len ? g_strdup_printf(_("LLVM 22, without %s"), off->str)
                                      : g_strdup(ts_rules_title(run->options.rules));
    /* LLVM runs the pass on another form of the program, where its result may differ. */
    const TsFormat *format = run->function->module->format;
    if (run->pass && run->pass->reference.format != format && !ts_run_is_improved(run))
        return g_strdup_printf(_("%s, on %s as written"), rules, format->title);
    return g_steal_pointer(&rules);
}

char *ts_total_describe(const TsTotal *total)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    /* Translators: a label and its count, as in "Spills: 2". */
    TS_SAY(words, C_("total", "{0}: {1}"), TS_TAG(total->tag), TS_NUMBER(total->count));
    return g_strdup(words->text->str);
}

void ts_run_begin_phase(TsRun *run, const TsPhase *phase)
{
    run->phase = phase;
}

void ts_run_set_total(TsRun *run, const TsTag *tag, gint64 count)
{
    guint place = 0;
    while (place < run->totals->len && g_array_index(run->totals, TsTotal, place).tag != tag)
        place++;
    g_array_set_size(run->totals, MAX(run->totals->len, place + 1));
    g_array_index(run->totals, TsTotal, place) = (TsTotal){tag, count};
}

void ts_run_note(TsRun *run, TsSpan span, const char *message)
{
    g_ptr_array_add(run->diagnostics, ts_diagnostic_new(TS_NOTE, span, message, NULL));
}

static TsStep *new_step(TsRun *run, const TsReason *reason, const void *data, TsRef refs)
{
    TsStep *step = TS_NEW(run->arena, TsStep, 1);
    *step = (TsStep){
        .run = run,
        .phase = run->phase,
        .reason = reason,
        .refs = ts_run_list(run, refs.items, refs.length).items,
        .n_refs = refs.length,
        .number = run->steps->len,
        .data = data,
    };
    if (run->recording) {
        g_ptr_array_add(run->steps, step);
        run->function->history->step = run->steps->len;
    }
    return step;
}

void ts_run_add_step(TsRun *run, const TsReason *reason, const void *data, TsRef refs)
{
    if (run->recording && !run->failure)
        new_step(run, reason, data, refs);
}

void ts_run_fail(TsRun *run, TsOutcome outcome, const TsReason *reason, const void *data,
                 TsRef refs)
{
    if (run->failure)
        return;
    run->failure = new_step(run, reason, data, refs);
    run->outcome = outcome;
}

TsRef ts_run_list(TsRun *run, const TsRef *items, guint length)
{
    return TS_LIST(ts_arena_copy(run->arena, items, length * sizeof *items), length);
}

TsRef ts_run_value_list(TsRun *run, const GPtrArray *values)
{
    TsRef *items = TS_NEW(run->arena, TsRef, values->len);
    for (guint i = 0; i < values->len; i++)
        items[i] = TS_VALUE(g_ptr_array_index(values, i));
    return TS_LIST(items, values->len);
}

TsRef ts_run_block_list(TsRun *run, const GPtrArray *blocks)
{
    TsRef *items = TS_NEW(run->arena, TsRef, blocks->len);
    for (guint i = 0; i < blocks->len; i++)
        items[i] = TS_BLOCK(g_ptr_array_index(blocks, i));
    return TS_LIST(items, blocks->len);
}

TsRef ts_run_path(TsRun *run, const GPtrArray *blocks)
{
    TsRef path = ts_run_block_list(run, blocks);
    path.kind = TS_REF_PATH;
    return path;
}

TsRef ts_run_stretch(TsRun *run, const TsOp *from, const TsOp *to, TsStretchFlags flags)
{
    const TsHistory *history = run->function->history;
    TsStretch *stretch = TS_NEW(run->arena, TsStretch, 1);
    *stretch = (TsStretch){ts_history_placement(history, from, history->step),
                           ts_history_placement(history, to, history->step), flags};
    return (TsRef){.kind = TS_REF_STRETCH, .stretch = stretch};
}

void ts_run_state_stretches(TsRun *run, const TsValue *value, const GArray *stretches)
{
    for (guint i = 0; i < stretches->len; i++) {
        const TsLiveStretch *stretch = &g_array_index(stretches, TsLiveStretch, i);
        TS_FACT_ADD(run, TS_FACT_INTERVAL, TS_VALUE(value),
                    ts_run_stretch(run, stretch->from, stretch->to,
                                   (stretch->live_in ? TS_STRETCH_LIVE_IN : 0) |
                                       (stretch->live_out ? TS_STRETCH_LIVE_OUT : 0)));
    }
}
