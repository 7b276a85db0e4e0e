#include "core/ir/history.h"
#include "core/ir/uses.h"

static void attach(TsFunction *function, TsOp *op, TsOp *anchor)
{
    op->previous = anchor;
    op->next = anchor->next;
    *(anchor->next ? &anchor->next->previous : &function->last) = op;
    anchor->next = op;

    if (!(op->flags & TS_OP_LABEL)) {
        op->block = anchor->block;
        op->position = anchor->position;
        if (op->block->last == anchor)
            op->block->last = op;
    }
    function->changed = TRUE;
    if (function->history)
        ts_history_place(function->history, op);
}

static void detach(TsFunction *function, TsOp *op)
{
    op->previous->next = op->next;
    *(op->next ? &op->next->previous : &function->last) = op->previous;
    if (op->block->last == op)
        op->block->last = op->previous;
    function->changed = TRUE;
    if (function->history)
        ts_history_remove(function->history, op);
}

void ts_op_insert_after(TsFunction *function, TsOp *op, TsOp *anchor)
{
    attach(function, op, anchor);
    TS_FOR_EACH_OPERAND (operand, op)
        ts_use_add(operand);
}

void ts_op_insert_before(TsFunction *function, TsOp *op, TsOp *anchor)
{
    ts_op_insert_after(function, op, anchor->previous);
}

void ts_op_move_after(TsFunction *function, TsOp *op, TsOp *anchor)
{
    if (anchor == op || anchor == op->previous)
        return;
    detach(function, op);
    attach(function, op, anchor);
}

void ts_op_erase(TsFunction *function, TsOp *op)
{
    detach(function, op);
    op->flags |= TS_OP_ERASED;
    TS_FOR_EACH_OPERAND (operand, op)
        ts_use_remove(operand);
}

void ts_operand_set(TsFunction *function, TsOperand *operand, TsValue *value)
{
    TsOp *op = operand->op;
    op->flags &= ~TS_OP_VERBATIM;
    gboolean in_function = (op->previous || op == function->first) && !(op->flags & TS_OP_ERASED);
    if (!in_function) {
        operand->value = value;
        return;
    }
    if (function->history)
        ts_history_rewrite(function->history, operand);
    ts_use_remove(operand);
    operand->value = value;
    ts_use_add(operand);
    function->changed = TRUE;
}

void ts_value_replace_uses(TsFunction *function, TsValue *value, TsValue *replacement)
{
    while (value != replacement && value->first_use)
        ts_operand_set(function, value->first_use, replacement);
}
