/* AMX tile configuration at -O0. Without dominators, loops or liveness, the pass configures each
 * block by itself and passes tiles from one configuration to the next through memory. It is quick
 * and rejects nothing, and the code is slow.
 *
 * Mirrors X86FastPreTileConfig::runOnMachineFunction(). */
#include "core/ir/analysis.h"
#include "core/passes/amx/fast/fast.h"
#include "core/passes/amx/fast/words.h"
#include "core/passes/amx/generate.h"
#include "core/passes/amx/notions.h"
#include "core/passes/amx/registers/registers.h"
#include "core/passes/amx/survey.h"

static gboolean has_work(const TsFunction *function)
{
    TsAmxModel model = ts_amx_model(function);
    return model == TS_AMX_MANAGED || model == TS_AMX_ASSUMED;
}

static void ask_for_mir(TsRun *run)
{
    const TsOp *first = run->function->first;
    while (first->next && !ts_amx_kind_needs_configuration(ts_amx_kind(run->function, first)))
        first = first->next;
    g_autofree char *file = g_shell_quote(run->function->module->source->name);
    const char *command = ts_arena_printf(
        run->arena, "llc -O0 -mtriple=x86_64 -stop-before=x86-fast-pre-tile-config %s -o out.mir",
        file);
    TS_REJECT(run, &ts_fast_needs_mir, TS_OP(first), TS_CODE(ts_text(command)));
}

static gboolean can_go_on(TsRun *run)
{
    ts_run_begin_phase(run, &ts_fast_phase_input);
    if (run->function->module->format != &ts_mir_format) {
        ask_for_mir(run);
        return FALSE;
    }
    if (!ts_amx_is_managed(run)) {
        TS_STEP(run, &ts_fast_left_alone, TS_BLOCK(run->function->entry));
        ts_run_note(run, run->function->name_span, _(ts_fast_left_alone.explanation));
        return FALSE;
    }
    return TRUE;
}

/* LLVM spills only tiles that have a shape, and so loses a copy that has a far use. */
static void forward_copies(TsFast *fast, TsBlock *block)
{
    TS_FOR_EACH_OP (op, block) {
        if (op->opcode != TS_MIR_COPY || op->n_results != 1 || !ts_amx_is_tile(op->results) ||
            !ts_amx_is_tile(ts_operands(op)->value))
            continue;
        TsValue *source = ts_operands(op)->value;
        ts_value_replace_uses(fast->function, op->results, source);
        ts_op_erase(fast->function, op);
        TS_STEP(fast->run, &ts_fast_forwarded, TS_VALUE(op->results), TS_VALUE(source),
                TS_OP(source->op));
    }
}

static void tidy_up(TsFast *fast, const GPtrArray *order)
{
    ts_run_begin_phase(fast->run,
                       fast->is_improved ? &ts_fast_phase_copies : &ts_fast_phase_shortcuts);
    for (guint i = 0; i < order->len; i++) {
        if (fast->is_improved)
            forward_copies(fast, ts_amx_block_step(order, i));
        else
            ts_fast_shortcut_phis(fast, ts_amx_block_step(order, i));
    }
}

/* In reverse post-order, a reload is in place before its own block is walked. */
static gboolean configure_blocks(TsFast *fast, const GPtrArray *order)
{
    ts_run_begin_phase(fast->run,
                       fast->is_improved ? &ts_fast_phase_improved_blocks : &ts_fast_phase_blocks);
    for (guint i = 0; i < order->len; i++) {
        TsBlock *block = ts_amx_block_step(order, i);
        if (!ts_fast_convert_phis(fast, block))
            return FALSE;
        ts_fast_walk(fast, block);
    }
    return TRUE;
}

static void prepare_slot(TsFast *fast)
{
    TsRun *run = fast->run;
    ts_run_begin_phase(run, &ts_fast_phase_slot);
    TsOp *palette = ts_mir_prepare_config(&fast->editor, fast->config_slot);
    ts_amx_show_band(run);
    TS_STEP(run, &ts_fast_prepared, TS_OP(palette), ts_fast_slot_ref(run, fast->config_slot));
}

static void transform(TsRun *run)
{
    if (!can_go_on(run))
        return;
    g_autoptr(GPtrArray) order = ts_reverse_post_order(run->function, FALSE);
    g_autoptr(GArray) tiles = g_array_new(FALSE, TRUE, sizeof(TsFastTile));
    g_autofree TsOp **tops = g_new0(TsOp *, run->function->blocks->len);
    g_autoptr(GPtrArray) far_uses = g_ptr_array_new();
    TsFast fast = {
        .run = run,
        .function = run->function,
        .is_improved = ts_run_is_improved(run),
        .editor = ts_mir_editor(run->function),
        .tiles = tiles,
        .tops = tops,
        .far_uses = far_uses,
    };
    tidy_up(&fast, order);
    if (!configure_blocks(&fast, order))
        return;
    if (fast.n_loads > 0)
        prepare_slot(&fast);
    ts_amx_finish_fast(run);

    ts_run_set_total(run, &ts_amx_total_loads, fast.n_loads);
    ts_run_set_total(run, &ts_fast_total_spills, fast.n_spills);
    ts_run_set_total(run, &ts_fast_total_reloads, fast.n_reloads);
}

const TsPass ts_amx_fast_pass = {
    .id = "amx-fast",
    .title = N_("Intel AMX tile configuration at -O0"),
    .picture = "tmm",
    .introduction =
        N_("Without optimisation, LLVM configures each block by itself, walking up from "
           "its end. Loading a configuration erases all tiles, so a tile that is needed "
           "later goes through memory."),
    .switches = (const TsSwitch *const[]){NULL},
    .registers = &ts_amx_tile_file,
    .reference =
        {
            .format = &ts_mir_format,
            .tool = "llc",
            .arguments =
                (const char *const[]){"-mtriple=x86_64", "-run-pass=x86-fast-pre-tile-config", "-x",
                                      "mir", "-o", "-", NULL},
            .summarise = ts_mir_summarise,
        },
    .has_work = has_work,
    .survey = ts_amx_survey,
    .transform = transform,
    .check = ts_fast_check,
    .generate = ts_amx_generate_fast,
};
