/* The colours of every picture. */
#pragma once

#include "core/trace/ref.h"

/* 0xRRGGBBAA. Zero paints nothing. */
typedef guint32 TsColour;

#define TS_N_HUES 8

typedef struct {
    const char *id; /* "light", "dark", "print" */
    TsColour background;
    TsColour panel; /* A shade off the background: label rows, empty cells. */
    TsColour rule;  /* Hairlines. */
    TsColour line;  /* Outlines and edges. */
    TsColour text, dim_text;
    TsColour highlight, failure; /* Behind what the step concerns, and behind a culprit. */
    TsColour selection;          /* Behind what the user has selected. */
    TsColour tones[TS_TONE_BAD + 1];
    TsColour hues[TS_N_HUES]; /* For values. Each can be read as text on the background. */
    TsColour on_colour;       /* Text on a hue or a tone. */
} TsTheme;

extern const TsTheme ts_theme_light, ts_theme_dark, ts_theme_print;

const TsTheme *ts_theme_find(const char *id);

/* The same colour, `opacity` times as opaque. */
TsColour ts_colour_fade(TsColour colour, double opacity);
