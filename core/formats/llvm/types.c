/* Types and constants. Only integer vectors and x86_amx are looked into; the rest is skipped. */
#include "core/formats/llvm/lexer.h"

#include <glib/gi18n-lib.h>

static gboolean at_integer_type(const TsLlvmLexer *lexer, guint32 *bits)
{
    return lexer->kind == TOKEN_WORD && *lexer->text.data == 'i' &&
           ts_llvm_parse_count((TsText){lexer->text.data + 1, lexer->text.length - 1}, bits);
}

gboolean ts_llvm_at_type(const TsLlvmLexer *lexer)
{
    static const char *const words[] = {
        "ptr",   "label",    "void",    "float",   "half",     "double",    "bfloat", "token",
        "fp128", "metadata", "x86_amx", "x86_mmx", "x86_fp80", "ppc_fp128", "target",
    };
    guint32 bits = 0;
    switch (lexer->kind) {
    case TOKEN_WORD:
        return at_integer_type(lexer, &bits) || TS_LLVM_IS_ONE_OF(lexer->text, words);
    case '[':
        return ts_llvm_peek(lexer) == TOKEN_NUMBER;
    default:
        return lexer->kind == '<' || lexer->kind == '{' || lexer->kind == TOKEN_LOCAL;
    }
}

static gboolean accept_integer_vector(TsLlvmLexer *lexer, TsType *type)
{
    if (ts_llvm_accept_plain_vector(lexer, type))
        return TRUE;
    TsLlvmLexer ahead = *lexer;
    guint32 lanes = 0, bits = 0;
    if (!ts_llvm_accept(&ahead, '<') || !ts_llvm_parse_count(ahead.text, &lanes) || lanes == 0)
        return FALSE;
    ts_llvm_advance(&ahead);
    if (!ts_llvm_at_word(&ahead, "x"))
        return FALSE;
    ts_llvm_advance(&ahead);
    if (!at_integer_type(&ahead, &bits) || bits == 0)
        return FALSE;
    ts_llvm_advance(&ahead);
    if (!ts_llvm_accept(&ahead, '>'))
        return FALSE;
    *type = (TsType){.kind = TS_TYPE_INTEGER_VECTOR, .lanes = lanes, .element_bits = bits};
    *lexer = ahead;
    return TRUE;
}

gboolean ts_llvm_read_type(TsLlvmLexer *lexer, TsType *type)
{
    const char *start = lexer->text.data;
    if (!ts_llvm_at_type(lexer))
        return ts_llvm_expected(lexer, _("Expected a type"));
    *type = (TsType){.kind = ts_llvm_at_word(lexer, "x86_amx") ? TS_TYPE_AMX_TILE : TS_TYPE_OTHER};
    if (!(lexer->kind == '<' && accept_integer_vector(lexer, type)) && !ts_llvm_skip(lexer))
        return FALSE;
    type->text = ts_text_between(start, lexer->previous_end);

    /* Address spaces, the stars of typed pointers, and the parameters of a function type. */
    while (lexer->kind == '*' || lexer->kind == '(' || ts_llvm_at_word(lexer, "addrspace")) {
        gboolean is_pointer = lexer->kind == '*';
        if (!ts_llvm_skip(lexer))
            return FALSE;
        if (is_pointer)
            *type = (TsType){.text = ts_text_between(start, lexer->previous_end)};
    }
    return TRUE;
}

static gboolean at_simple_constant(const TsLlvmLexer *lexer)
{
    static const char *const words[] = {
        "zeroinitializer", "poison", "undef", "null", "true", "false", "none",
    };
    return lexer->kind == TOKEN_NUMBER || lexer->kind == TOKEN_GLOBAL ||
           TS_LLVM_IS_ONE_OF(lexer->text, words) || ts_text_has_prefix(lexer->text, "u0x") ||
           ts_text_has_prefix(lexer->text, "s0x");
}

static gboolean at_prefixed_constant(const TsLlvmLexer *lexer)
{
    static const char *const words[] = {"c", "dso_local_equivalent", "no_cfi"};
    return TS_LLVM_IS_ONE_OF(lexer->text, words);
}

static gboolean at_constant_expression(const TsLlvmLexer *lexer)
{
    static const char *const words[] = {"splat", "blockaddress", "ptrauth"};
    return TS_LLVM_IS_ONE_OF(lexer->text, words) || ts_llvm_find_opcode(lexer->text);
}

gboolean ts_llvm_at_constant(const TsLlvmLexer *lexer)
{
    return at_simple_constant(lexer) || (ts_llvm_at_opening(lexer) && lexer->kind != '(') ||
           at_prefixed_constant(lexer) || at_constant_expression(lexer);
}

gboolean ts_llvm_skip_constant(TsLlvmLexer *lexer)
{
    if (!ts_llvm_at_constant(lexer))
        return ts_llvm_expected(lexer, _("Expected a value"));
    if (lexer->kind != TOKEN_WORD || at_simple_constant(lexer))
        return ts_llvm_skip(lexer);
    if (at_prefixed_constant(lexer)) {
        ts_llvm_advance(lexer);
        return ts_llvm_skip(lexer);
    }
    TsLlvmLexer start = *lexer;
    while (lexer->kind == TOKEN_WORD) {
        gboolean has_argument = ts_llvm_at_word(lexer, "inrange");
        ts_llvm_advance(lexer);
        if (has_argument && !ts_llvm_skip(lexer))
            return FALSE;
    }
    return lexer->kind == '(' ? ts_llvm_skip(lexer)
                              : ts_llvm_expected(&start, _("Expected a value"));
}
