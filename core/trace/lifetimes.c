/* The things that exist at a step are those begun by then, less those ended by then. Each level
 * cuts the sequence into groups, FANOUT times larger than on the level below, and keeps the
 * begins and the ends of each group sorted, so a whole group is counted by two binary searches. */
#include "core/trace/lifetimes.h"

#include "core/trace/sort.h"

#define FANOUT_BITS 4
#define MAX_LEVELS (32 / FANOUT_BITS)

struct TsLifetimes {
    guint length, n_levels;
    guint32 *begins[MAX_LEVELS], *ends[MAX_LEVELS];
};

static guint group_size(guint level)
{
    return 1U << (FANOUT_BITS * level);
}

/* Sorts level 0 once, and deals it out to the groups of each higher level. */
static void fill_levels(const TsLifetimes *index, guint32 **levels)
{
    if (index->n_levels == 1)
        return;
    g_autofree TsSortKey *events = g_new(TsSortKey, index->length);
    for (guint i = 0; i < index->length; i++)
        events[i] = (TsSortKey){levels[0][i], i};
    ts_sort_keys(events, index->length);

    for (guint level = 1; level < index->n_levels; level++) {
        guint size = group_size(level);
        g_autofree guint32 *dealt = g_new0(guint32, index->length / size + 1);
        levels[level] = g_new(guint32, index->length);
        for (guint i = 0; i < index->length; i++) {
            guint group = events[i].index >> (FANOUT_BITS * level);
            levels[level][group * size + dealt[group]++] = events[i].key;
        }
    }
}

TsLifetimes *ts_lifetimes_new(const TsLifetime *lifetimes, guint length)
{
    TsLifetimes *index = g_new0(TsLifetimes, 1);
    index->length = length;
    index->n_levels = 1;
    while (index->n_levels < MAX_LEVELS && group_size(index->n_levels) < length)
        index->n_levels++;

    index->begins[0] = g_new(guint32, length);
    index->ends[0] = g_new(guint32, length);
    for (guint i = 0; i < length; i++) {
        index->begins[0][i] = lifetimes[i].begin;
        index->ends[0][i] = MAX(lifetimes[i].begin, lifetimes[i].end);
    }
    fill_levels(index, index->begins);
    fill_levels(index, index->ends);
    return index;
}

void ts_lifetimes_free(TsLifetimes *index)
{
    for (guint level = 0; level < index->n_levels; level++) {
        g_free(index->begins[level]);
        g_free(index->ends[level]);
    }
    g_free(index);
}

static guint count_up_to(const guint32 *sorted, guint length, guint step)
{
    guint low = 0;
    while (low < length) {
        guint middle = (low + length) / 2;
        if (sorted[middle] <= step)
            low = middle + 1;
        else
            length = middle;
    }
    return low;
}

static guint count_group(const TsLifetimes *index, guint level, guint first, guint step)
{
    guint size = group_size(level);
    return count_up_to(index->begins[level] + first, size, step) -
           count_up_to(index->ends[level] + first, size, step);
}

guint ts_lifetimes_count(const TsLifetimes *index, guint step, guint length)
{
    length = MIN(length, index->length);
    guint count = 0;
    guint at = 0;
    for (guint level = index->n_levels; level-- > 0;) {
        for (; length - at >= group_size(level); at += group_size(level))
            count += count_group(index, level, at, step);
    }
    return count;
}

guint ts_lifetimes_select(const TsLifetimes *index, guint step, guint nth)
{
    guint at = 0;
    for (guint level = index->n_levels; level-- > 0;) {
        for (; index->length - at >= group_size(level); at += group_size(level)) {
            guint count = count_group(index, level, at, step);
            if (count > nth)
                break;
            nth -= count;
        }
    }
    return at;
}

guint ts_lifetimes_peak(const TsLifetime *lifetimes, guint length)
{
    /* An event is a step, then a bit that is set for a beginning, so that endings come first. */
    g_autofree TsSortKey *events = g_new(TsSortKey, 2 * (gsize)length);
    guint n_events = 0, count = 0;
    for (guint i = 0; i < length; i++) {
        if (lifetimes[i].begin == 0 && lifetimes[i].end == TS_FOREVER) {
            count++;
        } else if (lifetimes[i].begin < lifetimes[i].end) {
            events[n_events++].key = (guint64)lifetimes[i].begin << 1 | 1;
            events[n_events++].key = (guint64)lifetimes[i].end << 1;
        }
    }
    ts_sort_keys(events, n_events);
    guint peak = count;
    for (guint i = 0; i < n_events; i++) {
        count = events[i].key & 1 ? count + 1 : count - 1;
        peak = MAX(peak, count);
    }
    return peak;
}
