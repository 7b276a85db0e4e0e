/* The tree is a treap: ordered by start, and balanced by keeping it a heap on a hash of that. */
#include "core/passes/scan/intervals.h"

static guint32 priority(const TsInterval *interval)
{
    guint32 hash = interval->start * 0x9e3779b1U;
    return (hash ^ hash >> 15) * 0x85ebca6bU;
}

TsInterval *ts_intervals_after(TsInterval *set, guint32 point)
{
    TsInterval *found = NULL;
    while (set) {
        if (set->end > point) {
            found = set;
            set = set->left;
        } else {
            set = set->right;
        }
    }
    return found;
}

/* The intervals on either side of a start, as far as a search has seen them. */
typedef struct {
    TsInterval *before, *after;
} Neighbours;

static TsInterval **child_towards(TsInterval *node, guint32 start, Neighbours *seen)
{
    *(start < node->start ? &seen->after : &seen->before) = node;
    return start < node->start ? &node->left : &node->right;
}

void ts_intervals_insert(TsInterval **set, TsInterval *interval)
{
    Neighbours seen = {0};
    while (*set && priority(*set) > priority(interval))
        set = child_towards(*set, interval->start, &seen);

    /* What hung here is dealt out to the new node's two sides. */
    TsInterval **left = &interval->left, **right = &interval->right;
    for (TsInterval *node = *set; node;) {
        if (node->start < interval->start) {
            *left = seen.before = node;
            left = &node->right;
            node = node->right;
        } else {
            *right = seen.after = node;
            right = &node->left;
            node = node->left;
        }
    }
    *left = *right = NULL;
    *set = interval;
    interval->next = seen.after;
    if (seen.before)
        seen.before->next = interval;
}

TsInterval *ts_intervals_remove(TsInterval **set, guint32 start)
{
    Neighbours seen = {0};
    while ((*set)->start != start)
        set = child_towards(*set, start, &seen);
    for (TsInterval *node = (*set)->left; node; node = node->right)
        seen.before = node;
    if (seen.before)
        seen.before->next = (*set)->next;

    /* Its two sides are zipped together in its place. */
    TsInterval *removed = *set, *left = removed->left, *right = removed->right;
    while (left && right) {
        if (priority(left) > priority(right)) {
            *set = left;
            set = &left->right;
            left = left->right;
        } else {
            *set = right;
            set = &right->left;
            right = right->left;
        }
    }
    *set = left ? left : right;
    return removed;
}

gboolean ts_intervals_overlap(TsInterval *a, TsInterval *b, guint32 *point)
{
    /* Each set leaps to where the other goes on, so a long stretch of only one is one search. */
    TsInterval *from_a = ts_intervals_after(a, 0);
    while (from_a) {
        TsInterval *from_b = ts_intervals_after(b, from_a->start);
        if (!from_b)
            break;
        if (from_b->start < from_a->end) {
            *point = MAX(from_a->start, from_b->start);
            return TRUE;
        }
        from_a = ts_intervals_after(a, from_b->start);
    }
    return FALSE;
}
