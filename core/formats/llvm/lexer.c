#include "core/formats/llvm/lexer.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED_BYTES 40

const bool ts_llvm_name_characters[256] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true, ['.'] = true,
    ['_'] = true,         ['-'] = true,         ['$'] = true,
};

static inline const char *end_of_name(const char *at, const char *end)
{
    while (at < end && ts_llvm_is_name_character(*at))
        at++;
    return at;
}

/* A quote inside a string is written \22, so the next one ends it. NULL if there is none. */
static const char *end_of_string(const char *quote, const char *end)
{
    const char *closing = memchr(quote + 1, '"', (gsize)(end - quote - 1));
    return closing ? closing + 1 : NULL;
}

static const char *skip_blank(TsLlvmLexer *lexer, const char *at)
{
    const char *end = lexer->end;
    /* Mostly there is one space or none. */
    at += at < end && *at == ' ';
    while (at < end && ((guchar)*at <= ' ' || *at == ';' || *at == '/')) {
        if (g_ascii_isspace(*at)) {
            lexer->starts_line |= *at++ == '\n';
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
static const char *scan(const char *at, const char *end, int *kind)
{
    const char *after = NULL;
    if (*at == '%' || *at == '@') {
        *kind = *at == '%' ? TOKEN_LOCAL : TOKEN_GLOBAL;
        after =
            end - at > 1 && at[1] == '"' ? end_of_string(at + 1, end) : end_of_name(at + 1, end);
        if (after && after > at + 1)
            return after;
        after = NULL;
    } else if (*at == '!' || *at == '#') {
        *kind = *at == '!' ? TOKEN_METADATA : TOKEN_HASH;
        return end_of_name(at + 1, end);
    } else if (*at == '"') {
        *kind = TOKEN_STRING;
        after = end_of_string(at, end);
    } else if (ts_llvm_is_name_character(*at)) {
        *kind = g_ascii_isdigit(*at) || *at == '-' ? TOKEN_NUMBER : TOKEN_WORD;
        after = end_of_name(at, end);
        if (*kind == TOKEN_NUMBER && after < end && *after == '+') /* 1.0e+00 */
            after = end_of_name(after + 1, end);
    }
    if (!after) {
        *kind = (guchar)*at;
        return at + 1;
    }
    if (after < end && *after == ':') {
        *kind = TOKEN_LABEL;
        after++;
    }
    return after;
}

void ts_llvm_advance(TsLlvmLexer *lexer)
{
    lexer->previous_end = ts_text_end(lexer->text);
    lexer->previous_kind = lexer->kind;
    lexer->starts_line = FALSE;
    const char *at = skip_blank(lexer, lexer->previous_end);
    lexer->kind = TOKEN_END;
    lexer->text = ts_text_between(at, at < lexer->end ? scan(at, lexer->end, &lexer->kind) : at);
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
    TsLlvmLexer ahead = *lexer;
    ts_llvm_advance(&ahead);
    return ahead.kind;
}

gboolean ts_llvm_expected(const TsLlvmLexer *lexer, const char *what)
{
    if (!lexer->module)
        return FALSE;
    TsText after_previous = {lexer->previous_end, 0};
    if (lexer->kind == TOKEN_END)
        return ts_module_fail(lexer->module, after_previous, _("Expected %s, but the file ends"),
                              what);
    TsText found = ts_text_take_line(&(TsText){lexer->text.data, lexer->text.length});
    g_autofree char *shown = g_utf8_make_valid(found.data, MIN(found.length, MAX_QUOTED_BYTES));
    return ts_module_fail(lexer->module, found, _("Expected %s, but found “%s”"), what, shown);
}

gboolean ts_llvm_expect(TsLlvmLexer *lexer, char punctuation)
{
    if (ts_llvm_accept(lexer, punctuation))
        return TRUE;
    g_autofree char *quoted = g_strdup_printf("“%c”", punctuation);
    return ts_llvm_expected(lexer, quoted);
}

static char partner_of(int opening)
{
    return opening == '(' ? ')' : opening == '[' ? ']' : opening == '{' ? '}' : '>';
}

gboolean ts_llvm_skip(TsLlvmLexer *lexer)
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

gboolean ts_llvm_is_one_of(TsText text, const char *const *words)
{
    for (; text.length > 0 && *words; words++) {
        if (**words == *text.data && ts_text_is(text, *words))
            return TRUE;
    }
    return FALSE;
}

gboolean ts_llvm_parse_count(TsText digits, guint32 *count)
{
    guint64 sum = 0;
    for (guint i = 0; i < digits.length; i++) {
        if (!g_ascii_isdigit(digits.data[i]))
            return FALSE;
        sum = sum * 10 + (guint)(digits.data[i] - '0');
        if (sum > G_MAXINT32)
            return FALSE;
    }
    *count = (guint32)sum;
    return digits.length > 0;
}

/* Moves `rest` past a number from 1 up, and past `after`, which must follow it. */
static inline gboolean take_count(TsText *rest, const char *after, guint32 *count)
{
    TsText digits = {rest->data, 0};
    while (digits.length < rest->length && g_ascii_isdigit(digits.data[digits.length]))
        digits.length++;
    *rest = ts_text_between(ts_text_end(digits), ts_text_end(*rest));
    if (!ts_llvm_parse_count(digits, count) || *count == 0 || !ts_text_has_prefix(*rest, after))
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

void ts_llvm_append_number(GString *out, guint32 number)
{
    char digits[16], *at = digits + sizeof digits;
    do {
        *--at = (char)('0' + number % 10);
    } while (number /= 10);
    ts_text_append(out, ts_text_between(at, digits + sizeof digits));
}

gboolean ts_llvm_name_number(TsText name, guint32 *number)
{
    return name.length > 1 && ts_llvm_parse_count((TsText){name.data + 1, name.length - 1}, number);
}

TsText ts_llvm_unquote(TsText text)
{
    return text.length >= 2 && *text.data == '"' ? (TsText){text.data + 1, text.length - 2} : text;
}
