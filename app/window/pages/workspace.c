#include "app/window/pages/workspace.h"

#include "app/window/panels/algorithm.h"
#include "app/window/panels/outline.h"
#include "app/window/panels/pane.h"
#include "app/window/panels/transport.h"
#include "app/window/widgets/narration.h"

struct _TsWorkspace {
    TsFollower parent_instance;
    GtkWidget *caption, *editor_place, *sidebar, *pictures, *column, *transport;
    GtkWidget *ranges, *cfg, *tiles;
    GtkWidget *problem;
    GtkButton *problem_button;
    GtkLabel *title, *rules, *problem_text;
    TsFinder *finder;
    TsNotices *notices;
    const TsRun *run; /* The one that the caption is about. */
};

G_DEFINE_FINAL_TYPE(TsWorkspace, ts_workspace, TS_TYPE_FOLLOWER)

void ts_workspace_arrange(TsWorkspace *self, const TsArrangement *arrangement)
{
    gboolean cfg = arrangement->views[TS_VIEW_CFG], tiles = arrangement->views[TS_VIEW_TILES];
    gtk_widget_set_css_classes(
        GTK_WIDGET(self), (const char *[]){arrangement->presenting ? "presenting" : NULL, NULL});
    gtk_widget_set_visible(self->caption, arrangement->presenting);
    gtk_widget_set_visible(GTK_WIDGET(self->notices), !arrangement->presenting);
    gtk_widget_set_visible(self->editor_place, arrangement->editor);
    gtk_widget_set_visible(self->sidebar, arrangement->sidebar);
    gtk_widget_set_visible(self->cfg, cfg);
    gtk_widget_set_visible(self->tiles, tiles);
    gtk_widget_set_visible(self->column, cfg || tiles);
    gtk_widget_set_visible(self->ranges, arrangement->views[TS_VIEW_RANGES] || !(cfg || tiles));
}

void ts_workspace_set_editor(TsWorkspace *self, TsEditor *editor)
{
    adw_bin_set_child(ADW_BIN(self->editor_place), GTK_WIDGET(editor));
}

void ts_workspace_set_problem(TsWorkspace *self, const char *message, const char *button,
                              const char *action)
{
    gtk_widget_set_visible(self->problem, message != NULL);
    gtk_label_set_text(self->problem_text, message);
    gtk_widget_set_visible(GTK_WIDGET(self->problem_button), button != NULL);
    gtk_button_set_label(self->problem_button, button ? button : "");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->problem_button), action);
}

TsFinder *ts_workspace_get_finder(TsWorkspace *self)
{
    return self->finder;
}

TsNotices *ts_workspace_get_notices(TsWorkspace *self)
{
    return self->notices;
}

static void ts_workspace_changed(TsFollower *follower, const TsPlayerState *state,
                                 TsChanges changes)
{
    TsWorkspace *self = TS_WORKSPACE(follower);
    gtk_widget_set_visible(self->pictures, state->timeline != NULL);
    const TsRun *run = state->timeline ? ts_timeline_step(state->timeline, state->step)->run : NULL;
    if (run && (run != self->run || changes & (TS_CHANGED_STORYBOARD | TS_CHANGED_OPTIONS))) {
        g_autofree char *rules = ts_run_describe_rules(run);
        gtk_label_set_text(self->title,
                           state->predicting ? state->storyboard->name : state->storyboard->title);
        gtk_label_set_text(self->rules, rules);
    }
    self->run = run;
}

static gboolean ts_workspace_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(TS_WORKSPACE(widget)->transport);
}

static void take_focus(GtkWidget *widget, const char *action G_GNUC_UNUSED,
                       GVariant *parameter G_GNUC_UNUSED)
{
    gtk_widget_grab_focus(widget);
}

static void ts_workspace_class_init(TsWorkspaceClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->grab_focus = ts_workspace_grab_focus;
    TS_FOLLOWER_CLASS(class)->changed = ts_workspace_changed;
    g_type_ensure(TS_TYPE_ALGORITHM);
    g_type_ensure(TS_TYPE_FINDER);
    g_type_ensure(TS_TYPE_NARRATION);
    g_type_ensure(TS_TYPE_NOTICES);
    g_type_ensure(TS_TYPE_OUTLINE);
    g_type_ensure(TS_TYPE_PANE);
    g_type_ensure(TS_TYPE_TRANSPORT);
    ts_follower_class_set_template(class, "workspace", TS_UI_RESOURCE("pages/workspace.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, caption);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, title);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, rules);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, editor_place);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, sidebar);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, finder);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, notices);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, problem);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, problem_text);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, problem_button);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, pictures);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, column);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, ranges);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, cfg);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, tiles);
    gtk_widget_class_bind_template_child(widget_class, TsWorkspace, transport);
    gtk_widget_class_install_action(widget_class, "workspace.focus", NULL, take_focus);
}

static void ts_workspace_init(TsWorkspace *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ts_pane_set_view(TS_PANE(self->ranges), TS_VIEW_RANGES);
    ts_pane_set_view(TS_PANE(self->cfg), TS_VIEW_CFG);
    ts_pane_set_view(TS_PANE(self->tiles), TS_VIEW_TILES);
}
