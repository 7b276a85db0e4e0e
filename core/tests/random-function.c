#include "core/tests/random-function.h"

#include "core/ir/builder.h"

TsOp *ts_random_op(TsFunction *function, GRand *random)
{
    TsOpBuilder builder = ts_build_start(function);
    ts_build_result(&builder, ts_function_fresh_name(function, ts_text("%v")), NULL);
    ts_build_text(&builder, " = op");
    for (int i = 0; i < 2 && function->values->len; i++) {
        ts_build_text(&builder, " ");
        guint id = g_rand_int(random) % function->values->len;
        ts_build_operand(&builder, ts_function_value(function, id));
    }
    return ts_build_finish(&builder, 0, 0, function->first);
}

static TsOp *random_branch(TsFunction *function, GRand *random)
{
    TsOpBuilder builder = ts_build_start(function);
    ts_build_text(&builder, "br");
    guint n_others = function->blocks->len - 1;
    for (int i = g_rand_int_range(random, 1, 4); n_others && i > 0; i--) {
        ts_build_text(&builder, " ");
        ts_build_target(&builder, ts_function_block(function, 1 + g_rand_int(random) % n_others),
                        NULL);
    }
    return ts_build_finish(&builder, 0, TS_OP_TERMINATOR, function->first);
}

TsFunction *ts_random_function(GRand *random, guint n_blocks)
{
    TsFunction *function = ts_function_new(NULL);
    for (guint i = 0; i < n_blocks; i++)
        ts_block_new(function, ts_function_fresh_name(function, ts_text("^b")));
    for (guint i = 0; i < n_blocks; i++) {
        TsOp *label = ts_op_new(function, 0, 0, 0);
        ts_block_set_label(ts_function_block(function, i), label);
        ts_function_append(function, label);
        for (int n = g_rand_int_range(random, i == 0, 4); n > 0; n--)
            ts_function_append(function, ts_random_op(function, random));
        ts_function_append(function, random_branch(function, random));
    }
    ts_function_link(function);
    return function;
}
