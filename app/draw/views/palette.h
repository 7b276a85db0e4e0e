/* Gives each value one colour for a whole run. */
#pragma once

#include "app/draw/scene/scene.h"
#include "core/trace/run.h"

/* By value id: the id of one value that stands for all those ever joined to it, and with
 * `kin_too` for its other forms as well. */
guint32 *ts_value_families(const TsRun *run, gboolean kin_too);

void ts_palette_init(TsPalette *palette, const TsRun *run);
void ts_palette_clear(TsPalette *palette);
