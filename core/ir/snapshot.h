/* A function as it was before a pass, for the pass's checker.
 *
 * Operations keep their identity, text and edges through every edit, even when erased. So it is
 * enough to note their order and what their operands read, at a tenth of the cost of a clone. */
#pragma once

#include "core/ir/ir.h"

typedef struct {
    TsOp **ops; /* In text order, labels included. */
    guint32 n_ops;
    struct TsSnapshotEntry *entries; /* By operation id. */
    guint32 n_entries;
    TsValue **operands;
} TsSnapshot;

TsSnapshot *ts_snapshot_new(const TsFunction *function);
void ts_snapshot_free(TsSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSnapshot, ts_snapshot_free)

gboolean ts_snapshot_has(const TsSnapshot *snapshot, const TsOp *op);

/* These three are about operations that the snapshot has. */
guint ts_snapshot_index(const TsSnapshot *snapshot, const TsOp *op);
TsBlock *ts_snapshot_block(const TsSnapshot *snapshot, const TsOp *op);
TsValue *ts_snapshot_operand(const TsSnapshot *snapshot, const TsOperand *operand);
