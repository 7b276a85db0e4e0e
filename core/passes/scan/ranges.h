/* Program points and live ranges, for any pass that assigns registers.
 *
 *     g_autoptr(TsRanges) ranges = ts_ranges_new(run, style);     numbers the operations
 *     ts_ranges_add(ranges, value);                               for each value, in text order
 *     ts_ranges_merge(ranges, a, b, why);                         for each pair that should share
 *     ts_ranges_finish(ranges);                                   fills `sorted`
 *
 * Each call states its facts (NUMBER, ORDER, INTERVAL, JOINED) and takes its step in the phase
 * that the caller has begun: one of the three below, or its own with the same pseudocode lines. */
#pragma once

#include "core/ir/analysis.h"
#include "core/passes/scan/intervals.h"
#include "core/trace/run.h"

extern const TsPhase ts_phase_number, ts_phase_live_ranges, ts_phase_coalesce;

typedef enum {
    /* MLIR's: a region shares the number of its operation, a value that is live on exit ends at
     * the terminator, and an unused result has an empty range. */
    TS_RANGES_AS_MLIR,
    /* Safe for any function: each line has a number, a value that is live on exit outlasts the
     * block's last operation, one that a region reads outlasts the region, an unused result takes
     * one point, and a phi starts at its label. */
    TS_RANGES_EXACT,
} TsRangeStyle;

/* Values that share a register, and the points at which one of them is live. */
typedef struct {
    TsIntervals *intervals; /* Flat, once the ranges are finished. */
    guint32 start, end;     /* Its first point, and its last plus one. Equal if it is empty. */
    TsValue *leader;        /* The value that stands for it in facts and sentences. */
    TsValue *first, *last;  /* Of its list of values. */
    guint32 n_values;
    guint32 index;         /* In `sorted`, for side tables. Before that, in `unsorted`. */
    const TsRegister *reg; /* NULL until it has one, and once it is spilled. */
    guint32 slot;          /* Its place in memory, if `is_spilled`. */
    gboolean is_spilled;
} TsRange;

typedef struct {
    TsRun *run;
    TsRangeStyle style;
    GPtrArray *order;  /* The blocks, as they are numbered. */
    guint32 *numbers;  /* By operation id. */
    GPtrArray *points; /* The operation or label that has each number. */
    GPtrArray *values; /* All that were added, in that order. */
    GPtrArray *sorted; /* The ranges that are not empty, by start. */
    guint n_stretches; /* The blocks in which a value is live, summed over the values. */
    /* Private. */
    GPtrArray *unsorted; /* Each range in the place of its earliest value, and else NULL. */
    struct TsRangeMember *members;
    guint32 n_members;
    TsOp **openers, **closers;
    TsLiveness *liveness;
    TsArena *arena;
} TsRanges;

/* The function must be linked, and must not change until the last ts_ranges_add(). */
TsRanges *ts_ranges_new(TsRun *run, TsRangeStyle style);
void ts_ranges_free(TsRanges *ranges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsRanges, ts_ranges_free)

void ts_ranges_add(TsRanges *ranges, TsValue *value);

/* Why two values would be better off in one register. */
typedef enum {
    TS_MERGE_INCOMING, /* `b` arrives in the block argument or phi `a`. */
    TS_MERGE_TIED,     /* The operation that defines `a` updates `b` in place. */
    TS_MERGE_COPY,     /* `a` is a copy of `b`. */
} TsMergeCause;

/* Unites the two values' ranges, with the values of `a`'s first, unless they overlap. Returns
 * whether the values share a range now. */
gboolean ts_ranges_merge(TsRanges *ranges, TsValue *a, TsValue *b, TsMergeCause cause);
void ts_ranges_finish(TsRanges *ranges);

static inline TsOp *ts_ranges_op_at(const TsRanges *ranges, guint32 point)
{
    return g_ptr_array_index(ranges->points, point);
}

/* NULL for a value that was not added. */
TsRange *ts_range_of(const TsRanges *ranges, const TsValue *value);
/* The value after this one in its range's list, or NULL. */
TsValue *ts_range_next_value(const TsRanges *ranges, const TsValue *value);
#define TS_FOR_EACH_RANGE_VALUE(v, ranges, range)                                                  \
    for (TsValue *v = (range)->first; v; v = ts_range_next_value((ranges), v))

/* `sorted[index]`, for a loop over them. Like ts_array_step(), it sends for what comes later. */
TsRange *ts_ranges_step(const TsRanges *ranges, guint index);

static inline TsRef ts_range_ref(const TsRange *range)
{
    return TS_VALUE(range->leader);
}

/* The leaders of an array of ranges, as a list that lasts as long as the run. */
TsRef ts_range_list(TsRun *run, const GPtrArray *ranges);

/* These state the fact TS_FACT_REGISTER. */
void ts_range_set_register(TsRun *run, TsRange *range, const TsRegister *reg);
void ts_range_set_slot(TsRun *run, TsRange *range, guint32 slot);
