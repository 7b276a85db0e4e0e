/* Edits of the function that several phases make, with the facts that go with them. */
#include "core/passes/sme/phases.h"

const TsTag ts_sme_role_tile = {
    .id = "tile",
    .label = N_("tile operation"),
    .meaning = N_("It reads or writes a tile."),
};

const TsTag ts_sme_role_copy = {
    .id = "copy",
    .label = N_("copy"),
    .meaning = N_("It costs nothing within one tile, and is a move between two."),
};

const TsTag ts_sme_role_branch = {
    .id = "branch",
    .label = N_("branch"),
};

void ts_sme_insert_after(TsRun *run, TsOp *op, TsOp *anchor)
{
    ts_op_insert_after(run->function, op, anchor);
    TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(op),
                TS_TAG(op->opcode == TS_MLIR_COPY_TILE ? &ts_sme_role_copy
                       : ts_mlir_is_tile_op(op)        ? &ts_sme_role_tile
                                                       : &ts_sme_role_branch));
}

void ts_sme_insert_before(TsRun *run, TsOp *op, TsOp *anchor)
{
    ts_sme_insert_after(run, op, anchor->previous);
}

void ts_sme_set_tile(TsRun *run, TsOp *op, const TsRange *range)
{
    op->tile = ts_sme_id(range);
    run->function->changed = TRUE;
    TS_FACT_SET(run, TS_FACT_NOTE, TS_OP(op), ts_sme_home(range));
}

void ts_sme_set_tiles(TsRun *run, const TsValue *value, const TsRange *range)
{
    if (ts_mlir_is_tile_op(value->op))
        ts_sme_set_tile(run, value->op, range);
    TS_FOR_EACH_USE (use, value)
        if (ts_mlir_only_reads_tile(use->op))
            ts_sme_set_tile(run, use->op, range);
}

void ts_sme_adopt(TsRun *run, const TsValue *value, const TsRange *range, const TsOp *reader)
{
    TS_FACT_SET(run, TS_FACT_JOINED, TS_VALUE(value), ts_range_ref(range));
    TS_FACT_ADD(run, TS_FACT_INTERVAL, TS_VALUE(value), ts_run_stretch(run, value->op, reader, 0));
}

void ts_sme_fold_copy(TsRun *run, TsOp *copy)
{
    ts_value_replace_uses(run->function, copy->results, ts_mlir_tile_operand(copy)->value);
    ts_op_erase(run->function, copy);
}

static void erase_if_dead(TsRun *run, TsOp *op, GPtrArray *erased)
{
    if (!ts_mlir_is_tile_op(op) || op->n_results == 0 || op->results->first_use ||
        (op->flags & TS_OP_ERASED))
        return;
    ts_op_erase(run->function, op);
    TS_FACT_CLEAR(run, TS_FACT_INTERVAL, TS_VALUE(op->results));
    g_ptr_array_add(erased, op->results);
}

void ts_sme_erase_dead(TsRun *run, const TsReason *reason)
{
    g_autoptr(GPtrArray) erased = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, run->function)
        erase_if_dead(run, op, erased);
    /* The array is its own worklist. */
    for (guint i = 0; i < erased->len; i++) {
        const TsValue *result = g_ptr_array_index(erased, i);
        TS_FOR_EACH_OPERAND (operand, result->op)
            if (operand->value)
                erase_if_dead(run, operand->value->op, erased);
    }
    if (erased->len > 0)
        TS_STEP(run, reason, ts_run_value_list(run, erased));
}
