/* An input file, places in it, and messages about those places. */
#pragma once

#include "core/base/text.h"

#define TS_MAX_INPUT_BYTES ((gsize)64 * 1024 * 1024)
#define TS_MAX_NESTING 256

/* Bytes of the source. */
typedef struct {
    guint32 offset, length;
} TsSpan;

/* Immutable and reference-counted. */
typedef struct {
    char *name;
    /* Without a byte-order mark, with "\n" for line ends, and followed by a zero byte. */
    TsText text;
    gboolean too_large;  /* Then `text` is empty, and reading it is an error. */
    GArray *line_starts; /* Private. */
} TsSource;

TsSource *ts_source_new(const char *name, const char *bytes, gsize length);
/* Takes over `bytes`, which come from g_malloc(). */
TsSource *ts_source_new_take(const char *name, char *bytes, gsize length);
TsSource *ts_source_ref(TsSource *source);
void ts_source_unref(TsSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSource, ts_source_unref)

/* Both count from 1; a column counts characters. */
typedef struct {
    guint line, column;
} TsPosition;

TsPosition ts_source_position(const TsSource *source, guint32 offset);
TsText ts_source_line(const TsSource *source, guint line);
/* `text` must lie in the source. */
TsSpan ts_source_span(const TsSource *source, TsText text);

typedef enum {
    TS_ERROR,
    TS_WARNING,
    TS_NOTE,
} TsSeverity;

typedef struct {
    TsSeverity severity;
    TsSpan span;
    char *message; /* Valid UTF-8, as is `detail`. */
    char *detail;  /* Further sentences, or NULL. */
} TsDiagnostic;

TsDiagnostic *ts_diagnostic_new(TsSeverity severity, TsSpan span, const char *message,
                                const char *detail);
void ts_diagnostic_free(TsDiagnostic *diagnostic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsDiagnostic, ts_diagnostic_free)

/* Appends "file:line:col: error: message", the line with a caret under it, and the detail. */
void ts_diagnostic_print(const TsDiagnostic *diagnostic, const TsSource *source, GString *out);
