/* The phases of the pass in order, and its entry in the table of passes. */
#include "core/passes/amdgpu/wording.h"

/* A pasted function names no target, and may well be meant for this one. */
static gboolean may_target_amdgpu(const TsFunction *function)
{
    TsText target = ts_llvm_run_option(function, "-mtriple");
    if (!target.length)
        target = ts_llvm_run_option(function, "-march");
    if (!target.length)
        target = ts_llvm_triple(function);
    return !target.length || ts_text_has_prefix(target, "amdgcn") ||
           ts_text_has_prefix(ts_llvm_triple(function), "amdgcn");
}

static gboolean has_work(const TsFunction *function)
{
    if (function->module->format != &ts_llvm_format)
        return FALSE;
    for (guint id = 0; id < function->values->len; id++) {
        if (ts_is_small_vector(ts_function_value(function, id)->type))
            return may_target_amdgpu(function);
    }
    return FALSE;
}

static void survey(TsRun *run)
{
    const TsValue *shown = NULL;
    run->surveyed = ts_traffic_new(run, ts_processor_of(run->function, &run->options));
    for (guint id = 0; id < run->function->values->len; id++) {
        const TsValue *value = ts_function_value(run->function, id);
        if (!ts_is_small_vector(value->type) || !ts_crosses_an_edge(value))
            continue;
        shown = shown ? shown : value;
        TS_FOR_EACH_USE (use, value) {
            if (ts_llvm_is_use(use) &&
                !(use->op->n_results && ts_is_small_vector(use->op->results->type) &&
                  ts_crosses_an_edge(use->op->results)))
                TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(use->op), TS_TAG(&ts_amdgpu_tag_user));
        }
        if (!(value->op->flags & TS_OP_LABEL))
            TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(value->op), TS_TAG(&ts_amdgpu_tag_vector));
    }
    if (shown)
        TS_FACT_SET(run, TS_FACT_SHOWN_VECTOR, TS_NOTHING, TS_VALUE(shown));
}

static void run_phases(TsPacking *packing)
{
    TsRun *run = packing->run;
    gint64 before = ts_traffic_total(packing->traffic);
    ts_find_qualifying_vectors(packing);
    if (ts_run_is_improved(run)) {
        ts_convert_all_that_gain(packing);
    } else {
        ts_find_candidates(packing);
        if (ts_run_is_on(run, &ts_switch_phi_webs))
            ts_convert_webs(packing);
        else
            ts_convert_one_by_one(packing);
    }
    if (ts_packing_failed(packing))
        return;

    ts_run_begin_phase(run, &ts_amdgpu_phase_clean_up);
    if (ts_run_is_improved(run))
        ts_delete_dead_phis(packing);
    else if (ts_run_is_on(run, &ts_switch_phi_webs))
        ts_delete_unused_phis(packing);
    ts_traffic_update(packing->traffic, TRUE);
    gint64 after = ts_traffic_total(packing->traffic);
    if (after >= 0) {
        ts_run_set_total(run, &ts_amdgpu_total_registers, after);
        ts_amdgpu_state_gain(packing, before, after);
    }
    ts_run_set_total(run, &ts_amdgpu_total_conversions, packing->n_conversions);
}

static void transform(TsRun *run)
{
    TsFunction *function = run->function;
    g_autoptr(TsTraffic) traffic = g_steal_pointer(&run->surveyed);
    if (ts_llvm_has_attribute(function, "optnone")) {
        ts_run_begin_phase(run, &ts_amdgpu_phase_types);
        TS_STEP(run, &ts_amdgpu_not_optimised);
        return;
    }
    g_autoptr(GPtrArray) vectors = g_ptr_array_new();
    g_autoptr(GHashTable) unpacks = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) types = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree TsVector *by_id = g_new0(TsVector, function->values->len);
    g_autofree TsOp **tops = g_new0(TsOp *, function->blocks->len);
    TsPacking packing = {
        .run = run,
        .function = function,
        .processor = ts_processor_of(function, &run->options),
        .vectors = vectors,
        .by_id = by_id,
        .n_values = function->values->len,
        .unpacks = unpacks,
        .types = types,
        .namer = ts_llvm_namer(function),
        .tops = tops,
        .traffic = traffic,
    };
    run_phases(&packing);
    ts_llvm_namer_clear(&packing.namer);
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static TsText kind_of(const TsOp *op)
{
    return op->flags & TS_OP_LABEL ? ts_text("argument") : ts_op_mnemonic(op);
}

static char *describe(const TsOp *op)
{
    GString *line = g_string_new("");
    g_string_append_printf(line, "%u: %.*s", op->block->index, TS_TEXT_ARGS(ts_op_mnemonic(op)));
    if (op->n_results && ts_is_small_vector(op->results->type))
        g_string_append_printf(line, " %.*s", TS_TEXT_ARGS(op->results->type->text));
    TS_FOR_EACH_OPERAND (use, op) {
        if (use->value)
            g_string_append_printf(line, ", %.*s in %u", TS_TEXT_ARGS(kind_of(use->value->op)),
                                   use->value->op->block->index);
    }
    return g_string_free(line, FALSE);
}

/* LLVM's names differ, and the order of its unpacks varies between runs. So each instruction is
 * described by its block and by where its operands come from, and the lines are sorted. */
static void summarise(const TsFunction *function, GString *out)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    TS_FOR_EACH_LINE (op, function) {
        if (!(op->flags & (TS_OP_LABEL | TS_OP_DEBUG)))
            g_ptr_array_add(lines, describe(op));
    }
    g_ptr_array_sort(lines, compare_lines);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(out, "%s\n", (char *)g_ptr_array_index(lines, i));
}

static const TsSwitch *const switches[] = {&ts_switch_profitability, &ts_switch_phi_webs, NULL};

static const char *const processors[] = {
    "gfx700", "gfx803", "gfx906", "gfx942", "gfx1030", "gfx1100", "gfx1200", NULL,
};

static const char *const arguments[] = {
    "-mtriple=amdgcn-amd-amdhsa",
    "-passes=amdgpu-late-codegenprepare",
    "-amdgpu-late-codegenprepare-widen-constant-loads=false",
    "-S",
    NULL,
};

const TsPass ts_amdgpu_pass = {
    .id = "amdgpu",
    .title = N_("AMDGPU vector packing"),
    .picture = "lanes",
    .introduction =
        N_("Code is selected one block at a time, and a small vector that leaves its "
           "block is split into one 32-bit register per lane. This pass packs the lanes "
           "into words for the journey. Each edge shows how many registers cross it."),
    .switches = switches,
    .processors = processors,
    .reference = {.format = &ts_llvm_format,
                  .tool = "opt",
                  .arguments = arguments,
                  .summarise = summarise},
    .has_work = has_work,
    .survey = survey,
    .transform = transform,
    .check = ts_check_lanes,
    .generate = ts_generate_vectors,
};
