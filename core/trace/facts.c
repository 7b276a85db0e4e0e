/* Recording only appends changes to a log. Finishing sorts the log by kind and owner, and turns
 * each owner's changes into facts with lifetimes. */
#include "core/trace/facts.h"

#include "core/trace/lifetimes.h"

#include <stdlib.h>

/* An owner with more facts than this gets an index of its own. */
#define FEW_FACTS 64

struct TsFacts {
    GArray *facts;
    GHashTable *indexes; /* An owner's first fact → TsLifetimes */
};

typedef struct {
    guint32 kind; /* Of the fact and of its owner. */
    guint32 sequence;
    guint64 owner;
} Key;

/* Ids rather than addresses, so that the order is the same in every run. */
static guint64 identity(TsRef ref)
{
    switch (ref.kind) {
    case TS_REF_NONE:
        return 0;
    case TS_REF_VALUE:
        return ref.value->id;
    case TS_REF_OP:
    case TS_REF_LINE:
        return ref.op->id;
    case TS_REF_BLOCK:
        return ref.block->id;
    case TS_REF_EDGE:
        return (guint64)ref.edge->op->id << 32 | (ref.edge - ref.edge->op->edges);
    default:
        return ref.number;
    }
}

static Key key_of(guint kind, TsRef owner, guint32 sequence)
{
    return (Key){kind << 8 | owner.kind, sequence, identity(owner)};
}

static int compare_keys(const void *left, const void *right)
{
    const Key *a = left;
    const Key *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->owner != b->owner)
        return a->owner < b->owner ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

TsFacts *ts_facts_new(void)
{
    TsFacts *facts = g_new(TsFacts, 1);
    facts->facts = g_array_new(FALSE, FALSE, sizeof(TsFact));
    facts->indexes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ts_lifetimes_free);
    return facts;
}

void ts_facts_free(TsFacts *facts)
{
    g_array_unref(facts->facts);
    g_hash_table_unref(facts->indexes);
    g_free(facts);
}

void ts_facts_record(TsFacts *facts, TsChange change, guint kind, TsRef owner, TsRef value,
                     guint step)
{
    TsFact fact = {owner, value, {step, TS_FOREVER}, kind, change};
    g_array_append_val(facts->facts, fact);
}

static guint hash_value(gconstpointer fact)
{
    TsRef value = ((const TsFact *)fact)->value;
    return value.kind == TS_REF_CODE ? value.length : (guint)identity(value);
}

static gboolean same_value(gconstpointer a, gconstpointer b)
{
    return ts_ref_equal(((const TsFact *)a)->value, ((const TsFact *)b)->value);
}

/* Ends the facts among one owner's changes. Adding what holds already changes nothing. */
static void resolve_changes(TsFact *changes, guint length)
{
    gboolean has_removals = FALSE;
    for (guint i = 0; i < length; i++)
        has_removals |= changes[i].change == TS_CHANGE_REMOVE;
    g_autoptr(GHashTable) open = has_removals ? g_hash_table_new(hash_value, same_value) : NULL;

    guint first_open = 0;
    for (guint i = 0; i < length; i++) {
        TsFact *change = &changes[i];
        guint32 step = change->lifetime.begin;
        for (; change->change == TS_CHANGE_SET && first_open < i; first_open++)
            changes[first_open].lifetime.end = MIN(changes[first_open].lifetime.end, step);

        TsFact *same = open ? g_hash_table_lookup(open, change) : NULL;
        gboolean holds = same && same->lifetime.end == TS_FOREVER;
        if (holds && change->change == TS_CHANGE_REMOVE)
            same->lifetime.end = step;
        if (holds || change->change == TS_CHANGE_REMOVE || change->value.kind == TS_REF_NONE)
            change->lifetime.end = step;
        else if (open)
            g_hash_table_add(open, change);
    }
}

static void index_owner(TsFacts *facts, const TsFact *items, guint length)
{
    g_autofree TsLifetime *lifetimes = g_new(TsLifetime, length);
    for (guint i = 0; i < length; i++)
        lifetimes[i] = items[i].lifetime;
    g_hash_table_insert(facts->indexes, (gpointer)items, ts_lifetimes_new(lifetimes, length));
}

