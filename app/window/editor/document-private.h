/* What the parts of a document, its editor and its bar share. */
#pragma once

#include "app/window/editor/buffer.h"
#include "app/window/editor/compile.h"
#include "app/window/editor/document.h"
#include "app/window/editor/draft.h"

/* "status-changed" is for the fields from `compilation` on. */
struct _TsDocument {
    GObject parent_instance;
    char *name;
    TsContents *contents; /* Behind the buffer until that settles. */
    TsBuffer *buffer;     /* NULL until an editor shows the document. */
    gboolean modified;
    char *saved_checksum; /* Of the contents as they were opened or last saved. */
    TsDraft *draft;

    GFile *file; /* With a compilation this is the C file, which is never written. */
    GFileMonitor *monitor;
    guint check_timer;
    guint n_saves; /* Under way. */

    TsCompilation *compilation;
    TsStage stage;
    GCancellable *reading; /* Not NULL while the file is read again. */
    TsContents *conflict;  /* The file's new contents, while the user is asked about them. */
};

/* document.c */
TsDocument *ts_document_new(TsContents *contents);
TsBuffer *ts_document_ensure_buffer(TsDocument *self);
/* Whether `contents` has every edit. */
gboolean ts_document_is_settled(TsDocument *self);
void ts_document_set_name(TsDocument *self, const char *name);
/* Drops any edits. */
void ts_document_replace(TsDocument *self, TsContents *contents);
/* From now on, the document is modified if it differs from `contents`. */
void ts_document_mark_saved(TsDocument *self, const TsContents *contents);
void ts_document_discard_draft(TsDocument *self);
void ts_document_notice(TsDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* document-file.c */
char *ts_file_display_name(GFile *file);
/* Whether it is C or OpenCL, or a link to such a file. */
gboolean ts_file_is_c(GFile *file);
/* Watches the file, and lists it among the recent ones. */
void ts_document_set_file(TsDocument *self, GFile *file);
void ts_document_stop_watching(TsDocument *self);
void ts_document_check_file(TsDocument *self);
void ts_document_cancel_check(TsDocument *self);
void ts_document_set_stage(TsDocument *self, TsStage stage);
void ts_document_resolve_conflict(TsDocument *self, gboolean reload);

/* document-save.c: Save As, once the file is chosen. */
void ts_document_save_to_async(TsDocument *self, GtkWindow *parent, GFile *file,
                               GAsyncReadyCallback callback, gpointer data);
