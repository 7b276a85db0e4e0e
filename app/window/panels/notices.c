#include "app/window/panels/notices.h"

struct _TsNotices {
    TsFollower parent_instance;
    GtkWidget *lesson, *failure, *why, *offer;
    GtkLabel *lesson_text, *failure_text;
};

G_DEFINE_FINAL_TYPE(TsNotices, ts_notices, TS_TYPE_FOLLOWER)

/* The point of a lesson is the answer to its questions. */
static void show_lesson(TsNotices *self)
{
    gtk_widget_set_visible(self->lesson, *gtk_label_get_text(self->lesson_text) &&
                                             !ts_follower_get_state(self)->predicting);
}

void ts_notices_set_lesson(TsNotices *self, const TsLesson *lesson)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    if (lesson && lesson->point && *lesson->point) {
        g_autofree char *point = g_markup_escape_text(_(lesson->point), -1);
        g_string_append_printf(markup, "%s  ", point);
    }
    if (lesson && lesson->question && *lesson->question) {
        g_autofree char *task =
            g_markup_printf_escaped("<b>%s</b>\u00a0%s", _("Try:"), _(lesson->question));
        g_string_append(markup, task);
    }
    gtk_label_set_markup(self->lesson_text, markup->str);
    show_lesson(self);
}

static const char *describe_outcome(const TsTimeline *timeline)
{
    if (timeline->runs[0]->outcome == TS_OUTCOME_REJECTED)
        return timeline->improved_would_accept
                   ? _("These rules reject the function. The improved rules accept it.")
                   : _("These rules reject the function.");
    if (timeline->runs[0]->outcome == TS_OUTCOME_WRONG)
        return timeline->n_runs > 1 ? _("These rules give wrong code, so the steps go on under the "
                                        "improved rules.")
                                    : _("These rules give wrong code.");
    return NULL;
}

static void ts_notices_changed(TsFollower *follower, const TsPlayerState *state, TsChanges changes)
{
    TsNotices *self = TS_NOTICES(follower);
    if (!(changes & (TS_CHANGED_STORYBOARD | TS_CHANGED_OPTIONS)))
        return;
    show_lesson(self);
    const TsTimeline *timeline = state->timeline;
    /* The outcome would give away the answer to a question. */
    const char *outcome = timeline && !state->predicting ? describe_outcome(timeline) : NULL;
    const char *warning = timeline ? state->storyboard->warning : NULL;
    gtk_widget_set_visible(self->failure, outcome || warning);
    gtk_label_set_text(self->failure_text, outcome ? outcome : warning);
    gtk_widget_set_visible(self->why, outcome != NULL);
    gtk_widget_set_visible(self->offer, outcome && timeline->improved_would_accept);
}

static void ts_notices_class_init(TsNoticesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    TS_FOLLOWER_CLASS(class)->changed = ts_notices_changed;
    ts_follower_class_set_template(class, "notices", TS_UI_RESOURCE("panels/notices.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsNotices, lesson);
    gtk_widget_class_bind_template_child(widget_class, TsNotices, lesson_text);
    gtk_widget_class_bind_template_child(widget_class, TsNotices, failure);
    gtk_widget_class_bind_template_child(widget_class, TsNotices, failure_text);
    gtk_widget_class_bind_template_child(widget_class, TsNotices, why);
    gtk_widget_class_bind_template_child(widget_class, TsNotices, offer);
}

static void ts_notices_init(TsNotices *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
