/* Each frame asks the view for just the part that is visible, so the cost of a step does not
 * depend on the size of the function. */
#include "app/window/widgets/canvas.h"

#include "app/draw/scene/paint.h"
#include "app/window/widgets/drawing.h"

#include <math.h>

#define MIN_ZOOM 0.1
#define MAX_ZOOM 6.0
/* The automatic zoom, where 1 makes the pictures' text as large as the window's. */
#define SMALLEST_ZOOM 0.62
#define READABLE_ZOOM 0.76
#define COMPACT_ZOOM 0.9
#define GENEROUS_ZOOM 1.25
#define PICTURE_FONT_SIZE 14.0
#define FOCUS_MARGIN 56.0
#define TRANSITION_MILLISECONDS 220

struct _TsCanvas {
    TsScrollable parent_instance;
    TsView view;
    double zoom;
    gboolean zoom_is_automatic;

    /* As of the last allocation. */
    int width, height;
    TsBox natural; /* The size that the zoom is chosen for. */
    double least_width;
    TsPoint margin; /* Centres a picture that is smaller than the widget. */
    double header_height;
    TsChanges pending;

    /* As of the last frame. The header is a scene of its own, as it does not scroll down. */
    TsScene *scene, *header;
    TsBox drawn;
    guint drawn_step;

    AdwAnimation *transition;
    TsScene *before;
    TsPoint glide; /* From the offset to where it was before the step. */
};

G_DEFINE_FINAL_TYPE(TsCanvas, ts_canvas, TS_TYPE_SCROLLABLE)

static TsFrame get_frame(TsCanvas *self)
{
    TsFrame frame = ts_player_get_frame(ts_follower_get_player(self));
    frame.width = self->width / self->zoom;
    frame.height = self->height / self->zoom;
    return frame;
}

/* Geometry */

/* The size that has room for the end of every phase, so that the zoom never changes by step. */
static void measure_natural_size(TsCanvas *self)
{
    TsFrame frame = ts_player_get_frame(ts_follower_get_player(self));
    const TsTimeline *timeline = frame.storyboard->timeline;
    TsBox size = {0, 0, 1, 1};
    frame.question = NULL;
    for (guint i = 0; i < timeline->chapters->len; i += 1 + timeline->chapters->len / 32) {
        frame.step = ts_chapter(timeline, i)->last;
        g_autoptr(TsScene) scene = ts_view_draw(self->view, &frame);
        size.width = MAX(size.width, scene->width);
        size.height = MAX(size.height, scene->height);
    }

    /* A view that adapts to its room gives way a little, for a larger zoom. */
    frame.width = 1;
    g_autoptr(TsScene) narrowest = ts_view_draw(self->view, &frame);
    self->least_width = CLAMP(narrowest->width, 1, size.width);
    size.width = adw_lerp(size.width, self->least_width, 0.45);
    self->natural = size;
}

static double fitting_zoom(TsCanvas *self)
{
    return MIN(self->width / self->natural.width, self->height / self->natural.height);
}

static double automatic_zoom(TsCanvas *self)
{
    if (self->view == TS_VIEW_TILES)
        return fitting_zoom(self);
    double unit = ts_font_size(self) / PICTURE_FONT_SIZE;
    /* Small type is better than a graph in part, or a listing without its last columns. */
    double smallest = self->view == TS_VIEW_CFG ? 0 : (self->width - 1) / self->least_width;
    smallest = CLAMP(smallest, SMALLEST_ZOOM * unit, READABLE_ZOOM * unit);
    double zoom = fitting_zoom(self);
    /* If it has to scroll anyway, nothing is gained by making it small. */
    if (self->height / self->natural.height < smallest)
        zoom = MIN(self->width / self->natural.width, COMPACT_ZOOM * unit);
    if (self->view == TS_VIEW_CFG && zoom < smallest)
        zoom = READABLE_ZOOM * unit;
    return CLAMP(zoom, smallest, GENEROUS_ZOOM * unit);
}

static void scroll_to(TsCanvas *self, TsBox focus)
{
    if (focus.width <= 0 && focus.height <= 0)
        return;
    double zoom = self->zoom, header = self->header_height * zoom;
    TsPoint from = ts_scrollable_get_offset(self);
    TsPoint to = {
        ts_offset_showing(from.x, self->width, focus.x * zoom, focus.width * zoom, 8),
        ts_offset_showing(from.y, self->height - header, focus.y * zoom - header,
                          focus.height * zoom, FOCUS_MARGIN * zoom),
    };
    ts_scrollable_set_offset(self, to);
    to = ts_scrollable_get_offset(self);
    if (self->before && fabs(from.x - to.x) < self->width && fabs(from.y - to.y) < self->height)
        self->glide = (TsPoint){from.x - to.x, from.y - to.y};
}

