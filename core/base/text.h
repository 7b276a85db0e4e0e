/* A piece of text that belongs to someone else. It need not end in a zero byte. */
#pragma once

#include "core/base/arena.h"

#include <string.h>

/* Packed into 12 bytes, since every operation and value has one. */
typedef struct __attribute__((packed, aligned(4))) {
    const char *data;
    guint32 length;
} TsText;

/* For "%.*s". */
#define TS_TEXT_ARGS(text) (int)(text).length, (text).data

static inline TsText ts_text(const char *string)
{
    return (TsText){string, (guint32)strlen(string)};
}

static inline TsText ts_text_between(const char *start, const char *end)
{
    return (TsText){start, (guint32)(end - start)};
}

static inline const char *ts_text_end(TsText text)
{
    return text.data + text.length;
}

/* All of a text of one to eight bytes as one number. Its two halves may overlap. */
static inline guint64 ts_text_bits(const char *bytes, guint32 length)
{
    if (length < 4)
        return (guchar)bytes[0] | (guchar)bytes[length / 2] << 8 | (guchar)bytes[length - 1] << 16;
    guint32 first, last;
    memcpy(&first, bytes, 4);
    memcpy(&last, bytes + length - 4, 4);
    return (guint64)first << 32 | last;
}

/* Names are short, and are compared without a loop or a call. */
static inline gboolean ts_text_equal(TsText a, TsText b)
{
    if (a.length != b.length || a.length == 0)
        return a.length == b.length;
    return a.length <= 8 ? ts_text_bits(a.data, a.length) == ts_text_bits(b.data, a.length)
                         : memcmp(a.data, b.data, a.length) == 0;
}

/* GLib hashes only strings that end in a zero byte. The last byte is merely added, so that names
 * which follow each other, like %t41 and %t42, are neighbours in a table too. */
static inline guint32 ts_text_hash_of(TsText text)
{
    if (text.length < 2)
        return text.length ? (guchar)*text.data : 0;
    const guint64 odd = 0x9e3779b97f4a7c15U;
    const char *at = text.data, *last = at + text.length - 1;
    guint64 hash = text.length;
    for (; last - at > 8; at += 8) {
        hash = (hash ^ ts_text_bits(at, 8)) * odd;
        hash ^= hash >> 32;
    }
    hash = (hash ^ ts_text_bits(at, last - at)) * odd;
    return (guint32)((hash ^ hash >> 32) * odd >> 32) + (guchar)*last;
}

/* The first byte settles most comparisons, without a call. */
static inline gboolean ts_text_starts_like(TsText text, const char *string)
{
    return !*string || (text.length > 0 && *text.data == *string);
}

/* Mostly `string` is a constant, and this comes down to comparing numbers. */
G_ALWAYS_INLINE static inline gboolean ts_text_is(TsText text, const char *string)
{
    if (__builtin_constant_p(strlen(string)))
        return text.length == strlen(string) &&
               (!*string || !memcmp(text.data, string, strlen(string)));
    return ts_text_starts_like(text, string) && ts_text_equal(text, ts_text(string));
}

G_ALWAYS_INLINE static inline gboolean ts_text_has_prefix(TsText text, const char *prefix)
{
    return ts_text_starts_like(text, prefix) && text.length >= strlen(prefix) &&
           ts_text_is((TsText){text.data, strlen(prefix)}, prefix);
}

G_ALWAYS_INLINE static inline gboolean ts_text_has_suffix(TsText text, const char *suffix)
{
    guint32 length = strlen(suffix);
    return text.length >= length &&
           ts_text_is((TsText){ts_text_end(text) - length, length}, suffix);
}

/* Printers call this for every name, and before GLib 2.76 g_string_append_len() is not inline. */
static inline void ts_text_append(GString *out, TsText text)
{
    if (text.length == 0)
        return;
    if (out->len + text.length >= out->allocated_len) {
        g_string_append_len(out, text.data, text.length);
        return;
    }
    memcpy(out->str + out->len, text.data, text.length);
    out->len += text.length;
    out->str[out->len] = '\0';
}

/* Takes a long text piece by piece, so that it need never be in memory at once. */
typedef struct {
    void (*take)(const GString *piece, gpointer data);
    gpointer data;
} TsDrain;

/* Once `out` holds a sizeable piece, empties it into `drain`, unless that is NULL. */
void ts_drain(const TsDrain *drain, GString *out);

#define TS_MAX_DIGITS 10

/* Writes a number in decimal, without a zero byte, and returns its end. */
char *ts_write_number(char *at, guint32 number);
/* Without printf, which would take most of the time of printing. */
void ts_append_number(GString *out, guint32 number);

/* Cuts the digits off the start of `rest`, and says whether there were any. A number that is too
 * large becomes G_MAXUINT32. */
static inline gboolean ts_text_take_number(TsText *rest, guint32 *number)
{
    const char *at = rest->data, *start = at, *end = ts_text_end(*rest);
    guint64 sum = 0;
    for (; at < end && *at >= '0' && *at <= '9'; at++)
        sum = MIN(10 * sum + (guint)(*at - '0'), G_MAXUINT32);
    *number = (guint32)sum;
    *rest = ts_text_between(at, end);
    return at > start;
}

/* `prefixes` ends in NULL. */
gboolean ts_text_has_any_prefix(TsText text, const char *const *prefixes);
/* The first occurrence of `needle`, or NULL. */
const char *ts_text_find(TsText text, const char *needle);
TsText ts_text_join(TsArena *arena, TsText first, TsText second);
TsText ts_text_strip(TsText text);
/* Cuts the first line off `rest` and returns it without its newline. */
TsText ts_text_take_line(TsText *rest);

/* For a GHashTable whose keys point to TsText. */
guint ts_text_hash(gconstpointer text);
gboolean ts_text_key_equal(gconstpointer a, gconstpointer b);
