/* What the checker reads off the result before it follows any path: which values matter, and
 * where each tile value lives.
 *
 * Only tile ops carry an ID. Any other value, such as an argument, has its home where a tile op
 * reads it, or else shares that of a value which a branch or select ties it to. If nothing places
 * it, it lives outside ZA, where it disturbs nothing. */
#include "core/passes/sme/check-private.h"

#include "core/passes/sme/za.h"

/* The values that a block argument or a select of tiles may stand for. */
static guint n_choices(const TsValue *value)
{
    return ts_mlir_is_tile_select(value->op) ? 2 : ts_value_n_incoming(value);
}

static const TsValue *choice(const TsValue *value, guint index)
{
    if (ts_mlir_is_tile_select(value->op))
        return ts_operands(value->op)[index + 1].value;
    return ts_value_incoming(value, index).operand->value;
}

static void visit(GPtrArray *work, guint8 *seen, const TsValue *value)
{
    if (!seen[value->id])
        g_ptr_array_add(work, (gpointer)value);
    seen[value->id] = TRUE;
}

static const TsValue *pop(GPtrArray *work)
{
    return work->len ? work->pdata[--work->len] : NULL;
}

/* Which values matter */

/* Whether giving results is all that the operation does. */
static gboolean is_quiet(const TsOp *op)
{
    static const char *const dialects[] = {"arith.", "vector.", "math.", "index.", "arm_sve."};
    if (op->n_results == 0 || (op->flags & (TS_OP_OPENS_REGION | TS_OP_CLOSES_REGION)))
        return FALSE;
    if (ts_mlir_is_tile_op(op))
        return TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(dialects); i++)
        if (ts_text_has_prefix(ts_op_mnemonic(op), dialects[i]))
            return TRUE;
    return FALSE;
}

gboolean ts_sme_is_observed(const TsSmeChecker *checker, const TsOp *op)
{
    TS_FOR_EACH_RESULT (value, op)
        if (checker->is_needed[value->id])
            return TRUE;
    return !is_quiet(op);
}

void ts_sme_note_needs(TsSmeChecker *checker, const TsOp *op)
{
    if ((op->flags & TS_OP_LABEL) || !checker->is_reachable[op->block->id])
        return;
    checker->has_copy[op->block->id] |= op->opcode == TS_MLIR_COPY_TILE;
    GPtrArray *work = checker->work;
    guint n_read = op->n_edges ? ts_edges(op)->first_operand : is_quiet(op) ? 0 : op->n_operands;
    for (guint i = 0; i < n_read; i++)
        visit(work, checker->is_needed, ts_operands(op)[i].value);

    for (const TsValue *value; (value = pop(work));) {
        TS_FOR_EACH_OPERAND (operand, value->op)
            visit(work, checker->is_needed, operand->value);
        for (guint i = 0; i < ts_value_n_incoming(value); i++) {
            TsIncoming incoming = ts_value_incoming(value, i);
            if (checker->is_reachable[incoming.from->id])
                visit(work, checker->is_needed, incoming.operand->value);
        }
    }
}

void ts_sme_find_origins(TsSmeChecker *checker, const GPtrArray *blocks)
{
    for (guint i = 0; i < blocks->len; i++) {
        const TsBlock *block = ts_array_step(blocks, i);
        if (checker->has_copy[block->id])
            TS_FOR_EACH_OP (op, block)
                if (op->opcode == TS_MLIR_COPY_TILE)
                    checker->origin[op->results->id] =
                        ts_sme_origin(checker, ts_operands(op)->value);
    }
}

/* Where each tile lives */

TsSmePlace *ts_sme_named_place(TsSmeChecker *checker, const TsOp *op)
{
    if (op->tile < TS_ZA_FIRST_SLOT) {
        guint lanes = ts_sme_lanes(op);
        TsSmePlace *tile = &checker->in_za[TS_ZA_UNITS / lanes + op->tile];
        tile->id = op->tile;
        tile->lanes = lanes;
        return tile;
    }
    TsSmePlace *slot = g_hash_table_lookup(checker->in_memory, GINT_TO_POINTER(op->tile));
    if (!slot) {
        slot = TS_NEW(checker->arena, TsSmePlace, 1);
        slot->id = op->tile;
        g_hash_table_insert(checker->in_memory, GINT_TO_POINTER(op->tile), slot);
    }
    return slot;
}

