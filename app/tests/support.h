/* What the tests of drawing, exports and the command line share. */
#pragma once

#include "app/draw/export/export.h"

/* Of the first function with work. */
TsStoryboard *ts_test_storyboard(const char *text, const TsOptions *options);
char *ts_test_export(const TsExport *request);
/* The character data of well-formed XML. Anything else fails the test. */
char *ts_test_xml_text(const char *xml);

/* A path in a folder that is removed after the test, which needs G_TEST_OPTION_ISOLATE_DIRS. */
char *ts_test_scratch(const char *name);
/* Makes a scratch file and returns its path. */
char *ts_test_write(const char *name, const char *contents);
char *ts_test_contents(const char *path);
/* Skips the test, and returns TRUE, unless the program is installed. */
gboolean ts_test_lacks(const char *program);
