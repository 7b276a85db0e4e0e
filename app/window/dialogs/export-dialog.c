#include "app/window/dialogs/export-dialog.h"

#include "app/window/model/cancel.h"
#include "app/window/model/exporter.h"
#include "app/window/widgets/follower.h"

#define PROGRESS_MILLISECONDS 100

/* The rows of the template list their choices in the order of these, TsView and TsExportFormat. */
static const struct {
    TsStepChoice steps;
    TsHandout handout;
} contents[] = {
    {TS_STEPS_ONE, TS_HANDOUT_NONE}, {TS_STEPS_KEY, TS_HANDOUT_NONE},
    {TS_STEPS_ALL, TS_HANDOUT_NONE}, {TS_STEPS_ALL, TS_HANDOUT_WORKSHEET},
    {TS_STEPS_ALL, TS_HANDOUT_KEY},
};
static const TsTheme *const themes[] = {&ts_theme_light, &ts_theme_dark, &ts_theme_print};

#define EVERY_STEP 2

struct _TsExportDialog {
    AdwWindow parent_instance;
    AdwComboRow *contents, *view, *format, *theme;
    GtkSwitch *transparent, *show_all;
    GtkSpinButton *scale;
    GtkWidget *choices, *scale_row, *progress;
    GtkPicture *preview;
    GtkLabel *note;

    TsExport shown; /* It holds references to the storyboards. */
    char *stem;
    GtkFileChooserNative *chooser;
    GCancellable *previewing;
    GTask *task; /* The export under way. */
    GFile *file; /* Where that goes; NULL for the clipboard. */
    guint timer;
};

G_DEFINE_FINAL_TYPE(TsExportDialog, ts_export_dialog, ADW_TYPE_WINDOW)

static guint exported_signal;

static TsExport get_request(TsExportDialog *self)
{
    TsExport request = self->shown;
    request.steps = contents[adw_combo_row_get_selected(self->contents)].steps;
    request.handout = contents[adw_combo_row_get_selected(self->contents)].handout;
    request.view = adw_combo_row_get_selected(self->view);
    request.format = adw_combo_row_get_selected(self->format);
    request.theme = themes[adw_combo_row_get_selected(self->theme)];
    request.transparent = gtk_switch_get_active(self->transparent);
    request.show_all = gtk_switch_get_active(self->show_all);
    request.scale = gtk_spin_button_get_value(self->scale);
    return request;
}

static gboolean makes_many_files(const TsExport *request)
{
    return request->steps != TS_STEPS_ONE && request->format != TS_EXPORT_PDF &&
           request->format != TS_EXPORT_HTML;
}

static void set_note(TsExportDialog *self, const char *text, gboolean is_error)
{
    gtk_label_set_text(self->note, text);
    gtk_widget_set_css_classes(GTK_WIDGET(self->note),
                               (const char *[]){is_error ? "error" : "dim-label", NULL});
}

static const char *describe(const TsExport *request)
{
    if (request->handout)
        return _("A PDF with a question for each decision.");
    if (makes_many_files(request))
        return _("A numbered file for each step, all of one size.");
    if (request->format == TS_EXPORT_HTML)
        return _("One page that needs no network and steps with the arrow keys.");
    return request->steps == TS_STEPS_ONE ? "" : _("A page for each step.");
}

static void update_sensitivity(TsExportDialog *self)
{
    TsExport request = get_request(self);
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_sensitive(self->choices, !self->task);
    gtk_widget_set_sensitive(GTK_WIDGET(self->contents), !request.rival);
    gtk_widget_set_sensitive(GTK_WIDGET(self->format), !request.handout);
    gtk_widget_set_sensitive(GTK_WIDGET(self->view), request.format != TS_EXPORT_DOT);
    gtk_widget_set_sensitive(self->scale_row, request.format == TS_EXPORT_PNG);
    gtk_widget_set_opacity(self->progress, self->task != NULL);
    gtk_widget_action_set_enabled(widget, "export.save", !self->task);
    gtk_widget_action_set_enabled(widget, "export.save-to", !self->task);
    gtk_widget_action_set_enabled(widget, "export.copy",
                                  !self->task && !makes_many_files(&request));
}

/* The preview */

static void on_previewed(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) png = ts_export_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_autoptr(GdkTexture) texture = png ? gdk_texture_new_from_bytes(png, NULL) : NULL;
    gtk_picture_set_paintable(TS_EXPORT_DIALOG(data)->preview, GDK_PAINTABLE(texture));
}

static void start_preview(TsExportDialog *self)
{
    TsExport request = get_request(self);
    ts_export_preview(&request, ts_supersede(&self->previewing), on_previewed, self);
}

/* Some choices decide others. */
static void on_choice_changed(TsExportDialog *self, GParamSpec *property G_GNUC_UNUSED,
                              gpointer row)
{
    if (!self->shown.storyboard)
        return;
    TsExport request = get_request(self);
    if (request.handout)
        adw_combo_row_set_selected(self->format, TS_EXPORT_PDF);
    else if (request.format == TS_EXPORT_DOT)
        adw_combo_row_set_selected(self->view, TS_VIEW_CFG);
    else if (row == self->format && request.format == TS_EXPORT_HTML &&
             request.steps == TS_STEPS_ONE && !request.rival)
        adw_combo_row_set_selected(self->contents, EVERY_STEP);

    request = get_request(self);
    set_note(self, describe(&request), FALSE);
    update_sensitivity(self);
    start_preview(self);
}

