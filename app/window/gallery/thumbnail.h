/* The gallery's two kinds of figure. Both are TsFigurePainters. */
#pragma once

#include "app/window/gallery/figure.h"

/* Of a TsExample. */
void ts_thumbnail_paint(cairo_t *cr, double width, double height, const TsTheme *theme,
                        gconstpointer example);
/* Of a TsPrimerPanel. */
void ts_primer_panel_paint(cairo_t *cr, double width, double height, const TsTheme *theme,
                           gconstpointer panel);
