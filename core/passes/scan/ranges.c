/* Live ranges: the points at which a value still has a use ahead of it.
 *
 * A value has one interval in each block in which it is live. The blocks between them in the
 * numbering make holes, where its register is free for others.
 *
 *     1 %w = load       |
 *     4 br ^loop        |
 *     9 return          :     a hole: nothing after the loop reads %w
 *    12 store %w        |     in the loop's body
 *
 * Mirrors gatherTileLiveRanges() in MLIR's TileAllocation.cpp. */
#include "core/passes/scan/members.h"

const TsPhase ts_phase_live_ranges = {
    .id = "live-ranges",
    .title = N_("Find live ranges"),
    .short_title = N_("Live ranges"),
    .pseudocode = N_("for each tile value:\n"
                     "  walk back from each use\n"
                     "  to the definition\n"
                     "  what is left out: holes"),
};

/* Steps */

/* More blocks than this are counted, not named. */
#define MAX_NAMED_BLOCKS 6

enum {
    REF_VALUE,
    REF_START,
    REF_END,
    REF_BLOCKS,
    REF_HOLE_START,
    REF_HOLE_END
};

static void explain_blocks(TsWords *words, const TsStep *step)
{
    TsRef refs = ts_step_refs(step);
    if (step->refs[REF_BLOCKS].kind == TS_REF_NUMBER)
        ts_words_say(words,
                     g_dngettext(GETTEXT_PACKAGE,
                                 "{0} is live on entry to {3} block, from which a use lies ahead.",
                                 "{0} is live on entry to {3} blocks, from which a use lies ahead.",
                                 (gulong)step->refs[REF_BLOCKS].number),
                     refs);
    else
        ts_words_say(words, _("{0} is live on entry to {3}, from which a use lies ahead."), refs);
    if (step->n_refs > REF_HOLE_START)
        ts_words_say(words,
                     _("No path from points {4} to {5} leads to a use. In that hole another value "
                       "may borrow its register."),
                     refs);
}

static const TsReason never_read = {
    .id = "range-unused",
    .line = 1,
    .headline = N_("{0} is never read"),
    .explanation = N_("Nothing uses {0}, so its range ends where it starts, at point {1}."),
};

static const TsReason local_range = {
    .id = "range-local",
    .line = 3,
    .headline = N_("{0} is live from {1} to {2}"),
    .explanation = N_("{0} is defined at point {1} and last read by {3} at point {2}. From there "
                      "on its register is free, even for that operation's own result."),
};

static const TsReason range_into_phi = {
    .id = "range-local",
    .line = 3,
    .headline = N_("{0} is live from {1} to {2}"),
    .explanation = N_("{0} is defined at point {1}. A phi takes it on the way out of {3}, so it "
                      "stays live to the end of that block."),
};

static const TsReason spanning_range = {
    .id = "range-across-blocks",
    .line = 3,
    .headline = N_("{0} is live from {1} to {2}"),
    .explain = explain_blocks,
};

static const TsReason range_with_hole = {
    .id = "range-hole",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} is live from {1} to {2}, with a hole"),
    .explain = explain_blocks,
};

static TsRef entered_blocks(TsRun *run, const GArray *stretches)
{
    if (stretches->len - 1 > MAX_NAMED_BLOCKS)
        return TS_NUMBER(stretches->len - 1);
    TsRef blocks[MAX_NAMED_BLOCKS];
    for (guint i = 1; i < stretches->len; i++) {
        const TsBlock *block = g_array_index(stretches, TsLiveStretch, i).block;
        guint place = i - 1;
        for (; place > 0 && blocks[place - 1].block->index > block->index; place--)
            blocks[place] = blocks[place - 1];
        blocks[place] = TS_BLOCK(block);
    }
    return ts_run_list(run, blocks, stretches->len - 1);
}

