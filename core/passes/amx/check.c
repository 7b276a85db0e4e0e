/* On every path, a tile instruction must follow a load, and neither a clobbering call nor a
 * definition of its shapes may come between the two.
 *
 * The checker floods the function from the places where a configuration is missing, and lets loads
 * stop the flood: first from the entry and the calls, which must reach no tile instruction; then
 * from every instruction in reverse post-order, so that each learns the earliest one that reaches
 * it. A shape dominates its tile, so it reaches the tile exactly if it is no earlier than that. */
#include "core/passes/amx/check.h"

#include "core/passes/amx/check-moves.h"
#include "core/passes/amx/notions.h"
#include "core/passes/amx/registers/registers.h"

static const TsPhase phase = {
    .id = "check",
    .title = N_("Check the result"),
    .short_title = N_("Check"),
    .pseudocode = N_("hoists changed no value\non every path to a tile:\n  a load has run\n"
                     "  no call since\n  no new shape since"),
    .is_ours = TRUE,
};

#define FAULT(name, reason_id, reason_line, title, text)                                           \
    static const TsReason name = {.id = (reason_id),                                               \
                                  .line = (reason_line),                                           \
                                  .flags = TS_STEP_KEY | TS_STEP_FAILURE,                          \
                                  .headline = (title),                                             \
                                  .explanation = (text)}

FAULT(after_branch, "load-after-branch", 3, N_("The load in {1} never runs"),
      N_("It follows the branch on line {0}, so control has left the block by then."));
FAULT(never_loaded, "unconfigured", 3, N_("{1} can run unconfigured"),
      N_("On the path {2}, no configuration is loaded before line {0}."));
FAULT(not_reloaded, "not-reloaded", 4, N_("{1} can run unconfigured"),
      N_("On the path {2}, the call on line {3} may change the configuration, and it is not "
         "loaded again before line {0}."));
FAULT(shape_unknown, "shape-unknown", 5, N_("{1} can run with the wrong shape"),
      N_("On the path {2}, line {3} defines its shape {4} after the last load, so line {0} runs "
         "under a configuration that does not know it."));

static const TsReason all_well = {
    .id = "check-passed",
    .headline = N_("The placement is right"),
    .explanation = N_("On every path, each tile instruction follows a load that knew its shapes, "
                      "with no call between. No hoist has changed what an instruction reads."),
};

static const TsReason nothing_managed = {
    .id = "check-unmanaged",
    .headline = N_("The tiles are left alone"),
    .explanation = N_("The compiler does not manage this function's tiles, and has added nothing."),
};

typedef struct {
    TsRun *run;
    const TsFunction *function;
    const TsDominators *dominators;
    GPtrArray *ops; /* Those that can run, in reverse post-order. */
    /* By operation id. */
    guint32 *order;
    guint8 *kinds;
    const TsOp **origin; /* From which the flood reached it. */
    /* By block id. */
    const TsOp **unwinds, **start, **entered_from;
    GPtrArray *pending;
} Checker;

static void list_ops(Checker *checker)
{
    const TsFunction *function = checker->function;
    g_autoptr(GPtrArray) blocks = ts_reverse_post_order(function, FALSE);
    for (guint i = 0; i < blocks->len; i++) {
        const TsBlock *block = g_ptr_array_index(blocks, i);
        checker->unwinds[block->id] = ts_amx_unwinding_call(function, block);
        if (ts_amx_is_landing_pad(function, block))
            checker->start[block->id] = ts_amx_block_start(function, block);
        /* The unwinder enters a landing pad at its label, and skips a load above that. */
        const TsOp *skip_to = checker->start[block->id];
        for (TsOp *op = block->label; op && op->block == block; op = op->next) {
            checker->order[op->id] = checker->ops->len;
            checker->kinds[op->id] = skip_to ? TS_AMX_OTHER : ts_amx_kind(function, op);
            g_ptr_array_add(checker->ops, op);
            skip_to = op == skip_to ? NULL : skip_to;
        }
    }
}

static gboolean loads_can_run(Checker *checker)
{
    TS_FOR_EACH_LINE (op, checker->function) {
        if (op->flags & TS_OP_INSERTED && op->previous->flags & TS_OP_TERMINATOR &&
            ts_amx_kind(checker->function, op) == TS_AMX_CONFIGURES) {
            TS_FAULT(checker->run, &after_branch, TS_LINE(op->previous), TS_BLOCK(op->block));
            return FALSE;
        }
    }
    return TRUE;
}

