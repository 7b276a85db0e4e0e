#pragma once

#include "core/trace/timeline.h"

/* Appends the timeline in the format that docs/json.md describes. */
void ts_timeline_write_json(const TsTimeline *timeline, GString *out, const TsDrain *drain);
