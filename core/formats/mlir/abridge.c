/* What a listing shows of an operation: all but its types, attributes and location. */
#include "core/formats/mlir/reader.h"

static gboolean is_region_brace(const TsOp *op, TsMlirLexer lexer)
{
    guint next = ts_mlir_lex(&lexer).kind;
    return (op->flags & TS_OP_OPENS_REGION) && (next == TS_MLIR_END || next == TS_MLIR_CARET);
}

static gboolean starts_types(const TsMlirToken *token, TsMlirLexer lexer)
{
    guint next = ts_mlir_lex(&lexer).kind;
    return token->kind == TS_MLIR_ARROW ||
           (token->kind == ':' && (next == TS_MLIR_WORD || next == '('));
}

static gboolean ends_types(const TsOp *op, const TsMlirToken *token, TsMlirLexer lexer)
{
    guint next = ts_mlir_peek(lexer).kind;
    if (token->kind == ',')
        return next == TS_MLIR_VALUE || next == TS_MLIR_CARET || next == '[';
    if (token->kind == '{')
        return is_region_brace(op, lexer);
    return ts_mlir_closes(token->kind) || ts_mlir_is_word(token, "case") ||
           ts_mlir_is_word(token, "default");
}

static gboolean is_noise(const TsOp *op, const TsMlirToken *token, TsMlirLexer lexer)
{
    if (token->kind == '{')
        return !is_region_brace(op, lexer);
    if (token->kind == TS_MLIR_ANGLES)
        return op->opcode != TS_MLIR_CONSTANT;
    return ts_mlir_is_word(token, "attributes") || ts_mlir_is_word(token, "loc");
}

/* With one character of the blank space before it. */
static void show(const TsOp *op, TsText token, const char *previous_end, GArray *excerpts)
{
    guint32 start = token.data - op->text.data, end = start + token.length;
    TsMention *last =
        excerpts->len ? &g_array_index(excerpts, TsExcerpt, excerpts->len - 1).piece : NULL;
    if (token.data > previous_end)
        start--;
    if (last && last->offset + last->length == start)
        last->length = end - last->offset;
    else
        g_array_append_val(excerpts, ((TsExcerpt){.piece = {start, end - start}}));
}

void ts_mlir_abridge(const TsOp *op, GArray *excerpts)
{
    TsMlirLexer lexer = ts_mlir_lexer(op->text);
    gboolean in_types = FALSE;
    for (const char *previous_end = lexer.at;; previous_end = lexer.at) {
        TsMlirToken token = ts_mlir_lex(&lexer);
        if (token.kind == TS_MLIR_END)
            return;
        in_types = in_types ? !ends_types(op, &token, lexer) : starts_types(&token, lexer);
        if (!in_types && !is_noise(op, &token, lexer)) {
            show(op, token.text, previous_end, excerpts);
            continue;
        }
        if (ts_mlir_is_word(&token, "loc"))
            token = ts_mlir_lex(&lexer);
        if (ts_mlir_opens(token.kind))
            ts_mlir_skip_brackets(&lexer);
    }
}
