/* What the MIR reader makes of single instructions and blocks. */
#include "core/formats/mir/mir.h"
#include "core/tests/support.h"

static TsModule *read_body(const char *body)
{
    g_autofree char *text = g_strconcat("---\nname: f\nbody: |\n  bb.0:\n", body, "\n...\n", NULL);
    return ts_test_read(text);
}

static const TsFunction *only_function(const TsModule *module)
{
    return g_ptr_array_index(module->functions, 0);
}

static void test_flags(void)
{
    const guint32 asked = TS_OP_MEMORY | TS_MIR_CLOBBERS | TS_MIR_AMX | TS_MIR_NAMES_TMM;
    static const struct {
        const char *line;
        guint32 flags;
    } cases[] = {
        {"  %1:tile = PTILEZEROV undef %8, undef %9", TS_MIR_AMX},
        {"  %1:tile = IMPLICIT_DEF", 0},
        {"  $tmm0 = TILEZERO", TS_MIR_NAMES_TMM},
        {"  %1:gr16 = MOV16rm $rdi, 1, $noreg, 0, $noreg", TS_OP_MEMORY},
        {"  %1:gr64 = LEA64r $rdi, 1, $noreg, 0, $noreg", 0},
        {"  %1:gr16 = nsw FOO $di, debug-location !3 :: (load (s16))", TS_OP_MEMORY},
        {"  CALL64pcrel32 @\"a, b\", csr_64, implicit $rsp", TS_MIR_CLOBBERS},
        {"  CALL64pcrel32 @f, implicit $rsp", 0},
        {"  CALL64r $rax, CustomRegMask($tmm0,$tmm1)", TS_MIR_CLOBBERS},
        {"  CALL64r $rax, CustomRegMask($tmm0,$tmm1,$tmm2,$tmm3,$tmm4,$tmm5,$tmm6,$tmm7)", 0},
        {"  INLINEASM &\"nop; %0 :: (\", 1 /* sideeffect, attdialect */", 0},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].line);
        g_autoptr(TsModule) module = read_body(cases[i].line);
        g_assert_cmphex(only_function(module)->last->flags & asked, ==, cases[i].flags);
    }
}

static void test_families(void)
{
    static const char *const families[] = {
        "$rax $eax $ax $al $ah",
        "$rdx $dx $dl",
        "$rdi $edi $dil",
        "$rsi $si $sil",
        "$rbp $bpl",
        "$rbx $bl $bh",
        "$rsp $esp $spl",
        "$r8 $r8d $r8w $r8b",
        "$xmm8 $ymm8 $zmm8",
        "$eflags",
        "$ssp",
        "$tmm1",
        "$k1",
    };
    gboolean is_taken[TS_MIR_N_FAMILIES] = {[TS_MIR_NO_FAMILY] = TRUE};
    for (gsize i = 0; i < G_N_ELEMENTS(families); i++) {
        g_auto(GStrv) names = g_strsplit(families[i], " ", -1);
        guint family = ts_mir_family(ts_text(names[0]));
        g_assert_false(is_taken[family]);
        is_taken[family] = TRUE;
        for (char **name = names; *name; name++)
            g_assert_cmpuint(ts_mir_family(ts_text(*name)), ==, family);
    }
}

static void test_successors(void)
{
    g_autoptr(TsModule) module = read_body("    JCC_1 %bb.3, 5, implicit $eflags\n"
                                           "  bb.1:\n"
                                           "    JMP_1 %bb.3\n"
                                           "    DBG_VALUE %77, $noreg\n"
                                           "  bb.2:\n"
                                           "    successors:\n"
                                           "    TRAP\n"
                                           "  bb.3.exit (align 16):\n"
                                           "    RET 0\n"
                                           "  bb.4:");
    g_autoptr(GString) edges = g_string_new("");
    TS_FOR_EACH_BLOCK (block, only_function(module)) {
        TS_FOR_EACH_EDGE (edge, block->label)
            g_string_append_printf(edges, "%u>%u%s ", block->index, edge->block->index,
                                   edge->label ? edge->label : "");
    }
    g_assert_cmpstr(edges->str, ==, "0>3jne 0>1 1>3 ");
}

static void test_abridge(void)
{
    g_autoptr(TsModule) module = read_body("  %0:gr64 = COPY $rdi\n"
                                           "  %1:gr16 = nuw MOV16rm killed %0.sub_32bit, 1, "
                                           "$noreg, 8, $noreg, implicit $x :: (load (s16))");
    const TsOp *op = only_function(module)->last;
    g_autoptr(GArray) excerpts = g_array_new(FALSE, FALSE, sizeof(TsExcerpt));
    g_autoptr(GString) shown = g_string_new("");
    ts_mir_format.abridge(op, excerpts);
    for (guint i = 0; i < excerpts->len; i++)
        ts_text_append(shown, ts_op_slice(op, g_array_index(excerpts, TsExcerpt, i).piece));
    g_assert_cmpstr(shown->str, ==, "%1 = MOV16rm %0.sub_32bit, 8");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mir/flags", test_flags);
    g_test_add_func("/mir/families", test_families);
    g_test_add_func("/mir/successors", test_successors);
    g_test_add_func("/mir/abridge", test_abridge);
    return g_test_run();
}
