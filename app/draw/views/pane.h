/* Shows one view inside another scene, as slides and comparisons do. */
#pragma once

#include "app/draw/views/view.h"

typedef struct {
    TsBox box;
    double least_scale; /* A view that does not fit at this scale is cut to the step's focus. */
    double most_scale;
} TsPane;

/* The size of a view at its largest in the frame's run. */
TsBox ts_view_extent(TsView view, const TsFrame *frame);
void ts_pane_draw(TsScene *scene, TsPane pane, TsView view, const TsFrame *frame);
