/* Menus, none of which is built before it is first opened. */
#pragma once

#include <gtk/gtk.h>

/* Gives a button the menu with this id in menus.ui. */
void ts_menu_attach(GtkMenuButton *button, const char *id);

/* An item that activates `action` with a string. */
void ts_menu_add_choice(GMenu *menu, const char *label, const char *action, const char *target);
/* These two return the new part, which belongs to `menu`. */
GMenu *ts_menu_add_section(GMenu *menu, const char *label);
GMenu *ts_menu_add_submenu(GMenu *menu, const char *label);
