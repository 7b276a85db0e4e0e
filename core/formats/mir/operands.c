/* Splits the text of an instruction:
 *
 *     results = flags OPCODE operand, operand, debug-location !7 :: (memory) ; comment */
#include "core/formats/mir/internal.h"

gboolean ts_mir_number(TsText text, guint32 *number)
{
    return ts_text_take_number(&text, number) && text.length == 0 && *number < TS_MIR_MAX_NUMBER;
}

TsText ts_mir_numbered(TsArena *arena, const char *prefix, guint32 number)
{
    char *name = ts_arena_alloc(arena, strlen(prefix) + TS_MAX_DIGITS + 1);
    return ts_text_between(name, ts_write_number(g_stpcpy(name, prefix), number));
}

/* The last character of the string or comment that starts at `at`, or else `at`. */
static const char *skip_quoted(const char *at, const char *end)
{
    const char *close = NULL;
    if (*at == '"')
        close = memchr(at + 1, '"', (gsize)(end - at - 1));
    else if (*at == '/' && at + 1 < end && at[1] == '*')
        close = ts_text_find(ts_text_between(at + 1, end), "*/");
    else
        return at;
    return close ? close : end - 1;
}

TsText ts_mir_strip_comment(TsText line)
{
    const char *end = ts_text_end(line);
    if (!memchr(line.data, ';', line.length))
        return ts_text_strip(line);
    const char *at = line.data;
    while (at < end && *at != ';')
        at = skip_quoted(at, end) + 1;
    return ts_text_strip(ts_text_between(line.data, at));
}

TsText ts_mir_find_opcode(TsText instruction)
{
    const char *at = instruction.data, *end = ts_text_end(instruction);
    while (at < end) {
        if (g_ascii_isupper(*at))
            return ts_text_between(at, ts_mir_skip_word(at, end));
        if (*at == '%' || *at == '$') {
            at = memchr(at, '=', (gsize)(end - at));
            if (!at)
                break;
            at++;
        } else if (g_ascii_islower(*at)) {
            at = ts_mir_skip_word(at, end);
        } else if (ts_mir_is_blank(*at)) {
            at++;
        } else {
            break;
        }
    }
    return ts_text_between(end, end);
}

/* The comma that ends an operand, or what ends all of them. */
static const char *operand_end(const char *at, const char *end)
{
    static const guint8 is_special[256] = {
        [','] = 1, ['='] = 1, [':'] = 1, ['('] = 1, [')'] = 1, ['"'] = 1, ['/'] = 1,
    };
    for (guint depth = 0; at < end; at++) {
        if (!is_special[(guchar)*at])
            continue;
        if (*at == '(')
            depth++;
        else if (*at == ')')
            depth -= depth > 0;
        else if (*at == '"' || *at == '/')
            at = skip_quoted(at, end);
        else if (depth == 0 && (*at != ':' || (at + 1 < end && at[1] == ':')))
            break;
    }
    return at;
}

static void read_flag(TsMirOperand *operand, TsText word)
{
    if (ts_text_is(word, "implicit"))
        operand->is_implicit = TRUE;
    else if (ts_text_is(word, "implicit-def"))
        operand->is_implicit = operand->is_written = TRUE;
    else if (ts_text_is(word, "undef"))
        operand->is_undef = TRUE;
    else if (ts_text_is(word, "def"))
        operand->is_written = TRUE;
}

/* "%bb.3" and "%stack.0" are not registers, though "%acc.sub_16bit" is one. */
static gboolean names_other_object(TsText name)
{
    static const char *const prefixes[] = {
        "%bb", "%stack", "%fixed-stack", "%const", "%jump-table", "%subreg", "%ir", "%ir-block",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (ts_text_is(name, prefixes[i]))
            return TRUE;
    }
    return FALSE;
}

