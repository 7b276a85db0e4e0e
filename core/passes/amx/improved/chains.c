/* Hoists each shape to the place that it was charged to, across blocks if need be, with the whole
 * chain of instructions that it reads. */
#include "core/passes/amx/improved/improved.h"
#include "core/passes/amx/survey.h"

static const TsPhase phase = {
    .id = "hoist-chains",
    .title = N_("Hoist whole chains"),
    .short_title = N_("Hoist"),
    .pseudocode = N_("for each shape below its mark:\n  hoist its sources\n  hoist the shape"),
    .is_ours = TRUE,
};

static const TsReason source_hoisted = {
    .id = "hoist-source",
    .line = 2,
    .flags = TS_STEP_HOIST,
    .headline = N_("Hoist {0}"),
    .explanation = N_("{2} is on its way up and reads {0}, so that goes ahead of it to {1}."),
};

static const TsReason shape_hoisted = {
    .id = "hoist-shape",
    .line = 3,
    .flags = TS_STEP_KEY | TS_STEP_HOIST,
    .headline = N_("Hoist {0}"),
    .explanation = N_("{0} moves up to the mark in {1}, so that one load serves both. It touches "
                      "no memory, cannot trap, and overwrites no live flags there."),
};

static void pull_sources(TsAmxPlan *plan, const TsOp *op, const TsOp *reader,
                         const TsOp **pulled_by)
{
    guint32 target = plan->target[reader->id];
    TS_FOR_EACH_OPERAND (operand, op) {
        const TsOp *source = operand->value ? operand->value->op : NULL;
        if (!source)
            continue;
        guint32 own = plan->segment_after[source->id], *planned = &plan->target[source->id];
        gboolean is_late =
            own > target ||
            (own == target && source->position > ts_amx_segment(plan, target)->landing_at);
        if (is_late && (!*planned || target < *planned)) {
            *planned = target;
            pulled_by[source->id] = reader;
        }
    }
}

static void move(TsAmxPlan *plan, TsOp *op, TsAmxSegment *to)
{
    TsAmxSegment *from = ts_amx_segment(plan, plan->segment_after[op->id]);
    if (from->landing == op)
        from->landing = op->previous;
    if (from->end == op)
        from->end = op->previous;
    ts_op_move_after(plan->function, op, to->landing);
    if (to->end == to->landing)
        to->end = op;
    to->landing = op;
    TS_FACT_SET(plan->run, TS_FACT_ROLE, TS_OP(op), TS_TAG(&ts_amx_role_shape));
}

void ts_amx_hoist_chains(TsAmxPlan *plan)
{
    const TsOp **pulled_by = TS_NEW(plan->arena, const TsOp *, plan->function->ops->len);
    for (guint i = plan->ops->len; i-- > 0;) {
        const TsOp *op = g_ptr_array_index(plan->ops, i);
        if (!plan->target[op->id])
            continue;
        pull_sources(plan, op, op, pulled_by);
        if (plan->setter[op->id])
            pull_sources(plan, plan->setter[op->id], op, pulled_by);
    }

    ts_run_begin_phase(plan->run, &phase);
    for (guint i = 0; i < plan->ops->len; i++) {
        TsOp *op = g_ptr_array_index(plan->ops, i);
        if (!plan->target[op->id])
            continue;
        TsAmxSegment *to = ts_amx_segment(plan, plan->target[op->id]);
        if (plan->setter[op->id])
            move(plan, plan->setter[op->id], to);
        move(plan, op, to);
        const TsOp *reader = pulled_by[op->id];
        TS_STEP(plan->run, reader ? &source_hoisted : &shape_hoisted, ts_amx_name(op),
                TS_BLOCK(to->block), reader ? ts_amx_name(reader) : TS_NOTHING);
    }
}
