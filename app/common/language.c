#include "app/common/language.h"
#include "app/common/files.h"

#include <glib/gi18n.h>
#include <locale.h>

/* A program that runs from its build folder finds the translations there, in ../po. */
static char *find_translations(void)
{
    g_autofree char *folder = ts_program_folder();
    g_autofree char *built = g_build_filename(folder, "..", "po", NULL);
    return g_strdup(g_file_test(built, G_FILE_TEST_IS_DIR) ? built : TS_LOCALE_DIR);
}

void ts_language_init(void)
{
    (void)setlocale(LC_ALL, "");
    g_autofree char *translations = find_translations();
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
