/* This project's own rules for tile allocation. */
#pragma once

#include "core/passes/sme/phases.h"

/* On a function whose scf has been lowered. */
void ts_sme_improve(TsRun *run);

/* The phases that LLVM's rules lack, in order. Each begins its phase. `weights` are those of
 * ts_sme_weights(). */
void ts_sme_prune(TsRun *run);
/* FALSE if it has rejected the function. */
gboolean ts_sme_branch_selects(TsRun *run);
void ts_sme_recreate_constants(TsRun *run);
/* The copies that it makes are never merged. */
void ts_sme_split_round_loops(TsRun *run);
void ts_sme_merge_hottest_first(TsRanges *ranges, const guint32 *weights);
/* Returns the first ID in memory that it has not used. A rehearsal leaves a copy that is not
 * needed with neither a tile nor a place in memory. */
guint32 ts_sme_place(TsRanges *ranges, const guint32 *weights, gboolean is_rehearsal);
/* Live ranges and the two phases above. It does not change the function. */
TsRanges *ts_sme_plan(TsRun *run, gboolean is_rehearsal, guint32 *free_slot);
void ts_sme_insert_moves(TsRanges *ranges, guint32 free_slot);

/* Fills `uses` in text order. A value's own list has another order in a clone of the function,
 * which must come to the same result. */
void ts_sme_list_uses(const TsValue *value, GPtrArray *uses);
