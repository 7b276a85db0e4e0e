#include "core/formats/mlir/lexer.h"

#include "core/base/source.h"

#include <stdbool.h>

static const bool word_characters[256] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true,
    ['_'] = true,         ['.'] = true,         ['$'] = true,
};

/* What does not need a second look between angle brackets. */
static const bool plain_characters[256] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true, ['?'] = true, [' '] = true,
};

static inline gboolean is_word_character(char c)
{
    return word_characters[(guchar)c];
}

static const char *skip_word(const char *at, const char *end)
{
    while (at < end && is_word_character(*at))
        at++;
    return at;
}

/* What follows % or ^: digits alone, or a word that may also have dashes. */
static inline const char *skip_name(const char *at, const char *end)
{
    if (at < end && g_ascii_isdigit(*at)) {
        while (at < end && g_ascii_isdigit(*at))
            at++;
        return at;
    }
    while (at < end && (is_word_character(*at) || *at == '-'))
        at++;
    return at;
}

/* From after the opening quotation mark. NULL if the line ends first. */
static const char *skip_string(const char *at, const char *end)
{
    for (; at < end && *at != '\n'; at++) {
        if (*at == '"')
            return at + 1;
        if (*at == '\\' && at + 1 < end)
            at++;
    }
    return NULL;
}

static const char *skip_to(const char *at, const char *end, const char *mark)
{
    const char *found = ts_text_find(ts_text_between(at, end), mark);
    return found ? found : end;
}

/* Ends the token after the angle brackets that open at `at`. Inside round or square brackets, <
 * and > may be comparisons, as in an affine set. */
static const char *skip_angles(const char *at, const char *end, TsMlirToken *token)
{
    const char *start = at;
    guint angles = 0, others = 0;
    while (at && at < end && *at != '%') {
        char c = *at++;
        if (plain_characters[(guchar)c])
            continue;
        if (c == '"')
            at = skip_string(at, end);
        else if (c == '/' && at < end && *at == '/')
            at = skip_to(at, end, "\n");
        else if (ts_mlir_opens(c))
            others++;
        else if (ts_mlir_closes(c) && others-- == 0)
            break;
        else if (c == '<' && !others)
            angles++;
        else if (c == '>' && !others && at[-2] != '-' && --angles == 0)
            return at;
        if (angles + others > TS_MAX_NESTING) {
            token->kind = TS_MLIR_TOO_DEEP;
            return at;
        }
    }
    token->kind = TS_MLIR_UNCLOSED;
    token->text.data = start;
    return start + 1;
}

/* The resources at the end of a file, {-# ... #-}, count as a comment. */
static const char *skip_blank(const char *at, const char *end, TsMlirToken *token)
{
    /* Mostly there is one space or none. */
    at += at < end && *at == ' ';
    while (at < end && ((guchar)*at <= ' ' || *at == '/' || *at == '{')) {
        if (*at == ' ' || *at == '\t' || *at == '\r') {
            at++;
        } else if (*at == '\n') {
            token->starts_line = TRUE;
            at++;
        } else if (*at == '/' && at + 1 < end && at[1] == '/') {
            at = skip_to(at, end, "\n");
        } else if (*at == '{' && end - at >= 3 && at[1] == '-' && at[2] == '#') {
            at = skip_to(at, end, "#-}");
            at += MIN(3, end - at);
        } else {
            break;
        }
    }
    return at;
}

static const char *lex_string(const char *at, const char *end, TsMlirToken *token)
{
    const char *after = skip_string(at, end);
    if (!after)
        token->kind = TS_MLIR_UNCLOSED;
    return after ? after : at;
}

static const char *lex_word(const char *at, const char *end, TsMlirToken *token)
{
    token->kind = TS_MLIR_WORD;
    bool has_dot = false;
    for (; at < end && is_word_character(*at); at++)
        has_dot |= *at == '.';
    token->has_dot = has_dot;
    return at < end && *at == '<' ? skip_angles(at, end, token) : at;
}

/* Sets the token's kind and returns its end. `at` is after its first character. */
static const char *lex_rest(const char *at, const char *end, TsMlirToken *token)
{
    char first = at[-1], next = at < end ? *at : '\0';
    switch (first) {
    case '%':
        token->kind = TS_MLIR_VALUE;
        at = skip_name(at, end);
        return end - at > 1 && *at == '#' && g_ascii_isdigit(at[1]) ? skip_name(at + 1, end) : at;
    case '^':
        token->kind = TS_MLIR_CARET;
        return skip_name(at, end);
    case '@':
        token->kind = TS_MLIR_SYMBOL;
        return next == '"' ? lex_string(at + 1, end, token) : skip_word(at, end);
    case '"':
        token->kind = TS_MLIR_STRING;
        return lex_string(at, end, token);
    case '<':
        token->kind = TS_MLIR_ANGLES;
        return skip_angles(at - 1, end, token);
    default:
        break;
    }
    if (g_ascii_isalpha(first) || first == '_' || first == '!' || first == '#')
        return lex_word(at, end, token);
    if (g_ascii_isdigit(first) || (first == '-' && g_ascii_isdigit(next))) {
        token->kind = TS_MLIR_NUMBER;
        return skip_word(at, end);
    }
    if (first == '-' && next == '>') {
        token->kind = TS_MLIR_ARROW;
        return at + 1;
    }
    token->kind = (guchar)first;
    return at;
}

void ts_mlir_lex_into(TsMlirLexer *lexer, TsMlirToken *token)
{
    *token = (TsMlirToken){.kind = TS_MLIR_END};
    const char *end = lexer->end, *at = token->text.data = skip_blank(lexer->at, end, token);
    if (at < end)
        at = lex_rest(at + 1, end, token);
    lexer->at = at;
    token->text.length = at - token->text.data;
}

void ts_mlir_skip_brackets(TsMlirLexer *lexer)
{
    for (guint depth = 1; depth > 0;) {
        guint kind = ts_mlir_lex(lexer).kind;
        if (kind >= TS_MLIR_UNCLOSED || kind == TS_MLIR_END)
            return;
        depth += ts_mlir_opens(kind) - ts_mlir_closes(kind);
    }
}
