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

/* An operation that can run. The floods work on these alone, which lie side by side in memory. */
typedef struct {
    const TsOp *op;
    guint32 origin; /* The line from which the flood reached it, or 0. */
    guint8 kind;
    guint8 ends_block, unwinds;
} Line;

typedef struct {
    guint32 first, last; /* Its lines. */
    guint32 unwinding;   /* The call at which an exception leaves it, or 0. */
    guint32 entered_from;
    gboolean is_pad;
} Block;

typedef struct {
    TsRun *run;
    const TsFunction *function;
    const TsDominators *dominators;
    Line *lines; /* In reverse post-order, numbered from 1. */
    guint32 n_lines;
    guint32 *line_of; /* By operation id; 0 if it cannot run. */
    Block *blocks;    /* By id. */
    guint32 *pending; /* Room for each block. */
    GPtrArray *phis;
    const TsValue **fresh_phis; /* By value id; see fresh(). */
} Checker;

static void list_block(Checker *checker, const TsBlock *block)
{
    const TsFunction *function = checker->function;
    Block *info = &checker->blocks[block->id];
    info->first = checker->n_lines + 1;
    info->is_pad = ts_amx_is_landing_pad(function, block);
    /* The unwinder enters a landing pad at its label, and skips a load above that. */
    const TsOp *skip_to = info->is_pad ? ts_amx_block_start(function, block) : NULL;
    gboolean has_call = FALSE;
    for (TsOp *op = block->label; op && op->block == block; op = ts_op_step(op)) {
        checker->line_of[op->id] = info->last = ++checker->n_lines;
        checker->lines[info->last] =
            (Line){.op = op, .kind = skip_to ? TS_AMX_OTHER : ts_amx_kind(function, op)};
        if (op->flags & TS_OP_PHI && op->n_results)
            g_ptr_array_add(checker->phis, op);
        has_call |= (op->flags & TS_OP_CALL) != 0;
        skip_to = op == skip_to ? NULL : skip_to;
    }
    checker->lines[info->last].ends_block = TRUE;
    const TsOp *call = has_call ? ts_amx_unwinding_call(function, block) : NULL;
    if (call) {
        info->unwinding = checker->line_of[call->id];
        checker->lines[info->unwinding].unwinds = TRUE;
    }
}

static gboolean loads_can_run(const Checker *checker, const TsSnapshot *input)
{
    const TsFunction *function = checker->function;
    for (guint id = input->n_entries; id < function->ops->len; id++) {
        const TsOp *op = ts_array_step(function->ops, id);
        if (ts_amx_kind(function, op) == TS_AMX_CONFIGURES && !(op->flags & TS_OP_ERASED) &&
            op->previous->flags & TS_OP_TERMINATOR) {
            TS_FAULT(checker->run, &after_branch, TS_LINE(op->previous), TS_BLOCK(op->block));
            return FALSE;
        }
    }
    return TRUE;
}

/* The line after which control passes from one block to the other. */
static guint32 exit_towards(const Checker *checker, const TsBlock *from, const TsBlock *to)
{
    const Block *info = &checker->blocks[from->id];
    return info->unwinding && checker->blocks[to->id].is_pad ? info->unwinding : info->last;
}

/* FALSE if the flood stops at this line. */
static gboolean reach(Line *line, guint32 origin)
{
    if (line->origin || line->kind == TS_AMX_CONFIGURES)
        return FALSE;
    line->origin = origin;
    return TRUE;
}

/* Marks all that can run after `origin` with no load between, and is not marked yet. */
static void flood(Checker *checker, guint32 origin)
{
    Line *lines = checker->lines;
    guint n_pending = 0;
    if (reach(&lines[origin], origin))
        checker->pending[n_pending++] = origin;
    while (n_pending > 0) {
        guint32 at = checker->pending[--n_pending];
        do {
            const TsBlock *block =
                lines[at].ends_block || lines[at].unwinds ? lines[at].op->block : NULL;
            for (guint i = 0; block && i < block->n_successors; i++) {
                const TsBlock *next = ts_block_successor(block, i);
                Block *info = &checker->blocks[next->id];
                if (at == exit_towards(checker, block, next) &&
                    reach(&lines[info->first], origin)) {
                    info->entered_from = at;
                    checker->pending[n_pending++] = info->first;
                }
            }
        } while (!lines[at].ends_block && reach(&lines[++at], origin));
    }
}

static void forget_floods(Checker *checker)
{
    for (guint32 at = 1; at <= checker->n_lines; at++)
        checker->lines[at].origin = 0;
}

