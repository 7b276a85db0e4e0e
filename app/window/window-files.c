/* Opening, saving and closing. A document is let go only once its edits are safe or declined. */
#include "app/window/window-private.h"

#include "app/window/widgets/drawing.h"

#define PRACTICE_SIZE 16

static void on_document_closed(GObject *document, GAsyncResult *result, gpointer data)
{
    g_autoptr(TsWindow) self = data;
    g_autoptr(TsDocument) incoming = g_steal_pointer(&self->incoming);
    gboolean agreed = ts_document_finish(TS_DOCUMENT(document), result);
    self->asking = FALSE;
    self->closing &= agreed;
    if (!agreed || !self->document)
        return;
    if (self->closing)
        gtk_window_close(GTK_WINDOW(self));
    else
        ts_window_set_document(self, incoming);
    ts_window_update_progress(self);
}

static void close_document(TsWindow *self)
{
    if (!self->asking)
        ts_document_close_async(self->document, GTK_WINDOW(self), on_document_closed,
                                g_object_ref(self));
    self->asking = TRUE;
}

gboolean ts_window_may_close(TsWindow *self)
{
    if (!self->document || (self->closing && !self->asking))
        return TRUE;
    self->closing = TRUE;
    close_document(self);
    return FALSE;
}

static void stop_opening(TsWindow *self)
{
    ts_cancel(&self->opening);
    ts_window_update_progress(self);
}

static void open_as(TsWindow *self, TsDocument *document, TsMode mode, const TsPass *pass)
{
    stop_opening(self);
    self->incoming_mode = mode;
    self->incoming_pass = pass;
    if (self->document) {
        g_set_object(&self->incoming, document);
        close_document(self);
    } else {
        ts_window_set_document(self, document);
    }
}

void ts_window_open(TsWindow *self, TsDocument *document)
{
    open_as(self, document, TS_MODE_STEP, NULL);
}

static void report_unopened(TsWindow *self, const GError *error)
{
    if (!self->document)
        ts_window_set_document(self, NULL);
    ts_window_set_request(self, NULL, FALSE);
    GtkWidget *dialog =
        adw_message_dialog_new(GTK_WINDOW(self), _("Could Not Open the File"), error->message);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("Close"));
    gtk_window_present(GTK_WINDOW(dialog));
}

typedef struct {
    TsWindow *window; /* Only while the opening is not cancelled. */
    GCancellable *cancellable;
} Opening;

static void on_file_opened(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autofree Opening *opening = data;
    g_autoptr(GCancellable) cancellable = opening->cancellable;
    g_autoptr(GError) error = NULL;
    g_autoptr(TsDocument) document = ts_document_open_finish(result, &error);
    if (g_cancellable_is_cancelled(cancellable))
        return;
    stop_opening(opening->window);
    if (document)
        ts_window_open(opening->window, document);
    else
        report_unopened(opening->window, error);
}

void ts_window_open_file(TsWindow *self, GFile *file)
{
    stop_opening(self);
    self->opening = g_cancellable_new();
    Opening opening = {self, g_object_ref(self->opening)};
    ts_document_open_async(file, self->opening, on_file_opened,
                           g_memdup2(&opening, sizeof opening));
    ts_window_update_progress(self);
}

void ts_window_recover(TsWindow *self, gboolean is_taken)
{
    TsApplication *application = TS_APPLICATION(gtk_window_get_application(GTK_WINDOW(self)));
    g_autoptr(GPtrArray) documents = ts_documents_recover();
    for (guint i = 0; i < documents->len; i++) {
        TsWindow *window = i == 0 && !is_taken ? self : ts_window_new(application);
        open_as(window, g_ptr_array_index(documents, i), TS_MODE_EDIT, NULL);
        ts_window_toast(window, _("Your unsaved edits were recovered."));
        gtk_window_present(GTK_WINDOW(window));
    }
}

/* Commands */

static void on_file_chosen(TsWindow *self, int response)
{
    g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
    if (response == GTK_RESPONSE_ACCEPT && file)
        ts_window_open_file(self, file);
}

