/* One of two runs that are compared: its rules, totals, picture, words and timeline. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_COMPARE_SIDE (ts_compare_side_get_type())
G_DECLARE_FINAL_TYPE(TsCompareSide, ts_compare_side, TS, COMPARE_SIDE, TsFollower)

/* `remark` sets it apart where the rules do not, and may be NULL. */
void ts_compare_side_set_remark(TsCompareSide *self, const char *remark);
void ts_compare_side_set_view(TsCompareSide *self, TsView view);
