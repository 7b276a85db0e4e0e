/* Leaving tiles aside, does the result compute what the input did?
 *
 * An allocator may erase tile ops that nobody needs, add copies and twins of constants, route an
 * edge through new blocks, and turn a select into a branch. So the operations that stay must be in
 * the same order, each edge must end where it did, and each operand, once traced through what was
 * added, must be the value that it was. */
#include "core/passes/sme/check-private.h"

/* That `now`, in the result, is what `before` was in the input. */
typedef struct {
    const TsValue *now, *before;
} Claim;

typedef struct {
    const TsSmeChecker *checker;
    TsArena *arena;
    GArray *claims;
    GHashTable *seen; /* Those about new block arguments, which may depend on each other. */
} Comparison;

static gboolean is_new(const Comparison *comparison, const TsOp *op)
{
    return !ts_snapshot_has(comparison->checker->input, op);
}

static const TsValue *operand_before(const Comparison *comparison, const TsOp *op, guint index)
{
    return ts_snapshot_operand(comparison->checker->input, &ts_operands(op)[index]);
}

static void add_claim(Comparison *comparison, const TsValue *now, const TsValue *before)
{
    if (now != before)
        g_array_append_val(comparison->claims, ((Claim){now, before}));
}

static gboolean is_first_sight(Comparison *comparison, Claim claim)
{
    guint64 *key = TS_NEW(comparison->arena, guint64, 1);
    *key = (guint64)claim.now->id * comparison->checker->result->values->len + claim.before->id;
    return g_hash_table_add(comparison->seen, key);
}

/* Values */

/* The edge that chose the way to `edge`, through new blocks that only pass control on. */
static const TsEdge *deciding_edge(const Comparison *comparison, const TsEdge *edge)
{
    while (edge->op->opcode == TS_MLIR_BR && is_new(comparison, edge->op->block->label) &&
           edge->op->block->n_predecessors == 1)
        edge = edge->op->block->predecessors[0];
    return edge;
}

/* What a new block's argument must receive along `edge` in order to be `before`. */
static const TsValue *wanted_on(const Comparison *comparison, const TsEdge *edge,
                                const TsValue *before)
{
    if (!ts_mlir_is_tile_select(before->op) || edge->block->n_predecessors != 2)
        return before;
    edge = deciding_edge(comparison, edge);
    const TsOp *branch = edge->op;
    if (branch->opcode != TS_MLIR_COND_BR ||
        ts_operands(branch)->value != operand_before(comparison, before->op, 0))
        return before;
    return operand_before(comparison, before->op, edge == ts_edges(branch) ? 1 : 2);
}

