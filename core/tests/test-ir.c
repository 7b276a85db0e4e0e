/* Each analysis against its definition, and the history against copies, on random functions. */
#include "core/ir/analysis.h"
#include "core/ir/history.h"
#include "core/ir/snapshot.h"
#include "core/tests/random-function.h"

#define N_SEEDS 300
#define MOST_BLOCKS 14

typedef guint32 BlockSet;
typedef void (*Property)(TsFunction *function, GRand *random);

static BlockSet bit(const TsBlock *block)
{
    return 1U << block->id;
}

/* The blocks reached from `from` without entering `avoided`, which may be NULL. */
static BlockSet reach(const TsBlock *from, const TsBlock *avoided, BlockSet seen)
{
    if (from == avoided || seen & bit(from))
        return seen;
    seen |= bit(from);
    for (guint i = 0; i < from->n_successors; i++)
        seen = reach(ts_block_successor(from, i), avoided, seen);
    return seen;
}

static void dominators_cut_every_path(TsFunction *function, G_GNUC_UNUSED GRand *random)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(function);
    BlockSet reachable = reach(function->entry, NULL, 0);
    TS_FOR_EACH_BLOCK (a, function) {
        BlockSet cut_off = reachable & ~reach(function->entry, a, 0);
        g_assert_cmpint(ts_is_reachable(dominators, a), ==, (reachable & bit(a)) != 0);
        TS_FOR_EACH_BLOCK (b, function)
            g_assert_cmpint(ts_dominates(dominators, a, b), ==, (cut_off & bit(b)) != 0);
    }
}

static gboolean is_in_loop(const TsDominators *dominators, const TsBlock *block,
                           const TsBlock *header)
{
    for (guint i = 0; ts_dominates(dominators, header, block) && i < header->n_predecessors; i++) {
        const TsBlock *latch = ts_block_predecessor(header, i);
        if (ts_is_back_edge(dominators, latch, header) &&
            (block == header || reach(block, header, 0) & bit(latch)))
            return TRUE;
    }
    return FALSE;
}

static void depth_counts_natural_loops(TsFunction *function, G_GNUC_UNUSED GRand *random)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(function);
    g_autoptr(TsLoops) loops = ts_loops_new(function, dominators);
    TS_FOR_EACH_BLOCK (block, function) {
        guint depth = 0;
        TS_FOR_EACH_BLOCK (header, function)
            depth += is_in_loop(dominators, block, header);
        g_assert_cmpuint(loops->depth[block->id], ==, depth);
    }
}

static void live_in_means_a_use_is_ahead(TsFunction *function, G_GNUC_UNUSED GRand *random)
{
    g_autoptr(TsLiveness) liveness = ts_liveness_new(function);
    for (guint id = 0; id < function->values->len; id++) {
        const TsValue *value = ts_function_value(function, id);
        BlockSet users = 0;
        TS_FOR_EACH_USE (use, value)
            users |= bit(use->op->block);
        BlockSet expected = 0;
        TS_FOR_EACH_BLOCK (block, function)
            expected |= reach(block, value->op->block, 0) & users ? bit(block) : 0;

        BlockSet live_in = 0;
        const GArray *stretches = ts_live_stretches(liveness, value);
        for (guint i = 0; i < stretches->len; i++) {
            const TsLiveStretch *stretch = &g_array_index(stretches, TsLiveStretch, i);
            live_in |= stretch->live_in ? bit(stretch->block) : 0;
        }
        g_assert_cmphex(live_in, ==, expected);
    }
}

static char *describe(const TsFunction *function)
{
    GString *text = g_string_new("");
    TS_FOR_EACH_LINE (op, function) {
        g_string_append_printf(text, "\n%u:", op->id);
        TS_FOR_EACH_OPERAND (operand, op)
            g_string_append_printf(text, " %u", operand->value->id);
    }
    return g_string_free(text, FALSE);
}

static char *describe_step(const TsHistory *history, guint step)
{
    GString *text = g_string_new("");
    for (const TsPlacement *placement = history->first; placement; placement = placement->next) {
        if (!ts_lifetime_holds(placement->lifetime, step))
            continue;
        g_assert_true(ts_history_placement(history, placement->op, step) == placement);
        g_string_append_printf(text, "\n%u:", placement->op->id);
        TS_FOR_EACH_OPERAND (operand, placement->op)
            g_string_append_printf(text, " %u", ts_history_operand(history, operand, step)->id);
    }
    return g_string_free(text, FALSE);
}

static TsOp *pick_op(const TsFunction *function, GRand *random)
{
    TsOp *op = NULL;
    do
        op = ts_function_op(function, g_rand_int(random) % function->ops->len);
    while (op->flags & TS_OP_ERASED);
    return op;
}

static void edit_at_random(TsFunction *function, GRand *random)
{
    TsOp *op = pick_op(function, random);
    TsOp *anchor = pick_op(function, random);
    int kind = g_rand_int_range(random, 0, 4);
    if (kind == 0 || !op->n_results)
        ts_op_insert_after(function, ts_random_op(function, random), anchor);
    else if (kind == 1)
        ts_op_move_after(function, op, anchor);
    else if (kind == 2)
        ts_op_erase(function, op);
    else
        ts_value_replace_uses(function, op->results, ts_function_value(function, 0));
}

static void history_has_every_state(TsFunction *function, GRand *random)
{
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    ts_history_start(function);
    for (guint step = 0; step < 20; step++) {
        function->history->step = step;
        for (int n = g_rand_int_range(random, 0, 4); n > 0; n--)
            edit_at_random(function, random);
        g_ptr_array_add(states, describe(function));
    }
    ts_history_finish(function->history);
    for (guint step = 0; step < states->len; step++) {
        g_autofree char *recorded = describe_step(function->history, step);
        g_assert_cmpstr(recorded, ==, g_ptr_array_index(states, step));
    }
}

static void copies_outlast_edits(TsFunction *function, GRand *random)
{
    g_autofree char *before = describe(function);
    g_autoptr(TsFunction) clone = ts_function_clone(function);
    g_autoptr(TsSnapshot) snapshot = ts_snapshot_new(function);
    for (int n = 0; n < 20; n++)
        edit_at_random(function, random);

    g_autofree char *cloned = describe(clone);
    g_assert_cmpstr(cloned, ==, before);
    guint index = 0;
    TS_FOR_EACH_LINE (copy, clone) {
        const TsOp *op = ts_snapshot_op(snapshot, index++);
        g_assert_cmpuint(op->id, ==, copy->id);
        g_assert_cmpuint(ts_snapshot_block(snapshot, op)->id, ==, copy->block->id);
        for (guint i = 0; i < op->n_operands; i++)
            g_assert_cmpuint(ts_snapshot_operand(snapshot, &ts_operands(op)[i])->id, ==,
                             ts_operands(copy)[i].value->id);
    }
}

static void check_property(gconstpointer property)
{
    for (guint seed = 0; seed < N_SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(TsFunction) function = ts_random_function(random, 1 + seed % MOST_BLOCKS);
        ((Property)property)(function, random);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/ir/dominators", dominators_cut_every_path, check_property);
    g_test_add_data_func("/ir/loops", depth_counts_natural_loops, check_property);
    g_test_add_data_func("/ir/liveness", live_in_means_a_use_is_ahead, check_property);
    g_test_add_data_func("/ir/history", history_has_every_state, check_property);
    g_test_add_data_func("/ir/copies", copies_outlast_edits, check_property);
    return g_test_run();
}
