#include "app/window/panels/finder.h"

#include "app/window/model/cancel.h"
#include "app/window/model/search.h"
#include "app/window/panels/outline.h"

struct _TsFinder {
    TsFollower parent_instance;
    GtkLabel *title, *status;
    GtkWidget *entry;
    TsRows *rows;
    GCancellable *cancellable; /* While looking. */
    GArray *matches;
    guint chosen; /* The match that the user last went to. */
};

G_DEFINE_FINAL_TYPE(TsFinder, ts_finder, TS_TYPE_FOLLOWER)

static gboolean is_searching(TsFinder *self)
{
    return gtk_widget_get_visible(self->entry);
}

static const TsMatch *match_at(TsFinder *self, guint index)
{
    return &g_array_index(self->matches, TsMatch, index);
}

guint ts_finder_count_matches(TsFinder *self)
{
    return self->matches->len;
}

gboolean ts_finder_is_busy(TsFinder *self)
{
    return self->cancellable != NULL;
}

static void describe(gpointer data, guint index, TsRow *row)
{
    const TsMatch *match = match_at(data, index);
    if (match->thing.kind == TS_REF_NONE) {
        ts_describe_step(ts_follower_get_state(data), match->step, row);
        return;
    }
    row->step = match->step;
    row->bold = TRUE;
    row->words = ts_words_new(NULL);
    ts_words_add_ref(row->words, match->thing);
}

static int compare_steps(gconstpointer a, gconstpointer b)
{
    guint left = ((const TsMatch *)a)->step, right = ((const TsMatch *)b)->step;
    return (left > right) - (left < right);
}

static void update_rows(TsFinder *self)
{
    guint current = is_searching(self) ? self->chosen : TS_NO_ROW;
    TsMatch here = {.step = ts_follower_get_state(self)->step};
    if (!is_searching(self))
        g_array_binary_search(self->matches, &here, compare_steps, &current);
    ts_rows_update(self->rows, self->matches->len, current);
}

static void set_status(TsFinder *self, const char *status)
{
    gtk_label_set_text(self->status, status ? status : "");
    gtk_widget_set_visible(GTK_WIDGET(self->status), status != NULL);
}

static char *describe_matches(TsFinder *self)
{
    guint count = self->matches->len;
    if (count == 0)
        return g_strdup(is_searching(self) ? _("Nothing matches.") : _("No step concerns it."));
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u match", "%u matches", count), count);
}

static void on_found(gpointer data, const GArray *matches, gboolean are_last)
{
    TsFinder *self = data;
    g_array_append_vals(self->matches, matches->data, matches->len);
    /* The user may already be reading the first of them, so the list stays where it is. */
    if (self->matches->len > matches->len)
        ts_rows_extend(self->rows, self->matches->len);
    else
        update_rows(self);
    if (are_last) {
        g_autofree char *status = describe_matches(self);
        g_clear_object(&self->cancellable);
        set_status(self, status);
    }
}

static void stop_looking(TsFinder *self)
{
    ts_cancel(&self->cancellable);
    g_array_set_size(self->matches, 0);
    self->chosen = TS_NO_ROW;
}

static void update_title(TsFinder *self, const TsPlayerState *state)
{
    if (is_searching(self)) {
        gtk_label_set_text(self->title, _("Search"));
        gtk_widget_remove_css_class(GTK_WIDGET(self->title), "naming");
        return;
    }
    g_autoptr(TsWords) title = ts_words_new(state->timeline->runs[0]->function->module->source);
    TsRef thing = state->selection;
    TS_SAY(title, _("Steps about {0}"), thing.kind == TS_REF_LINE ? TS_OP(thing.op) : thing);
    gtk_label_set_text(self->title, title->text->str);
    gtk_widget_add_css_class(GTK_WIDGET(self->title), "naming");
}

static void look(TsFinder *self)
{
    const TsPlayerState *state = ts_follower_get_state(self);
    stop_looking(self);
    update_rows(self);
    set_status(self, NULL);
    gboolean wanted = state->timeline && (is_searching(self) || state->selection.kind);
    gtk_widget_set_visible(GTK_WIDGET(self), wanted);
    if (!wanted)
        return;

    update_title(self, state);
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->entry));
    if (is_searching(self) && !*text)
        return;
    self->cancellable = g_cancellable_new();
    set_status(self, _("Searching…"));
    if (is_searching(self))
        ts_search_text(state->storyboard, state->step, text, self->cancellable, on_found, self);
    else
        ts_search_fate(state->storyboard, state->step, state->selection, self->cancellable,
                       on_found, self);
}

static void on_activated(TsFinder *self, guint index)
{
    TsMatch match = *match_at(self, index);
    self->chosen = index;
    ts_player_go_to(ts_follower_get_player(self), match.step);
    if (is_searching(self))
        ts_player_reveal(ts_follower_get_player(self), match.thing);
    update_rows(self);
}

static void activate_next(TsFinder *self)
{
    if (self->matches->len > 0)
        on_activated(self, self->chosen == TS_NO_ROW ? 0 : (self->chosen + 1) % self->matches->len);
}

void ts_finder_start_search(TsFinder *self)
{
    gtk_widget_set_visible(self->entry, TRUE);
    look(self);
    /* An entry that is not on the screen would go on blinking over its selection, and warn. */
    if (gtk_widget_get_mapped(self->entry) && gtk_widget_grab_focus(self->entry))
        gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
}

void ts_finder_close(TsFinder *self)
{
    if (is_searching(self)) {
        gtk_widget_set_visible(self->entry, FALSE);
        look(self);
    } else {
        ts_player_pick(ts_follower_get_player(self), TS_NOTHING);
    }
    gtk_widget_activate_action(GTK_WIDGET(self), "workspace.focus", NULL);
}

static void ts_finder_changed(TsFollower *follower, const TsPlayerState *state G_GNUC_UNUSED,
                              TsChanges changes)
{
    TsFinder *self = TS_FINDER(follower);
    if (changes & (is_searching(self) ? TS_CHANGED_STORYBOARD : TS_CHANGED_SELECTION))
        look(self);
    else if (changes & TS_CHANGED_STEP)
        update_rows(self);
}

static void ts_finder_dispose(GObject *object)
{
    stop_looking(TS_FINDER(object));
    G_OBJECT_CLASS(ts_finder_parent_class)->dispose(object);
}

static void ts_finder_finalize(GObject *object)
{
    g_array_unref(TS_FINDER(object)->matches);
    G_OBJECT_CLASS(ts_finder_parent_class)->finalize(object);
}

static void ts_finder_class_init(TsFinderClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_finder_dispose;
    G_OBJECT_CLASS(class)->finalize = ts_finder_finalize;
    TS_FOLLOWER_CLASS(class)->changed = ts_finder_changed;
    g_type_ensure(TS_TYPE_ROWS);
    ts_follower_class_set_template(class, "finder", TS_UI_RESOURCE("panels/finder.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsFinder, title);
    gtk_widget_class_bind_template_child(widget_class, TsFinder, status);
    gtk_widget_class_bind_template_child(widget_class, TsFinder, entry);
    gtk_widget_class_bind_template_child(widget_class, TsFinder, rows);
    gtk_widget_class_bind_template_callback(widget_class, look);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    gtk_widget_class_bind_template_callback(widget_class, activate_next);
    gtk_widget_class_bind_template_callback(widget_class, ts_finder_close);
}

static void ts_finder_init(TsFinder *self)
{
    self->matches = g_array_new(FALSE, FALSE, sizeof(TsMatch));
    gtk_widget_init_template(GTK_WIDGET(self));
    ts_rows_set_source(self->rows, describe, self);
}
