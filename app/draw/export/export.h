/* Turns views into files, in the same way for the window and the command line. */
#pragma once

#include "app/draw/views/view.h"

typedef enum {
    TS_EXPORT_SVG,
    TS_EXPORT_PNG,
    TS_EXPORT_PDF,
    TS_EXPORT_HTML,
    TS_EXPORT_DOT,
    TS_N_EXPORT_FORMATS,
} TsExportFormat;

typedef enum {
    TS_STEPS_ONE,
    TS_STEPS_ALL,
    TS_STEPS_KEY, /* The input, the key decisions and the last step. */
} TsStepChoice;

typedef enum {
    TS_HANDOUT_NONE,
    TS_HANDOUT_WORKSHEET, /* A PDF of the questions, with room for answers. */
    TS_HANDOUT_KEY,       /* The same, answered. */
} TsHandout;

typedef struct {
    const TsStoryboard *storyboard;
    TsView view;
    TsExportFormat format;
    TsStepChoice steps;
    guint step; /* With TS_STEPS_ONE; also where an HTML page opens. */
    const TsTheme *theme;
    gboolean transparent;
    gboolean show_all;
    double scale; /* Of a PNG; 0 means 1. */
    TsHandout handout;
    /* If not NULL, `step` is set beside `rival_step` of this one, and `steps` does not count. */
    const TsStoryboard *rival;
    guint rival_step;
    /* May be NULL. It is called in the exporting thread. */
    void (*progress)(guint done, guint total, gpointer data);
    gpointer progress_data;
} TsExport;

const char *ts_export_suffix(TsExportFormat format); /* "svg" */
/* By the ending of a file's name, in either case. */
gboolean ts_export_format_of(const char *name, TsExportFormat *format);

/* Several steps make one PDF or HTML file, or else numbered files: out-00.svg, out-01.svg. All
 * share one canvas size. A file is replaced whole or not at all. May run on any thread. */
gboolean ts_export_to_file(const TsExport *request, GFile *file, GCancellable *cancellable,
                           GError **error);
/* What one file would hold, as for the clipboard. */
GBytes *ts_export_to_bytes(const TsExport *request, GCancellable *cancellable, GError **error);
/* A warning about a font that the export misses, or NULL. */
char *ts_export_describe_lack(const TsExport *request);
