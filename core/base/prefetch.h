/* A large function does not fit into the cache. These ask for memory before it is needed. */
#pragma once

#include <glib.h>

#define TS_CACHE_LINE ((guintptr)64)
#define TS_PREFETCH_DISTANCE (192 * TS_CACHE_LINE)

static inline void ts_prefetch_lines(guintptr address)
{
#pragma GCC unroll 8
    for (guintptr i = 0; i < 8; i++)
        __builtin_prefetch((const void *)(address + i * TS_CACHE_LINE));
}

/* Things mostly lie in their arena in the order of the text, so a walk can send now for what it
 * will meet later. */
static inline void ts_prefetch_ahead(const void *object)
{
    ts_prefetch_lines((guintptr)object + TS_PREFETCH_DISTANCE);
}

static inline void ts_prefetch_behind(const void *object)
{
    ts_prefetch_lines((guintptr)object - TS_PREFETCH_DISTANCE);
}

/* Sends for an object and its neighbours: a value lies between its operation and the operands. */
static inline void ts_prefetch_around(const void *object)
{
    __builtin_prefetch((const void *)((guintptr)object - TS_CACHE_LINE));
    __builtin_prefetch(object);
    __builtin_prefetch((const void *)((guintptr)object + TS_CACHE_LINE));
    __builtin_prefetch((const void *)((guintptr)object + 2 * TS_CACHE_LINE));
}

/* `array->pdata[index]`, for a loop over operations, values or blocks. It sends for a later one. */
static inline gpointer ts_array_step(const GPtrArray *array, guint index)
{
    ts_prefetch_around(array->pdata[MIN(index + 12, array->len - 1)]);
    ts_prefetch_ahead(array->pdata[index]);
    return array->pdata[index];
}
