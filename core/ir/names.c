/* Names for new values and blocks: a stem, or else that stem with the next suffix, as in %acc.2.
 *
 * A name is known only by its hash: if two are mistaken for each other, one merely gets a suffix
 * that it did not need. So the table is one array of small slots, and a search reads no text. */
#include "core/ir/ir.h"

typedef struct {
    guint32 hash;
    guint32 next_suffix; /* From 1; 0 in a free slot. */
} Slot;

typedef struct TsNames {
    guint32 n_taken, n_slots; /* A power of two, at most half of which are taken. */
    Slot slots[];
} TsNames;

static TsNames *names_new(guint32 n_slots)
{
    TsNames *names = g_malloc0(sizeof(TsNames) + n_slots * sizeof(Slot));
    names->n_slots = n_slots;
    return names;
}

/* The slot that has this hash, or else the free one where it belongs. */
static Slot *find(TsNames *names, guint32 hash)
{
    guint32 mask = names->n_slots - 1, index = hash;
    for (guint32 stride = 1;
         names->slots[index & mask].next_suffix && names->slots[index & mask].hash != hash;
         stride++)
        index += stride;
    return &names->slots[index & mask];
}

/* %acc.1 differs from %acc in the top bits only, so its slot is found in the same cache line. */
static guint32 hash_of(TsText name)
{
    const char *end = ts_text_end(name);
    if (name.length < 3 || end[-2] != '.' || !g_ascii_isdigit(end[-1]))
        return ts_text_hash_of(name);
    return ts_text_hash_of((TsText){name.data, name.length - 2}) ^ (guint32)(end[-1] - '0' + 1)
                                                                       << 28;
}

static TsNames *grow(TsNames *old)
{
    TsNames *names = names_new(2 * old->n_slots);
    names->n_taken = old->n_taken;
    for (const Slot *slot = old->slots; slot < old->slots + old->n_slots; slot++)
        if (slot->next_suffix)
            *find(names, slot->hash) = *slot;
    g_free(old);
    return names;
}

/* Returns the name's slot. */
static Slot *take(TsFunction *function, TsText name, gboolean *is_new)
{
    if (2 * function->names->n_taken >= function->names->n_slots)
        function->names = grow(function->names);
    guint32 hash = hash_of(name);
    Slot *slot = find(function->names, hash);
    if ((*is_new = !slot->next_suffix)) {
        *slot = (Slot){hash, 1};
        function->names->n_taken++;
    }
    return slot;
}

/* The character before the digits that a name ends in; 0 if there are none. */
static char before_digits(TsText name)
{
    guint32 length = name.length;
    while (length > 1 && g_ascii_isdigit(name.data[length - 1]))
        length--;
    return length < name.length ? name.data[length - 1] : '\0';
}

/* Most values have names like %7 and %t41. These are never given out, so need not be noted. */
static gboolean is_serial(TsText name)
{
    char before = before_digits(name);
    return before && before != '.' && before != '_' && *name.data == '%';
}

static void note(TsFunction *function, TsText name)
{
    gboolean is_new;
    if (ts_text_has_suffix(name, "#0")) /* The first of the group that MLIR calls "%r". */
        name.length -= 2;
    if (!is_serial(name))
        take(function, name, &is_new);
}

static void collect_names(TsFunction *function)
{
    const GPtrArray *values = function->values;
    function->names = names_new(64);
    for (guint i = 0; i < values->len; i++) {
        __builtin_prefetch(values->pdata[MIN(i + 32, values->len - 1)]);
        __builtin_prefetch(ts_function_value(function, MIN(i + 16, values->len - 1))->name.data);
        note(function, ts_function_value(function, i)->name);
    }
    for (guint i = 0; i < function->blocks->len; i++)
        note(function, ts_function_block(function, i)->name);
}

/* A name with a suffix is not noted: the count on its stem keeps it from coming up again. */
TsText ts_function_fresh_name(TsFunction *function, TsText stem)
{
    if (!function->names)
        collect_names(function);
    char *text = ts_arena_alloc(function->arena, stem.length + strlen(".") + TS_MAX_DIGITS + 1);
    TsText name = {memcpy(text, stem.data, stem.length), stem.length};
    gboolean is_new;
    Slot *slot = take(function, stem, &is_new);
    if (is_new && !is_serial(stem) && before_digits(stem) != '.')
        return name;

    text[stem.length] = '.';
    do
        name = ts_text_between(text, ts_write_number(text + stem.length + 1, slot->next_suffix++));
    while (find(function->names, hash_of(name))->next_suffix);
    return name;
}
