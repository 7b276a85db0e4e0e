#include "core/formats/llvm/lexer.h"

#include <glib/gi18n-lib.h>

const bool ts_llvm_name_characters[256] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true, ['.'] = true,
    ['_'] = true,         ['-'] = true,         ['$'] = true,
};

static const bool is_punctuation[256] = {
    [','] = true, ['='] = true, ['('] = true, [')'] = true,
    ['['] = true, [']'] = true, ['<'] = true, ['>'] = true,
};

/* Needs no end, as a zero byte follows the text at the latest. */
static inline const char *end_of_name(const char *at)
{
    while (ts_llvm_is_name_character(*at))
        at++;
    return at;
}

/* A quote inside a string is written \22, so the next one ends it. NULL if there is none. */
static const char *end_of_string(const char *quote, const char *end)
{
    const char *closing = quote < end ? memchr(quote + 1, '"', (gsize)(end - quote - 1)) : NULL;
    return closing ? closing + 1 : NULL;
}

static inline gboolean may_be_blank(char c)
{
    return (guchar)c <= ' ' || c == ';' || c == '/';
}

static const char *skip_blank(TsLlvmLexer *lexer, const char *at)
{
    const char *end = lexer->end;
    while (at < end && may_be_blank(*at)) {
        if (g_ascii_isspace(*at)) {
            lexer->starts_line |= *at == '\n';
            while (*++at == ' ')
                continue;
        } else if (*at == ';') {
            const char *newline = memchr(at, '\n', (gsize)(end - at));
            at = newline ? newline : end;
        } else if (*at == '/' && end - at > 1 && at[1] == '*') {
            const char *closing = ts_text_find(ts_text_between(at + 2, end), "*/");
            at = closing ? closing + 2 : end;
        } else {
            break;
        }
    }
    return at;
}

/* Returns the end of the token that starts at `at`. */
static inline const char *scan(const char *at, const char *end, int *kind)
{
    const char *after = NULL;
    if (ts_llvm_is_name_character(*at)) {
        *kind = *at > '9' || *at == '.' || *at == '$' ? TOKEN_WORD : TOKEN_NUMBER;
        after = end_of_name(at + 1);
        if (*after == '+' && *kind == TOKEN_NUMBER) /* 1.0e+00 */
            after = end_of_name(after + 1);
    } else if (*at == '%' || *at == '@') {
        *kind = *at == '%' ? TOKEN_LOCAL : TOKEN_GLOBAL;
        after = at[1] == '"' ? end_of_string(at + 1, end) : end_of_name(at + 1);
        if (after && after > at + 1)
            return after;
        after = NULL;
    } else if (*at == '!' || *at == '#') {
        *kind = *at == '!' ? TOKEN_METADATA : TOKEN_HASH;
        return end_of_name(at + 1);
    } else if (*at == '"') {
        *kind = TOKEN_STRING;
        after = end_of_string(at, end);
    }
    if (!after) {
        *kind = (guchar)*at;
        return at + 1;
    }
    if (*after == ':' && after < end) {
        *kind = TOKEN_LABEL;
        after++;
    }
    return after;
}

void ts_llvm_advance(TsLlvmLexer *lexer)
{
    const char *at = lexer->previous_end = ts_text_end(lexer->text), *end = lexer->end;
    lexer->previous_kind = lexer->kind;
    lexer->starts_line = FALSE;
    at += *at == ' '; /* Mostly there is one space or none. */
    if (is_punctuation[(guchar)*at] && at < end) {
        lexer->kind = (guchar)*at;
        lexer->text = (TsText){at, 1};
        return;
    }
    if (may_be_blank(*at))
        at = skip_blank(lexer, at);
    int kind = TOKEN_END;
    const char *after = at < end ? scan(at, end, &kind) : end;
    lexer->kind = kind;
    lexer->text = ts_text_between(MIN(at, end), MIN(after, end));
}

