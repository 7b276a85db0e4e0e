/* Searches the text of a source view. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define TS_TYPE_FIND_BAR (ts_find_bar_get_type())
G_DECLARE_FINAL_TYPE(TsFindBar, ts_find_bar, TS, FIND_BAR, AdwBin)

/* Shows the bar, looking for what is selected in `view`, which must outlive it. */
void ts_find_bar_start(TsFindBar *self, GtkTextView *view);
void ts_find_bar_stop(TsFindBar *self);
