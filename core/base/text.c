#include "core/base/text.h"

#define DRAINED_BYTES 60000

const char *ts_text_find(TsText text, const char *needle)
{
    return text.length ? memmem(text.data, text.length, needle, strlen(needle)) : NULL;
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

static inline guint64 mix(guint64 hash, const char *bytes, gsize n_bytes)
{
    guint64 word = 0;
    memcpy(&word, bytes, n_bytes);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

/* GLib hashes only strings that end in a zero byte. This takes four bytes at a time, and the last
 * four may overlap those before them. The very last byte is merely added, so that names which
 * follow each other, like %t41 and %t42, are neighbours in a table too. */
guint ts_text_hash(gconstpointer text)
{
    const TsText *key = text;
    if (key->length == 0)
        return 0;
    const char *at = key->data, *last = at + key->length - 1;
    guint64 hash = mix(key->length, at, 1);
    if (last - at >= 4) {
        for (; last - at > 4; at += 4)
            hash = mix(hash, at, 4);
        hash = mix(hash, last - 4, 4);
    } else {
        for (; at < last; at++)
            hash = mix(hash, at, 1);
    }
    return (guint)hash + (guchar)*last;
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