TsLlvmLexer ts_llvm_lexer(TsText text, TsModule *module)
{
    TsLlvmLexer lexer = {.text = {text.data, 0}, .end = ts_text_end(text), .module = module};
    ts_llvm_advance(&lexer);
    lexer.starts_line = TRUE;
    return lexer;
}

int ts_llvm_peek(const TsLlvmLexer *lexer)
{
    const char *at = ts_text_end(lexer->text);
    at += *at == ' ';
    if (is_punctuation[(guchar)*at] && at < lexer->end)
        return (guchar)*at;
    TsLlvmLexer ahead = *lexer;
    ts_llvm_advance(&ahead);
    return ahead.kind;
}

/* At the end of the file, a message points at the last thing before it. */
static TsText found(const TsLlvmLexer *lexer)
{
    return lexer->kind == TOKEN_END ? (TsText){lexer->previous_end, 0} : lexer->text;
}

gboolean ts_llvm_expected(const TsLlvmLexer *lexer, const char *expectation)
{
    return lexer->module && ts_module_fail_expected(lexer->module, expectation, found(lexer));
}

gboolean ts_llvm_expect(TsLlvmLexer *lexer, char punctuation)
{
    return ts_llvm_accept(lexer, punctuation) ||
           (lexer->module &&
            ts_module_fail_missing(lexer->module, (char[]){punctuation, 0}, found(lexer)));
}

static char partner_of(int opening)
{
    return opening == '(' ? ')' : opening == '[' ? ']' : opening == '{' ? '}' : '>';
}

gboolean ts_llvm_skip_brackets(TsLlvmLexer *lexer)
{
    char partners[TS_MAX_NESTING];
    guint depth = 0;
    do {
        if (ts_llvm_at_opening(lexer)) {
            if (depth == TS_MAX_NESTING)
                return lexer->module &&
                       ts_module_fail(lexer->module, lexer->text,
                                      _("Nesting is deeper than the limit of %d"), TS_MAX_NESTING);
            partners[depth++] = partner_of(lexer->kind);
            ts_llvm_advance(lexer);
        } else if (depth > 0 && (ts_llvm_at_closing(lexer) || lexer->kind == TOKEN_END)) {
            if (!ts_llvm_expect(lexer, partners[--depth]))
                return FALSE;
        } else {
            ts_llvm_advance(lexer);
        }
    } while (depth > 0);
    return TRUE;
}

gboolean ts_llvm_skip_attribute(TsLlvmLexer *lexer)
{
    gboolean takes_number = ts_llvm_at_word(lexer, "align") || ts_llvm_at_word(lexer, "cc");
    ts_llvm_advance(lexer);
    if (ts_llvm_accept(lexer, '=') || (takes_number && lexer->kind == TOKEN_NUMBER) ||
        lexer->kind == '(')
        return ts_llvm_skip(lexer);
    return TRUE;
}

/* Moves `rest` past a number from 1 up, and past `after`, which must follow it. */
static inline gboolean take_count(TsText *rest, const char *after, guint32 *count)
{
    if (!ts_text_take_number(rest, count) || *count == 0 || *count > G_MAXINT32 ||
        !ts_text_has_prefix(*rest, after))
        return FALSE;
    *rest = ts_text_between(rest->data + strlen(after), ts_text_end(*rest));
    return TRUE;
}

gboolean ts_llvm_accept_plain_vector(TsLlvmLexer *lexer, TsType *type)
{
    TsText rest = ts_text_between(ts_text_end(lexer->text), lexer->end);
    guint32 lanes = 0, bits = 0;
    if (lexer->kind != '<' || !take_count(&rest, " x i", &lanes) || !take_count(&rest, ">", &bits))
        return FALSE;
    *type = (TsType){.kind = TS_TYPE_INTEGER_VECTOR, .lanes = lanes, .element_bits = bits};
    lexer->text = (TsText){rest.data - 1, 1};
    lexer->kind = '>';
    ts_llvm_advance(lexer);
    return TRUE;
}

TsText ts_llvm_unquote(TsText text)
{
    return text.length >= 2 && *text.data == '"' ? (TsText){text.data + 1, text.length - 2} : text;
}