/* Replaces a claim by simpler ones, or finds it false. */
static gboolean reduce(Comparison *comparison, Claim claim)
{
    const TsSmeChecker *checker = comparison->checker;
    const TsValue *now = ts_sme_origin(checker, claim.now), *before = claim.before;
    if (now == before || ts_sme_is_same_constant(now, before) || !is_first_sight(comparison, claim))
        return TRUE;
    if (before->op->opcode == TS_MLIR_COPY_TILE) {
        add_claim(comparison, now, operand_before(comparison, before->op, 0));
    } else if ((now->op->flags & TS_OP_LABEL) && is_new(comparison, now->op)) {
        for (guint i = 0; i < ts_value_n_incoming(now); i++) {
            TsIncoming incoming = ts_value_incoming(now, i);
            if (checker->is_reachable[incoming.from->id])
                add_claim(comparison, incoming.operand->value,
                          wanted_on(comparison, now->op->block->predecessors[i], before));
        }
    } else if (ts_mlir_is_tile_select(before->op)) {
        add_claim(comparison, now, operand_before(comparison, before->op, 1));
        add_claim(comparison, now, operand_before(comparison, before->op, 2));
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean check_operand(Comparison *comparison, const TsOperand *now, const TsValue *before)
{
    GArray *claims = comparison->claims;
    for (add_claim(comparison, now->value, before); claims->len > 0;) {
        Claim claim = g_array_index(claims, Claim, claims->len - 1);
        g_array_set_size(claims, claims->len - 1);
        if (!reduce(comparison, claim)) {
            TS_FAULT(comparison->checker->run, &ts_sme_value_changed, TS_OP(now->op),
                     TS_VALUE(now->value), TS_VALUE(before));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean fail_changed(const Comparison *comparison, const TsOp *op)
{
    TS_FAULT(comparison->checker->run, &ts_sme_op_changed, TS_OP(op), TS_LINE(op));
    return FALSE;
}

/* Control flow */

/* Follows an edge through new blocks with at most this many ways in, and returns the last edge. */
static const TsEdge *follow(const Comparison *comparison, const TsEdge *edge,
                            guint max_predecessors)
{
    for (guint left = comparison->checker->result->blocks->len; left > 0; left--) {
        const TsBlock *block = edge->block;
        if (!is_new(comparison, block->label) || block->last->opcode != TS_MLIR_BR ||
            block->n_predecessors > max_predecessors)
            break;
        edge = ts_edges(block->last);
    }
    return edge;
}

/* The terminator that now ends a block of the input, past the branches that were its selects. */
static const TsOp *present_terminator(const Comparison *comparison, const TsBlock *block)
{
    for (guint left = comparison->checker->result->blocks->len; left > 0; left--) {
        const TsOp *last = block->last;
        if (last->opcode != TS_MLIR_COND_BR || !is_new(comparison, last))
            break;
        const TsBlock *join = follow(comparison, &ts_edges(last)[0], 1)->block;
        if (!is_new(comparison, join->label) ||
            join != follow(comparison, &ts_edges(last)[1], 1)->block)
            break;
        block = join;
    }
    return block->last;
}

static gboolean check_edge(Comparison *comparison, const TsEdge *now, const TsEdge *before)
{
    const TsEdge *last = follow(comparison, now, G_MAXUINT);
    if (last->block != before->block || g_strcmp0(now->label, before->label) != 0)
        return fail_changed(comparison, now->op);
    for (guint i = 0; i < before->n_operands; i++)
        if (comparison->checker->is_needed[before->block->label->results[i].id] &&
            !check_operand(comparison, &ts_operands(last->op)[last->first_operand + i],
                           operand_before(comparison, before->op, before->first_operand + i)))
            return FALSE;
    return TRUE;
}

static gboolean check_terminator(Comparison *comparison, const TsOp *before, const TsBlock *block)
{
    const TsOp *now = present_terminator(comparison, block);
    if (now->opcode != before->opcode || now->n_edges != before->n_edges ||
        (now->n_edges == 0 && now != before))
        return fail_changed(comparison, now);
    if (now->n_edges > 1 && now->n_operands > 0 && ts_edges(now)->first_operand > 0 &&
        !check_operand(comparison, ts_operands(now), operand_before(comparison, before, 0)))
        return FALSE;
    for (guint i = 0; i < now->n_edges; i++)
        if (!check_edge(comparison, &ts_edges(now)[i], &ts_edges(before)[i]))
            return FALSE;
    return TRUE;
}

/* Operations */

/* If something needed what was erased, its operand will not match. */
static gboolean check_input_op(Comparison *comparison, const TsOp *op)
{
    const TsSmeChecker *checker = comparison->checker;
    const TsBlock *block = ts_snapshot_block(checker->input, op);
    gboolean may_go = ts_mlir_is_branch(op) || ts_mlir_is_tile_select(op) ||
                      (ts_mlir_is_tile_op(op) && op->n_results > 0);
    if ((op->flags & TS_OP_ERASED) && !may_go)
        return fail_changed(comparison, op);
    if (!checker->is_reachable[block->id])
        return TRUE;
    if ((op->flags & TS_OP_TERMINATOR) && !check_terminator(comparison, op, block))
        return FALSE;
    if (op->n_edges > 0 || (op->flags & TS_OP_ERASED) || !ts_sme_is_observed(checker, op))
        return TRUE;
    for (guint i = 0; i < op->n_operands; i++) {
        const TsOperand *operand = &ts_operands(op)[i];
        if (operand->value->op->flags & TS_OP_ERASED)
            return fail_changed(comparison, operand->value->op);
        if (!check_operand(comparison, operand, operand_before(comparison, op, i)))
            return FALSE;
    }
    return TRUE;
}

void ts_sme_note_order(TsSmeChecker *checker, const TsOp *op)
{
    gboolean is_old = ts_snapshot_has(checker->input, op);
    if (checker->intruder || op->opcode == TS_MLIR_COPY_TILE || ts_mlir_is_cloneable(op) ||
        ts_mlir_is_branch(op) || (!is_old && (op->flags & TS_OP_LABEL)))
        return;
    if (is_old && ts_snapshot_index(checker->input, op) >= checker->next_index)
        checker->next_index = ts_snapshot_index(checker->input, op) + 1;
    else
        checker->intruder = op;
}

void ts_sme_check_values(const TsSmeChecker *checker)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    Comparison comparison = {checker, arena, claims, seen};
    if (checker->intruder) {
        fail_changed(&comparison, checker->intruder);
        return;
    }
    for (guint i = 0; i < checker->input->n_ops; i++) {
        const TsOp *soon = ts_snapshot_op(checker->input, MIN(i + 12, checker->input->n_ops - 1));
        ts_prefetch_around(soon + 1);
        if (!check_input_op(&comparison, ts_snapshot_op(checker->input, i)))
            return;
    }
}
