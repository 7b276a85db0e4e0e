/* What moves from one step to the next: operations that are hoisted, and markers that travel. */
#pragma once

#include "app/draw/views/storyboard.h"

/* More arrows than this in one step would only hide each other. */
#define TS_MAX_MOVES 8

typedef struct {
    const TsPlacement *from, *to;
} TsMove;

typedef enum {
    TS_MOVING_FOCUS = 1,
    TS_MOVING_STRIPE,
    TS_MOVING_ROW,
    TS_MOVING_BAR,
    TS_MOVING_DOT,
    TS_MOVING_LINE,
    TS_MOVING_ROW_MARKER,
    TS_MOVING_BLOCK_MARKER,
} TsMovingKind;

/* For ts_scene_begin_moving(). */
static inline guint64 ts_identity(TsMovingKind kind, guint64 number)
{
    return number << 4 | kind;
}

TsMotion *ts_motion_new(const TsRun *run);
void ts_motion_free(TsMotion *motion);

/* Returns how many it wrote. */
guint ts_motion_moves(const TsMotion *motion, guint step, TsMove moves[TS_MAX_MOVES]);
/* A marker that appears as another of its tag vanishes has that one's number. */
guint ts_motion_marker_number(const TsMotion *motion, const TsFact *marker);

static inline gboolean ts_lifetime_is_empty(TsLifetime lifetime)
{
    return lifetime.begin >= lifetime.end;
}

/* The steps in which a placement is shown: in the one that ends it, it is struck through. */
static inline TsLifetime ts_placement_shown(const TsPlacement *placement)
{
    TsLifetime lifetime = placement->lifetime;
    if (!ts_lifetime_is_empty(lifetime) && lifetime.end != TS_FOREVER)
        lifetime.end++;
    return lifetime;
}
