/* Runs the LLVM tools that happen to be installed. */
#pragma once

#include <gio/gio.h>

/* The path of the newest of `name` and `name-NN` on the PATH. If there is none, the error says
 * what to install. */
char *ts_tool_find(const char *name, GError **error);
/* "22.1.8", or NULL. */
char *ts_tool_version(const char *path, GCancellable *cancellable);

typedef struct {
    char *command; /* Quoted for a shell, to show to the user. */
    gboolean succeeded;
    GBytes *output;
    char *messages; /* Its standard error, as valid UTF-8. */
} TsToolResult;

/* Runs `argv` without a shell and waits for it; `input` may be NULL. It is an error if the tool
 * cannot start, is cancelled or outlasts the time limit, but not if it fails. */
TsToolResult *ts_tool_run(const char *const *argv, GBytes *input, GCancellable *cancellable,
                          GError **error);
void ts_tool_result_free(TsToolResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsToolResult, ts_tool_result_free)
