/* The timeline as a bar of phases, with a knob to drag and the number of the step. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_SCRUBBER (ts_scrubber_get_type())
G_DECLARE_FINAL_TYPE(TsScrubber, ts_scrubber, TS, SCRUBBER, TsFollower)
