#include "app/window/panels/pane.h"

#include "app/window/widgets/canvas.h"

#define ZOOM_FACTOR 1.25

struct _TsPane {
    TsFollower parent_instance;
    GtkLabel *title;
    GtkWidget *tools;
    GtkActionable *enlarge;
    TsCanvas *canvas;
};

G_DEFINE_FINAL_TYPE(TsPane, ts_pane, TS_TYPE_FOLLOWER)

static void update_title(TsPane *self)
{
    const TsPlayerState *state = ts_follower_get_state(self);
    const char *title = state->timeline
                            ? ts_view_title(ts_pane_get_view(self), state->timeline->runs[0]->pass)
                            : "";
    gtk_label_set_text(self->title, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   title, -1);
}

void ts_pane_set_view(TsPane *self, TsView view)
{
    ts_canvas_set_view(self->canvas, view);
    gtk_widget_set_css_classes(GTK_WIDGET(self), (const char *[]){ts_view_id(view), NULL});
    /* The listing has captions of its own, and they leave room only on the left. */
    gtk_widget_set_halign(self->tools, view == TS_VIEW_RANGES ? GTK_ALIGN_START : GTK_ALIGN_END);
    gtk_widget_set_visible(GTK_WIDGET(self->title), view != TS_VIEW_RANGES);
    gtk_actionable_set_action_target(self->enlarge, "s", ts_view_id(view));
    gtk_actionable_set_action_name(self->enlarge, "win.enlarge");
    update_title(self);
}

TsView ts_pane_get_view(TsPane *self)
{
    return ts_canvas_get_view(self->canvas);
}

static void zoom(GtkWidget *widget, const char *action G_GNUC_UNUSED, GVariant *parameter)
{
    TsCanvas *canvas = TS_PANE(widget)->canvas;
    const char *how = g_variant_get_string(parameter, NULL);
    TsPoint centre = {gtk_widget_get_width(GTK_WIDGET(canvas)) / 2.0,
                      gtk_widget_get_height(GTK_WIDGET(canvas)) / 2.0};
    if (g_str_equal(how, "in"))
        ts_canvas_zoom_to(canvas, ts_canvas_get_zoom(canvas) * ZOOM_FACTOR, centre);
    else if (g_str_equal(how, "out"))
        ts_canvas_zoom_to(canvas, ts_canvas_get_zoom(canvas) / ZOOM_FACTOR, centre);
    else if (g_str_equal(how, "fit"))
        ts_canvas_fit(canvas);
    else
        ts_canvas_reset_zoom(canvas);
}

static void ts_pane_changed(TsFollower *self, const TsPlayerState *state G_GNUC_UNUSED,
                            TsChanges changes)
{
    if (changes & TS_CHANGED_STORYBOARD)
        update_title(TS_PANE(self));
}

static void ts_pane_class_init(TsPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    TS_FOLLOWER_CLASS(class)->changed = ts_pane_changed;
    g_type_ensure(TS_TYPE_CANVAS);
    ts_follower_class_set_template(class, "pane", TS_UI_RESOURCE("panels/pane.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsPane, title);
    gtk_widget_class_bind_template_child(widget_class, TsPane, tools);
    gtk_widget_class_bind_template_child(widget_class, TsPane, enlarge);
    gtk_widget_class_bind_template_child(widget_class, TsPane, canvas);
    gtk_widget_class_install_action(widget_class, "pane.zoom", "s", zoom);
}

static void ts_pane_init(TsPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
