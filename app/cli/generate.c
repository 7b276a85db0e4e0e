#include "app/cli/cli.h"

#define CLASS_SIZE 20
#define LARGEST_SIZE 250000 /* Well within the limit on input. */

TsExit ts_command_generate(TsInvocation *call)
{
    gint64 seed = g_random_int();
    int size = CLASS_SIZE;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT64, &seed, N_("The same seed gives the same function"), "N"},
        {"size", 0, 0, G_OPTION_ARG_INT, &size, N_("Make about this many operations"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ts_cli_parse(call, entries))
        return TS_EXIT_BAD_INPUT;
    if (call->files)
        return ts_cli_fail(_("“generate” reads no file"));
    if (!call->options.pass)
        return ts_cli_fail(_("Name a pass with --pass"));
    if (size < 1 || size > LARGEST_SIZE)
        return ts_cli_fail(_("The size must be from 1 to %u"), LARGEST_SIZE);

    g_autofree char *text = call->options.pass->generate(seed, size);
    g_autoptr(GString) out = g_string_new(text);
    return ts_cli_print(out);
}
