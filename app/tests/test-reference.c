/* The LLVM 22 rules against LLVM 22 itself, where that is installed. */
#include "app/common/examples.h"
#include "app/common/reference.h"
#include "app/common/tools.h"
#include "app/tests/support.h"
#include "core/tests/support.h"

#define N_SEEDS 25

static gboolean lacks_tool(const TsPass *pass)
{
    g_autofree char *tool = g_strconcat(pass->reference.tool, "-22", NULL);
    return ts_test_lacks(tool);
}

/* Whether there was anything to ask. */
static gboolean assert_agreement(const char *text, const TsPass *pass)
{
    g_autoptr(TsModule) module = ts_test_read(text);
    if (module->format != pass->reference.format)
        return FALSE;
    TsOptions options = {.pass = pass};
    g_autoptr(GError) error = NULL;
    g_autoptr(TsSecondOpinion) opinion =
        ts_second_opinion(ts_first_function_with_work(module, &options), &options, NULL, &error);
    g_assert_no_error(error);
    if (!g_str_has_prefix(opinion->version, "22.")) {
        g_test_skip_printf("LLVM %s is installed too, and is preferred", opinion->version);
    } else if (!opinion->agrees) {
        g_test_message("%s\n%s", text, opinion->output);
        g_test_fail_printf("%s", opinion->verdict);
    }
    return TRUE;
}

static void test_lessons(gconstpointer pass)
{
    if (lacks_tool(pass))
        return;
    guint compared = 0;
    for (guint i = 0; i < ts_examples()->len; i++) {
        const TsExample *example = g_ptr_array_index(ts_examples(), i);
        if (example->pass == pass)
            compared += assert_agreement(example->source->text.data, pass);
    }
    g_assert_cmpuint(compared, >, 0);
}

static void test_generated(gconstpointer data)
{
    const TsPass *pass = data;
    if (lacks_tool(pass))
        return;
    for (guint seed = 0; seed < N_SEEDS; seed++) {
        g_autofree char *text = ts_pass_generate_for_tool(pass, seed, 15 << seed % 4);
        g_assert_true(assert_agreement(text, pass));
    }
}

static void test_tool_that_stops_reading(void)
{
    g_autoptr(GBytes) input = g_bytes_new_take(g_malloc0(1 << 20), 1 << 20);
    g_autoptr(TsToolResult) result =
        ts_tool_run((const char *[]){"sh", "-c", "echo no >&2; exit 1", NULL}, input, NULL, NULL);
    g_assert_false(result->succeeded);
    g_assert_cmpstr(result->messages, ==, "no\n");
    g_assert_cmpstr(result->command, ==, "sh -c 'echo no >&2; exit 1'");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        g_autofree char *lessons = g_strconcat("/reference/lessons/", (*pass)->id, NULL);
        g_test_add_data_func(lessons, *pass, test_lessons);
        g_autofree char *generated = g_strconcat("/reference/generated/", (*pass)->id, NULL);
        g_test_add_data_func(generated, *pass, test_generated);
    }
    g_test_add_func("/reference/tool-that-stops-reading", test_tool_that_stops_reading);
    return g_test_run();
}
