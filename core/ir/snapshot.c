#include "core/ir/snapshot.h"

struct TsSnapshotEntry {
    TsBlock *block; /* NULL if the operation was not in the function. */
    guint32 index, first_operand;
};

TsSnapshot *ts_snapshot_new(const TsFunction *function)
{
    TsSnapshot *snapshot = g_new0(TsSnapshot, 1);
    snapshot->ops = g_new(TsOp *, function->ops->len);
    snapshot->n_entries = function->ops->len;
    snapshot->entries = g_new0(struct TsSnapshotEntry, snapshot->n_entries);

    GPtrArray *operands = g_ptr_array_sized_new(function->ops->len);
    TS_FOR_EACH_LINE (op, function) {
        snapshot->entries[op->id] =
            (struct TsSnapshotEntry){op->block, snapshot->n_ops, operands->len};
        snapshot->ops[snapshot->n_ops++] = op;
        TS_FOR_EACH_OPERAND (operand, op)
            g_ptr_array_add(operands, operand->value);
    }
    snapshot->operands = (TsValue **)g_ptr_array_free(operands, FALSE);
    return snapshot;
}

void ts_snapshot_free(TsSnapshot *snapshot)
{
    g_free(snapshot->ops);
    g_free(snapshot->entries);
    g_free(snapshot->operands);
    g_free(snapshot);
}

gboolean ts_snapshot_has(const TsSnapshot *snapshot, const TsOp *op)
{
    return op->id < snapshot->n_entries && snapshot->entries[op->id].block;
}

guint ts_snapshot_index(const TsSnapshot *snapshot, const TsOp *op)
{
    return snapshot->entries[op->id].index;
}

TsBlock *ts_snapshot_block(const TsSnapshot *snapshot, const TsOp *op)
{
    return snapshot->entries[op->id].block;
}

TsValue *ts_snapshot_operand(const TsSnapshot *snapshot, const TsOperand *operand)
{
    const TsOp *op = operand->op;
    return snapshot->operands[snapshot->entries[op->id].first_operand + (operand - op->operands)];
}
