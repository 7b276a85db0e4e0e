/* A field that holds a cancellable while some work is under way, and is NULL otherwise. */
#pragma once

#include <gio/gio.h>

static inline void ts_cancel(GCancellable **work)
{
    g_cancellable_cancel(*work);
    g_clear_object(work);
}

/* Cancels any earlier work, and returns the cancellable of the new. */
static inline GCancellable *ts_supersede(GCancellable **work)
{
    ts_cancel(work);
    return *work = g_cancellable_new();
}
