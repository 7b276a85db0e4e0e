/* Saving and closing. Each is one GTask that passes from dialog to dialog until it is answered. */
#include "app/common/files.h"
#include "app/window/editor/document-private.h"
#include "core/formats/format.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkWindow *parent;
    GFile *file;
    TsContents *contents;
    char *expected_checksum; /* Of what the file should still hold; NULL to overwrite anything. */
    gboolean closing;
    TsBuffer *buffer; /* Kept until it has settled, even if the document drops it. */
    void (*first_step)(GTask *task);
} Saving;

static void choose_file_and_save(GTask *task);
static void write_file(GTask *task, GFile *file, gboolean overwrite);

static void saving_free(gpointer data)
{
    Saving *saving = data;
    g_clear_weak_pointer(&saving->parent);
    g_clear_object(&saving->file);
    g_clear_object(&saving->buffer);
    g_clear_pointer(&saving->contents, ts_contents_unref);
    g_free(saving->expected_checksum);
    g_free(saving);
}

static GTask *task_new(TsDocument *self, GtkWindow *parent, GAsyncReadyCallback callback,
                       gpointer data)
{
    Saving *saving = g_new0(Saving, 1);
    g_set_weak_pointer(&saving->parent, parent);
    GTask *task = g_task_new(self, NULL, callback, data);
    g_task_set_task_data(task, saving, saving_free);
    return task;
}

static void on_settled(GTask *task)
{
    Saving *saving = g_task_get_task_data(task);
    g_signal_handlers_disconnect_by_data(saving->buffer, task);
    saving->first_step(task);
}

/* Waits until the document has the latest edits, which takes a moment in a large file. */
static void begin(GTask *task, void (*first_step)(GTask *task))
{
    TsDocument *self = g_task_get_source_object(task);
    Saving *saving = g_task_get_task_data(task);
    if (ts_document_is_settled(self)) {
        first_step(task);
        return;
    }
    saving->first_step = first_step;
    saving->buffer = g_object_ref(self->buffer);
    g_signal_connect_swapped(self->buffer, "settled", G_CALLBACK(on_settled), task);
    ts_buffer_hurry(self->buffer);
}

static void end(GTask *task, gboolean success)
{
    g_task_return_boolean(task, success);
    g_object_unref(task);
}

static void save(GTask *task)
{
    TsDocument *self = g_task_get_source_object(task);
    if (self->file && !self->compilation)
        write_file(task, self->file, FALSE);
    else
        choose_file_and_save(task);
}

static void write_chosen_file(GTask *task)
{
    Saving *saving = g_task_get_task_data(task);
    write_file(task, saving->file, TRUE);
}

/* Questions */

static void on_response(GTask *task, const char *response, AdwMessageDialog *dialog)
{
    g_signal_handlers_disconnect_by_data(dialog, task);
    if (g_str_equal(response, "save")) {
        save(task);
    } else if (g_str_equal(response, "save-as")) {
        choose_file_and_save(task);
    } else if (g_str_equal(response, "overwrite")) {
        write_chosen_file(task);
    } else if (g_str_equal(response, "discard")) {
        ts_document_discard_draft(g_task_get_source_object(task));
        end(task, TRUE);
    } else {
        end(task, FALSE);
    }
}

typedef struct {
    const char *id, *label;
} Response;

/* Offers Cancel, then `risky` if it has an id, then `safe`. */
static void ask(GTask *task, const char *heading, const char *body, Response risky, Response safe)
{
    Saving *saving = g_task_get_task_data(task);
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(saving->parent, heading, body));
    adw_message_dialog_add_response(dialog, "close", _("_Cancel"));
    if (risky.id) {
        adw_message_dialog_add_response(dialog, risky.id, risky.label);
        adw_message_dialog_set_response_appearance(dialog, risky.id, ADW_RESPONSE_DESTRUCTIVE);
    }
    adw_message_dialog_add_response(dialog, safe.id, safe.label);
    adw_message_dialog_set_response_appearance(dialog, safe.id, ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, safe.id);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_response), task);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void report_failure(GTask *task, const GError *error)
{
    Saving *saving = g_task_get_task_data(task);
    g_autofree char *name = ts_file_display_name(saving->file);
    g_autofree char *heading = g_strdup_printf(_("Could not save “%s”"), name);
    g_autofree char *body = g_utf8_make_valid(error->message, -1);
    Response risky = {0};
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
        risky = (Response){"overwrite", _("_Overwrite")};
    ask(task, heading, body, risky, (Response){"save-as", _("Save _As…")});
}

/* Writing */

