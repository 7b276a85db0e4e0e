/* Nearly every set is one short array. Merging a few intervals into a very long one would move too
 * much, so they wait on top of it until there are enough of them to be worth the move. */
#include "core/passes/scan/intervals.h"

#include <stdlib.h>
#include <string.h>

#define SHORT_ARRAY 1024
#define SIZE_RATIO 8 /* Between the long arrays of a stack. */

TsIntervals *ts_intervals_new(TsArena *arena, guint32 capacity)
{
    TsIntervals *set = ts_arena_alloc(arena, sizeof *set + capacity * sizeof(TsInterval));
    set->capacity = capacity;
    return set;
}

static int compare_starts(const void *a, const void *b)
{
    guint32 left = ((const TsInterval *)a)->start, right = ((const TsInterval *)b)->start;
    return (left > right) - (left < right);
}

void ts_intervals_sort(TsIntervals *set)
{
    if (set->length > 1)
        qsort(set->items, set->length, sizeof(TsInterval), compare_starts);
}

/* Searching */

/* The first interval from `first` on that ends after `point`, or `end`. */
static const TsInterval *search(const TsInterval *first, const TsInterval *end, guint32 point)
{
    if (first == end)
        return end;
    for (gsize length = end - first; length > 1; length -= length / 2)
        first += first[length / 2 - 1].end <= point ? length / 2 : 0;
    return first + (first->end <= point);
}

const TsInterval *ts_intervals_after(const TsIntervals *set, guint32 point)
{
    const TsInterval *found = search(set->items, ts_intervals_end(set), point);
    return found < ts_intervals_end(set) ? found : NULL;
}

gboolean ts_intervals_hold(const TsIntervals *set, guint32 point)
{
    for (; set; set = set->below) {
        const TsInterval *interval = ts_intervals_after(set, point);
        if (interval && interval->start <= point)
            return TRUE;
    }
    return FALSE;
}

/* Or G_MAXUINT32. Each array leaps to where the other goes on, so a long stretch of only one of
 * them takes one search. */
static guint32 first_shared_point(const TsIntervals *a, const TsIntervals *b)
{
    const TsInterval *in_a = a->items, *in_b = b->items;
    while (in_a < ts_intervals_end(a) && in_b < ts_intervals_end(b)) {
        if (in_a->end <= in_b->start)
            in_a = search(in_a + 1, ts_intervals_end(a), in_b->start);
        else if (in_b->end <= in_a->start)
            in_b = search(in_b + 1, ts_intervals_end(b), in_a->start);
        else
            return MAX(in_a->start, in_b->start);
    }
    return G_MAXUINT32;
}

gboolean ts_intervals_overlap(const TsIntervals *a, const TsIntervals *b, guint32 *point)
{
    guint32 first = G_MAXUINT32;
    for (; a; a = a->below) {
        for (const TsIntervals *other = b; other; other = other->below) {
            guint32 shared = first_shared_point(a, other);
            first = MIN(first, shared);
        }
    }
    if (first != G_MAXUINT32)
        *point = first;
    return first != G_MAXUINT32;
}

/* Uniting */

static TsIntervals *with_room(TsArena *arena, TsIntervals *array, guint32 length)
{
    if (length <= array->capacity)
        return array;
    TsIntervals *larger = ts_intervals_new(arena, 2 * length);
    larger->length = array->length;
    memcpy(larger->items, array->items, array->length * sizeof(TsInterval));
    return larger;
}

/* From the back, so that no item moves twice. */
static TsIntervals *merge(TsArena *arena, TsIntervals *into, TsIntervals *from)
{
    if (from->length > into->length)
        return merge(arena, from, into);
    into = with_room(arena, into, into->length + from->length);
    const TsInterval *unmoved = ts_intervals_end(into);
    for (guint32 n_left = from->length; n_left > 0; n_left--) {
        const TsInterval *next = &from->items[n_left - 1];
        gsize place = search(into->items, unmoved, next->start) - into->items;
        memmove(&into->items[place + n_left], &into->items[place],
                (unmoved - &into->items[place]) * sizeof(TsInterval));
        into->items[place + n_left - 1] = *next;
        unmoved = &into->items[place];
    }
    into->length += from->length;
    return into;
}

/* Merges `array` with those on top of the stack that are no longer than `limit`, or not much
 * longer than it is. */
static TsIntervals *push(TsArena *arena, TsIntervals *stack, TsIntervals *array, guint32 limit)
{
    while (stack && (stack->length <= limit || stack->length / SIZE_RATIO <= array->length)) {
        TsIntervals *below = stack->below;
        array = merge(arena, stack, array);
        stack = below;
    }
    array->below = stack;
    return array;
}

static guint32 longest_of(const TsIntervals *set)
{
    guint32 length = 0;
    for (; set; set = set->below)
        length = set->length;
    return length;
}

TsIntervals *ts_intervals_unite(TsArena *arena, TsIntervals *a, TsIntervals *b)
{
    if (longest_of(b) > longest_of(a))
        return ts_intervals_unite(arena, b, a);
    for (TsIntervals *below; b; b = below) {
        below = b->below;
        a = push(arena, a, b, SHORT_ARRAY);
    }
    return a;
}

TsIntervals *ts_intervals_flatten(TsArena *arena, TsIntervals *set)
{
    set = push(arena, set->below, set, G_MAXUINT32);
    TsInterval *last = set->items;
    for (const TsInterval *next = last + 1; next < ts_intervals_end(set); next++) {
        if (next->start == last->end && next->block == last->block)
            last->end = next->end;
        else
            *++last = *next;
    }
    set->length = last + 1 - set->items;
    return set;
}
