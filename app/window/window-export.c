/* Exporting and copying what the window shows. */
#include "app/window/window-private.h"

#include "app/window/dialogs/export-dialog.h"
#include "app/window/model/exporter.h"

static TsExport what_is_shown(TsWindow *self)
{
    const TsPlayerState *state = ts_player_get_state(self->player);
    TsExport request = {
        .storyboard = state->storyboard,
        .step = state->step,
        .view = self->enlarged,
        .theme = state->theme,
        .show_all = state->show_all,
        .scale = 2,
    };
    const TsPlayerState *rival =
        self->mode == TS_MODE_COMPARE ? ts_compare_get_rival(self->compare) : NULL;
    if (rival && rival->storyboard) {
        request.rival = rival->storyboard;
        request.rival_step = rival->step;
        request.view = self->enlarged == TS_VIEW_SLIDE ? TS_VIEW_RANGES : self->enlarged;
    }
    return request;
}

static void export(TsWindow *self)
{
    g_object_set(self->player, "playing", FALSE, NULL);
    TsExport request = what_is_shown(self);
    g_autofree char *stem = ts_document_get_stem(self->document);
    GtkWindow *dialog = ts_export_dialog_new(GTK_WINDOW(self), &request, stem);
    g_signal_connect_object(dialog, "exported", G_CALLBACK(ts_window_toast), self,
                            G_CONNECT_SWAPPED);
    gtk_window_present(dialog);
}

static void on_copied(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) picture = ts_export_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    TsWindow *self = data;
    g_clear_object(&self->copying);
    ts_window_update_progress(self);
    if (picture)
        ts_export_copy(GTK_WIDGET(self), TS_EXPORT_PNG, picture);
    g_autofree char *success = ts_export_describe_success(result);
    ts_window_toast(self, picture ? success : error->message);
}

static void copy(TsWindow *self)
{
    TsExport request = what_is_shown(self);
    request.format = TS_EXPORT_PNG;
    g_object_unref(ts_export_start(&request, NULL, ts_supersede(&self->copying), on_copied, self));
    ts_window_update_progress(self);
}

void ts_window_init_export(TsWindow *self)
{
    static const TsCommand commands[] = {
        {"export", G_CALLBACK(export), NULL, NULL},
        {"copy", G_CALLBACK(copy), NULL, NULL},
    };
    ts_window_add_commands(self, commands, G_N_ELEMENTS(commands));
}
