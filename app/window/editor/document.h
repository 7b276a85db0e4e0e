/* The text that a window shows: where it came from, its edits, and keeping it safe. */
#pragma once

#include "app/common/examples.h"

#include <adwaita.h>

#define TS_TYPE_DOCUMENT (ts_document_get_type())
G_DECLARE_FINAL_TYPE(TsDocument, ts_document, TS, DOCUMENT, GObject)

/* Properties: "name" (string) and "modified" (boolean).
 * Signals: "changed" (), when ts_document_get_source() has something new, which while typing is
 * once the keys pause; "replaced" (), just before that if it came from the file and not from
 * typing; "status-changed" (), for its bar; and "notice" (const char *message), for a toast. */

/* An example or a text is never written back: saving it asks for a file. */
TsDocument *ts_document_new_for_example(const TsExample *example);
TsDocument *ts_document_new_for_source(TsSource *source);
/* A C or OpenCL file is compiled, and the document holds its IR. */
void ts_document_open_async(GFile *file, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer data);
TsDocument *ts_document_open_finish(GAsyncResult *result, GError **error);
/* The documents whose unsaved edits outlived a crash, each marked as modified. */
GPtrArray *ts_documents_recover(void);

const char *ts_document_get_name(TsDocument *self);
/* The name without folder or suffix, to name other files after. */
char *ts_document_get_stem(TsDocument *self);
GFile *ts_document_get_file(TsDocument *self); /* May be NULL. */
gboolean ts_document_get_modified(TsDocument *self);
TsSource *ts_document_get_source(TsDocument *self); /* Borrowed. */

/* These two ask and report in dialogs over `parent`, and finish with ts_document_finish(), which
 * is FALSE if the user declined or saving failed. */
void ts_document_save_async(TsDocument *self, GtkWindow *parent, gboolean choose_file,
                            GAsyncReadyCallback callback, gpointer data);
/* Call before letting go of a document: it offers to save any edits. */
void ts_document_close_async(TsDocument *self, GtkWindow *parent, GAsyncReadyCallback callback,
                             gpointer data);
gboolean ts_document_finish(TsDocument *self, GAsyncResult *result);
