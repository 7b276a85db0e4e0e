#include "app/cli/cli.h"
#include "core/passes/transform.h"

TsExit ts_command_run(TsInvocation *call)
{
    if (!ts_cli_parse(call, NULL))
        return TS_EXIT_BAD_INPUT;
    /* A lesson's rules and switches are for looking at it. They must not change compiled code. */
    TsOptions options = call->options;
    if (!ts_cli_open(call))
        return TS_EXIT_BAD_INPUT;
    options.pass = call->options.pass;

    const TsFunction *only = NULL;
    if (call->request.function) {
        g_autoptr(GError) error = NULL;
        only = ts_request_function(&call->request, call->module, &options, &error);
        if (!only)
            return ts_cli_fail("%s", error->message);
    }

    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);
    g_autoptr(GString) result = ts_transform(call->module, only, &options, diagnostics);
    for (guint i = 0; i < diagnostics->len; i++)
        ts_cli_report(g_ptr_array_index(diagnostics, i), call->module->source);
    return result ? ts_cli_print(result) : TS_EXIT_REJECTED;
}
