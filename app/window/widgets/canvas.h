/* Shows one view of the player's step, and scrolls to where the step takes place. */
#pragma once

#include "app/window/widgets/scrollable.h"

#define TS_TYPE_CANVAS (ts_canvas_get_type())
G_DECLARE_FINAL_TYPE(TsCanvas, ts_canvas, TS, CANVAS, TsScrollable)

void ts_canvas_set_view(TsCanvas *self, TsView view);
TsView ts_canvas_get_view(TsCanvas *self);

double ts_canvas_get_zoom(TsCanvas *self);
/* Keeps what is under `anchor` in its place. Points are in the widget's pixels. */
void ts_canvas_zoom_to(TsCanvas *self, double zoom, TsPoint anchor);
/* Shows all of the picture, however small that makes it. */
void ts_canvas_fit(TsCanvas *self);
/* Leaves the zoom to the canvas, which shows as much as stays easy to read. */
void ts_canvas_reset_zoom(TsCanvas *self);

/* The tooltip lasts until the canvas is drawn again. */
TsHit ts_canvas_hit(TsCanvas *self, TsPoint point);

/* Gives the canvas its gestures, keys and tooltips; see canvas-input.c. */
void ts_canvas_add_input(TsCanvas *self);
