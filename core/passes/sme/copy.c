/* Copies: a block argument needs one tile, whichever branch it arrives by.
 *
 *     br ^loop(%zero, %zero)          %zero.1 = copy_tile %zero
 *                                     %zero.2 = copy_tile %zero
 *                                     br ^loop(%zero.1, %zero.2)
 *
 * Each copy is short and is passed only once, so it can always take the argument's tile.
 *
 * Mirrors insertCopiesAtBranches() in MLIR's TileAllocation.cpp. */
#include "core/passes/sme/phases.h"

static const TsPhase phase = {
    .id = "copy",
    .title = N_("Copy tiles at branches"),
    .short_title = N_("Copy"),
    .pseudocode = N_("for each branch:\n"
                     "  for each tile it passes:\n"
                     "    pass a new copy instead"),
};

static const TsReason copied = {
    .id = "copy",
    .line = 3,
    .headline = N_("Copy {1} at the end of {3}"),
    .explanation = N_("A branch moves no data, so what it passes must already be in the argument's "
                      "tile. It now passes {2}: a new, short value can always take that tile. Most "
                      "such copies vanish again."),
};

void ts_sme_insert_copies(TsRun *run)
{
    ts_run_begin_phase(run, &phase);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    TS_FOR_EACH_BLOCK (block, run->function) {
        TsOp *branch = block->last;
        if (!ts_sme_ties_arguments(run, branch))
            continue;
        TS_FOR_EACH_OPERAND (operand, branch) {
            ts_prefetch_ahead(operand->value);
            if (!ts_mlir_is_tile(operand->value))
                continue;
            TsOp *copy = ts_mlir_new_copy(run->function, operand->value, branch);
            g_ptr_array_add(tiles, operand->value);
            g_ptr_array_add(copies, copy->results);
            ts_sme_insert_before(run, copy, branch);
            /* Only the block's end has changed, so this saves linking the function again. */
            copy->position = branch->position++;
            ts_operand_set(run->function, operand, copy->results);
        }
        if (tiles->len == 0)
            continue;
        TS_STEP(run, &copied, TS_OP(branch), ts_run_value_list(run, tiles),
                ts_run_value_list(run, copies), TS_BLOCK(block));
        g_ptr_array_set_size(tiles, 0);
        g_ptr_array_set_size(copies, 0);
    }
}
