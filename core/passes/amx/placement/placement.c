/* LLVM's placement, phase by phase, and the insertion of the loads that it settles on.
 * Mirrors X86PreTileConfig::runOnMachineFunction. */
#include "core/passes/amx/placement/placement.h"

const TsTag ts_amx_candidate = {"candidate", N_("candidate"), N_("A load may be needed here."), "▼",
                                TS_TONE_ACCENT};
static const TsTag needs_config = {"needs-config", N_("needs config"),
                                   N_("A configuration must be loaded when this block starts."),
                                   NULL, TS_TONE_ACCENT};
static const TsTag final_point = {"final", N_("load here"), N_("A load will be inserted here."),
                                  "●", TS_TONE_GOOD};

static const TsPhase phase = {
    .id = "insert",
    .title = N_("Insert the loads"),
    .short_title = N_("Insert"),
    .pseudocode = N_("for each final point:\n  insert a load after it"),
};

static const TsReason inserted = {
    .id = "insert-load",
    .line = 2,
    .headline = N_("Load the configuration in {1}"),
    .explanation = N_("The load goes directly after {2}, where the candidate came to rest."),
};

static const TsReason inserted_after_call = {
    .id = "insert-load",
    .line = 2,
    .headline = N_("Load the configuration in {1}"),
    .explanation = N_("The load goes directly after the call on line {3}."),
};

static const TsReason inserted_at_top = {
    .id = "insert-at-top",
    .line = 2,
    .headline = N_("Load the configuration in {1}"),
    .explanation = N_("The point is the top of {1}, so the load comes before its instructions."),
};

static const TsReason inserted_second = {
    .id = "insert-after-first",
    .line = 2,
    .headline = N_("Load the configuration in {1}"),
    .explanation = N_("The point is the top of {1}. In a block without a PHI, LLVM puts the load "
                      "after the first instruction, whatever that is: here {2}."),
};

void ts_amx_mark_need(TsAmxPlacement *placement, const TsBlock *block)
{
    ts_amx_info(placement, block)->needs_config = TRUE;
    TS_FACT_ADD(placement->run, TS_FACT_BADGE, TS_BLOCK(block), TS_TAG(&needs_config));
}

gboolean ts_amx_propose(TsAmxPlacement *placement, TsOp *op)
{
    if (placement->marks[op->id] & TS_AMX_PROPOSED)
        return FALSE;
    placement->marks[op->id] |= TS_AMX_PROPOSED;
    TsAmxPoint point = {op, op->position};
    g_array_append_val(placement->candidates, point);
    TS_FACT_ADD(placement->run, TS_FACT_MARKER, TS_OP(op), TS_TAG(&ts_amx_candidate));
    return TRUE;
}

gboolean ts_amx_settle(TsAmxPlacement *placement, TsOp *op)
{
    if (placement->marks[op->id] & TS_AMX_FINAL)
        return FALSE;
    placement->marks[op->id] |= TS_AMX_FINAL;
    g_ptr_array_add(placement->finals, op);
    TS_FACT_ADD(placement->run, TS_FACT_MARKER, TS_OP(op), TS_TAG(&final_point));
    return TRUE;
}

static void insert_loads(TsAmxPlacement *placement)
{
    TsRun *run = placement->run;
    TsAmxLoader loader = {.function = placement->function};
    gboolean skips_first = ts_amx_is_mir(placement->function) && ts_run_is_on(run, &ts_amx_sink);
    ts_run_begin_phase(run, &phase);
    for (guint i = 0; i < placement->finals->len; i++) {
        TsOp *point = g_ptr_array_index(placement->finals, i);
        TsOp *anchor = point;
        const TsReason *reason = point->flags & TS_OP_LABEL ? &inserted_at_top
                                 : point->flags & TS_OP_CALL && !point->n_results
                                     ? &inserted_after_call
                                     : &inserted;
        if (skips_first && point->flags & TS_OP_LABEL && point != point->block->last) {
            anchor = point->next;
            reason = &inserted_second;
        }
        const TsOp *load = ts_amx_insert_load(run, &loader, anchor);
        TS_FACT_CLEAR(run, TS_FACT_MARKER, TS_OP(point));
        TS_STEP(run, reason, TS_OP(load), TS_BLOCK(load->block), ts_amx_name(anchor),
                reason == &inserted_after_call ? TS_LINE(anchor) : TS_NOTHING);
    }
    ts_amx_close_placement(run, &loader);
}

static gboolean choose_points(TsAmxPlacement *placement)
{
    ts_amx_scan(placement);
    ts_amx_propagate(placement);
    if (!placement->candidates->len)
        return FALSE;
    if (ts_run_is_on(placement->run, &ts_amx_hoist) && !ts_amx_hoist_shapes(placement))
        return FALSE;
    if (!ts_run_is_on(placement->run, &ts_amx_sink))
        return ts_amx_dominate(placement);
    ts_amx_forbid(placement);
    return ts_amx_sink_candidates(placement);
}

void ts_amx_place_like_llvm(TsRun *run, const TsDominators *dominators)
{
    TsFunction *function = run->function;
    g_autofree TsAmxBlockInfo *blocks = g_new0(TsAmxBlockInfo, function->blocks->len);
    g_autofree guint8 *marks = g_new0(guint8, function->ops->len);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(TsAmxPoint));
    g_autoptr(GPtrArray) finals = g_ptr_array_new();
    TsAmxPlacement placement = {run, function, dominators, blocks, marks, candidates, finals};
    if (choose_points(&placement))
        insert_loads(&placement);
}
