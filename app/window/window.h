/* The main window. Every command is one of its actions, listed in window-actions.c. */
#pragma once

#include "app/common/request.h"
#include "app/window/application.h"
#include "app/window/editor/document.h"
#include "app/window/model/player.h"

#define TS_TYPE_WINDOW (ts_window_get_type())
G_DECLARE_FINAL_TYPE(TsWindow, ts_window, TS, WINDOW, AdwApplicationWindow)

/* It starts on the gallery. */
TsWindow *ts_window_new(TsApplication *application);
void ts_window_set_accelerators(GtkApplication *application);

/* How to show the next document that is opened. The request must last until then. */
void ts_window_set_request(TsWindow *self, const TsRequest *request, gboolean present);
/* Both first offer to save any edits of the document that is open. NULL just closes that. */
void ts_window_open(TsWindow *self, TsDocument *document);
void ts_window_open_file(TsWindow *self, GFile *file);
/* Opens the documents that outlived a crash: the first here unless this window `is_taken`, and
 * the others in windows of their own. */
void ts_window_recover(TsWindow *self, gboolean is_taken);

TsDocument *ts_window_get_document(TsWindow *self); /* May be NULL. */
TsPlayer *ts_window_get_player(TsWindow *self);
/* Whether it is waiting for a file, a worker or an answer. */
gboolean ts_window_is_busy(TsWindow *self);