static void reach(Checker *checker, const TsOp *op, const TsOp *from, const TsOp *origin)
{
    if (checker->origin[op->id] || checker->kinds[op->id] == TS_AMX_CONFIGURES)
        return;
    checker->origin[op->id] = origin;
    if (op->flags & TS_OP_LABEL)
        checker->entered_from[op->block->id] = from;
    g_ptr_array_add(checker->pending, (gpointer)op);
}

/* The instruction after which control passes from one block to the other. */
static const TsOp *exit_towards(const Checker *checker, const TsBlock *from, const TsBlock *to)
{
    const TsOp *call = checker->unwinds[from->id];
    return call && checker->start[to->id] ? call : from->last;
}

/* Marks all that can run after `origin` with no load between, and is not marked yet. */
static void flood(Checker *checker, const TsOp *origin)
{
    reach(checker, origin, NULL, origin);
    while (checker->pending->len) {
        const TsOp *op = g_ptr_array_steal_index(checker->pending, checker->pending->len - 1);
        const TsBlock *block = op->block;
        if (op != block->last)
            reach(checker, op->next, op, origin);
        if (op != block->last && op != checker->unwinds[block->id])
            continue;
        for (guint i = 0; i < block->n_successors; i++) {
            const TsBlock *next = ts_block_successor(block, i);
            if (op == exit_towards(checker, block, next))
                reach(checker, next->label, op, origin);
        }
    }
}

static void drain(Checker *checker)
{
    memset(checker->origin, 0, checker->function->ops->len * sizeof *checker->origin);
}

/* The blocks through which the flood came to `op`. */
static TsRef path_to(const Checker *checker, const TsOp *op)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    const TsOp *origin = checker->origin[op->id];
    g_ptr_array_add(blocks, op->block);
    while (origin &&
           (op->block != origin->block || checker->order[op->id] < checker->order[origin->id])) {
        op = checker->entered_from[op->block->id];
        g_ptr_array_add(blocks, op->block);
    }
    for (guint i = 0, j = blocks->len - 1; i < j; i++, j--) {
        gpointer first = blocks->pdata[i];
        blocks->pdata[i] = blocks->pdata[j];
        blocks->pdata[j] = first;
    }
    return ts_run_path(checker->run, blocks);
}

static gboolean always_configured(Checker *checker)
{
    for (guint i = 0; i < checker->ops->len; i++) {
        const TsOp *op = g_ptr_array_index(checker->ops, i);
        if (i == 0 || checker->kinds[op->id] == TS_AMX_CLOBBERS)
            flood(checker, op);
    }
    for (guint i = 0; i < checker->ops->len; i++) {
        const TsOp *op = g_ptr_array_index(checker->ops, i);
        const TsOp *origin = checker->origin[op->id];
        if (origin && ts_amx_kind_needs_configuration(checker->kinds[op->id])) {
            TS_FAULT(checker->run, origin->flags & TS_OP_LABEL ? &never_loaded : &not_reloaded,
                     TS_LINE(op), ts_amx_name(op), path_to(checker, op), TS_LINE(origin));
            return FALSE;
        }
    }
    return TRUE;
}

/* `definition` must dominate `op`. */
static gboolean reaches(const Checker *checker, const TsOp *definition, const TsOp *op)
{
    const TsOp *origin = checker->origin[op->id];
    return origin && checker->order[origin->id] <= checker->order[definition->id];
}

/* The shape definition behind `value` that can run between the last load and `op`, or NULL.
 * `fresh` gives the same for the point at which each value is defined. */
static const TsValue *fresh_at(const Checker *checker, const TsValue *const *fresh,
                               const TsValue *value, const TsOp *op)
{
    return value && reaches(checker, value->op, op) ? fresh[value->id] : NULL;
}

