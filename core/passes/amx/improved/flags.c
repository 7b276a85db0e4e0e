/* In MIR, arithmetic overwrites $eflags, so it may only be hoisted to where those are dead. An
 * instruction that reads them may move only together with the comparison that sets them. */
#include "core/formats/mir/mir.h"
#include "core/passes/amx/improved/improved.h"

typedef struct {
    gboolean reads, writes;
    gboolean others; /* It names some other physical register. */
} Effects;

static Effects effects_of(const TsOp *op)
{
    Effects effects = {0};
    if (op->flags & TS_OP_DEBUG || !(op->flags & (TS_MIR_READS_PHYSICAL | TS_MIR_WRITES_PHYSICAL)))
        return effects;
    for (TsMirOperandIter iter = ts_mir_operands(op); ts_mir_next_operand(&iter);) {
        const TsMirOperand *operand = &iter.operand;
        guint family = operand->kind == TS_MIR_OPERAND_PHYSICAL ? ts_mir_family(operand->name)
                                                                : TS_MIR_NO_FAMILY;
        if (family != TS_MIR_FAMILY_FLAGS)
            effects.others |= family != TS_MIR_NO_FAMILY;
        else if (operand->is_written)
            effects.writes = TRUE;
        else
            effects.reads = TRUE;
    }
    return effects;
}

/* Returns whether the flags are live at the top. */
static gboolean mark_live(TsAmxPlan *plan, const TsBlock *block, gboolean live)
{
    for (const TsOp *op = block->last; op != block->label; op = op->previous) {
        plan->flags_live[op->id] = live;
        Effects effects = effects_of(op);
        live = effects.reads || (live && !effects.writes);
    }
    return plan->flags_live[block->label->id] = live;
}

static gboolean only_compares(const TsAmxPlan *plan, const TsOp *op, Effects effects)
{
    return !effects.reads && !effects.others && ts_amx_is_movable(plan->function, op) &&
           (!op->n_results || (op->n_results == 1 && !op->results->first_use));
}

static void pair_with_setters(TsAmxPlan *plan, const TsBlock *block)
{
    TsOp *unread = NULL;
    TS_FOR_EACH_OP (op, block) {
        Effects effects = effects_of(op);
        if (effects.reads && !plan->flags_live[op->id])
            plan->setter[op->id] = unread;
        if (effects.reads || effects.writes || op->flags & TS_OP_CALL)
            unread = effects.writes && only_compares(plan, op, effects) ? op : NULL;
    }
}

void ts_amx_follow_flags(TsAmxPlan *plan)
{
    if (!ts_amx_is_mir(plan->function))
        return;
    g_autoptr(GPtrArray) live_in = g_ptr_array_new();
    TS_FOR_EACH_BLOCK (block, plan->function) {
        if (mark_live(plan, block, FALSE))
            g_ptr_array_add(live_in, block);
    }
    g_autofree gboolean *live_out = g_new0(gboolean, plan->function->blocks->len);
    while (live_in->len) {
        const TsBlock *block = g_ptr_array_steal_index(live_in, live_in->len - 1);
        for (guint i = 0; i < block->n_predecessors; i++) {
            TsBlock *from = ts_block_predecessor(block, i);
            if (!live_out[from->id] && mark_live(plan, from, TRUE))
                g_ptr_array_add(live_in, from);
            live_out[from->id] = TRUE;
        }
    }
    TS_FOR_EACH_BLOCK (block, plan->function)
        pair_with_setters(plan, block);
}

gboolean ts_amx_can_travel(const TsAmxPlan *plan, const TsOp *op)
{
    if (!op->n_results || !ts_amx_is_movable(plan->function, op))
        return FALSE;
    if (!ts_amx_is_mir(plan->function))
        return TRUE;
    Effects effects = effects_of(op);
    return !effects.others && (!effects.reads || plan->setter[op->id]) &&
           !(effects.writes && plan->flags_live[op->id]);
}
