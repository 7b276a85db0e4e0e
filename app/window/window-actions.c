/* The commands for moving about and for what is shown, and the rule for which are enabled. */
#include "app/window/window-private.h"

#include "app/window/dialogs/second-opinion.h"

static const char *const mode_ids[TS_N_MODES] = {"gallery", "step", "edit", "compare"};

void ts_window_add_commands(TsWindow *self, const TsCommand *commands, guint n_commands)
{
    for (const TsCommand *command = commands; command < commands + n_commands; command++) {
        const GVariantType *type = (const GVariantType *)command->parameter_type;
        g_autoptr(GVariant) state =
            command->state ? g_variant_parse(NULL, command->state, NULL, NULL, NULL) : NULL;
        g_autoptr(GSimpleAction) action =
            state ? g_simple_action_new_stateful(command->name, type, state)
                  : g_simple_action_new(command->name, type);
        g_signal_connect_swapped(action, state ? "change-state" : "activate", command->handler,
                                 self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
}

static GSimpleAction *find_action(TsWindow *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name));
}

void ts_window_set_state(TsWindow *self, const char *action, GVariant *state)
{
    g_simple_action_set_state(find_action(self, action), state);
}

void ts_window_set_enabled(TsWindow *self, const char *action, gboolean enabled)
{
    g_simple_action_set_enabled(find_action(self, action), enabled);
}

/* Moving. These are enabled only while there is a timeline. */

static const TsPlayerState *state_of(TsWindow *self)
{
    return ts_player_get_state(self->player);
}

static void next(TsWindow *self)
{
    ts_player_advance(self->player, TS_FORWARD);
}

static void previous(TsWindow *self)
{
    ts_player_advance(self->player, TS_BACK);
}

static void first(TsWindow *self)
{
    ts_player_go_to(self->player, 0);
}

static void last(TsWindow *self)
{
    ts_player_go_to(self->player, state_of(self)->timeline->n_steps - 1);
}

static void go_to(TsWindow *self, GVariant *step)
{
    ts_player_go_to(self->player, g_variant_get_uint32(step));
}

static void move_by_phase(TsWindow *self, GVariant *direction)
{
    const TsPlayerState *state = state_of(self);
    ts_player_go_to(self->player, ts_place_by_phase(state->timeline, state->step,
                                                    g_variant_get_int32(direction)));
}

/* Past the last one it starts again from the top. */
static void break_on(TsWindow *self, GVariant *kind)
{
    static const struct {
        const char *id;
        TsStepFlags flag;
        const char *none;
    } breaks[] = {
        {"spill", TS_STEP_SPILL, N_("Nothing is spilled in this run.")},
        {"hoist", TS_STEP_HOIST, N_("Nothing is hoisted in this run.")},
        {"failure", TS_STEP_FAILURE, N_("Nothing goes wrong in this run.")},
    };
    const TsPlayerState *state = state_of(self);
    for (guint i = 0; i < G_N_ELEMENTS(breaks); i++) {
        if (!g_str_equal(breaks[i].id, g_variant_get_string(kind, NULL)))
            continue;
        guint step = ts_place_with_flags(state->timeline, state->step, TS_FORWARD, breaks[i].flag);
        if (step == TS_NO_STEP)
            step = ts_place_with_flags(state->timeline, 0, TS_FORWARD, breaks[i].flag);
        if (step == TS_NO_STEP)
            ts_window_toast(self, _(breaks[i].none));
        g_object_set(self->player, "playing", FALSE, NULL);
        ts_player_go_to(self->player, step);
    }
}

static void answer(TsWindow *self, GVariant *choice)
{
    ts_player_answer(self->player, g_variant_get_uint32(choice));
}

static void set_flag(TsWindow *self, const char *property, GVariant *value)
{
    g_object_set(self->player, property, g_variant_get_boolean(value), NULL);
}

static void play(TsWindow *self, GVariant *value)
{
    set_flag(self, "playing", value);
}

