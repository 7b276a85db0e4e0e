#include "app/window/widgets/follower.h"

typedef struct {
    TsPlayer *player;
    gulong handler;
} TsFollowerPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(TsFollower, ts_follower, GTK_TYPE_WIDGET)

void ts_follower_set_player(gpointer self, TsPlayer *player)
{
    TsFollowerPrivate *fields = ts_follower_get_instance_private(self);
    g_set_object(&fields->player, player);
}

TsPlayer *ts_follower_get_player(gpointer self)
{
    TsFollowerPrivate *fields = ts_follower_get_instance_private(self);
    return fields->player;
}

const TsPlayerState *ts_follower_get_state(gpointer self)
{
    static const TsPlayerState empty = {.theme = &ts_theme_light};
    TsPlayer *player = ts_follower_get_player(self);
    return player ? ts_player_get_state(player) : &empty;
}

void ts_follower_class_set_template(gpointer class, const char *css_name, const char *resource)
{
    gtk_widget_class_set_css_name(class, css_name);
    gtk_widget_class_set_layout_manager_type(class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_accessible_role(class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(class, resource);
}

static void on_changed(TsFollower *self, TsChanges changes)
{
    TsFollowerClass *class = TS_FOLLOWER_GET_CLASS(self);
    if (class->changed)
        class->changed(self, ts_follower_get_state(self), changes);
}

static void ts_follower_root(GtkWidget *widget)
{
    TsFollowerPrivate *fields = ts_follower_get_instance_private(TS_FOLLOWER(widget));
    GTK_WIDGET_CLASS(ts_follower_parent_class)->root(widget);
    for (GtkWidget *above = widget; above && !fields->player; above = gtk_widget_get_parent(above))
        if (TS_IS_FOLLOWER(above))
            ts_follower_set_player(widget, ts_follower_get_player(above));
    g_return_if_fail(fields->player);
    fields->handler =
        g_signal_connect_swapped(fields->player, "changed", G_CALLBACK(on_changed), widget);
    on_changed(TS_FOLLOWER(widget), TS_CHANGED_ALL);
}

static void ts_follower_unroot(GtkWidget *widget)
{
    TsFollowerPrivate *fields = ts_follower_get_instance_private(TS_FOLLOWER(widget));
    g_clear_signal_handler(&fields->handler, fields->player);
    GTK_WIDGET_CLASS(ts_follower_parent_class)->unroot(widget);
}

static void ts_follower_dispose(GObject *object)
{
    GtkWidget *child;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(object))))
        gtk_widget_unparent(child);
    ts_follower_set_player(object, NULL);
    G_OBJECT_CLASS(ts_follower_parent_class)->dispose(object);
}

static void ts_follower_class_init(TsFollowerClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ts_follower_dispose;
    GTK_WIDGET_CLASS(class)->root = ts_follower_root;
    GTK_WIDGET_CLASS(class)->unroot = ts_follower_unroot;
}

static void ts_follower_init(TsFollower *self G_GNUC_UNUSED)
{
}
