/* One load must serve all tile instructions of a block, so its shapes must precede the first:
 *
 *     %a = tilezero(16, 64)             %rows = add %m, 1
 *     %rows = add %m, 1          =>     %a = tilezero(16, 64)
 *     %b = tilezero(%rows, 64)          %b = tilezero(%rows, 64)
 *
 * What cannot be moved like this is rejected. Mirrors X86PreTileConfig::hoistShapesInBB. */
#include "core/formats/mir/mir.h"
#include "core/passes/amx/placement/placement.h"

static const TsPhase phase = {
    .id = "hoist",
    .title = N_("Check and hoist shapes"),
    .short_title = N_("Hoist"),
    .pseudocode = N_("for each shape block:\n  after AMX: reject\n  for each late shape:\n"
                     "    touches memory: reject\n    late source: reject\n"
                     "    move above first AMX"),
};

/* In every reason here, {0} is the shape's line, {1} the shape and {2} the line of the tile
 * instruction that it should precede. */
static void ask_hoist(TsQuestion *question, const TsStep *step)
{
    gboolean can = !(step->reason->flags & TS_STEP_FAILURE);
    TS_SAY(question->prompt, _("Can LLVM hoist {0} above the tile instruction on line {1}?"),
           step->refs[1], step->refs[2]);
    ts_question_offer_yes_no(question, step, can);
}

static const TsReason hoisted = {
    .id = "hoist-shape",
    .line = 6,
    .flags = TS_STEP_KEY | TS_STEP_HOIST,
    .headline = N_("Hoist {1}"),
    .explanation = N_("The load must follow {1} and precede the tile instruction on line {2}. {1} "
                      "touches no memory and its sources are ready, so it moves above that line."),
    .ask = ask_hoist,
};

#define REFUSAL(name, reason_id, reason_line, text)                                                \
    static const TsReason name = {                                                                 \
        .id = (reason_id),                                                                         \
        .line = (reason_line),                                                                     \
        .flags = TS_STEP_KEY | TS_STEP_FAILURE,                                                    \
        .headline = N_("The shape {1} is defined too late"),                                       \
        .explanation = (text),                                                                     \
        .ask = ask_hoist,                                                                          \
    }

REFUSAL(later_block, "reject-later-block", 2,
        N_("The tile instruction on line {2} can run before {3} computes {1}, and LLVM hoists only "
           "within a block. Compute {1} before that line."));
REFUSAL(touches_memory, "reject-memory", 4,
        N_("{1} would have to move above the tile instruction on line {2}, but it may load or "
           "store. Move it above that line yourself, if memory allows."));
REFUSAL(late_source, "reject-source", 5,
        N_("{1} reads {3}, which line {4} defines below the tile instruction on line {2}. LLVM "
           "hoists only shapes, not their sources. Compute {3} before line {2}."));
REFUSAL(stale_position, "reject-chain", 5,
        N_("{1} reads {3}, which has been hoisted. LLVM still compares with the old position of "
           "line {2}, so it takes {3} to be too low. Compute {3} before line {2}."));
REFUSAL(source_in_later_block, "reject-source-block", 5,
        N_("{1} reads {3}, and LLVM takes line {4}, in a block later in the text, for its "
           "definition. Compute {1} before line {2}."));
REFUSAL(no_source, "reject-no-source", 5,
        N_("{1} reads {3}, which nothing defines, and LLVM 22 crashes on trying to hoist it. "
           "Compute {1} before line {2}."));

typedef struct {
    TsAmxPlacement *placement;
    guint32 *rank;       /* By operation id: 1 for the first hoisted in its block, and so on. */
    GHashTable *writers; /* The last writer of each physical register. Built on demand. */
    guint32 n_hoisted;   /* In the present block. */
} Hoister;

static void note_writes(Hoister *hoister, const TsOp *op)
{
    if (!hoister->writers || !(op->flags & TS_MIR_WRITES_PHYSICAL))
        return;
    for (TsMirOperandIter iter = ts_mir_operands(op); ts_mir_next_operand(&iter);) {
        if (iter.operand.kind == TS_MIR_OPERAND_PHYSICAL && iter.operand.is_written)
            g_hash_table_insert(hoister->writers, g_memdup2(&iter.operand.name, sizeof(TsText)),
                                (gpointer)op);
    }
}

static const TsOp *last_writer(Hoister *hoister, TsText name)
{
    if (!hoister->writers) {
        hoister->writers = g_hash_table_new_full(ts_text_hash, ts_text_key_equal, g_free, NULL);
        const TsSnapshot *input = hoister->placement->run->input;
        for (guint i = 0; i < input->n_ops; i++)
            note_writes(hoister, ts_snapshot_op(input, i));
        TS_FOR_EACH_LINE (op, hoister->placement->function) {
            if (hoister->rank[op->id])
                note_writes(hoister, op);
        }
    }
    return g_hash_table_lookup(hoister->writers, &name);
}

