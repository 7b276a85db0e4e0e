#include "app/tests/support.h"

#include "app/common/tools.h"

#include "core/tests/support.h"

TsStoryboard *ts_test_storyboard(const char *text, const TsOptions *options)
{
    g_autoptr(TsModule) module = ts_test_read(text);
    g_autoptr(TsTimeline) timeline =
        ts_timeline_new(ts_first_function_with_work(module, options), options);
    return ts_storyboard_new(timeline, TS_VIEW_SLIDE, NULL, NULL);
}

char *ts_test_export(const TsExport *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ts_export_to_bytes(request, NULL, &error);
    g_assert_no_error(error);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void collect_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                         gpointer out, G_GNUC_UNUSED GError **error)
{
    g_string_append_len(out, text, (gssize)length);
}

char *ts_test_xml_text(const char *xml)
{
    static const GMarkupParser parser = {.text = collect_text};
    GString *text = g_string_new("");
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, text, NULL);
    g_autoptr(GError) error = NULL;
    if (g_markup_parse_context_parse(context, xml, -1, &error))
        g_markup_parse_context_end_parse(context, &error);
    g_assert_no_error(error);
    return g_string_free(text, FALSE);
}

char *ts_test_scratch(const char *name)
{
    g_assert_cmpint(g_mkdir_with_parents(g_get_user_data_dir(), 0700), ==, 0);
    return g_build_filename(g_get_user_data_dir(), name, NULL);
}

char *ts_test_write(const char *name, const char *contents)
{
    char *path = ts_test_scratch(name);
    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
    return path;
}

char *ts_test_contents(const char *path)
{
    char *contents = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &contents, NULL, &error);
    g_assert_no_error(error);
    return contents;
}

gboolean ts_test_lacks(const char *program)
{
    g_autofree char *path = ts_tool_find(program, NULL);
    if (!path)
        g_test_skip_printf("%s is not installed", program);
    return !path;
}
