#include "app/common/tools.h"

#include <glib/gi18n.h>

#define NEWEST_LLVM 40
#define OLDEST_LLVM 11
#define TIME_LIMIT_SECONDS 60

/* An unversioned name may well be an older release, as on Debian, so it comes last. */
char *ts_tool_find(const char *name, GError **error)
{
    char *path = NULL;
    for (int version = NEWEST_LLVM; !path && version >= OLDEST_LLVM; version--) {
        g_autofree char *versioned = g_strdup_printf("%s-%d", name, version);
        path = g_find_program_in_path(versioned);
    }
    path = path ? path : g_find_program_in_path(name);
    if (!path) {
        const char *package = g_str_equal(name, "mlir-opt") ? "mlir-22-tools" : "llvm-22";
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _("%s is not installed. On Debian, install the package %s"), name,
                    g_str_equal(name, "clang") ? "clang-22" : package);
    }
    return path;
}

char *ts_tool_version(const char *path, GCancellable *cancellable)
{
    g_autoptr(TsToolResult) result =
        ts_tool_run((const char *[]){path, "--version", NULL}, NULL, cancellable, NULL);
    if (!result || !g_bytes_get_size(result->output))
        return NULL;
    g_autofree char *text = g_utf8_make_valid(g_bytes_get_data(result->output, NULL),
                                              (gssize)g_bytes_get_size(result->output));
    g_autoptr(GRegex) pattern = g_regex_new("version ([0-9][0-9.]*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(pattern, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static char *quote_command(const char *const *argv)
{
    GString *command = g_string_new("");
    for (; *argv; argv++) {
        g_autofree char *word = g_filename_display_name(*argv);
        g_autofree char *quoted = g_shell_quote(word);
        gboolean is_plain = g_regex_match_simple("^[-\\w=+,./:@]+$", word, 0, 0);
        g_string_append_printf(command, "%s%s", command->len ? " " : "", is_plain ? word : quoted);
    }
    return g_string_free(command, FALSE);
}

static void keep_result(G_GNUC_UNUSED GObject *process, GAsyncResult *result, gpointer place)
{
    *(GAsyncResult **)place = g_object_ref(result);
}

static gboolean give_up(gpointer stop)
{
    g_cancellable_cancel(stop);
    return G_SOURCE_REMOVE;
}

static void pass_on_cancellation(G_GNUC_UNUSED GCancellable *cancellable, gpointer stop)
{
    g_cancellable_cancel(stop);
}

/* GSubprocess has no time limit of its own, so this waits in a main context with a timer. */
static GAsyncResult *communicate(GSubprocess *process, GCancellable *cancellable)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GCancellable) stop = g_cancellable_new();
    gulong link = cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(pass_on_cancellation),
                                                      stop, NULL)
                              : 0;
    g_autoptr(GSource) timer = g_timeout_source_new_seconds(TIME_LIMIT_SECONDS);
    g_source_set_callback(timer, give_up, stop, NULL);
    g_source_attach(timer, context);

    GAsyncResult *result = NULL;
    g_main_context_push_thread_default(context);
    g_subprocess_communicate_async(process, NULL, stop, keep_result, &result);
    while (!result)
        g_main_context_iteration(context, TRUE);
    g_subprocess_force_exit(process);
    /* After a failure the other pipes still have callbacks to run. */
    while (g_main_context_iteration(context, FALSE))
        continue;
    g_main_context_pop_thread_default(context);

    g_source_destroy(timer);
    g_cancellable_disconnect(cancellable, link);
    return result;
}

/* The input is a file, because a tool that stops reading would break a pipe, and GSubprocess
 * would then drop the message that says why it stopped. */
static GSubprocess *start(const char *const *argv, GBytes *input, GError **error)
{
    g_autoptr(GFileIOStream) stream = NULL;
    g_autoptr(GFile) file = g_file_new_tmp("tilescope-XXXXXX", &stream, error);
    if (!file)
        return NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_stdin_file_path(launcher, g_file_peek_path(file));

    gsize length = 0;
    const char *bytes = input ? g_bytes_get_data(input, &length) : NULL;
    GOutputStream *out = g_io_stream_get_output_stream(G_IO_STREAM(stream));
    gboolean written = !length || g_output_stream_write_all(out, bytes, length, NULL, NULL, error);
    GSubprocess *process = written ? g_subprocess_launcher_spawnv(launcher, argv, error) : NULL;
    g_file_delete(file, NULL, NULL);
    return process;
}

TsToolResult *ts_tool_run(const char *const *argv, GBytes *input, GCancellable *cancellable,
                          GError **error)
{
    g_autoptr(GSubprocess) process = start(argv, input, error);
    if (!process)
        return NULL;

    g_autoptr(GAsyncResult) finished = communicate(process, cancellable);
    g_autoptr(GBytes) output = NULL;
    g_autoptr(GBytes) messages = NULL;
    g_autoptr(GError) failure = NULL;
    if (!g_subprocess_communicate_finish(process, finished, &output, &messages, &failure)) {
        if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
            !g_cancellable_is_cancelled(cancellable))
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                        _("%s gave no answer in %u seconds and was stopped"), argv[0],
                        TIME_LIMIT_SECONDS);
        else
            g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }

    gsize length = 0;
    const char *text = g_bytes_get_data(messages, &length);
    TsToolResult *result = g_new(TsToolResult, 1);
    *result = (TsToolResult){
        .command = quote_command(argv),
        .succeeded = g_subprocess_get_successful(process),
        .output = g_steal_pointer(&output),
        .messages = g_utf8_make_valid(length ? text : "", (gssize)length),
    };
    return result;
}

void ts_tool_result_free(TsToolResult *result)
{
    g_free(result->command);
    g_bytes_unref(result->output);
    g_free(result->messages);
    g_free(result);
}
