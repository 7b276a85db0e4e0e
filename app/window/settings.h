/* What is remembered between runs, and the looks that follow from it. */
#pragma once

#include <gio/gio.h>

/* Kept in tilescope/settings.ini under the user's configuration folder. */
GSettings *ts_settings_new(GError **error);
/* Keeps the display's theme and text size in step with the settings. */
void ts_settings_apply(GSettings *settings);
/* `how` is "larger", "smaller" or "normal". */
void ts_settings_change_text_size(GSettings *settings, const char *how);

/* In hundreds of pixels: the heights for which there is a size of type to present in. */
#define TS_LOWEST_SCREEN 6
#define TS_TALLEST_SCREEN 21
