#include "core/ir/snapshot.h"

TsSnapshot *ts_snapshot_new(const TsFunction *function)
{
    TsSnapshot *snapshot = g_new0(TsSnapshot, 1);
    snapshot->function = function;
    snapshot->order = g_new(guint32, function->ops->len);
    snapshot->n_entries = function->ops->len;
    snapshot->entries = g_new0(TsSnapshotEntry, snapshot->n_entries);
    snapshot->operands = g_new(TsValue *, function->n_operands);

    guint32 n_operands = 0;
    TS_FOR_EACH_LINE (op, function) {
        snapshot->entries[op->id] =
            (TsSnapshotEntry){op->block->id + 1, snapshot->n_ops, n_operands};
        snapshot->order[snapshot->n_ops++] = op->id;
        TS_FOR_EACH_OPERAND (operand, op)
            snapshot->operands[n_operands++] = operand->value;
    }
    return snapshot;
}

void ts_snapshot_free(TsSnapshot *snapshot)
{
    g_free(snapshot->order);
    g_free(snapshot->entries);
    g_free(snapshot->operands);
    g_free(snapshot);
}
