/* Reads one instruction, and in the end connects operands to definitions. */
#include "core/formats/mir/reader.h"

typedef struct {
    TsMirClass class;
    guint n_explicit; /* The operands seen after the opcode. */
    gboolean defines_tile;
} Instruction;

static void note_physical(Instruction *instruction, const TsMirOperand *operand)
{
    guint family = ts_mir_family(operand->name);
    if (family == TS_MIR_NO_FAMILY)
        return;
    guint32 *flags = &instruction->class.flags;
    *flags |= operand->is_written ? TS_MIR_WRITES_PHYSICAL : TS_MIR_READS_PHYSICAL;
    if (family == TS_MIR_FAMILY_STACK_POINTER && operand->is_written)
        *flags |= TS_MIR_HAS_EFFECT;
    if (ts_text_has_prefix(operand->name, "$tmm"))
        *flags |= operand->is_implicit ? TS_MIR_HAS_EFFECT : TS_MIR_NAMES_TMM;
}

/* Whether passes count on the next operand being there, register or not. */
static gboolean is_positional(const Instruction *instruction)
{
    if (instruction->class.opcode == TS_MIR_PHI)
        return instruction->n_explicit % 2 == 0;
    if (instruction->class.opcode == TS_MIR_COPY)
        return instruction->n_explicit == 0;
    return instruction->n_explicit < 2 &&
           (instruction->defines_tile || (instruction->class.flags & TS_MIR_AMX));
}

static gboolean read_operand(TsMirReader *reader, Instruction *instruction,
                             const TsMirOperand *operand)
{
    gboolean is_virtual = operand->kind == TS_MIR_OPERAND_VIRTUAL;
    if (is_virtual && (operand->is_written || operand->register_class.length > 0)) {
        const TsType *type =
            ts_mir_virtual(reader->virtuals, operand->name, operand->register_class)->type;
        if (operand->is_written && reader->results->len == 0)
            instruction->defines_tile = type && type->kind == TS_TYPE_AMX_TILE;
    } else if (operand->kind == TS_MIR_OPERAND_PHYSICAL &&
               !(instruction->class.flags & TS_OP_DEBUG)) {
        note_physical(instruction, operand);
    }
    if (operand->is_written) {
        if (is_virtual)
            g_array_append_val(reader->results, operand->name);
        return TRUE;
    }

    gboolean is_register = is_virtual && !operand->is_undef;
    if (is_register || (!operand->is_implicit && is_positional(instruction))) {
        TsMirRead read = {is_register ? operand->name : operand->whole, is_register};
        g_array_append_val(reader->operands, read);
    }
    instruction->n_explicit += !operand->is_implicit;
    if (operand->kind != TS_MIR_OPERAND_OTHER)
        return TRUE;
    if ((instruction->class.flags & TS_OP_CALL) && ts_mir_mask_clobbers_tiles(operand->whole))
        instruction->class.flags |= TS_MIR_CLOBBERS;
    if (ts_text_has_prefix(operand->whole, "%bb.")) {
        TsMirTarget target;
        if (!ts_mir_read_target(reader, operand->whole, &target))
            return FALSE;
        g_array_append_val(reader->targets, target);
    }
    return TRUE;
}

static void define_results(TsMirReader *reader, TsOp *op)
{
    for (guint i = 0; i < op->n_results; i++) {
        TsValue *result = &op->results[i];
        result->name = g_array_index(reader->results, TsText, i);
        result->mention = ts_mir_mention(op->text, result->name);
        TsMirVirtual *virtual = ts_mir_virtual(reader->virtuals, result->name, ts_text(""));
        if (virtual->value && !reader->redefinition.data)
            reader->redefinition = result->name;
        virtual->value = result;
        result->type = virtual->type;
    }
}

static gboolean resolve(TsMirReader *reader, TsOperand *operand)
{
    TsText name = ts_op_slice(operand->op, operand->mention);
    operand->value = ts_mir_virtual(reader->virtuals, name, ts_text(""))->value;
    return operand->value != NULL;
}

