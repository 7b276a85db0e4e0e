/* What the passes ask about a linked function: order, dominators, loops and liveness. None of
 * these recurses, so a long chain of blocks is safe. */
#pragma once

#include "core/ir/ir.h"

/* The blocks in reverse post-order of a search that tries successors in order. With
 * `unreachable_too`, each block still missing starts a further search, in text order. */
GPtrArray *ts_reverse_post_order(const TsFunction *function, gboolean unreachable_too);

typedef struct TsDominators TsDominators;

TsDominators *ts_dominators_new(const TsFunction *function);
void ts_dominators_free(TsDominators *dominators);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsDominators, ts_dominators_free)

/* Each of these takes constant time. */
gboolean ts_is_reachable(const TsDominators *dominators, const TsBlock *block);
/* A reachable block dominates itself. False if either is unreachable. */
gboolean ts_dominates(const TsDominators *dominators, const TsBlock *a, const TsBlock *b);
/* NULL for the entry and for unreachable blocks. */
TsBlock *ts_immediate_dominator(const TsDominators *dominators, const TsBlock *block);

static inline gboolean ts_is_back_edge(const TsDominators *dominators, const TsBlock *from,
                                       const TsBlock *to)
{
    return ts_dominates(dominators, to, from);
}

/* Natural loops; all back edges to one header make one loop. */
typedef struct {
    guint32 *depth;   /* By block id: the number of loops around it. */
    TsBlock **header; /* By block id: that of the innermost loop around it, or NULL. */
    TsBlock **outer;  /* By a header's id: the header of the next loop out, or NULL. */
} TsLoops;

TsLoops *ts_loops_new(const TsFunction *function, const TsDominators *dominators);
void ts_loops_free(TsLoops *loops);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsLoops, ts_loops_free)

/* The part of one block in which a value is live. */
typedef struct {
    TsBlock *block;
    TsOp *from; /* The definition, or the label if the value is live on entry. */
    TsOp *to;   /* The block's last operation if live on exit, else the last use, else `from`. */
    gboolean live_in, live_out;
} TsLiveStretch;

typedef struct TsLiveness TsLiveness;

TsLiveness *ts_liveness_new(const TsFunction *function);
void ts_liveness_free(TsLiveness *liveness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsLiveness, ts_liveness_free)

/* Walks back from the value's present uses to its definition, in time proportional to the
 * answer. The TsLiveStretch of the defining block comes first. Valid until the next call. */
const GArray *ts_live_stretches(TsLiveness *liveness, const TsValue *value);
