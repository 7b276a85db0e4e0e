/* The bar along the top: the title, the names on its buttons, and its narrow form. */
#include "app/window/window-private.h"

#include "app/window/menus.h"
#include "app/window/panels/function-picker.h"
#include "app/window/widgets/drawing.h"

#define NARROW_EMS 97

static void show_title(TsWindow *self, const char *title, const char *subtitle, const char *tooltip)
{
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->subtitle, subtitle);
    gtk_widget_set_visible(GTK_WIDGET(self->subtitle), subtitle && !self->is_narrow);
    gtk_widget_set_tooltip_text(self->heading, tooltip);
}

static void update_title(TsWindow *self, const TsPass *pass)
{
    if (!self->document || self->mode == TS_MODE_GALLERY) {
        show_title(self, "Tilescope", NULL, NULL);
        gtk_window_set_title(GTK_WINDOW(self), "Tilescope");
        return;
    }
    const char *name = ts_document_get_name(self->document);
    const char *subtitle = pass ? _(pass->title) : NULL;
    g_autofree char *title = g_strconcat(ts_document_get_modified(self->document) ? "• " : "",
                                         self->lesson ? _(self->lesson->title) : name, NULL);
    g_strdelimit(title, "\r\n", ' ');
    g_autofree char *whole = g_strconcat(title, " – Tilescope", NULL);
    g_autofree char *tooltip = self->lesson ? g_strjoin("\n", title, name, subtitle, NULL)
                                            : g_strjoin("\n", name, subtitle, NULL);
    show_title(self, title, subtitle, tooltip);
    gtk_window_set_title(GTK_WINDOW(self), whole);
}

/* GTK 4.8 does not tell a screen reader what a menu button's own child says. */
static void name_menu_button(GtkMenuButton *button, const char *name)
{
    GtkLabel *label = GTK_LABEL(gtk_menu_button_get_child(button));
    if (g_str_equal(name, gtk_label_get_text(label)))
        return;
    gtk_label_set_text(label, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void ts_window_update_rules_name(TsWindow *self)
{
    g_autofree char *rules = ts_player_get_state(self->player)->timeline
                                 ? ts_run_describe_rules(ts_player_get_step(self->player)->run)
                                 : g_strdup(ts_rules_title(self->options.rules));
    name_menu_button(self->rules, rules);
}

void ts_window_update_header(TsWindow *self)
{
    const TsLoaded *loaded = ts_loader_get_last_good(self->loader);
    gboolean on_document = self->document && self->mode != TS_MODE_GALLERY;
    gtk_widget_set_visible(self->modes, self->document != NULL);
    gtk_widget_set_visible(self->commands, on_document);
    gtk_widget_set_sensitive(GTK_WIDGET(self->rules), loaded != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->what_if), loaded != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->functions),
                           on_document && loaded &&
                               (!self->is_narrow || loaded->module->functions->len > 1));
    if (loaded) {
        g_autoptr(TsWords) name = ts_words_new(NULL);
        ts_words_add_text(name, ts_text("@"));
        ts_words_add_text(name, ts_loaded_function(loaded)->name);
        g_strdelimit(name->text->str, "\n", ' ');
        name_menu_button(self->functions, name->text->str);
    }
    update_title(self, loaded ? loaded->storyboard->timeline->runs[0]->pass : NULL);
    ts_window_update_rules_name(self);
}

static void label_button(GtkButton *button, const char *icon, gboolean use_icon)
{
    if (use_icon)
        gtk_button_set_icon_name(button, icon);
    else
        gtk_button_set_label(button, gtk_widget_get_tooltip_text(GTK_WIDGET(button)));
}

/* In a narrow window some buttons give up their words, and a lone function its name, to leave room
 * for the title and the rules. The title also takes the line of the subtitle. */
static void set_narrow(TsWindow *self, gboolean is_narrow)
{
    self->is_narrow = is_narrow;
    gtk_widget_set_css_classes(self->header, (const char *[]){is_narrow ? "narrow" : NULL, NULL});
    gtk_label_set_wrap(self->title, is_narrow);
    gtk_label_set_lines(self->title, is_narrow ? 2 : -1);
    label_button(self->examples, "view-grid-symbolic", is_narrow);
    label_button(self->open, "document-open-symbolic", is_narrow);
    label_button(self->present, "video-display-symbolic", is_narrow);
    label_button(self->export, "document-send-symbolic", is_narrow);
    ts_window_update_header(self);
}

void ts_window_fit_header(TsWindow *self)
{
    int width = gdk_surface_get_width(gtk_native_get_surface(GTK_NATIVE(self)));
    gboolean is_narrow = width < NARROW_EMS * ts_font_size(self);
    if (is_narrow != self->is_narrow)
        set_narrow(self, is_narrow);
}

static void create_function_picker(GtkMenuButton *button, gpointer data)
{
    TsWindow *self = data;
    const TsLoaded *loaded = ts_loader_get_last_good(self->loader);
    if (!loaded)
        return;
    GtkWidget *popover = gtk_popover_new();
    gtk_popover_set_child(GTK_POPOVER(popover),
                          ts_function_picker_new(self->player, loaded->module, loaded->function));
    gtk_menu_button_set_popover(button, popover);
}

void ts_window_init_header(TsWindow *self)
{
    ts_menu_attach(self->menu, "main");
    gtk_menu_button_set_create_popup_func(self->functions, create_function_picker, self, NULL);
    /* Until the width is known, as the wide form would push a small window open. */
    set_narrow(self, TRUE);
}
