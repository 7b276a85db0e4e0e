/* The base of every widget that shows something of a player. Unless it is given one, it follows
 * the player of the nearest follower above it, so templates need no wiring. */
#pragma once

#include "app/window/model/player.h"
#include "app/window/resources.h"

#include <adwaita.h>

#define TS_TYPE_FOLLOWER (ts_follower_get_type())
G_DECLARE_DERIVABLE_TYPE(TsFollower, ts_follower, TS, FOLLOWER, GtkWidget)

struct _TsFollowerClass {
    GtkWidgetClass parent_class;
    /* Also called, with TS_CHANGED_ALL, on joining a window. May be NULL. */
    void (*changed)(TsFollower *self, const TsPlayerState *state, TsChanges changes);
};

/* Call before the widget joins a window. */
void ts_follower_set_player(gpointer self, TsPlayer *player);
TsPlayer *ts_follower_get_player(gpointer self);
/* Without a player, that of one which shows nothing. */
const TsPlayerState *ts_follower_get_state(gpointer self);

/* For a follower that is made of other widgets: loads its template, and fills it with the child. */
void ts_follower_class_set_template(gpointer class, const char *css_name, const char *resource);
