/* A hoist is right if effects keep their order and every instruction reads what it read before:
 *
 *     CMP ..., implicit-def $eflags
 *     %rows = ADD ..., implicit-def dead $eflags      hoisted to here
 *     %less = SETCC implicit $eflags                  now reads the ADD's flags */
#include "core/passes/amx/check-moves.h"

#include "core/formats/llvm/llvm.h"
#include "core/formats/mir/mir.h"
#include "core/passes/amx/notions.h"

#define FAULT(name, reason_id, title, text)                                                        \
    static const TsReason name = {.id = (reason_id),                                               \
                                  .line = 1,                                                       \
                                  .flags = TS_STEP_KEY | TS_STEP_FAILURE,                          \
                                  .headline = (title),                                             \
                                  .explanation = (text)}

FAULT(effect_moved, "effect-moved", N_("{1} must not move"),
      N_("The instruction on line {0} may access memory or trap, and it has left its place."));
FAULT(read_early, "read-before-definition", N_("{1} is read before it is defined"),
      N_("After hoisting, line {0} can run before line {2} has computed {1}."));
FAULT(register_changed, "register-changed", N_("A hoist changes {1}"),
      N_("In {2}, the instruction on line {0} no longer reads the {1} that it read before."));
FAULT(
    register_lost, "register-lost", N_("A hoist changes {1}"),
    N_("Line {0} reads {1} from an earlier block, and {2} no longer leaves the same value there."));

/* The last instruction of a block so far to write each family of physical registers. */
typedef struct {
    const TsOp *of[TS_MIR_N_FAMILIES];
} Writers;

typedef struct {
    TsRun *run;
    const TsSnapshot *input;
    const TsFunction *result;
    guint32 *first_read; /* By operation id: where its reads start in `read_from`, plus one. */
    GPtrArray *read_from;
    gboolean *searched; /* By block id and family, as needed by reader_after(). */
} Registers;

static gboolean next_physical(const TsOp *op, TsMirOperandIter *iter, gboolean written,
                              guint *family)
{
    while (!(op->flags & TS_OP_DEBUG) && ts_mir_next_operand(iter)) {
        const TsMirOperand *operand = &iter->operand;
        if (operand->kind == TS_MIR_OPERAND_PHYSICAL && !operand->is_written == !written &&
            (written || !operand->is_undef) && (*family = ts_mir_family(operand->name)))
            return TRUE;
    }
    return FALSE;
}

static void note_writes(Writers *writers, const TsOp *op)
{
    guint family = 0;
    for (TsMirOperandIter iter = ts_mir_operands(op); next_physical(op, &iter, TRUE, &family);)
        writers->of[family] = op;
    for (guint i = 0; op->flags & TS_OP_CALL && i < TS_MIR_N_FAMILIES; i++)
        writers->of[i] = op;
}

/* The block's first reader of what the family held on entry; else NULL, and whether it survives. */
static const TsOp *first_reader(const TsBlock *block, guint wanted, TsText *name,
                                gboolean *survives)
{
    Writers writers = {0};
    guint family = 0;
    TS_FOR_EACH_OP (op, block) {
        for (TsMirOperandIter iter = ts_mir_operands(op);
             next_physical(op, &iter, FALSE, &family);) {
            *name = iter.operand.name;
            if (family == wanted)
                return op;
        }
        note_writes(&writers, op);
        if (writers.of[wanted])
            break;
    }
    *survives = !writers.of[wanted];
    return NULL;
}

/* A search that finds nothing need not be repeated, and one that finds a reader ends the check. */
static const TsOp *reader_after(Registers *registers, const TsBlock *start, guint family,
                                TsText *name)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (gpointer)start);
    while (pending->len) {
        const TsBlock *block = g_ptr_array_steal_index(pending, pending->len - 1);
        for (guint i = 0; i < block->n_successors; i++) {
            TsBlock *next = ts_block_successor(block, i);
            gboolean *searched =
                &registers->searched[(gsize)family * registers->result->blocks->len + next->id];
            gboolean survives = FALSE;
            const TsOp *reader = *searched ? NULL : first_reader(next, family, name, &survives);
            if (reader)
                return reader;
            *searched = TRUE;
            if (survives)
                g_ptr_array_add(pending, next);
        }
    }
    return NULL;
}

static Writers replay_input(Registers *registers, const TsBlock *block)
{
    const TsSnapshot *input = registers->input;
    Writers writers = {0};
    guint family = 0;
    for (guint i = ts_snapshot_index(input, block->label) + 1;
         i < input->n_ops && !(ts_snapshot_op(input, i)->flags & TS_OP_LABEL); i++) {
        const TsOp *op = ts_snapshot_op(input, i);
        registers->first_read[op->id] = registers->read_from->len + 1;
        for (TsMirOperandIter iter = ts_mir_operands(op); next_physical(op, &iter, FALSE, &family);)
            g_ptr_array_add(registers->read_from,
                            (gpointer)(writers.of[family] ? writers.of[family] : block->label));
        note_writes(&writers, op);
    }
    return writers;
}