static void predict(TsWindow *self, GVariant *value)
{
    set_flag(self, "predicting", value);
    if (state_of(self)->predicting && !ts_player_ask_next(self->player)) {
        ts_window_toast(self, _("This run has no decision to ask about."));
        g_object_set(self->player, "predicting", FALSE, NULL);
    }
}

static void show_flags(TsWindow *self)
{
    ts_window_set_state(self, "play", g_variant_new_boolean(state_of(self)->playing));
    ts_window_set_state(self, "predict", g_variant_new_boolean(state_of(self)->predicting));
}

/* What is shown */

static void change_mode(TsWindow *self, GVariant *id)
{
    for (TsMode mode = 0; mode < TS_N_MODES; mode++)
        if (g_str_equal(mode_ids[mode], g_variant_get_string(id, NULL)) &&
            (self->document || mode == TS_MODE_GALLERY))
            ts_window_set_mode(self, mode);
}

static void present(TsWindow *self, GVariant *value)
{
    ts_window_set_presenting(self, g_variant_get_boolean(value));
}

static void set_enlarged(TsWindow *self, TsView view)
{
    self->enlarged = view;
    ts_window_set_state(self, "enlarge", g_variant_new_string(ts_view_id(view)));
    ts_window_arrange(self);
}

/* Naming the view that is enlarged brings the others back. */
static void enlarge(TsWindow *self, GVariant *id)
{
    TsView view;
    if (ts_view_parse(g_variant_get_string(id, NULL), &view))
        set_enlarged(self, view == self->enlarged ? TS_VIEW_SLIDE : view);
}

static void zoom(TsWindow *self, GVariant *how)
{
    GtkWidget *pane = ts_window_find_pane(self);
    if (pane)
        gtk_widget_activate_action_variant(pane, "pane.zoom", how);
}

static void choose_function(TsWindow *self, GVariant *index)
{
    ts_window_choose_function(self, g_variant_get_uint32(index));
}

static void search(TsWindow *self)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(self));
    if (self->mode == TS_MODE_EDIT && (!focus || !TS_IS_FOLLOWER(focus))) {
        ts_editor_start_search(self->editor);
        return;
    }
    ts_window_set_presenting(self, FALSE);
    set_enlarged(self, TS_VIEW_SLIDE);
    g_settings_set_boolean(self->settings, "show-sidebar", TRUE);
    ts_window_set_mode(self, TS_MODE_STEP);
    ts_finder_start_search(ts_workspace_get_finder(self->workspace));
}

static void show_error(TsWindow *self)
{
    ts_window_set_mode(self, TS_MODE_EDIT);
    if (self->error)
        ts_editor_show_line(self->editor,
                            ts_source_position(self->broken, self->error->span.offset).line);
}

/* Undoes the innermost thing that is going on. */
static void escape(TsWindow *self)
{
    TsFinder *finder = self->document ? ts_workspace_get_finder(self->workspace) : NULL;
    if (gtk_widget_get_visible(self->progress) || !self->document)
        ts_window_cancel(self);
    else if (self->mode == TS_MODE_GALLERY)
        ts_window_set_mode(self, TS_MODE_STEP);
    else if (gtk_widget_get_visible(GTK_WIDGET(finder)))
        ts_finder_close(finder);
    else if (self->presenting)
        ts_window_set_presenting(self, FALSE);
    else
        set_enlarged(self, TS_VIEW_SLIDE);
}

/* Dialogs */

static void ask_llvm(TsWindow *self)
{
    const TsLoaded *loaded = ts_loader_get_last_good(self->loader);
    ts_second_opinion_show(GTK_WINDOW(self), ts_loaded_function(loaded),
                           &state_of(self)->timeline->options);
}

