#include "app/window/panels/transport.h"

#include "app/window/menus.h"
#include "app/window/widgets/scrubber.h"

struct _TsTransport {
    TsFollower parent_instance;
    GtkButton *play;
    GtkMenuButton *more;
    GtkStack *stack;
    GtkWidget *last, *scrubber, *answers;
    GtkBox *choices;
};

G_DEFINE_FINAL_TYPE(TsTransport, ts_transport, TS_TYPE_FOLLOWER)

static void show_choices(TsTransport *self, const TsQuestion *question)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    gboolean had_focus = focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->stack));
    gtk_stack_set_visible_child(self->stack, question ? self->answers : self->scrubber);
    /* The answers need their room. */
    gtk_widget_set_visible(self->last, !question);
    gtk_widget_set_visible(GTK_WIDGET(self->more), !question);
    if (question)
        gtk_accessible_update_property(GTK_ACCESSIBLE(self->choices), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       question->prompt->text->str, -1);
    if (had_focus)
        gtk_widget_grab_focus(GTK_WIDGET(self));

    GtkWidget *button;
    while ((button = gtk_widget_get_first_child(GTK_WIDGET(self->choices))))
        gtk_box_remove(self->choices, button);
    for (guint i = 0; question && i < question->choices->len; i++) {
        const TsChoice *choice = g_ptr_array_index(question->choices, i);
        button = gtk_button_new_with_label(choice->label->text->str);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", i);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.answer");
        gtk_box_append(self->choices, button);
    }
}

/* Choices stay marked once they have been tried. */
static void mark_answer(TsTransport *self, const TsPlayerState *state)
{
    GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->choices));
    for (guint i = 0; g_ptr_array_index(state->question->choices, i) != state->answer; i++)
        button = gtk_widget_get_next_sibling(button);
    gboolean is_right = state->answer->is_right;
    g_autofree char *label =
        g_strconcat(is_right ? "✓ " : "✗ ", state->answer->label->text->str, NULL);
    gtk_button_set_label(GTK_BUTTON(button), label);
    gtk_widget_add_css_class(button, is_right ? "right" : "wrong");
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   state->answer->reply->text->str, -1);
}

static void ts_transport_changed(TsFollower *follower, const TsPlayerState *state,
                                 TsChanges changes)
{
    TsTransport *self = TS_TRANSPORT(follower);
    if (changes & TS_CHANGED_OPTIONS)
        gtk_button_set_icon_name(self->play, state->playing ? "media-playback-pause-symbolic"
                                                            : "media-playback-start-symbolic");
    if (changes & TS_CHANGED_QUESTION)
        show_choices(self, state->question);
    if (changes & TS_CHANGED_ANSWER && state->answer)
        mark_answer(self, state);
}

/* The answers take the focus as a whole: a ring round the first would look like a hint. */
static gboolean ts_transport_grab_focus(GtkWidget *widget)
{
    TsTransport *self = TS_TRANSPORT(widget);
    return gtk_widget_grab_focus(ts_follower_get_state(self)->question ? GTK_WIDGET(self->choices)
                                                                       : self->scrubber);
}

static void ts_transport_class_init(TsTransportClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->grab_focus = ts_transport_grab_focus;
    TS_FOLLOWER_CLASS(class)->changed = ts_transport_changed;
    g_type_ensure(TS_TYPE_SCRUBBER);
    ts_follower_class_set_template(class, "transport", TS_UI_RESOURCE("panels/transport.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsTransport, play);
    gtk_widget_class_bind_template_child(widget_class, TsTransport, last);
    gtk_widget_class_bind_template_child(widget_class, TsTransport, more);
    gtk_widget_class_bind_template_child(widget_class, TsTransport, stack);
    gtk_widget_class_bind_template_child(widget_class, TsTransport, scrubber);
    gtk_widget_class_bind_template_child(widget_class, TsTransport, answers);
    gtk_widget_class_bind_template_child(widget_class, TsTransport, choices);
}

static void ts_transport_init(TsTransport *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ts_menu_attach(self->more, "stepping");
}