/* The blocks through which the flood came to a line. */
static TsRef path_to(const Checker *checker, guint32 at)
{
    const Line *lines = checker->lines;
    guint32 origin = lines[at].origin;
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_ptr_array_add(blocks, lines[at].op->block);
    while (origin && (lines[at].op->block != lines[origin].op->block || at < origin)) {
        at = checker->blocks[lines[at].op->block->id].entered_from;
        g_ptr_array_add(blocks, lines[at].op->block);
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
    const Line *lines = checker->lines;
    for (guint32 at = 1; at <= checker->n_lines; at++) {
        if (at == 1 || lines[at].kind == TS_AMX_CLOBBERS)
            flood(checker, at);
    }
    for (guint32 at = 1; at <= checker->n_lines; at++) {
        guint32 origin = lines[at].origin;
        if (origin && ts_amx_kind_needs_configuration(lines[at].kind)) {
            TS_FAULT(checker->run, origin == 1 ? &never_loaded : &not_reloaded,
                     TS_LINE(lines[at].op), ts_amx_name(lines[at].op), path_to(checker, at),
                     TS_LINE(lines[origin].op));
            return FALSE;
        }
    }
    return TRUE;
}

/* The shape definition behind `value` that no load has seen when `value` is defined, or NULL. */
static const TsValue *fresh(const Checker *checker, const TsValue *value)
{
    guint32 at = checker->line_of[value->op->id];
    if (!at || checker->lines[at].kind == TS_AMX_CONSTANT)
        return NULL;
    return value->op->flags & TS_OP_PHI ? checker->fresh_phis[value->id] : value;
}

/* The same at a line that `value` dominates. */
static const TsValue *fresh_at(const Checker *checker, const TsValue *value, guint32 at)
{
    guint32 origin = checker->lines[at].origin;
    return origin && origin <= checker->line_of[value->op->id] ? fresh(checker, value) : NULL;
}

static const TsValue *fresh_in_phi(const Checker *checker, const TsOp *phi)
{
    const TsValue *found = NULL;
    for (guint i = 0; i < phi->n_operands; i++) {
        const TsBlock *from = ts_edges(phi)[i].block;
        const TsValue *value = ts_operands(phi)[i].value;
        if (ts_is_back_edge(checker->dominators, from, phi->block))
            return phi->results;
        if (found || !value || !ts_is_reachable(checker->dominators, from))
            continue;
        gboolean is_above = ts_dominates(checker->dominators, value->op->block, phi->block);
        found = fresh_at(checker, value,
                         is_above ? checker->line_of[phi->id]
                                  : exit_towards(checker, from, phi->block));
    }
    return found;
}

/* In reverse post-order one look at each phi is enough, except in a tangled cycle. So a phi that
 * turns out fresh queues again those above it that read it. */
static void find_fresh_phis(Checker *checker)
{
    for (guint i = 0, n_phis = checker->phis->len; i < checker->phis->len; i++) {
        const TsOp *phi = ts_array_step(checker->phis, i);
        const TsValue **known = &checker->fresh_phis[phi->results->id];
        if (*known || !(*known = fresh_in_phi(checker, phi)))
            continue;
        TS_FOR_EACH_USE (use, phi->results) {
            guint32 at = use->op->flags & TS_OP_PHI ? checker->line_of[use->op->id] : 0;
            if (at && (i >= n_phis || at < checker->line_of[phi->id]))
                g_ptr_array_add(checker->phis, use->op);
        }
    }
}

static const TsValue *unknown_shape(const Checker *checker, const TsValue *shape, guint32 tile)
{
    if (!shape)
        return NULL;
    /* A cast borrows the shapes of its user, which may not exist yet. */
    if (!ts_dominates(checker->dominators, shape->op->block, checker->lines[tile].op->block))
        return fresh(checker, shape);
    return fresh_at(checker, shape, tile);
}

static gboolean shapes_known(Checker *checker)
{
    forget_floods(checker);
    for (guint32 at = 1; at <= checker->n_lines; at++)
        flood(checker, at);
    find_fresh_phis(checker);

    g_autofree TsAmxShape *shapes = ts_amx_shapes(checker->function);
    for (guint32 at = 1; at <= checker->n_lines; at++) {
        const TsOp *op = checker->lines[at].op;
        if (checker->lines[at].kind != TS_AMX_DEFINES_TILE)
            continue;
        TsAmxShape shape = ts_amx_shape(shapes, op);
        if (!shape.rows)
            continue;
        const TsValue *late = unknown_shape(checker, shape.rows->value, at);
        late = late ? late : unknown_shape(checker, shape.bytes->value, at);
        if (late) {
            forget_floods(checker);
            flood(checker, checker->line_of[late->op->id]);
            TS_FAULT(checker->run, &shape_unknown, TS_LINE(op), ts_amx_name(op),
                     path_to(checker, at), TS_LINE(late->op), TS_VALUE(late));
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ts_amx_check_placement(TsRun *run, const TsSnapshot *input, const TsFunction *result,
                                const TsDominators *dominators)
{
    ts_run_begin_phase(run, &phase);
    if (!ts_amx_is_managed(run))
        return TRUE;
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(GPtrArray) phis = g_ptr_array_new();
    Checker checker = {
        .run = run,
        .function = result,
        .dominators = dominators,
        .lines = TS_NEW(arena, Line, result->ops->len + 1),
        .line_of = TS_NEW(arena, guint32, result->ops->len),
        .blocks = TS_NEW(arena, Block, result->blocks->len),
        .pending = TS_NEW(arena, guint32, result->blocks->len + 1),
        .phis = phis,
        .fresh_phis = TS_NEW(arena, const TsValue *, result->values->len),
    };
    g_autoptr(GPtrArray) blocks = ts_reverse_post_order(result, FALSE);
    for (guint i = 0; i < blocks->len; i++)
        list_block(&checker, ts_amx_block_step(blocks, i));
    return ts_amx_check_moves(run, input, result, dominators, checker.line_of) &&
           loads_can_run(&checker, input) && always_configured(&checker) && shapes_known(&checker);
}

void ts_amx_check(TsRun *run, const TsSnapshot *input, const TsFunction *result)
{
    gboolean managed = ts_amx_is_managed(run);
    g_autoptr(TsDominators) dominators = ts_dominators_new(result);
    if (ts_amx_check_placement(run, input, result, dominators) &&
        ts_amx_check_release(run, result, managed))
        TS_STEP(run, managed ? &all_well : &nothing_managed, TS_NOTHING);
}
