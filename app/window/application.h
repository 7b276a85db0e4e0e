/* The program: its command line, its settings and its first window. */
#pragma once

#include <adwaita.h>

#define TS_TYPE_APPLICATION (ts_application_get_type())
G_DECLARE_FINAL_TYPE(TsApplication, ts_application, TS, APPLICATION, AdwApplication)

TsApplication *ts_application_new(GSettings *settings);
GSettings *ts_application_get_settings(TsApplication *self);
