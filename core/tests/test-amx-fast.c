/* The -O0 pass's checker must catch results that have been spoiled on purpose. */
#include "core/formats/mir/mir.h"
#include "core/tests/support.h"

static const char two_tiles[] = "---\n"
                                "name: f\n"
                                "body: |\n"
                                "  bb.0:\n"
                                "    %0:gr16 = MOV16ri 16\n"
                                "    %1:gr16 = MOV16ri 8\n"
                                "    %2:tile = PTILEZEROV %0, %0\n"
                                "    %3:tile = PTILELOADDV %0, %0, $rdi, 1, $rsi, 0, $noreg\n"
                                "  bb.1:\n"
                                "    %4:tile = PHI %2, %bb.0\n"
                                "    %5:tile = PTDPBSSDV %0, %0, %0, %4, %3, %3\n"
                                "    PTILESTOREDV %0, %0, $rdi, 1, $rsi, 0, $noreg, %5\n"
                                "    RET 0\n";

static TsOp *nth(const TsFunction *function, TsMirOpcode opcode, guint n)
{
    TS_FOR_EACH_LINE (op, function) {
        if (op->opcode == opcode && n-- == 0)
            return op;
    }
    g_assert_not_reached();
}

static void drop_phi_spill(TsFunction *function)
{
    ts_op_erase(function, nth(function, TS_MIR_SPILL, 0));
}

static void drop_spill(TsFunction *function)
{
    ts_op_erase(function, nth(function, TS_MIR_SPILL, 1));
}

static void reload_other_slot(TsFunction *function)
{
    nth(function, TS_MIR_RELOAD, 1)->extra = nth(function, TS_MIR_SPILL, 0)->extra;
}

static void reload_other_shape(TsFunction *function)
{
    ts_operand_set(function, ts_operands(nth(function, TS_MIR_RELOAD, 1)),
                   nth(function, TS_MIR_MOVE_IMMEDIATE, 1)->results);
}

static void skip_reload(TsFunction *function)
{
    ts_value_replace_uses(function, nth(function, TS_MIR_RELOAD, 1)->results,
                          ts_operands(nth(function, TS_MIR_SPILL, 1))[1].value);
}

static void test_spoiled_results(void)
{
    static const struct {
        void (*spoil)(TsFunction *function);
        const char *fault;
    } cases[] = {
        {drop_phi_spill, "wrong-phi-input"}, {drop_spill, "wrong-tile"},
        {reload_other_slot, "wrong-tile"},   {reload_other_shape, "wrong-tile"},
        {skip_reload, "erased-tile"},
    };
    g_autoptr(TsModule) module = ts_test_read(two_tiles);
    TsOptions options = {.pass = ts_pass_find("amx-fast")};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        TsFunction *function = ts_function_clone(g_ptr_array_index(module->functions, 0));
        g_autoptr(TsSnapshot) input = ts_snapshot_new(function);
        g_autoptr(TsRun) run = ts_run_new_take(function, options.pass, &options, FALSE);
        g_assert_cmpint(run->outcome, ==, TS_OUTCOME_RIGHT);
        cases[i].spoil(run->function);
        options.pass->check(run, input, run->function);
        g_assert_cmpint(run->outcome, ==, TS_OUTCOME_WRONG);
        g_assert_cmpstr(run->failure->reason->id, ==, cases[i].fault);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/amx-fast/spoiled-results", test_spoiled_results);
    return g_test_run();
}