static gboolean block_keeps_registers(Registers *registers, const TsBlock *block,
                                      const Writers *before)
{
    Writers writers = {0};
    guint family = 0;
    TS_FOR_EACH_OP (op, block) {
        guint32 read = registers->first_read[op->id];
        for (TsMirOperandIter iter = ts_mir_operands(op);
             next_physical(op, &iter, FALSE, &family);) {
            const TsOp *writer = writers.of[family] ? writers.of[family] : block->label;
            if (read && g_ptr_array_index(registers->read_from, read++ - 1) != writer) {
                TS_FAULT(registers->run, &register_changed, TS_LINE(op), TS_CODE(iter.operand.name),
                         TS_BLOCK(block), TS_OP(writer));
                return FALSE;
            }
        }
        if (!(op->flags & TS_OP_INSERTED))
            note_writes(&writers, op);
    }
    for (family = 1; family < TS_MIR_N_FAMILIES; family++) {
        TsText name = {0};
        const TsOp *reader = writers.of[family] == before->of[family]
                                 ? NULL
                                 : reader_after(registers, block, family, &name);
        if (reader) {
            TS_FAULT(registers->run, &register_lost, TS_LINE(reader), TS_CODE(name),
                     TS_BLOCK(block));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean keeps_registers(TsRun *run, const TsSnapshot *input, const TsFunction *result,
                                const gboolean *changed)
{
    g_autofree guint32 *first_read = g_new0(guint32, result->ops->len);
    g_autofree gboolean *searched =
        g_new0(gboolean, (gsize)TS_MIR_N_FAMILIES * result->blocks->len);
    g_autoptr(GPtrArray) read_from = g_ptr_array_new();
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(Writers));
    Registers registers = {run, input, result, first_read, read_from, searched};
    TS_FOR_EACH_BLOCK (block, result) {
        if (changed[block->id]) {
            Writers writers = replay_input(&registers, block);
            g_array_append_val(before, writers);
        }
    }
    guint done = 0;
    TS_FOR_EACH_BLOCK (block, result) {
        if (changed[block->id] &&
            !block_keeps_registers(&registers, block, &g_array_index(before, Writers, done++)))
            return FALSE;
    }
    return TRUE;
}

/* Marks the blocks in which something has moved. Returns an effect that has, or NULL. */
static const TsOp *find_moves(const TsSnapshot *input, const TsFunction *result, gboolean *changed)
{
    guint previous = 0, previous_effect = 0;
    TS_FOR_EACH_LINE (op, result) {
        if (!ts_snapshot_has(input, op))
            continue;
        guint index = ts_snapshot_index(input, op);
        const TsBlock *origin = ts_snapshot_block(input, op);
        if (op->flags & TS_OP_LABEL)
            previous = previous_effect = index;
        if (origin != op->block || index < previous)
            changed[origin->id] = changed[op->block->id] = TRUE;
        gboolean is_cast =
            !ts_amx_is_mir(result) &&
            (op->flags & TS_LLVM_CAST || ts_text_has_prefix(ts_op_mnemonic(op), "cast."));
        if (origin != op->block && !is_cast && !ts_amx_is_movable(result, op))
            return op;
        previous = index;
        if (op->flags & (TS_OP_MEMORY | TS_OP_TERMINATOR | TS_OP_PHI) && !is_cast) {
            if (index < previous_effect)
                return op;
            previous_effect = index;
        }
    }
    return NULL;
}

static gboolean definitions_come_first(TsRun *run, const TsFunction *result,
                                       const TsDominators *dominators, const guint32 *order)
{
    TS_FOR_EACH_LINE (op, result) {
        TS_FOR_EACH_OPERAND (use, op) {
            const TsBlock *block = ts_operand_block(use);
            if (!use->value || op->flags & TS_OP_DEBUG || !ts_is_reachable(dominators, block))
                continue;
            const TsOp *source = use->value->op;
            if (source->block == block ? op->flags & TS_OP_PHI || order[source->id] < order[op->id]
                                       : ts_dominates(dominators, source->block, block))
                continue;
            TS_FAULT(run, &read_early, TS_LINE(op), TS_VALUE(use->value), TS_LINE(source));
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ts_amx_check_moves(TsRun *run, const TsSnapshot *input, const TsFunction *result,
                            const TsDominators *dominators, const guint32 *order)
{
    g_autofree gboolean *changed = g_new0(gboolean, result->blocks->len);
    const TsOp *effect = find_moves(input, result, changed);
    if (effect) {
        TS_FAULT(run, &effect_moved, TS_LINE(effect), ts_amx_name(effect));
        return FALSE;
    }
    gboolean any = FALSE;
    TS_FOR_EACH_BLOCK (block, result)
        any |= changed[block->id];
    return !any || (definitions_come_first(run, result, dominators, order) &&
                    (!ts_amx_is_mir(result) || keeps_registers(run, input, result, changed)));
}
