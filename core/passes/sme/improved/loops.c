/* Splitting round loops: a range that does not fit as a whole may still fit where it is busy.
 *
 *     %t = load                    in memory
 *     %t.1 = copy_tile %t          one move, ...
 *     loop: store %t.1             ... and every round finds it in ZA
 *
 * Every tile gets a copy on the way into each loop that uses it, and on the way out of one that
 * makes it. A rehearsal of the placement then shows which copies lead into ZA or out of it, and
 * the others are dropped again. */
#include "core/passes/sme/improved/improved.h"

/* Dropping copies changes the placement, so a second rehearsal may find more to drop. */
#define N_REHEARSALS 2

static const TsPhase phase = {
    .id = "split-loops",
    .title = N_("Split ranges round loops"),
    .short_title = N_("Loops"),
    .pseudocode = N_("copy each tile into and out\n"
                     "  of the loops that use it\n"
                     "rehearse the placement\n"
                     "keep the copies between\n"
                     "  ZA and memory"),
    .is_ours = TRUE,
};

static const TsReason split = {
    .id = "split-loops",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Split {0} round loops"),
    .explanation = N_("Not all ranges fit whole. With {1}, the part in a loop is a range of its "
                      "own, which can have a tile while the rest waits in memory. A move outside a "
                      "loop costs less than memory inside it."),
};

typedef struct {
    const TsBlock *exit;   /* Where its first way out leads, or NULL. */
    const TsValue *copied; /* The value last copied into or out of this loop, and its copy. */
    TsValue *copy;
} Loop;

typedef struct {
    TsRun *run;
    TsDominators *dominators;
    TsLoops *nest;
    Loop *loops; /* By the header's id. */
    GPtrArray *uses;
} Splitter;

/* The header of the outermost loop around `inside` that is not around `outside`, or NULL. */
static TsBlock *loop_between(const TsLoops *nest, const TsBlock *inside, const TsBlock *outside)
{
    TsBlock *in = nest->header[inside->id], *out = nest->header[outside->id], *found = NULL;
    for (guint climbed = 0; in && in != out; climbed++) {
        if (climbed > TS_MAX_NESTING)
            return NULL;
        if (out && nest->depth[out->id] >= nest->depth[in->id]) {
            out = nest->outer[out->id];
        } else {
            found = in;
            in = nest->outer[in->id];
        }
    }
    return found;
}

static void find_exits(Splitter *splitter)
{
    TS_FOR_EACH_BLOCK (block, splitter->run->function) {
        for (guint i = 0; i < block->n_successors; i++) {
            const TsBlock *target = ts_block_successor(block, i);
            const TsBlock *left = loop_between(splitter->nest, block, target);
            if (left && !splitter->loops[left->id].exit)
                splitter->loops[left->id].exit = target;
        }
    }
}

static TsValue *copy_after(TsRun *run, TsValue *value, TsOp *anchor)
{
    TsOp *copy = ts_mlir_new_copy(run->function, value, anchor->block->last);
    ts_sme_insert_after(run, copy, anchor);
    return copy->results;
}

/* All uses on the far side of one loop's boundary share one copy. */
static void read_copy(Splitter *splitter, TsOperand *use, const TsBlock *header, TsOp *anchor)
{
    Loop *loop = &splitter->loops[header->id];
    if (loop->copied != use->value) {
        loop->copied = use->value;
        loop->copy = copy_after(splitter->run, use->value, anchor);
    }
    ts_operand_set(splitter->run->function, use, loop->copy);
}

static void copy_out_of(Splitter *splitter, TsOperand *use, const TsBlock *header)
{
    const TsBlock *exit = splitter->loops[header->id].exit;
    if (exit && ts_dominates(splitter->dominators, use->value->op->block, exit) &&
        ts_dominates(splitter->dominators, exit, use->op->block))
        read_copy(splitter, use, header, exit->label);
}

static void copy_into(Splitter *splitter, TsOperand *use, const TsBlock *header)
{
    TsOp *branch = ts_immediate_dominator(splitter->dominators, header)->last;
    if (branch != use->value->op && !ts_mlir_is_inner(branch))
        read_copy(splitter, use, header, branch->previous);
}

