#include "app/window/pages/compare.h"

#include "app/window/menus.h"
#include "app/window/model/cancel.h"
#include "app/window/model/rival.h"
#include "app/window/pages/compare-side.h"

struct _TsCompare {
    TsFollower parent_instance;
    GtkLabel *verdict;
    GtkMenuButton *views, *rivals;
    TsCompareSide *left, *right;

    TsLoader *subject, *loader;
    TsPlayer *rival;
    TsSource *original;
    GSimpleAction *rival_action, *part_action;
    guint step;                /* Where the subject last was. */
    GCancellable *cancellable; /* While looking for the parting. */
    TsParting parting;
};

G_DEFINE_FINAL_TYPE(TsCompare, ts_compare, TS_TYPE_FOLLOWER)

const TsPlayerState *ts_compare_get_rival(TsCompare *self)
{
    return ts_player_get_state(self->rival);
}

gboolean ts_compare_is_busy(TsCompare *self)
{
    return self->cancellable != NULL;
}

void ts_compare_set_view(TsCompare *self, TsView view)
{
    ts_compare_side_set_view(self->left, view);
    ts_compare_side_set_view(self->right, view);
}

/* Where they part */

typedef struct {
    TsTimeline *left, *right;
    TsParting parting;
} Pair;

static void pair_free(gpointer data)
{
    Pair *pair = data;
    ts_timeline_unref(pair->left);
    ts_timeline_unref(pair->right);
    g_free(pair);
}

static void part_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                           GCancellable *cancellable G_GNUC_UNUSED)
{
    Pair *pair = data;
    pair->parting = ts_timelines_part(pair->left, pair->right);
    g_task_return_pointer(task, pair, NULL);
}

static void on_parted(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    const Pair *pair = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!pair)
        return;
    TsCompare *self = data;
    g_clear_object(&self->cancellable);
    self->parting = pair->parting;
    g_autofree char *place =
        g_strdup_printf(_("They part at step %u on the left and %u on the right."),
                        pair->parting.left, pair->parting.right);
    gtk_label_set_text(self->verdict,
                       pair->parting.found ? place : _("Both make the same decisions."));
    g_simple_action_set_enabled(self->part_action, pair->parting.found);
}

static void find_parting(TsCompare *self)
{
    Pair *pair = g_new0(Pair, 1);
    pair->left = ts_timeline_ref(ts_follower_get_state(self)->storyboard->timeline);
    pair->right = ts_timeline_ref(ts_compare_get_rival(self)->storyboard->timeline);
    self->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_parted, self);
    g_task_set_task_data(task, pair, pair_free);
    g_task_run_in_thread(task, part_in_thread);
}

static void forget_parting(TsCompare *self)
{
    ts_cancel(&self->cancellable);
    g_simple_action_set_enabled(self->part_action, FALSE);
    gtk_label_set_text(self->verdict, "");
}

static void go_to_parting(TsCompare *self)
{
    ts_player_go_to(ts_follower_get_player(self), self->parting.left);
    ts_player_go_to(self->rival, self->parting.right);
}

/* The rival */

/* Names what the two differ in, where their rules do not. */
static const char *remark_on(const char *id, const TsTimeline *timeline)
{
    const TsPass *pass = timeline->runs[0]->pass;
    if (g_str_has_prefix(id, "cpu:"))
        return *timeline->options.cpu ? timeline->options.cpu : NULL;
    return g_str_has_prefix(id, "pass:") && pass ? _(pass->title) : NULL;
}

static void set_remarks(TsCompare *self, const TsTimeline *left, const TsTimeline *right)
{
    g_autoptr(GVariant) choice = g_action_get_state(G_ACTION(self->rival_action));
    const char *id = g_variant_get_string(choice, NULL);
    gboolean is_original = g_str_equal(id, TS_RIVAL_ORIGINAL);
    ts_compare_side_set_remark(self->left,
                               is_original ? _("After the edits") : remark_on(id, left));
    ts_compare_side_set_remark(self->right,
                               is_original ? _("Before the edits") : remark_on(id, right));
}

static void on_rival_loaded(TsCompare *self, const TsLoaded *loaded)
{
    const TsPlayerState *state = ts_follower_get_state(self);
    forget_parting(self);
    if (!loaded->storyboard || !state->timeline) {
        ts_player_show(self->rival, NULL, 0);
        gtk_label_set_text(self->verdict, loaded->error ? loaded->error->message : "");
        return;
    }
    set_remarks(self, state->timeline, loaded->storyboard->timeline);
    ts_player_show(self->rival, loaded->storyboard,
                   ts_place_like(state->timeline, state->step, loaded->storyboard->timeline));
    find_parting(self);
}

static void choose_rival(TsCompare *self, GVariant *choice)
{
    const TsLoaded *subject = ts_loader_get_last_good(self->subject);
    if (!subject || !self->original)
        return;
    g_simple_action_set_state(self->rival_action, choice);
    const char *id = g_variant_get_string(choice, NULL);
    TsOptions options = ts_rival_options(subject, id);
    TsText name = ts_loaded_function(subject)->name;
    g_autofree char *function = g_strndup(name.data, name.length);
    forget_parting(self);
    ts_loader_request(self->loader,
                      g_str_equal(id, TS_RIVAL_ORIGINAL) ? self->original : subject->source,
                      (TsFunctionChoice){function, subject->function}, &options);
}

