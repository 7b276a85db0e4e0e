/* Lists what a search finds, or the steps that decided the fate of the selection. It is visible
 * only while there is one or the other. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_FINDER (ts_finder_get_type())
G_DECLARE_FINAL_TYPE(TsFinder, ts_finder, TS, FINDER, TsFollower)

void ts_finder_start_search(TsFinder *self);
/* Ends the search, or if there is none drops the selection. */
void ts_finder_close(TsFinder *self);
/* Those found so far. */
guint ts_finder_count_matches(TsFinder *self);
gboolean ts_finder_is_busy(TsFinder *self);
