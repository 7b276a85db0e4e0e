/* Splitting: a copy for one side of a branch must not run on the way to the other.
 *
 *     cond_br %c, ^loop(%next), ^exit          cond_br %c, ^to_loop, ^to_exit
 *                                            ^to_exit: br ^exit
 *                                            ^to_loop: br ^loop(%next)
 *
 * Mirrors splitCondBranches() in MLIR's TileAllocation.cpp, which leaves cf.switch alone. */
#include "core/passes/sme/phases.h"

static const TsPhase phase = {
    .id = "split",
    .title = N_("Split conditional branches"),
    .short_title = N_("Split"),
    .pseudocode = N_("for each branch with a choice\n"
                     "  if it passes a tile:\n"
                     "    give its edges blocks\n"
                     "    that only branch on"),
};

static const TsReason split = {
    .id = "split",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("Split the branch in {1}"),
    .explanation =
        N_("It passes {2}, which may need a copy. In front of the branch that copy would "
           "run whichever way it goes, and could overwrite a tile that the other way "
           "needs. Now there is room for it in {3}."),
};

static gboolean passes_tile(const TsEdge *edge)
{
    for (guint i = 0; i < edge->n_operands; i++)
        if (ts_mlir_is_tile(ts_operands(edge->op)[edge->first_operand + i].value))
            return TRUE;
    return FALSE;
}

static gboolean needs_splitting(const TsOp *op, gboolean switches_too)
{
    if (op->opcode != TS_MLIR_COND_BR && !(switches_too && op->opcode == TS_MLIR_SWITCH))
        return FALSE;
    TS_FOR_EACH_EDGE (edge, op)
        if (passes_tile(edge))
            return TRUE;
    return FALSE;
}

/* The new block comes right after the branch, and so before those of earlier edges. */
static TsBlock *split_edge(TsRun *run, const TsEdge *edge)
{
    TsText target = edge->block->name;
    TsText name = ts_text_join(run->function->arena, ts_text("^to_"),
                               (TsText){target.data + 1, target.length - 1});
    TsBlock *block = ts_mlir_new_block(run->function, name, NULL, 0, edge->op);
    ts_op_insert_after(run->function, block->label, edge->op);
    ts_sme_insert_after(run, ts_mlir_new_br_like(run->function, edge, edge->op), block->label);
    return block;
}

static void take_step(TsRun *run, const TsOp *old, const TsOp *branch, TsBlock *const *blocks)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    TS_FOR_EACH_OPERAND (operand, old)
        if (ts_mlir_is_tile(operand->value) && g_hash_table_add(seen, operand->value))
            g_ptr_array_add(tiles, operand->value);
    TS_FOR_EACH_EDGE (edge, old)
        if (passes_tile(edge))
            g_ptr_array_add(rooms, blocks[edge - ts_edges(old)]);
    TS_STEP(run, &split, TS_OP(branch), TS_BLOCK(branch->block), ts_run_value_list(run, tiles),
            ts_run_block_list(run, rooms));
}

static void split_branch(TsRun *run, TsOp *old)
{
    g_autofree TsBlock **blocks = g_new0(TsBlock *, old->n_edges);
    TS_FOR_EACH_EDGE (edge, old)
        if (old->opcode == TS_MLIR_COND_BR || passes_tile(edge))
            blocks[edge - ts_edges(old)] = split_edge(run, edge);
    TsOp *branch = ts_mlir_new_retargeted(run->function, old, blocks);
    ts_sme_insert_after(run, branch, old);
    ts_op_erase(run->function, old);
    if (run->recording)
        take_step(run, old, branch, blocks);
}

void ts_sme_split_edges(TsRun *run, gboolean switches_too)
{
    ts_run_begin_phase(run, &phase);
    gboolean any = FALSE;
    TS_FOR_EACH_BLOCK (block, run->function) {
        if (!ts_mlir_is_inner(block->last) && needs_splitting(block->last, switches_too)) {
            split_branch(run, block->last);
            any = TRUE;
        }
    }
    if (any)
        ts_function_link(run->function);
}
