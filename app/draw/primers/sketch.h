/* The few shapes that primers are made of. */
#pragma once

#include "app/draw/primers/primer.h"

#include <glib/gi18n-lib.h>

extern const TsPrimer ts_za_primer, ts_tmm_primer, ts_lanes_primer;

/* A filled box with code in it, which may be NULL. Without a colour it is an empty cell. */
void ts_sketch_cell(TsScene *scene, TsBox box, TsColour colour, const char *code);
/* `area` divided into cells of one colour. */
void ts_sketch_grid(TsScene *scene, TsBox area, guint rows, guint columns, TsColour colour);
void ts_sketch_arrow(TsScene *scene, TsPoint from, TsPoint to);
/* Without a colour, these two are dim. */
void ts_sketch_label(TsScene *scene, TsPoint at, TsAlign align, TsColour colour, const char *text);
void ts_sketch_code(TsScene *scene, TsPoint at, TsAlign align, TsColour colour, const char *code);
