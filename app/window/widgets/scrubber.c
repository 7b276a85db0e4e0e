/* Part of the bar is shared equally among the phases and the rest by their lengths, so that a phase
 * of one step can be hit beside one of ten thousand. */
#include "app/window/widgets/scrubber.h"

#include "app/window/widgets/drawing.h"

#include <math.h>

#define EQUAL_SHARE 0.55
#define GAP 4.0
#define BAR_MIDDLE 12.0
#define BAR_HEIGHT 8.0
#define KNOB_RADIUS 10.0
#define MAX_MARKS 60

struct _TsScrubber {
    TsFollower parent_instance;
    GArray *marks; /* The steps that spill, hoist or fail; empty if there are too many to show. */
};

G_DEFINE_FINAL_TYPE(TsScrubber, ts_scrubber, TS_TYPE_FOLLOWER)

static PangoLayout *counter_layout(TsScrubber *self, guint step)
{
    guint last = ts_follower_get_state(self)->timeline->n_steps - 1;
    g_autofree char *text = g_strdup_printf(_("Step %u of %u"), step, last);
    return gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
}

/* The bar ends where the counter would start at its widest. */
static double bar_length(TsScrubber *self)
{
    guint last = ts_follower_get_state(self)->timeline->n_steps - 1;
    g_autoptr(PangoLayout) widest = counter_layout(self, last);
    int width;
    pango_layout_get_pixel_size(widest, &width, NULL);
    return MAX(1, gtk_widget_get_width(GTK_WIDGET(self)) - width - 4 * KNOB_RADIUS);
}

/* Where a chapter starts, from 0 to 1. One past the last starts at 1. */
static double chapter_start(const TsTimeline *timeline, guint index)
{
    guint n_chapters = timeline->chapters->len;
    guint first = index < n_chapters ? ts_chapter(timeline, index)->first : timeline->n_steps;
    return EQUAL_SHARE * index / n_chapters + (1 - EQUAL_SHARE) * first / timeline->n_steps;
}

/* The middle of the step's share of its chapter. */
static double step_position(const TsTimeline *timeline, guint step)
{
    guint index = ts_timeline_chapter_of(timeline, step);
    const TsChapter *chapter = ts_chapter(timeline, index);
    double along = (step - chapter->first + 0.5) / (chapter->last - chapter->first + 1);
    if (step == 0 || step == timeline->n_steps - 1)
        along = step ? 1 : 0;
    return adw_lerp(chapter_start(timeline, index), chapter_start(timeline, index + 1), along);
}

static guint step_at(TsScrubber *self, double x)
{
    const TsTimeline *timeline = ts_follower_get_state(self)->timeline;
    double position = CLAMP((x - KNOB_RADIUS) / bar_length(self), 0, 1);
    guint index = 0;
    while (index + 1 < timeline->chapters->len && chapter_start(timeline, index + 1) <= position)
        index++;
    const TsChapter *chapter = ts_chapter(timeline, index);
    double start = chapter_start(timeline, index);
    double along = (position - start) / (chapter_start(timeline, index + 1) - start);
    return MIN(chapter->first + (guint)(along * (chapter->last - chapter->first + 1)),
               chapter->last);
}

static TsBox chapter_bar(const TsTimeline *timeline, guint index, double length)
{
    double left = round(KNOB_RADIUS + length * chapter_start(timeline, index));
    double right = round(KNOB_RADIUS + length * chapter_start(timeline, index + 1));
    return (TsBox){left, BAR_MIDDLE - BAR_HEIGHT / 2, MAX(right - left - GAP, 1), BAR_HEIGHT};
}

static void draw_chapter(TsScrubber *self, GtkSnapshot *snapshot, guint index, double length,
                         double knob)
{
    const TsPlayerState *state = ts_follower_get_state(self);
    const TsChapter *chapter = ts_chapter(state->timeline, index);
    TsBox bar = chapter_bar(state->timeline, index, length);
    TsBox done = {bar.x, bar.y, MIN(knob - bar.x, bar.width), bar.height};
    gboolean is_second_run = chapter->run != state->timeline->runs[0];
    if (done.width < bar.width)
        ts_draw_box(snapshot, bar, BAR_HEIGHT, ts_colour_fade(state->theme->text, 0.16));
    if (done.width > 0)
        ts_draw_box(snapshot, done, BAR_HEIGHT,
                    state->theme->tones[is_second_run ? TS_TONE_GOOD : TS_TONE_ACCENT]);
}

