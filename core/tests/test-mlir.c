/* What the cases under cases/mlir cannot show of the MLIR format. */
#include "core/passes/sme/generate.h"
#include "core/tests/support.h"

static TsDiagnostic *read_error(const char *text, gsize length)
{
    g_autoptr(TsSource) source = ts_source_new("test.mlir", text, length);
    TsDiagnostic *error = NULL;
    g_autoptr(TsModule) module = ts_module_read(source, &error);
    g_assert_true((module == NULL) == (error != NULL));
    return error;
}

static void test_abridge(void)
{
    g_autoptr(TsModule) module =
        ts_test_read("func.func @f(%n: index, %k: i32) {\n"
                     "  %t = arm_sme.zero {kept} : vector<[4]x[4]xf32> loc(\"a\":1:2)\n"
                     "  %r:2 = scf.for %i = %n to %n step %n\n"
                     "      iter_args(%a = %n, %b = %n) -> (index, index) {\n"
                     "    %0 = \"my.op\"(%a) <{p = 1 : i8}> : (index) -> index\n"
                     "    scf.yield %0, %b : index, index\n"
                     "  } {dropped}\n"
                     "  cf.switch %k : i32, [default: ^a(%n : index), 1: ^a(%r#1 : index)]\n"
                     "^a(%x: index):\n"
                     "  return\n"
                     "}\n");
    const TsFunction *function = g_ptr_array_index(module->functions, 0);
    g_autoptr(GString) listing = g_string_new(NULL);
    TS_FOR_EACH_LINE (op, function) {
        g_autoptr(TsWords) words = ts_words_new(module->source);
        ts_words_add_op(words, function, op, 0, TS_DETAIL_ABRIDGED);
        g_string_append_printf(listing, "%s\n", words->text->str);
    }
    g_assert_cmpstr(listing->str, ==,
                    "^entry\n"
                    "%t = arm_sme.zero\n"
                    "%r:2 = scf.for %i = %n to %n step %n iter_args(%a = %n, %b = %n) {\n"
                    "%0 = \"my.op\"(%a)\n"
                    "scf.yield %0, %b\n"
                    "}\n"
                    "cf.switch %k, [default: ^a(%n), 1: ^a(%r#1)]\n"
                    "^a(%x)\n"
                    "return\n");
}

static TsDiagnostic *read_nested(const char *before, const char *open, const char *close,
                                 guint depth)
{
    g_autoptr(GString) text = g_string_new("func.func @f(%c: i1) {\n");
    g_string_append(text, before);
    for (guint i = 0; i < 2 * depth; i++)
        g_string_append(text, i < depth ? open : close);
    g_string_append(text, "\nreturn\n}\n");
    return read_error(text->str, text->len);
}

static void test_nesting_limit(void)
{
    static const char *const nests[][3] = {
        {"", "scf.if %c {\n", "}\n"}, {"my.op ", "[", "]"}, {"my.op : ", "tuple<", ">"}};
    for (guint i = 0; i < G_N_ELEMENTS(nests); i++) {
        g_assert_null(read_nested(nests[i][0], nests[i][1], nests[i][2], TS_MAX_NESTING - 1));
        g_autoptr(TsDiagnostic) error = read_nested(nests[i][0], nests[i][1], nests[i][2], 10000);
        g_assert_nonnull(strstr(error->message, "256"));
    }
}

/* While someone types, the reader sees every prefix of the function. */
static void test_unfinished(void)
{
    g_autofree char *text = ts_sme_generate(1, 30);
    const char *body = strchr(text, '{'), *end = strrchr(text, '}');
    for (const char *cut = body + 1; cut <= end; cut++) {
        g_autoptr(TsDiagnostic) error = read_error(text, cut - text);
        g_assert_nonnull(error);
        g_assert_cmpuint(error->span.offset + error->span.length, <=, cut - text);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mlir/abridge", test_abridge);
    g_test_add_func("/mlir/nesting-limit", test_nesting_limit);
    g_test_add_func("/mlir/unfinished", test_unfinished);
    return g_test_run();
}
