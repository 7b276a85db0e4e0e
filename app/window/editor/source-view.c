#include "app/window/editor/source-view.h"

#include "app/window/widgets/drawing.h"
#include "app/window/widgets/scrollable.h"

#define PADDING 5
#define INSET 10
#define MAX_MESSAGE_LINES 5
#define LINES_PER_SCREEN 200 /* At most. */

struct _TsSourceView {
    GtkSourceView parent_instance;
    PangoLayout *message; /* NULL if there is no problem. */
    TsSeverity severity;
    guint resize_timer, scroll_tick;
};

G_DEFINE_FINAL_TYPE(TsSourceView, ts_source_view, GTK_SOURCE_TYPE_VIEW)

static GtkTextBuffer *buffer_of(TsSourceView *self)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
}

/* Tags and marks belong to the buffer, and so move with the text as it is edited. */
static GtkTextTag *tag(TsSourceView *self, const char *name)
{
    GtkTextTag *found =
        gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer_of(self)), name);
    return found ? found : gtk_text_buffer_create_tag(buffer_of(self), name, NULL);
}

static void set_mark(TsSourceView *self, const char *name, const GtkTextIter *where)
{
    if (gtk_text_buffer_get_mark(buffer_of(self), name))
        gtk_text_buffer_delete_mark_by_name(buffer_of(self), name);
    if (where)
        gtk_text_buffer_create_mark(buffer_of(self), name, where, FALSE);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* The visible part of the line that a mark is on, in the buffer's coordinates. */
static gboolean find_marked_line(TsSourceView *self, const char *name, graphene_rect_t *area)
{
    GtkTextMark *mark = gtk_text_buffer_get_mark(buffer_of(self), name);
    if (!mark)
        return FALSE;
    GtkTextIter iter;
    GdkRectangle visible;
    int y, height;
    gtk_text_buffer_get_iter_at_mark(buffer_of(self), &iter, mark);
    gtk_text_view_get_line_yrange(GTK_TEXT_VIEW(self), &iter, &y, &height);
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(self), &visible);
    *area = GRAPHENE_RECT_INIT(visible.x, y, visible.width, height);
    return TRUE;
}

static int message_height(TsSourceView *self)
{
    int height;
    pango_layout_get_pixel_size(self->message, NULL, &height);
    return height + 2 * PADDING;
}

static void fit_message(gpointer data)
{
    TsSourceView *self = data;
    self->resize_timer = 0;
    if (!self->message)
        return;
    GdkRectangle visible;
    int gap;
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(self), &visible);
    pango_layout_set_width(self->message, MAX(visible.width - 2 * INSET, 100) * PANGO_SCALE);
    g_object_get(tag(self, "gap"), "pixels-below-lines", &gap, NULL);
    if (gap != message_height(self))
        g_object_set(tag(self, "gap"), "pixels-below-lines", message_height(self), NULL);
}

static void clear_problem(TsSourceView *self)
{
    GtkTextTagTable *tags = gtk_text_buffer_get_tag_table(buffer_of(self));
    gtk_text_tag_table_remove(tags, tag(self, "underline"));
    gtk_text_tag_table_remove(tags, tag(self, "gap"));
    set_mark(self, "problem", NULL);
    g_clear_object(&self->message);
    gtk_accessible_reset_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
}

static GtkTextIter iter_at(TsSourceView *self, TsPosition position)
{
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_line_offset(buffer_of(self), &iter, (int)position.line - 1,
                                            (int)position.column - 1);
    return iter;
}

static void underline(TsSourceView *self, GtkTextIter start, GtkTextIter end)
{
    /* Something missing has no width, so its neighbour is underlined. */
    if (gtk_text_iter_equal(&start, &end) && !gtk_text_iter_ends_line(&end))
        gtk_text_iter_forward_char(&end);
    else if (gtk_text_iter_equal(&start, &end) && !gtk_text_iter_starts_line(&start))
        gtk_text_iter_backward_char(&start);
    GdkRGBA colour = ts_rgba(ts_screen_theme()->tones[TS_TONE_BAD]);
    g_object_set(tag(self, "underline"), "underline", PANGO_UNDERLINE_ERROR, "underline-rgba",
                 &colour, NULL);
    gtk_text_buffer_apply_tag(buffer_of(self), tag(self, "underline"), &start, &end);
}