static void update_geometry(TsCanvas *self)
{
    TsChanges changes = self->pending;
    self->pending = 0;
    if (!ts_follower_get_state(self)->storyboard || self->width <= 0 || self->height <= 0) {
        self->pending = changes;
        ts_scrollable_set_extent(self, 0, 0);
        return;
    }
    if (changes & (TS_CHANGED_STORYBOARD | TS_CHANGED_OPTIONS))
        measure_natural_size(self);
    if (self->zoom_is_automatic)
        self->zoom = CLAMP(automatic_zoom(self), MIN_ZOOM, MAX_ZOOM);

    TsFrame frame = get_frame(self);
    frame.focus_selection = (changes & TS_CHANGED_REVEAL) != 0;
    g_autoptr(TsScene) outline = ts_view_draw(self->view, &frame);
    double width = outline->width * self->zoom, height = outline->height * self->zoom;
    self->header_height = outline->header_height;
    self->margin.x = round(MAX(0, self->width - width) / 2);
    self->margin.y = self->view == TS_VIEW_RANGES ? 0 : round(MAX(0, self->height - height) / 2);
    ts_scrollable_set_extent(self, width, height);
    if (changes & (TS_CHANGED_STEP | TS_CHANGED_QUESTION | TS_CHANGED_REVEAL))
        scroll_to(self, outline->focus);
}

static void forget_scenes(TsCanvas *self)
{
    g_clear_pointer(&self->scene, ts_scene_free);
    g_clear_pointer(&self->header, ts_scene_free);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void invalidate(TsCanvas *self, TsChanges changes)
{
    self->pending |= changes;
    forget_scenes(self);
    if (!ts_scrollable_defer(self))
        update_geometry(self);
}

static void ts_canvas_size_allocate(GtkWidget *widget, int width, int height,
                                    int baseline G_GNUC_UNUSED)
{
    TsCanvas *self = TS_CANVAS(widget);
    if (width != self->width || height != self->height)
        self->pending |= TS_CHANGED_STEP;
    self->width = width;
    self->height = height;
    forget_scenes(self);
    update_geometry(self);
}

static TsPoint to_scene(TsCanvas *self, TsPoint offset, TsPoint point)
{
    return (TsPoint){(point.x + offset.x - self->margin.x) / self->zoom,
                     (point.y + offset.y - self->margin.y) / self->zoom};
}

double ts_canvas_get_zoom(TsCanvas *self)
{
    return self->zoom;
}

void ts_canvas_zoom_to(TsCanvas *self, double zoom, TsPoint anchor)
{
    TsPoint fixed = to_scene(self, ts_scrollable_get_offset(self), anchor);
    adw_animation_skip(self->transition);
    self->zoom_is_automatic = FALSE;
    self->zoom = CLAMP(zoom, MIN_ZOOM, MAX_ZOOM);
    forget_scenes(self);
    update_geometry(self);
    ts_scrollable_set_offset(
        self, (TsPoint){fixed.x * self->zoom - anchor.x, fixed.y * self->zoom - anchor.y});
}

void ts_canvas_fit(TsCanvas *self)
{
    update_geometry(self);
    ts_canvas_zoom_to(self, fitting_zoom(self), (TsPoint){self->width / 2.0, self->height / 2.0});
}

void ts_canvas_reset_zoom(TsCanvas *self)
{
    self->zoom_is_automatic = TRUE;
    invalidate(self, TS_CHANGED_STEP);
}

void ts_canvas_set_view(TsCanvas *self, TsView view)
{
    adw_animation_skip(self->transition);
    self->view = view;
    self->zoom_is_automatic = TRUE;
    invalidate(self, TS_CHANGED_ALL);
}

TsView ts_canvas_get_view(TsCanvas *self)
{
    return self->view;
}

/* Painting */

static void update_scenes(TsCanvas *self, TsPoint offset)
{
    /* While gliding, one scene covers the whole way. */
    TsPoint glide = self->glide;
    TsPoint corner = to_scene(self, offset, (TsPoint){MIN(glide.x, 0), MIN(glide.y, 0)});
    TsBox visible = {corner.x, corner.y, (self->width + fabs(glide.x)) / self->zoom,
                     (self->height + fabs(glide.y)) / self->zoom};
    TsBox drawn = self->drawn;
    if (self->scene && visible.x == drawn.x && visible.y == drawn.y &&
        visible.width == drawn.width && visible.height == drawn.height)
        return;

    g_clear_pointer(&self->scene, ts_scene_free);
    g_clear_pointer(&self->header, ts_scene_free);
    TsFrame frame = get_frame(self);
    frame.visible = self->drawn = visible;
    frame.scroll = offset.y / self->zoom;
    self->scene = ts_view_draw(self->view, &frame);
    self->drawn_step = frame.step;
    if (self->header_height > 0 && (offset.y > 0 || glide.y > 0)) {
        frame.visible = (TsBox){visible.x, 0, visible.width, self->header_height};
        self->header = ts_view_draw(self->view, &frame);
    }
}

/* Starts to paint the band of the widget between `top` and `bottom`. */
static cairo_t *begin_band(TsCanvas *self, GtkSnapshot *snapshot, double top, double bottom,
                           TsPoint offset)
{
    cairo_t *cr =
        gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, top, self->width, bottom - top));
    cairo_translate(cr, self->margin.x - offset.x, self->margin.y - offset.y);
    cairo_scale(cr, self->zoom, self->zoom);
    return cr;
}

