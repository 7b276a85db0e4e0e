/* The phases of the pass, with the steps of the current one. */
#pragma once

#include "app/window/widgets/rows.h"

#define TS_TYPE_OUTLINE (ts_outline_get_type())
G_DECLARE_FINAL_TYPE(TsOutline, ts_outline, TS, OUTLINE, TsFollower)

/* A step as a row of any list. While predicting, those to come keep their secret. */
void ts_describe_step(const TsPlayerState *state, guint step, TsRow *row);
