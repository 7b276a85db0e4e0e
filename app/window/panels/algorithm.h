/* The phase's pseudocode with its current line, and the algorithm's lists. It is as tall as the
 * longest phase needs, so that nothing moves from one to the next. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_ALGORITHM (ts_algorithm_get_type())
G_DECLARE_FINAL_TYPE(TsAlgorithm, ts_algorithm, TS, ALGORITHM, TsFollower)
