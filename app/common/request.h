/* The command-line options that both programs share: what to open, and under which rules. */
#pragma once

#include "core/trace/timeline.h"

/* As they were typed. */
typedef struct {
    char *example, *function, *pass, *rules, *cpu, *step;
    GStrv settings;
} TsRequest;

void ts_request_clear(TsRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsRequest, ts_request_clear)

/* Entries that fill `request`, for g_option_context_add_main_entries() and the like. They leave
 * out --step, which not every command has. Free the array with g_free(). */
GOptionEntry *ts_request_entries(TsRequest *request);

/* Changes in `options`, which may be a lesson's, what the request names. */
gboolean ts_request_apply(const TsRequest *request, TsOptions *options, GError **error);
/* The function that the request names, else the first with work. */
const TsFunction *ts_request_function(const TsRequest *request, const TsModule *module,
                                      const TsOptions *options, GError **error);
