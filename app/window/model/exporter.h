/* Exports on a worker thread. */
#pragma once

#include "app/draw/export/export.h"

#include <gtk/gtk.h>

/* To `file`, or if that is NULL to memory. The task keeps the request's storyboards alive; the
 * caller gets a reference to it. */
GTask *ts_export_start(const TsExport *request, GFile *file, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data);
/* A small PNG of the request's step. It finishes with NULL if that would show nothing. */
void ts_export_preview(const TsExport *request, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data);
/* From 0 to 1. */
double ts_export_get_progress(GTask *task);
/* Empty for a file. After a cancellation it is always G_IO_ERROR_CANCELLED, and the callback's data
 * may be gone. */
GBytes *ts_export_finish(GAsyncResult *result, GError **error);
/* What to tell the user afterwards, with a warning if a font was missing. */
char *ts_export_describe_success(GAsyncResult *result);

/* Puts an export on the clipboard under its own type, and as text if it is text. */
void ts_export_copy(GtkWidget *widget, TsExportFormat format, GBytes *contents);
