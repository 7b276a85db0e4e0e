/* What a document has to tell or ask: that its file changed on disk, or how it was compiled from
 * C. It takes no room when there is nothing. */
#pragma once

#include "app/window/editor/document.h"

#define TS_TYPE_DOCUMENT_BAR (ts_document_bar_get_type())
G_DECLARE_FINAL_TYPE(TsDocumentBar, ts_document_bar, TS, DOCUMENT_BAR, AdwBin)

gboolean ts_document_bar_is_needed(TsDocument *document);
/* Call again when the document's status or a property changes. `document` may be NULL. */
void ts_document_bar_show(TsDocumentBar *self, TsDocument *document);