static void take_step(TsRanges *ranges, const TsRange *range, const GArray *stretches)
{
    TsRun *run = ranges->run;
    TsRef value = ts_range_ref(range), start = TS_NUMBER(range->start);
    TsRef end = TS_NUMBER(MIN(range->end, ranges->points->len - 1));
    const TsLiveStretch *first = &g_array_index(stretches, TsLiveStretch, 0);
    if (stretches->len == 1) {
        if (first->live_out)
            TS_STEP(run, &range_into_phi, value, start, end, TS_BLOCK(first->block));
        else if (first->to == first->from)
            TS_STEP(run, &never_read, value, start);
        else
            TS_STEP(run, &local_range, value, start, end, TS_OP(first->to));
        return;
    }
    TsRef blocks = entered_blocks(run, stretches);
    guint32 reached = range->start;
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        /* The one point that a terminator leaves between two blocks is no hole to speak of. */
        if (interval->start > reached + 1) {
            TS_STEP(run, &range_with_hole, value, start, end, blocks, TS_NUMBER(reached),
                    TS_NUMBER(interval->start - 1));
            return;
        }
        reached = interval->end;
    }
    TS_STEP(run, &spanning_range, value, start, end, blocks);
}

/* Building */

TsRanges *ts_ranges_new(TsRun *run, TsRangeStyle style)
{
    TsRanges *ranges = g_new0(TsRanges, 1);
    ranges->run = run;
    ranges->style = style;
    ranges->arena = ts_arena_new();
    ranges->values = g_ptr_array_new();
    ranges->sorted = g_ptr_array_new();
    ranges->unsorted = g_ptr_array_new();
    ranges->n_members = run->function->values->len;
    ranges->members = TS_NEW(ranges->arena, TsRangeMember, ranges->n_members);
    ranges->liveness = ts_liveness_new(run->function);
    ts_ranges_number(ranges);
    return ranges;
}

void ts_ranges_free(TsRanges *ranges)
{
    g_ptr_array_unref(ranges->order);
    g_ptr_array_unref(ranges->points);
    g_ptr_array_unref(ranges->values);
    g_ptr_array_unref(ranges->sorted);
    g_ptr_array_unref(ranges->unsorted);
    ts_liveness_free(ranges->liveness);
    ts_arena_free(ranges->arena);
    g_free(ranges);
}

/* A region may run again, so what it reads from outside stays live until its operation ends. */
static const TsOp *last_line_needed(const TsRanges *ranges, const TsLiveStretch *stretch)
{
    const TsOp *last = stretch->to;
    if (last->flags & TS_OP_OPENS_REGION && last != stretch->from && ranges->closers[last->id])
        last = ranges->closers[last->id];
    const TsOp *around = ranges->openers[stretch->to->id];
    for (; around && around->depth >= stretch->from->depth; around = ranges->openers[around->id])
        last = ranges->closers[around->id] ? ranges->closers[around->id] : last;
    return last;
}

static TsInterval interval_of(const TsRanges *ranges, const TsLiveStretch *stretch)
{
    const TsOp *from = stretch->from;
    TsInterval interval = {.start = ranges->numbers[from->id],
                           .end = ranges->numbers[stretch->to->id],
                           .block = stretch->block->id};
    if (ranges->style == TS_RANGES_EXACT) {
        if (from->flags & TS_OP_PHI)
            interval.start = ranges->numbers[stretch->block->label->id];
        interval.end = ranges->numbers[last_line_needed(ranges, stretch)->id] + !!stretch->live_out;
    }
    if (interval.end == interval.start &&
        (ranges->style == TS_RANGES_EXACT || from->flags & TS_OP_LABEL))
        interval.end++;
    return interval;
}

static void set_intervals(TsRanges *ranges, TsRange *range, const GArray *stretches)
{
    TsIntervals *set = ts_intervals_new(ranges->arena, stretches->len);
    for (guint i = 0; i < stretches->len; i++) {
        TsInterval interval = interval_of(ranges, &g_array_index(stretches, TsLiveStretch, i));
        if (interval.start < interval.end)
            set->items[set->length++] = interval;
    }
    if (set->length == 0)
        return;
    ts_intervals_sort(set);
    range->intervals = set;
    range->start = set->items[0].start;
    range->end = set->items[set->length - 1].end;
}

