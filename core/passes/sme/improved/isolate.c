/* The edges of an unknown terminator cannot be split, so there is no room on them for a move.
 * Instead each tile gets a copy on both sides of the edge:
 *
 *       %a.1 = copy_tile %a
 *       "my.branch"(%a.1)[^next, ^other]
 *     ^next(%b):
 *       %b.1 = copy_tile %b
 *
 * %a.1 and %b are now too short to overlap, so they can always share a tile. Coalescing takes most
 * of the copies away again. */
#include "core/passes/sme/improved/improved.h"

static const TsPhase phase = {
    .id = "isolate",
    .title = N_("Copy at unknown branches"),
    .short_title = N_("Copy"),
    .pseudocode = N_("for each unknown branch:\n"
                     "  copy the tiles it passes\n"
                     "  copy them on arrival"),
    .is_ours = TRUE,
};

static const TsReason isolated = {
    .id = "isolate",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("Copy the tiles that {0} passes"),
    .explanation = N_("The edges of this operation cannot be split, so no move fits on them. With "
                      "{1}, any move can stand before or after the edge."),
};

typedef struct {
    TsRun *run;
    GPtrArray *copies;  /* Those made for the branch at hand. */
    TsOperand **passed; /* By an argument's id: the last operand that was copied for it. */
} Isolator;

static TsValue *copy_after(Isolator *isolator, TsValue *value, TsOp *anchor, const TsOp *branch)
{
    TsOp *copy = ts_mlir_new_copy(isolator->run->function, value, branch);
    ts_sme_insert_after(isolator->run, copy, anchor);
    g_ptr_array_add(isolator->copies, copy->results);
    return copy->results;
}

static void copy_on_arrival(Isolator *isolator, TsValue *argument, const TsOp *branch)
{
    TsFunction *function = isolator->run->function;
    TsValue *copy = copy_after(isolator, argument, argument->op, branch);
    ts_value_replace_uses(function, argument, copy);
    ts_operand_set(function, ts_operands(copy->op), argument);
}

static void isolate(Isolator *isolator, TsOperand *operand, TsValue *argument)
{
    TsOp *branch = operand->op;
    const TsOperand *earlier = isolator->passed[argument->id];
    if (!earlier)
        copy_on_arrival(isolator, argument, branch);
    /* Two edges to one block must pass the same copy. */
    gboolean is_repeat = earlier && earlier->op == branch &&
                         ts_operands(earlier->value->op)->value == operand->value;
    ts_operand_set(isolator->run->function, operand,
                   is_repeat ? earlier->value
                             : copy_after(isolator, operand->value, branch->previous, branch));
    isolator->passed[argument->id] = operand;
}

static void isolate_edge(Isolator *isolator, const TsEdge *edge)
{
    for (guint i = 0; i < edge->n_operands; i++) {
        TsValue *argument = &edge->block->label->results[i];
        if (ts_mlir_is_tile(argument) && argument->first_use)
            isolate(isolator, &ts_operands(edge->op)[edge->first_operand + i], argument);
    }
}

void ts_sme_isolate_unknown_edges(TsRun *run)
{
    ts_run_begin_phase(run, &phase);
    guint n_values = run->function->values->len;
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autofree TsOperand **passed = g_new0(TsOperand *, n_values);
    Isolator isolator = {run, copies, passed};
    TS_FOR_EACH_BLOCK (block, run->function) {
        if (block->last->n_edges < 2)
            continue;
        TS_FOR_EACH_EDGE (edge, block->last)
            isolate_edge(&isolator, edge);
        if (copies->len > 0)
            TS_STEP(run, &isolated, TS_OP(block->last), ts_run_value_list(run, copies));
        g_ptr_array_set_size(copies, 0);
    }
    if (run->function->values->len > n_values)
        ts_function_link(run->function);
}
