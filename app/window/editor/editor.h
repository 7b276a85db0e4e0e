/* The source of a document, with highlighting, search, undo and errors underlined in place. */
#pragma once

#include "app/window/editor/document.h"

#define TS_TYPE_EDITOR (ts_editor_get_type())
G_DECLARE_FINAL_TYPE(TsEditor, ts_editor, TS, EDITOR, AdwBin)

/* Signal: "cursor-moved" (guint line), counting from 1, when the user moves it. */

void ts_editor_set_document(TsEditor *self, TsDocument *document);
/* Underlines a place in `source` and shows the message at its line; NULL clears it. */
void ts_editor_set_diagnostic(TsEditor *self, const TsSource *source,
                              const TsDiagnostic *diagnostic);
/* Marks a line and scrolls to it, without moving the cursor. */
void ts_editor_show_line(TsEditor *self, guint line);
void ts_editor_start_search(TsEditor *self);
