/* The improved rules: always right, and never dearer than LLVM's.
 *
 * LLVM must find one tile for everything that a branch or an update ties together, and gives up if
 * there is none. Here a tie is only a wish, and one that cannot be met costs a move.
 *
 * No quick rule finds the cheapest allocation every time. So both sets of rules are first tried on
 * copies of the function, and where LLVM's result is right and cheaper, that is the one made. */
#include "core/passes/sme/improved/improved.h"

#include "core/passes/sme/check.h"
#include "core/passes/sme/cost.h"

#define NO_RESULT G_MAXINT64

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

static void follow_our_rules(TsRun *run)
{
    ts_sme_prune(run);
    if (!ts_sme_branch_selects(run))
        return;
    ts_sme_split_edges(run, TRUE);
    ts_sme_recreate_constants(run);
    g_autoptr(TsRanges) ranges = ts_sme_find_ranges(run, TS_RANGES_EXACT);
    g_autofree guint32 *weights = ts_sme_weights(run->function);
    ts_sme_merge_hottest_first(ranges, weights);
    ts_ranges_finish(ranges);
    ts_sme_insert_moves(ranges, ts_sme_place(ranges, weights));
}

static gint64 try_on_copy(const TsRun *run, void (*rules)(TsRun *))
{
    const TsPass pass = {.transform = rules, .check = ts_sme_check};
    g_autoptr(TsRun) trial =
        ts_run_new_take(ts_function_clone(run->function), &pass, &run->options, FALSE);
    return trial->outcome == TS_OUTCOME_RIGHT ? ts_sme_price(trial->function).cost : NO_RESULT;
}

void ts_sme_improve(TsRun *run)
{
    gint64 theirs = try_on_copy(run, ts_sme_follow_llvm);
    gint64 ours = theirs == NO_RESULT ? 0 : try_on_copy(run, follow_our_rules);
    if (theirs < ours) {
        ts_run_begin_phase(run, &phase);
        TS_STEP(run, &keep_llvm, TS_NUMBER(theirs));
        ts_sme_follow_llvm(run);
        return;
    }
    follow_our_rules(run);
    if (theirs != NO_RESULT) {
        ts_run_begin_phase(run, &phase);
        TS_STEP(run, &keep_ours, TS_NUMBER(ours), TS_NUMBER(theirs));
    }
}
