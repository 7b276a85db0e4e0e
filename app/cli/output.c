/* All output is UTF-8, whatever the locale, as the files are. */
#include "app/cli/cli.h"

#include <errno.h>

TsExit ts_cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "tilescope-cli: error: %s\n", message);
    return TS_EXIT_BAD_INPUT;
}

void ts_cli_warn(const char *message)
{
    (void)fprintf(stderr, "tilescope-cli: warning: %s\n", message);
}

void ts_cli_report(const TsDiagnostic *diagnostic, const TsSource *source)
{
    g_autoptr(GString) text = g_string_new("");
    ts_diagnostic_print(diagnostic, source, text);
    (void)fputs(text->str, stderr);
}

TsExit ts_cli_print(const GString *text)
{
    if (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0)
        return TS_EXIT_SUCCESS;
    return ts_cli_fail(_("Could not write the output: %s"), g_strerror(errno));
}

void ts_cli_print_piece(const GString *piece, gpointer status)
{
    if (*(TsExit *)status == TS_EXIT_SUCCESS)
        *(TsExit *)status = ts_cli_print(piece);
}
