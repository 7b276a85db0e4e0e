/* The editable text of a document. Text goes in and comes out a slice at a time, so that the main
 * loop keeps turning whatever its size. */
#pragma once

#include "app/window/editor/contents.h"

#include <gtksourceview/gtksource.h>

#define TS_TYPE_BUFFER (ts_buffer_get_type())
G_DECLARE_FINAL_TYPE(TsBuffer, ts_buffer, TS, BUFFER, GtkSourceBuffer)

/* Signals: "loaded" (), "edited" () at every edit, and "settled" (TsContents *) once they pause. */

typedef enum {
    TS_BUFFER_LOADING,
    TS_BUFFER_READY,
    TS_BUFFER_TOO_LARGE, /* The file or one of its lines; the buffer stays empty. */
} TsBufferState;

TsBuffer *ts_buffer_new(TsContents *contents);
TsBufferState ts_buffer_get_state(TsBuffer *self);
/* Whether "settled" has reported every edit. */
gboolean ts_buffer_is_settled(TsBuffer *self);
/* Starts on that report without waiting for a pause. */
void ts_buffer_hurry(TsBuffer *self);
