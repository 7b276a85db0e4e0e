/* Walks an operation's text as plain pieces and the names between them. */
#pragma once

#include "core/ir/ir.h"

typedef struct {
    const TsOp *op;
    /* The current piece. At most one of the three pointers is set, and none for plain text. */
    TsMention piece;
    const TsValue *result;
    const TsOperand *operand;
    const TsEdge *edge;
    guint32 n_results, n_operands, n_edges; /* Seen so far. */
} TsPieceIter;

/* Start with `TsPieceIter iter = {.op = op}`. */
static inline gboolean ts_piece_iter_next(TsPieceIter *iter)
{
    const TsOp *op = iter->op;
    guint32 at = iter->piece.offset + iter->piece.length;
    if (at >= op->text.length)
        return FALSE;

    while (iter->n_results < op->n_results && !op->results[iter->n_results].mention.length)
        iter->n_results++;
    while (iter->n_operands < op->n_operands && !ts_operands(op)[iter->n_operands].mention.length)
        iter->n_operands++;
    while (iter->n_edges < op->n_edges && !ts_edges(op)[iter->n_edges].mention.length)
        iter->n_edges++;
    const TsMention end = {op->text.length, 0};
    TsMention result = iter->n_results < op->n_results ? op->results[iter->n_results].mention : end;
    TsMention operand =
        iter->n_operands < op->n_operands ? ts_operands(op)[iter->n_operands].mention : end;
    TsMention edge = iter->n_edges < op->n_edges ? ts_edges(op)[iter->n_edges].mention : end;

    iter->result = result.offset <= at ? &op->results[iter->n_results++] : NULL;
    iter->operand =
        !iter->result && operand.offset <= at ? &ts_operands(op)[iter->n_operands++] : NULL;
    iter->edge = !iter->result && !iter->operand && edge.offset <= at
                     ? &ts_edges(op)[iter->n_edges++]
                     : NULL;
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
