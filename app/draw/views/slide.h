/* The three views with the step's words, at 16:9. */
#pragma once

#include "app/draw/views/stage.h"

void ts_slide_draw(const TsStage *stage);

/* Wraps `words` into `box`, in smaller type than `font` if need be. Returns the height taken. */
double ts_fitted_paragraph_draw(TsScene *scene, TsBox box, TsFont font, const TsWords *words);
