/* Text that is made to fit its room. */
#pragma once

#include "app/draw/scene/scene.h"

/* One line of text, cut short with an ellipsis if it is wider than `room`. Returns its width. */
double ts_fitted_text_draw(TsScene *scene, TsPoint at, TsFont font, const char *text, double room);
/* The same in small capitals, to stand above a column or a pane. */
double ts_caption_draw(TsScene *scene, TsPoint at, const char *text, double room);
/* Wraps `words` into `box`, in smaller type than `font` if need be. Returns the height taken. */
double ts_fitted_paragraph_draw(TsScene *scene, TsBox box, TsFont font, const TsWords *words);
