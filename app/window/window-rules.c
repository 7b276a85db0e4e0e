/* The choice of rules, pass, processor and switches. All of it comes from the table of passes. */
#include "app/window/window-private.h"

#include "app/window/menus.h"

#define SWITCH_PREFIX "switch-"

static const TsPass *current_pass(TsWindow *self)
{
    const TsTimeline *timeline = ts_player_get_state(self->player)->timeline;
    return timeline ? timeline->runs[0]->pass : NULL;
}

static void choose_rules(TsWindow *self, GVariant *id)
{
    if (ts_rules_parse(g_variant_get_string(id, NULL), &self->options.rules))
        ts_window_reload(self);
}

static void choose_pass(TsWindow *self, GVariant *id)
{
    self->options.pass = ts_pass_find(g_variant_get_string(id, NULL));
    ts_window_reload(self);
}

static void choose_processor(TsWindow *self, GVariant *name)
{
    g_strlcpy(self->options.cpu, g_variant_get_string(name, NULL), sizeof self->options.cpu);
    ts_window_reload(self);
}

static void flip_switch(TsWindow *self, GVariant *on, GAction *action)
{
    const TsSwitch *which = ts_switch_find(g_action_get_name(action) + strlen(SWITCH_PREFIX));
    ts_options_set(&self->options, which, g_variant_get_boolean(on));
    ts_window_reload(self);
}

static void for_each_switch(TsWindow *self, void (*visit)(TsWindow *self, const TsSwitch *which,
                                                          const char *action))
{
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        for (const TsSwitch *const *which = (*pass)->switches; which && *which; which++) {
            g_autofree char *action = g_strconcat(SWITCH_PREFIX, (*which)->id, NULL);
            visit(self, *which, action);
        }
    }
}

static void add_switch(TsWindow *self, const TsSwitch *which G_GNUC_UNUSED, const char *action)
{
    ts_window_add_commands(self, &(TsCommand){action, G_CALLBACK(flip_switch), NULL, "true"}, 1);
}

static void update_switch(TsWindow *self, const TsSwitch *which, const char *action)
{
    ts_window_set_state(self, action,
                        g_variant_new_boolean(ts_options_is_on(&self->options, which)));
    ts_window_set_enabled(self, action, self->options.rules != TS_RULES_IMPROVED);
}

void ts_window_update_rules(TsWindow *self)
{
    const TsPass *pass = current_pass(self);
    ts_window_set_state(self, "rules", g_variant_new_string(ts_rules_id(self->options.rules)));
    ts_window_set_state(self, "pass", g_variant_new_string(pass ? pass->id : ""));
    ts_window_set_state(self, "cpu", g_variant_new_string(self->options.cpu));
    for_each_switch(self, update_switch);
}

static void create_rules_menu(GtkMenuButton *button, gpointer data)
{
    TsWindow *self = data;
    const TsLoaded *loaded = ts_loader_get_last_good(self->loader);
    const TsPass *pass = current_pass(self);
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *section = ts_menu_add_section(menu, _("Rules"));
    for (TsRules rules = 0; rules < TS_N_RULES; rules++)
        ts_menu_add_choice(section, ts_rules_title(rules), "win.rules", ts_rules_id(rules));

    if (loaded && loaded->passes->len > 1) {
        section = ts_menu_add_section(menu, _("Pass"));
        for (guint i = 0; i < loaded->passes->len; i++) {
            const TsPass *other = g_ptr_array_index(loaded->passes, i);
            ts_menu_add_choice(section, _(other->title), "win.pass", other->id);
        }
    }
    if (pass && pass->processors) {
        section = ts_menu_add_section(menu, _("Processor"));
        ts_menu_add_choice(section, _("As the File Says"), "win.cpu", "");
        for (const char *const *name = pass->processors; *name; name++)
            ts_menu_add_choice(section, *name, "win.cpu", *name);
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static GtkWidget *new_switch_row(const TsSwitch *which)
{
    g_autofree char *action = g_strconcat("win." SWITCH_PREFIX, which->id, NULL);
    GtkWidget *control =
        g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "action-name", action, NULL);
    g_autofree char *title = g_markup_escape_text(_(which->title), -1);
    g_autofree char *purpose = g_markup_escape_text(_(which->purpose), -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", purpose,
                                  "activatable-widget", control, NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), control);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(which->title), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   _(which->purpose), -1);
    return row;
}

static void create_what_if(GtkMenuButton *button, gpointer data)
{
    TsWindow *self = data;
    const TsPass *pass = current_pass(self);
    const TsSwitch *const *switches = pass ? pass->switches : NULL;
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(TS_UI_RESOURCE("dialogs/what-if.ui"));
    GtkListBox *list = GTK_LIST_BOX(gtk_builder_get_object(builder, "switches"));
    GtkLabel *note = GTK_LABEL(gtk_builder_get_object(builder, "note"));
    gtk_widget_set_visible(GTK_WIDGET(list), switches && *switches);
    if (!switches || !*switches)
        gtk_label_set_text(note, _("This pass has no switches."));
    else if (self->options.rules == TS_RULES_IMPROVED)
        gtk_label_set_text(note, _("The switches belong to LLVM’s rules, not the improved ones."));
    for (; switches && *switches; switches++)
        gtk_list_box_append(list, new_switch_row(*switches));
    gtk_menu_button_set_popover(button, GTK_WIDGET(gtk_builder_get_object(builder, "popover")));
}

void ts_window_init_rules(TsWindow *self)
{
    static const TsCommand commands[] = {
        {"rules", G_CALLBACK(choose_rules), "s", "''"},
        {"pass", G_CALLBACK(choose_pass), "s", "''"},
        {"cpu", G_CALLBACK(choose_processor), "s", "''"},
    };
    ts_window_add_commands(self, commands, G_N_ELEMENTS(commands));
    for_each_switch(self, add_switch);
    gtk_menu_button_set_create_popup_func(self->rules, create_rules_menu, self, NULL);
    gtk_menu_button_set_create_popup_func(self->what_if, create_what_if, self, NULL);
}
