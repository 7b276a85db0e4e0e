#include "app/window/panels/function-picker.h"

#include "app/window/widgets/drawing.h"
#include "app/window/widgets/rows.h"

#define MAX_ROWS 14

struct _TsFunctionPicker {
    TsFollower parent_instance;
    GtkEditable *entry;
    TsRows *rows;
    TsModule *module;
    guint current;
    GArray *shown; /* Indices of the functions that match. */
};

G_DEFINE_FINAL_TYPE(TsFunctionPicker, ts_function_picker, TS_TYPE_FOLLOWER)

static void describe(gpointer data, guint index, TsRow *row)
{
    TsFunctionPicker *self = data;
    const TsFunction *function =
        g_ptr_array_index(self->module->functions, g_array_index(self->shown, guint, index));
    row->words = ts_plain_words("@");
    ts_words_add_text(row->words, function->name);
    row->dim = !ts_pass_for(function, &(TsOptions){0});
}

static void filter(TsFunctionPicker *self)
{
    const char *wanted = gtk_editable_get_text(self->entry);
    wanted += *wanted == '@';
    guint current_row = TS_NO_ROW;
    g_array_set_size(self->shown, 0);
    for (guint i = 0; i < self->module->functions->len; i++) {
        const TsFunction *function = g_ptr_array_index(self->module->functions, i);
        if (*wanted && !ts_text_find(function->name, wanted))
            continue;
        if (i == self->current)
            current_row = self->shown->len;
        g_array_append_val(self->shown, i);
    }
    ts_rows_update(self->rows, self->shown->len, current_row);
}

static void close_popover(TsFunctionPicker *self)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER)));
}

static void choose(TsFunctionPicker *self, guint row)
{
    close_popover(self);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.function", "u",
                               g_array_index(self->shown, guint, row));
}

static void choose_first(TsFunctionPicker *self)
{
    if (self->shown->len)
        choose(self, 0);
}

GtkWidget *ts_function_picker_new(TsPlayer *player, TsModule *module, guint current)
{
    TsFunctionPicker *self = g_object_new(TS_TYPE_FUNCTION_PICKER, NULL);
    ts_follower_set_player(self, player);
    self->module = ts_module_ref(module);
    self->current = current;
    ts_rows_reserve(self->rows, MIN(module->functions->len, MAX_ROWS));
    filter(self);
    return GTK_WIDGET(self);
}

static void ts_function_picker_finalize(GObject *object)
{
    TsFunctionPicker *self = TS_FUNCTION_PICKER(object);
    g_clear_pointer(&self->module, ts_module_unref);
    g_array_unref(self->shown);
    G_OBJECT_CLASS(ts_function_picker_parent_class)->finalize(object);
}

static void ts_function_picker_class_init(TsFunctionPickerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ts_function_picker_finalize;
    g_type_ensure(TS_TYPE_ROWS);
    ts_follower_class_set_template(class, "picker", TS_UI_RESOURCE("panels/function-picker.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsFunctionPicker, entry);
    gtk_widget_class_bind_template_child(widget_class, TsFunctionPicker, rows);
    gtk_widget_class_bind_template_callback(widget_class, filter);
    gtk_widget_class_bind_template_callback(widget_class, choose);
    gtk_widget_class_bind_template_callback(widget_class, choose_first);
    gtk_widget_class_bind_template_callback(widget_class, close_popover);
}

static void ts_function_picker_init(TsFunctionPicker *self)
{
    self->shown = g_array_new(FALSE, FALSE, sizeof(guint));
    gtk_widget_init_template(GTK_WIDGET(self));
    ts_rows_set_source(self->rows, describe, self);
}
