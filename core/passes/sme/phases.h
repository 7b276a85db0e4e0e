/* The phases of tile allocation, in the order in which they run. Private to this folder. */
#pragma once

#include "core/formats/mlir/mlir.h"
#include "core/passes/sme/za.h"

extern const TsPass ts_sme_pass;
extern const TsSwitch ts_sme_liveness, ts_sme_split_branches, ts_sme_coalesce, ts_sme_fill_holes;
extern const TsTag ts_sme_role_tile, ts_sme_role_copy, ts_sme_role_branch;

/* LLVM's rules, on a function whose scf has been lowered. */
void ts_sme_follow_llvm(TsRun *run);

/* Each begins its phase, and leaves the function linked. */
void ts_sme_split_edges(TsRun *run, gboolean switches_too);
void ts_sme_insert_copies(TsRun *run);
/* Numbers the operations, and gives each tile value a range of its own. NULL if it has rejected the
 * function. */
TsRanges *ts_sme_find_ranges(TsRun *run, TsRangeStyle style);
void ts_sme_merge_ranges(TsRanges *ranges);
void ts_sme_allocate(TsRanges *ranges);
/* It may reject the function. */
void ts_sme_rewrite(TsRanges *ranges);

/* Erases the tile operations whose results nobody needs. If there are any, it takes a step whose
 * one reference lists those results. */
void ts_sme_erase_dead(TsRun *run, const TsReason *reason);

/* Shared by the phases */

static inline guint ts_sme_width(const TsRange *range)
{
    return range->leader->type->lanes;
}

/* The range's tile_id. */
static inline gint ts_sme_id(const TsRange *range)
{
    return (gint)(range->is_spilled ? range->slot : ts_za_id(range->reg));
}

/* The range's tile, or its place in memory. */
static inline TsRef ts_sme_home(const TsRange *range)
{
    return range->is_spilled ? TS_SLOT(range->slot) : TS_REGISTER(range->reg);
}

/* Whether LLVM's rules copy and merge what this branch passes. */
static inline gboolean ts_sme_ties_arguments(const TsRun *run, const TsOp *branch)
{
    return branch->opcode == TS_MLIR_BR ||
           (branch->opcode == TS_MLIR_COND_BR && !ts_run_is_on(run, &ts_sme_split_branches));
}

/* Inserts a new operation, which must be a tile operation or a branch, and gives it its role. */
void ts_sme_insert_before(TsRun *run, TsOp *op, TsOp *anchor);
void ts_sme_insert_after(TsRun *run, TsOp *op, TsOp *anchor);
/* Writes the range's ID on a tile operation. */
void ts_sme_set_tile(TsRun *run, TsOp *op, const TsRange *range);
/* Writes it on the operation that defines the value, and on those that only read it. */
void ts_sme_set_tiles(TsRun *run, const TsValue *value, const TsRange *range);
/* States that a value made after the allocation belongs to `range`, and lives until `reader`. */
void ts_sme_adopt(TsRun *run, const TsValue *value, const TsRange *range, const TsOp *reader);
/* Makes the readers of a copy read its operand, and erases it. */
void ts_sme_fold_copy(TsRun *run, TsOp *copy);
