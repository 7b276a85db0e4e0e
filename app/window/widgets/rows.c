#include "app/window/widgets/rows.h"

#include "app/window/widgets/drawing.h"

#include <math.h>

#define INSET 8.0
#define PADDING 7.0

struct _TsRows {
    TsScrollable parent_instance;
    TsRowFunc describe;
    gpointer data;
    guint n_rows, n_reserved;
    guint current, cursor, hovered;
    guint target; /* Still to be scrolled to. */
    int height;
};

G_DEFINE_FINAL_TYPE(TsRows, ts_rows, TS_TYPE_SCROLLABLE)

static guint activated_signal;

static gboolean is_interactive(TsRows *self)
{
    return gtk_widget_get_focusable(GTK_WIDGET(self));
}

static double row_height(TsRows *self)
{
    return round(ts_font_size(self) * (is_interactive(self) ? 1.95 : 1.7));
}

static double row_top(TsRows *self, guint index)
{
    return index * row_height(self) - ts_scrollable_get_offset(self).y;
}

static guint row_at(TsRows *self, double y)
{
    double index = floor((y + ts_scrollable_get_offset(self).y) / row_height(self));
    return index >= 0 && index < self->n_rows ? (guint)index : TS_NO_ROW;
}

/* A row, ready to draw. */
typedef struct {
    TsRow row;
    PangoLayout *layout;
    TsPoint origin;
} Line;

static void line_clear(Line *line)
{
    ts_words_free(line->row.words);
    g_object_unref(line->layout);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)

static Line lay_out(TsRows *self, guint index)
{
    Line line = {.row.step = ts_follower_get_state(self)->step};
    self->describe(self->data, index, &line.row);
    double em = ts_font_size(self);
    line.origin.x = INSET + PADDING + (line.row.marker || line.row.indented ? 1.35 * em : 0) +
                    (line.row.indented ? 0.6 * em : 0);
    line.layout = ts_words_layout(self, line.row.words, line.row.step);
    if (line.row.bold)
        pango_attr_list_insert(pango_layout_get_attributes(line.layout),
                               pango_attr_weight_new(PANGO_WEIGHT_BOLD));

    double room = gtk_widget_get_width(GTK_WIDGET(self)) - line.origin.x - INSET - PADDING / 2;
    pango_layout_set_single_paragraph_mode(line.layout, TRUE);
    pango_layout_set_ellipsize(line.layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(line.layout, pango_units_from_double(MAX(room, 1)));
    /* By the baseline, which a fallback font does not move. */
    line.origin.y = row_top(self, index) + row_height(self) / 2 + 0.35 * em -
                    pango_units_to_double(pango_layout_get_baseline(line.layout));
    return line;
}

static void draw_marker(TsRows *self, GtkSnapshot *snapshot, const Line *line, TsColour colour)
{
    g_autoptr(PangoLayout) marker =
        gtk_widget_create_pango_layout(GTK_WIDGET(self), line->row.marker);
    int drop = pango_layout_get_baseline(line->layout) - pango_layout_get_baseline(marker);
    TsPoint at = {line->origin.x - 1.35 * ts_font_size(self),
                  line->origin.y + pango_units_to_double(drop)};
    ts_draw_layout(snapshot, marker, at, colour);
}

static gboolean is_colour(PangoAttribute *attribute, gpointer data G_GNUC_UNUSED)
{
    return attribute->klass->type == PANGO_ATTR_FOREGROUND;
}

static void draw_row(TsRows *self, GtkSnapshot *snapshot, guint index)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const TsTheme *theme = ts_follower_get_state(self)->theme;
    g_auto(Line) line = lay_out(self, index);
    TsColour text = line.row.dim ? theme->dim_text : theme->text;
    TsColour marker = line.row.tone ? theme->tones[line.row.tone] : theme->dim_text;
    TsColour background = 0;

    if (index == self->current && is_interactive(self)) {
        background = theme->tones[TS_TONE_ACCENT];
        text = marker = theme->on_colour;
        pango_attr_list_unref(
            pango_attr_list_filter(pango_layout_get_attributes(line.layout), is_colour, NULL));
        pango_layout_context_changed(line.layout);
    } else if (index == self->current) {
        background = theme->highlight;
    } else if (index == self->cursor && gtk_widget_has_visible_focus(widget)) {
        background = theme->selection;
    } else if (index == self->hovered && is_interactive(self)) {
        background = ts_colour_fade(theme->text, 0.07);
    }
    TsBox box = {INSET, row_top(self, index), gtk_widget_get_width(widget) - 2 * INSET,
                 row_height(self)};
    if (background && box.width > 0)
        ts_draw_box(snapshot, box, 6, background);
    if (line.row.marker)
        draw_marker(self, snapshot, &line, marker);
    ts_draw_layout(snapshot, line.layout, line.origin, text);
}

static void ts_rows_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    TsRows *self = TS_ROWS(widget);
    int height = gtk_widget_get_height(widget);
    for (guint i = row_at(self, 0); i < self->n_rows && row_top(self, i) < height; i++)
        draw_row(self, snapshot, i);
}

static void ts_rows_measure(GtkWidget *widget, GtkOrientation orientation,
                            int for_size G_GNUC_UNUSED, int *minimum, int *natural,
                            int *minimum_baseline G_GNUC_UNUSED,
                            int *natural_baseline G_GNUC_UNUSED)
{
    TsRows *self = TS_ROWS(widget);
    *minimum = 0;
    *natural = orientation == GTK_ORIENTATION_VERTICAL ? self->n_reserved * row_height(self) : 0;
}

