#include "app/cli/picture.h"
#include "app/common/reference.h"
#include "core/trace/transcript.h"

static TsExit compare_with_llvm(const TsInvocation *call)
{
    g_autoptr(GError) error = NULL;
    const TsFunction *function =
        ts_request_function(&call->request, call->module, &call->options, &error);
    g_autoptr(TsSecondOpinion) opinion =
        function ? ts_second_opinion(function, &call->options, NULL, &error) : NULL;
    if (!opinion)
        return ts_cli_fail("%s", error->message);

    g_autoptr(GString) out = g_string_new("");
    g_string_append_printf(out, _("Command: %s\nVersion: %s\n"), opinion->command,
                           opinion->version ? opinion->version : "?");
    g_string_append_printf(out, "%s\n", opinion->verdict);
    TsExit status = ts_cli_print(out);
    return status == TS_EXIT_SUCCESS && !opinion->agrees ? TS_EXIT_REJECTED : status;
}

static void describe_side(const char *side, const TsTimeline *timeline, GString *out)
{
    static const char *const outcomes[] = {
        [TS_OUTCOME_RIGHT] = N_("The result is right."),
        [TS_OUTCOME_REJECTED] = N_("The function is rejected."),
        [TS_OUTCOME_WRONG] = N_("The result fails the check."),
    };
    for (guint i = 0; i < timeline->n_runs; i++) {
        const TsRun *run = timeline->runs[i];
        g_autofree char *rules = ts_run_describe_rules(run);
        g_string_append_printf(out, "%s  %s: %s\n   %s\n", i ? "→" : side,
                               run->pass ? run->pass->id : "-", rules, _(outcomes[run->outcome]));
        g_string_append(out, run->totals->len ? "   " : "");
        ts_transcript_write_totals(run, out);
    }
}

static TsExit print_comparison(const TsTimeline *left, const TsTimeline *right, TsParting parting)
{
    g_autoptr(GString) out = g_string_new("");
    describe_side("A", left, out);
    describe_side("B", right, out);
    g_string_append_printf(out, "\n%s\n",
                           parting.found ? _("The first decision where they part:")
                                         : _("They make the same decisions."));
    if (parting.found) {
        ts_transcript_write_step(left, parting.left, g_string_append(out, "A\n"));
        ts_transcript_write_step(right, parting.right, g_string_append(out, "B\n"));
    }
    return ts_cli_print(out);
}

static TsExit export_comparison(const TsInvocation *call, TsTimeline *left, TsTimeline *right,
                                TsExport *request, const char *path)
{
    const char *step = call->request.step;
    if (step && (!ts_cli_find_step(left, step, &request->step) ||
                 !ts_cli_find_step(right, step, &request->rival_step)))
        return TS_EXIT_BAD_INPUT;
    g_autoptr(TsStoryboard) ours = ts_cli_storyboard(left, request->view);
    g_autoptr(TsStoryboard) rival = ts_cli_storyboard(right, request->view);
    request->storyboard = ours;
    request->rival = rival;
    return ts_cli_export(request, path);
}

/* With no second side named, what was asked for is set beside the defaults, and the defaults
 * beside the improved rules. */
static void choose_obvious_sides(TsOptions *left, TsOptions *right)
{
    if (left->rules != TS_RULES_IMPROVED && !left->off[0]) {
        right->rules = TS_RULES_IMPROVED;
    } else {
        left->rules = left->rules == TS_RULES_IMPROVED ? TS_RULES_CHECKED : left->rules;
        memset(left->off, 0, sizeof left->off);
    }
}

TsExit ts_command_compare(TsInvocation *call)
{
    g_auto(TsPictureOptions) picture = {0};
    g_auto(TsRequest) with = {0};
    g_autofree char *with_file = NULL;
    gboolean llvm = FALSE;
    const GOptionEntry entries[] = {
        {"with-rules", 0, 0, G_OPTION_ARG_STRING, &with.rules,
         N_("Follow these rules on the second side"), N_("RULES")},
        {"with-set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &with.settings,
         N_("Set a switch on the second side"), N_("SWITCH=on|off")},
        {"with-pass", 0, 0, G_OPTION_ARG_STRING, &with.pass, N_("Run this pass on the second side"),
         N_("PASS")},
        {"with-cpu", 0, 0, G_OPTION_ARG_STRING, &with.cpu,
         N_("Compile for this processor on the second side"), N_("NAME")},
        {"with-file", 0, 0, G_OPTION_ARG_FILENAME, &with_file,
         N_("Read this file on the second side"), N_("FILE")},
        {"llvm", 0, 0, G_OPTION_ARG_NONE, &llvm,
         N_("Run the installed LLVM and say whether it agrees"), NULL},
        {"step", 0, 0, G_OPTION_ARG_STRING, &call->request.step,
         N_("Draw this step, and not the one where the runs part"), "N|last"},
        G_OPTION_ENTRY_NULL,
    };
    ts_picture_options_add(&picture, call->context);
    TsExport request = {0};
    if (!ts_cli_parse(call, entries) ||
        (picture.output && !ts_picture_options_apply(&picture, &request)) || !ts_cli_open(call))
        return TS_EXIT_BAD_INPUT;
    if (llvm)
        return compare_with_llvm(call);

    TsOptions options = call->options;
    g_autoptr(GError) error = NULL;
    if (!ts_request_apply(&with, &options, &error))
        return ts_cli_fail("%s", error->message);
    if (!with.rules && !with.settings && !with.pass && !with.cpu && !with_file)
        choose_obvious_sides(&call->options, &options);

    g_autoptr(TsModule) module = with_file ? ts_cli_read(with_file) : ts_module_ref(call->module);
    g_autoptr(TsTimeline) left =
        module ? ts_cli_timeline(call, call->module, &call->options) : NULL;
    g_autoptr(TsTimeline) right = left ? ts_cli_timeline(call, module, &options) : NULL;
    if (!right)
        return TS_EXIT_BAD_INPUT;
    TsParting parting = ts_timelines_part(left, right);
    request.step = parting.left;
    request.rival_step = parting.right;
    return picture.output ? export_comparison(call, left, right, &request, picture.output)
                          : print_comparison(left, right, parting);
}
