#include "core/passes/sme/cost.h"

#include "core/passes/loop-cost.h"
#include "core/passes/sme/phases.h"

static const TsTag spills = {
    .id = "spills",
    .label = N_("Spills"),
    .meaning = N_("Tiles that live in memory."),
};

static const TsTag moves = {
    .id = "moves",
    .label = N_("Moves"),
    .meaning = N_("Copies from one tile to another."),
};

static const TsTag cost = {
    .id = "cost",
    .label = N_("Cost"),
    .meaning = N_("Moves and operations on tiles in memory, times 8 for each loop around them."),
};

/* affine.for and affine.parallel are the loops that outlast the lowering of scf. */
static gboolean is_loop(const TsOp *op)
{
    TsText name = ts_op_mnemonic(op);
    return ts_text_has_suffix(name, "for") || ts_text_has_suffix(name, "parallel");
}

guint32 *ts_sme_weights(const TsFunction *function)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(function);
    g_autoptr(TsLoops) loops = ts_loops_new(function, dominators);
    guint32 *weights = g_new0(guint32, function->ops->len);
    guint region_loops[TS_MAX_NESTING + 2] = {0}; /* By depth. */
    TS_FOR_EACH_LINE (op, function) {
        guint depth = MIN(op->depth, TS_MAX_NESTING);
        guint n_loops = loops->depth[op->block->id] + region_loops[depth];
        weights[op->id] = ts_cost_at_depth(n_loops);
        if (ts_mlir_starts_regions(op))
            region_loops[depth + 1] = region_loops[depth] + is_loop(op);
    }
    return weights;
}

TsSmePrice ts_sme_price(const TsFunction *function)
{
    g_autofree guint32 *weights = ts_sme_weights(function);
    g_autoptr(GHashTable) slots = g_hash_table_new(g_int_hash, g_int_equal);
    TsSmePrice price = {0};
    TS_FOR_EACH_LINE (op, function) {
        gboolean is_move = op->opcode == TS_MLIR_COPY_TILE;
        gboolean in_memory = ts_mlir_is_tile_op(op) && op->tile >= TS_ZA_FIRST_SLOT;
        price.moves += is_move;
        if (in_memory)
            price.spills += g_hash_table_add(slots, &op->tile);
        if (is_move || in_memory)
            price.cost += weights[op->id];
    }
    return price;
}

void ts_sme_set_totals(TsRun *run)
{
    TsSmePrice price = ts_sme_price(run->function);
    ts_run_set_total(run, &spills, price.spills);
    ts_run_set_total(run, &moves, price.moves);
    ts_run_set_total(run, &cost, price.cost);
}