void ts_compare_stop(TsCompare *self)
{
    forget_parting(self);
    ts_loader_reset(self->loader);
    ts_compare_side_set_remark(self->left, NULL);
    ts_compare_side_set_remark(self->right, NULL);
    ts_player_show(self->rival, NULL, 0);
    g_clear_pointer(&self->original, ts_source_unref);
}

void ts_compare_start(TsCompare *self, TsSource *original)
{
    const TsLoaded *subject = ts_loader_get_last_good(self->subject);
    ts_compare_stop(self);
    if (!subject)
        return;
    self->original = ts_source_ref(original);
    g_action_change_state(G_ACTION(self->rival_action),
                          g_variant_new_take_string(ts_rival_suggest(subject, original)));
}

static void create_rivals_menu(GtkMenuButton *button, gpointer data)
{
    TsCompare *self = data;
    const TsLoaded *subject = ts_loader_get_last_good(self->subject);
    g_autoptr(GMenuModel) menu =
        subject && self->original ? ts_rivals_menu(subject, self->original, "compare.rival") : NULL;
    if (menu)
        gtk_menu_button_set_menu_model(button, menu);
}

/* A single step moves the rival by one, so that the two stay as they were lined up. After a jump,
 * or at the start of a phase, they line up by phase. */
static void keep_pace(TsCompare *self, const TsPlayerState *state)
{
    const TsPlayerState *rival = ts_compare_get_rival(self);
    int distance = (int)(state->step - self->step);
    const TsChapter *chapter = ts_chapter_at(rival->timeline, rival->step);
    gboolean same_phase =
        ts_chapter_at(state->timeline, state->step) == ts_chapter_at(state->timeline, self->step);
    guint step = ts_place_like(state->timeline, state->step, rival->timeline);
    if (ABS(distance) == 1 && same_phase && state->step < state->timeline->n_steps - 1)
        step = CLAMP((int)rival->step + distance, (int)chapter->first, (int)chapter->last);
    ts_player_go_to(self->rival, step);
}

static void ts_compare_changed(TsFollower *follower, const TsPlayerState *state, TsChanges changes)
{
    TsCompare *self = TS_COMPARE(follower);
    if (changes & TS_CHANGED_STORYBOARD)
        forget_parting(self);
    else if (changes & TS_CHANGED_STEP && ts_compare_get_rival(self)->timeline)
        keep_pace(self, state);
    self->step = state->step;
}

TsCompare *ts_compare_new(TsPlayer *player, TsLoader *subject, TsLoader *rival)
{
    TsCompare *self = g_object_new(TS_TYPE_COMPARE, NULL);
    ts_follower_set_player(self, player);
    self->subject = g_object_ref(subject);
    self->loader = g_object_ref(rival);
    g_object_bind_property(player, "dark", self->rival, "dark", G_BINDING_SYNC_CREATE);
    g_object_bind_property(player, "show-all", self->rival, "show-all", G_BINDING_SYNC_CREATE);
    g_signal_connect_object(rival, "loaded", G_CALLBACK(on_rival_loaded), self, G_CONNECT_SWAPPED);
    return self;
}

static gboolean ts_compare_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(TS_COMPARE(widget)->left));
}

static void ts_compare_dispose(GObject *object)
{
    TsCompare *self = TS_COMPARE(object);
    ts_cancel(&self->cancellable);
    g_clear_object(&self->subject);
    g_clear_object(&self->loader);
    g_clear_object(&self->rival);
    g_clear_object(&self->rival_action);
    g_clear_object(&self->part_action);
    g_clear_pointer(&self->original, ts_source_unref);
    G_OBJECT_CLASS(ts_compare_parent_class)->dispose(object);
}

static void ts_compare_class_init(TsCompareClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_compare_dispose;
    widget_class->grab_focus = ts_compare_grab_focus;
    TS_FOLLOWER_CLASS(class)->changed = ts_compare_changed;
    g_type_ensure(TS_TYPE_COMPARE_SIDE);
    ts_follower_class_set_template(class, "compare", TS_UI_RESOURCE("pages/compare.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsCompare, verdict);
    gtk_widget_class_bind_template_child(widget_class, TsCompare, views);
    gtk_widget_class_bind_template_child(widget_class, TsCompare, rivals);
    gtk_widget_class_bind_template_child(widget_class, TsCompare, left);
    gtk_widget_class_bind_template_child(widget_class, TsCompare, right);
}

static void ts_compare_init(TsCompare *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rival = g_object_new(TS_TYPE_PLAYER, NULL);
    ts_follower_set_player(self->right, self->rival);
    ts_menu_attach(self->views, "enlarging");
    gtk_menu_button_set_create_popup_func(self->rivals, create_rivals_menu, self, NULL);

    self->rival_action =
        g_simple_action_new_stateful("rival", G_VARIANT_TYPE_STRING, g_variant_new_string(""));
    self->part_action = g_simple_action_new("part", NULL);
    g_signal_connect_swapped(self->rival_action, "change-state", G_CALLBACK(choose_rival), self);
    g_signal_connect_swapped(self->part_action, "activate", G_CALLBACK(go_to_parting), self);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->rival_action));
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(self->part_action));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "compare", G_ACTION_GROUP(actions));
}
