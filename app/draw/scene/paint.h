/* Paints scenes with Cairo: for the screen, PNG and PDF. The background is left to the caller. */
#pragma once

#include "app/draw/scene/scene.h"

#include <pango/pangocairo.h>

void ts_paint(cairo_t *cr, const TsScene *scene);
/* `scene` on its way from `before`, at a `progress` from 0 to 1: moving groups glide from where
 * they were, and new ones fade in. */
void ts_paint_transition(cairo_t *cr, const TsScene *scene, const TsScene *before, double progress);

void ts_paint_set_colour(cairo_t *cr, TsColour colour);
/* The colours and weights of `words`, for a label. */
PangoAttrList *ts_words_attributes(const TsWords *words, const TsTheme *theme,
                                   const TsPalette *palette);
