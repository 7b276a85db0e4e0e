/* Answers the questions of llvm.h by going over an operation's text once more. Few are asked, so
 * this is cheaper than keeping every answer. */
#include "core/formats/llvm/reader.h"

TsText ts_llvm_callee(const TsOp *op)
{
    if (op->opcode == TS_LLVM_COMMENT || op->extra == 0)
        return ts_text("");
    TsLlvmLexer lexer =
        ts_llvm_lexer(ts_text_between(op->text.data + op->extra, ts_text_end(op->text)), NULL);
    return ts_llvm_unquote((TsText){lexer.text.data + 1, lexer.text.length - 1});
}

TsOperand *ts_llvm_argument(const TsOp *call, guint index)
{
    index += call->flags & TS_LLVM_INDIRECT ? 1 : 0;
    return index < call->n_operands ? &ts_operands(call)[index] : NULL;
}

static gboolean parse_number(TsText text, gint64 *number)
{
    char digits[32];
    guint32 count = 0;
    if (ts_llvm_parse_count(text, &count)) {
        *number = count;
        return TRUE;
    }
    if (ts_text_is(text, "true") || ts_text_is(text, "false") ||
        ts_text_is(text, "zeroinitializer")) {
        *number = *text.data == 't';
        return TRUE;
    }
    if (text.length >= sizeof digits)
        return FALSE;
    *(char *)mempcpy(digits, text.data, text.length) = '\0';
    gboolean is_hex = ts_text_has_prefix(text, "u0x") || ts_text_has_prefix(text, "s0x");
    return g_ascii_string_to_signed(digits + (is_hex ? 3 : 0), is_hex ? 16 : 10, G_MININT64,
                                    G_MAXINT64, number, NULL);
}

gboolean ts_llvm_literal_number(const TsOperand *operand, gint64 *number)
{
    return !operand->value && parse_number(ts_operand_text(operand), number);
}

/* type number, cut to the type's width as LLVM does: "i8 256" is zero. */
static gboolean accept_zero_lane(TsLlvmLexer *lexer)
{
    guint32 bits = 64;
    gint64 number = 0;
    if (lexer->kind != TOKEN_WORD)
        return FALSE;
    ts_llvm_parse_count((TsText){lexer->text.data + 1, lexer->text.length - 1}, &bits);
    ts_llvm_advance(lexer);
    if (!parse_number(lexer->text, &number))
        return FALSE;
    ts_llvm_advance(lexer);
    return bits < 64 ? ((guint64)number & (((guint64)1 << bits) - 1)) == 0 : number == 0;
}

gboolean ts_llvm_is_zero(const TsOperand *operand)
{
    gint64 number = 0;
    if (operand->value)
        return FALSE;
    if (ts_llvm_literal_number(operand, &number))
        return number == 0;
    TsLlvmLexer lexer = ts_llvm_lexer(ts_operand_text(operand), NULL);
    if (ts_llvm_at_word(&lexer, "splat"))
        ts_llvm_advance(&lexer);
    if (!ts_llvm_accept(&lexer, '(') && !ts_llvm_accept(&lexer, '<'))
        return FALSE;
    do {
        if (!accept_zero_lane(&lexer))
            return FALSE;
    } while (ts_llvm_accept(&lexer, ','));
    return ts_llvm_at_closing(&lexer);
}

static gboolean parse_lane(TsText text, gint64 *lane)
{
    *lane = 0;
    return ts_text_is(text, "undef") || ts_text_is(text, "poison") || parse_number(text, lane);
}

gboolean ts_llvm_literal_lanes(TsText literal, guint n_lanes, gint64 *lanes)
{
    TsLlvmLexer lexer = ts_llvm_lexer(literal, NULL);
    gboolean is_list = lexer.kind == '<';
    if (ts_llvm_at_word(&lexer, "splat")) {
        ts_llvm_advance(&lexer);
        ts_llvm_accept(&lexer, '(');
        ts_llvm_accept(&lexer, TOKEN_WORD);
    }
    for (guint i = 0; i < n_lanes; i++) {
        if (is_list &&
            !(ts_llvm_accept(&lexer, i ? ',' : '<') && ts_llvm_accept(&lexer, TOKEN_WORD)))
            return FALSE;
        if (!parse_lane(lexer.text, &lanes[i]))
            return FALSE;
        if (is_list)
            ts_llvm_advance(&lexer);
    }
    return TRUE;
}

