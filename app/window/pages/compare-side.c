#include "app/window/pages/compare-side.h"

#include "app/window/panels/pane.h"
#include "app/window/widgets/narration.h"
#include "app/window/widgets/scrubber.h"

struct _TsCompareSide {
    TsFollower parent_instance;
    GtkLabel *rules, *totals;
    TsPane *pane;
    GtkWidget *scrubber;
    char *remark;
    const TsRun *run; /* The one that the labels are about. */
};

G_DEFINE_FINAL_TYPE(TsCompareSide, ts_compare_side, TS_TYPE_FOLLOWER)

static void add_item(GString *list, const char *item)
{
    g_string_append_printf(list, "%s%s", list->len ? "  ·  " : "", item);
}

static void update_labels(TsCompareSide *self)
{
    g_autoptr(GString) heading = g_string_new(self->remark);
    g_autoptr(GString) totals = g_string_new(NULL);
    const TsRun *run = self->run;
    if (run) {
        g_autofree char *rules = ts_run_describe_rules(run);
        add_item(heading, rules);
    }
    if (run && run->outcome != TS_OUTCOME_RIGHT)
        add_item(totals, run->outcome == TS_OUTCOME_WRONG ? _("wrong code") : _("rejected"));
    for (guint i = 0; run && run->outcome != TS_OUTCOME_REJECTED && i < run->totals->len; i++) {
        g_autofree char *figure = ts_total_describe(&g_array_index(run->totals, TsTotal, i));
        add_item(totals, figure);
    }
    gtk_label_set_text(self->rules, heading->str);
    gtk_label_set_text(self->totals, totals->str);
}

void ts_compare_side_set_remark(TsCompareSide *self, const char *remark)
{
    g_free(self->remark);
    self->remark = g_strdup(remark);
    update_labels(self);
}

void ts_compare_side_set_view(TsCompareSide *self, TsView view)
{
    if (view != ts_pane_get_view(self->pane))
        ts_pane_set_view(self->pane, view);
}

static void ts_compare_side_changed(TsFollower *follower, const TsPlayerState *state,
                                    TsChanges changes)
{
    TsCompareSide *self = TS_COMPARE_SIDE(follower);
    const TsRun *run = state->timeline ? ts_timeline_step(state->timeline, state->step)->run : NULL;
    if (run == self->run && !(changes & TS_CHANGED_STORYBOARD))
        return;
    self->run = run;
    update_labels(self);
}

static gboolean ts_compare_side_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(TS_COMPARE_SIDE(widget)->scrubber);
}

static void ts_compare_side_finalize(GObject *object)
{
    g_free(TS_COMPARE_SIDE(object)->remark);
    G_OBJECT_CLASS(ts_compare_side_parent_class)->finalize(object);
}

static void ts_compare_side_class_init(TsCompareSideClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ts_compare_side_finalize;
    widget_class->grab_focus = ts_compare_side_grab_focus;
    TS_FOLLOWER_CLASS(class)->changed = ts_compare_side_changed;
    g_type_ensure(TS_TYPE_NARRATION);
    g_type_ensure(TS_TYPE_PANE);
    g_type_ensure(TS_TYPE_SCRUBBER);
    ts_follower_class_set_template(class, "side", TS_UI_RESOURCE("pages/compare-side.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsCompareSide, rules);
    gtk_widget_class_bind_template_child(widget_class, TsCompareSide, totals);
    gtk_widget_class_bind_template_child(widget_class, TsCompareSide, pane);
    gtk_widget_class_bind_template_child(widget_class, TsCompareSide, scrubber);
}

static void ts_compare_side_init(TsCompareSide *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ts_pane_set_view(self->pane, TS_VIEW_RANGES);
}
