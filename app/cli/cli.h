/* What the commands of tilescope-cli share. */
#pragma once

#include "app/common/request.h"
#include "core/trace/timeline.h"

#include <stdio.h>

typedef enum {
    TS_EXIT_SUCCESS = 0,
    TS_EXIT_REJECTED = 1, /* Or no right result; or LLVM disagrees. */
    TS_EXIT_BAD_INPUT = 2,
} TsExit;

/* A command line, and the file that it names once that has been read. */
typedef struct {
    GOptionContext *context;
    GStrv arguments;
    GStrv files;
    TsRequest request;
    TsModule *module;
    TsOptions options;
} TsInvocation;

TsExit ts_command_run(TsInvocation *call);
TsExit ts_command_steps(TsInvocation *call);
TsExit ts_command_export(TsInvocation *call);
TsExit ts_command_compare(TsInvocation *call);
TsExit ts_command_examples(TsInvocation *call);
TsExit ts_command_generate(TsInvocation *call);

/* These report their own failures on standard error. */

/* Parses the shared options and the command's own, which may be NULL. */
gboolean ts_cli_parse(TsInvocation *call, const GOptionEntry *entries);
/* Reads the file or example, and sets the options: the lesson's, then the command line's. */
gboolean ts_cli_open(TsInvocation *call);
TsModule *ts_cli_read(const char *path);
TsTimeline *ts_cli_timeline(const TsInvocation *call, const TsModule *module,
                            const TsOptions *options);
gboolean ts_cli_find_step(const TsTimeline *timeline, const char *name, guint *number);

/* Output, in output.c. */

TsExit ts_cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
void ts_cli_warn(const char *message);
void ts_cli_report(const TsDiagnostic *diagnostic, const TsSource *source);
TsExit ts_cli_print(const GString *text);
/* For a TsDrain whose data is a TsExit. After a failure it prints no more. */
void ts_cli_print_piece(const GString *piece, gpointer status);
