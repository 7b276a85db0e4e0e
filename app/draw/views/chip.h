/* Small labels for notes, badges, markers and roles. */
#pragma once

#include "app/draw/views/stage.h"

#define TS_CHIP_HEIGHT 16.0
#define TS_CHIP_GAP 4.0

typedef enum {
    TS_CHIP_TINTED,
    TS_CHIP_FILLED, /* For markers, which must catch the eye. */
    TS_CHIP_SYMBOL, /* Just a tag's symbol, where there is no room for its label. */
} TsChipStyle;

double ts_chip_width(const TsFunction *function, TsRef ref, TsChipStyle style);
/* `at` is the middle of its left side. Returns its width. */
double ts_chip_draw(const TsStage *stage, TsPoint at, TsRef ref, TsChipStyle style);

/* The symbol of the operation's role, if it has one at this step, centred on `at`. */
void ts_role_draw(const TsStage *stage, TsPoint at, const TsOp *op);
/* Translated: what the tag means, or else its label. */
const char *ts_tag_tooltip(const TsTag *tag);