typedef struct Tie Tie;
struct Tie {
    guint32 other; /* A value's id. */
    Tie *next;
};

static void tie(TsSmeChecker *checker, Tie **ties, const TsValue *value, const TsValue *other)
{
    if (checker->home[other->id])
        return;
    Tie *added = TS_NEW(checker->arena, Tie, 1);
    *added = (Tie){other->id, ties[value->id]};
    ties[value->id] = added;
}

/* By value id, the homeless values that it is tied to, starting from the values that are read. An
 * argument that nobody reads ties nothing. */
static Tie **find_ties(TsSmeChecker *checker, const GPtrArray *read)
{
    guint n_values = checker->result->values->len;
    Tie **ties = g_new0(Tie *, n_values);
    g_autofree guint8 *is_read = g_new0(guint8, n_values);
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    for (guint i = 0; i < read->len; i++) {
        visit(work, is_read, ((const TsOperand *)ts_array_step(read, i))->value);
        for (const TsValue *value; (value = pop(work));) {
            for (guint j = 0; j < n_choices(value); j++) {
                const TsValue *other = choice(value, j);
                tie(checker, ties, value, other);
                tie(checker, ties, other, value);
                visit(work, is_read, other);
            }
        }
    }
    return ties;
}

static void settle(TsSmeChecker *checker, guint32 id, TsSmePlace *home)
{
    if (!checker->home[id]) {
        checker->home[id] = home;
        g_ptr_array_add(checker->settled, GUINT_TO_POINTER(id));
    }
}

/* Breadth first, so that a value takes the nearest home. */
static void spread(TsSmeChecker *checker, Tie *const *ties)
{
    GPtrArray *settled = checker->settled;
    for (guint i = 0; i < settled->len; i++) {
        guint id = GPOINTER_TO_UINT(g_ptr_array_index(settled, i));
        for (const Tie *link = ties[id]; link; link = link->next)
            settle(checker, link->other, checker->home[id]);
    }
    g_ptr_array_set_size(settled, 0);
}

void ts_sme_note_homes(TsSmeChecker *checker, const TsOp *op)
{
    TsSmePlace *named = ts_mlir_is_tile_op(op) ? ts_sme_named_place(checker, op) : NULL;
    if (ts_mlir_tile_result(op))
        settle(checker, op->results->id, named);
    TS_FOR_EACH_RESULT (value, op)
        if (ts_mlir_is_tile(value) && !ts_mlir_is_tile_op(op))
            g_ptr_array_add(checker->homeless, GUINT_TO_POINTER(value->id));
    if (op->n_edges == 0 && !ts_mlir_is_tile_select(op))
        TS_FOR_EACH_OPERAND (operand, op)
            if (ts_mlir_is_tile(operand->value) && !ts_mlir_is_tile_op(operand->value->op))
                g_ptr_array_add(checker->homeless_reads, operand);
}

void ts_sme_find_homes(TsSmeChecker *checker)
{
    const GPtrArray *homeless = checker->homeless, *read = checker->homeless_reads;
    for (guint i = 0; i < read->len; i++) {
        const TsOperand *operand = ts_array_step(read, i);
        if (ts_mlir_is_tile_op(operand->op) && operand->op->opcode != TS_MLIR_COPY_TILE)
            settle(checker, operand->value->id, ts_sme_named_place(checker, operand->op));
    }

    g_autofree Tie **ties = find_ties(checker, read);
    spread(checker, ties);
    for (guint i = 0; i < homeless->len; i++) {
        guint id = GPOINTER_TO_UINT(g_ptr_array_index(homeless, i));
        if (checker->home[id])
            continue;
        TsSmePlace *outside = TS_NEW(checker->arena, TsSmePlace, 1);
        outside->id = -1;
        settle(checker, id, outside);
        spread(checker, ties);
    }
}
