/* Types stay text. All that is worked out is whether one is a tile, behind any aliases. */
#include "core/formats/mlir/reader.h"

#define ZA_ROW_BITS 128

typedef struct {
    TsType type;      /* A tile and a row of one have `lanes` and `element_bits`. */
    TsText spelt_out; /* What an alias stands for. */
    TsText element;
    gboolean is_row;      /* vector<[lanes]xT> */
    const TsType *square; /* The tile of such rows, once it has been asked for. */
} Type;

/* Of i8, si16, bf16, f32 and the like, if a tile can have such elements; else 0. */
static guint scalar_bits(TsText text)
{
    static const char *const prefixes[] = {"i", "f", "bf", "si", "ui"};
    for (guint i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        if (!ts_text_has_prefix(text, prefixes[i]))
            continue;
        TsText rest = ts_text_between(text.data + strlen(prefixes[i]), ts_text_end(text));
        guint32 bits;
        ts_text_take_number(&rest, &bits);
        return rest.length == 0 && bits >= 8 && bits <= ZA_ROW_BITS ? bits : 0;
    }
    return 0;
}

/* Cuts `expected` and the blank space before it off `rest`, if it is there. */
static gboolean cut(TsText *rest, const char *expected)
{
    TsText text = ts_text_strip(*rest);
    if (!ts_text_has_prefix(text, expected))
        return FALSE;
    *rest = ts_text_between(text.data + strlen(expected), ts_text_end(text));
    return TRUE;
}

/* "[4]x" gives 4, and anything else 0. */
static guint cut_scalable_size(TsText *rest)
{
    TsText text = *rest;
    if (!cut(&text, "["))
        return 0;
    char *end = NULL;
    guint64 size = g_ascii_strtoull(text.data, &end, 10);
    text = ts_text_between(MIN(end, ts_text_end(text)), ts_text_end(text));
    if (size > ZA_ROW_BITS || !cut(&text, "]") || !cut(&text, "x"))
        return 0;
    *rest = text;
    return size;
}

static void classify(TsMlirReader *reader, Type *type)
{
    TsText rest = type->type.text;
    if (!ts_text_has_suffix(rest, ">") || !cut(&rest, "vector") || !cut(&rest, "<"))
        return;
    guint rows = cut_scalable_size(&rest), columns = cut_scalable_size(&rest);
    TsText element = ts_text_strip((TsText){rest.data, rest.length - 1});
    const Type *alias = ts_text_set_find(&reader->types, element);
    guint bits = scalar_bits(alias ? alias->spelt_out : element);
    if (rows * bits != ZA_ROW_BITS || (columns && columns != rows))
        return;
    type->type.kind = columns ? TS_TYPE_SME_TILE : TS_TYPE_OTHER;
    type->type.lanes = rows;
    type->type.element_bits = bits;
    type->element = element;
    type->is_row = !columns;
}

const TsType *ts_mlir_intern_type(TsMlirReader *reader, TsText text)
{
    Type *type = ts_text_set_find(&reader->types, text);
    if (!type) {
        type = TS_NEW(reader->module->arena, Type, 1);
        type->type.text = type->spelt_out = text;
        classify(reader, type);
        ts_text_set_add(&reader->types, &type->type.text);
    }
    return &type->type;
}

const TsType *ts_mlir_square_type(TsMlirReader *reader, const TsType *row)
{
    Type *type = (Type *)row;
    if (type && type->is_row && !type->square)
        type->square = ts_mlir_intern_type(
            reader, ts_text(ts_arena_printf(reader->module->arena, "vector<[%u]x[%u]x%.*s>",
                                            row->lanes, row->lanes, TS_TEXT_ARGS(type->element))));
    return type ? type->square : NULL;
}

const TsType *ts_mlir_element_type(TsMlirReader *reader, const TsType *container)
{
    TsText text = ((const Type *)container)->spelt_out;
    const char *start = ts_text_find(text, "vector<");
    if (!start)
        start = ts_text_find(text, "!");
    if (!start || start == text.data)
        return NULL;
    return ts_mlir_intern_type(reader, ts_mlir_peek((TsMlirLexer){start, ts_text_end(text)}).text);
}

/* type ::= word angles? | `(` types `)` (`->` type)? */
static guint type_end(const TsMlirLine *line, guint index)
{
    while (line->tokens[index].kind == '(') {
        index = ts_mlir_after(line, index);
        if (line->tokens[index].kind != TS_MLIR_ARROW)
            return index;
        index++;
    }
    if (line->tokens[index].kind != TS_MLIR_WORD)
        return index;
    return index + 1 + (line->tokens[index + 1].kind == TS_MLIR_ANGLES);
}

const TsType *ts_mlir_read_type(TsMlirReader *reader, guint *index)
{
    const TsMlirToken *tokens = reader->line.tokens;
    guint first = MIN(*index, reader->line.n_tokens);
    *index = type_end(&reader->line, first);
    if (*index == first)
        return NULL;
    return ts_mlir_intern_type(
        reader, ts_text_between(tokens[first].text.data, ts_text_end(tokens[*index - 1].text)));
}

const GPtrArray *ts_mlir_read_types(TsMlirReader *reader, guint *index)
{
    const TsMlirLine *line = &reader->line;
    guint start = MIN(*index, line->n_tokens);
    gboolean bracketed = line->tokens[start].kind == '(';
    g_ptr_array_set_size(reader->type_list, 0);
    *index = start + bracketed;
    for (const TsType *type; (type = ts_mlir_read_type(reader, index)); ++*index) {
        g_ptr_array_add(reader->type_list, (gpointer)type);
        if (line->tokens[*index].kind != ',')
            break;
    }
    if (bracketed)
        *index = ts_mlir_after(line, start);
    return reader->type_list;
}

/* !name = type */
void ts_mlir_define_alias(TsMlirReader *reader)
{
    guint index = 2;
    const Type *type = (const Type *)ts_mlir_read_type(reader, &index);
    if (!type)
        return;
    Type *alias = ts_arena_copy(reader->module->arena, type, sizeof *type);
    alias->type.text = reader->line.tokens[0].text;
    *ts_text_set_place(&reader->types, alias->type.text) = &alias->type.text;
}
