/* Every place that each operation has had, and every value that each operand has read.
 *
 * Only changes are kept, each with the step at which it happened, so any step can be looked at
 * directly: nothing is replayed or undone. */
#pragma once

#include "core/ir/ir.h"

#define TS_FOREVER G_MAXUINT32

/* The steps from `begin` up to but not including `end`. */
typedef struct {
    guint32 begin, end;
} TsLifetime;

static inline gboolean ts_lifetime_holds(TsLifetime lifetime, guint step)
{
    return lifetime.begin <= step && step < lifetime.end;
}

/* One stay of an operation in one place. A move ends one placement and begins another. */
typedef struct TsPlacement TsPlacement;
struct TsPlacement {
    const TsOp *op;
    TsLifetime lifetime;
    TsPlacement *earlier;    /* Where the operation was before it moved here, or NULL. */
    TsPlacement *next;       /* In text order. */
    const TsPlacement *open; /* The operation that opened the region around it, or NULL. */
    const TsBlock *block;    /* That of the nearest label above, even one that comes later. */
    guint32 index;           /* In TsHistory.placements. */
};

struct TsHistory {
    guint32 step;          /* The step that edits now belong to. */
    GPtrArray *placements; /* All there ever were, in text order. Set by ts_history_finish(). */
    GPtrArray *latest;     /* By operation id. */
    GHashTable *rewrites;
    TsPlacement *first;
    TsArena *arena;
};

/* Starts to record the edits of `function`, which owns the history. */
void ts_history_start(TsFunction *function);
void ts_history_finish(TsHistory *history);
void ts_history_free(TsHistory *history);

/* Called by the editing functions of ir.h. */
void ts_history_place(TsHistory *history, const TsOp *op);
void ts_history_remove(TsHistory *history, const TsOp *op);
void ts_history_rewrite(TsHistory *history, const TsOperand *operand);

/* The operation's last placement that has begun by `step`, though it may have ended; or NULL. */
const TsPlacement *ts_history_placement(const TsHistory *history, const TsOp *op, guint step);
TsValue *ts_history_operand(const TsHistory *history, const TsOperand *operand, guint step);
/* The number of regions that still enclose a placement. */
guint ts_placement_depth(const TsPlacement *placement, guint step);
