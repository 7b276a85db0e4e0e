/* One pass, under one set of rules, on one function, with the record of what it did.
 *
 * A pass first edits the IR and states its facts, then names the decision with TS_STEP(). All
 * that has changed since the step before belongs to that step. */
#pragma once

#include "core/passes/pass.h"
#include "core/trace/facts.h"

#include <glib/gi18n-lib.h>

typedef enum {
    TS_OUTCOME_RIGHT,
    TS_OUTCOME_REJECTED,
    TS_OUTCOME_WRONG, /* The result failed the check. */
} TsOutcome;

/* A figure for comparing runs: spills, moves, loads, registers. */
typedef struct {
    const TsTag *tag;
    gint64 count;
} TsTotal;

/* Translated: "Spills: 2". */
char *ts_total_describe(const TsTotal *total);

struct TsRun {
    const TsPass *pass; /* NULL if no pass has work; then there is just step 0. */
    /* A pass follows LLVM unless the rules are TS_RULES_IMPROVED. With those, no switch is off. */
    TsOptions options;
    gboolean recording;
    TsFunction *function;
    TsFunction *original; /* If the pass has put a clone in its place, which borrows from it. */
    gpointer surveyed;    /* What the pass's survey leaves for its transform to take over. */
    TsSnapshot *input;
    TsOutcome outcome;
    TsStep *failure; /* The rejection or the fault, recording or not. */
    GPtrArray *steps;
    TsFacts *facts;
    GArray *totals;
    GPtrArray *diagnostics; /* Notes for the command line. */
    const TsPhase *phase;
    TsArena *arena; /* For the pass's own use too; it lasts as long as the run. */
};

/* Runs the pass and its check on a clone of `function`, whose module it keeps alive. */
TsRun *ts_run_new(const TsFunction *function, const TsOptions *options, gboolean recording);
/* Runs `pass`, which may be NULL, on `function` itself, and takes that over. */
TsRun *ts_run_new_take(TsFunction *function, const TsPass *pass, const TsOptions *options,
                       gboolean recording);
/* The same in two halves. The second checks the result, and only reads the function. */
TsRun *ts_run_start(TsFunction *function, const TsPass *pass, const TsOptions *options,
                    gboolean recording);
void ts_run_finish(TsRun *run);
void ts_run_free(TsRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsRun, ts_run_free)

static inline const TsStep *ts_run_step(const TsRun *run, guint number)
{
    return g_ptr_array_index(run->steps, number);
}

/* Translated: "LLVM 22, checked", "LLVM 22, without coalesce". Every picture carries it. */
char *ts_run_describe_rules(const TsRun *run);

/* For passes */

static inline gboolean ts_run_is_improved(const TsRun *run)
{
    return run->options.rules == TS_RULES_IMPROVED;
}

static inline gboolean ts_run_is_on(const TsRun *run, const TsSwitch *which)
{
    return ts_options_is_on(&run->options, which);
}

/* A phase in which no step is taken does not show. */
void ts_run_begin_phase(TsRun *run, const TsPhase *phase);
void ts_run_set_total(TsRun *run, const TsTag *tag, gint64 count);
void ts_run_note(TsRun *run, TsSpan span, const char *message);

/* `data` must lie in run->arena. The references are copied, but not the items of lists. */
void ts_run_add_step(TsRun *run, const TsReason *reason, const void *data, TsRef refs);
/* A failure is the run's last step. Its place in the file is that of its focus. */
void ts_run_fail(TsRun *run, TsOutcome outcome, const TsReason *reason, const void *data,
                 TsRef refs);

/* These two and the fact macros do not evaluate their arguments unless the run is recording. */
#define TS_STEP(run, reason, ...) TS_STEP_WITH(run, reason, NULL, __VA_ARGS__)
#define TS_STEP_WITH(run, reason, data, ...)                                                       \
    ((run)->recording ? ts_run_add_step((run), (reason), (data), TS_REFS(__VA_ARGS__)) : (void)0)

#define TS_REJECT(run, reason, ...)                                                                \
    ts_run_fail((run), TS_OUTCOME_REJECTED, (reason), NULL, TS_REFS(__VA_ARGS__))
#define TS_FAULT(run, reason, ...)                                                                 \
    ts_run_fail((run), TS_OUTCOME_WRONG, (reason), NULL, TS_REFS(__VA_ARGS__))

#define TS_FACT_CHANGE(run, change, kind, owner, value)                                            \
    ((run)->recording                                                                              \
         ? ts_facts_record((run)->facts, (change), (kind), (owner), (value), (run)->steps->len)    \
         : (void)0)
#define TS_FACT_SET(run, kind, owner, value) TS_FACT_CHANGE(run, TS_CHANGE_SET, kind, owner, value)
#define TS_FACT_ADD(run, kind, owner, value) TS_FACT_CHANGE(run, TS_CHANGE_ADD, kind, owner, value)
#define TS_FACT_REMOVE(run, kind, owner, value)                                                    \
    TS_FACT_CHANGE(run, TS_CHANGE_REMOVE, kind, owner, value)
#define TS_FACT_CLEAR(run, kind, owner) TS_FACT_SET(run, kind, owner, TS_NOTHING)

/* References that last as long as the run. */
TsRef ts_run_list(TsRun *run, const TsRef *items, guint length);
TsRef ts_run_value_list(TsRun *run, const GPtrArray *values);
TsRef ts_run_block_list(TsRun *run, const GPtrArray *blocks);
TsRef ts_run_path(TsRun *run, const GPtrArray *blocks);
/* From one operation to another in the places that they have now. Only when recording. */
TsRef ts_run_stretch(TsRun *run, const TsOp *from, const TsOp *to, TsStretchFlags flags);

/* States what ts_live_stretches() found as TS_FACT_INTERVAL. */
void ts_run_state_stretches(TsRun *run, const TsValue *value, const GArray *stretches);
