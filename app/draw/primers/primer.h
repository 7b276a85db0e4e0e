/* Illustrated introductions to the hardware, for someone who has never heard of it. */
#pragma once

#include "app/draw/scene/scene.h"

#define TS_PRIMER_WIDTH 300.0
#define TS_PRIMER_HEIGHT 150.0
#define TS_PRIMER_PANELS 3

typedef struct {
    const char *title, *text; /* Marked with N_(). */
    void (*draw)(TsScene *scene);
} TsPrimerPanel;

typedef struct {
    const char *picture; /* TsPass.picture */
    TsPrimerPanel panels[TS_PRIMER_PANELS];
} TsPrimer;

/* NULL if that hardware has none. */
const TsPrimer *ts_primer_find(const char *picture);
TsScene *ts_primer_draw(const TsPrimerPanel *panel, const TsTheme *theme);
