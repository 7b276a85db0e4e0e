/* Cuts the blocks into segments at their tile instructions, and marks those in which the
 * configuration is spoiled whatever the shapes are: at the entry, at calls and in landing pads. */
#include "core/passes/amx/improved/improved.h"

const TsTag ts_amx_spoiled = {"spoiled", N_("spoiled"),
                              N_("Every path from here to a tile instruction needs a load."), "✕",
                              TS_TONE_BAD};

const TsPhase ts_amx_phase_spoil = {
    .id = "spoil",
    .title = N_("Find what spoils tiles"),
    .short_title = N_("Spoil"),
    .pseudocode = N_("mark the entry, each call\nand each landing pad"),
    .is_ours = TRUE,
};

static const TsReason marked = {
    .id = "spoiled-places",
    .line = 1,
    .flags = TS_STEP_KEY,
    .headline = N_("Mark where the configuration is lost"),
    .explanation = N_("Nothing is configured at the top of {0} or after a call. Every path from a "
                      "mark to a tile instruction needs a load, whatever the shapes are."),
};

/* Children are visited in reverse post-order, so the arms of a branch precede their join. */
static GPtrArray *dominator_preorder(const TsAmxPlan *plan)
{
    g_autoptr(GPtrArray) order = ts_reverse_post_order(plan->function, FALSE);
    TsBlock **last_child = TS_NEW(plan->arena, TsBlock *, plan->function->blocks->len);
    TsBlock **elder = TS_NEW(plan->arena, TsBlock *, plan->function->blocks->len);
    for (guint i = 1; i < order->len; i++) {
        TsBlock *block = g_ptr_array_index(order, i);
        const TsBlock *parent = ts_immediate_dominator(plan->dominators, block);
        elder[block->id] = last_child[parent->id];
        last_child[parent->id] = block;
    }
    GPtrArray *preorder = g_ptr_array_new();
    g_ptr_array_set_size(order, 1);
    while (order->len) {
        TsBlock *block = g_ptr_array_steal_index(order, order->len - 1);
        g_ptr_array_add(preorder, block);
        for (TsBlock *child = last_child[block->id]; child; child = elder[child->id])
            g_ptr_array_add(order, child);
    }
    return preorder;
}

static TsAmxSegment *open_segment(TsAmxPlan *plan, TsBlock *block)
{
    TsAmxSegment segment = {.block = block};
    g_array_append_val(plan->segments, segment);
    return ts_amx_segment(plan, plan->segments->len - 1);
}

static void spoil(TsAmxPlan *plan, TsAmxSegment *segment, const TsOp *cause)
{
    segment->spoiler = cause;
    TS_FACT_SET(plan->run, TS_FACT_MARKER, TS_OP(cause), TS_TAG(&ts_amx_spoiled));
}

static gboolean is_spoiled_pad(const TsAmxPlan *plan, const TsBlock *block)
{
    gboolean is_pad = ts_amx_is_landing_pad(plan->function, block);
    for (guint i = 0; is_pad && i < block->n_predecessors; i++) {
        const TsOp *call = ts_amx_unwinding_call(plan->function, ts_block_predecessor(block, i));
        if (call && ts_amx_kind(plan->function, call) == TS_AMX_CLOBBERS)
            return TRUE;
    }
    return FALSE;
}

static void split_block(TsAmxPlan *plan, TsBlock *block)
{
    const TsOp *start = ts_amx_block_start(plan->function, block);
    const TsOp *unwinding = ts_amx_unwinding_call(plan->function, block);
    gboolean has_room = FALSE;
    plan->first_segment[block->id] = plan->segments->len;
    TsAmxSegment *segment = open_segment(plan, block);
    if (block == plan->function->entry || is_spoiled_pad(plan, block))
        spoil(plan, segment, block->label);

    for (TsOp *op = block->label; op && op->block == block; op = op->next) {
        TsAmxKind kind = ts_amx_kind(plan->function, op);
        if (kind == TS_AMX_CLOBBERS)
            spoil(plan, segment, op);
        if (ts_amx_kind_needs_configuration(kind)) {
            segment->tile = op;
            segment = open_segment(plan, block);
        } else if (op == unwinding || (op->flags & TS_OP_CALL && op->flags & TS_OP_TERMINATOR)) {
            segment->call = op;
            segment = open_segment(plan, block);
            segment->spoiler = kind == TS_AMX_CLOBBERS ? op : NULL;
        }
        g_ptr_array_add(plan->ops, op);
        plan->segment_after[op->id] = plan->segments->len - 1;
        has_room = (has_room || op == start) && !(op->flags & TS_OP_TERMINATOR);
        if (has_room)
            segment->end = op;
        if (has_room && !plan->flags_live[op->id]) {
            segment->landing = op;
            segment->landing_at = op->position;
        }
    }
}

static void find_dominated(TsAmxPlan *plan, const GPtrArray *preorder)
{
    guint32 *last = TS_NEW(plan->arena, guint32, plan->function->blocks->len);
    for (guint i = preorder->len; i-- > 0;) {
        const TsBlock *block = g_ptr_array_index(preorder, i);
        guint32 own_last = plan->segment_after[block->last->id];
        last[block->id] = MAX(last[block->id], own_last);
        /* What follows a call that may unwind does not run on the way to the landing pad. */
        gboolean after_call = FALSE;
        for (guint32 number = plan->first_segment[block->id]; number <= own_last; number++) {
            TsAmxSegment *segment = ts_amx_segment(plan, number);
            segment->last_below = after_call ? own_last : last[block->id];
            after_call |= segment->call != NULL;
        }
        const TsBlock *parent = ts_immediate_dominator(plan->dominators, block);
        if (parent)
            last[parent->id] = MAX(last[parent->id], last[block->id]);
    }
}

void ts_amx_find_segments(TsAmxPlan *plan)
{
    ts_run_begin_phase(plan->run, &ts_amx_phase_spoil);
    ts_amx_follow_flags(plan);
    g_autoptr(GPtrArray) preorder = dominator_preorder(plan);
    g_array_set_size(plan->segments, 1);
    for (guint i = 0; i < preorder->len; i++)
        split_block(plan, g_ptr_array_index(preorder, i));
    find_dominated(plan, preorder);
    TS_STEP(plan->run, &marked, TS_BLOCK(plan->function->entry));
}