static TsOp *make_op(TsMirReader *reader, TsText text, TsText opcode, TsMirClass class)
{
    guint n_edges = class.opcode == TS_MIR_PHI ? reader->targets->len : 0;
    TsOp *op = ts_op_new(reader->function, reader->results->len, reader->operands->len, n_edges);
    op->text = text;
    op->span = ts_source_span(reader->module->source, text);
    op->mnemonic = ts_mir_mention(text, opcode);
    op->opcode = class.opcode;
    op->flags = class.flags;
    define_results(reader, op);
    for (guint i = 0; i < op->n_operands; i++) {
        const TsMirRead *read = &g_array_index(reader->operands, TsMirRead, i);
        TsOperand *operand = &ts_operands(op)[i];
        operand->mention = ts_mir_mention(text, read->name);
        if (read->is_register && !resolve(reader, operand))
            g_ptr_array_add(reader->forward_uses, operand);
    }
    for (guint i = 0; i < n_edges; i++) {
        const TsMirTarget *target = &g_array_index(reader->targets, TsMirTarget, i);
        ts_edges(op)[i] =
            (TsEdge){op, target->block, NULL, ts_mir_mention(text, target->name), i, 1};
    }
    return op;
}

static gboolean check_form(TsMirReader *reader, const Instruction *instruction, TsText opcode)
{
    guint n_operands = reader->operands->len;
    if (instruction->class.opcode == TS_MIR_PHI &&
        (reader->results->len != 1 || n_operands != reader->targets->len ||
         instruction->n_explicit != 2 * n_operands))
        return ts_module_fail(reader->module, opcode,
                              _("A PHI takes one result, and pairs of a register and a block"));
    if ((instruction->class.opcode == TS_MIR_COPY && instruction->n_explicit < 1) ||
        ((instruction->class.flags & TS_MIR_AMX) && instruction->n_explicit < 2))
        return ts_module_fail(reader->module, opcode, _("%.*s has too few operands"),
                              TS_TEXT_ARGS(opcode));
    return TRUE;
}

TsOp *ts_mir_read_instruction(TsMirReader *reader, TsText text)
{
    /* The line that closes a bundle stands as an instruction of its own. */
    TsText opcode = ts_text_is(text, "}") ? text : ts_mir_find_opcode(text);
    if (opcode.length == 0) {
        ts_module_fail(reader->module, text, _("Expected an instruction"));
        return NULL;
    }
    reader->results->len = reader->operands->len = reader->targets->len = 0;

    Instruction instruction = {.class = ts_mir_classify(opcode)};
    TsMirOperandIter iter = ts_mir_operands_of_text(text, opcode);
    while (ts_mir_next_operand(&iter)) {
        if (!read_operand(reader, &instruction, &iter.operand))
            return NULL;
    }
    if (ts_text_find(ts_text_between(iter.at, iter.end), "::"))
        instruction.class.flags |= TS_OP_MEMORY;
    if (instruction.defines_tile && instruction.n_explicit >= 2 &&
        instruction.class.opcode == TS_MIR_OTHER && !(instruction.class.flags & TS_OP_DEBUG))
        instruction.class.flags |= TS_MIR_TILE_DEFINITION | TS_MIR_AMX;
    if (!check_form(reader, &instruction, opcode))
        return NULL;
    return make_op(reader, text, opcode, instruction.class);
}

/* After register allocation has begun, a register can have several definitions. No pass here has
 * work on such a function unless it has tiles, so it is kept as plain text. */
static gboolean leave_ssa(TsMirReader *reader)
{
    const TsMirDetail *detail = reader->detail;
    if (detail->has_tiles &&
        (detail->model == TS_MIR_MODEL_MANAGED || detail->model == TS_MIR_MODEL_UNSTATED))
        return ts_module_fail(reader->module, reader->redefinition,
                              _("%.*s is defined twice, but the AMX passes need SSA form: use "
                                "llc -stop-before=tilepreconfig"),
                              TS_TEXT_ARGS(reader->redefinition));
    TS_FOR_EACH_LINE (op, reader->function) {
        TS_FOR_EACH_OPERAND (operand, op)
            operand->value = NULL;
    }
    return TRUE;
}

gboolean ts_mir_resolve_operands(TsMirReader *reader)
{
    if (reader->redefinition.data)
        return leave_ssa(reader);
    for (guint i = 0; i < reader->forward_uses->len; i++) {
        TsOperand *operand = ts_array_step(reader->forward_uses, i);
        if (!resolve(reader, operand) && !(operand->op->flags & TS_OP_DEBUG)) {
            TsText name = ts_operand_text(operand);
            return ts_module_fail(reader->module, name, _("%.*s is not defined"),
                                  TS_TEXT_ARGS(name));
        }
    }
    return TRUE;
}