/* Returns where the name ends. With a negative `room` it is not shortened. */
static double draw_name(TsScrubber *self, GtkSnapshot *snapshot, guint index, double x, double room,
                        TsColour colour)
{
    const TsPhase *phase = ts_chapter(ts_follower_get_state(self)->timeline, index)->phase;
    g_autoptr(PangoLayout) name =
        gtk_widget_create_pango_layout(GTK_WIDGET(self), _(phase->short_title));
    pango_layout_set_width(name, pango_units_from_double(room));
    pango_layout_set_ellipsize(name, PANGO_ELLIPSIZE_END);
    ts_draw_layout(snapshot, name, (TsPoint){x, BAR_MIDDLE + KNOB_RADIUS}, colour);
    int width;
    pango_layout_get_pixel_size(name, &width, NULL);
    return x + width;
}

/* The current phase is named in full, and the others where there is room. */
static void draw_names(TsScrubber *self, GtkSnapshot *snapshot, double length)
{
    const TsPlayerState *state = ts_follower_get_state(self);
    guint current = ts_timeline_chapter_of(state->timeline, state->step);
    double taken = 0;
    for (guint i = 0; i < state->timeline->chapters->len; i++) {
        TsBox bar = chapter_bar(state->timeline, i, length);
        if (i == current)
            taken = GAP + draw_name(self, snapshot, i, bar.x, -1, state->theme->text);
        else if (bar.x >= taken && bar.width >= 2.8 * ts_font_size(self))
            draw_name(self, snapshot, i, bar.x, bar.width, state->theme->dim_text);
    }
}

static void draw_disc(GtkSnapshot *snapshot, double x, double radius, TsColour colour)
{
    ts_draw_box(snapshot, (TsBox){x - radius, BAR_MIDDLE - radius, 2 * radius, 2 * radius}, radius,
                colour);
}

static void draw_marks(TsScrubber *self, GtkSnapshot *snapshot, double length)
{
    const TsPlayerState *state = ts_follower_get_state(self);
    for (guint i = 0; i < self->marks->len; i++) {
        guint step = g_array_index(self->marks, guint, i);
        if (state->predicting && step > state->step)
            return;
        gboolean fails = ts_timeline_step(state->timeline, step)->reason->flags & TS_STEP_FAILURE;
        double x = round(KNOB_RADIUS + length * step_position(state->timeline, step));
        ts_draw_box(snapshot, (TsBox){x - 2, BAR_MIDDLE - 8, 4, 16}, 2,
                    state->theme->tones[fails ? TS_TONE_BAD : TS_TONE_WARNING]);
    }
}

static void ts_scrubber_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    TsScrubber *self = TS_SCRUBBER(widget);
    const TsPlayerState *state = ts_follower_get_state(self);
    if (!state->timeline)
        return;
    double length = bar_length(self);
    double knob = round(KNOB_RADIUS + length * step_position(state->timeline, state->step));
    for (guint i = 0; i < state->timeline->chapters->len; i++)
        draw_chapter(self, snapshot, i, length, knob);
    draw_names(self, snapshot, length);
    draw_marks(self, snapshot, length);
    draw_disc(snapshot, knob, KNOB_RADIUS, state->theme->tones[TS_TONE_ACCENT]);
    draw_disc(snapshot, knob, KNOB_RADIUS - (gtk_widget_has_visible_focus(widget) ? 5 : 2),
              state->theme->background);

    g_autoptr(PangoLayout) counter = counter_layout(self, state->step);
    int width, height;
    pango_layout_get_pixel_size(counter, &width, &height);
    TsPoint at = {gtk_widget_get_width(widget) - width, BAR_MIDDLE - height / 2.0};
    ts_draw_layout(snapshot, counter, at, state->theme->dim_text);
}

