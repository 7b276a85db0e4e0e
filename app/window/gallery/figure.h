/* A picture that is painted on a worker thread when it is first seen, and again when its size or
 * the theme changes. */
#pragma once

#include "app/draw/scene/theme.h"

#include <adwaita.h>

#define TS_TYPE_FIGURE (ts_figure_get_type())
G_DECLARE_FINAL_TYPE(TsFigure, ts_figure, TS, FIGURE, GtkWidget)

/* Fills `width` by `height` units. */
typedef void (*TsFigurePainter)(cairo_t *cr, double width, double height, const TsTheme *theme,
                                gconstpointer subject);

/* `subject` must last as long as the program. */
GtkWidget *ts_figure_new(TsFigurePainter painter, gconstpointer subject);
/* Whether it is waiting for a picture. */
gboolean ts_figure_is_busy(TsFigure *self);
