/* Open addressing, in a power of two of slots of which at most half are taken. */
#include "core/base/text-set.h"

#define FIRST_SLOTS 32
#define SLOTS_IN_CACHE 4096

typedef struct TsTextSlot {
    guint32 hash;
    guint32 member; /* Counting from 1; 0 in a free slot. */
} Slot;

/* The slot that has `text`, or else the free one where it belongs. The strides grow, in order to
 * get out of the runs that consecutive names form. */
static inline Slot *slot_of(const TsTextSet *set, TsText text, guint32 hash)
{
    for (guint32 index = hash, stride = 1;; index += stride++) {
        Slot *slot = &set->slots[index & (set->n_slots - 1)];
        if (!slot->member ||
            (slot->hash == hash && ts_text_equal(*set->members[slot->member - 1], text)))
            return slot;
    }
}

static void grow(TsTextSet *set)
{
    g_autofree Slot *old = set->slots;
    guint32 n_old = set->n_slots;
    set->n_slots = MAX(2 * n_old, FIRST_SLOTS);
    set->slots = g_new0(Slot, set->n_slots);
    set->members = g_renew(TsText *, set->members, set->n_slots / 2);
    guint32 mask = set->n_slots - 1;
    for (guint32 i = 0; i < n_old; i++) {
        if (!old[i].member)
            continue;
        guint32 index = old[i].hash;
        for (guint32 stride = 1; set->slots[index & mask].member; stride++)
            index += stride;
        set->slots[index & mask] = old[i];
    }
}

void ts_text_set_clear(TsTextSet *set)
{
    g_free(set->members);
    g_free(set->slots);
    *set = (TsTextSet){0};
}

gpointer ts_text_set_find(const TsTextSet *set, TsText text)
{
    guint32 member = set->n_members ? slot_of(set, text, ts_text_hash_of(text))->member : 0;
    return member ? set->members[member - 1] : NULL;
}

void ts_text_set_prefetch(const TsTextSet *set, TsText text)
{
    if (set->n_slots > SLOTS_IN_CACHE)
        __builtin_prefetch(&set->slots[ts_text_hash_of(text) & (set->n_slots - 1)]);
}

TsText **ts_text_set_place(TsTextSet *set, TsText text)
{
    if (2 * set->n_members >= set->n_slots)
        grow(set);
    guint32 hash = ts_text_hash_of(text);
    Slot *slot = slot_of(set, text, hash);
    if (!slot->member) {
        set->members[set->n_members++] = NULL;
        *slot = (Slot){hash, set->n_members};
    }
    return &set->members[slot->member - 1];
}

gboolean ts_text_set_add(TsTextSet *set, TsText *member)
{
    TsText **place = ts_text_set_place(set, *member);
    if (*place)
        return FALSE;
    *place = member;
    return TRUE;
}
