/* From the document to the player: asks the loader whenever the text or the options change. */
#include "app/window/window-private.h"

static void set_problem(TsWindow *self, const char *message, const char *button, const char *action)
{
    if (self->workspace)
        ts_workspace_set_problem(self->workspace, message, button, action);
}

static void set_function(TsWindow *self, const TsFunction *function, guint index)
{
    g_free(self->function);
    self->function = function ? g_strndup(function->name.data, function->name.length) : NULL;
    self->function_index = index;
}

static void set_error(TsWindow *self, TsSource *source, const TsDiagnostic *error)
{
    g_clear_pointer(&self->error, ts_diagnostic_free);
    g_clear_pointer(&self->broken, ts_source_unref);
    if (error) {
        self->error =
            ts_diagnostic_new(error->severity, error->span, error->message, error->detail);
        self->broken = ts_source_ref(source);
    }
    ts_window_mark_error(self);
}

static void read_lesson(TsWindow *self)
{
    g_clear_pointer(&self->lesson, ts_lesson_free);
    if (self->document)
        self->lesson = ts_lesson_read(ts_document_get_source(self->document));
}

void ts_window_reload(TsWindow *self)
{
    if (self->document)
        ts_loader_request(self->loader, ts_document_get_source(self->document),
                          (TsFunctionChoice){self->function, self->function_index}, &self->options);
    ts_window_update_rules(self);
}

void ts_window_choose_function(TsWindow *self, guint index)
{
    const TsLoaded *loaded = ts_loader_get_last_good(self->loader);
    if (!loaded || index >= loaded->module->functions->len)
        return;
    set_function(self, g_ptr_array_index(loaded->module->functions, index), index);
    self->starts_over = index != loaded->function;
    ts_window_reload(self);
}

void ts_window_cancel(TsWindow *self)
{
    if (ts_loader_get_activity(self->loader))
        set_problem(self, _("The run was cancelled."), _("Run Again"), "win.reload");
    ts_loader_cancel(self->loader);
    ts_loader_cancel(self->rival_loader);
    ts_cancel(&self->copying);
    ts_cancel(&self->opening);
    ts_window_update_progress(self);
    if (!self->document)
        ts_window_set_mode(self, TS_MODE_GALLERY);
}

/* Results */

/* Where the command line, or else the lesson, says to start. */
static guint opening_step(TsWindow *self, const TsLoaded *loaded)
{
    const TsTimeline *timeline = loaded->storyboard->timeline;
    const TsRequest *request = self->request;
    guint step = 0;
    g_autoptr(GError) error = NULL;
    if (request && request->function &&
        !ts_request_function(request, loaded->module, &self->options, &error))
        ts_window_toast(self, error->message);
    if (request && request->step && !ts_timeline_find_step(timeline, request->step, &step)) {
        g_autofree char *message = g_strdup_printf(_("There is no step “%s”."), request->step);
        ts_window_toast(self, message);
    }
    if (!(request && request->step) && self->lesson && self->lesson->step)
        ts_timeline_find_step(timeline, self->lesson->step, &step);
    return step;
}

static void show_result(TsWindow *self, const TsLoaded *loaded)
{
    guint step = self->starts_over ? 0 : TS_NO_STEP;
    if (!ts_player_get_state(self->player)->storyboard)
        step = opening_step(self, loaded);
    self->starts_over = FALSE;
    self->request = NULL;
    set_function(self, ts_loaded_function(loaded), loaded->function);
    set_problem(self, NULL, NULL, NULL);
    ts_player_show(self->player, loaded->storyboard, step);
    if (self->mode == TS_MODE_COMPARE)
        ts_compare_start(self->compare, self->original);
    if (self->present_at_once)
        ts_window_set_presenting(self, TRUE);
    self->present_at_once = FALSE;
}

static char *describe_error(const TsLoaded *loaded)
{
    if (!loaded->error)
        return g_strdup(_("The file defines no function."));
    if (loaded->source->too_large)
        return g_strdup(loaded->error->message);
    guint line = ts_source_position(loaded->source, loaded->error->span.offset).line;
    return g_strdup_printf(_("Line %u: %s"), line, loaded->error->message);
}

/* The last good pictures stay. With none to show, the error is shown in the text. */
static void show_error(TsWindow *self, const TsLoaded *loaded)
{
    gboolean has_pictures = ts_player_get_state(self->player)->storyboard != NULL;
    g_autofree char *error = describe_error(loaded);
    g_autofree char *message =
        g_strjoin("\n", error,
                  has_pictures ? _("The pictures show the text as it last worked.") : NULL, NULL);
    set_problem(self, message, loaded->error ? _("Show the Line") : NULL, "win.show-error");
    self->present_at_once = FALSE;
    if (!has_pictures && self->mode == TS_MODE_STEP && !loaded->source->too_large)
        g_action_group_activate_action(G_ACTION_GROUP(self), "show-error", NULL);
}

