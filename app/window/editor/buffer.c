#include "app/window/editor/buffer.h"

#include "app/window/editor/encoding.h"
#include "app/window/model/cancel.h"
#include "core/formats/format.h"

#include <adwaita.h>

#define SLICE_BYTES 65536
#define PAUSE_MS 200
/* Ahead of the text view's own measuring, which is never idle in a large file. */
#define SLICE_PRIORITY (GDK_PRIORITY_REDRAW + 1)
/* GTK lays a line out all at once, and again at every key. */
#define MAX_LINE_BYTES 100000
#define MAX_HIGHLIGHTED_BYTES (2 * 1024 * 1024)

struct _TsBuffer {
    GtkSourceBuffer parent_instance;
    TsBufferState state;
    char *name;
    TsEncoding encoding;
    GString *transit;          /* The text on its way in or out. */
    gsize progress;            /* The bytes that are in, or the characters that are out. */
    guint timer;               /* For the pause, or for the next slice. */
    GCancellable *cancellable; /* Not NULL while there are edits to report. */
};

G_DEFINE_FINAL_TYPE(TsBuffer, ts_buffer, GTK_SOURCE_TYPE_BUFFER)

enum {
    LOADED,
    EDITED,
    SETTLED,
    N_SIGNALS
};
static guint signals[N_SIGNALS];

/* What passes between the main thread and a worker. */
typedef struct {
    char *name;
    GString *text;
    TsEncoding encoding;
    TsContents *contents;
} Conversion;

static void conversion_free(gpointer data)
{
    Conversion *conversion = data;
    g_free(conversion->name);
    if (conversion->text)
        g_string_free(conversion->text, TRUE);
    g_clear_pointer(&conversion->contents, ts_contents_unref);
    g_free(conversion);
}

static void choose_language(TsBuffer *self, const TsSource *source)
{
    GtkSourceLanguage *language = NULL;
    if (source->text.length <= MAX_HIGHLIGHTED_BYTES) {
        g_autofree char *id = g_strconcat("tilescope-", ts_format_recognise(source)->id, NULL);
        language =
            gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(), id);
    }
    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self), language);
}

static void choose_scheme(TsBuffer *self)
{
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "Adwaita-dark" : "Adwaita"));
}

static void stop_transit(TsBuffer *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    ts_cancel(&self->cancellable);
    if (self->transit)
        g_string_free(g_steal_pointer(&self->transit), TRUE);
    self->progress = 0;
}

/* Text going in */

static void finish_loading(TsBuffer *self, TsBufferState state)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self);
    GtkTextIter start;
    stop_transit(self);
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_place_cursor(buffer, &start);
    gtk_text_buffer_set_enable_undo(buffer, TRUE);
    gtk_text_buffer_set_max_undo_levels(buffer, 0);
    self->state = state;
    g_signal_emit(self, signals[LOADED], 0);
}

static gboolean insert_slice(gpointer data)
{
    TsBuffer *self = data;
    const char *start = self->transit->str + self->progress;
    gsize length = self->transit->len - self->progress;
    /* Cutting after a newline splits neither a character nor a CRLF. */
    const char *newline = length > SLICE_BYTES ? strchr(start + SLICE_BYTES, '\n') : NULL;
    if (newline)
        length = newline + 1 - start;

    GtkTextIter end;
    gtk_text_buffer_get_end_iter(GTK_TEXT_BUFFER(self), &end);
    gtk_text_buffer_insert(GTK_TEXT_BUFFER(self), &end, start, (int)length);
    self->progress += length;
    if (self->progress < self->transit->len)
        return G_SOURCE_CONTINUE;
    finish_loading(self, TS_BUFFER_READY);
    return G_SOURCE_REMOVE;
}

static gboolean is_editable(const TsSource *source)
{
    for (TsText rest = source->text; rest.length > 0;) {
        if (ts_text_take_line(&rest).length > MAX_LINE_BYTES)
            return FALSE;
    }
    return !source->too_large;
}

static void decode_in_thread(GTask *task, gpointer self G_GNUC_UNUSED, gpointer data,
                             GCancellable *cancellable G_GNUC_UNUSED)
{
    Conversion *conversion = data;
    if (is_editable(conversion->contents->source))
        conversion->text = ts_encoding_decode(conversion->contents->bytes, &conversion->encoding);
    g_task_return_boolean(task, TRUE);
}

static void on_decoded(GObject *object, GAsyncResult *result, gpointer data G_GNUC_UNUSED)
{
    TsBuffer *self = TS_BUFFER(object);
    Conversion *conversion = g_task_get_task_data(G_TASK(result));
    if (!conversion->text) {
        finish_loading(self, TS_BUFFER_TOO_LARGE);
        return;
    }
    choose_language(self, conversion->contents->source);
    self->encoding = conversion->encoding;
    self->transit = g_steal_pointer(&conversion->text);
    self->timer = g_idle_add_full(SLICE_PRIORITY, insert_slice, self, NULL);
}

