/* Shared by the files that make up the window, one for each concern. */
#pragma once

#include "app/window/editor/document-bar.h"
#include "app/window/model/cancel.h"
#include "app/window/pages/compare.h"
#include "app/window/pages/workspace.h"
#include "app/window/window.h"

typedef enum {
    TS_MODE_GALLERY,
    TS_MODE_STEP,
    TS_MODE_EDIT,
    TS_MODE_COMPARE,
    TS_N_MODES,
} TsMode;

struct _TsWindow {
    AdwApplicationWindow parent_instance;
    GSettings *settings;

    GtkWidget *header, *heading, *modes, *commands, *progress;
    GtkButton *examples, *open, *present, *export;
    GtkMenuButton *functions, *rules, *what_if, *menu;
    GtkLabel *title, *subtitle, *activity;
    AdwToastOverlay *toasts;
    AdwBin *bar_place;
    GtkStack *pages;
    /* Each is made when it is first needed. */
    TsDocumentBar *document_bar;
    GtkWidget *gallery;
    TsWorkspace *workspace;
    TsEditor *editor;
    TsCompare *compare;

    TsMode mode;
    gboolean presenting, is_narrow;
    TsView enlarged; /* TS_VIEW_SLIDE for none. */

    TsDocument *document;
    GSignalGroup *document_signals;
    TsSource *original; /* The document as it was opened. */
    TsLesson *lesson;
    TsOptions options;
    char *function; /* These two are a TsFunctionChoice. */
    guint function_index;
    gboolean starts_over; /* The next result is another function's, so the position is not kept. */
    const TsRequest *request;
    gboolean present_at_once;
    TsSource *broken; /* The latest source, if it has an error; else NULL, as is `error`. */
    TsDiagnostic *error;

    TsLoader *loader, *rival_loader;
    TsPlayer *player;
    guint progress_timer;

    GCancellable *opening, *copying; /* While those are under way. */
    GtkFileChooserNative *chooser;
    /* While the user is asked about unsaved edits: what comes next. */
    gboolean asking, closing;
    TsDocument *incoming;
    TsMode incoming_mode;
    const TsPass *incoming_pass; /* May be NULL. */
};

/* window.c */
void ts_window_toast(TsWindow *self, const char *message);
void ts_window_update_progress(TsWindow *self);

/* window-header.c */
void ts_window_init_header(TsWindow *self);
void ts_window_update_header(TsWindow *self);
/* The only part of the header that can change with the step. */
void ts_window_update_rules_name(TsWindow *self);
void ts_window_fit_header(TsWindow *self);

/* window-pages.c */
void ts_window_set_mode(TsWindow *self, TsMode mode);
void ts_window_set_presenting(TsWindow *self, gboolean presenting);
void ts_window_arrange(TsWindow *self);
/* The pane under the pointer, else the one with the focus, else the first; or NULL. */
GtkWidget *ts_window_find_pane(TsWindow *self);

/* window-editor.c */
void ts_window_add_editor(TsWindow *self);
void ts_window_link_editor(TsWindow *self, TsChanges changes);
/* Shows the document's error in the editor, or that it has none. */
void ts_window_mark_error(TsWindow *self);

/* window-loading.c */
void ts_window_init_loading(TsWindow *self);
void ts_window_set_document(TsWindow *self, TsDocument *document);
void ts_window_reload(TsWindow *self);
void ts_window_choose_function(TsWindow *self, guint index);
void ts_window_cancel(TsWindow *self);

/* window-files.c */
void ts_window_init_files(TsWindow *self);
gboolean ts_window_may_close(TsWindow *self);

/* window-rules.c */
void ts_window_init_rules(TsWindow *self);
void ts_window_update_rules(TsWindow *self);

/* window-export.c */
void ts_window_init_export(TsWindow *self);

/* window-keys.c */
void ts_window_init_keys(TsWindow *self);

/* window-actions.c */
void ts_window_init_actions(TsWindow *self);
void ts_window_update_actions(TsWindow *self);

/* A command. Its handler takes the window, and after it the parameter if there is one. With a
 * `state`, the handler is asked for a new state, and shows the one it takes with set_state(). */
typedef struct {
    const char *name;
    GCallback handler;
    const char *parameter_type, *state;
} TsCommand;

void ts_window_add_commands(TsWindow *self, const TsCommand *commands, guint n_commands);
void ts_window_set_state(TsWindow *self, const char *action, GVariant *state);
void ts_window_set_enabled(TsWindow *self, const char *action, gboolean enabled);
