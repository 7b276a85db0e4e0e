/* The user's run beside a rival, which keeps pace with it. */
#pragma once

#include "app/window/model/loader.h"
#include "app/window/widgets/follower.h"

#define TS_TYPE_COMPARE (ts_compare_get_type())
G_DECLARE_FINAL_TYPE(TsCompare, ts_compare, TS, COMPARE, TsFollower)

/* Actions: compare.rival, with an id from rival.h; and compare.part, to go to where they part. */

/* `subject` is the loader behind `player`, and `rival` is for this page to use. */
TsCompare *ts_compare_new(TsPlayer *player, TsLoader *subject, TsLoader *rival);
/* Runs the rival for the subject's latest result. `original` is the text before any edit. */
void ts_compare_start(TsCompare *self, TsSource *original);
/* Lets go of the rival. */
void ts_compare_stop(TsCompare *self);
void ts_compare_set_view(TsCompare *self, TsView view);
const TsPlayerState *ts_compare_get_rival(TsCompare *self);
/* Whether it is still finding out where the two part. */
gboolean ts_compare_is_busy(TsCompare *self);