static void add_filters(GtkFileChooser *chooser)
{
    const char *suffixes[] = {"mlir", "ll", "mir", "c", "cl"};
    g_autoptr(GtkFileFilter) code = gtk_file_filter_new();
    gtk_file_filter_set_name(code, _("MLIR, LLVM IR, MIR, C and OpenCL"));
    for (guint i = 0; i < G_N_ELEMENTS(suffixes); i++)
        gtk_file_filter_add_suffix(code, suffixes[i]);
    gtk_file_chooser_add_filter(chooser, code);

    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

static void choose_file(TsWindow *self)
{
    if (self->chooser)
        return;
    self->chooser = gtk_file_chooser_native_new(_("Open"), GTK_WINDOW(self),
                                                GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    add_filters(GTK_FILE_CHOOSER(self->chooser));
    g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_file_chosen), self);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(self->chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void open_uri(TsWindow *self, GVariant *uri)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
    ts_window_open_file(self, file);
}

static void open_example(TsWindow *self, GVariant *name)
{
    const TsExample *example = ts_example_find(g_variant_get_string(name, NULL));
    g_autoptr(TsDocument) document = example ? ts_document_new_for_example(example) : NULL;
    if (document)
        ts_window_open(self, document);
}

static void start_new(TsWindow *self, GVariant *id)
{
    const TsPass *pass = ts_pass_find(g_variant_get_string(id, NULL));
    g_autoptr(TsSource) source = pass ? ts_template_source(pass) : NULL;
    g_autoptr(TsDocument) document = source ? ts_document_new_for_source(source) : NULL;
    if (document)
        open_as(self, document, TS_MODE_EDIT, pass);
}

/* The name carries the seed, so that the command line can make the same function. */
static void practise(TsWindow *self, GVariant *id)
{
    const TsPass *pass = ts_pass_find(g_variant_get_string(id, NULL));
    if (!pass)
        return;
    guint32 seed = g_random_int_range(1, 10000);
    g_autofree char *text = pass->generate(seed, PRACTICE_SIZE);
    g_autoptr(TsSource) nameless = ts_source_new("", text, strlen(text));
    g_autofree char *name =
        g_strdup_printf("%s-%u%s", pass->id, seed, ts_format_recognise(nameless)->suffix);
    g_autoptr(TsSource) source = ts_source_new(name, text, strlen(text));
    g_autoptr(TsDocument) document = ts_document_new_for_source(source);
    open_as(self, document, TS_MODE_STEP, pass);
}

static void save(TsWindow *self)
{
    ts_document_save_async(self->document, GTK_WINDOW(self), FALSE, NULL, NULL);
}

static void save_as(TsWindow *self)
{
    ts_document_save_async(self->document, GTK_WINDOW(self), TRUE, NULL, NULL);
}

static void close_file(TsWindow *self)
{
    ts_window_open(self, NULL);
}

static gboolean on_drop(TsWindow *self, const GValue *value)
{
    const GSList *files = g_value_get_boxed(value);
    if (files)
        ts_window_open_file(self, files->data);
    return files != NULL;
}

void ts_window_init_files(TsWindow *self)
{
    static const TsCommand commands[] = {
        {"open", G_CALLBACK(choose_file), NULL, NULL},
        {"open-uri", G_CALLBACK(open_uri), "s", NULL},
        {"open-example", G_CALLBACK(open_example), "s", NULL},
        {"new", G_CALLBACK(start_new), "s", NULL},
        {"practise", G_CALLBACK(practise), "s", NULL},
        {"save", G_CALLBACK(save), NULL, NULL},
        {"save-as", G_CALLBACK(save_as), NULL, NULL},
        {"close-file", G_CALLBACK(close_file), NULL, NULL},
    };
    ts_window_add_commands(self, commands, G_N_ELEMENTS(commands));

    /* In the capture phase, or the editor would take the file's name as text. */
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    ts_watch(self, drop, "drop", G_CALLBACK(on_drop), self);
}
