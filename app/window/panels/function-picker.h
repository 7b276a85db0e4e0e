/* A module's functions, to search and choose from. It activates win.function with an index. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_FUNCTION_PICKER (ts_function_picker_get_type())
G_DECLARE_FINAL_TYPE(TsFunctionPicker, ts_function_picker, TS, FUNCTION_PICKER, TsFollower)

GtkWidget *ts_function_picker_new(TsPlayer *player, TsModule *module, guint current);