static void open_gap(TsSourceView *self, GtkTextIter place)
{
    GtkTextIter start = place, end = place;
    gtk_text_iter_set_line_offset(&start, 0);
    gtk_text_iter_forward_line(&end);
    gtk_text_buffer_apply_tag(buffer_of(self), tag(self, "gap"), &start, &end);
    set_mark(self, "problem", &place);
}

static void set_message(TsSourceView *self, const TsDiagnostic *diagnostic)
{
    g_autofree char *text = g_strjoin("\n", diagnostic->message, diagnostic->detail, NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    bold->end_index = (guint)strlen(diagnostic->message);
    pango_attr_list_insert(attributes, bold);
    pango_attr_list_insert(attributes, pango_attr_family_new("sans-serif"));
    pango_attr_list_insert(attributes, pango_attr_scale_new(0.9));

    self->severity = diagnostic->severity;
    self->message = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    pango_layout_set_attributes(self->message, attributes);
    pango_layout_set_wrap(self->message, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(self->message, PANGO_ELLIPSIZE_END);
    pango_layout_set_height(self->message, -MAX_MESSAGE_LINES);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

void ts_source_view_set_problem(TsSourceView *self, TsPosition start, TsPosition end,
                                const TsDiagnostic *diagnostic)
{
    clear_problem(self);
    if (!diagnostic)
        return;
    GtkTextIter from = iter_at(self, start);
    if (end.line > start.line)
        end = (TsPosition){start.line, G_MAXINT};
    GtkTextIter to = iter_at(self, end);
    /* The empty line at the very end has no character to carry the gap. */
    if (gtk_text_iter_is_end(&from) && gtk_text_iter_starts_line(&from)) {
        gtk_text_iter_backward_cursor_position(&from);
        to = from;
    }
    underline(self, from, to);
    open_gap(self, from);
    set_message(self, diagnostic);
    g_clear_handle_id(&self->resize_timer, g_source_remove);
    fit_message(self);
}

/* GTK measures a long text from the top down, in the background. Until then a line has no height,
 * and GTK's own scrolling goes astray. */
static gboolean is_measured_beyond(TsSourceView *self, GtkTextMark *mark)
{
    GtkTextIter iter;
    int height;
    gtk_text_buffer_get_iter_at_mark(buffer_of(self), &iter, mark);
    gtk_text_iter_forward_lines(&iter, LINES_PER_SCREEN);
    gtk_text_view_get_line_yrange(GTK_TEXT_VIEW(self), &iter, NULL, &height);
    return height > 0 && gtk_widget_get_height(GTK_WIDGET(self)) > 0;
}

static gboolean go_to_goal(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                           gpointer data G_GNUC_UNUSED)
{
    TsSourceView *self = TS_SOURCE_VIEW(widget);
    graphene_rect_t line;
    if (find_marked_line(self, "goal", &line)) {
        if (!is_measured_beyond(self, gtk_text_buffer_get_mark(buffer_of(self), "goal")))
            return G_SOURCE_CONTINUE;
        GtkAdjustment *down = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self));
        double page = gtk_adjustment_get_page_size(down);
        gtk_adjustment_set_value(down,
                                 ts_offset_showing(gtk_adjustment_get_value(down), page,
                                                   line.origin.y, line.size.height, 0.15 * page));
        gtk_adjustment_set_value(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self)), 0);
    }
    self->scroll_tick = 0;
    return G_SOURCE_REMOVE;
}

void ts_source_view_scroll_to(TsSourceView *self, guint number)
{
    GtkTextIter iter = iter_at(self, (TsPosition){number, 1});
    set_mark(self, "goal", &iter);
    if (!self->scroll_tick)
        self->scroll_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), go_to_goal, NULL, NULL);
}

