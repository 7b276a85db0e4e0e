#include "core/ir/builder.h"

TsOpBuilder ts_build_start(TsFunction *function)
{
    TsOpBuilder *spare = function->spare_builder;
    if (spare && spare->text) {
        TsOpBuilder builder = *spare;
        spare->text = NULL;
        return builder;
    }
    return (TsOpBuilder){
        .function = function,
        .text = g_string_sized_new(100),
        .results = g_array_new(FALSE, FALSE, sizeof(TsValue)),
        .operands = g_array_new(FALSE, FALSE, sizeof(TsOperand)),
        .edges = g_array_new(FALSE, FALSE, sizeof(TsEdge)),
    };
}

void ts_build_text(TsOpBuilder *builder, const char *format, ...)
{
    if (!strchr(format, '%')) {
        ts_text_append(builder->text, ts_text(format));
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(builder->text, format, arguments);
    va_end(arguments);
}

static TsMention mention(TsOpBuilder *builder, TsText name)
{
    TsMention place = {builder->text->len, name.length};
    ts_text_append(builder->text, name);
    return place;
}

void ts_build_mnemonic(TsOpBuilder *builder, TsText mnemonic)
{
    builder->mnemonic = mention(builder, mnemonic);
}

void ts_build_result(TsOpBuilder *builder, TsText name, const TsType *type)
{
    TsValue result = {.name = name, .type = type, .mention = mention(builder, name)};
    g_array_append_val(builder->results, result);
}

static void add_operand(TsOpBuilder *builder, TsValue *value, TsText text)
{
    TsOperand operand = {.value = value, .mention = mention(builder, text)};
    g_array_append_val(builder->operands, operand);
}

void ts_build_operand(TsOpBuilder *builder, TsValue *value)
{
    add_operand(builder, value, value->name);
}

void ts_build_literal(TsOpBuilder *builder, TsText literal)
{
    add_operand(builder, NULL, literal);
}

static void add_edge(TsOpBuilder *builder, TsBlock *block, const char *label, guint first_operand)
{
    TsEdge edge = {
        .block = block,
        .label = label,
        .mention = mention(builder, block->name),
        .first_operand = first_operand,
    };
    g_array_append_val(builder->edges, edge);
}

void ts_build_target(TsOpBuilder *builder, TsBlock *block, const char *label)
{
    add_edge(builder, block, label, builder->operands->len);
}

void ts_build_predecessor(TsOpBuilder *builder, TsBlock *block)
{
    add_edge(builder, block, NULL, builder->operands->len - 1);
}

static void fill_in(TsOp *op, const TsOpBuilder *builder)
{
    for (guint i = 0; i < op->n_results; i++) {
        const TsValue *draft = &g_array_index(builder->results, TsValue, i);
        op->results[i].name = draft->name;
        op->results[i].type = draft->type;
        op->results[i].mention = draft->mention;
    }
    for (guint i = 0; i < op->n_operands; i++) {
        op->operands[i] = g_array_index(builder->operands, TsOperand, i);
        op->operands[i].op = op;
    }
    guint32 end = op->n_operands;
    for (guint i = op->n_edges; i-- > 0;) {
        op->edges[i] = g_array_index(builder->edges, TsEdge, i);
        op->edges[i].op = op;
        op->edges[i].n_operands = end - op->edges[i].first_operand;
        end = op->edges[i].first_operand;
    }
}

void ts_build_release(TsOpBuilder *spare)
{
    if (!spare->text)
        return;
    g_string_free(spare->text, TRUE);
    g_array_unref(spare->results);
    g_array_unref(spare->operands);
    g_array_unref(spare->edges);
}

static void keep_as_spare(TsOpBuilder *builder)
{
    TsFunction *function = builder->function;
    if (function->spare_builder)
        ts_build_release(function->spare_builder);
    else
        function->spare_builder = TS_NEW(function->arena, TsOpBuilder, 1);
    g_string_truncate(builder->text, 0);
    builder->results->len = builder->operands->len = builder->edges->len = 0;
    builder->mnemonic = (TsMention){0};
    *function->spare_builder = *builder;
}

TsOp *ts_build_finish(TsOpBuilder *builder, guint opcode, guint32 flags, const TsOp *cause)
{
    TsFunction *function = builder->function;
    TsOp *op =
        ts_op_new(function, builder->results->len, builder->operands->len, builder->edges->len);
    fill_in(op, builder);
    op->text.data = ts_arena_copy(function->arena, builder->text->str, builder->text->len);
    op->text.length = builder->text->len;
    op->mnemonic = builder->mnemonic;
    op->opcode = opcode;
    op->flags = flags | TS_OP_INSERTED;
    op->span = cause->span;
    op->depth = cause->depth;

    keep_as_spare(builder);
    return op;
}
