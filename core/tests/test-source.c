#include "core/base/text-set.h"
#include "core/formats/lesson.h"
#include "core/passes/transform.h"
#include "core/tests/support.h"

static TsSource *source_of(const char *text)
{
    return ts_source_new("f", text, strlen(text));
}

static void test_caret(void)
{
    g_autoptr(TsSource) source = source_of("\xef\xbb\xbf"
                                           "one\r\n\t漢字 %bad rest\r\n");
    const char *bad = ts_text_find(source->text, "%bad");
    g_autoptr(TsDiagnostic) diagnostic =
        ts_diagnostic_new(TS_ERROR, ts_source_span(source, (TsText){bad, 4}), "No", "Because.");
    g_autoptr(GString) out = g_string_new("");
    ts_diagnostic_print(diagnostic, source, out);
    g_assert_cmpstr(out->str, ==, "f:2:5: error: No\n 漢字 %bad rest\n      ^~~~\nBecause.\n");
}

static void assert_refused(TsSource *source, const char *part_of_message)
{
    g_autoptr(TsDiagnostic) error = NULL;
    g_assert_null(ts_module_read(source, &error));
    g_assert_nonnull(strstr(error->message, part_of_message));
}

static void test_refusals(void)
{
    g_autofree char *huge = g_malloc0(TS_MAX_INPUT_BYTES + 1);
    g_autoptr(TsSource) too_large = ts_source_new("f", huge, TS_MAX_INPUT_BYTES + 1);
    assert_refused(too_large, "64 MiB");
    g_autoptr(TsSource) utf16 = ts_source_new("f", "\xff\xfe/\0/\0", 6);
    assert_refused(utf16, "UTF-8");
}

static void test_recognition(void)
{
    static const struct {
        const char *text, *format;
    } samples[] = {
        {"// define void @f()\nfunc.func @f() {", "mlir"},
        {"#map = affine_map<(d0) -> (d0)>\nmodule {", "mlir"},
        {"!tile = vector<[4]x[4]xf32>", "mlir"},
        {"\n  define void @f() {", "llvm"},
        {"; func.func\n%pair = type { i32 }", "llvm"},
        {"# RUN: llc -run-pass=none\n--- |\n  define void @f() {", "mir"},
        {"name: f\nbody: |", "mir"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(TsSource) source = source_of(samples[i].text);
        g_assert_cmpstr(ts_format_recognise(source)->id, ==, samples[i].format);
    }
}

/* Lessons are what users store, so this header must be understood by every later release. */
static void test_lesson(void)
{
    g_autoptr(TsSource) source = source_of("// RUN: mlir-opt %s\n"
                                           "// Title: Holes: a study\n"
                                           "// Point: One line,\n"
                                           "//   and another.\n"
                                           "// An ordinary comment.\n"
                                           "// Try: Why?\n"
                                           "// Step: last\n"
                                           "// Pass: sme\n"
                                           "// Rules: llvm22\n"
                                           "// Set: coalesce=off, liveness=off unknown=off\n"
                                           "// Colour: from a later release\n"
                                           "module {}\n"
                                           "// Step: 3\n");
    g_autoptr(TsLesson) lesson = ts_lesson_read(source);
    g_assert_cmpstr(lesson->title, ==, "Holes: a study");
    g_assert_cmpstr(lesson->point, ==, "One line, and another.");
    g_assert_cmpstr(lesson->question, ==, "Why?");
    g_assert_cmpstr(lesson->step, ==, "last");
    g_assert_cmpstr(lesson->options.pass->id, ==, "sme");
    g_assert_cmpint(lesson->options.rules, ==, TS_RULES_LLVM22);
    g_assert_false(ts_options_is_on(&lesson->options, ts_switch_find("coalesce")));
    g_assert_false(ts_options_is_on(&lesson->options, ts_switch_find("liveness")));
    g_assert_true(ts_options_is_on(&lesson->options, ts_switch_find("fill-holes")));

    g_autoptr(TsSource) pasted = source_of("#\u00a0Title:\u00a0A\n#\tPass:\u00a0amx-fast\n");
    g_autoptr(TsLesson) pasted_lesson = ts_lesson_read(pasted);
    g_assert_cmpstr(pasted_lesson->title, ==, "A");
    g_assert_cmpstr(pasted_lesson->options.pass->id, ==, "amx-fast");

    g_autoptr(TsSource) plain = source_of("; Set: sink=off\n");
    g_assert_null(ts_lesson_read(plain));
}

static char *replace(const char *text, const char *old, const char *new)
{
    GString *result = g_string_new(text);
    g_string_replace(result, old, new, 0);
    return g_string_free(result, FALSE);
}

static void test_saved_on_windows(void)
{
    g_autoptr(GPtrArray) paths = ts_test_inputs("examples");
    g_assert_cmpuint(paths->len, >=, 30);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(TsSource) source = ts_test_load(g_ptr_array_index(paths, i));
        g_autofree char *crlf = replace(source->text.data, "\n", "\r\n");
        g_autofree char *marked = g_strconcat("\xef\xbb\xbf", crlf, NULL);
        g_autofree char *clean = ts_test_transform(source->text.data, &(TsOptions){0});
        g_autofree char *saved = ts_test_transform(marked, &(TsOptions){0});
        g_assert_cmpstr(saved, ==, clean);
    }
}

