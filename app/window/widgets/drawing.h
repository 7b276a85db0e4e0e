/* What the widgets that draw themselves have in common. Their colours are the pictures'. */
#pragma once

#include "app/window/widgets/follower.h"

/* The widget's font size in pixels, which follows the text size and grows when presenting. */
double ts_font_size(gpointer widget);

/* Light or dark, for a widget that has no player to ask. */
const TsTheme *ts_screen_theme(void);
GdkRGBA ts_rgba(TsColour colour);

void ts_draw_box(GtkSnapshot *snapshot, TsBox box, double radius, TsColour colour);
void ts_draw_layout(GtkSnapshot *snapshot, PangoLayout *layout, TsPoint top_left, TsColour colour);

/* Plain text that is not code, as words. */
TsWords *ts_plain_words(const char *text);
/* In the follower's font, with values in the colours that they have at `step`. */
PangoLayout *ts_words_layout(gpointer follower, const TsWords *words, guint step);
/* The thing named at a point of such a layout, or nothing. */
TsRef ts_words_thing_at(const TsWords *words, PangoLayout *layout, TsPoint point);

/* Connects a controller's signal, with `data` as the handler's first argument, and adds the
 * controller to the widget if it is new. */
void ts_watch(gpointer widget, gpointer controller, const char *signal, GCallback handler,
              gpointer data);
