/* What several test programs need. */
#pragma once

#include "core/trace/timeline.h"

/* Fails the test, with the diagnostic, if the text does not read. */
TsModule *ts_test_read(const char *text);
/* What `run` prints on standard output, or NULL. */
char *ts_test_transform(const char *text, const TsOptions *options);
/* The sorted paths of the files below a folder of the project that end in one of the formats'
 * suffixes. */
GPtrArray *ts_test_inputs(const char *folder);
TsSource *ts_test_load(const char *path);
