/* Random choices for the generators. A seed's output depends on the order of these calls. */
#pragma once

#include <glib.h>

/* One of 0 to n - 1. */
static inline guint ts_pick(GRand *random, guint n)
{
    return g_rand_int_range(random, 0, (gint32)n);
}

static inline gboolean ts_chance(GRand *random, guint percent)
{
    return ts_pick(random, 100) < percent;
}

#define TS_PICK_FROM(random, array) (array)[ts_pick((random), G_N_ELEMENTS(array))]
