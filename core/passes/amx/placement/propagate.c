/* The need for a configuration travels backwards from the blocks with tile instructions, until it
 * meets a call or the entry. Each of those gives a candidate for a load:
 *
 *     entry: br %c, work, use        in need, so a candidate at its top
 *     work:  call @work()            a candidate after the call
 *     use:   %t = tilezero(16, 64)   in need since the scan
 *
 * Mirrors the spreading of NeedTileCfgLiveIn in X86PreTileConfig::runOnMachineFunction. */
#include "core/passes/amx/placement/placement.h"

static const TsPhase phase = {
    .id = "propagate",
    .title = N_("Propagate the need"),
    .short_title = N_("Propagate"),
    .pseudocode = N_("for each block in need:\n  for each predecessor:\n"
                     "    has a call: a candidate\n    else: it is in need too\n"
                     "entry in need: a candidate"),
};

static const TsReason need_meets_call = {
    .id = "need-meets-call",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("A candidate after the call on line {0}"),
    .explanation = N_("{1} needs a configuration, but none survives this call on the way along "
                      "{2}. The need stops here, and the point after the call is a candidate."),
};

static const TsReason need_spreads = {
    .id = "need-spreads",
    .line = 4,
    .headline = N_("{0} needs a configuration"),
    .explanation = N_("{0} has no call that counts, so it inherits the need along {1}."),
};

static const TsReason need_meets_entry = {
    .id = "entry-candidate",
    .line = 5,
    .flags = TS_STEP_KEY,
    .headline = N_("A candidate at the top of {0}"),
    .explanation = N_("The need has reached the entry, where nothing is configured yet."),
};

static void pass_need_along(TsAmxPlacement *placement, const TsEdge *edge, GPtrArray *pending)
{
    TsBlock *from = edge->op->block;
    const TsAmxBlockInfo *info = ts_amx_info(placement, from);
    if (info->last_call) {
        if (ts_amx_propose(placement, info->last_call))
            TS_STEP(placement->run, &need_meets_call, TS_LINE(info->last_call),
                    TS_BLOCK(edge->block), TS_EDGE(edge));
    } else if (!info->needs_config) {
        ts_amx_mark_need(placement, from);
        g_ptr_array_add(pending, from);
        TS_STEP(placement->run, &need_spreads, TS_BLOCK(from), TS_EDGE(edge));
    }
}

void ts_amx_propagate(TsAmxPlacement *placement)
{
    ts_run_begin_phase(placement->run, &phase);
    const TsBlock *entry = placement->function->entry;
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    TS_FOR_EACH_BLOCK (block, placement->function) {
        if (ts_amx_info(placement, block)->needs_config)
            g_ptr_array_add(pending, block);
    }
    while (pending->len) {
        const TsBlock *block = g_ptr_array_steal_index(pending, pending->len - 1);
        for (guint i = 0; block != entry && i < block->n_predecessors; i++)
            pass_need_along(placement, block->predecessors[i], pending);
    }
    if (ts_amx_info(placement, entry)->needs_config) {
        ts_amx_propose(placement, ts_amx_info(placement, entry)->top);
        TS_STEP(placement->run, &need_meets_entry, TS_BLOCK(entry));
    }
}
