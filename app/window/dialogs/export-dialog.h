/* Chooses what to export and how, with a preview; then saves or copies it. */
#pragma once

#include "app/draw/export/export.h"

#include <adwaita.h>

#define TS_TYPE_EXPORT_DIALOG (ts_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(TsExportDialog, ts_export_dialog, TS, EXPORT_DIALOG, AdwWindow)

/* Actions: export.save, which asks for a file; export.save-to, with a URI; export.copy; and
 * export.cancel.
 * Signal: "exported" (const char *message), just before it closes. */

/* `shown` gives the storyboards, the step and the first choices. `stem` begins the file's name. */
GtkWindow *ts_export_dialog_new(GtkWindow *parent, const TsExport *shown, const char *stem);
