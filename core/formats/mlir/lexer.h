/* MLIR's tokens. Angle brackets never hold anything that a pass needs to find, so each pair, with
 * all inside it, is one token or the end of a word. */
#pragma once

#include "core/base/text.h"

/* Punctuation is its own character. */
typedef enum {
    TS_MLIR_VALUE = 256, /* %acc, %r#1 */
    TS_MLIR_CARET,       /* ^loop */
    TS_MLIR_SYMBOL,      /* @name, @"name" */
    TS_MLIR_WORD,        /* cf.br, vector<4xf32>, !alias, #map */
    TS_MLIR_NUMBER,
    TS_MLIR_STRING,
    TS_MLIR_ANGLES, /* <{properties}> */
    TS_MLIR_ARROW,
    TS_MLIR_END,      /* From here on, each is the last token that is worth reading. */
    TS_MLIR_UNCLOSED, /* A quotation mark or angle bracket without its partner. */
    TS_MLIR_TOO_DEEP,
} TsMlirTokenKind;

typedef struct {
    TsText text;
    guint16 kind;
    guint16 depth;      /* Brackets around it within its operation; a bracket is outside itself. */
    guint8 starts_line; /* In the file. */
    guint8 has_dot;     /* In a word, before any angle bracket. */
    guint8 defines;     /* A value that is named here for the first time. */
} TsMlirToken;

typedef struct {
    const char *at, *end;
} TsMlirLexer;

/* `text` must be part of a string that ends in a zero byte. */
static inline TsMlirLexer ts_mlir_lexer(TsText text)
{
    return (TsMlirLexer){text.data, ts_text_end(text)};
}

/* Reads at least one token and at most `room`, and says how many. Comments count as blank space. */
guint ts_mlir_lex_many(TsMlirLexer *lexer, TsMlirToken *tokens, guint room);

static inline TsMlirToken ts_mlir_lex(TsMlirLexer *lexer)
{
    TsMlirToken token;
    ts_mlir_lex_many(lexer, &token, 1);
    return token;
}

static inline TsMlirToken ts_mlir_peek(TsMlirLexer lexer)
{
    return ts_mlir_lex(&lexer);
}

static inline gboolean ts_mlir_is_word(const TsMlirToken *token, const char *word)
{
    return token->kind == TS_MLIR_WORD && ts_text_is(token->text, word);
}

static inline gboolean ts_mlir_opens(guint kind)
{
    return kind == '(' || kind == '[' || kind == '{';
}

static inline gboolean ts_mlir_closes(guint kind)
{
    return kind == ')' || kind == ']' || kind == '}';
}

/* Without the first and last character, such as the quotation marks of a string. */
static inline TsText ts_mlir_inside(TsText text)
{
    return (TsText){text.data + 1, text.length - 2};
}

/* The number that `text` starts with, or G_MAXUINT32 if it is too large. */
static inline guint32 ts_mlir_count(TsText text)
{
    guint32 count = 0;
    ts_text_take_number(&text, &count);
    return count;
}

/* Moves past the bracket that closes the one just read. */
void ts_mlir_skip_brackets(TsMlirLexer *lexer);

/* An entry of an operation's properties or attribute dictionary. */
typedef struct {
    TsText name, value; /* A unit attribute has no value. */
    TsText entry;       /* Both. */
} TsMlirAttribute;

/* Appends the TsMlirAttributes of one line of an operation. */
void ts_mlir_list_attributes(TsText line, GArray *attributes);
gboolean ts_mlir_find_attribute(TsText line, const char *name, TsText *value);
/* The numbers of `array<i32: 1, 2>` or `dense<[1, 2]> : vector<2xi32>`, as strings. */
GPtrArray *ts_mlir_list_numbers(TsText value);
