#include "core/formats/mlir/lexer.h"

#include "core/base/source.h"

typedef enum {
    DIGIT = 1 << 0,
    LETTER = 1 << 1,
    DOT = 1 << 2,
    OTHER_IN_WORD = 1 << 3,
    DASH = 1 << 4,
    IN_SHAPE = 1 << 5, /* With digits and letters, all there is in most angle brackets. */
    BLANK = 1 << 6,    /* Or the start of something that is skipped like it. */
    WORD = DIGIT | LETTER | DOT | OTHER_IN_WORD,
    SHAPE = DIGIT | LETTER | IN_SHAPE,
} Class;

static const guint8 classes[256] = {
    ['0' ... '9'] = DIGIT, ['A' ... 'Z'] = LETTER, ['a' ... 'z'] = LETTER, ['.'] = DOT,
    ['_'] = OTHER_IN_WORD, ['$'] = OTHER_IN_WORD,  ['-'] = DASH,           ['?'] = IN_SHAPE,
    [' '] = BLANK,         ['\t'] = BLANK,         ['\r'] = BLANK,         ['\n'] = BLANK,
    ['/'] = BLANK,         ['{'] = BLANK,
};

static inline guint class_of(char c)
{
    return classes[(guchar)c];
}

/* Needs no end, as a zero byte follows the text at the latest. */
static inline const char *skip(const char *at, Class wanted)
{
    while (class_of(*at) & wanted)
        at++;
    return at;
}

/* What follows % or ^: digits alone, or a word that may also have dashes. */
static inline const char *skip_name(const char *at)
{
    return skip(at, class_of(*at) & DIGIT ? DIGIT : WORD | DASH);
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
static const char *skip_nested_angles(const char *at, const char *end, TsMlirToken *token)
{
    const char *start = at;
    guint angles = 0, others = 0;
    while (at && at < end && *at != '%') {
        char c = *at++;
        if (class_of(c) & SHAPE)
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

/* Nearly all are like <?x[4]xf32>, which needs no counting. */
static inline const char *skip_angles(const char *start, const char *end, TsMlirToken *token)
{
    const char *at = skip(start + 1, SHAPE);
    while (*at == '[' && *skip(at + 1, DIGIT) == ']')
        at = skip(skip(at + 1, DIGIT) + 1, SHAPE);
    return *at == '>' && at < end ? at + 1 : skip_nested_angles(start, end, token);
}

/* The resources at the end of a file, {-# ... #-}, count as a comment. */
static const char *skip_blank(const char *at, const char *end, TsMlirToken *token)
{
    while (at < end && (class_of(*at) & BLANK)) {
        if (*at == ' ' || *at == '\t' || *at == '\r') {
            at++;
        } else if (*at == '\n') {
            token->starts_line = TRUE;
            while (*++at == ' ')
                continue;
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

static inline const char *lex_word(const char *at, const char *end, TsMlirToken *token)
{
    token->kind = TS_MLIR_WORD;
    at = skip(at, WORD & ~DOT);
    token->has_dot = *at == '.';
    if (token->has_dot)
        at = skip(at, WORD);
    return *at == '<' && at < end ? skip_angles(at, end, token) : at;
}

/* Sets the token's kind and returns its end. `at` is after its first character. */
static inline const char *lex_rest(const char *at, const char *end, TsMlirToken *token)
{
    char first = at[-1];
    if (first == '%') {
        token->kind = TS_MLIR_VALUE;
        at = skip_name(at);
        return *at == '#' && g_ascii_isdigit(at[1]) ? skip(at + 1, DIGIT) : at;
    }
    if (class_of(first) & LETTER)
        return lex_word(at, end, token);
    switch (first) {
    case '_':
    case '!':
    case '#':
        return lex_word(at, end, token);
    case '^':
        token->kind = TS_MLIR_CARET;
        return skip_name(at);
    case '@':
        token->kind = TS_MLIR_SYMBOL;
        return *at == '"' && at < end ? lex_string(at + 1, end, token) : skip(at, WORD);
    case '"':
        token->kind = TS_MLIR_STRING;
        return lex_string(at, end, token);
    case '<':
        token->kind = TS_MLIR_ANGLES;
        return skip_angles(at - 1, end, token);
    default:
        break;
    }
    if (class_of(first == '-' ? *at : first) & DIGIT) {
        token->kind = TS_MLIR_NUMBER;
        return skip(at, WORD);
    }
    gboolean is_arrow = first == '-' && *at == '>';
    token->kind = is_arrow ? TS_MLIR_ARROW : (guchar)first;
    return at + is_arrow;
}

guint ts_mlir_lex_many(TsMlirLexer *lexer, TsMlirToken *tokens, guint room)
{
    const char *at = lexer->at, *end = lexer->end;
    TsMlirToken *token = tokens;
    do {
        *token = (TsMlirToken){.kind = TS_MLIR_END};
        at += *at == ' '; /* Mostly there is one space or none. */
        if (class_of(*at) & BLANK)
            at = skip_blank(at, end, token);
        token->text.data = MIN(at, end);
        if (at < end)
            at = lex_rest(at + 1, end, token);
        at = MIN(at, end);
        token->text.length = at - token->text.data;
    } while (token++->kind < TS_MLIR_END && token < tokens + room);
    lexer->at = at;
    return token - tokens;
}

void ts_mlir_skip_brackets(TsMlirLexer *lexer)
{
    for (guint depth = 1; depth > 0;) {
        guint kind = ts_mlir_lex(lexer).kind;
        if (kind >= TS_MLIR_END)
            return;
        depth += ts_mlir_opens(kind) - ts_mlir_closes(kind);
    }
}
