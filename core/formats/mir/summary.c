/* A function without what two right results may differ in: the numbers of registers, slots and
 * blocks, kill flags, and how the configuration block is cleared. */
#include "core/formats/mir/internal.h"

static TsText first_operand(const TsOp *op)
{
    TsMirOperand operand;
    return ts_mir_explicit_operand(op, 0, &operand) ? operand.whole : ts_text("");
}

/* The last store of the run that clears a slot and sets its palette, or the entry's label. */
static const TsOp *end_of_preparation(const TsFunction *function)
{
    const TsOp *zero = function->first->next;
    if (!zero || !ts_text_has_suffix(ts_op_mnemonic(zero), "SET0"))
        return function->first;
    const TsOp *op = zero->next;
    while (op && ts_text_find(ts_op_mnemonic(op), "MOVUPS"))
        op = op->next;
    gboolean is_palette = op && ts_text_is(ts_op_mnemonic(op), "MOV8mi") &&
                          ts_text_equal(first_operand(op), first_operand(op->previous));
    return is_palette ? op : function->first;
}

static void add_register(GString *out, guint *numbers, guint *count, const TsValue *value)
{
    if (!numbers[value->id])
        numbers[value->id] = ++*count;
    g_string_append_printf(out, " %%%u", numbers[value->id]);
}

void ts_mir_summarise(const TsFunction *function, GString *out)
{
    g_autofree guint *numbers = g_new0(guint, function->values->len + 1);
    guint count = 0;
    for (const TsOp *op = end_of_preparation(function)->next; op; op = op->next) {
        if (op->flags & TS_OP_LABEL) {
            g_string_append_printf(out, "bb.%u:\n", op->block->index);
            continue;
        }
        ts_text_append(out, ts_op_mnemonic(op));
        TS_FOR_EACH_RESULT (result, op)
            add_register(out, numbers, &count, result);
        TS_FOR_EACH_OPERAND (operand, op) {
            if (operand->value)
                add_register(out, numbers, &count, operand->value);
        }
        g_string_append_c(out, '\n');
    }
}