TsBuffer *ts_buffer_new(TsContents *contents)
{
    TsBuffer *self = g_object_new(TS_TYPE_BUFFER, "enable-undo", FALSE, NULL);
    self->name = g_strdup(contents->source->name);
    choose_scheme(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(choose_scheme), self, G_CONNECT_SWAPPED);

    Conversion *conversion = g_new0(Conversion, 1);
    conversion->contents = ts_contents_ref(contents);
    g_autoptr(GTask) task = g_task_new(self, NULL, on_decoded, NULL);
    g_task_set_task_data(task, conversion, conversion_free);
    g_task_run_in_thread(task, decode_in_thread);
    return self;
}

TsBufferState ts_buffer_get_state(TsBuffer *self)
{
    return self->state;
}

/* Text coming out */

/* Returns whether there is more. */
static gboolean copy_slice(TsBuffer *self)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_offset(GTK_TEXT_BUFFER(self), &start, (int)self->progress);
    self->progress += SLICE_BYTES;
    gtk_text_buffer_get_iter_at_offset(GTK_TEXT_BUFFER(self), &end, (int)self->progress);
    g_autofree char *slice = gtk_text_iter_get_slice(&start, &end);
    if (!self->transit)
        self->transit = g_string_new(NULL);
    g_string_append(self->transit, slice);
    return !gtk_text_iter_is_end(&end);
}

static void encode_in_thread(GTask *task, gpointer self G_GNUC_UNUSED, gpointer data,
                             GCancellable *cancellable G_GNUC_UNUSED)
{
    Conversion *conversion = data;
    g_autoptr(GBytes) bytes = ts_encoding_encode(conversion->text, conversion->encoding);
    conversion->contents = ts_contents_new(conversion->name, bytes);
    g_task_return_boolean(task, TRUE);
}

static void on_encoded(GObject *object, GAsyncResult *result, gpointer data G_GNUC_UNUSED)
{
    TsBuffer *self = TS_BUFFER(object);
    const Conversion *conversion = g_task_get_task_data(G_TASK(result));
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    stop_transit(self);
    choose_language(self, conversion->contents->source);
    g_signal_emit(self, signals[SETTLED], 0, conversion->contents);
}

static gboolean copy_next_slice(gpointer data)
{
    TsBuffer *self = data;
    if (copy_slice(self))
        return G_SOURCE_CONTINUE;
    Conversion *conversion = g_new0(Conversion, 1);
    conversion->name = g_strdup(self->name);
    conversion->text = g_steal_pointer(&self->transit);
    conversion->encoding = self->encoding;
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_encoded, NULL);
    g_task_set_task_data(task, conversion, conversion_free);
    g_task_run_in_thread(task, encode_in_thread);
    self->timer = 0;
    return G_SOURCE_REMOVE;
}

static void on_pause(gpointer data)
{
    TsBuffer *self = data;
    self->timer = g_idle_add_full(SLICE_PRIORITY, copy_next_slice, self, NULL);
}

gboolean ts_buffer_is_settled(TsBuffer *self)
{
    return !self->cancellable;
}

void ts_buffer_hurry(TsBuffer *self)
{
    gboolean is_pausing = self->cancellable && self->progress == 0;
    if (!is_pausing)
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    on_pause(self);
}

static void ts_buffer_changed(GtkTextBuffer *buffer)
{
    TsBuffer *self = TS_BUFFER(buffer);
    GTK_TEXT_BUFFER_CLASS(ts_buffer_parent_class)->changed(buffer);
    if (self->state != TS_BUFFER_READY)
        return;
    stop_transit(self);
    self->cancellable = g_cancellable_new();
    self->timer = g_timeout_add_once(PAUSE_MS, on_pause, self);
    g_signal_emit(self, signals[EDITED], 0);
}

static void ts_buffer_finalize(GObject *object)
{
    TsBuffer *self = TS_BUFFER(object);
    stop_transit(self);
    g_free(self->name);
    G_OBJECT_CLASS(ts_buffer_parent_class)->finalize(object);
}

static void ts_buffer_class_init(TsBufferClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ts_buffer_finalize;
    GTK_TEXT_BUFFER_CLASS(class)->changed = ts_buffer_changed;
    signals[LOADED] = g_signal_new("loaded", TS_TYPE_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 0);
    signals[EDITED] = g_signal_new("edited", TS_TYPE_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 0);
    signals[SETTLED] = g_signal_new("settled", TS_TYPE_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

    gtk_source_init();
    gtk_source_language_manager_prepend_search_path(gtk_source_language_manager_get_default(),
                                                    "resource:///org/tilescope/Tilescope/syntax/");
}

static void ts_buffer_init(TsBuffer *self G_GNUC_UNUSED)
{
}
