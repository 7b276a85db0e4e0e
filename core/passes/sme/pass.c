/* Arm SME tile allocation: gives each tile operation a tile of ZA, or a place in memory.
 *
 * Mirrors allocateSMETiles() in MLIR's TileAllocation.cpp. The improved rules are in improved/. */
#include "core/passes/sme/check.h"
#include "core/passes/sme/cost.h"
#include "core/passes/sme/generate.h"
#include "core/passes/sme/improved/improved.h"
#include "core/passes/sme/lower.h"
#include "core/passes/sme/phases.h"

const TsSwitch ts_sme_liveness = {
    .id = "liveness",
    .title = N_("Release tiles"),
    .purpose = N_("Frees a tile after its last use. Without it, five tiles used one after another "
                  "need five places."),
};

const TsSwitch ts_sme_split_branches = {
    .id = "split-branches",
    .title = N_("Split branches"),
    .purpose = N_("Keeps the copies for one side of a branch off the other side. Without it they "
                  "overlap the tiles that the other side needs."),
};

const TsSwitch ts_sme_coalesce = {
    .id = "coalesce",
    .title = N_("Coalesce"),
    .purpose = N_("Merges values that must share a tile. Without it they share one only by luck."),
};

const TsSwitch ts_sme_fill_holes = {
    .id = "fill-holes",
    .title = N_("Fill holes"),
    .purpose = N_("Lends out a tile where its range has a hole. Without it a range holds its tile "
                  "from its first point to its last."),
};

static const TsPhase skip_phase = {
    .id = "skip",
    .title = N_("Allocate"),
    .short_title = N_("Allocate"),
    .pseudocode = "",
};

static const TsReason out_of_sight = {
    .id = "out-of-sight",
    .flags = TS_STEP_KEY,
    .headline = N_("LLVM allocates nothing here"),
    .explanation = N_("It looks only at the tiles that are defined in the blocks of a top-level "
                      "func.func, not at those in a nested module or inside another operation."),
};

static gboolean defines_tile(const TsOp *op, guint n_results)
{
    for (guint i = 0; i < n_results; i++)
        if (ts_mlir_is_tile(&op->results[i]))
            return TRUE;
    return FALSE;
}

static gboolean has_work(const TsFunction *function)
{
    if (function->module->format == &ts_mlir_format)
        TS_FOR_EACH_LINE (op, function)
            if (defines_tile(op, op->n_results))
                return TRUE;
    return FALSE;
}

static gboolean llvm_sees_tiles(const TsFunction *function)
{
    if (!ts_mlir_is_nested(function))
        TS_FOR_EACH_LINE (op, function)
            if (!ts_mlir_is_inner(op) && defines_tile(op, ts_mlir_n_results(op)))
                return TRUE;
    return FALSE;
}

void ts_sme_follow_llvm(TsRun *run)
{
    if (!llvm_sees_tiles(run->function)) {
        ts_run_begin_phase(run, &skip_phase);
        TS_STEP(run, &out_of_sight);
        return;
    }
    if (ts_run_is_on(run, &ts_sme_split_branches))
        ts_sme_split_edges(run, FALSE);
    ts_sme_insert_copies(run);
    g_autoptr(TsRanges) ranges = ts_sme_find_ranges(run, TS_RANGES_AS_MLIR);
    if (!ranges)
        return;
    if (ts_run_is_on(run, &ts_sme_coalesce))
        ts_sme_merge_ranges(ranges);
    ts_ranges_finish(ranges);
    ts_sme_allocate(ranges);
    ts_sme_rewrite(ranges);
}

static void lower(TsRun *run)
{
    ts_sme_lower(run, &ts_sme_role_branch);
}

static void transform(TsRun *run)
{
    if (!has_work(run->function))
        return;
    if (ts_run_is_improved(run))
        ts_sme_improve(run);
    else
        ts_sme_follow_llvm(run);
    if (run->recording && run->outcome == TS_OUTCOME_RIGHT)
        ts_sme_set_totals(run);
}

static const TsTag *role_of(const TsOp *op)
{
    if (op->flags & TS_OP_LABEL)
        return NULL;
    if (op->opcode == TS_MLIR_COPY_TILE)
        return &ts_sme_role_copy;
    if (op->flags & (TS_OP_TERMINATOR | TS_MLIR_IS_SCF))
        return &ts_sme_role_branch;
    TS_FOR_EACH_OPERAND (operand, op)
        if (ts_mlir_is_tile(operand->value))
            return &ts_sme_role_tile;
    return defines_tile(op, op->n_results) ? &ts_sme_role_tile : NULL;
}

static void survey(TsRun *run)
{
    TS_FOR_EACH_LINE (op, run->function) {
        const TsTag *role = role_of(op);
        if (role)
            TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(op), TS_TAG(role));
    }
}

/* mlir-opt renames everything, so only the tile operations, their blocks and their IDs count. */
static void summarise(const TsFunction *function, GString *out)
{
    TS_FOR_EACH_LINE (op, function) {
        if (!ts_mlir_is_tile_op(op))
            continue;
        TsText name = ts_op_mnemonic(op);
        const char *dot = ts_text_find(name, ".");
        g_string_append_printf(
            out, "block %u: %.*s, tile_id = %d\n", op->block->index,
            TS_TEXT_ARGS(dot ? ts_text_between(dot + 1, ts_text_end(name)) : name), op->tile);
    }
}

const TsPass ts_sme_pass = {
    .id = "sme",
    .title = N_("Arm SME tile allocation"),
    .picture = "za",
    .introduction = N_("Arm's matrix unit has one square array, ZA, which can be cut into tiles of "
                       "several sizes that overlap. The pass gives each tile value a place in it, "
                       "and sends to memory what does not fit."),
    .switches = (const TsSwitch *const[]){&ts_sme_liveness, &ts_sme_split_branches,
                                          &ts_sme_coalesce, &ts_sme_fill_holes, NULL},
    .registers = &(const TsRegisterFile){N_("ZA occupancy (ZA0.Q … ZA15.Q)"), TS_ZA_UNITS},
    .reference =
        {
            .format = &ts_mlir_format,
            .tool = "mlir-opt",
            .generate = ts_sme_generate_repeatable,
            .caveat = N_("Where two ranges start together or two merges exclude each other, MLIR's "
                         "own result changes from run to run."),
            .arguments =
                (const char *const[]){"--convert-scf-to-cf", "--test-arm-sme-tile-allocation",
                                      "--allow-unregistered-dialect", "--split-input-file", NULL},
            .summarise = summarise,
        },
    .has_work = has_work,
    .joins_in = ts_sme_has_scf,
    .survey = survey,
    .prepare = lower,
    .transform = transform,
    .check = ts_sme_check,
    .generate = ts_sme_generate,
};
