/* How a tile gets from one configuration to the next: through a stack slot of its own. */
#include "core/passes/amx/fast/fast.h"
#include "core/passes/amx/fast/words.h"
#include "core/passes/amx/notions.h"

TsFastTile *ts_fast_tile(TsFast *fast, const TsValue *tile)
{
    if (tile->id >= fast->tiles->len)
        g_array_set_size(fast->tiles, tile->id + 1);
    return &g_array_index(fast->tiles, TsFastTile, tile->id);
}

guint ts_fast_slot(TsFast *fast, const TsValue *tile)
{
    TsFastTile *known = ts_fast_tile(fast, tile);
    if (!known->has_slot)
        known->slot = ts_mir_new_slot(&fast->editor);
    known->has_slot = TRUE;
    return known->slot;
}

TsOp *ts_fast_top(TsFast *fast, const TsBlock *block)
{
    /* The unwinder enters a landing pad at its EH_LABEL, which LLVM overlooks. */
    if (!fast->tops[block->id])
        fast->tops[block->id] =
            fast->is_improved ? ts_amx_block_start(fast->function, block) : ts_block_top(block);
    return fast->tops[block->id];
}

TsOp *ts_fast_spill(TsFast *fast, TsValue *tile, TsOp *anchor)
{
    TsOp *stride = ts_mir_stride(&fast->editor, tile->op);
    TsOp *spill =
        ts_mir_spill(&fast->editor, ts_fast_slot(fast, tile), stride->results, tile, tile->op);
    ts_op_insert_after(fast->function, stride, anchor);
    ts_op_insert_after(fast->function, spill, stride);
    TS_FACT_SET(fast->run, TS_FACT_ROLE, TS_OP(spill), TS_TAG(&ts_fast_role_spill));
    fast->n_spills++;
    return spill;
}

static void replace(TsFast *fast, TsValue *old, TsValue *new)
{
    TsFastTile known = *ts_fast_tile(fast, old);
    *ts_fast_tile(fast, new) = known;
    ts_value_replace_uses(fast->function, old, new);
    ts_op_erase(fast->function, old->op);
}

TsOp *ts_fast_reload(TsFast *fast, TsMirReload reload, TsOp *anchor, const TsOp *cause)
{
    TsOp *stride = ts_mir_stride(&fast->editor, cause);
    reload.stride = stride->results;
    TsOp *load = ts_mir_reload(&fast->editor, &reload, cause);
    ts_op_insert_after(fast->function, stride, anchor);
    ts_op_insert_after(fast->function, load, stride);
    if (reload.replaced)
        replace(fast, ts_function_value(fast->function, reload.replaced->id), load->results);
    TS_FACT_SET(fast->run, TS_FACT_ROLE, TS_OP(load), TS_TAG(&ts_fast_role_reload));
    fast->n_reloads++;
    return load;
}
