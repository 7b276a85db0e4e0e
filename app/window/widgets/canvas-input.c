/* Pointing at a canvas: a click picks, a drag pans, and a pinch or Ctrl with the wheel zooms. */
#include "app/window/widgets/canvas.h"
#include "app/window/widgets/drawing.h"

#include <math.h>

#define ZOOM_PER_NOTCH 1.15

typedef struct {
    TsCanvas *canvas;
    TsPoint pointer;
    TsPoint offset_at_press;
    double zoom_at_pinch;
    gboolean is_panning;
} Input;

static void on_motion(Input *input, double x, double y)
{
    input->pointer = (TsPoint){x, y};
    gboolean on_thing = ts_canvas_hit(input->canvas, input->pointer).ref.kind != TS_REF_NONE;
    if (!input->is_panning)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(input->canvas), on_thing ? "pointer" : NULL);
}

static void on_drag_begin(Input *input, double x, double y)
{
    input->pointer = (TsPoint){x, y};
    input->offset_at_press = ts_scrollable_get_offset(input->canvas);
    gtk_widget_grab_focus(GTK_WIDGET(input->canvas));
}

static void on_drag_update(Input *input, double dx, double dy)
{
    GtkWidget *widget = GTK_WIDGET(input->canvas);
    if (!input->is_panning && !gtk_drag_check_threshold(widget, 0, 0, (int)dx, (int)dy))
        return;
    input->is_panning = TRUE;
    gtk_widget_set_cursor_from_name(widget, "grabbing");
    ts_scrollable_set_offset(
        widget, (TsPoint){input->offset_at_press.x - dx, input->offset_at_press.y - dy});
}

static void on_drag_end(Input *input)
{
    if (input->is_panning)
        gtk_widget_set_cursor(GTK_WIDGET(input->canvas), NULL);
    else
        ts_player_pick(ts_follower_get_player(input->canvas),
                       ts_canvas_hit(input->canvas, input->pointer).ref);
    input->is_panning = FALSE;
}

static gboolean on_scroll(Input *input, double dx G_GNUC_UNUSED, double dy,
                          GtkEventController *controller)
{
    if (!(gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK))
        return GDK_EVENT_PROPAGATE;
    double zoom = ts_canvas_get_zoom(input->canvas) * pow(ZOOM_PER_NOTCH, -CLAMP(dy, -1, 1));
    ts_canvas_zoom_to(input->canvas, zoom, input->pointer);
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(Input *input)
{
    input->zoom_at_pinch = ts_canvas_get_zoom(input->canvas);
}

static void on_pinch(Input *input, double scale, GtkGesture *gesture)
{
    TsPoint centre = input->pointer;
    gtk_gesture_get_bounding_box_center(gesture, &centre.x, &centre.y);
    ts_canvas_zoom_to(input->canvas, input->zoom_at_pinch * scale, centre);
}

/* Left and Right belong to the steps, so they scroll only with Ctrl, as GTK has it. */
static gboolean on_key(Input *input, guint key)
{
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return GDK_EVENT_PROPAGATE;
    TsPoint offset = ts_scrollable_get_offset(input->canvas);
    offset.y += (key == GDK_KEY_Up ? -4 : 4) * ts_font_size(input->canvas);
    ts_scrollable_set_offset(input->canvas, offset);
    return GDK_EVENT_STOP;
}

static gboolean on_query_tooltip(TsCanvas *canvas, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    const char *text = by_keyboard ? NULL : ts_canvas_hit(canvas, (TsPoint){x, y}).tooltip;
    gtk_tooltip_set_text(tooltip, text);
    return text && *text;
}

void ts_canvas_add_input(TsCanvas *self)
{
    Input *input = g_new0(Input, 1);
    input->canvas = self;
    g_object_set_data_full(G_OBJECT(self), "input", input, g_free);

    GtkGesture *drag = gtk_gesture_drag_new(), *pinch = gtk_gesture_zoom_new();
    ts_watch(self, drag, "drag-begin", G_CALLBACK(on_drag_begin), input);
    ts_watch(self, drag, "drag-update", G_CALLBACK(on_drag_update), input);
    ts_watch(self, drag, "drag-end", G_CALLBACK(on_drag_end), input);
    ts_watch(self, pinch, "begin", G_CALLBACK(on_pinch_begin), input);
    ts_watch(self, pinch, "scale-changed", G_CALLBACK(on_pinch), input);
    ts_watch(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), input);
    ts_watch(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), input);
    ts_watch(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
             G_CALLBACK(on_scroll), input);

    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    g_object_set(self, "has-tooltip", TRUE, "focusable", TRUE, NULL);
}
