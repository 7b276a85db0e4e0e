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
        /* The next search often takes the other way. */
        __builtin_prefetch(set->left);
        __builtin_prefetch(set->right);
        if (set->end > point) {
            found = set;
            set = set->left;
        } else {
            set = set->right;
        }
    }
    return found;
}

static TsInterval **child_towards(TsInterval *node, guint32 start)
{
    return start < node->start ? &node->left : &node->right;
}

void ts_intervals_insert(TsInterval **set, TsInterval *interval)
{
    while (*set && priority(*set) > priority(interval))
        set = child_towards(*set, interval->start);

    /* What hung here is dealt out to the new node's two sides. */
    TsInterval **left = &interval->left, **right = &interval->right;
    for (TsInterval *node = *set; node;) {
        if (node->start < interval->start) {
            *left = node;
            left = &node->right;
            node = node->right;
        } else {
            *right = node;
            right = &node->left;
            node = node->left;
        }
    }
    *left = *right = NULL;
    *set = interval;
}

TsInterval *ts_intervals_remove(TsInterval **set, guint32 start)
{
    while ((*set)->start != start)
        set = child_towards(*set, start);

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
