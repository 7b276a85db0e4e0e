#include "app/cli/cli.h"
#include "app/common/language.h"

typedef struct {
    const char *name;
    const char *summary;
    TsExit (*run)(TsInvocation *call);
} Command;

static const Command commands[] = {
    {"run", N_("Print the transformed file"), ts_command_run},
    {"steps", N_("Print every step in words"), ts_command_steps},
    {"export", N_("Write pictures as SVG, PNG, PDF, HTML or DOT"), ts_command_export},
    {"compare", N_("Compare two runs, or this program with the installed LLVM"),
     ts_command_compare},
    {"examples", N_("List the built-in lessons"), ts_command_examples},
    {"generate", N_("Print a random function to practise on"), ts_command_generate},
};

static GString *usage(void)
{
    GString *text = g_string_new(_("Usage: tilescope-cli COMMAND [OPTION…] [FILE]"));
    g_string_append(text, "\n\n");
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(text, "  %-10s%s\n", commands[i].name, _(commands[i].summary));
    g_string_append_printf(text, "\n%s\n", _("For a command's options, add --help after it."));
    return text;
}

static TsExit invoke(const Command *command, char **arguments)
{
    g_autofree char *program = g_strconcat("tilescope-cli ", command->name, NULL);
    g_set_prgname(program);
    TsInvocation call = {.context = g_option_context_new(NULL), .arguments = g_strdupv(arguments)};
    g_option_context_set_summary(call.context, _(command->summary));

    TsExit status = command->run(&call);

    g_option_context_free(call.context);
    g_strfreev(call.arguments);
    g_strfreev(call.files);
    ts_request_clear(&call.request);
    g_clear_pointer(&call.module, ts_module_unref);
    return status;
}

int main(int argc, char **argv)
{
    ts_language_init();
    /* Only local files are opened, so there is no need to load GIO's modules and ask the bus. */
    g_setenv("GIO_USE_VFS", "local", TRUE);
    const char *name = argc > 1 ? argv[1] : "";
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i].name, name))
            return invoke(&commands[i], argv + 1);
    }

    g_autoptr(GString) text = usage();
    if (g_str_equal(name, "--version"))
        return ts_cli_print(g_string_assign(text, "Tilescope " TS_VERSION "\n"));
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help"))
        return ts_cli_print(text);
    if (argc > 1)
        ts_cli_fail(_("There is no command named “%s”"), name);
    (void)fputs(text->str, stderr);
    return TS_EXIT_BAD_INPUT;
}
