/* Names for new values and blocks.
 *
 * A name is known only by its hash: if two are mistaken for each other, one merely gets a suffix
 * that it did not need. So the table is one array of small slots, and a search reads no text. */
#include "core/ir/ir.h"

typedef struct {
    guint32 hash;
    guint32
        next_suffix; /* The first to try on it, so that a popular stem stays cheap; 0 if free. */
} Slot;

typedef struct TsNames {
    guint32 n_taken, n_slots; /* A power of two, at most half of which are taken. */
    Slot slots[];
} TsNames;

static TsNames *names_new(guint n_names)
{
    guint32 n_slots = 2U << g_bit_storage(n_names);
    TsNames *names = g_malloc0(sizeof(TsNames) + n_slots * sizeof(Slot));
    names->n_slots = n_slots;
    return names;
}

/* The slot that has this hash, or else the free one where it belongs. */
static Slot *find(TsNames *names, guint32 hash)
{
    guint32 mask = names->n_slots - 1, index = hash & mask;
    while (names->slots[index].next_suffix && names->slots[index].hash != hash)
        index = (index + 1) & mask;
    return &names->slots[index];
}

/* %acc.1 differs from %acc in the top bits only, so its slot is found in the same cache line. */
static guint32 hash_of(TsText name)
{
    const char *end = ts_text_end(name);
    if (name.length < 3 || end[-2] != '.' || !g_ascii_isdigit(end[-1]))
        return ts_text_hash(&name);
    return ts_text_hash(&(TsText){name.data, name.length - 2}) ^ (guint32)(end[-1] - '0' + 1) << 28;
}

/* FALSE if it was taken before. */
static gboolean take(TsNames *names, TsText name)
{
    guint32 hash = hash_of(name);
    Slot *slot = find(names, hash);
    if (slot->next_suffix)
        return FALSE;
    *slot = (Slot){hash, 1};
    names->n_taken++;
    return TRUE;
}

static TsNames *grow(TsNames *old)
{
    TsNames *names = names_new(old->n_taken);
    names->n_taken = old->n_taken;
    for (const Slot *slot = old->slots; slot < old->slots + old->n_slots; slot++)
        if (slot->next_suffix)
            *find(names, slot->hash) = *slot;
    g_free(old);
    return names;
}

static TsNames *collect_names(const TsFunction *function)
{
    /* Gathering them first lets the processor wait for many at once. */
    guint n_values = function->values->len, n_names = n_values + function->blocks->len;
    g_autofree TsText *texts = g_new(TsText, n_names);
    for (guint i = 0; i < n_names; i++)
        texts[i] = i < n_values ? ts_function_value(function, i)->name
                                : ts_function_block(function, i - n_values)->name;

    /* Even if each were of a group and took two slots, a third would stay free. */
    TsNames *names = names_new(n_names + n_names / 2);
    for (guint i = 0; i < n_names; i++) {
        __builtin_prefetch(texts[MIN(i + 16, n_names - 1)].data);
        take(names, texts[i]);
        if (ts_text_has_suffix(texts[i], "#0")) /* The first of the group that MLIR calls "%r". */
            take(names, (TsText){texts[i].data, texts[i].length - 2});
    }
    return names;
}

TsText ts_function_fresh_name(TsFunction *function, const char *stem)
{
    if (!function->names)
        function->names = collect_names(function);
    if (2 * function->names->n_taken >= function->names->n_slots)
        function->names = grow(function->names);

    TsText bare = ts_text(stem);
    char *text = ts_arena_alloc(function->arena, bare.length + strlen(".") + TS_MAX_DIGITS + 1);
    TsText name = {memcpy(text, bare.data, bare.length), bare.length};
    if (take(function->names, bare))
        return name;

    Slot *slot = find(function->names, hash_of(bare));
    text[bare.length] = '.';
    do
        name = ts_text_between(text, ts_write_number(text + bare.length + 1, slot->next_suffix++));
    while (!take(function->names, name));
    return name;
}
