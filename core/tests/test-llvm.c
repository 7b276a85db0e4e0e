/* What listings show of LLVM IR, and how the printer numbers values after a move. */
#include "core/formats/llvm/llvm.h"
#include "core/tests/support.h"

static void test_abridge(void)
{
    static const char *const pairs[][2] = {
        {"%t = tail call x86_amx @llvm.x86.tilezero.internal(i16 noundef %n, i16 64) #2, !dbg !9",
         "%t = tilezero(%n, 64)"},
        {"%v = load volatile <4 x i8>, ptr addrspace(1) %p, align 4", "%v = load <4 x i8>, %p"},
        {"%v = load i16, i16* %p, align 2, !tbaa !1", "%v = load %p"},
        {"%c = icmp samesign slt i16 %n, 4", "%c = icmp slt %n, 4"},
        {"%w = zext nneg i16 %n to i64", "%w = zext %n to i64"},
        {"%q = getelementptr inbounds %struct.S, ptr %p, i64 0, i32 1",
         "%q = getelementptr %p, 0, 1"},
        {"%r = call noundef i32 (ptr, ...) @printf(ptr align 1 @text, i16 %n)",
         "%r = call @printf(@text, %n)"},
        {"call void asm sideeffect \"nop\", \"r\"(i16 %n)", "call asm \"nop\"(%n)"},
        {"store <2 x i8> <i8 1, i8 2>, ptr %p", "store <1, 2>, %p"},
        {"#dbg_value(i16 %n, !1, !DIExpression(), !2)", "#dbg_value(%n)"},
        {"call void @llvm.dbg.value(metadata i16 %n, metadata !1, metadata !DIExpression())",
         "dbg.value(%n)"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *text = g_strdup_printf(
            "define void @f(ptr %%p, i16 %%n) {\n  %s\n  ret void\n}\n", pairs[i][0]);
        g_autoptr(TsModule) module = ts_test_read(text);
        const TsOp *op = ((TsFunction *)g_ptr_array_index(module->functions, 0))->first->next;
        g_autoptr(GArray) excerpts = g_array_new(FALSE, FALSE, sizeof(TsExcerpt));
        g_autoptr(GString) shown = g_string_new("");
        ts_llvm_format.abridge(op, excerpts);
        for (guint k = 0; k < excerpts->len; k++)
            ts_text_append(shown, ts_op_slice(op, g_array_index(excerpts, TsExcerpt, k).piece));
        g_test_message("%s", shown->str);
        g_assert_cmpstr(shown->str, ==, pairs[i][1]);
    }
}

static void expect_after_hoist(const char *prelude, const char *expected)
{
    g_autofree char *text = g_strconcat(prelude,
                                        "define i16 @f(i16 %0) {\n"
                                        "  add i16 %0, 1\n"
                                        "  br label %3\n"
                                        "3: ; preds = %1\n"
                                        "  %4 = add i16 %0, 2 ; a shape\n"
                                        "  ret i16 %4\n"
                                        "}\n",
                                        NULL);
    g_autoptr(TsModule) module = ts_test_read(text);
    g_autoptr(TsFunction) function = ts_function_clone(g_ptr_array_index(module->functions, 0));
    g_autoptr(GString) out = g_string_new("");
    ts_op_move_after(function, function->last->previous, function->first);
    ts_llvm_format.print(function, out);
    g_assert_cmpstr(out->str, ==, expected);
}

static void test_renumber(void)
{
    expect_after_hoist("", "define i16 @f(i16 %0) {\n"
                           "  %2 = add i16 %0, 2 ; a shape\n"
                           "  %3 = add i16 %0, 1\n"
                           "  br label %4\n"
                           "4: ; preds = %1\n"
                           "  ret i16 %2");
}

static void test_block_address(void)
{
    expect_after_hoist("@label = constant ptr blockaddress(@f, %3)\n",
                       "define i16 @f(i16 %0) {\n"
                       "  %moved.4 = add i16 %0, 2 ; a shape\n"
                       "  %2 = add i16 %0, 1\n"
                       "  br label %3\n"
                       "3: ; preds = %1\n"
                       "  ret i16 %moved.4");
}

static void test_gaps_in_numbers(void)
{
    g_autoptr(TsModule) module = ts_test_read("define i16 @f(i16 %0) {\n"
                                              "  %7 = add i16 %0, 1\n"
                                              "  %9 = add i16 %0, 2\n"
                                              "  br label %2000000000\n"
                                              "2000000000: ; preds = %1, %8\n"
                                              "  ret i16 %9\n"
                                              "}\n");
    g_autoptr(TsFunction) function = ts_function_clone(g_ptr_array_index(module->functions, 0));
    g_autoptr(GString) out = g_string_new("");
    ts_op_erase(function, function->first->next);
    ts_llvm_format.print(function, out);
    g_assert_cmpstr(out->str, ==,
                    "define i16 @f(i16 %0) {\n"
                    "  %2 = add i16 %0, 2\n"
                    "  br label %3\n"
                    "3: ; preds = %1, %8\n"
                    "  ret i16 %2");
}

static void test_nesting_limit(void)
{
    g_autofree char *brackets = g_strnfill(TS_MAX_NESTING + 1, '{');
    g_autofree char *text = g_strconcat("@g = global ", brackets, NULL);
    g_autoptr(TsSource) source = ts_source_new("deep.ll", text, strlen(text));
    g_autoptr(TsDiagnostic) error = NULL;
    g_assert_null(ts_module_read(source, &error));
    g_assert_cmpstr(error->message, ==, "Nesting is deeper than the limit of 256");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/llvm/abridge", test_abridge);
    g_test_add_func("/llvm/renumber", test_renumber);
    g_test_add_func("/llvm/block-address", test_block_address);
    g_test_add_func("/llvm/gaps-in-numbers", test_gaps_in_numbers);
    g_test_add_func("/llvm/nesting-limit", test_nesting_limit);
    return g_test_run();
}