static void ts_scrubber_measure(GtkWidget *widget, GtkOrientation orientation,
                                int for_size G_GNUC_UNUSED, int *minimum, int *natural,
                                int *minimum_baseline G_GNUC_UNUSED,
                                int *natural_baseline G_GNUC_UNUSED)
{
    double height = BAR_MIDDLE + KNOB_RADIUS + 1.4 * ts_font_size(widget);
    *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? (int)height : 200;
}

static void on_drag(TsScrubber *self, double unused_x G_GNUC_UNUSED, double unused_y G_GNUC_UNUSED,
                    GtkGesture *gesture)
{
    double x, y;
    if (!ts_follower_get_state(self)->timeline || !gtk_gesture_get_point(gesture, NULL, &x, &y))
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    ts_player_go_to(ts_follower_get_player(self), step_at(self, x));
}

static gboolean on_scroll(TsScrubber *self, double dx G_GNUC_UNUSED, double dy)
{
    ts_player_advance(ts_follower_get_player(self), dy > 0 ? TS_FORWARD : TS_BACK);
    return GDK_EVENT_STOP;
}

static gboolean ts_scrubber_query_tooltip(GtkWidget *widget, int x, int y G_GNUC_UNUSED,
                                          gboolean by_keyboard, GtkTooltip *tooltip)
{
    const TsPlayerState *state = ts_follower_get_state(widget);
    if (!state->timeline || by_keyboard)
        return FALSE;
    guint number = step_at(TS_SCRUBBER(widget), x);
    const TsStep *step = ts_timeline_step(state->timeline, number);
    g_autoptr(TsWords) headline = ts_step_headline(step);
    gboolean is_secret = state->predicting && number > state->step;
    g_autofree char *text =
        g_strdup_printf("%u · %s%s%s", number, _(step->phase->title), is_secret ? "" : "\n",
                        is_secret ? "" : headline->text->str);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void find_marks(TsScrubber *self, const TsTimeline *timeline)
{
    const TsStepFlags notable = TS_STEP_SPILL | TS_STEP_HOIST | TS_STEP_FAILURE;
    guint step = 0;
    while (self->marks->len <= MAX_MARKS &&
           (step = ts_place_with_flags(timeline, step, TS_FORWARD, notable)) != TS_NO_STEP)
        g_array_append_val(self->marks, step);
    if (self->marks->len > MAX_MARKS)
        g_array_set_size(self->marks, 0);
}

static void ts_scrubber_changed(TsFollower *follower, const TsPlayerState *state, TsChanges changes)
{
    TsScrubber *self = TS_SCRUBBER(follower);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (changes & TS_CHANGED_STORYBOARD)
        g_array_set_size(self->marks, 0);
    if (!state->timeline)
        return;
    if (changes & TS_CHANGED_STORYBOARD)
        find_marks(self, state->timeline);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
                                   state->timeline->n_steps - 1.0,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, (double)state->step, -1);
}

static void ts_scrubber_finalize(GObject *object)
{
    g_array_unref(TS_SCRUBBER(object)->marks);
    G_OBJECT_CLASS(ts_scrubber_parent_class)->finalize(object);
}

static void ts_scrubber_class_init(TsScrubberClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ts_scrubber_finalize;
    widget_class->measure = ts_scrubber_measure;
    widget_class->snapshot = ts_scrubber_snapshot;
    widget_class->query_tooltip = ts_scrubber_query_tooltip;
    TS_FOLLOWER_CLASS(class)->changed = ts_scrubber_changed;
    gtk_widget_class_set_css_name(widget_class, "scrubber");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void ts_scrubber_init(TsScrubber *self)
{
    self->marks = g_array_new(FALSE, FALSE, sizeof(guint));
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Timeline"), -1);

    GtkGesture *drag = gtk_gesture_drag_new();
    ts_watch(self, drag, "drag-begin", G_CALLBACK(on_drag), self);
    ts_watch(self, drag, "drag-update", G_CALLBACK(on_drag), self);
    GtkEventController *wheel = gtk_event_controller_scroll_new(
        GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    ts_watch(self, wheel, "scroll", G_CALLBACK(on_scroll), self);
}