static void show_dialog(TsWindow *self, const char *resource)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(resource);
    GObject *dialog = gtk_builder_get_object(builder, "dialog");
    if (ADW_IS_ABOUT_WINDOW(dialog))
        g_object_set(dialog, "version", TS_VERSION, "application-icon", TS_APP_ID, NULL);
    g_object_set(dialog, "transient-for", self, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void show_shortcuts(TsWindow *self)
{
    show_dialog(self, TS_UI_RESOURCE("dialogs/shortcuts.ui"));
}

static void show_about(TsWindow *self)
{
    show_dialog(self, TS_UI_RESOURCE("dialogs/about.ui"));
}

static void enable_all(TsWindow *self, const char *names, gboolean enabled)
{
    g_auto(GStrv) actions = g_strsplit(names, " ", -1);
    for (char **name = actions; *name; name++)
        ts_window_set_enabled(self, *name, enabled);
}

void ts_window_update_actions(TsWindow *self)
{
    gboolean on_document = self->document && self->mode != TS_MODE_GALLERY;
    const TsTimeline *timeline = on_document ? state_of(self)->timeline : NULL;
    enable_all(self, "save save-as close-file", self->document != NULL);
    enable_all(self, "search reload show-error", on_document);
    enable_all(self, "next previous first last go-to phase break answer play", timeline != NULL);
    enable_all(self, "enlarge zoom function export copy", timeline != NULL);
    enable_all(self, "present", timeline || self->presenting);
    enable_all(self, "predict", timeline && self->mode != TS_MODE_COMPARE);
    enable_all(self, "ask-llvm", timeline && timeline->runs[0]->pass);
    ts_window_set_state(self, "mode", g_variant_new_string(mode_ids[self->mode]));
    ts_window_set_state(self, "present", g_variant_new_boolean(self->presenting));
}

static void add_action(TsWindow *self, gpointer action)
{
    g_action_map_add_action(G_ACTION_MAP(self), action);
    g_object_unref(action);
}

void ts_window_init_actions(TsWindow *self)
{
    static const TsCommand commands[] = {
        {"next", G_CALLBACK(next), NULL, NULL},
        {"previous", G_CALLBACK(previous), NULL, NULL},
        {"first", G_CALLBACK(first), NULL, NULL},
        {"last", G_CALLBACK(last), NULL, NULL},
        {"go-to", G_CALLBACK(go_to), "u", NULL},
        {"phase", G_CALLBACK(move_by_phase), "i", NULL},
        {"break", G_CALLBACK(break_on), "s", NULL},
        {"play", G_CALLBACK(play), NULL, "false"},
        {"predict", G_CALLBACK(predict), NULL, "false"},
        {"answer", G_CALLBACK(answer), "u", NULL},
        {"mode", G_CALLBACK(change_mode), "s", "'gallery'"},
        {"present", G_CALLBACK(present), NULL, "false"},
        {"enlarge", G_CALLBACK(enlarge), "s", "'slide'"},
        {"zoom", G_CALLBACK(zoom), "s", NULL},
        {"function", G_CALLBACK(choose_function), "u", NULL},
        {"search", G_CALLBACK(search), NULL, NULL},
        {"show-error", G_CALLBACK(show_error), NULL, NULL},
        {"escape", G_CALLBACK(escape), NULL, NULL},
        {"reload", G_CALLBACK(ts_window_reload), NULL, NULL},
        {"cancel", G_CALLBACK(ts_window_cancel), NULL, NULL},
        {"ask-llvm", G_CALLBACK(ask_llvm), NULL, NULL},
        {"shortcuts", G_CALLBACK(show_shortcuts), NULL, NULL},
        {"about", G_CALLBACK(show_about), NULL, NULL},
    };

    ts_window_add_commands(self, commands, G_N_ELEMENTS(commands));

    add_action(self, g_property_action_new("key-steps-only", self->player, "key-steps-only"));
    add_action(self, g_property_action_new("show-all", self->player, "show-all"));
    g_signal_connect_object(self->player, "notify", G_CALLBACK(show_flags), self,
                            G_CONNECT_SWAPPED);
}
