#include "app/cli/picture.h"

static gboolean choose_steps(const TsTimeline *timeline, const char *name, TsExport *request)
{
    if (g_strcmp0(name, "all") == 0)
        request->steps = TS_STEPS_ALL;
    else if (g_strcmp0(name, "key") == 0)
        request->steps = TS_STEPS_KEY;
    else if (name || request->format != TS_EXPORT_HTML) /* A page opens at its first step. */
        return ts_cli_find_step(timeline, name ? name : "last", &request->step);
    return TRUE;
}

TsExit ts_command_export(TsInvocation *call)
{
    g_auto(TsPictureOptions) picture = {0};
    gboolean worksheet = FALSE;
    gboolean answers = FALSE;
    const GOptionEntry entries[] = {
        {"step", 0, 0, G_OPTION_ARG_STRING, &call->request.step,
         N_("Draw step N, the last one (the default), all, or the key decisions"),
         "N|last|all|key"},
        {"worksheet", 0, 0, G_OPTION_ARG_NONE, &worksheet,
         N_("Write a PDF of questions with room for the answers"), NULL},
        {"answers", 0, 0, G_OPTION_ARG_NONE, &answers, N_("Write the key to the worksheet"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    ts_picture_options_add(&picture, call->context);
    TsExport request = {0};
    if (!ts_cli_parse(call, entries) || !ts_picture_options_apply(&picture, &request))
        return TS_EXIT_BAD_INPUT;
    if (worksheet || answers) {
        if (request.format != TS_EXPORT_PDF)
            return ts_cli_fail(_("A worksheet is a PDF, so its name must end in .pdf"));
        request.handout = answers ? TS_HANDOUT_KEY : TS_HANDOUT_WORKSHEET;
        request.view = TS_VIEW_SLIDE;
    }
    if (!ts_cli_open(call))
        return TS_EXIT_BAD_INPUT;

    g_autoptr(TsTimeline) timeline = ts_cli_timeline(call, call->module, &call->options);
    if (!timeline || !choose_steps(timeline, call->request.step, &request))
        return TS_EXIT_BAD_INPUT;
    g_autoptr(TsStoryboard) storyboard = ts_cli_storyboard(timeline, request.view);
    request.storyboard = storyboard;
    return ts_cli_export(&request, picture.output);
}
