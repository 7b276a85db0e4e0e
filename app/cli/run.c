#include "app/cli/cli.h"
#include "core/passes/transform.h"

typedef struct {
    const TsSource *source;
    GPtrArray *diagnostics; /* Those that have not been reported. */
    TsExit status;
} Output;

static void report_diagnostics(Output *output)
{
    for (guint i = 0; i < output->diagnostics->len; i++)
        ts_cli_report(g_ptr_array_index(output->diagnostics, i), output->source);
    g_ptr_array_set_size(output->diagnostics, 0);
}

static void print_piece(const GString *piece, gpointer data)
{
    Output *output = data;
    report_diagnostics(output);
    ts_cli_print_piece(piece, &output->status);
}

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
    Output output = {call->module->source, diagnostics, TS_EXIT_SUCCESS};
    g_autoptr(GString) rest = ts_transform_to(&(TsDrain){print_piece, &output}, call->module, only,
                                              &options, diagnostics);
    if (!rest) {
        report_diagnostics(&output);
        return TS_EXIT_REJECTED;
    }
    print_piece(rest, &output);
    return output.status;
}
