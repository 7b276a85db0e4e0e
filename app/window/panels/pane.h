/* A canvas under its title, with scrollbars and buttons to zoom. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_PANE (ts_pane_get_type())
G_DECLARE_FINAL_TYPE(TsPane, ts_pane, TS, PANE, TsFollower)

void ts_pane_set_view(TsPane *self, TsView view);
TsView ts_pane_get_view(TsPane *self);
/* Action: pane.zoom, with "in", "out", "fit" or "reset". */
