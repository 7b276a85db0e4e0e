/* How often a line is taken to run: eight times for each loop around it, up to three loops. */
#pragma once

#include <glib.h>

#define TS_DEEPEST_COSTED_LOOP 3

static inline guint32 ts_cost_at_depth(guint n_loops)
{
    return 1U << 3 * MIN(n_loops, TS_DEEPEST_COSTED_LOOP);
}
