#include "app/window/editor/editor.h"

#include "app/window/editor/document-private.h"
#include "app/window/editor/find-bar.h"
#include "app/window/editor/source-view.h"
#include "app/window/resources.h"

/* Anything smaller is loaded before a spinner could be seen. */
#define SPINNER_BYTES 500000

struct _TsEditor {
    AdwBin parent_instance;
    GtkStack *stack;
    TsFindBar *find_bar;
    TsSourceView *view;

    TsDocument *document;
    TsBuffer *buffer; /* The document's, once the editor has been seen; it may be loading. */
    GSignalGroup *document_signals, *buffer_signals;

    /* Kept to be applied when the buffer is ready. */
    TsDiagnostic *diagnostic;
    TsPosition problem_start, problem_end;
    guint marked_line, cursor_line;
};

G_DEFINE_FINAL_TYPE(TsEditor, ts_editor, ADW_TYPE_BIN)

static guint cursor_moved_signal;

static gboolean is_ready(TsEditor *self)
{
    return self->buffer && ts_buffer_get_state(self->buffer) == TS_BUFFER_READY;
}

static void show_problem(TsEditor *self)
{
    if (is_ready(self))
        ts_source_view_set_problem(self->view, self->problem_start, self->problem_end,
                                   self->diagnostic);
}

static void restore_place(TsEditor *self)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkTextIter iter;
    guint line = self->cursor_line;
    if (line == 0 && self->diagnostic)
        line = self->problem_start.line;
    ts_source_view_mark_line(self->view, self->marked_line);
    if (line == 0)
        return;
    self->cursor_line = line;
    gtk_text_buffer_get_iter_at_line(buffer, &iter, (int)line - 1);
    gtk_text_buffer_place_cursor(buffer, &iter);
    ts_source_view_scroll_to(self->view, line);
}

static const char *choose_page(TsEditor *self)
{
    if (!self->buffer || is_ready(self))
        return "text";
    if (ts_buffer_get_state(self->buffer) == TS_BUFFER_TOO_LARGE)
        return "too-large";
    return ts_document_get_source(self->document)->text.length > SPINNER_BYTES ? "loading" : "text";
}

/* When its buffer changes, GTK 4.8 keeps the lines that it has measured but not yet laid out, and
 * later crashes on them. A change of style makes it forget every line. */
static void forget_lines(GtkTextView *view)
{
    gtk_text_view_set_indent(view, 1);
    gtk_text_view_set_indent(view, 0);
}

/* The view gets the buffer only when it is full, or it would lay out every slice that comes in. */
static void show_buffer(TsEditor *self)
{
    GtkTextView *view = GTK_TEXT_VIEW(self->view);
    ts_find_bar_stop(self->find_bar);
    forget_lines(view);
    gtk_text_view_set_buffer(view, is_ready(self) ? GTK_TEXT_BUFFER(self->buffer) : NULL);
    gtk_text_view_set_editable(view, is_ready(self));
    gtk_stack_set_visible_child_name(self->stack, choose_page(self));
    show_problem(self);
    if (is_ready(self))
        restore_place(self);
}

static void follow_document(TsEditor *self)
{
    gboolean wanted = self->document && gtk_widget_get_mapped(GTK_WIDGET(self));
    TsBuffer *buffer = wanted ? ts_document_ensure_buffer(self->document) : NULL;
    if (!g_set_object(&self->buffer, buffer))
        return;
    g_signal_group_set_target(self->buffer_signals, self->buffer);
    show_buffer(self);
}

/* GTK 4.8 would catch up with a key that comes just before a frame while it paints, and warn if
 * that moves a scrollbar. A layout makes it catch up in time. */
static void catch_up_before_painting(TsEditor *self)
{
    gtk_widget_queue_resize(GTK_WIDGET(self->view));
}

static void on_cursor_moved(TsEditor *self)
{
    if (!is_ready(self))
        return;
    catch_up_before_painting(self);
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_mark(buffer, &iter, gtk_text_buffer_get_insert(buffer));
    guint line = (guint)gtk_text_iter_get_line(&iter) + 1;
    if (line == self->cursor_line)
        return;
    self->cursor_line = line;
    g_signal_emit(self, cursor_moved_signal, 0, line);
}

