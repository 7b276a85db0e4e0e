/* A follower that draws only the visible part of something large, inside a GtkScrolledWindow. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_SCROLLABLE (ts_scrollable_get_type())
G_DECLARE_DERIVABLE_TYPE(TsScrollable, ts_scrollable, TS, SCROLLABLE, TsFollower)

struct _TsScrollableClass {
    TsFollowerClass parent_class;
};

/* All in pixels. The offset is kept within the extent. */
TsPoint ts_scrollable_get_offset(gpointer self);
void ts_scrollable_set_offset(gpointer self, TsPoint offset);
void ts_scrollable_set_extent(gpointer self, double width, double height);

/* A new extent may change the scrollbars, which GTK allows during a layout only if that is the
 * whole window's. So set it at once, or, if this returns TRUE, in the layout that this has
 * asked for. */
gboolean ts_scrollable_defer(gpointer self);

/* The offset on one axis that shows a stretch and a margin around it, moving only if it must. */
double ts_offset_showing(double offset, double page, double start, double length, double margin);
