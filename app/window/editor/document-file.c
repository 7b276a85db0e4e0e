/* Reads a document's file, compiling it if it is C, and reads it again when it changes. */
#include "app/common/files.h"
#include "app/window/editor/document-private.h"
#include "app/window/model/cancel.h"

#include <glib/gi18n-lib.h>

/* Programs write a file in several steps; wait for the last. */
#define CHECK_DELAY_MS 150

/* What was found in a file. */
typedef struct {
    GFile *file;
    TsStage stage;
    TsContents *contents;       /* NULL if it did not compile. */
    TsCompilation *compilation; /* NULL unless the file is C or OpenCL. */
    gboolean regular;           /* Unlike a pipe, it can be read again. */
} Reading;

static void reading_free(gpointer data)
{
    Reading *reading = data;
    g_object_unref(reading->file);
    g_clear_pointer(&reading->contents, ts_contents_unref);
    g_clear_pointer(&reading->compilation, ts_compilation_free);
    g_free(reading);
}

char *ts_file_display_name(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    return g_filename_display_name(name);
}

static void read_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                           GCancellable *cancellable)
{
    Reading *reading = data;
    GError *error = NULL;
    g_autoptr(GBytes) bytes = ts_file_read(reading->file, cancellable, &error);
    if (!bytes) {
        g_task_return_error(task, error);
        return;
    }
    GBytes *text = bytes;
    if (ts_compile_accepts(reading->file)) {
        reading->compilation = ts_compile(reading->file, bytes, reading->stage, cancellable);
        text = reading->compilation->output;
    }
    g_autofree char *name = ts_file_display_name(reading->file);
    reading->contents = text ? ts_contents_new(name, text) : NULL;
    reading->regular = g_file_query_file_type(reading->file, G_FILE_QUERY_INFO_NONE, cancellable) ==
                       G_FILE_TYPE_REGULAR;
    g_task_return_boolean(task, TRUE);
}

static void read_async(GFile *file, TsStage stage, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
    Reading *reading = g_new0(Reading, 1);
    reading->file = g_object_ref(file);
    reading->stage = stage;
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, reading, reading_free);
    g_task_run_in_thread(task, read_in_thread);
}

/* Opening */

void ts_document_open_async(GFile *file, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer data)
{
    read_async(file, TS_STAGE_IR, cancellable, callback, data);
}

TsDocument *ts_document_open_finish(GAsyncResult *result, GError **error)
{
    if (!g_task_propagate_boolean(G_TASK(result), error))
        return NULL;
    Reading *reading = g_task_get_task_data(G_TASK(result));
    if (!reading->contents) {
        g_autofree char *report = g_strjoin("\n\n", reading->compilation->messages->str,
                                            reading->compilation->command->str, NULL);
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, g_strstrip(report));
        return NULL;
    }
    TsDocument *self = ts_document_new(reading->contents);
    self->compilation = g_steal_pointer(&reading->compilation);
    if (reading->regular)
        ts_document_set_file(self, reading->file);
    return self;
}

/* Reading again */

static void take_new_contents(TsDocument *self, TsContents *contents)
{
    g_clear_pointer(&self->conflict, ts_contents_unref);
    if (g_str_equal(contents->checksum, self->saved_checksum))
        return;
    if (self->modified) {
        self->conflict = ts_contents_ref(contents);
        return;
    }
    ts_document_replace(self, contents);
    if (!self->compilation)
        ts_document_notice(self, _("“%s” changed on disk and was reloaded"), self->name);
}

static void on_read_again(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* The document may be gone. */
    g_autoptr(TsDocument) self = g_object_ref(data);
    Reading *reading = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_clear_object(&self->reading);
    if (!g_task_propagate_boolean(G_TASK(result), &error))
        ts_document_notice(self, "%s", error->message);
    if (reading->compilation) {
        g_clear_pointer(&self->compilation, ts_compilation_free);
        self->compilation = g_steal_pointer(&reading->compilation);
    }
    if (reading->contents)
        take_new_contents(self, reading->contents);
    g_signal_emit_by_name(self, "status-changed");
}

void ts_document_cancel_check(TsDocument *self)
{
    g_clear_handle_id(&self->check_timer, g_source_remove);
    ts_cancel(&self->reading);
}

void ts_document_check_file(TsDocument *self)
{
    ts_document_cancel_check(self);
    /* A save would be taken for someone else's change; it checks again when it is done. */
    if (!self->file || self->n_saves > 0)
        return;
    self->reading = g_cancellable_new();
    read_async(self->file, self->stage, self->reading, on_read_again, self);
    g_signal_emit_by_name(self, "status-changed");
}

void ts_document_set_stage(TsDocument *self, TsStage stage)
{
    if (self->stage == stage)
        return;
    self->stage = stage;
    ts_document_check_file(self);
}

void ts_document_resolve_conflict(TsDocument *self, gboolean reload)
{
    g_autoptr(TsContents) on_disk = g_steal_pointer(&self->conflict);
    if (!on_disk)
        return;
    if (reload)
        ts_document_replace(self, on_disk);
    else
        ts_document_mark_saved(self, on_disk);
    g_signal_emit_by_name(self, "status-changed");
}

/* Watching */

static void on_quiet(gpointer data)
{
    TsDocument *self = data;
    self->check_timer = 0;
    ts_document_check_file(self);
}

static void on_file_changed(TsDocument *self)
{
    g_clear_handle_id(&self->check_timer, g_source_remove);
    self->check_timer = g_timeout_add_once(CHECK_DELAY_MS, on_quiet, self);
}

void ts_document_stop_watching(TsDocument *self)
{
    ts_document_cancel_check(self);
    if (self->monitor) {
        g_signal_handlers_disconnect_by_data(self->monitor, self);
        g_file_monitor_cancel(self->monitor);
    }
    g_clear_object(&self->monitor);
}

static void add_to_recent_files(GFile *file)
{
    g_autofree char *uri = g_file_get_uri(file);
    GtkRecentData entry = {
        .mime_type = "text/plain",
        .app_name = TS_APP_ID,
        .app_exec = "tilescope %u",
    };
    gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &entry);
}

/* A change to a link's target is not a change to the link. */
static GFile *follow_links(GFile *file)
{
    const char *path = g_file_peek_path(file);
    g_autofree char *target = path ? realpath(path, NULL) : NULL;
    return target ? g_file_new_for_path(target) : g_object_ref(file);
}

gboolean ts_file_is_c(GFile *file)
{
    g_autoptr(GFile) target = follow_links(file);
    return ts_compile_accepts(file) || ts_compile_accepts(target);
}

void ts_document_set_file(TsDocument *self, GFile *file)
{
    ts_document_stop_watching(self);
    g_set_object(&self->file, file);
    g_autoptr(GFile) target = follow_links(file);
    self->monitor = g_file_monitor_file(target, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(on_file_changed), self);
    add_to_recent_files(file);
}