/* Why a definition keeps its reader from moving above `first_amx`, or NULL. */
static const TsReason *objection(const Hoister *hoister, const TsOp *source, const TsOp *first_amx)
{
    gboolean is_mir = ts_amx_is_mir(hoister->placement->function);
    if (!source)
        return &no_source;
    if (source->block != first_amx->block)
        return is_mir && source->block->index > first_amx->block->index ? &source_in_later_block
                                                                        : NULL;
    /* LLVM never updates the position of first_amx, so only the first to move gets above it. */
    if (hoister->rank[source->id])
        return is_mir && hoister->rank[source->id] > 1 ? &stale_position : NULL;
    if (source == first_amx)
        return !is_mir || hoister->n_hoisted ? &late_source : NULL;
    return source->position > first_amx->position ? &late_source : NULL;
}

static gboolean accept_source(Hoister *hoister, const TsOp *shape, TsRef name, const TsOp *source)
{
    const TsOp *first_amx = ts_amx_info(hoister->placement, shape->block)->first_amx;
    const TsReason *refusal = objection(hoister, source, first_amx);
    if (refusal)
        TS_REJECT(hoister->placement->run, refusal, TS_LINE(shape), ts_amx_name(shape),
                  TS_LINE(first_amx), name, source ? TS_LINE(source) : TS_NOTHING);
    return !refusal;
}

static gboolean sources_are_ready(Hoister *hoister, const TsOp *shape)
{
    TS_FOR_EACH_OPERAND (operand, shape) {
        const TsValue *value = operand->value;
        if (value && !accept_source(hoister, shape, TS_VALUE(value), value->op))
            return FALSE;
    }
    if (!ts_amx_is_mir(hoister->placement->function))
        return TRUE;
    for (TsMirOperandIter iter = ts_mir_operands(shape); ts_mir_next_operand(&iter);) {
        TsText name = iter.operand.name;
        if (iter.operand.kind == TS_MIR_OPERAND_PHYSICAL && !iter.operand.is_written &&
            !accept_source(hoister, shape, TS_CODE(name), last_writer(hoister, name)))
            return FALSE;
    }
    return TRUE;
}

static gboolean hoist_shape(Hoister *hoister, TsOp *shape, TsAmxBlockInfo *info)
{
    TsRun *run = hoister->placement->run;
    const TsOp *first_amx = info->first_amx;
    if (shape->flags & (TS_OP_MEMORY | TS_OP_TERMINATOR)) {
        TS_REJECT(run, &touches_memory, TS_LINE(shape), ts_amx_name(shape), TS_LINE(first_amx));
        return FALSE;
    }
    if (!sources_are_ready(hoister, shape))
        return FALSE;
    ts_op_move_after(run->function, shape, first_amx->previous);
    note_writes(hoister, shape);
    hoister->rank[shape->id] = ++hoister->n_hoisted;
    guint32 overshoot = ts_amx_is_mir(run->function) ? hoister->n_hoisted - 1 : 0;
    info->last_shape = (TsAmxPoint){shape, first_amx->position + overshoot};
    TS_STEP(run, &hoisted, TS_LINE(shape), ts_amx_name(shape), TS_LINE(first_amx));
    return TRUE;
}

static gboolean hoist_in_block(Hoister *hoister, const TsBlock *block)
{
    TsAmxPlacement *placement = hoister->placement;
    TsAmxBlockInfo *info = ts_amx_info(placement, block);
    if (info->amx_before) {
        const TsOp *shape = info->last_shape.op;
        TS_REJECT(placement->run, &later_block, TS_LINE(shape), ts_amx_name(shape),
                  TS_LINE(info->amx_before), TS_BLOCK(block));
        return FALSE;
    }
    hoister->n_hoisted = 0;
    TsOp *op = info->first_amx ? info->first_amx->next : NULL;
    while (op && op->block == block) {
        TsOp *next = op->next;
        if (placement->marks[op->id] & TS_AMX_IS_SHAPE && !hoist_shape(hoister, op, info))
            return FALSE;
        op = next;
    }
    return TRUE;
}

gboolean ts_amx_hoist_shapes(TsAmxPlacement *placement)
{
    ts_run_begin_phase(placement->run, &phase);
    g_autofree guint32 *rank = g_new0(guint32, placement->function->ops->len);
    Hoister hoister = {.placement = placement, .rank = rank};
    TS_FOR_EACH_BLOCK (block, placement->function) {
        if (ts_amx_info(placement, block)->last_shape.op && !hoist_in_block(&hoister, block))
            break;
    }
    g_clear_pointer(&hoister.writers, g_hash_table_unref);
    return !placement->run->failure;
}