gboolean ts_llvm_is_use(const TsOperand *operand)
{
    const TsOp *op = operand->op;
    if (op->flags & TS_OP_DEBUG)
        return FALSE;
    if (!(op->flags & TS_LLVM_INTRINSIC) || !(op->flags & TS_LLVM_TAKES_METADATA))
        return TRUE;
    /* Go back to the start of the argument. */
    const char *name = op->text.data + operand->mention.offset, *at = name;
    for (guint depth = 0; at > op->text.data; at--) {
        if (at[-1] == ')' || at[-1] == '}')
            depth++;
        else if (depth > 0 && (at[-1] == '(' || at[-1] == '{'))
            depth--;
        else if (depth == 0 && (at[-1] == '(' || at[-1] == ','))
            break;
    }
    return !ts_text_has_prefix(ts_text_strip(ts_text_between(at, name)), "metadata");
}

static const TsLlvmFunction *detail_of(const TsFunction *function)
{
    return function->detail;
}

TsText ts_llvm_debug_location(const TsFunction *function, const TsOp *op)
{
    if (!detail_of(function)->has_locations)
        return ts_text("");
    TsLlvmLexer lexer = ts_llvm_lexer(op->text, NULL);
    while (lexer.kind != TOKEN_END && !ts_text_is(lexer.text, "!dbg"))
        ts_llvm_advance(&lexer);
    ts_llvm_advance(&lexer);
    const char *start = lexer.text.data;
    while (lexer.kind != TOKEN_END && lexer.kind != ',')
        ts_llvm_skip(&lexer);
    return ts_text_between(start, MAX(start, lexer.previous_end));
}

TsText ts_llvm_triple(const TsFunction *function)
{
    return detail_of(function)->module->triple;
}

gboolean ts_llvm_is_for_x86(const TsFunction *function)
{
    return detail_of(function)->is_for_x86;
}

/* Leaves `found` at the last attribute whose key is a token of that kind. */
static gboolean find_attribute(const TsFunction *function, int kind, const char *key,
                               TsLlvmLexer *found)
{
    const TsLlvmFunction *detail = detail_of(function);
    gboolean is_found = FALSE;
    for (guint i = 0; i < detail->n_attributes; i++) {
        for (TsLlvmLexer lexer = ts_llvm_lexer(detail->attributes[i], NULL);
             lexer.kind != TOKEN_END; ts_llvm_advance(&lexer)) {
            if (lexer.kind == kind && lexer.previous_kind != '=' &&
                ts_text_is(ts_llvm_unquote(lexer.text), key)) {
                *found = lexer;
                is_found = TRUE;
            }
        }
    }
    return is_found;
}

TsText ts_llvm_attribute(const TsFunction *function, const char *key)
{
    TsLlvmLexer lexer;
    if (!find_attribute(function, TOKEN_STRING, key, &lexer))
        return (TsText){NULL, 0};
    ts_llvm_advance(&lexer);
    return ts_llvm_accept(&lexer, '=') ? ts_llvm_unquote(lexer.text) : ts_text("");
}

gboolean ts_llvm_has_attribute(const TsFunction *function, const char *word)
{
    TsLlvmLexer lexer;
    return find_attribute(function, TOKEN_WORD, word, &lexer);
}

TsText ts_llvm_run_option(const TsFunction *function, const char *option)
{
    TsText rest = detail_of(function)->module->run_lines;
    while (rest.length > 0) {
        TsText line = ts_text_take_line(&rest);
        const char *found = ts_text_find(line, "RUN:") ? ts_text_find(line, option) : NULL;
        if (!found)
            continue;
        const char *start = found + strlen(option), *end = ts_text_end(line);
        while (start < end && strchr("= \"'", *start))
            start++;
        const char *at = start;
        while (at < end && !strchr(" \t\"'", *at))
            at++;
        return ts_text_between(start, at);
    }
    return ts_text("");
}
