#include "app/window/tests/driver.h"

#include "app/window/settings.h"

#include <ftw.h>

#define PATIENCE (180 * G_TIME_SPAN_SECOND)
#define HEARTBEAT_MILLISECONDS 50

static char *scratch;
static guint heartbeat;

char *ts_driver_scratch(const char *name)
{
    return g_build_filename(scratch, name, NULL);
}

/* Wakes the main loop, so that conditions which no event announces are looked at again. */
static gboolean beat(gpointer data G_GNUC_UNUSED)
{
    return G_SOURCE_CONTINUE;
}

TsApplication *ts_driver_start(void)
{
    const char *homes[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"};
    g_autoptr(GError) error = NULL;
    scratch = g_dir_make_tmp("tilescope-XXXXXX", &error);
    g_assert_no_error(error);
    for (guint i = 0; i < G_N_ELEMENTS(homes); i++)
        g_setenv(homes[i], scratch, TRUE);
    g_setenv("GSETTINGS_SCHEMA_DIR", TS_BUILT_SCHEMA_DIR, TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    g_set_application_name("Tilescope");

    g_autoptr(GSettings) settings = ts_settings_new(&error);
    g_assert_no_error(error);
    TsApplication *application = ts_application_new(settings);
    g_application_register(G_APPLICATION(application), NULL, &error);
    g_assert_no_error(error);
    heartbeat = g_timeout_add(HEARTBEAT_MILLISECONDS, beat, NULL);
    return application;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

void ts_driver_stop(TsApplication *application)
{
    g_source_remove(heartbeat);
    g_object_unref(application);
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    g_clear_pointer(&scratch, g_free);
}

void ts_driver_iterate(gint64 start, const char *condition)
{
    if (g_get_monotonic_time() - start > PATIENCE)
        g_error("Gave up waiting until %s", condition);
    g_main_context_iteration(NULL, TRUE);
}

static void raise_flag(gboolean *flag)
{
    *flag = TRUE;
}

void ts_driver_await_frame(gpointer window)
{
    gboolean painted = FALSE;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(window);
    gulong handler =
        g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &painted);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    TS_WAIT_UNTIL(painted);
    g_signal_handler_disconnect(clock, handler);
}

void ts_driver_settle(TsWindow *window)
{
    TS_WAIT_UNTIL(!ts_window_is_busy(window));
    ts_driver_await_frame(window);
}

void ts_driver_activate(gpointer widget, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *action = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_assert_true(g_action_parse_detailed_name(action, &name, &target, NULL));
    g_assert_true(gtk_widget_activate_action_variant(widget, name, target));
}

void ts_driver_open_text(TsWindow *window, const char *name, const char *text)
{
    g_autoptr(TsSource) source = ts_source_new(name, text, strlen(text));
    g_autoptr(TsDocument) document = ts_document_new_for_source(source);
    ts_window_open(window, document);
    ts_driver_settle(window);
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
        g_ptr_array_add(found, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        collect(child, type, found);
}

GPtrArray *ts_driver_find_all(gpointer root, GType type)
{
    GPtrArray *found = g_ptr_array_new();
    collect(root, type, found);
    return found;
}

gpointer ts_driver_find(gpointer root, GType type)
{
    g_autoptr(GPtrArray) found = ts_driver_find_all(root, type);
    return found->len ? found->pdata[0] : NULL;
}

gboolean ts_driver_shows(gpointer root, const char *text)
{
    g_autoptr(GPtrArray) labels = ts_driver_find_all(root, GTK_TYPE_LABEL);
    for (guint i = 0; i < labels->len; i++)
        if (strstr(gtk_label_get_text(labels->pdata[i]), text))
            return TRUE;
    return FALSE;
}

gpointer ts_driver_dialog(gpointer window)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *link = windows; link; link = link->next)
        if (gtk_window_get_transient_for(link->data) == window &&
            gtk_widget_get_visible(link->data))
            return link->data;
    return NULL;
}

GtkTextBuffer *ts_driver_buffer(TsWindow *window)
{
    ts_driver_activate(window, "win.mode::edit");
    GtkTextView *view;
    TS_WAIT_UNTIL((view = ts_driver_find(window, GTK_TYPE_TEXT_VIEW)) &&
                  gtk_text_view_get_editable(view));
    return gtk_text_view_get_buffer(view);
}
