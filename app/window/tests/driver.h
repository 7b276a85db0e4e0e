/* Drives the real window, for the tests and the benchmark. */
#pragma once

#include "app/window/window.h"

/* Starts the application, with the user's folders in a scratch folder that stop() removes. */
TsApplication *ts_driver_start(void);
void ts_driver_stop(TsApplication *application);
char *ts_driver_scratch(const char *name);

/* Runs the main loop until the condition holds, which it must within minutes. */
#define TS_WAIT_UNTIL(condition)                                                                   \
    do {                                                                                           \
        gint64 start_ = g_get_monotonic_time();                                                    \
        while (!(condition))                                                                       \
            ts_driver_iterate(start_, #condition);                                                 \
    } while (FALSE)
void ts_driver_iterate(gint64 start, const char *condition);
void ts_driver_await_frame(gpointer window);
/* Until the window has no work under way and has drawn the result. */
void ts_driver_settle(TsWindow *window);

/* Activates an action such as "win.go-to(uint32 3)", as a control in `widget` would. */
void ts_driver_activate(gpointer widget, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ts_driver_open_text(TsWindow *window, const char *name, const char *text);

/* The widgets of a type that are on the screen, in order. */
GPtrArray *ts_driver_find_all(gpointer root, GType type);
gpointer ts_driver_find(gpointer root, GType type); /* The first, or NULL. */
/* Whether a label on the screen has this in its text, as the user sees it. */
gboolean ts_driver_shows(gpointer root, const char *text);
/* The dialog over a window, or NULL. */
gpointer ts_driver_dialog(gpointer window);
/* The editor's text, once the window is in Edit mode. */
GtkTextBuffer *ts_driver_buffer(TsWindow *window);
