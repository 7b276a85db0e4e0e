/* The instructions that passes insert. */
#include "core/formats/llvm/reader.h"
#include "core/ir/builder.h"
#include "core/ir/pieces.h"

const TsType *ts_llvm_integer_type(TsArena *arena, guint32 lanes, guint32 bits)
{
    TsType *type = TS_NEW(arena, TsType, 1);
    type->text = ts_text(lanes ? ts_arena_printf(arena, "<%u x i%u>", lanes, bits)
                               : ts_arena_printf(arena, "i%u", bits));
    type->kind = lanes ? TS_TYPE_INTEGER_VECTOR : TS_TYPE_OTHER;
    type->lanes = lanes;
    type->element_bits = bits;
    return type;
}

static void note_if_dotted(TsTextSet *names, TsText *name)
{
    if (memchr(name->data, '.', name->length))
        ts_text_set_add(names, name);
}

TsLlvmNamer ts_llvm_namer(const TsFunction *function)
{
    TsLlvmNamer namer = {.name = g_string_new("")};
    if (!((const TsLlvmFunction *)function->detail)->has_dots)
        return namer;
    for (guint id = 0; id < function->values->len; id++)
        note_if_dotted(&namer.dotted, &((TsValue *)ts_array_step(function->values, id))->name);
    TS_FOR_EACH_BLOCK (block, function)
        note_if_dotted(&namer.dotted, &block->name);
    return namer;
}

void ts_llvm_namer_clear(TsLlvmNamer *namer)
{
    ts_text_set_clear(&namer->dotted);
    g_string_free(namer->name, TRUE);
}

/* Different values give different stems, so new names cannot clash with each other. */
TsText ts_llvm_derived_name(TsLlvmNamer *namer, const TsValue *value, const char *suffix,
                            guint *count)
{
    TsText stem = {value->name.data + 1, value->name.length - 1};
    gboolean is_quoted = *stem.data == '"';
    GString *name = g_string_truncate(namer->name, 0);
    g_string_append_c(name, '%');
    if (is_quoted || g_ascii_isdigit(*stem.data) || *stem.data == '_')
        g_string_append_c(name, is_quoted ? '"' : '_');
    ts_text_append(name, ts_llvm_unquote(stem));
    ts_text_append(name, ts_text(suffix));
    for (gsize length = name->len;; ++*count) {
        if (*count > 0)
            ts_append_number(name, *count + 1);
        if (is_quoted)
            g_string_append_c(name, '"');
        if (!ts_text_set_find(&namer->dotted, (TsText){name->str, name->len}))
            return (TsText){name->str, name->len};
        g_string_truncate(name, length);
    }
}

static inline void add_text(TsOpBuilder *builder, const char *before, TsText text,
                            const char *after)
{
    ts_build_string(builder, before);
    ts_text_append(builder->text, text);
    ts_build_string(builder, after);
}

/* "%name = mnemonic type " */
static TsOpBuilder start(TsFunction *function, TsLlvmResult result, const char *mnemonic,
                         const TsType *first_type)
{
    TsOpBuilder builder = ts_build_start(function);
    ts_build_result(&builder, result.name, result.type);
    ts_build_string(&builder, " = ");
    ts_build_mnemonic(&builder, ts_text(mnemonic));
    add_text(&builder, " ", first_type->text, " ");
    return builder;
}

static TsOp *finish(TsOpBuilder *builder, TsLlvmOpcode opcode, guint32 flags, TsLlvmResult result)
{
    if (result.location.length)
        add_text(builder, ", !dbg ", result.location, "");
    return ts_build_finish(builder, opcode, flags, result.cause);
}

TsOp *ts_llvm_cast_new(TsFunction *function, TsLlvmOpcode opcode, TsValue *value,
                       TsLlvmResult result)
{
    const char *mnemonic = opcode == TS_LLVM_TRUNC  ? "trunc"
                           : opcode == TS_LLVM_ZEXT ? "zext"
                                                    : "bitcast";
    TsOpBuilder builder = start(function, result, mnemonic, value->type);
    ts_build_operand(&builder, value);
    add_text(&builder, " to ", result.type->text, "");
    return finish(&builder, opcode, TS_LLVM_CAST, result);
}

TsOp *ts_llvm_resize_new(TsFunction *function, TsValue *value, TsLlvmResult result)
{
    TsOpBuilder builder = start(function, result, "shufflevector", value->type);
    ts_build_operand(&builder, value);
    add_text(&builder, ", ", value->type->text, " poison, <");
    ts_append_number(builder.text, result.type->lanes);
    ts_build_string(&builder, " x i32> <");
    for (guint lane = 0; lane < result.type->lanes; lane++) {
        ts_build_string(&builder, lane ? ", i32 " : "i32 ");
        ts_append_number(builder.text, MIN(lane, value->type->lanes));
    }
    g_string_append_c(builder.text, '>');
    return finish(&builder, TS_LLVM_SHUFFLEVECTOR, 0, result);
}

TsOp *ts_llvm_phi_new(TsFunction *function, const TsOp *model, const TsLlvmEntry *entries,
                      TsLlvmResult result)
{
    TsOpBuilder builder = start(function, result, "phi", result.type);
    for (guint i = 0; i < model->n_operands; i++) {
        ts_build_string(&builder, i ? ", [ " : "[ ");
        if (entries[i].value)
            ts_build_operand(&builder, entries[i].value);
        else
            ts_build_literal(&builder, entries[i].literal);
        ts_build_string(&builder, ", ");
        ts_build_predecessor(&builder, ts_edges(model)[i].block);
        ts_build_string(&builder, " ]");
    }
    return finish(&builder, TS_LLVM_PHI, TS_OP_PHI, result);
}

/* The location is the first argument; returns where that ends. */
static guint32 end_of_location(const TsOp *record)
{
    const char *after_name = ts_text_end(ts_op_mnemonic(record));
    TsLlvmLexer lexer = ts_llvm_lexer(ts_text_between(after_name, ts_text_end(record->text)), NULL);
    while (lexer.kind != TOKEN_END && !ts_llvm_accept(&lexer, '('))
        ts_llvm_advance(&lexer);
    while (lexer.kind != TOKEN_END && lexer.kind != ',')
        ts_llvm_skip(&lexer);
    return (guint32)(lexer.text.data - record->text.data);
}

TsOp *ts_llvm_lost_location_new(TsFunction *function, const TsOp *record, const TsValue *lost)
{
    guint32 end = end_of_location(record);
    TsOpBuilder builder = ts_build_start(function);
    for (TsPieceIter iter = {.op = record}; ts_piece_iter_next(&iter);) {
        if (!iter.operand)
            ts_text_append(builder.text, ts_op_slice(record, iter.piece));
        else if (iter.piece.offset < end || iter.operand->value == lost)
            ts_build_literal(&builder, ts_text("poison"));
        else if (iter.operand->value)
            ts_build_operand(&builder, iter.operand->value);
        else
            ts_build_literal(&builder, ts_operand_text(iter.operand));
    }
    builder.mnemonic = record->mnemonic;
    TsOp *op = ts_build_finish(&builder, record->opcode, TS_OP_DEBUG, record);
    op->extra = record->extra;
    return op;
}

TsOp *ts_llvm_comment_new(TsFunction *function, const char *word, const TsOp *cause)
{
    TsOpBuilder builder = ts_build_start(function);
    ts_build_string(&builder, "; ");
    ts_build_mnemonic(&builder, ts_text(word));
    return ts_build_finish(&builder, TS_LLVM_COMMENT, 0, cause);
}