void ts_source_view_mark_line(TsSourceView *self, guint line)
{
    GtkTextIter iter = iter_at(self, (TsPosition){MAX(line, 1), 1});
    set_mark(self, "shown", line > 0 ? &iter : NULL);
    if (line > 0)
        ts_source_view_scroll_to(self, line);
}

static void draw_message(TsSourceView *self, GtkSnapshot *snapshot, graphene_rect_t line)
{
    float height = (float)message_height(self);
    if (line.size.height <= height)
        return; /* An edit has closed the gap; a new verdict is on its way. */
    TsColour tone =
        ts_screen_theme()->tones[self->severity == TS_ERROR ? TS_TONE_BAD : TS_TONE_WARNING];
    GdkRGBA wash = ts_rgba(ts_colour_fade(tone, 0.14)), edge = ts_rgba(tone);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(line.origin.x, line.origin.y + line.size.height - height));
    gtk_snapshot_append_color(snapshot, &wash,
                              &GRAPHENE_RECT_INIT(0, 1, line.size.width, height - 2));
    gtk_snapshot_append_color(snapshot, &edge, &GRAPHENE_RECT_INIT(0, 1, 3, height - 2));
    ts_draw_layout(snapshot, self->message, (TsPoint){INSET, PADDING}, ts_screen_theme()->text);
    gtk_snapshot_restore(snapshot);
}

static void ts_source_view_snapshot_layer(GtkTextView *view, GtkTextViewLayer layer,
                                          GtkSnapshot *snapshot)
{
    TsSourceView *self = TS_SOURCE_VIEW(view);
    graphene_rect_t line;
    GTK_TEXT_VIEW_CLASS(ts_source_view_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer != GTK_TEXT_VIEW_LAYER_BELOW_TEXT)
        return;
    if (find_marked_line(self, "shown", &line)) {
        GdkRGBA tint = ts_rgba(ts_screen_theme()->highlight);
        gtk_snapshot_append_color(snapshot, &tint, &line);
    }
    if (self->message && find_marked_line(self, "problem", &line))
        draw_message(self, snapshot, line);
}

static void ts_source_view_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    TsSourceView *self = TS_SOURCE_VIEW(widget);
    GTK_WIDGET_CLASS(ts_source_view_parent_class)->size_allocate(widget, width, height, baseline);
    /* The text's layout must not change while it is being allocated. An idle handler would
     * wait until GTK had measured every line. */
    if (self->message && !self->resize_timer)
        self->resize_timer = g_timeout_add_once(0, fit_message, self);
}

/* A line's number would otherwise sink into the gap under the line. */
static void ts_source_view_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(ts_source_view_parent_class)->realize(widget);
    GtkSourceGutter *gutter =
        gtk_source_view_get_gutter(GTK_SOURCE_VIEW(widget), GTK_TEXT_WINDOW_LEFT);
    g_object_set(gtk_widget_get_first_child(GTK_WIDGET(gutter)), "yalign", 0.0, "ypad",
                 gtk_text_view_get_pixels_above_lines(GTK_TEXT_VIEW(widget)), NULL);
}

static void ts_source_view_dispose(GObject *object)
{
    TsSourceView *self = TS_SOURCE_VIEW(object);
    g_clear_handle_id(&self->resize_timer, g_source_remove);
    g_clear_object(&self->message);
    G_OBJECT_CLASS(ts_source_view_parent_class)->dispose(object);
}

static void ts_source_view_class_init(TsSourceViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = ts_source_view_dispose;
    GTK_WIDGET_CLASS(class)->realize = ts_source_view_realize;
    GTK_WIDGET_CLASS(class)->size_allocate = ts_source_view_size_allocate;
    GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = ts_source_view_snapshot_layer;
}

static void ts_source_view_init(TsSourceView *self G_GNUC_UNUSED)
{
}
