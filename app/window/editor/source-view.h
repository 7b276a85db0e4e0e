/* A source view that underlines an error and opens a gap under its line for the message. */
#pragma once

#include "core/base/source.h"

#include <gtksourceview/gtksource.h>

#define TS_TYPE_SOURCE_VIEW (ts_source_view_get_type())
G_DECLARE_FINAL_TYPE(TsSourceView, ts_source_view, TS, SOURCE_VIEW, GtkSourceView)

/* NULL clears it. A new buffer clears both of these. */
void ts_source_view_set_problem(TsSourceView *self, TsPosition start, TsPosition end,
                                const TsDiagnostic *diagnostic);
/* Lines count from 1. */
void ts_source_view_scroll_to(TsSourceView *self, guint number);
/* Tints a line and scrolls to it; 0 for none. */
void ts_source_view_mark_line(TsSourceView *self, guint line);
