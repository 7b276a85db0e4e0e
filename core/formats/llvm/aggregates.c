/* Follows the indices of `extractvalue` through structures, arrays and named types. */
#include "core/formats/llvm/reader.h"

static TsText *keep_text(TsLlvmReader *reader, TsText text)
{
    return ts_arena_copy(reader->module->arena, &text, sizeof text);
}

/* A definition, "%pair = type { i32, i32 }", may stand anywhere in the file. */
static void collect_named_types(TsLlvmReader *reader)
{
    reader->named_types = g_hash_table_new(ts_text_hash, ts_text_key_equal);
    TsLlvmLexer lexer = ts_llvm_lexer(reader->module->source->text, NULL);
    while (lexer.kind != TOKEN_END) {
        TsText name = lexer.text;
        TsType type;
        if (!ts_llvm_accept(&lexer, TOKEN_LOCAL)) {
            ts_llvm_advance(&lexer);
        } else if (ts_llvm_accept(&lexer, '=') && ts_llvm_at_word(&lexer, "type")) {
            ts_llvm_advance(&lexer);
            if (ts_llvm_read_type(&lexer, &type))
                g_hash_table_insert(reader->named_types, keep_text(reader, name),
                                    keep_text(reader, type.text));
        }
    }
}

static TsText definition_of(TsLlvmReader *reader, TsText type)
{
    if (*type.data != '%')
        return type;
    if (!reader->named_types)
        collect_named_types(reader);
    const TsText *definition = g_hash_table_lookup(reader->named_types, &type);
    return definition ? *definition : type;
}

/* An array has one entry, for all its elements. */
static GArray *read_members(TsText aggregate)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(TsType));
    TsLlvmLexer lexer = ts_llvm_lexer(aggregate, NULL);
    if (ts_llvm_accept(&lexer, '[')) {
        ts_llvm_accept(&lexer, TOKEN_NUMBER);
        ts_llvm_accept(&lexer, TOKEN_WORD);
    } else {
        ts_llvm_accept(&lexer, '<');
        if (!ts_llvm_accept(&lexer, '{'))
            return members;
    }
    TsType member;
    while (ts_llvm_read_type(&lexer, &member)) {
        g_array_append_val(members, member);
        ts_llvm_accept(&lexer, ',');
    }
    return members;
}

TsType ts_llvm_member_type(TsLlvmReader *reader, TsType aggregate, guint32 index)
{
    if (aggregate.text.length == 0)
        return aggregate;
    TsText definition = definition_of(reader, aggregate.text);
    /* Keyed by place: a large named type is read once, however often it is used. */
    GArray *members = g_hash_table_lookup(reader->members, definition.data);
    if (!members) {
        members = read_members(definition);
        g_hash_table_insert(reader->members, (gpointer)definition.data, members);
    }
    if (*definition.data == '[')
        index = 0;
    return index < members->len ? g_array_index(members, TsType, index) : (TsType){0};
}
