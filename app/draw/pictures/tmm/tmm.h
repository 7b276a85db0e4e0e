/* The parts of the AMX picture. */
#pragma once

#include "app/draw/pictures/picture.h"
#include "core/passes/amx/registers/tmm.h"

#define TS_TMM_CAPTION_SIZE 13.5

/* The items of a shape's list. */
enum {
    TS_TMM_ROWS,
    TS_TMM_BYTES,
    TS_TMM_FIRST_TILE
};

static inline TsRef ts_tmm_fact(const TsStep *step, guint kind, TsRef owner)
{
    return ts_fact_at(step->run->facts, kind, owner, step->number);
}

/* Monospace, made smaller and then cut short to fit `width`. */
void ts_tmm_draw_ref(TsScene *scene, TsPoint at, TsFont font, double width, TsRef ref);
/* The 64-byte block, from `top` down. */
void ts_tmm_draw_block(TsScene *scene, const TsStep *step, double top);
/* One line on whether a configuration holds at the step's place. */
void ts_tmm_draw_status(TsScene *scene, const TsStep *step, TsPoint right);
