/* Open addressing, in a power of two of slots of which at most half are taken. */
#include "core/base/text-set.h"

#define FIRST_SLOTS 64

static inline guint32 hash_of(TsText text)
{
    return ts_text_hash_of(text) | 1U << 31;
}

/* The slot that has `text`, or else the free one where it belongs. The strides grow, in order to
 * get out of the runs that consecutive names form. */
static inline guint32 slot_of(const TsTextSet *set, TsText text, guint32 hash)
{
    guint32 mask = set->n_slots - 1, slot = hash & mask;
    for (guint32 stride = 1; set->hashes[slot]; slot = (slot + stride++) & mask)
        if (set->hashes[slot] == hash && ts_text_equal(*set->members[slot], text))
            break;
    return slot;
}

static void grow(TsTextSet *set)
{
    TsTextSet old = *set;
    set->n_slots = MAX(2 * old.n_slots, FIRST_SLOTS);
    set->members = g_new(TsText *, set->n_slots);
    set->hashes = g_new0(guint32, set->n_slots);
    guint32 mask = set->n_slots - 1;
    for (guint32 i = 0; i < old.n_slots; i++) {
        if (!old.hashes[i])
            continue;
        guint32 slot = old.hashes[i] & mask;
        for (guint32 stride = 1; set->hashes[slot]; stride++)
            slot = (slot + stride) & mask;
        set->hashes[slot] = old.hashes[i];
        set->members[slot] = old.members[i];
    }
    ts_text_set_clear(&old);
}

void ts_text_set_clear(TsTextSet *set)
{
    g_free(set->members);
    g_free(set->hashes);
    *set = (TsTextSet){0};
}

gpointer ts_text_set_find(const TsTextSet *set, TsText text)
{
    if (set->n_members == 0)
        return NULL;
    guint32 slot = slot_of(set, text, hash_of(text));
    return set->hashes[slot] ? set->members[slot] : NULL;
}

TsText **ts_text_set_place(TsTextSet *set, TsText text)
{
    if (2 * set->n_members >= set->n_slots)
        grow(set);
    guint32 hash = hash_of(text), slot = slot_of(set, text, hash);
    if (!set->hashes[slot]) {
        set->hashes[slot] = hash;
        set->members[slot] = NULL;
        set->n_members++;
    }
    return &set->members[slot];
}

gboolean ts_text_set_add(TsTextSet *set, TsText *member)
{
    TsText **place = ts_text_set_place(set, *member);
    if (*place)
        return FALSE;
    *place = member;
    return TRUE;
}
