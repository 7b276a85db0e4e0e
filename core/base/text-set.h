/* A set of texts, for the names that a reader looks up at nearly every token. Unlike a
 * GHashTable it needs no division and no calls through pointers. */
#pragma once

#include "core/base/text.h"

/* All zero is the empty set. Its members belong to someone else. */
typedef struct {
    TsText **members; /* In the order in which they were added. */
    struct TsTextSlot *slots;
    guint32 n_members, n_slots;
} TsTextSet;

void ts_text_set_clear(TsTextSet *set);
/* The member that equals `text`, or NULL. */
gpointer ts_text_set_find(const TsTextSet *set, TsText text);
/* Sends for the memory that a search for `text` will need. */
void ts_text_set_prefetch(const TsTextSet *set, TsText text);
/* The place of the member that equals `text`. If it holds NULL, the caller must put one there. */
TsText **ts_text_set_place(TsTextSet *set, TsText text);
/* FALSE, leaving the set as it is, if it has an equal member. */
gboolean ts_text_set_add(TsTextSet *set, TsText *member);