static void on_loaded(TsWindow *self, const TsLoaded *loaded)
{
    set_error(self, loaded->source, loaded->error);
    if (loaded->storyboard)
        show_result(self, loaded);
    else
        show_error(self, loaded);
    ts_window_update_header(self);
    ts_window_update_rules(self);
    ts_window_update_actions(self);
}

/* Documents */

static TsOptions lesson_options(TsWindow *self)
{
    return self->lesson ? self->lesson->options : (TsOptions){0};
}

static gboolean options_equal(const TsOptions *a, const TsOptions *b)
{
    return a->pass == b->pass && a->rules == b->rules && g_str_equal(a->cpu, b->cpu) &&
           memcmp(a->off, b->off, sizeof a->off) == 0;
}

static void keep_as_original(TsWindow *self)
{
    g_clear_pointer(&self->original, ts_source_unref);
    self->original = self->document ? ts_source_ref(ts_document_get_source(self->document)) : NULL;
}

/* The user's choice of options stands until the lesson's header names others. */
static void on_document_changed(TsWindow *self)
{
    TsOptions before = lesson_options(self);
    read_lesson(self);
    TsOptions after = lesson_options(self);
    if (!options_equal(&before, &after))
        self->options = after;
    ts_window_arrange(self);
    ts_window_reload(self);
}

void ts_window_set_request(TsWindow *self, const TsRequest *request, gboolean present)
{
    self->request = request;
    self->present_at_once = present;
}

static void choose_options(TsWindow *self)
{
    self->options = lesson_options(self);
    if (self->incoming_pass)
        self->options.pass = self->incoming_pass;
    set_function(self, NULL, G_MAXUINT);
    if (self->request) {
        ts_request_apply(self->request, &self->options, NULL);
        self->function = g_strdup(self->request->function);
    }
}

static void update_document_bar(TsWindow *self)
{
    if (!self->document_bar && self->document && ts_document_bar_is_needed(self->document)) {
        self->document_bar = g_object_new(TS_TYPE_DOCUMENT_BAR, NULL);
        adw_bin_set_child(self->bar_place, GTK_WIDGET(self->document_bar));
    }
    if (self->document_bar)
        ts_document_bar_show(self->document_bar, self->document);
}

void ts_window_set_document(TsWindow *self, TsDocument *document)
{
    /* A request is for one document, even if that never loaded. */
    if (self->document)
        ts_window_set_request(self, NULL, FALSE);
    if (self->mode == TS_MODE_COMPARE)
        ts_window_set_mode(self, TS_MODE_STEP);
    ts_player_show(self->player, NULL, 0);
    ts_loader_reset(self->loader);
    set_problem(self, NULL, NULL, NULL);
    set_error(self, NULL, NULL);

    g_signal_group_set_target(self->document_signals, document);
    g_set_object(&self->document, document);
    update_document_bar(self);
    if (self->editor)
        ts_editor_set_document(self->editor, document);
    keep_as_original(self);
    read_lesson(self);
    choose_options(self);
    ts_window_reload(self);
    ts_window_set_mode(self, document ? self->incoming_mode : TS_MODE_GALLERY);
}

static TsLoader *new_loader(TsWindow *self)
{
    TsLoader *loader = g_object_new(TS_TYPE_LOADER, NULL);
    g_signal_connect_swapped(loader, "progress", G_CALLBACK(ts_window_update_progress), self);
    return loader;
}

void ts_window_init_loading(TsWindow *self)
{
    self->loader = new_loader(self);
    self->rival_loader = new_loader(self);
    g_signal_connect_swapped(self->loader, "loaded", G_CALLBACK(on_loaded), self);

    GSignalGroup *signals = self->document_signals = g_signal_group_new(TS_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(signals, "changed", G_CALLBACK(on_document_changed), self);
    g_signal_group_connect_swapped(signals, "replaced", G_CALLBACK(keep_as_original), self);
    g_signal_group_connect_swapped(signals, "status-changed", G_CALLBACK(update_document_bar),
                                   self);
    g_signal_group_connect_swapped(signals, "notify", G_CALLBACK(update_document_bar), self);
    g_signal_group_connect_swapped(signals, "notice", G_CALLBACK(ts_window_toast), self);
    g_signal_group_connect_swapped(signals, "notify", G_CALLBACK(ts_window_update_header), self);
}
