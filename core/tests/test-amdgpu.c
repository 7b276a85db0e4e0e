/* The lane checker catches wrong results, and the improved rules never lose on any edge. */
#include "core/passes/amdgpu/packing.h"
#include "core/tests/support.h"

static const char diamond[] = "define void @f(ptr %p, i1 %c) {\n"
                              "entry:\n"
                              "  %a = load <5 x i8>, ptr %p\n"
                              "  br i1 %c, label %side, label %join\n"
                              "side:\n"
                              "  %b = load <5 x i8>, ptr %p\n"
                              "  br label %join\n"
                              "join:\n"
                              "  %x = phi <5 x i8> [ %a, %entry ], [ %b, %side ]\n"
                              "  %y = phi <5 x i8> [ splat (i8 1), %entry ], [ %a, %side ]\n"
                              "  store <5 x i8> %x, ptr %p\n"
                              "  %q = getelementptr i8, ptr %p, i32 8\n"
                              "  store <5 x i8> %y, ptr %q\n"
                              "  ret void\n"
                              "}\n";

static TsValue *named(const TsFunction *function, const char *name)
{
    for (guint id = 0; id < function->values->len; id++) {
        if (ts_text_is(ts_function_value(function, id)->name, name))
            return ts_function_value(function, id);
    }
    g_error("no value is called %s", name);
}

/* The text of an inserted operation is the function's own, so a test may scribble on it. */
static void overwrite(TsFunction *function, const char *name, const char *old, const char *wrong)
{
    char *place = (char *)ts_text_find(named(function, name)->op->text, old);
    g_assert_nonnull(place);
    for (gsize i = 0; wrong[i]; i++)
        place[i] = wrong[i];
}

static void take_other_vector(TsFunction *f)
{
    ts_operand_set(f, &ts_operands(named(f, "%x.tc")->op)[1], named(f, "%a.bc"));
}

static void unpack_other_phi(TsFunction *f)
{
    ts_operand_set(f, ts_operands(named(f, "%x.wide")->op), named(f, "%y.tc"));
}

static void shuffle_wrongly(TsFunction *f)
{
    overwrite(f, "%a.pad", "i32 3,", "i32 2,");
}

static void pack_constant_wrongly(TsFunction *f)
{
    overwrite(f, "%y.tc", "i32 1>", "i32 2>");
}

static void skip_unpack(TsFunction *f)
{
    ts_value_replace_uses(f, named(f, "%x.un"), named(f, "%x.tc"));
}

static void pack_too_late(TsFunction *f)
{
    ts_op_move_after(f, named(f, "%a.bc")->op, named(f, "%b")->op);
}

static void erase_needed_value(TsFunction *f)
{
    ts_op_erase(f, named(f, "%q")->op);
}

typedef struct {
    const char *name;
    void (*seed)(TsFunction *function);
    const char *headline;
} Fault;

static const Fault faults[] = {
    {"other-vector", take_other_vector, "Lane 0 of %b is lost"},
    {"other-phi", unpack_other_phi, "Lane 0 of %a is lost"},
    {"mask", shuffle_wrongly, "Lane 3 of %a is lost"},
    {"constant", pack_constant_wrongly, "Lane 4 of %y is lost"},
    {"no-unpack", skip_unpack, "Lane 0 of %x is lost"},
    {"late-pack", pack_too_late, "%a.bc is not available"},
    {"erased-value", erase_needed_value, "Lane 0 of %q is lost"},
};

static TsRun *run_rules(const TsModule *module, TsRules rules)
{
    TsOptions options = {.pass = &ts_amdgpu_pass, .rules = rules};
    TsRun *run = ts_run_new(g_ptr_array_index(module->functions, 0), &options, TRUE);
    g_assert_cmpint(run->outcome, ==, TS_OUTCOME_RIGHT);
    return run;
}

typedef struct {
    TsPass pass;
    const Fault *fault;
} SpoiltPass;

static void transform_wrongly(TsRun *run)
{
    ts_amdgpu_pass.transform(run);
    ((const SpoiltPass *)run->pass)->fault->seed(run->function);
}

static void test_checker_catches(gconstpointer data)
{
    const Fault *fault = data;
    SpoiltPass spoilt = {ts_amdgpu_pass, fault};
    spoilt.pass.transform = transform_wrongly;
    TsOptions options = {.rules = TS_RULES_IMPROVED};
    g_autoptr(TsModule) module = ts_test_read(diamond);
    TsFunction *function = ts_function_clone(g_ptr_array_index(module->functions, 0));
    g_autoptr(TsRun) run = ts_run_new_take(function, &spoilt.pass, &options, FALSE);
    g_assert_cmpint(run->outcome, ==, TS_OUTCOME_WRONG);
    g_autoptr(TsWords) headline = ts_step_headline(run->failure);
    g_assert_cmpstr(headline->text->str, ==, fault->headline);
}

static gint64 final_load(const TsRun *run, const TsBlock *block, guint successor)
{
    const TsEdge *edge = ts_function_block(run->function, block->id)->successors[successor];
    return ts_fact_at(run->facts, TS_FACT_LOAD, TS_EDGE(edge), run->steps->len - 1).number;
}

/* Returns the registers that the improved rules save, summed over all edges. */
static gint64 compare_edges(const TsModule *module)
{
    g_autoptr(TsRun) theirs = run_rules(module, TS_RULES_LLVM22);
    g_autoptr(TsRun) ours = run_rules(module, TS_RULES_IMPROVED);
    gint64 saved = 0;
    TS_FOR_EACH_BLOCK (block, theirs->function) {
        for (guint i = 0; i < block->n_successors; i++) {
            g_assert_cmpint(final_load(ours, block, i), <=, final_load(theirs, block, i));
            saved += final_load(theirs, block, i) - final_load(ours, block, i);
        }
    }
    return saved;
}

static void test_never_more_registers(void)
{
    gint64 saved = 0;
    for (guint seed = 0; seed < 300; seed++) {
        g_autofree char *text = ts_amdgpu_pass.generate(seed, 10 + seed % 80);
        g_autoptr(TsModule) module = ts_test_read(text);
        saved += compare_edges(module);
    }
    g_assert_cmpint(saved, >, 0);
}

static void test_fewer_on_weaknesses(void)
{
    static const char *const lessons[] = {"/blocked-web.ll", "/argument.ll", "/unprofitable.ll",
                                          "/phi-cycle.ll"};
    g_autoptr(GPtrArray) paths = ts_test_inputs("examples/amdgpu");
    guint n_compared = 0;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        for (guint k = 0; k < G_N_ELEMENTS(lessons); k++) {
            if (!g_str_has_suffix(path, lessons[k]))
                continue;
            g_autoptr(TsSource) source = ts_test_load(path);
            g_autoptr(TsModule) module = ts_module_read(source, NULL);
            g_assert_cmpint(compare_edges(module), >, 0);
            n_compared++;
        }
    }
    g_assert_cmpuint(n_compared, ==, G_N_ELEMENTS(lessons));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *path = g_strconcat("/amdgpu/checker/", faults[i].name, NULL);
        g_test_add_data_func(path, &faults[i], test_checker_catches);
    }
    g_test_add_func("/amdgpu/improved/never-more", test_never_more_registers);
    g_test_add_func("/amdgpu/improved/fewer", test_fewer_on_weaknesses);
    return g_test_run();
}
