/* The improved rules: always right, and never dearer than LLVM's.
 *
 * LLVM must find one tile for everything that a branch or an update ties together, and gives up if
 * there is none. Here a tie is only a wish, and one that cannot be met costs a move.
 *
 * No quick rule finds the cheapest allocation every time. So three are tried on copies of the
 * function: with whole ranges, with ranges split round loops, and LLVM's. The cheapest that is
 * right is the one made. */
#include "core/passes/sme/improved/improved.h"

#include "core/passes/loop-cost.h"
#include "core/passes/sme/check.h"
#include "core/passes/sme/cost.h"

#define NO_RESULT G_MAXINT64
/* Below this, nothing in a loop is in memory, and splitting cannot help. */
#define COST_IN_A_LOOP ts_cost_at_depth(1)

static const TsPhase phase = {
    .id = "price",
    .title = N_("Compare with LLVM"),
    .short_title = N_("Price"),
    .pseudocode = N_("price both allocations\n"
                     "if LLVM's is right, cheaper:\n"
                     "  make that one"),
    .is_ours = TRUE,
};

static const TsReason keep_llvm = {
    .id = "keep-llvm",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("LLVM's allocation is the better one here"),
    .explanation = N_("Both sets of rules were tried on a copy. LLVM's result is right and costs "
                      "only {0}, so the steps that follow are LLVM's."),
};

static const TsReason keep_ours = {
    .id = "keep-ours",
    .line = 1,
    .headline = N_("This costs {0}, and LLVM's {1}"),
    .explanation = N_("A move or an operation on a tile in memory counts 1, times 8 for each loop "
                      "around it. Had LLVM's result been cheaper, it would have been kept."),
};

TsRanges *ts_sme_plan(TsRun *run, TsPlanKind kind, guint32 *free_slot)
{
    TsRanges *ranges = ts_sme_find_ranges(run, TS_RANGES_EXACT);
    if (!ranges)
        return NULL;
    g_autofree guint32 *weights = ts_sme_weights(run->function);
    ts_sme_merge_hottest_first(ranges, weights, kind);
    ts_ranges_finish(ranges);
    *free_slot = ts_sme_place(ranges, weights, kind);
    return ranges;
}

typedef enum {
    WHOLE_RANGES,
    SPLIT_RANGES,
    AS_LLVM,
} Strategy;

static void follow(TsRun *run, Strategy strategy, GArray *useless_copies)
{
    if (strategy == AS_LLVM) {
        ts_sme_follow_llvm(run);
        return;
    }
    TsPlanKind kind = strategy == SPLIT_RANGES ? TS_PLAN_SPLIT : TS_PLAN_WHOLE;
    ts_sme_prune(run);
    if (!ts_sme_branch_selects(run))
        return;
    ts_sme_split_edges(run, TRUE);
    ts_sme_recreate_constants(run);
    if (kind == TS_PLAN_SPLIT)
        ts_sme_split_round_loops(run, useless_copies);
    else
        ts_sme_isolate_unknown_edges(run);
    guint32 free_slot;
    g_autoptr(TsRanges) ranges = ts_sme_plan(run, kind, &free_slot);
    if (ranges)
        ts_sme_insert_moves(ranges, free_slot);
}

/* Trials */

/* A strategy, followed silently on a copy of the function. */
typedef struct {
    Strategy strategy;
    GArray *useless_copies; /* Borrowed; see ts_sme_split_round_loops(). */
    TsRun run;
    gint64 cost; /* NO_RESULT if it rejects the function, or has failed the check. */
} Trial;

static Trial try_on_copy(const TsRun *run, Strategy strategy, GArray *useless_copies)
{
    Trial trial = {strategy, useless_copies, *run, NO_RESULT};
    trial.run.recording = FALSE;
    trial.run.function = ts_function_clone(run->function);
    trial.run.input = ts_snapshot_new(trial.run.function);
    follow(&trial.run, strategy, useless_copies);
    if (trial.run.outcome == TS_OUTCOME_RIGHT)
        trial.cost = ts_sme_price(trial.run.function).cost;
    return trial;
}

/* Frees the copy, but keeps the cost. */
static void trial_clear(Trial *trial)
{
    g_clear_pointer(&trial->run.input, ts_snapshot_free);
    g_clear_pointer(&trial->run.function, ts_function_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static void check(Trial *trial)
{
    if (trial->cost != NO_RESULT)
        ts_sme_check(&trial->run, trial->run.input, trial->run.function);
    if (trial->run.outcome != TS_OUTCOME_RIGHT)
        trial->cost = NO_RESULT;
}

static Trial try_ours(const TsRun *run, GArray *useless_copies)
{
    Trial whole = try_on_copy(run, WHOLE_RANGES, NULL);
    if (whole.cost < COST_IN_A_LOOP || !ts_sme_has_loop(run->function))
        return whole;
    Trial split = try_on_copy(run, SPLIT_RANGES, useless_copies);
    trial_clear(split.cost < whole.cost ? &whole : &split);
    return split.cost < whole.cost ? split : whole;
}

/* For the steps, or for a rejection, the strategy is followed again. Otherwise the copy will do. */
static void carry_out(TsRun *run, Trial *trial)
{
    if (run->recording || trial->cost == NO_RESULT) {
        trial_clear(trial);
        follow(run, trial->strategy, trial->useless_copies);
        return;
    }
    ts_snapshot_free(run->input);
    run->original = run->function;
    run->input = g_steal_pointer(&trial->run.input);
    run->function = g_steal_pointer(&trial->run.function);
}

void ts_sme_improve(TsRun *run)
{
    g_autoptr(GArray) useless_copies = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_auto(Trial) ours = try_ours(run, useless_copies);
    check(&ours);
    /* Nothing beats 0, but the last step still tells the difference. */
    if (ours.cost == 0 && !run->recording) {
        carry_out(run, &ours);
        return;
    }
    g_auto(Trial) theirs = try_on_copy(run, AS_LLVM, NULL);
    if (theirs.cost < ours.cost || run->recording)
        check(&theirs);
    if (theirs.cost < ours.cost) {
        ts_run_begin_phase(run, &phase);
        TS_STEP(run, &keep_llvm, TS_NUMBER(theirs.cost));
        carry_out(run, &theirs);
        return;
    }
    trial_clear(&theirs);
    carry_out(run, &ours);
    if (theirs.cost != NO_RESULT) {
        ts_run_begin_phase(run, &phase);
        TS_STEP(run, &keep_ours, TS_NUMBER(ours.cost), TS_NUMBER(theirs.cost));
    }
}
