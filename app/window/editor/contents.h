/* One version of a document. It is immutable and reference-counted, so threads can share it. */
#pragma once

#include "core/base/source.h"

typedef struct {
    GBytes *bytes; /* As they are, or would be, on disk. */
    TsSource *source;
    char *checksum; /* Tells versions apart without keeping them. */
} TsContents;

/* Takes time in proportion to the size. */
TsContents *ts_contents_new(const char *name, GBytes *bytes);
TsContents *ts_contents_ref(TsContents *contents);
void ts_contents_unref(TsContents *contents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsContents, ts_contents_unref)

char *ts_contents_checksum(GBytes *bytes);
