#include "app/window/settings.h"

#include "app/common/files.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#define SMALLEST_TEXT 70
#define LARGEST_TEXT 200
#define TEXT_INCREMENT 10
/* When presenting, so many lines of text would fill the screen. */
#define LINES_PER_SCREEN 38

/* A program in the build folder uses the schema beside it. */
static GSettingsSchema *find_schema(void)
{
    g_autofree char *folder = ts_program_folder();
    g_autofree char *built = g_build_filename(folder, "window", NULL);
    const char *places[] = {built, TS_SCHEMA_DIR};
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(GSettingsSchemaSource) source =
            g_settings_schema_source_new_from_directory(places[i], NULL, TRUE, NULL);
        GSettingsSchema *schema =
            source ? g_settings_schema_source_lookup(source, TS_APP_ID, FALSE) : NULL;
        if (schema)
            return schema;
    }
    GSettingsSchemaSource *system = g_settings_schema_source_get_default();
    return system ? g_settings_schema_source_lookup(system, TS_APP_ID, TRUE) : NULL;
}

GSettings *ts_settings_new(GError **error)
{
    g_autoptr(GSettingsSchema) schema = find_schema();
    if (!schema) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("The settings schema is missing from %s."), TS_SCHEMA_DIR);
        return NULL;
    }
    /* Unlike dconf, a key file needs no session bus. */
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "tilescope", "settings.ini", NULL);
    g_autoptr(GSettingsBackend) backend =
        g_keyfile_settings_backend_new(path, g_settings_schema_get_path(schema), "Tilescope");
    return g_settings_new_full(schema, backend, NULL);
}

void ts_settings_change_text_size(GSettings *settings, const char *how)
{
    int size = g_settings_get_int(settings, "text-size");
    size += g_str_equal(how, "larger") ? TEXT_INCREMENT : -TEXT_INCREMENT;
    g_settings_set_int(settings, "text-size",
                       g_str_equal(how, "normal") ? 100 : CLAMP(size, SMALLEST_TEXT, LARGEST_TEXT));
}

static void apply_theme(GSettings *settings)
{
    g_autofree char *theme = g_settings_get_string(settings, "theme");
    AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
    if (!g_str_equal(theme, "system"))
        scheme =
            g_str_equal(theme, "dark") ? ADW_COLOR_SCHEME_FORCE_DARK : ADW_COLOR_SCHEME_FORCE_LIGHT;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
}

/* CSS has no unit for the screen's height, so a window names its own with a class, such as
 * "screen-7" for 700 to 799 pixels. */
static void apply_text_size(GSettings *settings, const char *key G_GNUC_UNUSED,
                            GtkCssProvider *provider)
{
    int size = g_settings_get_int(settings, "text-size");
    g_autoptr(GString) css = g_string_new(NULL);
    g_string_append_printf(css, "window { font-size: %d%%; }", size);
    for (int hundreds = TS_LOWEST_SCREEN; hundreds <= TS_TALLEST_SCREEN; hundreds++)
        g_string_append_printf(css, "window.screen-%d .pages { font-size: %dpx; }", hundreds,
                               (hundreds * 100 + 70) * size / 100 / LINES_PER_SCREEN);
    gtk_css_provider_load_from_data(provider, css->str, -1);
}

void ts_settings_apply(GSettings *settings)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    g_signal_connect(settings, "changed::theme", G_CALLBACK(apply_theme), NULL);
    g_signal_connect_object(settings, "changed::text-size", G_CALLBACK(apply_text_size), provider,
                            0);
    apply_theme(settings);
    apply_text_size(settings, NULL, provider);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}
