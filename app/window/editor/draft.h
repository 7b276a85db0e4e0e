/* A copy of unsaved edits in the user's state folder, for the next start after a crash. */
#pragma once

#include <gio/gio.h>

#define TS_TYPE_DRAFT (ts_draft_get_type())
G_DECLARE_FINAL_TYPE(TsDraft, ts_draft, TS, DRAFT, GObject)

/* Signal: "failed" (const char *reason), the first time that it cannot be written. */

TsDraft *ts_draft_new(void);
/* Returns at once; the last record given is the one that stays. */
void ts_draft_write(TsDraft *self, GVariant *record);
/* Removes it for good. A draft that is merely released stays on disk. */
void ts_draft_discard(TsDraft *self);

/* Takes over the drafts that no running program owns. */
GPtrArray *ts_drafts_claim(void);
/* NULL if it cannot be read as that type. */
GVariant *ts_draft_read(TsDraft *self, const GVariantType *type);
