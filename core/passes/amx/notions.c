#include "core/passes/amx/notions.h"

#include "core/formats/llvm/llvm.h"
#include "core/formats/mir/mir.h"
#include "core/passes/amx/notions-llvm.h"

TsAmxKind ts_amx_kind(const TsFunction *function, const TsOp *op)
{
    if (op->flags & TS_OP_LABEL)
        return TS_AMX_OTHER;
    if (!ts_amx_is_mir(function))
        return ts_amx_llvm_kind(op);
    if (op->flags & TS_MIR_AMX)
        return op->flags & TS_MIR_TILE_DEFINITION ? TS_AMX_DEFINES_TILE : TS_AMX_READS_TILE;
    if (op->flags & TS_MIR_CLOBBERS)
        return TS_AMX_CLOBBERS;
    if (op->opcode == TS_MIR_MOVE_IMMEDIATE)
        return TS_AMX_CONSTANT;
    return op->opcode == TS_MIR_LOAD_CONFIG ? TS_AMX_CONFIGURES : TS_AMX_OTHER;
}

TsAmxShape *ts_amx_shapes(const TsFunction *function)
{
    return ts_amx_is_mir(function) ? NULL : ts_amx_llvm_shapes(function);
}

gboolean ts_amx_is_constant(const TsFunction *function, const TsOperand *operand, gint64 *number)
{
    const TsValue *value = operand->value;
    if (value && ts_amx_kind(function, value->op) != TS_AMX_CONSTANT)
        return FALSE;
    if (number &&
        !(value ? ts_mir_immediate(value->op, number) : ts_llvm_literal_number(operand, number)))
        *number = -1;
    return TRUE;
}

gboolean ts_amx_is_movable(const TsFunction *function, const TsOp *op)
{
    if (op->flags & (TS_OP_LABEL | TS_OP_PHI | TS_OP_TERMINATOR | TS_OP_MEMORY | TS_OP_DEBUG) ||
        ts_amx_kind_needs_configuration(ts_amx_kind(function, op)))
        return FALSE;
    if (ts_amx_is_mir(function))
        return ts_mir_is_pure(op);
    return !(op->flags & (TS_LLVM_PAD | TS_LLVM_MAY_TRAP)) && op->opcode != TS_LLVM_ALLOCA;
}

gboolean ts_amx_is_landing_pad(const TsFunction *function, const TsBlock *block)
{
    if (ts_amx_is_mir(function))
        return (block->label->flags & TS_MIR_LANDING_PAD) != 0;
    const TsOp *top = ts_block_top(block);
    return top != block->last && top->next->flags & TS_LLVM_PAD;
}

TsOp *ts_amx_block_start(const TsFunction *function, const TsBlock *block)
{
    TsOp *top = ts_block_top(block);
    if (!ts_amx_is_landing_pad(function, block))
        return top;
    if (!ts_amx_is_mir(function))
        return top->next;
    TS_FOR_EACH_OP (op, block) {
        if (op->opcode == TS_MIR_EH_LABEL)
            return op;
    }
    return top;
}

TsOp *ts_amx_unwinding_call(const TsFunction *function, const TsBlock *block)
{
    if (!ts_amx_is_mir(function))
        return block->last->opcode == TS_LLVM_INVOKE ? block->last : NULL;
    gboolean unwinds = FALSE;
    for (guint i = 0; i < block->n_successors; i++)
        unwinds |= ts_amx_is_landing_pad(function, ts_block_successor(block, i));
    for (TsOp *op = block->last; unwinds && op != block->label; op = op->previous) {
        if (op->flags & TS_OP_CALL)
            return op;
    }
    return NULL;
}

TsAmxModel ts_amx_model(const TsFunction *function)
{
    if (function->module->format == &ts_llvm_format)
        return ts_amx_llvm_model(function);
    if (!ts_amx_is_mir(function))
        return TS_AMX_UNUSED;

    TsMirModel model = ts_mir_model(function);
    if (model == TS_MIR_MODEL_MANAGED)
        return TS_AMX_MANAGED;
    if (ts_mir_has_tiles(function))
        return model == TS_MIR_MODEL_UNSTATED ? TS_AMX_ASSUMED : TS_AMX_DIRECT;
    TS_FOR_EACH_LINE (op, function) {
        if (op->flags & TS_MIR_NAMES_TMM)
            return TS_AMX_DIRECT;
    }
    return model == TS_MIR_MODEL_DIRECT ? TS_AMX_DIRECT : TS_AMX_UNUSED;
}

gboolean ts_amx_is_managed(const TsRun *run)
{
    TsAmxModel model = ts_amx_model(run->function);
    return model == TS_AMX_MANAGED ||
           (model == TS_AMX_ASSUMED && run->options.rules != TS_RULES_LLVM22);
}

static TsMirEditor editor_with_slot(TsAmxLoader *loader)
{
    TsMirEditor editor = ts_mir_editor(loader->function);
    if (!loader->has_slot)
        loader->slot = ts_mir_new_slot(&editor);
    loader->has_slot = TRUE;
    return editor;
}

TsOp *ts_amx_new_load(TsAmxLoader *loader, const TsOp *cause)
{
    if (!ts_amx_is_mir(loader->function))
        return ts_llvm_comment_new(loader->function, TS_AMX_LOAD_COMMENT, cause);
    TsMirEditor editor = editor_with_slot(loader);
    return ts_mir_load_config(&editor, loader->slot, cause);
}

TsOp *ts_amx_initialize_slot(TsAmxLoader *loader)
{
    if (!ts_amx_is_mir(loader->function))
        return NULL;
    TsMirEditor editor = editor_with_slot(loader);
    return ts_mir_prepare_config(&editor, loader->slot);
}