static gboolean may_write(const Saving *saving, GError **error)
{
    if (saving->contents->source->too_large) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                            _("The file is larger than the limit of 64 MiB."));
        return FALSE;
    }
    if (ts_file_is_c(saving->file)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                            _("This text is not C or OpenCL. Choose a name that ends in .mlir, .ll "
                              "or .mir."));
        return FALSE;
    }
    g_autoptr(GBytes) on_disk =
        saving->expected_checksum ? ts_file_read(saving->file, NULL, NULL) : NULL;
    g_autofree char *checksum = on_disk ? ts_contents_checksum(on_disk) : NULL;
    if (checksum && !g_str_equal(checksum, saving->expected_checksum) &&
        !g_str_equal(checksum, saving->contents->checksum)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                            _("Another program has changed the file."));
        return FALSE;
    }
    return TRUE;
}

static void write_in_thread(GTask *task, gpointer self G_GNUC_UNUSED, gpointer data,
                            GCancellable *cancellable)
{
    Saving *saving = data;
    GError *error = NULL;
    if (may_write(saving, &error) &&
        ts_file_replace(saving->file, saving->contents->bytes, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void belong_to_file(TsDocument *self, const Saving *saving)
{
    g_autofree char *name = ts_file_display_name(saving->file);
    g_clear_pointer(&self->compilation, ts_compilation_free);
    g_clear_pointer(&self->conflict, ts_contents_unref);
    ts_document_set_file(self, saving->file);
    ts_document_set_name(self, name);
    ts_document_mark_saved(self, saving->contents);
}

static void on_written(GObject *object, GAsyncResult *result, gpointer task)
{
    TsDocument *self = TS_DOCUMENT(object);
    Saving *saving = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;
    self->n_saves--;
    if (g_task_propagate_boolean(G_TASK(result), &error))
        belong_to_file(self, saving);
    ts_document_check_file(self);
    if (error)
        report_failure(task, error);
    else /* Keys pressed while the file was written keep the document open. */
        end(task, !saving->closing || !self->modified);
}

static void write_file(GTask *task, GFile *file, gboolean overwrite)
{
    TsDocument *self = g_task_get_source_object(task);
    Saving *saving = g_task_get_task_data(task);
    g_set_object(&saving->file, file);
    g_clear_pointer(&saving->contents, ts_contents_unref);
    saving->contents = ts_contents_ref(self->contents);
    g_free(saving->expected_checksum);
    saving->expected_checksum = overwrite ? NULL : g_strdup(self->saved_checksum);

    ts_document_cancel_check(self);
    self->n_saves++;
    g_autoptr(GTask) writing = g_task_new(self, NULL, on_written, task);
    g_task_set_task_data(writing, saving, NULL);
    g_task_run_in_thread(writing, write_in_thread);
}

/* Choosing a file */

static void on_file_chosen(GtkFileChooser *chooser, int response, GTask *task)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_object_unref(chooser);
    if (file)
        write_file(task, file, TRUE);
    else
        end(task, FALSE);
}

/* "gemm.ll" for the IR of "gemm.c". */
static char *suggest_name(TsDocument *self)
{
    if (self->file && !self->compilation)
        return g_strdup(self->name);
    g_autofree char *stem = ts_document_get_stem(self);
    return g_strconcat(stem, ts_format_recognise(self->contents->source)->suffix, NULL);
}

static void choose_file_and_save(GTask *task)
{
    TsDocument *self = g_task_get_source_object(task);
    Saving *saving = g_task_get_task_data(task);
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        _("Save As"), saving->parent, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
    g_autoptr(GFile) folder = self->file ? g_file_get_parent(self->file) : NULL;
    g_autofree char *name = suggest_name(self);
    if (folder)
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
    g_signal_connect(chooser, "response", G_CALLBACK(on_file_chosen), task);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void ts_document_save_async(TsDocument *self, GtkWindow *parent, gboolean choose_file,
                            GAsyncReadyCallback callback, gpointer data)
{
    begin(task_new(self, parent, callback, data), choose_file ? choose_file_and_save : save);
}

void ts_document_save_to_async(TsDocument *self, GtkWindow *parent, GFile *file,
                               GAsyncReadyCallback callback, gpointer data)
{
    GTask *task = task_new(self, parent, callback, data);
    Saving *saving = g_task_get_task_data(task);
    saving->file = g_object_ref(file);
    begin(task, write_chosen_file);
}

static void offer_to_save(GTask *task)
{
    TsDocument *self = g_task_get_source_object(task);
    Saving *saving = g_task_get_task_data(task);
    saving->closing = TRUE;
    if (!self->modified) {
        end(task, TRUE);
        return;
    }
    g_autofree char *heading = g_strdup_printf(_("Save the changes to “%s”?"), self->name);
    ask(task, heading, _("Changes that are not saved will be lost."),
        (Response){"discard", _("_Discard")}, (Response){"save", _("_Save")});
}

void ts_document_close_async(TsDocument *self, GtkWindow *parent, GAsyncReadyCallback callback,
                             gpointer data)
{
    begin(task_new(self, parent, callback, data), offer_to_save);
}

gboolean ts_document_finish(TsDocument *self, GAsyncResult *result)
{
    g_return_val_if_fail(g_task_is_valid(result, self), FALSE);
    return g_task_propagate_boolean(G_TASK(result), NULL);
}
