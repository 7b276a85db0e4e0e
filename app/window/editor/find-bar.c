#include "app/window/editor/find-bar.h"

#include "app/window/model/cancel.h"
#include "app/window/resources.h"

#include <glib/gi18n-lib.h>

struct _TsFindBar {
    AdwBin parent_instance;
    GtkSearchBar *bar;
    GtkEditable *entry;
    GtkLabel *count;
    GtkTextView *view;
    GtkSourceSearchContext *search; /* NULL while the bar is hidden. */
    GCancellable *moving;
};

G_DEFINE_FINAL_TYPE(TsFindBar, ts_find_bar, ADW_TYPE_BIN)

static GtkTextBuffer *searched_buffer(TsFindBar *self)
{
    return GTK_TEXT_BUFFER(gtk_source_search_context_get_buffer(self->search));
}

static void show_count(TsFindBar *self)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(searched_buffer(self), &start, &end);
    int total = gtk_source_search_context_get_occurrences_count(self->search);
    int position = gtk_source_search_context_get_occurrence_position(self->search, &start, &end);
    gboolean known = total >= 0 && *gtk_editable_get_text(self->entry) != '\0';
    /* Translators: the third match of seven is "3 of 7". */
    g_autofree char *text = g_strdup_printf(_("%d of %d"), MAX(position, 0), total);
    gtk_label_set_text(self->count, !known ? "" : total == 0 ? _("No matches") : text);
}

static void select_match(TsFindBar *self, const GtkTextIter *start, const GtkTextIter *end)
{
    GtkTextBuffer *buffer = searched_buffer(self);
    gtk_text_buffer_select_range(buffer, start, end);
    gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(buffer), 0.15, FALSE, 0, 0);
    show_count(self);
}

static void on_found_next(GObject *search, GAsyncResult *result, gpointer self)
{
    GtkTextIter start, end;
    if (gtk_source_search_context_forward_finish(GTK_SOURCE_SEARCH_CONTEXT(search), result, &start,
                                                 &end, NULL, NULL))
        select_match(self, &start, &end);
}

static void on_found_previous(GObject *search, GAsyncResult *result, gpointer self)
{
    GtkTextIter start, end;
    if (gtk_source_search_context_backward_finish(GTK_SOURCE_SEARCH_CONTEXT(search), result, &start,
                                                  &end, NULL, NULL))
        select_match(self, &start, &end);
}

static gboolean begin_move(TsFindBar *self, GtkTextIter *start, GtkTextIter *end)
{
    if (!self->search)
        return FALSE;
    ts_supersede(&self->moving);
    gtk_text_buffer_get_selection_bounds(searched_buffer(self), start, end);
    return TRUE;
}

static void find_next(TsFindBar *self)
{
    GtkTextIter start, end;
    if (begin_move(self, &start, &end))
        gtk_source_search_context_forward_async(self->search, &end, self->moving, on_found_next,
                                                self);
}

static void find_previous(TsFindBar *self)
{
    GtkTextIter start, end;
    if (begin_move(self, &start, &end))
        gtk_source_search_context_backward_async(self->search, &start, self->moving,
                                                 on_found_previous, self);
}

static void find_typed_text(TsFindBar *self)
{
    GtkTextIter start, end;
    if (!begin_move(self, &start, &end))
        return;
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(self->search),
                                               gtk_editable_get_text(self->entry));
    gtk_source_search_context_forward_async(self->search, &start, self->moving, on_found_next,
                                            self);
    show_count(self);
}

static void end_search(TsFindBar *self)
{
    ts_cancel(&self->moving);
    if (self->search) {
        g_signal_handlers_disconnect_by_data(self->search, self);
        gtk_source_search_context_set_highlight(self->search, FALSE);
    }
    g_clear_object(&self->search);
}

static void on_mode_changed(TsFindBar *self)
{
    if (gtk_search_bar_get_search_mode(self->bar) || !self->search)
        return;
    end_search(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

/* A search under way has marks in the buffer, which it deletes just after it lets go of its
 * context. GtkSourceView does not keep the buffer alive that long. */
static void release_later(gpointer buffer)
{
    g_idle_add_once(g_object_unref, buffer);
}

void ts_find_bar_start(TsFindBar *self, GtkTextView *view)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    end_search(self);
    self->view = view;
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(buffer), NULL);
    g_object_set_data_full(G_OBJECT(self->search), "kept-buffer", g_object_ref(buffer),
                           release_later);
    gtk_source_search_settings_set_wrap_around(gtk_source_search_context_get_settings(self->search),
                                               TRUE);
    g_signal_connect_swapped(self->search, "notify::occurrences-count", G_CALLBACK(show_count),
                             self);
    gtk_search_bar_set_search_mode(self->bar, TRUE);

    GtkTextIter start, end;
    if (gtk_text_buffer_get_selection_bounds(buffer, &start, &end) &&
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)) {
        g_autofree char *selected = gtk_text_iter_get_slice(&start, &end);
        gtk_editable_set_text(self->entry, selected);
    }
    find_typed_text(self);
    GtkWidget *entry = GTK_WIDGET(self->entry);
    if (gtk_widget_get_mapped(entry) && gtk_widget_grab_focus(entry))
        gtk_editable_select_region(self->entry, 0, -1);
}

void ts_find_bar_stop(TsFindBar *self)
{
    end_search(self);
    gtk_search_bar_set_search_mode(self->bar, FALSE);
}

static void ts_find_bar_dispose(GObject *object)
{
    end_search(TS_FIND_BAR(object));
    G_OBJECT_CLASS(ts_find_bar_parent_class)->dispose(object);
}

static void ts_find_bar_class_init(TsFindBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_find_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, TS_UI_RESOURCE("editor/find-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsFindBar, bar);
    gtk_widget_class_bind_template_child(widget_class, TsFindBar, entry);
    gtk_widget_class_bind_template_child(widget_class, TsFindBar, count);
    gtk_widget_class_bind_template_callback(widget_class, find_next);
    gtk_widget_class_bind_template_callback(widget_class, find_previous);
    gtk_widget_class_bind_template_callback(widget_class, find_typed_text);
    gtk_widget_class_bind_template_callback(widget_class, on_mode_changed);
}

static void ts_find_bar_init(TsFindBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_search_bar_connect_entry(self->bar, self->entry);
}
