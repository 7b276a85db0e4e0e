/* The phases after AMX placement, on functions that are written in a shorthand. */
#include "core/passes/amx/registers/registers.h"
#include "core/tests/support.h"

/* "a4" makes the tile %a with 4 rows, "A" stores it, and "!" is a call. */
static char *expand(const char *shorthand)
{
    GString *text = g_string_new("define void @f(ptr %p) {\n");
    char rows['z' + 1] = {0};
    for (const char *at = shorthand; *at; at++) {
        char tile = g_ascii_tolower(*at);
        if (*at == '!') {
            g_string_append(text, "  call void @work()\n");
        } else if (g_ascii_islower(*at)) {
            rows[(int)tile] = *++at;
            g_string_append_printf(
                text, "  %%%c = call x86_amx @llvm.x86.tilezero.internal(i16 %c, i16 64)\n", tile,
                *at);
        } else if (g_ascii_isupper(*at)) {
            g_string_append_printf(text,
                                   "  call void @llvm.x86.tilestored64.internal(i16 %c, i16 64, "
                                   "ptr %%p, i64 64, x86_amx %%%c)\n",
                                   rows[(int)tile], tile);
        }
    }
    g_string_append(text, "  ret void\n}\n");
    return g_string_free(text, FALSE);
}

static TsRun *run_on(const char *text)
{
    g_autoptr(TsModule) module = ts_test_read(text);
    return ts_run_new(g_ptr_array_index(module->functions, 0), &(TsOptions){0}, TRUE);
}

/* For each tile, the number of its register, "m" for memory, or "-". */
static char *assignment(const TsRun *run)
{
    GString *places = g_string_new("");
    TS_FOR_EACH_LINE (op, run->function) {
        if (op->n_results == 0 || ts_value_type_kind(op->results) != TS_TYPE_AMX_TILE)
            continue;
        TsRef place =
            ts_fact_at(run->facts, TS_FACT_REGISTER, TS_VALUE(op->results), run->steps->len - 1);
        g_string_append(places, place.kind == TS_REF_REGISTER ? place.reg->name + strlen("tmm")
                                : place.kind == TS_REF_SLOT   ? "m"
                                                              : "-");
    }
    return g_string_free(places, FALSE);
}

static void test_assignment(void)
{
    static const struct {
        const char *shorthand, *places;
    } cases[] = {
        {"a4 A b4 B", "00"},
        {"a4 A b8 B c4 C", "010"},
        {"a4 b4 A B", "01"},
        {"a4 b4 B ! A", "m0"},
        {"a4 b4 c4 d4 e4 f4 g4 h4 i4 I H G F E D C B A", "m12345670"},
        /* The last register is kept for the shape that is still to come. */
        {"a4 b4 c4 d4 e4 f4 g4 h4 A B C D E F G H i8 I", "0123456m7"},
        {"a1 A b2 B c3 C d4 D e5 E f6 F g7 G h8 H i9 I", "01234567-"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = expand(cases[i].shorthand);
        g_autoptr(TsRun) run = run_on(text);
        g_autofree char *places = assignment(run);
        g_assert_cmpstr(places, ==, cases[i].places);
        g_assert_cmpint(run->outcome, ==, TS_OUTCOME_RIGHT);
        g_assert_cmpuint(run->diagnostics->len, ==, strchr(places, '-') != NULL);
    }
}

static void test_phi_of_constants_and_exits(void)
{
    const char *text = "define i32 @f(i1 %c) {\n"
                       "entry:\n  br i1 %c, label %few, label %join\n"
                       "few:\n  br i1 %c, label %join, label %stop\n"
                       "stop:\n  unreachable\n"
                       "join:\n  %r = phi i16 [ 4, %few ], [ 16, %entry ]\n"
                       "  %t = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)\n"
                       "  %x = musttail call i32 @g(i1 %c)\n"
                       "  ret i32 %x\n}\n";
    g_autoptr(TsRun) run = run_on(text);
    g_autoptr(GString) reasons = g_string_new("");
    for (guint i = 0; i < run->steps->len; i++)
        g_string_append_printf(reasons, "%s ", ts_run_step(run, i)->reason->id);
    g_assert_nonnull(
        strstr(reasons->str, "store-shape store-phi-of-constants no-epilogue release "));
    g_autofree char *result = ts_test_transform(text, &(TsOptions){0});
    g_assert_nonnull(strstr(result, "; tilerelease\n  %x = musttail"));
}

/* Whether `n` tiles that are all live across `n` blocks are shown in registers. */
static gboolean shows_registers(guint n)
{
    g_autoptr(GString) text = g_string_new("define void @f(ptr %p) {\n");
    for (guint i = 0; i < n; i++)
        g_string_append_printf(
            text, "%%t%u = call x86_amx @llvm.x86.tilezero.internal(i16 4, i16 64)\n", i);
    for (guint i = 0; i < n; i++)
        g_string_append_printf(text,
                               "br label %%b%u\nb%u:\ncall void @llvm.x86.tilestored64.internal("
                               "i16 4, i16 64, ptr %%p, i64 64, x86_amx %%t%u)\n",
                               i, i, i);
    g_string_append(text, "ret void\n}\n");
    g_autoptr(TsRun) run = run_on(text->str);
    g_assert_cmpint(run->outcome, ==, TS_OUTCOME_RIGHT);
    g_autofree char *places = assignment(run);
    return strspn(places, "-") < n;
}

static void test_huge_ranges(void)
{
    g_assert_true(shows_registers(100));
    g_assert_false(shows_registers(1000));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/amx-registers/assignment", test_assignment);
    g_test_add_func("/amx-registers/phi-of-constants-and-exits", test_phi_of_constants_and_exits);
    g_test_add_func("/amx-registers/huge-ranges", test_huge_ranges);
    return g_test_run();
}
