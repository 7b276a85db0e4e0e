/* A piece of text that belongs to someone else. It need not end in a zero byte. */
#pragma once

#include <glib.h>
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

static inline gboolean ts_text_equal(TsText a, TsText b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

/* The first byte settles most comparisons, without a call. */
static inline gboolean ts_text_starts_like(TsText text, const char *string)
{
    return !*string || (text.length > 0 && *text.data == *string);
}

static inline gboolean ts_text_is(TsText text, const char *string)
{
    return ts_text_starts_like(text, string) && ts_text_equal(text, ts_text(string));
}

static inline gboolean ts_text_has_prefix(TsText text, const char *prefix)
{
    if (!ts_text_starts_like(text, prefix))
        return FALSE;
    TsText wanted = ts_text(prefix);
    return text.length >= wanted.length &&
           ts_text_equal((TsText){text.data, wanted.length}, wanted);
}

static inline gboolean ts_text_has_suffix(TsText text, const char *suffix)
{
    TsText wanted = ts_text(suffix);
    return text.length >= wanted.length &&
           ts_text_equal((TsText){ts_text_end(text) - wanted.length, wanted.length}, wanted);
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

/* The first occurrence of `needle`, or NULL. */
const char *ts_text_find(TsText text, const char *needle);
TsText ts_text_strip(TsText text);
/* Cuts the first line off `rest` and returns it without its newline. */
TsText ts_text_take_line(TsText *rest);

/* For a GHashTable whose keys point to TsText. */
guint ts_text_hash(gconstpointer text);
gboolean ts_text_key_equal(gconstpointer a, gconstpointer b);
