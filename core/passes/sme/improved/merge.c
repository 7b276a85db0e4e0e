/* Coalescing by cost. Two merges can exclude each other, and the one that is refused becomes a
 * move. So those in the deepest loops are tried first, which leaves the moves where they run
 * least often. */
#include "core/passes/sme/improved/improved.h"

static const TsPhase phase = {
    .id = "coalesce",
    .title = N_("Coalesce"),
    .short_title = N_("Coalesce"),
    .pseudocode = N_("from the deepest loop out:\n"
                     "  merge arguments with what\n"
                     "    arrives, and updates\n"
                     "    with their operands\n"
                     "an overlap will cost a move"),
    .is_ours = TRUE,
};

typedef struct {
    TsValue *result, *source;
    TsMergeCause cause;
    guint32 weight; /* Of the move that merging saves. */
} Wish;

static guint32 weight_of(const TsOperand *source, const guint32 *weights)
{
    if (source->op->n_edges > 1) /* An edge that could not be split has no room for a move. */
        return G_MAXUINT32;
    /* A constant can be made in any tile for nothing. */
    return ts_mlir_is_cloneable(source->value->op) ? 0 : weights[source->op->id];
}

static void add_wish(GArray *wishes, TsValue *result, const TsOperand *source, TsMergeCause cause,
                     const guint32 *weights)
{
    g_array_append_val(wishes, ((Wish){result, source->value, cause, weight_of(source, weights)}));
}

static int compare_wishes(gconstpointer a, gconstpointer b)
{
    const Wish *left = a, *right = b;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    return (int)right->cause - (int)left->cause;
}

void ts_sme_merge_hottest_first(TsRanges *ranges, const guint32 *weights, TsPlanKind kind)
{
    ts_run_begin_phase(ranges->run, &phase);
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    for (guint i = 0; i < ranges->values->len; i++) {
        TsValue *value = ts_array_step(ranges->values, i);
        const TsOperand *tied = ts_mlir_tied_operand(value->op);
        if (tied && value->op->opcode != TS_MLIR_COPY_TILE)
            add_wish(wishes, value, tied, TS_MERGE_TIED, weights);
        else if (tied && kind == TS_PLAN_WHOLE)
            add_wish(wishes, value, tied, TS_MERGE_COPY, weights);
        for (guint j = 0; value->first_use && j < ts_value_n_incoming(value); j++)
            add_wish(wishes, value, ts_value_incoming(value, j).operand, TS_MERGE_INCOMING,
                     weights);
    }
    g_array_sort(wishes, compare_wishes);
    for (guint i = 0; i < wishes->len; i++) {
        const Wish *wish = &g_array_index(wishes, Wish, i);
        ts_ranges_merge(ranges, wish->result, wish->source, wish->cause);
    }
}