static void ts_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    TsCanvas *self = TS_CANVAS(widget);
    if (!ts_follower_get_state(self)->storyboard)
        return;
    TsPoint offset = ts_scrollable_get_offset(self);
    update_scenes(self, offset);

    double progress = self->before ? adw_animation_get_value(self->transition) : 1;
    offset.x += round(self->glide.x * (1 - progress));
    offset.y += round(self->glide.y * (1 - progress));
    double top = self->header ? MIN(round(self->header_height * self->zoom), self->height) : 0;
    cairo_t *cr = begin_band(self, snapshot, top, self->height, offset);
    if (self->before)
        ts_paint_transition(cr, self->scene, self->before, progress);
    else
        ts_paint(cr, self->scene);
    cairo_destroy(cr);

    if (self->header) {
        cr = begin_band(self, snapshot, 0, top, (TsPoint){offset.x, 0});
        ts_paint(cr, self->header);
        cairo_destroy(cr);
    }
}

TsHit ts_canvas_hit(TsCanvas *self, TsPoint point)
{
    if (!ts_follower_get_state(self)->storyboard)
        return (TsHit){0};
    TsPoint offset = ts_scrollable_get_offset(self);
    update_scenes(self, offset);
    if (self->header && point.y < self->header_height * self->zoom)
        return ts_scene_hit(self->header, to_scene(self, (TsPoint){offset.x, 0}, point));
    return ts_scene_hit(self->scene, to_scene(self, offset, point));
}

/* Following the player */

static void on_transition_tick(double value G_GNUC_UNUSED, gpointer self)
{
    gtk_widget_queue_draw(self);
}

static void on_transition_done(TsCanvas *self)
{
    g_clear_pointer(&self->before, ts_scene_free);
    self->glide = (TsPoint){0};
}

/* Only a move to a neighbouring step of the same run is animated, and not while a key repeats. */
static gboolean deserves_transition(TsCanvas *self, const TsPlayerState *state, TsChanges changes)
{
    if (!(changes & TS_CHANGED_STEP) || changes & TS_CHANGED_STORYBOARD || !self->scene ||
        self->before)
        return FALSE;
    return (state->key_steps_only || ABS((int)(state->step - self->drawn_step)) == 1) &&
           ts_timeline_step(state->timeline, state->step)->run ==
               ts_timeline_step(state->timeline, self->drawn_step)->run;
}

static void ts_canvas_changed(TsFollower *follower, const TsPlayerState *state, TsChanges changes)
{
    TsCanvas *self = TS_CANVAS(follower);
    gboolean animate = deserves_transition(self, state, changes);
    adw_animation_skip(self->transition);
    if (animate) {
        self->before = g_steal_pointer(&self->scene);
        adw_animation_play(self->transition); /* It ends at once if motion is reduced. */
    }
    if (!state->storyboard)
        self->zoom_is_automatic = TRUE;
    invalidate(self, changes);
}

static void ts_canvas_dispose(GObject *object)
{
    TsCanvas *self = TS_CANVAS(object);
    g_clear_object(&self->transition);
    g_clear_pointer(&self->before, ts_scene_free);
    g_clear_pointer(&self->scene, ts_scene_free);
    g_clear_pointer(&self->header, ts_scene_free);
    G_OBJECT_CLASS(ts_canvas_parent_class)->dispose(object);
}

static void ts_canvas_class_init(TsCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = ts_canvas_dispose;
    widget_class->size_allocate = ts_canvas_size_allocate;
    widget_class->snapshot = ts_canvas_snapshot;
    TS_FOLLOWER_CLASS(class)->changed = ts_canvas_changed;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ts_canvas_init(TsCanvas *self)
{
    self->zoom = 1;
    self->zoom_is_automatic = TRUE;
    self->natural = (TsBox){0, 0, 1, 1};
    self->least_width = 1;
    self->transition =
        adw_timed_animation_new(GTK_WIDGET(self), 0, 1, TRANSITION_MILLISECONDS,
                                adw_callback_animation_target_new(on_transition_tick, self, NULL));
    g_signal_connect_swapped(self->transition, "done", G_CALLBACK(on_transition_done), self);
    ts_canvas_add_input(self);
}
