/* Finds the boxes that meet an area, without looking at those far above or below it. */
#pragma once

#include "app/draw/scene/scene.h"

typedef struct TsShelf TsShelf;

/* Copies the boxes. */
TsShelf *ts_shelf_new(const TsBox *boxes, guint n_boxes);
void ts_shelf_free(TsShelf *shelf);
/* Their indices as guint32s, from the top down. */
GArray *ts_shelf_find(const TsShelf *shelf, TsBox area);
