/* The three views with the step's words, at 16:9. */
#pragma once

#include "app/draw/views/stage.h"

void ts_slide_draw(const TsStage *stage);
