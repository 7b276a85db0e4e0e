#include "app/window/application.h"

#include "app/common/files.h"
#include "app/window/settings.h"
#include "app/window/window.h"

#include <gio/gunixinputstream.h>
#include <unistd.h>

#define EXIT_USAGE 2
#define GO_ON (-1)

struct _TsApplication {
    AdwApplication parent_instance;
    GSettings *settings;
    /* From the command line. */
    TsRequest request;
    GStrv files;
    gboolean present, version;
    TsSource *piped;
};

G_DEFINE_FINAL_TYPE(TsApplication, ts_application, ADW_TYPE_APPLICATION)

GSettings *ts_application_get_settings(TsApplication *self)
{
    return self->settings;
}

static gboolean check_options(TsApplication *self, GError **error)
{
    guint n_files = self->files ? g_strv_length(self->files) : 0;
    if (n_files + (self->request.example != NULL) > 1) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                            _("Give one file or one example."));
        return FALSE;
    }
    if (self->request.example && !ts_example_find(self->request.example)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("There is no example “%s”. “tilescope-cli examples” lists them."),
                    self->request.example);
        return FALSE;
    }
    return ts_request_apply(&self->request, &(TsOptions){0}, error);
}

static gboolean read_piped_input(TsApplication *self, GError **error)
{
    if (!self->files || !g_str_equal(self->files[0], "-"))
        return TRUE;
    g_autoptr(GInputStream) input = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    self->piped = ts_source_load_stream(input, "stdin", NULL, error);
    return self->piped != NULL;
}

static int ts_application_handle_local_options(GApplication *application,
                                               GVariantDict *options G_GNUC_UNUSED)
{
    TsApplication *self = TS_APPLICATION(application);
    g_autoptr(GError) error = NULL;
    if (self->version) {
        g_print("tilescope %s\n", TS_VERSION);
        return EXIT_SUCCESS;
    }
    if (check_options(self, &error) && read_piped_input(self, &error))
        return GO_ON;
    g_printerr("tilescope: %s\n", error->message);
    return EXIT_USAGE;
}

/* GApplication would exit with 1 for an option that it does not know. */
static gboolean ts_application_local_command_line(GApplication *application, char ***arguments,
                                                  int *status)
{
    gboolean handled = G_APPLICATION_CLASS(ts_application_parent_class)
                           ->local_command_line(application, arguments, status);
    if (*status == EXIT_FAILURE)
        *status = EXIT_USAGE;
    return handled;
}

static void ts_application_activate(GApplication *application)
{
    TsApplication *self = TS_APPLICATION(application);
    TsWindow *window = ts_window_new(self);
    ts_window_set_request(window, &self->request, self->present);
    if (self->request.example) {
        g_action_group_activate_action(G_ACTION_GROUP(window), "open-example",
                                       g_variant_new_string(self->request.example));
    } else if (self->piped) {
        g_autoptr(TsDocument) document = ts_document_new_for_source(self->piped);
        ts_window_open(window, document);
    } else if (self->files) {
        g_autoptr(GFile) file = g_file_new_for_commandline_arg(self->files[0]);
        ts_window_open_file(window, file);
    }
    ts_window_recover(window, self->request.example || self->files);
    gtk_window_present(GTK_WINDOW(window));
}

static void change_text_size(GSimpleAction *action G_GNUC_UNUSED, GVariant *how, gpointer self)
{
    ts_settings_change_text_size(TS_APPLICATION(self)->settings, g_variant_get_string(how, NULL));
}

static void quit(GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
                 gpointer self)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void ts_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {.name = "text-size", .activate = change_text_size, .parameter_type = "s"},
        {.name = "quit", .activate = quit},
    };
    TsApplication *self = TS_APPLICATION(application);
    G_APPLICATION_CLASS(ts_application_parent_class)->startup(application);
    ts_settings_apply(self->settings);

    const char *keys[] = {"theme",    "pace",       "show-sidebar", "show-ranges",
                          "show-cfg", "show-tiles", "show-lesson"};
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(GAction) action = g_settings_create_action(self->settings, keys[i]);
        g_action_map_add_action(G_ACTION_MAP(self), action);
    }
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    ts_window_set_accelerators(GTK_APPLICATION(self));
}

static void ts_application_finalize(GObject *object)
{
    TsApplication *self = TS_APPLICATION(object);
    ts_request_clear(&self->request);
    g_strfreev(self->files);
    g_clear_pointer(&self->piped, ts_source_unref);
    g_clear_object(&self->settings);
    G_OBJECT_CLASS(ts_application_parent_class)->finalize(object);
}

static void ts_application_class_init(TsApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ts_application_finalize;
    application_class->local_command_line = ts_application_local_command_line;
    application_class->handle_local_options = ts_application_handle_local_options;
    application_class->startup = ts_application_startup;
    application_class->activate = ts_application_activate;
}

static void ts_application_init(TsApplication *self)
{
    const GOptionEntry own[] = {
        {"step", 0, 0, G_OPTION_ARG_STRING, &self->request.step,
         N_("Open at this step: a number, “last”, or the id of a phase"), "N"},
        {"present", 0, 0, G_OPTION_ARG_NONE, &self->present, N_("Present on the full screen"),
         NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &self->version, N_("Print the version"), NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL, "[FILE]"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree GOptionEntry *shared = ts_request_entries(&self->request);
    g_application_add_main_option_entries(G_APPLICATION(self), shared);
    g_application_add_main_option_entries(G_APPLICATION(self), own);
}

TsApplication *ts_application_new(GSettings *settings)
{
    /* Each start is a process of its own, so it needs no session bus and keeps its options. */
    TsApplication *self = g_object_new(TS_TYPE_APPLICATION, "application-id", TS_APP_ID, "flags",
                                       G_APPLICATION_NON_UNIQUE, NULL);
    self->settings = g_object_ref(settings);
    return self;
}
