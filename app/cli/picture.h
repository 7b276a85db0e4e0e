/* The options that say how a picture looks, for `export` and `compare`. */
#pragma once

#include "app/cli/cli.h"
#include "app/draw/export/export.h"

typedef struct {
    char *output, *view, *theme;
    gboolean transparent, show_all;
    double scale;
} TsPictureOptions;

void ts_picture_options_clear(TsPictureOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsPictureOptions, ts_picture_options_clear)

void ts_picture_options_add(TsPictureOptions *options, GOptionContext *context);
gboolean ts_picture_options_apply(const TsPictureOptions *options, TsExport *request);
TsStoryboard *ts_cli_storyboard(TsTimeline *timeline, TsView view);
TsExit ts_cli_export(const TsExport *request, const char *path);
