#include "core/base/text.h"

#define DRAINED_BYTES 60000

gboolean ts_text_has_any_prefix(TsText text, const char *const *prefixes)
{
    while (*prefixes && !ts_text_has_prefix(text, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

const char *ts_text_find(TsText text, const char *needle)
{
    return text.length ? memmem(text.data, text.length, needle, strlen(needle)) : NULL;
}

TsText ts_text_join(TsArena *arena, TsText first, TsText second)
{
    char *both = ts_arena_alloc(arena, first.length + second.length + 1);
    return ts_text_between(
        both, mempcpy(mempcpy(both, first.data, first.length), second.data, second.length));
}

TsText ts_text_strip(TsText text)
{
    while (text.length && g_ascii_isspace(text.data[0])) {
        text.data++;
        text.length--;
    }
    while (text.length && g_ascii_isspace(text.data[text.length - 1]))
        text.length--;
    return text;
}

TsText ts_text_take_line(TsText *rest)
{
    const char *end = ts_text_end(*rest);
    const char *newline = memchr(rest->data, '\n', rest->length);
    TsText line = ts_text_between(rest->data, newline ? newline : end);
    *rest = ts_text_between(newline ? newline + 1 : end, end);
    return line;
}

guint ts_text_hash(gconstpointer text)
{
    return ts_text_hash_of(*(const TsText *)text);
}

gboolean ts_text_key_equal(gconstpointer a, gconstpointer b)
{
    return ts_text_equal(*(const TsText *)a, *(const TsText *)b);
}

void ts_drain(const TsDrain *drain, GString *out)
{
    if (drain && out->len >= DRAINED_BYTES) {
        drain->take(out, drain->data);
        g_string_truncate(out, 0);
    }
}

char *ts_write_number(char *at, guint32 number)
{
    char *end = at + 1;
    for (guint32 rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

void ts_append_number(GString *out, guint32 number)
{
    char digits[TS_MAX_DIGITS];
    ts_text_append(out, ts_text_between(digits, ts_write_number(digits, number)));
}
