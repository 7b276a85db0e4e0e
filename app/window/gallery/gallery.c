/* Nothing is built until the gallery is seen, and a pass's page not until it is chosen. */
#include "app/window/gallery/gallery.h"

#include "app/common/examples.h"
#include "app/window/gallery/pass-page.h"
#include "app/window/resources.h"

#include <glib/gi18n-lib.h>

#define MAX_RECENT_FILES 7

struct _TsGallery {
    AdwBin parent_instance;
    GtkListBox *passes, *recent;
    GtkStack *pages;
};

G_DEFINE_FINAL_TYPE(TsGallery, ts_gallery, ADW_TYPE_BIN)

static GtkWidget *row_new(const char *title, const char *subtitle, gboolean wrap)
{
    GtkWidget *upper =
        g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "max-width-chars", 1, "wrap",
                     wrap, "ellipsize", wrap ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE, NULL);
    GtkWidget *lower = g_object_new(GTK_TYPE_LABEL, "label", subtitle, "xalign", 0.0,
                                    "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
    gtk_widget_add_css_class(lower, "caption");
    gtk_widget_add_css_class(lower, "dim-label");
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), upper);
    gtk_box_append(GTK_BOX(box), lower);

    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, subtitle, -1);
    return row;
}

static guint count_lessons(const TsPass *pass)
{
    const GPtrArray *examples = ts_examples();
    guint count = 0;
    for (guint i = 0; i < examples->len; i++)
        count += ((const TsExample *)g_ptr_array_index(examples, i))->pass == pass;
    return count;
}

static void list_passes(TsGallery *self)
{
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        guint count = count_lessons(*pass);
        g_autofree char *lessons =
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u lesson", "%u lessons", count), count);
        g_autoptr(GString) title = g_string_new(_((*pass)->title));
        g_string_replace(title, "-O", "-\u2060O", 0); /* No line may break inside "-O0". */
        gtk_list_box_append(self->passes, row_new(title->str, lessons, TRUE));
    }
    gtk_list_box_select_row(self->passes, gtk_list_box_get_row_at_index(self->passes, 0));
}

static void show_pass(TsGallery *self, GtkListBoxRow *row)
{
    if (!row)
        return;
    const TsPass *pass = ts_passes[gtk_list_box_row_get_index(row)];
    if (!gtk_stack_get_child_by_name(self->pages, pass->id))
        gtk_stack_add_named(self->pages, ts_pass_page_new(pass), pass->id);
    gtk_stack_set_visible_child_name(self->pages, pass->id);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void add_recent_file(TsGallery *self, const char *uri)
{
    g_autoptr(GFile) file = g_file_new_for_uri(uri);
    g_autofree char *path = g_file_get_parse_name(file);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    GtkWidget *row = row_new(name, folder, FALSE);
    gtk_widget_set_tooltip_text(row, path);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", uri);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-uri");
    gtk_list_box_append(self->recent, row);
}

static void list_recent_files(TsGallery *self)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent, 0));)
        gtk_list_box_remove(self->recent, GTK_WIDGET(row));

    GList *items =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), newest_first);
    guint count = 0;
    for (GList *item = items; item && count < MAX_RECENT_FILES; item = item->next) {
        GtkRecentInfo *info = item->data;
        if (gtk_recent_info_has_application(info, TS_APP_ID) &&
            (!gtk_recent_info_is_local(info) || gtk_recent_info_exists(info))) {
            add_recent_file(self, gtk_recent_info_get_uri(info));
            count++;
        }
    }
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
    gtk_widget_set_visible(GTK_WIDGET(self->recent), count > 0);
}

static void ts_gallery_map(GtkWidget *widget)
{
    TsGallery *self = TS_GALLERY(widget);
    if (!gtk_list_box_get_row_at_index(self->passes, 0))
        list_passes(self);
    list_recent_files(self);
    GTK_WIDGET_CLASS(ts_gallery_parent_class)->map(widget);
}

static void ts_gallery_class_init(TsGalleryClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->map = ts_gallery_map;
    gtk_widget_class_set_css_name(widget_class, "gallery");
    gtk_widget_class_set_template_from_resource(widget_class, TS_UI_RESOURCE("gallery/gallery.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsGallery, passes);
    gtk_widget_class_bind_template_child(widget_class, TsGallery, recent);
    gtk_widget_class_bind_template_child(widget_class, TsGallery, pages);
    gtk_widget_class_bind_template_callback(widget_class, show_pass);

    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, TS_UI_RESOURCE("gallery/gallery.css"));
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void ts_gallery_init(TsGallery *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
