/* The window's life and its messages. The rest is in window-*.c. */
#include "app/window/window-private.h"

/* Work that is over sooner shows no progress, which would only flicker. */
#define PROGRESS_DELAY_MILLISECONDS 300

G_DEFINE_FINAL_TYPE(TsWindow, ts_window, ADW_TYPE_APPLICATION_WINDOW)

TsDocument *ts_window_get_document(TsWindow *self)
{
    return self->document;
}

TsPlayer *ts_window_get_player(TsWindow *self)
{
    return self->player;
}

void ts_window_toast(TsWindow *self, const char *message)
{
    g_autofree char *markup = g_markup_escape_text(message, -1);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

/* Progress */

static const char *current_activity(TsWindow *self)
{
    if (self->opening)
        return _("Reading…");
    if (self->copying)
        return _("Exporting…");
    const char *activity = ts_loader_get_activity(self->loader);
    return activity ? activity : ts_loader_get_activity(self->rival_loader);
}

gboolean ts_window_is_busy(TsWindow *self)
{
    return current_activity(self) || self->asking || !gtk_stack_get_visible_child(self->pages) ||
           (self->compare && ts_compare_is_busy(self->compare)) ||
           (self->workspace && ts_finder_is_busy(ts_workspace_get_finder(self->workspace)));
}

static void show_progress(gpointer data)
{
    TsWindow *self = data;
    self->progress_timer = 0;
    gtk_widget_set_visible(self->progress, TRUE);
}

void ts_window_update_progress(TsWindow *self)
{
    const char *activity = current_activity(self);
    if (!activity) {
        g_clear_handle_id(&self->progress_timer, g_source_remove);
        gtk_widget_set_visible(self->progress, FALSE);
        return;
    }
    gtk_label_set_text(self->activity, activity);
    if (!self->progress_timer)
        self->progress_timer = g_timeout_add_once(PROGRESS_DELAY_MILLISECONDS, show_progress, self);
}

static void on_player_changed(TsWindow *self, TsChanges changes)
{
    if (changes & TS_CHANGED_STEP)
        ts_window_update_rules_name(self);
    ts_window_link_editor(self, changes);
}

/* Life */

static void set_icon(gpointer data G_GNUC_UNUSED)
{
    gtk_window_set_default_icon_name(TS_APP_ID);
}

/* The gallery waits for the first frame, so that the window appears at once. So does the icon, for
 * which GTK loads a whole SVG library. */
static void on_first_frame(TsWindow *self, GdkFrameClock *clock)
{
    g_signal_handlers_disconnect_by_func(clock, on_first_frame, self);
    g_idle_add_once(set_icon, NULL);
    if (!self->document && !self->opening)
        ts_window_set_mode(self, TS_MODE_GALLERY);
}

static void ts_window_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ts_window_parent_class)->realize(widget);
    g_signal_connect_object(gtk_native_get_surface(GTK_NATIVE(widget)), "notify::width",
                            G_CALLBACK(ts_window_fit_header), widget, G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_widget_get_frame_clock(widget), "after-paint",
                            G_CALLBACK(on_first_frame), widget, G_CONNECT_SWAPPED);
}

static void remember_size(TsWindow *self)
{
    int width, height;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    if (self->presenting)
        return;
    g_settings_set_int(self->settings, "width", CLAMP(width, 320, 16384));
    g_settings_set_int(self->settings, "height", CLAMP(height, 240, 16384));
    g_settings_set_boolean(self->settings, "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
}

static void restore_size(TsWindow *self)
{
    gtk_window_set_default_size(GTK_WINDOW(self), g_settings_get_int(self->settings, "width"),
                                g_settings_get_int(self->settings, "height"));
    if (g_settings_get_boolean(self->settings, "maximized"))
        gtk_window_maximize(GTK_WINDOW(self));
}

static gboolean ts_window_close_request(GtkWindow *window)
{
    if (!ts_window_may_close(TS_WINDOW(window)))
        return GDK_EVENT_STOP;
    remember_size(TS_WINDOW(window));
    return GTK_WINDOW_CLASS(ts_window_parent_class)->close_request(window);
}

static void release_loader(TsWindow *self, TsLoader **loader)
{
    if (!*loader)
        return;
    g_signal_handlers_disconnect_by_data(*loader, self);
    ts_loader_cancel(*loader);
    g_clear_object(loader);
}

static void ts_window_dispose(GObject *object)
{
    TsWindow *self = TS_WINDOW(object);
    ts_cancel(&self->opening);
    ts_cancel(&self->copying);
    if (self->player)
        g_signal_handlers_disconnect_by_data(self->player, self);
    release_loader(self, &self->loader);
    release_loader(self, &self->rival_loader);
    g_clear_handle_id(&self->progress_timer, g_source_remove);
    g_clear_object(&self->chooser);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->document);
    g_clear_object(&self->incoming);
    g_clear_object(&self->player);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(ts_window_parent_class)->dispose(object);
}

static void ts_window_finalize(GObject *object)
{
    TsWindow *self = TS_WINDOW(object);
    g_clear_pointer(&self->original, ts_source_unref);
    g_clear_pointer(&self->broken, ts_source_unref);
    g_clear_pointer(&self->error, ts_diagnostic_free);
    g_clear_pointer(&self->lesson, ts_lesson_free);
    g_free(self->function);
    G_OBJECT_CLASS(ts_window_parent_class)->finalize(object);
}

static void ts_window_class_init(TsWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_window_dispose;
    G_OBJECT_CLASS(class)->finalize = ts_window_finalize;
    widget_class->realize = ts_window_realize;
    GTK_WINDOW_CLASS(class)->close_request = ts_window_close_request;

    gtk_widget_class_set_template_from_resource(widget_class, TS_UI_RESOURCE("window.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsWindow, header);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, examples);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, open);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, present);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, export);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, heading);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, title);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, subtitle);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, functions);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, modes);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, commands);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, rules);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, what_if);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, menu);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, bar_place);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, progress);
    gtk_widget_class_bind_template_child(widget_class, TsWindow, activity);
}

static void ts_window_init(TsWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->enlarged = TS_VIEW_SLIDE;
    self->player = g_object_new(TS_TYPE_PLAYER, NULL);

    g_object_bind_property(adw_style_manager_get_default(), "dark", self->player, "dark",
                           G_BINDING_SYNC_CREATE);
}

TsWindow *ts_window_new(TsApplication *application)
{
    TsWindow *self = g_object_new(TS_TYPE_WINDOW, "application", application, NULL);
    self->settings = g_object_ref(ts_application_get_settings(application));
    g_settings_bind(self->settings, "pace", self->player, "pace", G_SETTINGS_BIND_GET);
    g_signal_connect_object(self->settings, "changed", G_CALLBACK(ts_window_arrange), self,
                            G_CONNECT_SWAPPED);
    restore_size(self);
    ts_window_init_loading(self);
    ts_window_init_actions(self);
    ts_window_init_files(self);
    ts_window_init_rules(self);
    ts_window_init_export(self);
    ts_window_init_keys(self);
    g_signal_connect_object(self->player, "changed", G_CALLBACK(on_player_changed), self,
                            G_CONNECT_SWAPPED);
    ts_window_init_header(self);
    ts_window_update_actions(self);
    return self;
}