void ts_editor_set_document(TsEditor *self, TsDocument *document)
{
    if (!g_set_object(&self->document, document))
        return;
    g_signal_group_set_target(self->document_signals, document);
    g_clear_pointer(&self->diagnostic, ts_diagnostic_free);
    self->marked_line = self->cursor_line = 0;
    follow_document(self);
}

void ts_editor_set_diagnostic(TsEditor *self, const TsSource *source,
                              const TsDiagnostic *diagnostic)
{
    if (!diagnostic && !self->diagnostic)
        return;
    g_clear_pointer(&self->diagnostic, ts_diagnostic_free);
    if (diagnostic) {
        TsSpan span = diagnostic->span;
        self->diagnostic =
            ts_diagnostic_new(diagnostic->severity, span, diagnostic->message, diagnostic->detail);
        self->problem_start = ts_source_position(source, span.offset);
        self->problem_end = ts_source_position(source, span.offset + span.length);
    }
    show_problem(self);
}

void ts_editor_show_line(TsEditor *self, guint line)
{
    self->marked_line = line;
    if (is_ready(self))
        ts_source_view_mark_line(self->view, line);
}

void ts_editor_start_search(TsEditor *self)
{
    if (is_ready(self))
        ts_find_bar_start(self->find_bar, GTK_TEXT_VIEW(self->view));
}

static gboolean ts_editor_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(TS_EDITOR(widget)->view));
}

static void ts_editor_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ts_editor_parent_class)->map(widget);
    follow_document(TS_EDITOR(widget));
}

static void ts_editor_dispose(GObject *object)
{
    TsEditor *self = TS_EDITOR(object);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->buffer_signals);
    g_clear_object(&self->buffer);
    g_clear_object(&self->document);
    g_clear_pointer(&self->diagnostic, ts_diagnostic_free);
    G_OBJECT_CLASS(ts_editor_parent_class)->dispose(object);
}

static void stop_scrolling(GtkAdjustment *adjustment)
{
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment));
}

/* GTK 4.8 disconnects a handler twice if a text view is hidden in the middle of a smooth scroll. */
static void ts_editor_unmap(GtkWidget *widget)
{
    GtkScrollable *view = GTK_SCROLLABLE(TS_EDITOR(widget)->view);
    stop_scrolling(gtk_scrollable_get_hadjustment(view));
    stop_scrolling(gtk_scrollable_get_vadjustment(view));
    GTK_WIDGET_CLASS(ts_editor_parent_class)->unmap(widget);
}

static void ts_editor_class_init(TsEditorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_editor_dispose;
    widget_class->grab_focus = ts_editor_grab_focus;
    widget_class->map = ts_editor_map;
    widget_class->unmap = ts_editor_unmap;
    cursor_moved_signal = g_signal_new("cursor-moved", TS_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

    gtk_source_init();
    g_type_ensure(TS_TYPE_FIND_BAR);
    g_type_ensure(TS_TYPE_SOURCE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, TS_UI_RESOURCE("editor/editor.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsEditor, stack);
    gtk_widget_class_bind_template_child(widget_class, TsEditor, find_bar);
    gtk_widget_class_bind_template_child(widget_class, TsEditor, view);
}

static void ts_editor_init(TsEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->document_signals = g_signal_group_new(TS_TYPE_DOCUMENT);
    self->buffer_signals = g_signal_group_new(TS_TYPE_BUFFER);
    g_signal_group_connect_swapped(self->document_signals, "replaced", G_CALLBACK(follow_document),
                                   self);
    g_signal_group_connect_swapped(self->buffer_signals, "loaded", G_CALLBACK(show_buffer), self);
    g_signal_group_connect_swapped(self->buffer_signals, "edited",
                                   G_CALLBACK(catch_up_before_painting), self);
    g_signal_group_connect_swapped(self->buffer_signals, "cursor-moved",
                                   G_CALLBACK(on_cursor_moved), self);
}