static const TsValue *fresh_in_phi(const Checker *checker, const TsValue *const *fresh,
                                   const TsOp *phi)
{
    const TsValue *found = NULL;
    for (guint i = 0; i < phi->n_operands; i++) {
        const TsBlock *from = phi->edges[i].block;
        const TsValue *value = phi->operands[i].value;
        if (ts_is_back_edge(checker->dominators, from, phi->block))
            return phi->results;
        if (found || !value || !ts_is_reachable(checker->dominators, from))
            continue;
        gboolean is_above = ts_dominates(checker->dominators, value->op->block, phi->block);
        found = fresh_at(checker, fresh, value,
                         is_above ? phi : exit_towards(checker, from, phi->block));
    }
    return found;
}

/* Each sweep settles the phis whose inputs come earlier; only tangled cycles need more than one. */
static void find_fresh_shapes(const Checker *checker, const TsValue **fresh)
{
    for (gboolean changed = TRUE; changed;) {
        changed = FALSE;
        for (guint i = 0; i < checker->ops->len; i++) {
            const TsOp *op = g_ptr_array_index(checker->ops, i);
            TS_FOR_EACH_RESULT (value, op) {
                if (fresh[value->id] || checker->kinds[op->id] == TS_AMX_CONSTANT)
                    continue;
                fresh[value->id] = op->flags & TS_OP_PHI ? fresh_in_phi(checker, fresh, op) : value;
                changed |= fresh[value->id] && op->flags & TS_OP_PHI;
            }
        }
    }
}

static const TsValue *unknown_shape(const Checker *checker, const TsValue *const *fresh,
                                    const TsValue *shape, const TsOp *tile)
{
    if (!shape)
        return NULL;
    /* A cast borrows the shapes of its user, which may not exist yet. */
    if (!ts_dominates(checker->dominators, shape->op->block, tile->block))
        return fresh[shape->id];
    return fresh_at(checker, fresh, shape, tile);
}

static gboolean shapes_known(Checker *checker)
{
    drain(checker);
    for (guint i = 0; i < checker->ops->len; i++)
        flood(checker, g_ptr_array_index(checker->ops, i));
    g_autofree const TsValue **fresh = g_new0(const TsValue *, checker->function->values->len);
    find_fresh_shapes(checker, fresh);

    g_autofree TsAmxShape *shapes = ts_amx_shapes(checker->function);
    for (guint i = 0; i < checker->ops->len; i++) {
        const TsOp *op = g_ptr_array_index(checker->ops, i);
        TsAmxShape shape = shapes[op->id];
        if (checker->kinds[op->id] != TS_AMX_DEFINES_TILE || !shape.rows)
            continue;
        const TsValue *late = unknown_shape(checker, fresh, shape.rows->value, op);
        late = late ? late : unknown_shape(checker, fresh, shape.bytes->value, op);
        if (late) {
            drain(checker);
            flood(checker, late->op);
            TS_FAULT(checker->run, &shape_unknown, TS_LINE(op), ts_amx_name(op),
                     path_to(checker, op), TS_LINE(late->op), TS_VALUE(late));
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ts_amx_check_placement(TsRun *run, const TsSnapshot *input, const TsFunction *result)
{
    ts_run_begin_phase(run, &phase);
    if (!ts_amx_is_managed(run))
        return TRUE;
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsDominators) dominators = ts_dominators_new(result);
    g_autoptr(GPtrArray) ops = g_ptr_array_sized_new(result->ops->len);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Checker checker = {
        .run = run,
        .function = result,
        .dominators = dominators,
        .ops = ops,
        .order = TS_NEW(arena, guint32, result->ops->len),
        .kinds = TS_NEW(arena, guint8, result->ops->len),
        .origin = TS_NEW(arena, const TsOp *, result->ops->len),
        .unwinds = TS_NEW(arena, const TsOp *, result->blocks->len),
        .start = TS_NEW(arena, const TsOp *, result->blocks->len),
        .entered_from = TS_NEW(arena, const TsOp *, result->blocks->len),
        .pending = pending,
    };
    list_ops(&checker);
    return ts_amx_check_moves(run, input, result, dominators, checker.order) &&
           loads_can_run(&checker) && always_configured(&checker) && shapes_known(&checker);
}

void ts_amx_check(TsRun *run, const TsSnapshot *input, const TsFunction *result)
{
    gboolean managed = ts_amx_is_managed(run);
    if (ts_amx_check_placement(run, input, result) && ts_amx_check_release(run, result, managed))
        TS_STEP(run, managed ? &all_well : &nothing_managed, TS_NOTHING);
}
