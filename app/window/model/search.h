/* Looks through a timeline on a worker thread, and reports matches as they come. */
#pragma once

#include "app/draw/views/storyboard.h"

typedef struct {
    guint step;
    TsRef thing; /* A value or block, which exists at that step; nothing if the step matched. */
} TsMatch;

/* Gets the next few TsMatches on the main thread, unless the search has been cancelled. */
typedef void (*TsFoundFunc)(gpointer data, const GArray *matches, gboolean are_last);

/* The step whose number is `text`, then the values and blocks of the run at `step` whose names
 * contain it, then the steps whose words do. Case does not count. */
void ts_search_text(TsStoryboard *storyboard, guint step, const char *text,
                    GCancellable *cancellable, TsFoundFunc found, gpointer data);
/* The steps that decided the fate of `thing`, which belongs to the run at `step`. */
void ts_search_fate(TsStoryboard *storyboard, guint step, TsRef thing, GCancellable *cancellable,
                    TsFoundFunc found, gpointer data);
