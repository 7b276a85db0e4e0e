#include "app/window/editor/document-bar.h"

#include "app/window/editor/document-private.h"
#include "app/window/resources.h"

#include <glib/gi18n-lib.h>

#define MAX_MESSAGE_BYTES 20000

struct _TsDocumentBar {
    AdwBin parent_instance;
    GtkWidget *conflict_row, *compilation_row, *spinner;
    GtkLabel *conflict, *verdict, *command, *messages;
    GtkToggleButton *messages_button;
    GtkDropDown *stage;

    TsDocument *document;
};

G_DEFINE_FINAL_TYPE(TsDocumentBar, ts_document_bar, ADW_TYPE_BIN)

static void show_compilation(TsDocumentBar *self, const TsCompilation *compilation)
{
    gboolean failed = compilation->output == NULL;
    gtk_label_set_text(self->verdict, failed ? _("Could not compile") : _("Compiled with"));
    gtk_label_set_text(self->command, compilation->command->str);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->command), compilation->command->str);

    g_autofree char *messages = g_utf8_make_valid(
        compilation->messages->str, (gssize)MIN(compilation->messages->len, MAX_MESSAGE_BYTES));
    if (!g_str_equal(g_strchomp(messages), gtk_label_get_text(self->messages))) {
        gtk_label_set_text(self->messages, messages);
        gtk_toggle_button_set_active(self->messages_button, failed);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->messages_button), *messages != '\0');

    gtk_widget_set_visible(self->spinner, self->document->reading != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->stage), compilation->has_mir);
    /* Another stage would replace the edits. */
    gtk_widget_set_sensitive(GTK_WIDGET(self->stage), !self->document->modified);
    gtk_drop_down_set_selected(self->stage, self->document->stage);
}

gboolean ts_document_bar_is_needed(TsDocument *document)
{
    return document->conflict || document->compilation;
}

void ts_document_bar_show(TsDocumentBar *self, TsDocument *document)
{
    g_set_object(&self->document, document);
    gtk_widget_set_visible(self->conflict_row, document && document->conflict);
    gtk_widget_set_visible(self->compilation_row, document && document->compilation);
    if (document && document->conflict) {
        g_autofree char *text = g_strdup_printf(
            _("“%s” has changed on disk, and you have edited it here."), document->name);
        gtk_label_set_text(self->conflict, text);
    }
    if (document && document->compilation)
        show_compilation(self, document->compilation);
}

static void reload(TsDocumentBar *self)
{
    ts_document_resolve_conflict(self->document, TRUE);
}

static void keep_edits(TsDocumentBar *self)
{
    ts_document_resolve_conflict(self->document, FALSE);
}

static void copy_command(TsDocumentBar *self)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)),
                           gtk_label_get_text(self->command));
}

static void on_stage_chosen(TsDocumentBar *self)
{
    if (self->document)
        ts_document_set_stage(self->document, gtk_drop_down_get_selected(self->stage));
}

static void ts_document_bar_dispose(GObject *object)
{
    TsDocumentBar *self = TS_DOCUMENT_BAR(object);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(ts_document_bar_parent_class)->dispose(object);
}

static void ts_document_bar_class_init(TsDocumentBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_document_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TS_UI_RESOURCE("editor/document-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, conflict_row);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, conflict);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, compilation_row);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, verdict);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, command);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, spinner);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, stage);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, messages_button);
    gtk_widget_class_bind_template_child(widget_class, TsDocumentBar, messages);
    gtk_widget_class_bind_template_callback(widget_class, reload);
    gtk_widget_class_bind_template_callback(widget_class, keep_edits);
    gtk_widget_class_bind_template_callback(widget_class, copy_command);
    gtk_widget_class_bind_template_callback(widget_class, on_stage_chosen);
}

static void ts_document_bar_init(TsDocumentBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
