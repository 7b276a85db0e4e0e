#include "app/window/widgets/narration.h"

#include "app/window/widgets/drawing.h"

#include <math.h>

/* In ems. */
#define HEADLINE_SIZE 1.3
#define HEADLINE_HEIGHT 2.0
#define LINE_HEIGHT 1.42
#define LONG_EXPLANATION_WIDTH 135.0

#define SMALLEST_SCALE 0.7

struct _TsNarration {
    TsFollower parent_instance;
    TsWords *headline, *body; /* Both or neither. */
};

G_DEFINE_FINAL_TYPE(TsNarration, ts_narration, TS_TYPE_FOLLOWER)

/* A part of the words, fitted into its box. */
typedef struct {
    PangoLayout *layout;
    TsPoint origin;
} Part;

static Part fit(TsNarration *self, const TsWords *words, TsBox box, gboolean is_headline)
{
    PangoLayout *layout = ts_words_layout(self, words, ts_follower_get_state(self)->step);
    PangoContext *context = pango_layout_get_context(layout);
    g_autoptr(PangoFontDescription) font =
        pango_font_description_copy(pango_context_get_font_description(context));
    if (is_headline)
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, pango_units_from_double(box.width));
    pango_layout_set_height(layout, pango_units_from_double(MAX(box.height, 0)));

    double size = ts_font_size(self) * (is_headline ? HEADLINE_SIZE : 1);
    double smallest = size * SMALLEST_SCALE;
    do {
        pango_font_description_set_absolute_size(font, round(size) * PANGO_SCALE);
        pango_layout_set_font_description(layout, font);
        size *= 0.93;
    } while (pango_layout_is_ellipsized(layout) && size >= smallest);
    return (Part){layout, {box.x, box.y}};
}

static Part lay_out(TsNarration *self, const TsWords *words)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = gtk_widget_get_height(GTK_WIDGET(self));
    double top = HEADLINE_HEIGHT * ts_font_size(self);
    if (words == self->headline)
        return fit(self, words, (TsBox){0, 0, width, top}, TRUE);
    return fit(self, words, (TsBox){0, top, width, height - top}, FALSE);
}

static void draw_part(TsNarration *self, GtkSnapshot *snapshot, const TsWords *words)
{
    Part part = lay_out(self, words);
    ts_draw_layout(snapshot, part.layout, part.origin, ts_follower_get_state(self)->theme->text);
    g_object_unref(part.layout);
}

static void ts_narration_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    TsNarration *self = TS_NARRATION(widget);
    if (self->headline) {
        draw_part(self, snapshot, self->headline);
        draw_part(self, snapshot, self->body);
    }
}

static void on_click(TsNarration *self, int n_presses G_GNUC_UNUSED, double x, double y)
{
    if (!self->headline)
        return;
    const TsWords *words = y < HEADLINE_HEIGHT * ts_font_size(self) ? self->headline : self->body;
    Part part = lay_out(self, words);
    TsRef thing = ts_words_thing_at(words, part.layout, (TsPoint){x, y - part.origin.y});
    g_object_unref(part.layout);
    ts_player_pick(ts_follower_get_player(self), thing);
}

static gboolean ts_narration_query_tooltip(GtkWidget *widget, int x G_GNUC_UNUSED,
                                           int y G_GNUC_UNUSED, gboolean by_keyboard G_GNUC_UNUSED,
                                           GtkTooltip *tooltip)
{
    TsNarration *self = TS_NARRATION(widget);
    if (!self->body)
        return FALSE;
    g_autoptr(PangoLayout) layout = lay_out(self, self->body).layout;
    gtk_tooltip_set_text(tooltip, self->body->text->str);
    return pango_layout_is_ellipsized(layout);
}

static GtkSizeRequestMode ts_narration_get_request_mode(GtkWidget *widget G_GNUC_UNUSED)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void ts_narration_measure(GtkWidget *widget, GtkOrientation orientation, int width,
                                 int *minimum, int *natural, int *minimum_baseline G_GNUC_UNUSED,
                                 int *natural_baseline G_GNUC_UNUSED)
{
    if (orientation == GTK_ORIENTATION_HORIZONTAL)
        return;
    double em = ts_font_size(widget);
    double lines = width > 0 ? ceil(LONG_EXPLANATION_WIDTH * em / width) : 0;
    *minimum = *natural = (int)ceil(em * (HEADLINE_HEIGHT + LINE_HEIGHT * CLAMP(lines, 2, 3)));
}

char *ts_narration_get_text(TsNarration *self)
{
    if (!self->headline)
        return g_strdup("");
    return g_strconcat(self->headline->text->str, "\n", self->body->text->str, NULL);
}

static TsWords *word_reply(const TsChoice *answer)
{
    if (!answer)
        return ts_plain_words(_("Click your answer in a picture or below, or step on to see it."));
    g_autofree char *verdict = answer->is_right ? g_strdup_printf("✓ %s ", _("Right."))
                                                : g_strdup_printf("✗ %s ", _("Not this one."));
    TsWords *words = ts_plain_words(verdict);
    ts_words_add_words(words, answer->reply);
    return words;
}

static void forget_words(TsNarration *self)
{
    g_clear_pointer(&self->headline, ts_words_free);
    g_clear_pointer(&self->body, ts_words_free);
}

static void ts_narration_changed(TsFollower *follower, const TsPlayerState *state,
                                 TsChanges changes)
{
    TsNarration *self = TS_NARRATION(follower);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (!(changes & (TS_CHANGED_STEP | TS_CHANGED_ANSWER)))
        return;

    forget_words(self);
    if (state->question) {
        self->headline = ts_words_new(NULL);
        ts_words_add_words(self->headline, state->question->prompt);
        self->body = word_reply(state->answer);
    } else if (state->timeline) {
        self->headline = ts_step_headline(ts_timeline_step(state->timeline, state->step));
        self->body = ts_timeline_explanation(state->timeline, state->step);
    }

    /* Screen readers speak a change in the description of whatever has the focus. */
    g_autofree char *text = ts_narration_get_text(self);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
    if (focus && TS_IS_FOLLOWER(focus) && gtk_widget_get_mapped(GTK_WIDGET(self)) &&
        ts_follower_get_state(focus) == state)
        gtk_accessible_update_property(GTK_ACCESSIBLE(focus), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       text, -1);
}

static void ts_narration_finalize(GObject *object)
{
    forget_words(TS_NARRATION(object));
    G_OBJECT_CLASS(ts_narration_parent_class)->finalize(object);
}

static void ts_narration_class_init(TsNarrationClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ts_narration_finalize;
    widget_class->get_request_mode = ts_narration_get_request_mode;
    widget_class->measure = ts_narration_measure;
    widget_class->snapshot = ts_narration_snapshot;
    widget_class->query_tooltip = ts_narration_query_tooltip;
    TS_FOLLOWER_CLASS(class)->changed = ts_narration_changed;
    gtk_widget_class_set_css_name(widget_class, "narration");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
}

static void ts_narration_init(TsNarration *self)
{
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    ts_watch(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_click), self);
}