/* Drops the facts that hold at no step, and returns how many are left. */
static guint keep_lasting(TsFact *items, guint length)
{
    guint kept = 0;
    for (guint i = 0; i < length; i++) {
        if (items[i].lifetime.begin < items[i].lifetime.end)
            items[kept++] = items[i];
    }
    return kept;
}

void ts_facts_finish(TsFacts *facts)
{
    g_autoptr(GArray) log = facts->facts;
    g_autofree Key *keys = g_new(Key, log->len + 1);
    for (guint i = 0; i < log->len; i++) {
        const TsFact *change = &g_array_index(log, TsFact, i);
        keys[i] = key_of(change->kind, change->owner, i);
    }
    qsort(keys, log->len, sizeof *keys, compare_keys);

    /* Sized at once, since the indexes point into it. */
    facts->facts = g_array_sized_new(FALSE, FALSE, sizeof(TsFact), log->len + 1);
    g_array_set_size(facts->facts, log->len);
    guint n_facts = 0;
    for (guint i = 0; i < log->len;) {
        TsFact *items = &g_array_index(facts->facts, TsFact, n_facts);
        const Key *first = &keys[i];
        guint length = 0;
        for (; i < log->len && keys[i].kind == first->kind && keys[i].owner == first->owner; i++)
            items[length++] = g_array_index(log, TsFact, keys[i].sequence);
        resolve_changes(items, length);
        length = keep_lasting(items, length);
        if (length > FEW_FACTS)
            index_owner(facts, items, length);
        n_facts += length;
    }
    g_array_set_size(facts->facts, n_facts);
}

/* The number of facts that sort before `key`, taking a fact's begin as its sequence. */
static guint count_before(const TsFacts *facts, Key key)
{
    guint low = 0;
    guint high = facts->facts->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        const TsFact *fact = &g_array_index(facts->facts, TsFact, middle);
        Key other = key_of(fact->kind, fact->owner, fact->lifetime.begin);
        if (compare_keys(&other, &key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static TsFactSlice slice_between(const TsFacts *facts, Key from, Key to)
{
    guint first = count_before(facts, from);
    return (TsFactSlice){&g_array_index(facts->facts, TsFact, first),
                         count_before(facts, to) - first};
}

TsFactSlice ts_facts_of_owner(const TsFacts *facts, guint kind, TsRef owner)
{
    return slice_between(facts, key_of(kind, owner, 0), key_of(kind, owner, TS_FOREVER));
}

TsFactSlice ts_facts_of_kind(const TsFacts *facts, guint kind)
{
    return slice_between(facts, key_of(kind, TS_NOTHING, 0), key_of(kind + 1, TS_NOTHING, 0));
}

TsRef ts_fact_at(const TsFacts *facts, guint kind, TsRef owner, guint step)
{
    guint begun = count_before(facts, key_of(kind, owner, MIN(step, TS_FOREVER - 1) + 1));
    if (!begun)
        return TS_NOTHING;
    const TsFact *last = &g_array_index(facts->facts, TsFact, begun - 1);
    gboolean holds = last->kind == kind && ts_ref_equal(last->owner, owner) &&
                     ts_lifetime_holds(last->lifetime, MIN(step, TS_FOREVER - 1));
    return holds ? last->value : TS_NOTHING;
}

guint ts_facts_at(const TsFacts *facts, guint kind, TsRef owner, guint step, TsRef *values,
                  guint room)
{
    TsFactSlice all = ts_facts_of_owner(facts, kind, owner);
    guint count = 0;
    if (all.length > FEW_FACTS) {
        const TsLifetimes *index = g_hash_table_lookup(facts->indexes, all.items);
        count = ts_lifetimes_count(index, step, all.length);
        for (guint i = 0; i < MIN(count, room); i++)
            values[i] = all.items[ts_lifetimes_select(index, step, i)].value;
        return count;
    }
    for (guint i = 0; i < all.length; i++) {
        if (ts_lifetime_holds(all.items[i].lifetime, step) && count++ < room)
            values[count - 1] = all.items[i].value;
    }
    return count;
}

const TsValue *ts_facts_range_of(const TsFacts *facts, const TsValue *value, guint step)
{
    for (;;) {
        TsRef joined = ts_fact_at(facts, TS_FACT_JOINED, TS_VALUE(value), step);
        if (joined.kind != TS_REF_VALUE || joined.value == value)
            return value;
        value = joined.value;
    }
}
