/* A radix sort, from the lowest byte up. It skips the bytes in which all keys agree. */
#include "core/trace/sort.h"

static gboolean is_sorted(const TsSortKey *keys, guint length)
{
    for (guint i = 1; i < length; i++) {
        if (keys[i - 1].key > keys[i].key)
            return FALSE;
    }
    return TRUE;
}

static void sort_by_byte(const TsSortKey *from, TsSortKey *to, guint length, guint shift)
{
    guint32 starts[257] = {0};
    for (guint i = 0; i < length; i++)
        starts[(from[i].key >> shift & 0xff) + 1]++;
    for (guint byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (guint i = 0; i < length; i++)
        to[starts[from[i].key >> shift & 0xff]++] = from[i];
}

void ts_sort_keys(TsSortKey *keys, guint length)
{
    if (is_sorted(keys, length))
        return;
    guint64 differences = 0;
    for (guint i = 0; i < length; i++)
        differences |= keys[i].key ^ keys[0].key;

    g_autofree TsSortKey *spare = g_new(TsSortKey, length);
    TsSortKey *sorted = keys;
    for (guint shift = 0; shift < 64; shift += 8) {
        if (differences >> shift & 0xff) {
            TsSortKey *other = sorted == keys ? spare : keys;
            sort_by_byte(sorted, other, length, shift);
            sorted = other;
        }
    }
    if (sorted != keys)
        memcpy(keys, sorted, length * sizeof *keys);
}

void ts_sort_array(GArray *array, guint64 (*key_of)(gconstpointer element))
{
    gsize size = g_array_get_element_size(array);
    g_autofree TsSortKey *keys = g_new(TsSortKey, array->len);
    for (guint i = 0; i < array->len; i++)
        keys[i] = (TsSortKey){key_of(array->data + i * size), i};
    if (is_sorted(keys, array->len))
        return;
    ts_sort_keys(keys, array->len);
    g_autofree char *unsorted = g_memdup2(array->data, array->len * size);
    for (guint i = 0; i < array->len; i++)
        memcpy(array->data + i * size, unsorted + keys[i].index * size, size);
}
