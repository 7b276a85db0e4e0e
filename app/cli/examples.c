#include "app/common/examples.h"
#include "app/cli/cli.h"

TsExit ts_command_examples(TsInvocation *call)
{
    if (!ts_cli_parse(call, NULL))
        return TS_EXIT_BAD_INPUT;
    g_autoptr(GString) out = g_string_new("");
    if (call->request.example || call->files) {
        if (!ts_cli_open(call))
            return TS_EXIT_BAD_INPUT;
        ts_text_append(out, call->module->source->text);
        return ts_cli_print(out);
    }

    const GPtrArray *examples = ts_examples();
    int width = 0;
    for (guint i = 0; i < examples->len; i++) {
        const TsExample *example = g_ptr_array_index(examples, i);
        width = MAX(width, (int)strlen(example->name));
    }
    for (guint i = 0; i < examples->len; i++) {
        const TsExample *example = g_ptr_array_index(examples, i);
        if (!call->options.pass || call->options.pass == example->pass)
            g_string_append_printf(out, "%-*s  %s\n", width, example->name, example->lesson->title);
    }
    return ts_cli_print(out);
}
