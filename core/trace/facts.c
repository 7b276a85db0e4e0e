/* Recording only appends changes to a log. Finishing sorts the log by kind and owner, and turns
 * each owner's changes into facts with lifetimes. */
#include "core/trace/facts.h"

#include "core/trace/lifetimes.h"
#include "core/trace/sort.h"

/* An owner with more facts than this gets an index of its own. */
#define FEW_FACTS 64

struct TsFacts {
    GArray *facts;
    GHashTable *indexes; /* An owner's first fact → TsLifetimes */
};

/* Facts are sorted by class, then by owner, then by the step at which they begin. */
typedef struct {
    guint32 class; /* The kinds of the fact and of its owner. */
    guint32 begin;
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
        return (guint64)ref.edge->op->id << 32 | (ref.edge - ts_edges(ref.edge->op));
    default:
        return ref.number;
    }
}

static guint32 class_of(guint kind, TsRef owner)
{
    return kind << 8 | owner.kind;
}

static Key key_of(guint kind, TsRef owner, guint32 begin)
{
    return (Key){class_of(kind, owner), begin, identity(owner)};
}

/* The owner is looked at only if need be, since it is seldom in the cache. */
static gboolean comes_before(const TsFact *fact, Key key)
{
    guint32 class = class_of(fact->kind, fact->owner);
    if (class != key.class)
        return class < key.class;
    guint64 owner = identity(fact->owner);
    return owner != key.owner ? owner < key.owner : fact->lifetime.begin < key.begin;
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

/* How many keys from the first on are the same. */
static guint count_equal(const TsSortKey *keys, guint length)
{
    guint count = 1;
    while (count < length && keys[count].key == keys->key)
        count++;
    return count;
}

/* Turns the changes of one class into facts, which it writes to `out`. Returns how many. */
static guint finish_class(TsFacts *facts, const TsFact *log, TsSortKey *keys, guint n_keys,
                          TsFact *out)
{
    for (guint i = 0; i < n_keys; i++)
        keys[i].key = identity(log[keys[i].index].owner);
    ts_sort_keys(keys, n_keys);

    guint n_facts = 0;
    for (guint first = 0, length; first < n_keys; first += length) {
        length = count_equal(&keys[first], n_keys - first);
        TsFact *items = &out[n_facts];
        for (guint i = 0; i < length; i++)
            items[i] = log[keys[first + i].index];
        resolve_changes(items, length);
        guint kept = keep_lasting(items, length);
        if (kept > FEW_FACTS)
            index_owner(facts, items, kept);
        n_facts += kept;
    }
    return n_facts;
}

void ts_facts_finish(TsFacts *facts)
{
    g_autoptr(GArray) log = facts->facts;
    const TsFact *changes = (const TsFact *)log->data;
    g_autofree TsSortKey *keys = g_new(TsSortKey, log->len);
    for (guint i = 0; i < log->len; i++)
        keys[i] = (TsSortKey){class_of(changes[i].kind, changes[i].owner), i};
    ts_sort_keys(keys, log->len);

    /* Sized at once, since the indexes point into it. */
    facts->facts = g_array_sized_new(FALSE, FALSE, sizeof(TsFact), log->len + 1);
    g_array_set_size(facts->facts, log->len);
    guint n_facts = 0;
    for (guint first = 0, length; first < log->len; first += length) {
        length = count_equal(&keys[first], log->len - first);
        n_facts += finish_class(facts, changes, &keys[first], length,
                                &g_array_index(facts->facts, TsFact, n_facts));
    }
    g_array_set_size(facts->facts, n_facts);
}

static TsFactSlice all_facts(const TsFacts *facts)
{
    return (TsFactSlice){(const TsFact *)facts->facts->data, facts->facts->len};
}

static guint count_before(TsFactSlice facts, Key key)
{
    guint low = 0;
    guint high = facts.length;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (comes_before(&facts.items[middle], key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static TsFactSlice slice_between(const TsFacts *facts, Key from, Key to)
{
    TsFactSlice all = all_facts(facts);
    guint first = count_before(all, from), bound = 1;
    /* Most slices are short, so the end is sought near the start. */
    while (first + bound <= all.length && comes_before(&all.items[first + bound - 1], to))
        bound *= 2;
    TsFactSlice near = {&all.items[first], MIN(bound - 1, all.length - first)};
    return (TsFactSlice){near.items, count_before(near, to)};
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
    guint begun =
        count_before(all_facts(facts), key_of(kind, owner, MIN(step, TS_FOREVER - 1) + 1));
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