void ts_ranges_add(TsRanges *ranges, TsValue *value)
{
    TsRange *range = TS_NEW(ranges->arena, TsRange, 1);
    range->leader = range->first = range->last = value;
    range->n_values = 1;
    range->start = range->end = ranges->numbers[value->op->id];
    ranges->members[value->id].range = range;
    g_ptr_array_add(ranges->values, value);
    range->index = ranges->unsorted->len;
    g_ptr_array_add(ranges->unsorted, range);

    const GArray *stretches = ts_live_stretches(ranges->liveness, value);
    set_intervals(ranges, range, stretches);
    ranges->n_stretches += stretches->len;
    if (ranges->run->recording) {
        ts_run_state_stretches(ranges->run, value, stretches);
        take_step(ranges, range, stretches);
    }
}

/* A counting sort. It is stable: equal starts keep the order in which the values were added. */
static void sort_by_start(TsRanges *ranges, const GPtrArray *listed)
{
    g_autofree guint32 *places = g_new0(guint32, ranges->points->len + 1);
    for (guint i = 0; i < listed->len; i++)
        places[((const TsRange *)ts_array_step(listed, i))->start + 1]++;
    for (guint point = 1; point < ranges->points->len; point++)
        places[point] += places[point - 1];
    g_ptr_array_set_size(ranges->sorted, (gint)listed->len);
    for (guint i = 0; i < listed->len; i++) {
        TsRange *range = ts_array_step(listed, i);
        range->index = places[range->start]++;
        ranges->sorted->pdata[range->index] = range;
    }
}

void ts_ranges_finish(TsRanges *ranges)
{
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (guint i = 0; i < ranges->unsorted->len; i++) {
        TsRange *range = ts_array_step(ranges->unsorted, i);
        if (!range || !range->intervals)
            continue;
        range->intervals = ts_intervals_flatten(ranges->arena, range->intervals);
        g_ptr_array_add(listed, range);
    }
    sort_by_start(ranges, listed);
}

/* Asking and assigning */

TsRange *ts_range_of(const TsRanges *ranges, const TsValue *value)
{
    return value->id < ranges->n_members ? ranges->members[value->id].range : NULL;
}

TsValue *ts_range_next_value(const TsRanges *ranges, const TsValue *value)
{
    return ranges->members[value->id].next;
}

TsRange *ts_ranges_step(const TsRanges *ranges, guint index)
{
    const TsRange *soon = ranges->sorted->pdata[MIN(index + 6, ranges->sorted->len - 1)];
    ts_prefetch_around(soon->intervals);
    ts_prefetch_lines((guintptr)soon->first - sizeof(TsOp));
    ts_prefetch_lines((guintptr)soon->last - sizeof(TsOp));
    return ts_array_step(ranges->sorted, index);
}

TsRef ts_range_list(TsRun *run, const GPtrArray *ranges)
{
    TsRef *leaders = TS_NEW(run->arena, TsRef, ranges->len);
    for (guint i = 0; i < ranges->len; i++)
        leaders[i] = ts_range_ref(g_ptr_array_index(ranges, i));
    return TS_LIST(leaders, ranges->len);
}

void ts_range_set_register(TsRun *run, TsRange *range, const TsRegister *reg)
{
    range->reg = reg;
    range->is_spilled = FALSE;
    TS_FACT_SET(run, TS_FACT_REGISTER, ts_range_ref(range), TS_REGISTER(reg));
}

void ts_range_set_slot(TsRun *run, TsRange *range, guint32 slot)
{
    range->reg = NULL;
    range->is_spilled = TRUE;
    range->slot = slot;
    TS_FACT_SET(run, TS_FACT_REGISTER, ts_range_ref(range), TS_SLOT(slot));
}
