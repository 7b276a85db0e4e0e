#include "core/ir/builder.h"

typedef enum {
    RESULT,
    OPERAND,
    TARGET,
    PREDECESSOR,
} Role;

typedef struct TsBuiltName {
    Role role;
    TsMention mention;
    union {
        const TsType *type;
        TsValue *value;
        TsBlock *block;
    };
    const char *label;
} Name;

TsOpBuilder ts_build_start(TsFunction *function)
{
    TsOpBuilder *spare = function->spare_builder;
    if (spare && spare->text)
        return (TsOpBuilder){function, g_steal_pointer(&spare->text),
                             .names = g_steal_pointer(&spare->names), .room = spare->room};
    return (TsOpBuilder){function, .text = g_string_sized_new(100)};
}

void ts_build_text(TsOpBuilder *builder, const char *format, ...)
{
    if (!strchr(format, '%')) {
        ts_build_string(builder, format);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(builder->text, format, arguments);
    va_end(arguments);
}

static inline TsMention mention(TsOpBuilder *builder, TsText name)
{
    TsMention place = {builder->text->len, name.length};
    ts_text_append(builder->text, name);
    return place;
}

static Name *add_name(TsOpBuilder *builder, Role role, TsText text)
{
    if (builder->n_names == builder->room) {
        builder->room = 2 * builder->room + 8;
        builder->names = g_renew(Name, builder->names, builder->room);
    }
    builder->n_results += role == RESULT;
    builder->n_operands += role == OPERAND;
    Name *name = &builder->names[builder->n_names++];
    *name = (Name){role, .mention = mention(builder, text)};
    return name;
}

void ts_build_mnemonic(TsOpBuilder *builder, TsText mnemonic)
{
    builder->mnemonic = mention(builder, mnemonic);
}

void ts_build_result(TsOpBuilder *builder, TsText name, const TsType *type)
{
    add_name(builder, RESULT, name)->type = type;
}

void ts_build_operand(TsOpBuilder *builder, TsValue *value)
{
    add_name(builder, OPERAND, value->name)->value = value;
}

void ts_build_literal(TsOpBuilder *builder, TsText literal)
{
    add_name(builder, OPERAND, literal);
}

void ts_build_target(TsOpBuilder *builder, TsBlock *block, const char *label)
{
    Name *name = add_name(builder, TARGET, block->name);
    name->block = block;
    name->label = label;
}

void ts_build_predecessor(TsOpBuilder *builder, TsBlock *block)
{
    add_name(builder, PREDECESSOR, block->name)->block = block;
}

static void fill_in(TsOp *op, const TsOpBuilder *builder)
{
    TsValue *result = op->results;
    TsOperand *operand = ts_operands(op);
    TsEdge *edge = ts_edges(op), *target = NULL;
    for (guint i = 0; i < builder->n_names; i++) {
        const Name *name = &builder->names[i];
        if (name->role == RESULT) {
            result->name = ts_op_slice(op, name->mention);
            result->type = name->type;
            result++->mention = name->mention;
        } else if (name->role == OPERAND) {
            operand->value = name->value;
            operand++->mention = name->mention;
            if (target)
                target->n_operands++;
        } else {
            guint32 n_before = name->role == PREDECESSOR;
            target = n_before ? NULL : edge;
            *edge++ = (TsEdge){op,
                               name->block,
                               name->label,
                               name->mention,
                               operand - ts_operands(op) - n_before,
                               n_before};
        }
    }
}

void ts_build_release(TsFunction *function)
{
    TsOpBuilder *spare = function->spare_builder;
    if (spare && spare->text) {
        g_string_free(spare->text, TRUE);
        g_free(spare->names);
    }
}

static void keep_as_spare(const TsOpBuilder *builder)
{
    TsFunction *function = builder->function;
    ts_build_release(function);
    if (!function->spare_builder)
        function->spare_builder = TS_NEW(function->arena, TsOpBuilder, 1);
    TsOpBuilder *spare = function->spare_builder;
    spare->text = g_string_truncate(builder->text, 0);
    spare->names = builder->names;
    spare->room = builder->room;
}

TsOp *ts_build_finish(TsOpBuilder *builder, guint opcode, guint32 flags, const TsOp *cause)
{
    TsFunction *function = builder->function;
    TsOp *op = ts_op_new(function, builder->n_results, builder->n_operands,
                         builder->n_names - builder->n_results - builder->n_operands);
    op->text.data = ts_arena_copy(function->op_arena, builder->text->str, builder->text->len);
    op->text.length = builder->text->len;
    fill_in(op, builder);
    op->mnemonic = builder->mnemonic;
    op->opcode = opcode;
    op->flags = flags | TS_OP_INSERTED | TS_OP_VERBATIM;
    op->span = cause->span;
    op->depth = cause->depth;

    keep_as_spare(builder);
    return op;
}
