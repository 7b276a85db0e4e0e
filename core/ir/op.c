#include "core/ir/ir.h"

TsOp *ts_op_new(TsFunction *function, guint n_results, guint n_operands, guint n_edges)
{
    TsOp *op = ts_arena_alloc(function->arena, sizeof(TsOp) + n_results * sizeof(TsValue) +
                                                   n_operands * sizeof(TsOperand) +
                                                   n_edges * sizeof(TsEdge));
    op->results = (TsValue *)(op + 1);
    op->operands = (TsOperand *)(op->results + n_results);
    op->edges = (TsEdge *)(op->operands + n_operands);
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

guint ts_value_n_incoming(const TsValue *value)
{
    const TsOp *op = value->op;
    if (op->flags & TS_OP_PHI)
        return op->n_edges;
    return op->flags & TS_OP_LABEL && op->previous ? op->block->n_predecessors : 0;
}

TsIncoming ts_value_incoming(const TsValue *value, guint index)
{
    const TsOp *op = value->op;
    if (op->flags & TS_OP_PHI)
        return (TsIncoming){op->edges[index].block, &op->operands[index]};
    const TsEdge *edge = op->block->predecessors[index];
    TsOperand *passed = edge->op->operands + edge->first_operand;
    return (TsIncoming){edge->op->block, &passed[value - op->results]};
}

static void skip_unwritten_names(TsPieceIter *iter)
{
    const TsOp *op = iter->op;
    while (iter->n_results < op->n_results && !op->results[iter->n_results].mention.length)
        iter->n_results++;
    while (iter->n_operands < op->n_operands && !op->operands[iter->n_operands].mention.length)
        iter->n_operands++;
    while (iter->n_edges < op->n_edges && !op->edges[iter->n_edges].mention.length)
        iter->n_edges++;
}

gboolean ts_piece_iter_next(TsPieceIter *iter)
{
    const TsOp *op = iter->op;
    guint32 at = iter->piece.offset + iter->piece.length;
    if (at >= op->text.length)
        return FALSE;

    skip_unwritten_names(iter);
    const TsMention end = {op->text.length, 0};
    TsMention result = iter->n_results < op->n_results ? op->results[iter->n_results].mention : end;
    TsMention operand =
        iter->n_operands < op->n_operands ? op->operands[iter->n_operands].mention : end;
    TsMention edge = iter->n_edges < op->n_edges ? op->edges[iter->n_edges].mention : end;

    iter->result = result.offset <= at ? &op->results[iter->n_results++] : NULL;
    iter->operand =
        !iter->result && operand.offset <= at ? &op->operands[iter->n_operands++] : NULL;
    iter->edge =
        !iter->result && !iter->operand && edge.offset <= at ? &op->edges[iter->n_edges++] : NULL;
    if (iter->result)
        iter->piece = result;
    else if (iter->operand)
        iter->piece = operand;
    else if (iter->edge)
        iter->piece = edge;
    else
        iter->piece = (TsMention){at, MIN(result.offset, MIN(operand.offset, edge.offset)) - at};
    return TRUE;
}

static inline gboolean spells(const TsOp *op, TsMention mention, TsText name)
{
    return mention.length == 0 || ts_text_equal(ts_op_slice(op, mention), name);
}

gboolean ts_op_is_as_written(const TsOp *op)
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
    if (ts_op_is_as_written(op)) {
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
