/* The step's headline and explanation, or the open question and the reply to an answer. Its height
 * does not depend on the words: they shrink to fit. A click on a name picks it. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_NARRATION (ts_narration_get_type())
G_DECLARE_FINAL_TYPE(TsNarration, ts_narration, TS, NARRATION, TsFollower)

/* Both parts as plain text, a line each. */
char *ts_narration_get_text(TsNarration *self);
