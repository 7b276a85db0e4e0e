/* Coalescing: values that should share a register become one live range, unless they overlap.
 *
 *     %z = zero                     |
 *     %a = outerproduct acc(%z)     |     %z ends where %a starts: merged
 *     %b = outerproduct acc(%a)     | |
 *     store %a                      | |   %a outlives the start of %b: refused
 *
 * Mirrors coalesceTileLiveRanges() in MLIR's TileAllocation.cpp. */
#include "core/passes/scan/members.h"

const TsPhase ts_phase_coalesce = {
    .id = "coalesce",
    .title = N_("Coalesce"),
    .short_title = N_("Coalesce"),
    .pseudocode = N_("for each block argument:\n"
                     "  merge with what arrives\n"
                     "for each update or copy:\n"
                     "  merge result and operand\n"
                     "never merge on an overlap"),
};

/* Steps */

enum {
    REF_A,
    REF_B,
    REF_OP,
    REF_POINT,
    REF_OP_THERE
};

static void explain_verdict(TsWords *words, const TsStep *step)
{
    TsRef refs = ts_step_refs(step);
    if (step->n_refs > REF_POINT)
        ts_words_say(words,
                     _("Both ranges are live at point {3}, and one register cannot hold two "
                       "values at once."),
                     refs);
    else
        ts_words_say(words, _("Their ranges share no point, so they become one."), refs);
}

#define INCOMING N_("{1} arrives in {0} along a branch, which moves nothing.")
#define TIED N_("{2} updates its register in place, turning {1} into {0}.")
#define COPY N_("{0} is a copy of {1}, which costs nothing if they share a register.")
#define MERGED N_("Merge {1} and {0}")
#define REFUSED N_("{1} and {0} cannot merge")

/* These ask no question: ranges that will merge share a colour and a lane from the start. */
static const TsReason merges[] = {
    [TS_MERGE_INCOMING] = {"merge-incoming", 2, 0, MERGED, INCOMING, explain_verdict, NULL},
    [TS_MERGE_TIED] = {"merge-tied", 4, 0, MERGED, TIED, explain_verdict, NULL},
    [TS_MERGE_COPY] = {"merge-copy", 4, TS_STEP_KEY, MERGED, COPY, explain_verdict, NULL},
};

static const TsReason refusals[] = {
    [TS_MERGE_INCOMING] = {"refuse-incoming", 5, TS_STEP_KEY, REFUSED, INCOMING, explain_verdict,
                           NULL},
    [TS_MERGE_TIED] = {"refuse-tied", 5, TS_STEP_KEY, REFUSED, TIED, explain_verdict, NULL},
    [TS_MERGE_COPY] = {"refuse-copy", 5, TS_STEP_KEY, REFUSED, COPY, explain_verdict, NULL},
};

/* Merging */

static void move_intervals(TsArena *arena, TsRange *into, const TsRange *from)
{
    if (!from->intervals)
        return;
    into->start = into->intervals ? MIN(into->start, from->start) : from->start;
    into->end = into->intervals ? MAX(into->end, from->end) : from->end;
    into->intervals = ts_intervals_unite(arena, into->intervals, from->intervals);
}

/* A name that the user wrote beats one that a pass made up, and an argument's beats the rest. */
static int name_rank(const TsValue *value)
{
    return value->op->flags & (TS_OP_LABEL | TS_OP_PHI) ? 2 : !(value->op->flags & TS_OP_INSERTED);
}

static gboolean absorbs(const TsRange *a, const TsRange *b)
{
    if (a->n_values != b->n_values)
        return a->n_values > b->n_values;
    return name_rank(a->leader) > name_rank(b->leader);
}

static void unite(TsRanges *ranges, TsRange *a, TsRange *b)
{
    TsRange *into = absorbs(a, b) ? a : b, *from = into == a ? b : a;
    TS_FOR_EACH_RANGE_VALUE (value, ranges, from)
        ranges->members[value->id].range = into;
    ranges->members[a->last->id].next = b->first;
    into->first = a->first;
    into->last = b->last;
    into->n_values += from->n_values;
    ranges->unsorted->pdata[MAX(a->index, b->index)] = NULL;
    into->index = MIN(a->index, b->index);
    ranges->unsorted->pdata[into->index] = into;
    move_intervals(ranges->arena, into, from);
    TS_FACT_SET(ranges->run, TS_FACT_JOINED, ts_range_ref(from), ts_range_ref(into));
}

/* A refusal is nearly always about the place of a definition, so `point` is tried first. */
static gboolean overlap(const TsRange *a, const TsRange *b, guint32 *point)
{
    if (a->end <= b->start || b->end <= a->start)
        return FALSE;
    return (ts_intervals_hold(a->intervals, *point) && ts_intervals_hold(b->intervals, *point)) ||
           ts_intervals_overlap(a->intervals, b->intervals, point);
}

gboolean ts_ranges_merge(TsRanges *ranges, TsValue *a, TsValue *b, TsMergeCause cause)
{
    ts_prefetch_ahead(b);
    TsRange *of_a = ts_range_of(ranges, a), *of_b = ts_range_of(ranges, b);
    if (!of_a || !of_b)
        return FALSE;
    if (of_a == of_b)
        return TRUE;

    ts_prefetch_ahead(of_a);
    guint32 point = ranges->numbers[a->op->id];
    if (overlap(of_a, of_b, &point)) {
        TS_STEP(ranges->run, &refusals[cause], TS_VALUE(a), TS_VALUE(b), TS_OP(a->op),
                TS_NUMBER(point), TS_OP(ts_ranges_op_at(ranges, point)));
        return FALSE;
    }
    unite(ranges, of_a, of_b);
    TS_STEP(ranges->run, &merges[cause], TS_VALUE(a), TS_VALUE(b), TS_OP(a->op));
    return TRUE;
}