/* Exporting */

static void stop(TsExportDialog *self)
{
    if (self->task)
        g_cancellable_cancel(g_task_get_cancellable(self->task));
    g_clear_object(&self->task);
    g_clear_handle_id(&self->timer, g_source_remove);
}

static void on_exported(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ts_export_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    TsExportDialog *self = data;
    stop(self);
    if (error) {
        set_note(self, error->message, TRUE);
        update_sensitivity(self);
        return;
    }
    if (!self->file)
        ts_export_copy(GTK_WIDGET(self), get_request(self).format, bytes);
    g_autofree char *message = ts_export_describe_success(result);
    g_signal_emit(self, exported_signal, 0, message);
    gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean show_progress(gpointer data)
{
    TsExportDialog *self = data;
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress),
                                  ts_export_get_progress(self->task));
    return G_SOURCE_CONTINUE;
}

static void start(TsExportDialog *self, GFile *file)
{
    TsExport request = get_request(self);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_set_object(&self->file, file);
    self->task = ts_export_start(&request, file, cancellable, on_exported, self);
    self->timer = g_timeout_add(PROGRESS_MILLISECONDS, show_progress, self);
    show_progress(self);
    set_note(self, _("Exporting…"), FALSE);
    update_sensitivity(self);
}

/* A name that ends in another format asks for that one. */
static void save_to(TsExportDialog *self, GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    TsExportFormat format = get_request(self).format;
    ts_export_format_of(name, &format);
    if (get_request(self).handout && format != TS_EXPORT_PDF) {
        set_note(self, _("A worksheet is a PDF, so its name must end in .pdf"), TRUE);
        return;
    }
    adw_combo_row_set_selected(self->format, format);
    start(self, file);
}

static void on_file_chosen(TsExportDialog *self, int response)
{
    g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
    if (response == GTK_RESPONSE_ACCEPT && file)
        save_to(self, file);
}

static void choose_file(TsExportDialog *self)
{
    if (self->chooser)
        return;
    const char *suffix = ts_export_suffix(get_request(self).format);
    g_autofree char *name = g_strconcat(self->stem, ".", suffix, NULL);
    self->chooser = gtk_file_chooser_native_new(_("Export"), GTK_WINDOW(self),
                                                GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(self->chooser), name);
    g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_file_chosen), self);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(self->chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static void cancel(TsExportDialog *self)
{
    if (!self->task) {
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    stop(self);
    set_note(self, _("The export was cancelled."), FALSE);
    update_sensitivity(self);
}

static void activate(GtkWidget *widget, const char *action, GVariant *uri)
{
    TsExportDialog *self = TS_EXPORT_DIALOG(widget);
    g_autoptr(GFile) file = uri ? g_file_new_for_uri(g_variant_get_string(uri, NULL)) : NULL;
    if (g_str_equal(action, "export.save"))
        choose_file(self);
    else if (g_str_equal(action, "export.cancel"))
        cancel(self);
    else if (file)
        save_to(self, file);
    else
        start(self, NULL);
}

GtkWindow *ts_export_dialog_new(GtkWindow *parent, const TsExport *shown, const char *stem)
{
    TsExportDialog *self = g_object_new(TS_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
    adw_combo_row_set_selected(self->view, shown->view);
    adw_combo_row_set_selected(self->theme, shown->theme == &ts_theme_dark);
    gtk_switch_set_active(self->show_all, shown->show_all);

    self->shown = *shown;
    ts_storyboard_ref((TsStoryboard *)shown->storyboard);
    if (shown->rival)
        ts_storyboard_ref((TsStoryboard *)shown->rival);
    self->stem = g_strdup(stem);
    on_choice_changed(self, NULL, NULL);
    return GTK_WINDOW(self);
}

static void ts_export_dialog_dispose(GObject *object)
{
    TsExportDialog *self = TS_EXPORT_DIALOG(object);
    stop(self);
    ts_cancel(&self->previewing);
    g_clear_object(&self->chooser);
    g_clear_object(&self->file);
    g_clear_pointer(&self->stem, g_free);
    g_clear_pointer((TsStoryboard **)&self->shown.storyboard, ts_storyboard_unref);
    g_clear_pointer((TsStoryboard **)&self->shown.rival, ts_storyboard_unref);
    G_OBJECT_CLASS(ts_export_dialog_parent_class)->dispose(object);
}

static void ts_export_dialog_class_init(TsExportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_export_dialog_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TS_UI_RESOURCE("dialogs/export-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, choices);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, contents);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, view);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, format);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, theme);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, transparent);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, show_all);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, scale);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, scale_row);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, preview);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, note);
    gtk_widget_class_bind_template_child(widget_class, TsExportDialog, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_choice_changed);
    gtk_widget_class_install_action(widget_class, "export.save", NULL, activate);
    gtk_widget_class_install_action(widget_class, "export.save-to", "s", activate);
    gtk_widget_class_install_action(widget_class, "export.copy", NULL, activate);
    gtk_widget_class_install_action(widget_class, "export.cancel", NULL, activate);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "export.cancel", NULL);
    exported_signal = g_signal_new("exported", TS_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ts_export_dialog_init(TsExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
