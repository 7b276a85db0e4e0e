#include "core/ir/pieces.h"

TsOp *ts_op_new(TsFunction *function, guint n_results, guint n_operands, guint n_edges)
{
    TsOp *op = ts_arena_alloc(function->op_arena, sizeof(TsOp) + n_results * sizeof(TsValue) +
                                                      n_operands * sizeof(TsOperand) +
                                                      n_edges * sizeof(TsEdge));
    op->n_results = n_results;
    op->n_operands = n_operands;
    op->n_edges = n_edges;
    op->text = ts_text("");
    op->tile = TS_NO_TILE;
    op->id = function->ops->len;
    g_ptr_array_add(function->ops, op);
    function->n_operands += n_operands;

    TS_FOR_EACH_RESULT (value, op) {
        value->op = op;
        value->id = function->values->len;
        g_ptr_array_add(function->values, value);
    }
    TS_FOR_EACH_OPERAND (operand, op)
        operand->op = op;
    TS_FOR_EACH_EDGE (edge, op)
        edge->op = op;
    return op;
}

static inline gboolean spells(const TsOp *op, TsMention mention, TsText name)
{
    return mention.length == 0 || ts_text_equal(ts_op_slice(op, mention), name);
}

static gboolean is_as_written(const TsOp *op)
{
    TS_FOR_EACH_RESULT (value, op)
        if (!spells(op, value->mention, value->name))
            return FALSE;
    TS_FOR_EACH_OPERAND (operand, op)
        if (operand->value && !spells(op, operand->mention, operand->value->name))
            return FALSE;
    TS_FOR_EACH_EDGE (edge, op)
        if (!spells(op, edge->mention, edge->block->name))
            return FALSE;
    return TRUE;
}

void ts_op_write(const TsOp *op, GString *out)
{
    if ((op->flags & TS_OP_VERBATIM) || is_as_written(op)) {
        ts_text_append(out, op->text);
        return;
    }
    for (TsPieceIter iter = {.op = op}; ts_piece_iter_next(&iter);) {
        if (iter.result)
            ts_text_append(out, iter.result->name);
        else if (iter.operand)
            ts_text_append(out, ts_operand_text(iter.operand));
        else if (iter.edge)
            ts_text_append(out, iter.edge->block->name);
        else
            ts_text_append(out, ts_op_slice(op, iter.piece));
    }
}
