/* The hardware pictures: the only part of the drawing code that knows a particular pass. */
#pragma once

#include "app/draw/scene/scene.h"
#include "core/trace/run.h"

/* A picture is designed for this size, and is scaled to fit a pane or a slide. */
#define TS_PICTURE_WIDTH 420.0
#define TS_PICTURE_HEIGHT 300.0

typedef struct {
    const char *id;    /* TsPass.picture */
    const char *title; /* Marked with N_(). */
    /* Draws the hardware at this step, in a time that does not depend on the function's size.
     * `question` is about the next step, or NULL; the picture then makes its choices clickable. */
    void (*draw)(TsScene *scene, const TsStep *step, const TsQuestion *question);
} TsPicture;

const TsPicture *ts_picture_find(const char *id);
