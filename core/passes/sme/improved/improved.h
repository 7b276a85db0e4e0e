/* This project's own rules for tile allocation. */
#pragma once

#include "core/passes/sme/phases.h"

/* On a function whose scf has been lowered. */
void ts_sme_improve(TsRun *run);

typedef enum {
    TS_PLAN_WHOLE,     /* Copies are merged where they can be. */
    TS_PLAN_SPLIT,     /* They split ranges round loops, and are never merged. */
    TS_PLAN_REHEARSAL, /* The same, but one that is not needed gets no place at all. */
} TsPlanKind;

/* The phases that LLVM's rules lack, in order. Each begins its phase. `weights` are those of
 * ts_sme_weights(). */
void ts_sme_prune(TsRun *run);
/* FALSE if it has rejected the function. */
gboolean ts_sme_branch_selects(TsRun *run);
void ts_sme_recreate_constants(TsRun *run);
/* Once the edges of cf have been split. */
void ts_sme_isolate_unknown_edges(TsRun *run);
/* It fills an empty `useless` with the ids of the copies that it makes and drops again. Given that
 * list for a clone of the function, it needs no rehearsals. */
void ts_sme_split_round_loops(TsRun *run, GArray *useless);
void ts_sme_merge_hottest_first(TsRanges *ranges, const guint32 *weights, TsPlanKind kind);
/* Returns the first ID in memory that it has not used. */
guint32 ts_sme_place(TsRanges *ranges, const guint32 *weights, TsPlanKind kind);
/* Live ranges and the two phases above. It does not change the function. NULL if it has
 * rejected it. */
TsRanges *ts_sme_plan(TsRun *run, TsPlanKind kind, guint32 *free_slot);
void ts_sme_insert_moves(TsRanges *ranges, guint32 free_slot);

gboolean ts_sme_has_loop(const TsFunction *function);
/* Fills `uses` in text order. A value's own list has another order in a clone of the function,
 * which must come to the same result. */
void ts_sme_list_uses(const TsValue *value, GPtrArray *uses);