static void test_text_set(void)
{
    enum {
        N_NAMES = 5000
    };
    g_autoptr(TsArena) arena = ts_arena_new();
    TsText *names = TS_NEW(arena, TsText, N_NAMES);
    TsTextSet set = {0};
    for (guint i = 0; i < N_NAMES; i++) {
        names[i] = ts_text(ts_arena_printf(arena, "%%t%u", i));
        g_assert_null(ts_text_set_find(&set, names[i]));
        g_assert_true(ts_text_set_add(&set, &names[i]));
    }
    for (guint i = 0; i < N_NAMES; i++) {
        TsText twin = ts_text(ts_arena_printf(arena, "%%t%u", i));
        g_assert_false(ts_text_set_add(&set, &twin));
        g_assert_true(ts_text_set_find(&set, twin) == &names[i]);
    }
    ts_text_set_clear(&set);
    g_assert_null(ts_text_set_find(&set, names[0]));
}

static void collect(const GString *piece, gpointer all)
{
    g_string_append(all, piece->str);
}

static GString *transform_to(const TsDrain *drain, const char *text)
{
    g_autoptr(TsSource) source = ts_source_new("f", text, strlen(text));
    g_autoptr(TsModule) module = ts_module_read(source, NULL);
    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);
    return ts_transform_to(drain, module, NULL, &(TsOptions){.rules = TS_RULES_IMPROVED},
                           diagnostics);
}

static void test_drain(void)
{
    g_autofree char *large = ts_pass_find("sme")->generate(0, 3000);
    g_autoptr(GString) drained = g_string_new("");
    const TsDrain drain = {collect, drained};
    g_autoptr(GString) whole = transform_to(NULL, large);
    g_autoptr(GString) rest = transform_to(&drain, large);
    g_assert_cmpuint(drained->len, >, 0);
    g_assert_cmpstr(g_string_append(drained, rest->str)->str, ==, whole->str);

    /* Nothing may be written before the last function is known to be right. */
    g_autofree char *rejected = g_strconcat(large,
                                            "func.func @parallel(%n: index) {\n"
                                            "  %zero = arm_sme.zero : vector<[4]x[4]xf32>\n"
                                            "  scf.parallel (%i) = (%n) to (%n) step (%n) {\n"
                                            "  }\n"
                                            "  return\n"
                                            "}\n",
                                            NULL);
    g_string_truncate(drained, 0);
    g_assert_null(transform_to(&drain, rejected));
    g_assert_cmpuint(drained->len, ==, 0);
}

/* The function is large enough to be printed on a second thread. */
static void test_printing_beside_check(void)
{
    g_autofree char *large = ts_pass_find("amx-fast")->generate(1, 8000);
    g_autoptr(TsSource) source = ts_source_new("f", large, strlen(large));
    g_autoptr(TsModule) module = ts_module_read(source, NULL);
    const TsOptions options = {.rules = TS_RULES_LLVM22, .pass = ts_pass_find("amx-fast")};
    g_autoptr(TsRun) run = ts_run_new(module->functions->pdata[0], &options, FALSE);
    g_assert_cmpint(run->outcome, ==, TS_OUTCOME_WRONG);
    g_autoptr(GString) expected = g_string_new("");
    module->format->print(run->function, expected);

    g_autoptr(GString) drained = g_string_new("");
    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);
    g_autoptr(TsModule) again = ts_module_read(source, NULL);
    g_autoptr(GString) rest =
        ts_transform_to(&(TsDrain){collect, drained}, again, NULL, &options, diagnostics);
    g_assert_cmpuint(drained->len, >, 0);
    g_assert_nonnull(strstr(g_string_append(drained, rest->str)->str, expected->str));
    g_assert_cmpuint(diagnostics->len, ==, 1);
    g_assert_cmpint(((TsDiagnostic *)diagnostics->pdata[0])->severity, ==, TS_WARNING);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/text-set", test_text_set);
    g_test_add_func("/source/drain", test_drain);
    g_test_add_func("/source/printing-beside-check", test_printing_beside_check);
    g_test_add_func("/source/caret", test_caret);
    g_test_add_func("/source/refusals", test_refusals);
    g_test_add_func("/source/recognition", test_recognition);
    g_test_add_func("/source/lesson", test_lesson);
    g_test_add_func("/source/saved-on-windows", test_saved_on_windows);
    return g_test_run();
}
