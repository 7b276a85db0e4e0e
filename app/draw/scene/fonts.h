/* Shapes text with Pango. Each thread has its own fonts and its own cache. */
#pragma once

#include "app/draw/scene/scene.h"

#include <pango/pangocairo.h>

PangoLayout *ts_font_new_layout(TsFont font, const char *text);
/* Borrowed until the next call. Consecutive steps show mostly the same text, so this is cached. */
PangoLayout *ts_font_shape(TsFont font, const char *text);

/* Without any, text is painted as empty boxes. */
gboolean ts_fonts_exist(void);
/* A translated sentence on what is missing and what to install, or NULL if nothing is. */
char *ts_fonts_describe_lack(void);
