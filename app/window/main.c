#include "app/common/language.h"
#include "app/window/application.h"
#include "app/window/settings.h"

int main(int argc, char **argv)
{
    ts_language_init();
    g_set_application_name("Tilescope");

    g_autoptr(GError) error = NULL;
    g_autoptr(GSettings) settings = ts_settings_new(&error);
    if (!settings) {
        g_printerr("tilescope: %s\n", error->message);
        return EXIT_FAILURE;
    }
    g_autoptr(TsApplication) application = ts_application_new(settings);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
