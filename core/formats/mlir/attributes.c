/* Attributes stay text. The few that matter are looked up in it when they are needed. */
#include "core/formats/mlir/lexer.h"

/* From after the opening brace. */
static void list_dictionary(TsMlirLexer *lexer, GArray *attributes)
{
    TsMlirToken token = ts_mlir_lex(lexer);
    while (token.kind == TS_MLIR_WORD || token.kind == TS_MLIR_STRING) {
        TsMlirAttribute attribute = {.name = token.text, .entry = token.text};
        if (token.kind == TS_MLIR_STRING)
            attribute.name = ts_mlir_inside(token.text);
        const char *value = NULL;
        while (token = ts_mlir_lex(lexer),
               token.kind != ',' && token.kind != '}' && token.kind != TS_MLIR_END) {
            if (!value && token.kind != '=')
                value = token.text.data;
            if (ts_mlir_opens(token.kind))
                ts_mlir_skip_brackets(lexer);
            attribute.entry = ts_text_between(attribute.entry.data, lexer->at);
        }
        const char *end = ts_text_end(attribute.entry);
        attribute.value = ts_text_between(value ? value : end, end);
        g_array_append_val(attributes, attribute);
        if (token.kind == ',')
            token = ts_mlir_lex(lexer);
    }
}

void ts_mlir_list_attributes(TsText line, GArray *attributes)
{
    TsMlirLexer lexer = ts_mlir_lexer(line);
    for (TsMlirToken token; (token = ts_mlir_lex(&lexer)).kind != TS_MLIR_END;) {
        if (token.kind == '{') {
            list_dictionary(&lexer, attributes);
        } else if (token.kind == TS_MLIR_ANGLES) {
            TsMlirLexer properties = ts_mlir_lexer(ts_mlir_inside(token.text));
            if (ts_mlir_lex(&properties).kind == '{')
                list_dictionary(&properties, attributes);
        }
    }
}

gboolean ts_mlir_find_attribute(TsText line, const char *name, TsText *value)
{
    if (!ts_text_find(line, name))
        return FALSE;
    g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(TsMlirAttribute));
    ts_mlir_list_attributes(line, attributes);
    for (guint i = 0; i < attributes->len; i++) {
        const TsMlirAttribute *attribute = &g_array_index(attributes, TsMlirAttribute, i);
        if (ts_text_is(attribute->name, name)) {
            *value = attribute->value;
            return TRUE;
        }
    }
    return FALSE;
}

/* MLIR prints more than 100 elements as their bytes, least significant first: "0x0100000002...". */
static void list_bytes(TsText digits, TsText type, GPtrArray *numbers)
{
    const char *element = ts_text_find(type, "xi");
    guint n_bytes = element ? (g_ascii_strtoull(element + 2, NULL, 10) + 7) / 8 : 0;
    if (n_bytes < 1 || n_bytes > 8)
        return;
    for (guint start = 2; start + 2 * n_bytes <= digits.length; start += 2 * n_bytes) {
        guint64 bits = 0;
        for (guint i = 0; i < 2 * n_bytes; i++)
            bits |= (guint64)(g_ascii_xdigit_value(digits.data[start + i]) & 15) << (4 * (i ^ 1));
        guint64 sign = G_GUINT64_CONSTANT(1) << (8 * n_bytes - 1);
        g_ptr_array_add(numbers,
                        g_strdup_printf("%" G_GINT64_FORMAT, (gint64)((bits ^ sign) - sign)));
    }
}

GPtrArray *ts_mlir_list_numbers(TsText value)
{
    GPtrArray *numbers = g_ptr_array_new_with_free_func(g_free);
    const char *open = ts_text_find(value, "<");
    if (!open)
        return numbers;
    TsMlirLexer lexer = {open + 1, ts_text_end(value)};
    for (TsMlirToken token;
         token = ts_mlir_lex(&lexer), token.kind != '>' && token.kind != TS_MLIR_END;) {
        if (token.kind == TS_MLIR_NUMBER)
            g_ptr_array_add(numbers, g_strndup(token.text.data, token.text.length));
        else if (token.kind == TS_MLIR_STRING)
            list_bytes(ts_mlir_inside(token.text), ts_text_between(lexer.at, lexer.end), numbers);
    }
    return numbers;
}
