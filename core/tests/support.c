#include "core/tests/support.h"

#include "core/passes/transform.h"

TsModule *ts_test_read(const char *text)
{
    g_autoptr(TsSource) source = ts_source_new("test", text, strlen(text));
    g_autoptr(TsDiagnostic) error = NULL;
    TsModule *module = ts_module_read(source, &error);
    if (!module) {
        g_autoptr(GString) message = g_string_new("");
        ts_diagnostic_print(error, source, message);
        g_error("%s\n%s", message->str, text);
    }
    return module;
}

char *ts_test_transform(const char *text, const TsOptions *options)
{
    g_autoptr(TsModule) module = ts_test_read(text);
    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);
    GString *out = ts_transform(module, NULL, options, diagnostics);
    return out ? g_string_free(out, FALSE) : NULL;
}

static void collect_inputs(const char *folder, GPtrArray *paths)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            collect_inputs(path, paths);
        else if (g_regex_match_simple("\\.(mlir|ll|mir)$", name, 0, 0))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *ts_test_inputs(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *root = g_test_build_filename(G_TEST_DIST, folder, NULL);
    collect_inputs(root, paths);
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

TsSource *ts_test_load(const char *path)
{
    g_autofree char *contents = NULL;
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &contents, &length, &error);
    g_assert_no_error(error);
    g_autofree char *name = g_path_get_basename(path);
    return ts_source_new(name, contents, length);
}
