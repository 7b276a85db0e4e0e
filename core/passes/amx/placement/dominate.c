/* LLVM's design before sinking: one load in the nearest block that dominates every tile
 * definition, and reloads after the calls below it. Two branches cannot each have a shape. */
#include "core/passes/amx/placement/placement.h"

static const TsPhase phase = {
    .id = "dominate",
    .title = N_("Choose one dominating load"),
    .short_title = N_("Dominate"),
    .pseudocode = N_("find the common dominator\na shape not above it: reject\n"
                     "load after its last shape\nreload after later calls"),
};

static const TsReason not_above = {
    .id = "reject-not-dominating",
    .line = 2,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("The shape {1} is defined too late"),
    .explanation = N_("Without sinking, the one load goes in {2}, which dominates all tiles. {1} "
                      "is not known there. Compute it in {2} or above."),
};

static const TsReason chosen = {
    .id = "dominating-load",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("One load in {0}"),
    .explanation = N_("{0} is the nearest block that dominates every tile definition. Its load "
                      "replaces all candidates but those at later calls, which become reloads."),
};

static TsBlock *common_dominator(const TsAmxPlacement *placement)
{
    TsBlock *common = NULL;
    TS_FOR_EACH_BLOCK (block, placement->function) {
        if (!ts_amx_info(placement, block)->first_amx ||
            !ts_is_reachable(placement->dominators, block))
            continue;
        common = common ? common : block;
        while (!ts_dominates(placement->dominators, common, block))
            common = ts_immediate_dominator(placement->dominators, common);
    }
    return common ? common : placement->function->entry;
}

static void settle_after(TsAmxPlacement *placement, TsOp *op)
{
    if (!(op->flags & TS_OP_TERMINATOR)) {
        ts_amx_settle(placement, op);
        return;
    }
    for (guint i = 0; i < op->block->n_successors; i++) {
        const TsAmxBlockInfo *next = ts_amx_info(placement, ts_block_successor(op->block, i));
        if (next->needs_config)
            ts_amx_settle(placement, next->top);
    }
}

gboolean ts_amx_dominate(TsAmxPlacement *placement)
{
    TsRun *run = placement->run;
    const TsDominators *dominators = placement->dominators;
    ts_run_begin_phase(run, &phase);
    const TsBlock *common = common_dominator(placement);
    TS_FOR_EACH_BLOCK (block, placement->function) {
        const TsOp *shape = ts_amx_info(placement, block)->last_shape.op;
        if (shape && ts_is_reachable(dominators, block) &&
            !ts_dominates(dominators, block, common)) {
            TS_REJECT(run, &not_above, TS_LINE(shape), ts_amx_name(shape), TS_BLOCK(common));
            return FALSE;
        }
    }

    TsOp *point = ts_amx_block_start(placement->function, common);
    TsOp *shape = ts_amx_info(placement, common)->last_shape.op;
    if (shape && shape->position >= point->position)
        point = shape;
    settle_after(placement, point);
    for (guint i = 0; i < placement->candidates->len; i++) {
        TsOp *call = g_array_index(placement->candidates, TsAmxPoint, i).op;
        TS_FACT_REMOVE(run, TS_FACT_MARKER, TS_OP(call), TS_TAG(&ts_amx_candidate));
        if (call->block == common ? call->position > point->position
                                  : ts_dominates(dominators, common, call->block))
            settle_after(placement, call);
    }
    TS_STEP(run, &chosen, TS_BLOCK(common));
    return TRUE;
}
