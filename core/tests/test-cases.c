/* Runs each input under cases/ and compares with the files beside it: NAME.out holds the
 * diagnostics and the result, and NAME.steps, if there is one, every step in words. Options come
 * from a lesson header. With TS_UPDATE=1 the expected files are written instead. */
#include "core/formats/lesson.h"
#include "core/passes/transform.h"
#include "core/tests/support.h"
#include "core/trace/transcript.h"

#include <locale.h>

static void expect_contents(const char *path, const GString *actual)
{
    g_autoptr(GError) error = NULL;
    if (g_getenv("TS_UPDATE"))
        g_file_set_contents(path, actual->str, (gssize)actual->len, &error);
    g_assert_no_error(error);
    g_autofree char *expected = NULL;
    if (!g_file_get_contents(path, &expected, NULL, NULL) || !g_str_equal(expected, actual->str)) {
        g_test_message("Got:\n%s", actual->str);
        g_test_fail_printf("differs from %s", path);
    }
}

static void check_steps(const char *path, const TsModule *module, const TsOptions *options)
{
    g_autoptr(TsTimeline) timeline =
        ts_timeline_new(ts_first_function_with_work(module, options), options);
    g_autoptr(GString) steps = g_string_new("");
    ts_transcript_write(timeline, steps, NULL);
    expect_contents(path, steps);
}

static void test_case(gconstpointer path)
{
    g_autoptr(TsSource) source = ts_test_load(path);
    g_autoptr(TsLesson) lesson = ts_lesson_read(source);
    TsOptions options = lesson ? lesson->options : (TsOptions){0};
    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);

    TsDiagnostic *error = NULL;
    g_autoptr(TsModule) module = ts_module_read(source, &error);
    if (error)
        g_ptr_array_add(diagnostics, error);
    g_autofree char *steps_path = g_strconcat(path, ".steps", NULL);
    if (module && g_file_test(steps_path, G_FILE_TEST_EXISTS))
        check_steps(steps_path, module, &options);

    g_autoptr(GString) result = module ? ts_transform(module, NULL, &options, diagnostics) : NULL;
    g_autoptr(GString) out = g_string_new("");
    for (guint i = 0; i < diagnostics->len; i++)
        ts_diagnostic_print(g_ptr_array_index(diagnostics, i), source, out);
    g_string_append(out, result ? result->str : "");
    g_autofree char *out_path = g_strconcat(path, ".out", NULL);
    expect_contents(out_path, out);
}

int main(int argc, char **argv)
{
    (void)setlocale(LC_ALL, "");
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GPtrArray) paths = ts_test_inputs("core/tests/cases");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        g_test_add_data_func(g_strrstr(path, "/cases/"), path, test_case);
    }
    return g_test_run();
}
