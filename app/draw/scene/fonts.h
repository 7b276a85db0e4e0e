/* Shapes text with Pango. Each thread has its own fonts and its own cache. */
#pragma once

#include "app/draw/scene/scene.h"

#include <pango/pangocairo.h>

PangoLayout *ts_font_new_layout(TsFont font, const char *text);
/* Borrowed until the next call. Consecutive steps show mostly the same text, so this is cached. */
PangoLayout *ts_font_shape(TsFont font, const char *text);
