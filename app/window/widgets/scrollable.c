#include "app/window/widgets/scrollable.h"

#include <math.h>

typedef struct {
    GtkAdjustment *adjustments[2]; /* By orientation. */
    GtkScrollablePolicy policies[2];
} TsScrollablePrivate;

G_DEFINE_TYPE_WITH_CODE(TsScrollable, ts_scrollable, TS_TYPE_FOLLOWER,
                        G_ADD_PRIVATE(TsScrollable)
                            G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

static GtkAdjustment *adjustment_of(gpointer self, GtkOrientation orientation)
{
    TsScrollablePrivate *fields = ts_scrollable_get_instance_private(self);
    return fields->adjustments[orientation];
}

TsPoint ts_scrollable_get_offset(gpointer self)
{
    return (TsPoint){
        round(gtk_adjustment_get_value(adjustment_of(self, GTK_ORIENTATION_HORIZONTAL))),
        round(gtk_adjustment_get_value(adjustment_of(self, GTK_ORIENTATION_VERTICAL)))};
}

void ts_scrollable_set_offset(gpointer self, TsPoint offset)
{
    gtk_adjustment_set_value(adjustment_of(self, GTK_ORIENTATION_HORIZONTAL), offset.x);
    gtk_adjustment_set_value(adjustment_of(self, GTK_ORIENTATION_VERTICAL), offset.y);
}

static void set_length(gpointer self, GtkOrientation orientation, double length)
{
    GtkAdjustment *adjustment = adjustment_of(self, orientation);
    double page = gtk_widget_get_size(self, orientation);
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0,
                             MAX(floor(length), page), page / 10, page * 0.9, page);
}

void ts_scrollable_set_extent(gpointer self, double width, double height)
{
    set_length(self, GTK_ORIENTATION_HORIZONTAL, width);
    set_length(self, GTK_ORIENTATION_VERTICAL, height);
}

gboolean ts_scrollable_defer(gpointer self)
{
    if (gtk_widget_get_mapped(self) && gtk_widget_get_height(self) > 0)
        return FALSE;
    gtk_widget_queue_resize(self);
    return TRUE;
}

double ts_offset_showing(double offset, double page, double start, double length, double margin)
{
    if (length >= page)
        return CLAMP(offset, start, start + length - page);
    margin = MIN(margin, (page - length) / 2);
    if (start + length < offset - margin || start > offset + page + margin)
        return start - (page - length) / 2; /* From far away there is no context to keep. */
    return CLAMP(offset, start + length + margin - page, start - margin);
}

static void set_adjustment(TsScrollable *self, GtkOrientation orientation, GtkAdjustment *new)
{
    TsScrollablePrivate *fields = ts_scrollable_get_instance_private(self);
    GtkAdjustment *old = fields->adjustments[orientation];
    fields->adjustments[orientation] =
        g_object_ref_sink(new ? new : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    if (old) {
        g_signal_handlers_disconnect_by_data(old, self);
        g_object_unref(old);
    }
    g_signal_connect_object(fields->adjustments[orientation], "value-changed",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

static void ts_scrollable_get_property(GObject *object, guint id, GValue *value,
                                       GParamSpec *spec G_GNUC_UNUSED)
{
    TsScrollablePrivate *fields = ts_scrollable_get_instance_private(TS_SCROLLABLE(object));
    if (id < PROP_HSCROLL_POLICY)
        g_value_set_object(value, fields->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, fields->policies[id - PROP_HSCROLL_POLICY]);
}

static void ts_scrollable_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec G_GNUC_UNUSED)
{
    TsScrollablePrivate *fields = ts_scrollable_get_instance_private(TS_SCROLLABLE(object));
    if (id < PROP_HSCROLL_POLICY)
        set_adjustment(TS_SCROLLABLE(object), id - PROP_HADJUSTMENT, g_value_get_object(value));
    else
        fields->policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum(value);
}

static void ts_scrollable_finalize(GObject *object)
{
    g_object_unref(adjustment_of(object, GTK_ORIENTATION_HORIZONTAL));
    g_object_unref(adjustment_of(object, GTK_ORIENTATION_VERTICAL));
    G_OBJECT_CLASS(ts_scrollable_parent_class)->finalize(object);
}

static void ts_scrollable_class_init(TsScrollableClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = ts_scrollable_get_property;
    object_class->set_property = ts_scrollable_set_property;
    object_class->finalize = ts_scrollable_finalize;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void ts_scrollable_init(TsScrollable *self)
{
    set_adjustment(self, GTK_ORIENTATION_HORIZONTAL, NULL);
    set_adjustment(self, GTK_ORIENTATION_VERTICAL, NULL);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
