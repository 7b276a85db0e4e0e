#include "app/window/menus.h"

#include "app/window/widgets/follower.h"

static void add_passes(GtkBuilder *builder, const char *id, const char *action)
{
    GMenu *menu = G_MENU(gtk_builder_get_object(builder, id));
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        ts_menu_add_choice(menu, _((*pass)->title), action, (*pass)->id);
}

static void create_menu(GtkMenuButton *button, gpointer id)
{
    if (gtk_menu_button_get_menu_model(button))
        return;
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(TS_UI_RESOURCE("menus.ui"));
    add_passes(builder, "new", "win.new");
    add_passes(builder, "practise", "win.practise");
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(gtk_builder_get_object(builder, id)));
}

void ts_menu_attach(GtkMenuButton *button, const char *id)
{
    gtk_menu_button_set_create_popup_func(button, create_menu, g_strdup(id), g_free);
}

void ts_menu_add_choice(GMenu *menu, const char *label, const char *action, const char *target)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}

GMenu *ts_menu_add_section(GMenu *menu, const char *label)
{
    GMenu *section = g_menu_new();
    g_menu_append_section(menu, label, G_MENU_MODEL(section));
    g_object_unref(section);
    return section;
}

GMenu *ts_menu_add_submenu(GMenu *menu, const char *label)
{
    GMenu *submenu = g_menu_new();
    g_menu_append_submenu(menu, label, G_MENU_MODEL(submenu));
    g_object_unref(submenu);
    return submenu;
}
