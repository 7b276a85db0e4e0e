/* Turns a file's bytes into text that GTK can edit, and back, without losing any of them. */
#pragma once

#include <glib.h>

/* What is taken off a file for editing, and put back on saving. */
typedef struct {
    gboolean byte_order_mark;
    gboolean crlf; /* Every line ends so. Mixed line ends stay in the text. */
} TsEncoding;

GString *ts_encoding_decode(GBytes *bytes, TsEncoding *encoding);
GBytes *ts_encoding_encode(const GString *text, TsEncoding encoding);
