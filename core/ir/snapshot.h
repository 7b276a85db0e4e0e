/* A function as it was before a pass, for the pass's checker.
 *
 * Operations keep their identity, text and edges through every edit, even when erased. So it is
 * enough to note their order and what their operands read, at a tenth of the cost of a clone. */
#pragma once

#include "core/ir/ir.h"

typedef struct {
    guint32 block; /* Its id plus one, or 0 if the operation was not in the function. */
    guint32 index, first_operand;
} TsSnapshotEntry;

typedef struct {
    const TsFunction *function;
    guint32 *order; /* The ids of the operations in text order, labels included. */
    guint32 n_ops;
    TsSnapshotEntry *entries; /* By operation id. */
    guint32 n_entries;
    TsValue **operands;
} TsSnapshot;

TsSnapshot *ts_snapshot_new(const TsFunction *function);
void ts_snapshot_free(TsSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSnapshot, ts_snapshot_free)

static inline TsOp *ts_snapshot_op(const TsSnapshot *snapshot, guint index)
{
    return ts_function_op(snapshot->function, snapshot->order[index]);
}

static inline gboolean ts_snapshot_has(const TsSnapshot *snapshot, const TsOp *op)
{
    return op->id < snapshot->n_entries && snapshot->entries[op->id].block;
}

/* The rest are about operations that the snapshot has. */

static inline guint ts_snapshot_index(const TsSnapshot *snapshot, const TsOp *op)
{
    return snapshot->entries[op->id].index;
}

static inline TsBlock *ts_snapshot_block(const TsSnapshot *snapshot, const TsOp *op)
{
    return ts_function_block(snapshot->function, snapshot->entries[op->id].block - 1);
}

static inline TsValue *ts_snapshot_operand(const TsSnapshot *snapshot, const TsOperand *operand)
{
    const TsOp *op = operand->op;
    return snapshot
        ->operands[snapshot->entries[op->id].first_operand + (operand - ts_operands(op))];
}
