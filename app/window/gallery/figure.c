#include "app/window/gallery/figure.h"

#include "app/window/model/cancel.h"
#include "app/window/widgets/drawing.h"

typedef struct {
    int width, height, scale;
    const TsTheme *theme;
} Look;

struct _TsFigure {
    GtkWidget parent_instance;
    TsFigurePainter painter;
    gconstpointer subject;
    GdkTexture *texture;
    Look look; /* Of the texture, or of the one being painted. */
    GCancellable *painting;
};

G_DEFINE_FINAL_TYPE(TsFigure, ts_figure, GTK_TYPE_WIDGET)

typedef struct {
    TsFigurePainter painter;
    gconstpointer subject;
    Look look;
} Order;

static GdkTexture *paint(const Order *order)
{
    const Look *look = &order->look;
    int width = look->width * look->scale, height = look->height * look->scale;
    int stride = cairo_format_stride_for_width(CAIRO_FORMAT_ARGB32, width);
    guchar *pixels = g_malloc0_n(height, stride);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, stride);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, look->scale, look->scale);
    order->painter(cr, look->width, look->height, look->theme, order->subject);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, (gsize)height * stride);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, stride);
}

static void paint_in_thread(gpointer data, gpointer pool_data G_GNUC_UNUSED)
{
    g_autoptr(GTask) task = data;
    if (!g_task_return_error_if_cancelled(task))
        g_task_return_pointer(task, paint(g_task_get_task_data(task)), g_object_unref);
}

static void on_painted(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    GdkTexture *texture = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!texture)
        return; /* Cancelled, so the figure may be gone. */
    TsFigure *self = data;
    g_clear_object(&self->painting);
    g_clear_object(&self->texture);
    self->texture = texture;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void cancel_painting(TsFigure *self)
{
    if (!self->painting)
        return;
    ts_cancel(&self->painting);
    self->look = (Look){0};
}

static void order_painting(TsFigure *self, Look look)
{
    /* One thread paints figures from the top down, and leaves the other cores to the window. */
    static GThreadPool *pool;
    if (!pool)
        pool = g_thread_pool_new(paint_in_thread, NULL, 1, TRUE, NULL);

    cancel_painting(self);
    self->look = look;
    self->painting = g_cancellable_new();
    Order order = {self->painter, self->subject, look};
    GTask *task = g_task_new(NULL, self->painting, on_painted, self);
    g_task_set_task_data(task, g_memdup2(&order, sizeof order), g_free);
    g_thread_pool_push(pool, task, NULL);
}

static void ts_figure_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    TsFigure *self = TS_FIGURE(widget);
    Look look = {gtk_widget_get_width(widget), gtk_widget_get_height(widget),
                 gtk_widget_get_scale_factor(widget), ts_screen_theme()};
    if (look.width <= 0 || look.height <= 0)
        return;
    if (look.width != self->look.width || look.height != self->look.height ||
        look.scale != self->look.scale || look.theme != self->look.theme)
        order_painting(self, look);
    if (self->texture)
        gtk_snapshot_append_texture(snapshot, self->texture,
                                    &GRAPHENE_RECT_INIT(0, 0, look.width, look.height));
}

GtkWidget *ts_figure_new(TsFigurePainter painter, gconstpointer subject)
{
    TsFigure *self = g_object_new(TS_TYPE_FIGURE, NULL);
    self->painter = painter;
    self->subject = subject;
    return GTK_WIDGET(self);
}

gboolean ts_figure_is_busy(TsFigure *self)
{
    return self->painting != NULL;
}

static void ts_figure_unmap(GtkWidget *widget)
{
    cancel_painting(TS_FIGURE(widget));
    GTK_WIDGET_CLASS(ts_figure_parent_class)->unmap(widget);
}

static void ts_figure_finalize(GObject *object)
{
    g_clear_object(&TS_FIGURE(object)->texture);
    G_OBJECT_CLASS(ts_figure_parent_class)->finalize(object);
}

static void ts_figure_class_init(TsFigureClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ts_figure_finalize;
    widget_class->snapshot = ts_figure_snapshot;
    widget_class->unmap = ts_figure_unmap;
    gtk_widget_class_set_css_name(widget_class, "figure");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void ts_figure_init(TsFigure *self)
{
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
