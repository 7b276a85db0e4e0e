/* Reads input files and replaces output files. Both block, so the window calls them in a thread. */
#pragma once

#include "core/base/source.h"

#include <gio/gio.h>

/* These stop reading just past the size limit; a source is then marked as too large. */
GBytes *ts_file_read(GFile *file, GCancellable *cancellable, GError **error);
TsSource *ts_source_load(GFile *file, const char *name, GCancellable *cancellable, GError **error);
TsSource *ts_source_load_stream(GInputStream *stream, const char *name, GCancellable *cancellable,
                                GError **error);

/* Whatever goes wrong, a file that was there keeps its contents. */
gboolean ts_file_replace(GFile *file, GBytes *contents, GCancellable *cancellable, GError **error);

/* The folder of the running program; without /proc, the one that it is installed in. */
char *ts_program_folder(void);
