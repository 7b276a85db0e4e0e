/* In SSA form a value is live exactly on the paths that lead back from a use to its definition,
 * so no fixed point over sets is needed, and values that nobody asks about cost nothing. */
#include "core/ir/analysis.h"

struct TsLiveness {
    GArray *stretches;
    GArray *places; /* By block id: one more than the index of its stretch, or 0. */
};

TsLiveness *ts_liveness_new(const TsFunction *function)
{
    TsLiveness *liveness = g_new(TsLiveness, 1);
    liveness->stretches = g_array_new(FALSE, FALSE, sizeof(TsLiveStretch));
    liveness->places = g_array_sized_new(FALSE, TRUE, sizeof(guint32), function->blocks->len);
    return liveness;
}

void ts_liveness_free(TsLiveness *liveness)
{
    g_array_unref(liveness->stretches);
    g_array_unref(liveness->places);
    g_free(liveness);
}

/* A new stretch is live on entry, as it is in every block but the defining one. */
static TsLiveStretch *stretch_in(TsLiveness *liveness, TsBlock *block)
{
    if (block->id >= liveness->places->len)
        g_array_set_size(liveness->places, block->id + 1);
    guint32 *place = &g_array_index(liveness->places, guint32, block->id);
    if (!*place) {
        TsLiveStretch stretch = {block, block->label, block->label, TRUE, FALSE};
        *place = g_array_append_val(liveness->stretches, stretch)->len;
    }
    return &g_array_index(liveness->stretches, TsLiveStretch, *place - 1);
}

static void make_live_out(TsLiveness *liveness, TsBlock *block)
{
    TsLiveStretch *stretch = stretch_in(liveness, block);
    stretch->live_out = TRUE;
    stretch->to = block->last;
}

static gboolean comes_after(const TsOp *op, const TsOp *other)
{
    if (op->position != other->position)
        return op->position > other->position;
    /* Operations placed since the function was linked share a position. */
    while (other && other != op && other->position == op->position && other->block == op->block)
        other = other->next;
    return other == op;
}

static void add_use(TsLiveness *liveness, const TsOperand *use)
{
    if (use->op->flags & TS_OP_PHI) {
        make_live_out(liveness, ts_operand_block(use));
        return;
    }
    TsLiveStretch *stretch = stretch_in(liveness, use->op->block);
    if (!stretch->live_out && comes_after(use->op, stretch->to))
        stretch->to = use->op;
}

const GArray *ts_live_stretches(TsLiveness *liveness, const TsValue *value)
{
    GArray *stretches = liveness->stretches;
    for (guint i = 0; i < stretches->len; i++) {
        const TsBlock *block = g_array_index(stretches, TsLiveStretch, i).block;
        g_array_index(liveness->places, guint32, block->id) = 0;
    }
    stretches->len = 0;

    TsOp *definition = value->op;
    *stretch_in(liveness, definition->block) =
        (TsLiveStretch){definition->block, definition, definition, FALSE, FALSE};
    TS_FOR_EACH_USE (use, value) {
        if (!(use->op->flags & TS_OP_DEBUG))
            add_use(liveness, use);
    }
    /* The array is its own worklist. */
    for (guint i = 1; i < stretches->len; i++) {
        const TsBlock *block = g_array_index(stretches, TsLiveStretch, i).block;
        for (guint j = 0; j < block->n_predecessors; j++)
            make_live_out(liveness, ts_block_predecessor(block, j));
    }
    return stretches;
}
