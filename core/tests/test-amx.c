/* The AMX checker catches wrong placements, and the improved rules keep their promises. */
#include "core/passes/amx/amx.h"
#include "core/passes/amx/generate.h"
#include "core/tests/support.h"

#define N_SEEDS 60

static guint size_for(guint32 seed)
{
    return 10u << seed % 4;
}

static TsRun *run_with(const TsModule *module, const TsPass *pass, TsRules rules)
{
    TsOptions options = {.pass = pass, .rules = rules};
    return ts_run_new_take(ts_function_clone(module->functions->pdata[0]), pass, &options, FALSE);
}

static gint64 cost_of(const TsRun *run)
{
    for (guint i = 0; i < run->totals->len; i++) {
        if (g_array_index(run->totals, TsTotal, i).tag == &ts_amx_total_cost)
            return g_array_index(run->totals, TsTotal, i).count;
    }
    g_assert_not_reached();
}

/* The definition of a fault, searched for the slow way: can a tile instruction that `cause` spoils
 * run after it with no load between? */
static gboolean spoils_a_tile(const TsFunction *function, const TsAmxShape *shapes, TsOp *cause)
{
    gboolean spoils_all =
        cause == function->first || ts_amx_kind(function, cause) == TS_AMX_CLOBBERS;
    if (cause->flags & TS_OP_PHI || ts_amx_kind(function, cause) == TS_AMX_CONSTANT)
        return FALSE;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, cause);
    while (pending->len) {
        TsOp *op = g_ptr_array_steal_index(pending, pending->len - 1);
        TsAmxKind kind = ts_amx_kind(function, op);
        if (kind == TS_AMX_CONFIGURES || !g_hash_table_add(seen, op))
            continue;
        const TsValue *rows =
            kind == TS_AMX_DEFINES_TILE ? ts_amx_shape(shapes, op).rows->value : NULL;
        if (spoils_all ? ts_amx_kind_needs_configuration(kind) : rows && rows->op == cause)
            return TRUE;
        if (op != op->block->last)
            g_ptr_array_add(pending, op->next);
        for (guint i = 0; op == op->block->last && i < op->block->n_successors; i++)
            g_ptr_array_add(pending, ts_block_successor(op->block, i)->label);
    }
    return FALSE;
}

static gboolean has_fault(const TsFunction *function)
{
    g_autofree TsAmxShape *shapes = ts_amx_shapes(function);
    TS_FOR_EACH_LINE (op, function) {
        if (spoils_a_tile(function, shapes, op))
            return TRUE;
    }
    return FALSE;
}

/* Places the loads rightly, and then takes one away or moves it to the top of its block. */
static void place_wrongly(TsRun *run)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(run->function);
    ts_amx_place_improved(run, dominators);
    g_autoptr(GPtrArray) loads = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, run->function) {
        if (ts_amx_kind(run->function, op) == TS_AMX_CONFIGURES)
            g_ptr_array_add(loads, op);
    }
    if (!loads->len)
        return;
    g_autoptr(GRand) random = g_rand_new_with_seed(run->function->ops->len);
    TsOp *load = g_ptr_array_index(loads, g_rand_int_range(random, 0, (gint32)loads->len));
    if (g_rand_boolean(random))
        ts_op_erase(run->function, load);
    else
        ts_op_move_after(run->function, load, ts_block_top(load->block));
}

static char *generate(guint32 seed)
{
    return (seed / 4 % 2 ? ts_amx_generate_mir : ts_amx_generate_llvm)(seed, size_for(seed));
}

static void test_catches_seeded_faults(void)
{
    TsPass faulty = ts_amx_pass;
    faulty.transform = place_wrongly;
    guint caught = 0, wrong_shapes = 0;
    for (guint32 seed = 0; seed < 4 * N_SEEDS; seed++) {
        g_autofree char *text = generate(seed);
        g_autoptr(TsModule) module = ts_test_read(text);
        g_autoptr(TsRun) run = run_with(module, &faulty, TS_RULES_IMPROVED);
        if (!has_fault(run->function))
            continue;
        g_assert_cmpint(run->outcome, ==, TS_OUTCOME_WRONG);
        g_assert_cmpint(run->failure->refs[2].kind, ==, TS_REF_PATH);
        caught++;
        wrong_shapes += g_str_equal(run->failure->reason->id, "shape-unknown");
    }
    g_assert_cmpuint(caught, >, N_SEEDS);
    g_assert_cmpuint(wrong_shapes, >, 0);
}

static void swap_second_and_third(TsRun *run)
{
    TsOp *first = run->function->first->next;
    ts_op_move_after(run->function, first->next->next, first);
}

static void assert_swap_fails(const char *text, const char *reason)
{
    TsPass faulty = ts_amx_pass;
    faulty.transform = swap_second_and_third;
    g_autoptr(TsModule) module = ts_test_read(text);
    g_autoptr(TsRun) run = run_with(module, &faulty, TS_RULES_IMPROVED);
    g_assert_cmpstr(run->failure ? run->failure->reason->id : "none", ==, reason);
}

#define MIR(lines)                                                                                 \
    "---\nname: f\nmachineFunctionInfo:\n  amxProgModel: ManagedRA\nbody: |\n  bb.0:\n"            \
    "    %0:gr16 = MOV16ri 4\n" lines "    RET 0\n...\n"
#define COMPARE "    CMP16ri %0, 1, implicit-def $eflags\n"
#define ADD "    %1:gr16 = ADD16ri %0, 1, implicit-def dead $eflags\n"
#define SET "    %2:gr8 = SETCCr 4, implicit $eflags\n"
#define STORE "    MOV16mr $rdi, 1, $noreg, 0, $noreg, %0\n"

static void test_catches_wrong_hoists(void)
{
    assert_swap_fails(MIR(ADD COMPARE), "none");
    assert_swap_fails(MIR(ADD COMPARE SET), "register-changed");
    assert_swap_fails(MIR(ADD COMPARE "  bb.1:\n" SET), "register-lost");
    assert_swap_fails(MIR(ADD "    %2:gr16 = COPY %1\n"), "read-before-definition");
    assert_swap_fails(MIR(STORE "    %1:gr16 = MOV16rm $rdi, 1, $noreg, 0, $noreg\n"),
                      "effect-moved");
}

static void test_improved_is_right_and_never_dearer(void)
{
    gint64 ours = 0, theirs = 0;
    for (guint32 seed = 0; seed < 2 * N_SEEDS; seed++) {
        g_autofree char *text = generate(seed);
        g_autoptr(TsModule) module = ts_test_read(text);
        g_autoptr(TsRun) improved = run_with(module, &ts_amx_pass, TS_RULES_IMPROVED);
        g_autoptr(TsRun) llvm = run_with(module, &ts_amx_pass, TS_RULES_LLVM22);
        g_assert_cmpint(improved->outcome, ==, TS_OUTCOME_RIGHT);
        g_assert_false(has_fault(improved->function));
        if (llvm->outcome != TS_OUTCOME_RIGHT)
            continue;
        g_assert_cmpint(cost_of(improved), <=, cost_of(llvm));
        ours += cost_of(improved);
        theirs += cost_of(llvm);
    }
    g_assert_cmpint(ours, <, theirs);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/amx/check/seeded-faults", test_catches_seeded_faults);
    g_test_add_func("/amx/check/wrong-hoists", test_catches_wrong_hoists);
    g_test_add_func("/amx/improved", test_improved_is_right_and_never_dearer);
    return g_test_run();
}
