/* Looks through a timeline on a worker thread. */
#pragma once

#include "app/draw/views/storyboard.h"

typedef struct {
    guint step;
    TsRef thing; /* A value or block, which exists at that step; nothing if the step matched. */
} TsMatch;

/* The values and blocks of the run at `step` whose names contain `text`, then the steps whose
 * words do or whose number it is. Case does not count. */
void ts_search_text_async(TsStoryboard *storyboard, guint step, const char *text,
                          GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
/* The steps that decided the fate of `thing`, which belongs to the run at `step`. */
void ts_search_fate_async(TsStoryboard *storyboard, guint step, TsRef thing,
                          GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
/* Of TsMatch. NULL if the search was cancelled; the callback's data may then be gone. */
GArray *ts_search_finish(GAsyncResult *result);
