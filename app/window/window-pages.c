/* Which page and which of its parts the window shows. */
#include "app/window/window-private.h"

#include "app/window/gallery/gallery.h"
#include "app/window/panels/pane.h"
#include "app/window/settings.h"

static GtkWidget *add_page(TsWindow *self, gpointer page)
{
    gtk_stack_add_child(self->pages, page);
    return page;
}

/* Makes whatever the mode needs and the window does not have yet. */
static GtkWidget *get_page(TsWindow *self, TsMode mode)
{
    if (mode == TS_MODE_GALLERY) {
        if (!self->gallery)
            self->gallery = add_page(self, g_object_new(TS_TYPE_GALLERY, NULL));
        return self->gallery;
    }
    if (!self->workspace) {
        self->workspace = g_object_new(TS_TYPE_WORKSPACE, NULL);
        ts_follower_set_player(self->workspace, self->player);
        add_page(self, self->workspace);
    }
    if (mode == TS_MODE_EDIT && !self->editor)
        ts_window_add_editor(self);
    if (mode == TS_MODE_COMPARE && !self->compare) {
        self->compare = ts_compare_new(self->player, self->loader, self->rival_loader);
        add_page(self, self->compare);
    }
    return mode == TS_MODE_COMPARE ? GTK_WIDGET(self->compare) : GTK_WIDGET(self->workspace);
}

void ts_window_arrange(TsWindow *self)
{
    if (!self->workspace || !self->settings)
        return;
    gboolean is_enlarged = self->enlarged != TS_VIEW_SLIDE;
    TsArrangement arrangement = {
        .editor = self->mode == TS_MODE_EDIT,
        .sidebar = self->mode == TS_MODE_STEP && !self->presenting && !is_enlarged &&
                   g_settings_get_boolean(self->settings, "show-sidebar"),
        .presenting = self->presenting,
    };
    for (TsView view = 0; view < TS_VIEW_SLIDE; view++) {
        g_autofree char *key = g_strconcat("show-", ts_view_id(view), NULL);
        arrangement.views[view] =
            is_enlarged ? view == self->enlarged : g_settings_get_boolean(self->settings, key);
    }
    ts_workspace_arrange(self->workspace, &arrangement);
    gboolean show_lesson =
        !arrangement.editor && g_settings_get_boolean(self->settings, "show-lesson");
    ts_notices_set_lesson(ts_workspace_get_notices(self->workspace),
                          show_lesson ? self->lesson : NULL);
    if (self->compare)
        ts_compare_set_view(self->compare, is_enlarged ? self->enlarged : TS_VIEW_RANGES);
}

static int screen_height(TsWindow *self)
{
    GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(self));
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(self));
    g_autoptr(GdkMonitor) first = g_list_model_get_item(gdk_display_get_monitors(display), 0);
    GdkMonitor *monitor = surface ? gdk_display_get_monitor_at_surface(display, surface) : NULL;
    GdkRectangle screen = {0};
    if (monitor || first)
        gdk_monitor_get_geometry(monitor ? monitor : first, &screen);
    return screen.height;
}

/* Presenting hides the header and sizes the type to the screen, except while the lecturer picks the
 * next lesson in the gallery. settings.c has a size of type for each height. */
static void dress_for_audience(TsWindow *self)
{
    gboolean on_stage = self->presenting && self->mode != TS_MODE_GALLERY;
    gtk_widget_set_visible(self->header, !on_stage);
    int wanted = CLAMP(screen_height(self) / 100, TS_LOWEST_SCREEN, TS_TALLEST_SCREEN);
    for (int hundreds = TS_LOWEST_SCREEN; hundreds <= TS_TALLEST_SCREEN; hundreds++) {
        g_autofree char *name = g_strdup_printf("screen-%d", hundreds);
        if (on_stage && hundreds == wanted)
            gtk_widget_add_css_class(GTK_WIDGET(self), name);
        else
            gtk_widget_remove_css_class(GTK_WIDGET(self), name);
    }
}

void ts_window_set_mode(TsWindow *self, TsMode mode)
{
    GtkWidget *page = get_page(self, mode);
    if (self->mode == TS_MODE_COMPARE && mode != TS_MODE_COMPARE)
        ts_compare_stop(self->compare);
    if (self->mode != TS_MODE_COMPARE && mode == TS_MODE_COMPARE)
        ts_compare_start(self->compare, self->original);
    self->mode = mode;

    g_object_set(self->player, "playing", FALSE, NULL);
    if (mode == TS_MODE_GALLERY || mode == TS_MODE_COMPARE)
        g_object_set(self->player, "predicting", FALSE, NULL);
    if (!self->document)
        ts_window_set_presenting(self, FALSE);
    dress_for_audience(self);
    gtk_widget_set_visible(GTK_WIDGET(self->bar_place), mode != TS_MODE_GALLERY);
    gtk_stack_set_visible_child(self->pages, page);
    ts_window_arrange(self);
    ts_window_update_header(self);
    ts_window_update_actions(self);
    gtk_widget_grab_focus(mode == TS_MODE_EDIT ? GTK_WIDGET(self->editor) : page);
}

void ts_window_set_presenting(TsWindow *self, gboolean presenting)
{
    if (presenting == self->presenting)
        return;
    self->presenting = presenting;
    dress_for_audience(self);
    g_object_set(self, "fullscreened", presenting, NULL);
    ts_window_arrange(self);
    ts_window_update_actions(self);
    if (presenting && self->mode == TS_MODE_EDIT)
        ts_window_set_mode(self, TS_MODE_STEP);
    else if (presenting)
        gtk_widget_grab_focus(gtk_stack_get_visible_child(self->pages));
}

static GtkWidget *find_pane(GtkWidget *widget, GtkStateFlags state)
{
    if (!gtk_widget_get_mapped(widget) || (gtk_widget_get_state_flags(widget) & state) != state)
        return NULL;
    GtkWidget *pane = TS_IS_PANE(widget) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !pane;
         child = gtk_widget_get_next_sibling(child))
        pane = find_pane(child, state);
    return pane;
}

GtkWidget *ts_window_find_pane(TsWindow *self)
{
    const GtkStateFlags states[] = {GTK_STATE_FLAG_PRELIGHT, GTK_STATE_FLAG_FOCUS_WITHIN, 0};
    GtkWidget *pane = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(states) && !pane; i++)
        pane = find_pane(GTK_WIDGET(self->pages), states[i]);
    return pane;
}
