#include "app/cli/cli.h"
#include "app/cli/heap.h"
#include "app/common/examples.h"
#include "app/common/files.h"

#include <gio/gunixinputstream.h>
#include <unistd.h>

#define LARGE_INPUT 200000

gboolean ts_cli_parse(TsInvocation *call, const GOptionEntry *entries)
{
    const GOptionEntry files[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->files, NULL, N_("[FILE]")},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree GOptionEntry *shared = ts_request_entries(&call->request);
    if (entries)
        g_option_context_add_main_entries(call->context, entries, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(call->context, shared, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(call->context, files, GETTEXT_PACKAGE);

    g_autoptr(GError) error = NULL;
    if (g_option_context_parse_strv(call->context, &call->arguments, &error) &&
        ts_request_apply(&call->request, &call->options, &error))
        return TRUE;
    ts_cli_fail("%s", error->message);
    return FALSE;
}

static TsModule *read_source(TsSource *source)
{
    if (source->text.length > LARGE_INPUT)
        ts_heap_warm_up();
    g_autoptr(TsDiagnostic) error = NULL;
    TsModule *module = ts_module_read(source, &error);
    if (!module)
        ts_cli_report(error, source);
    return module;
}

TsModule *ts_cli_read(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsSource) source = NULL;
    if (g_str_equal(path, "-")) {
        g_autoptr(GInputStream) input = g_unix_input_stream_new(STDIN_FILENO, FALSE);
        source = ts_source_load_stream(input, "<stdin>", NULL, &error);
    } else {
        g_autoptr(GFile) file = g_file_new_for_path(path);
        source = ts_source_load(file, path, NULL, &error);
    }
    if (!source)
        ts_cli_fail("%s", error->message);
    return source ? read_source(source) : NULL;
}

static TsModule *read_example(const TsInvocation *call)
{
    const TsExample *example = ts_example_find(call->request.example);
    if (!example) {
        ts_cli_fail(_("There is no example named “%s”. “tilescope-cli examples” lists them"),
                    call->request.example);
        return NULL;
    }
    return read_source(example->source);
}

gboolean ts_cli_open(TsInvocation *call)
{
    if ((call->files ? g_strv_length(call->files) : 0) + (call->request.example != NULL) != 1) {
        ts_cli_fail(_("Name one file, “-” for standard input, or --example NAME"));
        return FALSE;
    }
    call->module = call->files ? ts_cli_read(call->files[0]) : read_example(call);
    if (!call->module)
        return FALSE;
    g_autoptr(TsLesson) lesson = ts_lesson_read(call->module->source);
    if (lesson)
        call->options = lesson->options;
    return ts_request_apply(&call->request, &call->options, NULL);
}

TsTimeline *ts_cli_timeline(const TsInvocation *call, const TsModule *module,
                            const TsOptions *options)
{
    g_autoptr(GError) error = NULL;
    const TsFunction *function = ts_request_function(&call->request, module, options, &error);
    if (!function) {
        g_autoptr(TsDiagnostic) located =
            ts_diagnostic_new(TS_ERROR, (TsSpan){0, 0}, error->message, NULL);
        ts_cli_report(located, module->source);
    }
    return function ? ts_timeline_new(function, options) : NULL;
}

gboolean ts_cli_find_step(const TsTimeline *timeline, const char *name, guint *number)
{
    if (ts_timeline_find_step(timeline, name, number))
        return TRUE;
    ts_cli_fail(_("There is no step “%s”: the steps go from 0 to %u"), name, timeline->n_steps - 1);
    return FALSE;
}
