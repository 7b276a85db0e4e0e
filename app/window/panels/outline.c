#include "app/window/panels/outline.h"

#include "app/window/widgets/drawing.h"

struct _TsOutline {
    TsFollower parent_instance;
    TsRows *rows;
    guint open;    /* The chapter whose steps are listed, under its own row. */
    guint n_steps; /* How many those are. The input is just a row of its own. */
};

G_DEFINE_FINAL_TYPE(TsOutline, ts_outline, TS_TYPE_FOLLOWER)

void ts_describe_step(const TsPlayerState *state, guint step, TsRow *row)
{
    row->step = step;
    if (state->predicting && step > state->step) {
        row->words = ts_plain_words("…");
        row->dim = TRUE;
        return;
    }
    const TsStep *decision = ts_timeline_step(state->timeline, step);
    row->words = ts_step_headline(decision);
    if (decision->reason->flags & TS_STEP_FAILURE) {
        row->marker = "✗";
        row->tone = TS_TONE_BAD;
    }
}

static void describe_chapter(TsOutline *self, guint index, TsRow *row)
{
    const TsPlayerState *state = ts_follower_get_state(self);
    const TsChapter *chapter = ts_chapter(state->timeline, index);
    const char *title = _(chapter->phase->title);
    gboolean is_second_run = chapter->run != state->timeline->runs[0];
    g_autofree char *again = is_second_run ? g_strdup_printf(_("Improved: %s"), title) : NULL;
    row->words = ts_plain_words(again ? again : title);
    row->bold = index == self->open;
    row->dim = index > self->open;
    row->marker = index == self->open && self->n_steps ? "▾" : "▸";
    if (index < self->open) {
        gboolean failed = ts_timeline_step(state->timeline, chapter->last) == chapter->run->failure;
        row->marker = failed ? "✗" : "✓";
        row->tone = failed ? TS_TONE_BAD : TS_TONE_GOOD;
    }
}

static gboolean is_step_row(TsOutline *self, guint index)
{
    return index > self->open && index <= self->open + self->n_steps;
}

static guint chapter_of_row(TsOutline *self, guint index)
{
    return index <= self->open ? index : index - self->n_steps;
}

static guint step_of_row(TsOutline *self, guint index)
{
    const TsTimeline *timeline = ts_follower_get_state(self)->timeline;
    if (is_step_row(self, index))
        return ts_chapter(timeline, self->open)->first + index - self->open - 1;
    return ts_chapter(timeline, chapter_of_row(self, index))->first;
}

static void describe(gpointer data, guint index, TsRow *row)
{
    TsOutline *self = data;
    row->indented = is_step_row(self, index);
    if (row->indented)
        ts_describe_step(ts_follower_get_state(self), step_of_row(self, index), row);
    else
        describe_chapter(self, chapter_of_row(self, index), row);
}

static void on_activated(TsOutline *self, guint index)
{
    ts_player_go_to(ts_follower_get_player(self), step_of_row(self, index));
}

static void ts_outline_changed(TsFollower *follower, const TsPlayerState *state, TsChanges changes)
{
    TsOutline *self = TS_OUTLINE(follower);
    if (!state->timeline) {
        ts_rows_update(self->rows, 0, TS_NO_ROW);
    } else if (changes & TS_CHANGED_STEP) {
        self->open = ts_timeline_chapter_of(state->timeline, state->step);
        const TsChapter *chapter = ts_chapter(state->timeline, self->open);
        self->n_steps = chapter->last ? chapter->last - chapter->first + 1 : 0;
        ts_rows_update(self->rows, state->timeline->chapters->len + self->n_steps,
                       self->n_steps ? self->open + 1 + state->step - chapter->first : self->open);
    }
}

static void ts_outline_class_init(TsOutlineClass *class)
{
    TS_FOLLOWER_CLASS(class)->changed = ts_outline_changed;
    g_type_ensure(TS_TYPE_ROWS);
    ts_follower_class_set_template(class, "outline", TS_UI_RESOURCE("panels/outline.ui"));
    gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), TsOutline, rows);
}

static void ts_outline_init(TsOutline *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ts_rows_set_source(self->rows, describe, self);
    g_signal_connect_swapped(self->rows, "activated", G_CALLBACK(on_activated), self);
}
