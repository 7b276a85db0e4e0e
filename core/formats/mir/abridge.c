/* What a listing shows of an instruction. Of
 *
 *     %5:tile = PTILELOADDV %3, killed %4, %0, 1, %2, 0, $noreg, implicit $x :: (load ...)
 *
 * it keeps "%5 = PTILELOADDV %3, %4, %0, %2": no classes, flags, masks or implicit operands, and
 * of an address only the parts that say something. */
#include "core/formats/mir/internal.h"

#define MAX_SHOWN 16

enum {
    BASE,
    SCALE,
    INDEX,
    OFFSET,
    SEGMENT,
    ADDRESS_LENGTH
};

static void show(const TsOp *op, GArray *excerpts, TsText part, gboolean dim)
{
    TsExcerpt excerpt = {ts_mir_mention(op->text, part), dim};
    if (part.length > 0)
        g_array_append_val(excerpts, excerpt);
}

/* A register keeps its subregister, and a symbol loses its target flags. */
static TsText essence(const TsMirOperand *operand)
{
    const char *end = ts_text_end(operand->whole);
    if (operand->kind == TS_MIR_OPERAND_OTHER) {
        const char *close = ts_text_has_prefix(operand->whole, "target-flags(")
                                ? memchr(operand->whole.data, ')', operand->whole.length)
                                : NULL;
        return close ? ts_text_strip(ts_text_between(close + 1, end)) : operand->whole;
    }
    const char *at = ts_text_end(operand->name);
    if (at < end && *at == '.')
        at = ts_mir_skip_word(at + 1, end);
    return operand->is_undef ? operand->whole : ts_text_between(operand->name.data, at);
}

/* The comma before an operand, with the blank space that follows it. */
static TsText comma_before(const TsMirOperand *operand, const char *limit)
{
    const char *at = operand->whole.data;
    while (at > limit && *at != ',')
        at--;
    return ts_text_between(at, operand->whole.data);
}

static gboolean is_address(const TsMirOperand *operands, guint n)
{
    guint32 scale;
    return n >= ADDRESS_LENGTH && ts_mir_number(operands[SCALE].whole, &scale) &&
           operands[INDEX].kind != TS_MIR_OPERAND_OTHER &&
           operands[OFFSET].kind == TS_MIR_OPERAND_OTHER &&
           operands[SEGMENT].kind == TS_MIR_OPERAND_PHYSICAL;
}

/* A bit for each operand that says nothing. */
static guint32 find_noise(const TsMirOperand *operands, guint n)
{
    static const char *const defaults[ADDRESS_LENGTH] = {"$noreg", "1", "$noreg", "0", "$noreg"};
    guint32 noise = 0;
    for (guint i = 0; i < n; i++) {
        if (ts_text_has_prefix(operands[i].whole, "csr_"))
            noise |= 1u << i;
        if (!is_address(operands + i, n - i))
            continue;
        for (guint part = 0; part < ADDRESS_LENGTH; part++)
            noise |= (guint32)ts_text_is(operands[i + part].whole, defaults[part]) << (i + part);
    }
    return noise;
}

static void show_operands(const TsOp *op, GArray *excerpts, const TsMirOperand *operands, guint n)
{
    const char *after_opcode = ts_text_end(ts_op_mnemonic(op));
    guint32 noise = find_noise(operands, n);
    gboolean is_first = TRUE;
    for (guint i = 0; i < n; i++) {
        if (noise & (1u << i))
            continue;
        show(op, excerpts,
             is_first ? (TsText){after_opcode, 1} : comma_before(&operands[i], after_opcode),
             FALSE);
        show(op, excerpts, essence(&operands[i]), FALSE);
        is_first = FALSE;
    }
}

void ts_mir_abridge(const TsOp *op, GArray *excerpts)
{
    TsText opcode = ts_op_mnemonic(op);
    if ((op->flags & TS_OP_DEBUG) || op->opcode == TS_MIR_CALL_FRAME ||
        op->opcode == TS_MIR_EH_LABEL) {
        show(op, excerpts, opcode, TRUE);
        return;
    }

    TsMirOperandIter iter = ts_mir_operands(op);
    const char *results_end = NULL;
    while (iter.at < iter.opcode && ts_mir_next_operand(&iter)) {
        if (results_end)
            show(op, excerpts, comma_before(&iter.operand, results_end), FALSE);
        show(op, excerpts, essence(&iter.operand), FALSE);
        results_end = ts_text_end(iter.operand.whole);
    }
    const char *equals =
        results_end ? memchr(results_end, '=', (gsize)(opcode.data - results_end)) : NULL;
    if (equals)
        show(op, excerpts,
             ts_text_between(results_end, ts_mir_skip_blanks(equals + 1, opcode.data)), FALSE);
    show(op, excerpts, opcode, FALSE);

    TsMirOperand operands[MAX_SHOWN];
    guint n = 0;
    while (n < MAX_SHOWN && ts_mir_next_operand(&iter) && !iter.operand.is_implicit)
        operands[n++] = iter.operand;
    show_operands(op, excerpts, operands, n);
    if (n == MAX_SHOWN)
        show(op, excerpts, ts_text_between(ts_text_end(operands[n - 1].whole), iter.end), TRUE);
}
