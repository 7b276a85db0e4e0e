/* Sorts by whole numbers, in linear time. A long trace has millions of things to put in order, and
 * qsort() spends most of its time calling back. Both sorts are stable. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 key;
    guint32 index; /* Of what it stands for. */
} TsSortKey;

void ts_sort_keys(TsSortKey *keys, guint length);
void ts_sort_array(GArray *array, guint64 (*key_of)(gconstpointer element));