static void update_geometry(TsRows *self)
{
    int height = gtk_widget_get_height(GTK_WIDGET(self));
    double row = row_height(self);
    ts_scrollable_set_extent(self, 0, self->n_rows * row);
    if (self->target < self->n_rows) {
        double offset = ts_scrollable_get_offset(self).y;
        offset = ts_offset_showing(offset, height, self->target * row, row, 2 * row);
        ts_scrollable_set_offset(self, (TsPoint){0, offset});
    }
    self->target = TS_NO_ROW;
}

static void ts_rows_size_allocate(GtkWidget *widget, int width G_GNUC_UNUSED, int height,
                                  int baseline G_GNUC_UNUSED)
{
    TsRows *self = TS_ROWS(widget);
    if (height != self->height)
        self->target = self->cursor;
    self->height = height;
    update_geometry(self);
}

static void invalidate(TsRows *self)
{
    if (!ts_scrollable_defer(self))
        update_geometry(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void move_cursor(TsRows *self, guint index)
{
    self->cursor = self->target = index;
    invalidate(self);
    if (index < self->n_rows && gtk_widget_has_focus(GTK_WIDGET(self))) {
        g_auto(Line) line = lay_out(self, index);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       line.row.words->text->str, -1);
    }
}

void ts_rows_set_source(TsRows *self, TsRowFunc describe, gpointer data)
{
    self->describe = describe;
    self->data = data;
}

void ts_rows_update(TsRows *self, guint n_rows, guint current)
{
    self->n_rows = n_rows;
    self->current = current;
    move_cursor(self, current);
}

void ts_rows_extend(TsRows *self, guint n_rows)
{
    self->n_rows = n_rows;
    invalidate(self);
}

void ts_rows_reserve(TsRows *self, guint n_rows)
{
    self->n_reserved = n_rows;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void on_click(TsRows *self, int n_presses G_GNUC_UNUSED, double x, double y)
{
    guint index = row_at(self, y);
    if (index == TS_NO_ROW)
        return;
    if (is_interactive(self)) {
        g_signal_emit(self, activated_signal, 0, index);
        return;
    }
    g_auto(Line) line = lay_out(self, index);
    TsPoint point = {x - line.origin.x, y - line.origin.y};
    ts_player_pick(ts_follower_get_player(self),
                   ts_words_thing_at(line.row.words, line.layout, point));
}

static gboolean on_key(TsRows *self, guint key)
{
    gboolean has_cursor = self->cursor < self->n_rows;
    if (key == GDK_KEY_Down && (has_cursor ? self->cursor + 1 : 0) < self->n_rows)
        move_cursor(self, has_cursor ? self->cursor + 1 : 0);
    else if (key == GDK_KEY_Up && has_cursor && self->cursor > 0)
        move_cursor(self, self->cursor - 1);
    else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && has_cursor)
        g_signal_emit(self, activated_signal, 0, self->cursor);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static void hover(TsRows *self, guint index)
{
    if (index != self->hovered)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->hovered = index;
}

static void on_motion(TsRows *self, double x G_GNUC_UNUSED, double y)
{
    hover(self, row_at(self, y));
}

static void on_leave(TsRows *self)
{
    hover(self, TS_NO_ROW);
}

static void on_focus_enter(TsRows *self)
{
    if (self->cursor >= self->n_rows)
        move_cursor(self, 0);
}

static gboolean ts_rows_query_tooltip(GtkWidget *widget, int x G_GNUC_UNUSED, int y,
                                      gboolean by_keyboard, GtkTooltip *tooltip)
{
    TsRows *self = TS_ROWS(widget);
    guint index = by_keyboard ? self->cursor : row_at(self, y);
    if (index >= self->n_rows)
        return FALSE;
    g_auto(Line) line = lay_out(self, index);
    gtk_tooltip_set_text(tooltip, line.row.words->text->str);
    return pango_layout_is_ellipsized(line.layout);
}

static void ts_rows_changed(TsFollower *self, const TsPlayerState *state G_GNUC_UNUSED,
                            TsChanges changes)
{
    if (changes & TS_CHANGED_OPTIONS)
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ts_rows_class_init(TsRowsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->measure = ts_rows_measure;
    widget_class->size_allocate = ts_rows_size_allocate;
    widget_class->snapshot = ts_rows_snapshot;
    widget_class->query_tooltip = ts_rows_query_tooltip;
    TS_FOLLOWER_CLASS(class)->changed = ts_rows_changed;
    gtk_widget_class_set_css_name(widget_class, "rows");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST);
    activated_signal = g_signal_new("activated", TS_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ts_rows_init(TsRows *self)
{
    self->current = self->cursor = self->hovered = self->target = TS_NO_ROW;
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);

    GtkEventController *motion = gtk_event_controller_motion_new();
    ts_watch(self, motion, "motion", G_CALLBACK(on_motion), self);
    ts_watch(self, motion, "leave", G_CALLBACK(on_leave), self);
    ts_watch(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_click), self);
    ts_watch(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
    ts_watch(self, gtk_event_controller_focus_new(), "enter", G_CALLBACK(on_focus_enter), self);
}