static TsMirOperand read_operand(const char *at, const char *end)
{
    while (end > at && ts_mir_is_blank(end[-1]))
        end--;
    TsText whole = ts_text_between(at, end);
    TsMirOperand operand = {.whole = whole, .name = whole};
    while (at < end && g_ascii_islower(*at)) {
        const char *word_end = ts_mir_skip_word(at, end);
        read_flag(&operand, ts_text_between(at, word_end));
        at = ts_mir_skip_blanks(word_end, end);
    }
    if (end - at < 2 || (*at != '%' && *at != '$') || !ts_mir_is_word(at[1]))
        return (TsMirOperand){.whole = whole, .name = whole};

    TsText name = ts_text_between(at, ts_mir_skip_word(at + 1, end));
    at = ts_text_end(name);
    if (at < end && *at == '.') {
        if (!g_ascii_isdigit(name.data[1]) && names_other_object(name))
            return operand;
        at = ts_mir_skip_word(at + 1, end);
    }
    at = ts_mir_skip_blanks(at, end);
    if (at < end && *at == ':') {
        at = ts_mir_skip_blanks(at + 1, end);
        operand.register_class = ts_text_between(at, ts_mir_skip_word(at, end));
    }
    operand.name = name;
    operand.kind = name.data[0] == '%' ? TS_MIR_OPERAND_VIRTUAL : TS_MIR_OPERAND_PHYSICAL;
    return operand;
}

TsMirOperandIter ts_mir_operands_of_text(TsText instruction, TsText opcode)
{
    gboolean has_results =
        memchr(instruction.data, '=', (gsize)(opcode.data - instruction.data)) != NULL;
    return (TsMirOperandIter){
        .at = has_results ? instruction.data : ts_text_end(opcode),
        .end = ts_text_end(instruction),
        .opcode = opcode.data,
        .after_opcode = ts_text_end(opcode),
    };
}

TsMirOperandIter ts_mir_operands(const TsOp *op)
{
    if (op->flags & TS_OP_LABEL)
        return (TsMirOperandIter){
            .at = op->text.data, .end = op->text.data, .opcode = op->text.data};
    return ts_mir_operands_of_text(op->text, ts_op_mnemonic(op));
}

gboolean ts_mir_next_operand(TsMirOperandIter *iter)
{
    gboolean is_result = iter->at < iter->opcode;
    const char *limit = is_result ? iter->opcode : iter->end;
    const char *start = ts_mir_skip_blanks(iter->at, limit);
    TsText rest = ts_text_between(start, limit);
    if (!is_result && (start == limit || *start == ':' ||
                       (*start == 'd' && (ts_text_has_prefix(rest, "debug-location") ||
                                          ts_text_has_prefix(rest, "debug-instr-number"))))) {
        iter->at = start;
        return FALSE;
    }
    const char *end = operand_end(start, limit);
    iter->operand = read_operand(start, end);
    iter->operand.is_written |= is_result;
    if (is_result)
        iter->at = end + 1 < limit && *end == ',' ? end + 1 : iter->after_opcode;
    else
        iter->at = end < limit && *end != ':' ? end + 1 : end;
    return TRUE;
}

gboolean ts_mir_explicit_operand(const TsOp *op, guint position, TsMirOperand *operand)
{
    TsMirOperandIter iter = ts_mir_operands(op);
    if (iter.at < iter.opcode)
        iter.at = iter.after_opcode;
    while (ts_mir_next_operand(&iter) && !iter.operand.is_implicit) {
        if (position-- == 0) {
            *operand = iter.operand;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ts_mir_immediate(const TsOp *op, gint64 *number)
{
    if (op->opcode != TS_MIR_MOVE_IMMEDIATE)
        return FALSE;
    TsMirOperand operand;
    if (!ts_mir_explicit_operand(op, 0, &operand)) {
        *number = 0; /* MOV32r0 */
        return TRUE;
    }
    g_autofree char *digits = g_strndup(operand.whole.data, operand.whole.length);
    return g_ascii_string_to_signed(digits, 10, G_MININT64, G_MAXINT64, number, NULL);
}
