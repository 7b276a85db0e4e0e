/* This project's placement. The entry and each call spoil the configuration for every tile, and a
 * shape spoils it for its own tiles. So:
 *
 *  1. segments.c  marks where the entry and the calls spoil it, once casts.c has put each cast
 *                 below its shapes;
 *  2. windows.c   charges each shape to a place that is spoiled anyway, or else to a cheap new one;
 *  3. chains.c    hoists the shapes, and what they read, that were charged to a place above them;
 *  4. cut.c       parts the spoiled places from the tile instructions with a minimum cut.
 *
 * The second step is greedy. So that the result is never dearer than LLVM's, both sets of rules
 * are first tried on a copy. */
#include "core/passes/amx/improved/improved.h"

static const TsPhase compare_phase = {
    .id = "compare",
    .title = N_("Compare with LLVM's rules"),
    .short_title = N_("Compare"),
    .pseudocode = N_("try both on a copy\nkeep the cheaper right one"),
    .is_ours = TRUE,
};

static const TsReason llvm_is_cheaper = {
    .id = "keep-llvm",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("LLVM's placement is kept"),
    .explanation = N_("Here LLVM's rules give a right result that costs {0}, and the minimum cut "
                      "would cost {1}. The steps that follow are LLVM's."),
};

static gint64 place(TsRun *run, const TsDominators *dominators)
{
    TsFunction *function = run->function;
    ts_amx_delay_casts(run, dominators);
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsLoops) loops = ts_loops_new(function, dominators);
    g_autoptr(GArray) segments = g_array_new(FALSE, TRUE, sizeof(TsAmxSegment));
    g_autoptr(GPtrArray) ops = g_ptr_array_new();
    TsAmxPlan plan = {
        .run = run,
        .function = function,
        .dominators = dominators,
        .loops = loops,
        .arena = arena,
        .segments = segments,
        .ops = ops,
        .first_segment = TS_NEW(arena, guint32, function->blocks->len),
        .segment_after = TS_NEW(arena, guint32, function->ops->len),
        .flags_live = TS_NEW(arena, gboolean, function->ops->len),
        .setter = TS_NEW(arena, TsOp *, function->ops->len),
        .target = TS_NEW(arena, guint32, function->ops->len),
    };
    ts_amx_find_segments(&plan);
    ts_amx_choose_windows(&plan);
    ts_amx_hoist_chains(&plan);
    return ts_amx_cut(&plan);
}

/* G_MAXINT64 unless LLVM's result is right. */
static gint64 cost_under_llvm(const TsRun *run)
{
    TsOptions options = {.pass = run->pass, .rules = TS_RULES_CHECKED};
    g_autoptr(TsRun) trial = ts_run_new(run->function, &options, FALSE);
    for (guint i = 0; trial->outcome == TS_OUTCOME_RIGHT && i < trial->totals->len; i++) {
        const TsTotal *total = &g_array_index(trial->totals, TsTotal, i);
        if (total->tag == &ts_amx_total_cost)
            return total->count;
    }
    return G_MAXINT64;
}

static gint64 cost_of_cut(const TsRun *run)
{
    g_autoptr(TsFunction) copy = ts_function_clone(run->function);
    g_autoptr(TsDominators) dominators = ts_dominators_new(copy);
    TsRun trial = {.function = copy, .arena = run->arena};
    return place(&trial, dominators);
}

void ts_amx_place_improved(TsRun *run, const TsDominators *dominators)
{
    gint64 theirs = cost_under_llvm(run);
    gint64 ours = theirs < G_MAXINT64 ? cost_of_cut(run) : 0;
    if (ours <= theirs) {
        place(run, dominators);
        return;
    }
    ts_run_begin_phase(run, &compare_phase);
    TS_STEP(run, &llvm_is_cheaper, TS_NUMBER(theirs), TS_NUMBER(ours));
    ts_amx_place_like_llvm(run, dominators);
}
