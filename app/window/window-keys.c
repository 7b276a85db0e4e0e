/* The keyboard. dialogs/shortcuts.ui shows the same keys to the user. */
#include "app/window/window-private.h"

typedef struct {
    const char *keys, *action;
} Binding;

/* These work wherever the focus is. Alternatives are separated by "|". */
static const Binding accelerators[] = {
    {"<Control>o", "win.open"},
    {"<Control>s", "win.save"},
    {"<Control><Shift>s", "win.save-as"},
    {"<Control>w", "win.close-file"},
    {"<Control>q", "app.quit"},
    {"<Control>e", "win.export"},
    {"<Control><Shift>c", "win.copy"},
    {"<Control>f", "win.search"},
    {"<Control>n|<Alt>0", "win.mode::gallery"},
    {"<Alt>1", "win.mode::step"},
    {"<Alt>2", "win.mode::edit"},
    {"<Alt>3", "win.mode::compare"},
    {"<Alt>Right", "win.next"},
    {"<Alt>Left", "win.previous"},
    {"F5", "win.present"},
    {"F9", "app.show-sidebar"},
    {"<Control>plus|<Control>equal|<Control>KP_Add", "app.text-size::larger"},
    {"<Control>minus|<Control>KP_Subtract", "app.text-size::smaller"},
    {"<Control>0", "app.text-size::normal"},
    {"<Control>question|F1", "win.shortcuts"},
};

/* These give way to a widget that has its own use for the key. */
static const Binding plain_keys[] = {
    {"Right|Page_Down", "next"},
    {"Left|Page_Up", "previous"},
    {"<Shift>Right", "phase(1)"},
    {"<Shift>Left", "phase(-1)"},
    {"Home", "first"},
    {"End", "last"},
    {"space", "play"},
    {"s", "break::spill"},
    {"h", "break::hoist"},
    {"r", "break::failure"},
    {"k", "key-steps-only"},
    {"p", "predict"},
    {"a", "show-all"},
    {"slash", "search"},
    {"1", "enlarge::ranges"},
    {"2", "enlarge::cfg"},
    {"3", "enlarge::tiles"},
    {"0", "enlarge::slide"},
    {"plus|equal|KP_Add", "zoom::in"},
    {"minus|KP_Subtract", "zoom::out"},
    {"f", "zoom::fit"},
    {"z", "zoom::reset"},
    {"Escape", "escape"},
};

void ts_window_set_accelerators(GtkApplication *application)
{
    for (guint i = 0; i < G_N_ELEMENTS(accelerators); i++) {
        g_auto(GStrv) keys = g_strsplit(accelerators[i].keys, "|", -1);
        gtk_application_set_accels_for_action(application, accelerators[i].action,
                                              (const char *const *)keys);
    }
}

static gboolean focus_needs_key(TsWindow *self, const Binding *binding)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
    if (self->mode == TS_MODE_GALLERY && !g_str_equal(binding->keys, "Escape"))
        return TRUE;
    if (!focus || !gtk_widget_get_mapped(focus))
        return FALSE;
    if (GTK_IS_BUTTON(focus) && g_str_equal(binding->keys, "space"))
        return gtk_widget_has_visible_focus(focus);
    /* Not a divider: it inherits the focus from whatever is hidden beside it. */
    return GTK_IS_EDITABLE(focus) || gtk_widget_get_ancestor(focus, TS_TYPE_EDITOR) ||
           gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER);
}

static gboolean on_plain_key(GtkWidget *window, GVariant *arguments G_GNUC_UNUSED, gpointer data)
{
    const Binding *binding = data;
    if (focus_needs_key(TS_WINDOW(window), binding))
        return GDK_EVENT_PROPAGATE;
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(binding->action, &name, &target, NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
    return GDK_EVENT_STOP;
}

void ts_window_init_keys(TsWindow *self)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    for (guint i = 0; i < G_N_ELEMENTS(plain_keys); i++)
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(controller),
            gtk_shortcut_new(
                gtk_shortcut_trigger_parse_string(plain_keys[i].keys),
                gtk_callback_action_new(on_plain_key, (gpointer)&plain_keys[i], NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}
