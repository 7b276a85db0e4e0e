/* A GtkTextBuffer holds only valid UTF-8 without zero bytes, but a comment in Latin-1 must survive
 * an edit elsewhere. Each such byte is therefore held as a private-use character of its own. */
#include "app/window/editor/encoding.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FIRST_STAND_IN 0x10fe00
#define PARAGRAPH_SEPARATOR 0x2029
#define OBJECT_REPLACEMENT 0xfffc

static gboolean is_stand_in(gunichar c)
{
    return c >= FIRST_STAND_IN && c <= FIRST_STAND_IN + 0xff;
}

/* GTK would end a line at a paragraph separator, where LLVM does not. */
static gboolean needs_stand_in(gunichar c)
{
    return c == 0 || !g_unichar_validate(c) || is_stand_in(c) || c == PARAGRAPH_SEPARATOR ||
           c == OBJECT_REPLACEMENT;
}

static gboolean has_only_crlf(const char *start, const char *end)
{
    gboolean found = FALSE;
    for (const char *p = start; p < end; p++) {
        if (*p == '\r' && p + 1 < end && p[1] == '\n') {
            found = TRUE;
            p++;
        } else if (*p == '\r' || *p == '\n') {
            return FALSE;
        }
    }
    return found;
}

GString *ts_encoding_decode(GBytes *bytes, TsEncoding *encoding)
{
    gsize length;
    const char *p = g_bytes_get_data(bytes, &length);
    GString *text = g_string_sized_new(length);
    *encoding = (TsEncoding){0};
    if (length == 0)
        return text;

    const char *end = p + length;
    encoding->byte_order_mark = length >= 3 && memcmp(p, BYTE_ORDER_MARK, 3) == 0;
    encoding->crlf = has_only_crlf(p, end);
    if (encoding->byte_order_mark)
        p += 3;
    while (p < end) {
        gunichar c = (guchar)*p < 0x80 ? (guchar)*p : g_utf8_get_char_validated(p, end - p);
        if (needs_stand_in(c)) {
            g_string_append_unichar(text, FIRST_STAND_IN + (guchar)*p++);
            continue;
        }
        if (c != '\r' || !encoding->crlf)
            g_string_append_unichar(text, c);
        p = g_utf8_next_char(p);
    }
    return text;
}

GBytes *ts_encoding_encode(const GString *text, TsEncoding encoding)
{
    GString *out = g_string_sized_new(text->len);
    if (encoding.byte_order_mark)
        g_string_append(out, BYTE_ORDER_MARK);
    for (const char *p = text->str; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        /* Pasted lines may bring their own carriage returns. */
        if (c == '\n' && encoding.crlf && (p == text->str || p[-1] != '\r'))
            g_string_append_c(out, '\r');
        if (is_stand_in(c))
            g_string_append_c(out, (char)(c - FIRST_STAND_IN));
        else
            g_string_append_unichar(out, c);
    }
    return g_string_free_to_bytes(out);
}
