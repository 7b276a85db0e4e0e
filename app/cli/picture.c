#include "app/cli/picture.h"

#define LARGEST_SCALE 16

void ts_picture_options_clear(TsPictureOptions *options)
{
    g_free(options->output);
    g_free(options->view);
    g_free(options->theme);
}

void ts_picture_options_add(TsPictureOptions *options, GOptionContext *context)
{
    options->scale = 1;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("Write this file, which ends in .svg, .png, .pdf, .html or .dot"), N_("FILE")},
        {"view", 0, 0, G_OPTION_ARG_STRING, &options->view,
         N_("Draw cfg, ranges, tiles or slide (the default)"), N_("VIEW")},
        {"theme", 0, 0, G_OPTION_ARG_STRING, &options->theme,
         N_("Use the colours light (the default), dark, print or transparent"), N_("THEME")},
        {"transparent", 0, 0, G_OPTION_ARG_NONE, &options->transparent,
         N_("Leave out the background of any theme"), NULL},
        {"scale", 0, 0, G_OPTION_ARG_DOUBLE, &options->scale,
         N_("Make a PNG this many times as large"), N_("FACTOR")},
        {"show-all", 0, 0, G_OPTION_ARG_NONE, &options->show_all,
         N_("Fold and shorten nothing in the listing"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

gboolean ts_picture_options_apply(const TsPictureOptions *options, TsExport *request)
{
    gboolean no_background = g_strcmp0(options->theme, "transparent") == 0;
    request->theme =
        options->theme && !no_background ? ts_theme_find(options->theme) : &ts_theme_light;
    request->transparent = options->transparent || no_background;
    request->show_all = options->show_all;
    request->scale = options->scale;
    request->view = TS_VIEW_SLIDE;

    if (!options->output || !ts_export_format_of(options->output, &request->format))
        ts_cli_fail(_("Name an output file with -o, ending in .svg, .png, .pdf, .html or .dot"));
    else if (options->view && !ts_view_parse(options->view, &request->view))
        ts_cli_fail(_("The views are cfg, ranges, tiles and slide, and not “%s”"), options->view);
    else if (request->format == TS_EXPORT_DOT && options->view && request->view != TS_VIEW_CFG)
        ts_cli_fail(_("DOT holds only the cfg view"));
    else if (!request->theme)
        ts_cli_fail(_("The themes are light, dark, print and transparent, and not “%s”"),
                    options->theme);
    else if (!(options->scale > 0 && options->scale <= LARGEST_SCALE))
        ts_cli_fail(_("The scale must be above 0 and at most %u"), LARGEST_SCALE);
    else {
        request->view = request->format == TS_EXPORT_DOT ? TS_VIEW_CFG : request->view;
        return TRUE;
    }
    return FALSE;
}

TsStoryboard *ts_cli_storyboard(TsTimeline *timeline, TsView view)
{
    TsStoryboard *storyboard = ts_storyboard_new(timeline, view, NULL, NULL);
    if (storyboard->warning)
        ts_cli_warn(storyboard->warning);
    return storyboard;
}

TsExit ts_cli_export(const TsExport *request, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    if (!ts_export_to_file(request, file, NULL, &error))
        return ts_cli_fail("%s", error->message);
    g_autofree char *lack = ts_export_describe_lack(request);
    if (lack)
        ts_cli_warn(lack);
    return TS_EXIT_SUCCESS;
}
