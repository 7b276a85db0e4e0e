#include "core/ir/ir.h"

/* Operations are made in the order of their ids, so their values get the same ids too. */
static void copy_op(TsFunction *clone, const TsOp *op)
{
    TsOp *copy = ts_op_new(clone, op->n_results, op->n_operands, op->n_edges);
    *copy = *op;
    copy->next = copy->previous = NULL;
    copy->block = NULL;

    for (guint i = 0; i < op->n_results; i++) {
        copy->results[i] = op->results[i];
        copy->results[i].op = copy;
        copy->results[i].first_use = NULL;
    }
    for (guint i = 0; i < op->n_edges; i++) {
        ts_edges(copy)[i] = ts_edges(op)[i];
        ts_edges(copy)[i].op = copy;
        if (ts_edges(op)[i].block)
            ts_edges(copy)[i].block = ts_function_block(clone, ts_edges(op)[i].block->id);
    }
}

static void place_op(TsFunction *clone, const TsOp *op)
{
    TsOp *copy = ts_function_op(clone, op->id);
    for (guint i = 0; i < op->n_operands; i++) {
        const TsValue *value = ts_operands(op)[i].value;
        ts_operands(copy)[i].value = value ? ts_function_value(clone, value->id) : NULL;
        ts_operands(copy)[i].mention = ts_operands(op)[i].mention;
    }
    if (op->flags & TS_OP_LABEL)
        ts_block_set_label(ts_function_block(clone, op->block->id), copy);
    ts_function_append(clone, copy);
}

TsFunction *ts_function_clone(const TsFunction *function)
{
    TsFunction *clone = ts_function_new(function->module);
    clone->name = function->name;
    clone->name_span = function->name_span;
    clone->span = function->span;
    clone->detail = function->detail;
    clone->changed = function->changed;

    for (guint i = 0; i < function->blocks->len; i++)
        ts_block_new(clone, ts_function_block(function, i)->name);
    for (guint i = 0; i < function->ops->len; i++)
        copy_op(clone, ts_function_op(function, i));
    TS_FOR_EACH_LINE (op, function)
        place_op(clone, op);
    ts_function_link(clone);
    return clone;
}
