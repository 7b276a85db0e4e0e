/* Loading Pango, Cairo and Graphviz takes longer than a whole run on a small file. So tilescope-cli
 * does without them, and hands the commands that draw over to a twin that has them. */
#include "app/cli/cli.h"
#include "app/common/files.h"

#include <errno.h>
#include <unistd.h>

#define TWIN "tilescope-cli-draw"

static TsExit hand_over(const TsInvocation *call)
{
    g_autofree char *folder = ts_program_folder();
    g_autofree char *twin = g_build_filename(folder, TWIN, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, twin);
    g_strv_builder_addv(builder, (const char **)call->arguments);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    execv(twin, arguments);
    return ts_cli_fail(_("Could not start “%s”: %s"), twin, g_strerror(errno));
}

TsExit ts_command_export(TsInvocation *call)
{
    return hand_over(call);
}

TsExit ts_command_compare(TsInvocation *call)
{
    return hand_over(call);
}
