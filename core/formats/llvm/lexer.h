/* The tokens of LLVM IR, and the parts of its grammar that name no local value: types, constants
 * and whatever stands in brackets. Nothing here recurses. */
#pragma once

#include "core/formats/llvm/llvm.h"

#include <stdbool.h>

/* Any other character is a token of its own, whose kind is that character. */
enum {
    TOKEN_END = 256,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_LOCAL,    /* %x */
    TOKEN_GLOBAL,   /* @x */
    TOKEN_METADATA, /* !dbg, !7, or a lone ! */
    TOKEN_HASH,     /* #0, #dbg_value */
    TOKEN_LABEL,    /* loop: (the colon is part of it) */
};

/* A plain value: to look ahead, copy it. */
typedef struct {
    TsText text; /* Of the current token. */
    int kind, previous_kind;
    gboolean starts_line;
    const char *previous_end, *end;
    TsModule *module; /* Where errors go. NULL when going over text that has been read before. */
} TsLlvmLexer;

/* `text` must be part of a string that ends in a zero byte. */
TsLlvmLexer ts_llvm_lexer(TsText text, TsModule *module);
void ts_llvm_advance(TsLlvmLexer *lexer);
/* The kind of the token after the current one. */
int ts_llvm_peek(const TsLlvmLexer *lexer);

static inline gboolean ts_llvm_at_word(const TsLlvmLexer *lexer, const char *word)
{
    return lexer->kind == TOKEN_WORD && ts_text_is(lexer->text, word);
}

static inline gboolean ts_llvm_accept(TsLlvmLexer *lexer, int kind)
{
    if (lexer->kind != kind)
        return FALSE;
    ts_llvm_advance(lexer);
    return TRUE;
}

static inline gboolean ts_llvm_at_opening(const TsLlvmLexer *lexer)
{
    return lexer->kind == '(' || lexer->kind == '[' || lexer->kind == '{' || lexer->kind == '<';
}

static inline gboolean ts_llvm_at_closing(const TsLlvmLexer *lexer)
{
    return lexer->kind == ')' || lexer->kind == ']' || lexer->kind == '}' || lexer->kind == '>';
}

/* Reports that the current token does not meet the expectation, and returns FALSE. */
gboolean ts_llvm_expected(const TsLlvmLexer *lexer, const char *expectation);
gboolean ts_llvm_expect(TsLlvmLexer *lexer, char punctuation);
/* From a bracket that opens, passes everything up to and including its partner. */
gboolean ts_llvm_skip_brackets(TsLlvmLexer *lexer);

/* Passes one token, or a pair of brackets. */
static inline gboolean ts_llvm_skip(TsLlvmLexer *lexer)
{
    return ts_llvm_at_opening(lexer) ? ts_llvm_skip_brackets(lexer)
                                     : ts_llvm_accept(lexer, lexer->kind);
}

/* Passes an attribute or flag with its argument: `nsw`, `align 4`, `range(i8 0, 9)`, "a"="b". */
gboolean ts_llvm_skip_attribute(TsLlvmLexer *lexer);

extern const bool ts_llvm_name_characters[256];

static inline gboolean ts_llvm_is_name_character(char c)
{
    return ts_llvm_name_characters[(guchar)c];
}

/* `words` is an array. Unrolled, each comparison is one with a constant. */
#define TS_LLVM_IS_ONE_OF(text, words) ts_llvm_is_one_of((text), (words), G_N_ELEMENTS(words))

G_ALWAYS_INLINE static inline gboolean ts_llvm_is_one_of(TsText text, const char *const *words,
                                                         guint n_words)
{
#pragma GCC unroll 32
    for (guint i = 0; i < n_words; i++) {
        if (ts_text_is(text, words[i]))
            return TRUE;
    }
    return FALSE;
}

/* Whether `digits` is a number below 2^31, and which. */
static inline gboolean ts_llvm_parse_count(TsText digits, guint32 *count)
{
    guint32 number = 0;
    if (!ts_text_take_number(&digits, &number) || digits.length > 0 || number > G_MAXINT32)
        return FALSE;
    *count = number;
    return TRUE;
}

/* Whether a local name such as %7 is a number, and which. */
static inline gboolean ts_llvm_name_number(TsText name, guint32 *number)
{
    return name.length > 1 && ts_llvm_parse_count((TsText){name.data + 1, name.length - 1}, number);
}

TsText ts_llvm_unquote(TsText text);

/* Passes an integer vector type if it is spelt as LLVM prints it, like <4 x i8>. A third of all
 * tokens may stand in these, and here they need not be taken one by one. */
gboolean ts_llvm_accept_plain_vector(TsLlvmLexer *lexer, TsType *type);

/* Types and constants */

gboolean ts_llvm_at_type(const TsLlvmLexer *lexer);
/* Of a function type it gives the result type. */
gboolean ts_llvm_read_type(TsLlvmLexer *lexer, TsType *type);
gboolean ts_llvm_at_constant(const TsLlvmLexer *lexer);
gboolean ts_llvm_skip_constant(TsLlvmLexer *lexer);

/* TS_LLVM_OPAQUE if the word is no instruction. */
TsLlvmOpcode ts_llvm_find_opcode(TsText word);
