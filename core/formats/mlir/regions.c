/* The few facts about scf operations that lie in their keywords and attributes. */
#include "core/formats/mlir/regions.h"

#include "core/formats/mlir/lexer.h"

/* Stands after the operation's name, or after the brace that closes a region. */
static TsMlirLexer after_name(const TsOp *op)
{
    return (TsMlirLexer){ts_text_end(ts_op_mnemonic(op)), ts_text_end(op->text)};
}

gboolean ts_mlir_is_unsigned(const TsOp *loop, const TsOp *last_line)
{
    TsMlirToken keyword = ts_mlir_peek(after_name(loop));
    TsText value;
    return ts_mlir_is_word(&keyword, "unsigned") ||
           ts_mlir_find_attribute(loop->text, "unsignedCmp", &value) ||
           ts_mlir_find_attribute(last_line->text, "unsignedCmp", &value);
}

gboolean ts_mlir_is_true(const TsValue *value)
{
    const TsOp *op = value->op;
    TsText text = ts_text_between(after_name(op).at, ts_text_end(op->text));
    if (op->opcode != TS_MLIR_CONSTANT ||
        ((op->flags & TS_MLIR_IS_GENERIC) && !ts_mlir_find_attribute(op->text, "value", &text)))
        return FALSE;
    TsMlirLexer lexer = ts_mlir_lexer(text);
    TsMlirToken token = ts_mlir_lex(&lexer);
    if (token.kind == '{') {
        ts_mlir_skip_brackets(&lexer);
        token = ts_mlir_lex(&lexer);
    }
    return ts_text_is(token.text, "true") || ts_text_is(token.text, "1") ||
           ts_text_is(token.text, "-1");
}

GPtrArray *ts_mlir_case_values(const TsOp *first_line)
{
    GPtrArray *cases = g_ptr_array_new_with_free_func(g_free);
    for (const TsOp *line = first_line;; line = ts_mlir_region_end(line)) {
        TsText list;
        if ((first_line->flags & TS_MLIR_IS_GENERIC) &&
            ts_mlir_find_attribute(line->text, "cases", &list)) {
            g_ptr_array_extend_and_steal(cases, ts_mlir_list_numbers(list));
            return cases;
        }
        TsMlirLexer lexer = ts_mlir_lexer(line->text);
        for (TsMlirToken token; (token = ts_mlir_lex(&lexer)).kind != TS_MLIR_END;)
            if (ts_mlir_is_word(&token, "case") &&
                (token = ts_mlir_lex(&lexer)).kind == TS_MLIR_NUMBER)
                g_ptr_array_add(cases, g_strndup(token.text.data, token.text.length));
        if (!(line->flags & TS_OP_OPENS_REGION))
            return cases;
    }
}
