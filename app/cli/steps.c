#include "app/cli/cli.h"
#include "app/cli/json.h"
#include "core/trace/transcript.h"

TsExit ts_command_steps(TsInvocation *call)
{
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON, for programs"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!ts_cli_parse(call, entries) || !ts_cli_open(call))
        return TS_EXIT_BAD_INPUT;
    g_autoptr(TsTimeline) timeline = ts_cli_timeline(call, call->module, &call->options);
    if (!timeline)
        return TS_EXIT_BAD_INPUT;

    g_autoptr(GString) out = g_string_new("");
    TsExit status = TS_EXIT_SUCCESS;
    TsDrain drain = {ts_cli_print_piece, &status};
    if (json)
        ts_timeline_write_json(timeline, out, &drain);
    else
        ts_transcript_write(timeline, out, &drain);
    ts_cli_print_piece(out, &status);
    return status;
}