static gboolean starts_carried_tile(const Splitter *splitter, const TsOperand *use)
{
    const TsOp *branch = use->op, *source = use->value->op;
    return branch->opcode == TS_MLIR_BR && source->opcode != TS_MLIR_COPY_TILE &&
           !ts_mlir_is_cloneable(source) &&
           loop_between(splitter->nest, ts_edges(branch)->block, branch->block);
}

/* A loop that updates or passes on a tile from outside needs a move in it whatever is done, so only
 * its readers get a copy on the way in. */
static void split_use(Splitter *splitter, TsOperand *use)
{
    const TsBlock *home = use->value->op->block, *block = use->op->block;
    if (!ts_is_reachable(splitter->dominators, block))
        return;
    const TsBlock *left = loop_between(splitter->nest, home, block);
    const TsBlock *entered = loop_between(splitter->nest, block, home);
    if (left)
        copy_out_of(splitter, use, left);
    else if (entered && ts_mlir_only_reads_tile(use->op))
        copy_into(splitter, use, entered);
    else if (starts_carried_tile(splitter, use))
        ts_operand_set(splitter->run->function, use,
                       copy_after(splitter->run, use->value, use->op->previous));
}

static void split_value(Splitter *splitter, const TsValue *value)
{
    ts_sme_list_uses(value, splitter->uses);
    for (guint i = 0; i < splitter->uses->len; i++)
        split_use(splitter, g_ptr_array_index(splitter->uses, i));
}

static void split_everything(TsRun *run)
{
    TsFunction *function = run->function;
    g_autoptr(TsDominators) dominators = ts_dominators_new(function);
    g_autoptr(TsLoops) nest = ts_loops_new(function, dominators);
    g_autofree Loop *loops = g_new0(Loop, function->blocks->len);
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    Splitter splitter = {run, dominators, nest, loops, uses};
    find_exits(&splitter);
    for (guint id = 0, n_values = function->values->len; id < n_values; id++)
        if (ts_mlir_is_tile(ts_function_value(function, id)))
            split_value(&splitter, ts_function_value(function, id));
}

/* Plans the allocation without a trace of it. A copy helps if it leads into ZA or out of it. */
static void rehearse(const TsRun *run, GArray *useless)
{
    TsRun silent = *run;
    silent.recording = FALSE;
    ts_function_link(run->function);
    guint32 free_slot;
    g_autoptr(TsRanges) plan = ts_sme_plan(&silent, TS_PLAN_REHEARSAL, &free_slot);
    if (!plan)
        return;
    TS_FOR_EACH_LINE (op, run->function) {
        if (op->opcode == TS_MLIR_COPY_TILE && (op->flags & TS_OP_INSERTED) &&
            ts_range_of(plan, op->results)->is_spilled ==
                ts_range_of(plan, ts_operands(op)->value)->is_spilled) {
            ts_sme_fold_copy(&silent, op);
            g_array_append_val(useless, op->id);
        }
    }
}

static void take_step(TsRun *run)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    TS_FOR_EACH_LINE (op, run->function) {
        if (op->opcode != TS_MLIR_COPY_TILE)
            continue;
        g_ptr_array_add(copies, op->results);
        if (g_hash_table_add(seen, ts_operands(op)->value))
            g_ptr_array_add(sources, ts_operands(op)->value);
    }
    if (copies->len > 0)
        TS_STEP(run, &split, ts_run_value_list(run, sources), ts_run_value_list(run, copies),
                TS_OP(((TsValue *)g_ptr_array_index(copies, 0))->op));
}

gboolean ts_sme_has_loop(const TsFunction *function)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(function);
    TS_FOR_EACH_BLOCK (block, function)
        for (guint i = 0; i < block->n_successors; i++)
            if (ts_is_back_edge(dominators, block, ts_block_successor(block, i)))
                return TRUE;
    return FALSE;
}

void ts_sme_split_round_loops(TsRun *run, GArray *useless)
{
    ts_run_begin_phase(run, &phase);
    split_everything(run);
    if (useless->len == 0)
        for (guint i = 0; i < N_REHEARSALS; i++)
            rehearse(run, useless);
    else
        for (guint i = 0; i < useless->len; i++)
            ts_sme_fold_copy(run,
                             ts_function_op(run->function, g_array_index(useless, guint32, i)));
    ts_function_link(run->function);
    if (run->recording)
        take_step(run);
}
