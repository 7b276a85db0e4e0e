/* Confirms that every use sees the lanes that it saw before.
 *
 * It starts from the claim "this operand carries the lanes of %v in its low bits", and follows the
 * lanes backwards through each inserted instruction until it arrives at %v itself. A new phi
 * passes the claim on to its entries, each against the same entry of the old phi. A claim that
 * comes round a loop has been checked already. */
#include "core/ir/analysis.h"
#include "core/passes/amdgpu/wording.h"

typedef struct {
    const TsOperand *operand;
    const TsValue *original;
    const TsOp *user; /* Of the input, where the claim started. */
} Claim;

typedef struct {
    TsRun *run;
    const TsSnapshot *input;
    TsDominators *dominators;
    guint32 *order;          /* By operation id, from 1; 0 if it is gone. */
    const TsValue **carries; /* By value id: the original that it has been claimed to carry. */
    GArray *claims;
    guint n_uses;
} Checker;

static guint64 bits_of(const TsType *type)
{
    return type ? (guint64)MAX(type->lanes, 1) * type->element_bits : 0;
}

static void fail_at_lane(Checker *checker, Claim claim, guint64 lane)
{
    TS_FAULT(checker->run, &ts_amdgpu_lane_lost, TS_OP(claim.operand->op), TS_VALUE(claim.original),
             TS_NUMBER((gint64)lane), TS_CODE(ts_operand_text(claim.operand)), TS_LINE(claim.user));
}

static gboolean is_available(const Checker *checker, const TsOperand *use)
{
    const TsOp *definition = use->value->op;
    const TsBlock *block = ts_operand_block(use);
    if (definition->flags & TS_OP_ERASED)
        return FALSE;
    gboolean comes_first = definition->block != block
                               ? ts_dominates(checker->dominators, definition->block, block)
                               : (use->op->flags & TS_OP_PHI) ||
                                     checker->order[definition->id] < checker->order[use->op->id];
    return comes_first || !ts_is_reachable(checker->dominators, block);
}

/* How many of the original's lanes come through an inserted cast or shuffle in their places. */
static guint64 lanes_kept(const TsOp *op, const TsType *original)
{
    const TsType *from = ts_operands(op)->value->type, *to = op->results->type;
    guint64 bits = MIN(bits_of(from), bits_of(to));
    if (op->opcode == TS_LLVM_BITCAST && bits_of(from) != bits_of(to))
        return 0;
    if (op->opcode == TS_LLVM_SHUFFLEVECTOR) {
        g_autofree gint64 *mask = g_new0(gint64, to->lanes);
        const char *start = memrchr(op->text.data, '<', op->text.length);
        guint lane = 0;
        if (ts_llvm_literal_lanes(ts_text_between(start, ts_text_end(op->text)), to->lanes, mask)) {
            while (lane < to->lanes && mask[lane] == lane)
                lane++;
        }
        bits = MIN(bits, (guint64)lane * to->element_bits);
    }
    return bits / original->element_bits;
}

static gboolean bit_at(const gint64 *lanes, guint lane_bits, guint64 bit)
{
    return (((guint64)lanes[bit / lane_bits] >> bit % lane_bits) & 1) != 0;
}

/* The first lane in which a packed constant differs from the old one, or the number of lanes. */
static guint64 first_wrong_lane(const TsOperand *old, const TsOperand *packed)
{
    const TsType *type = old->op->results->type;
    guint n_words = MAX(packed->op->results->type->lanes, 1);
    g_autofree gint64 *lanes = g_new0(gint64, type->lanes);
    g_autofree gint64 *words = g_new0(gint64, n_words);
    if (packed->value || !ts_llvm_literal_lanes(ts_operand_text(old), type->lanes, lanes) ||
        !ts_llvm_literal_lanes(ts_operand_text(packed), n_words, words))
        return 0;
    guint64 bit = 0, n_bits = MIN(bits_of(type), (guint64)n_words * TS_WORD_BITS);
    while (bit < n_bits &&
           bit_at(lanes, type->element_bits, bit) == bit_at(words, TS_WORD_BITS, bit))
        bit++;
    return bit / type->element_bits;
}

static void follow_phi(Checker *checker, Claim claim, const TsOp *phi)
{
    const TsOp *old = claim.original->op;
    if (!(old->flags & TS_OP_PHI) || ts_snapshot_block(checker->input, old) != phi->block ||
        old->n_operands != phi->n_operands) {
        fail_at_lane(checker, claim, 0);
        return;
    }
    for (guint i = 0; i < phi->n_operands && !checker->run->failure; i++) {
        const TsOperand *old_entry = &ts_operands(old)[i];
        Claim entry = {&ts_operands(phi)[i], ts_snapshot_operand(checker->input, old_entry),
                       claim.user};
        /* A literal is judged here, and a value when its own claim is followed. */
        guint64 n_lanes = claim.original->type->lanes;
        guint64 lane = ts_edges(phi)[i].block != ts_edges(old)[i].block ? 0
                       : entry.original                                 ? n_lanes
                                        : first_wrong_lane(old_entry, entry.operand);
        if (lane < n_lanes)
            fail_at_lane(checker, (Claim){entry.operand, claim.original, claim.user}, lane);
        else if (entry.original)
            g_array_append_val(checker->claims, entry);
    }
}

static void follow(Checker *checker, Claim claim)
{
    const TsValue *value = claim.operand->value;
    if (value && !is_available(checker, claim.operand)) {
        TS_FAULT(checker->run, &ts_amdgpu_not_available, TS_OP(claim.operand->op), TS_VALUE(value));
        return;
    }
    if (value && (value == claim.original || checker->carries[value->id] == claim.original))
        return;
    if (!value || ts_snapshot_has(checker->input, value->op) || checker->carries[value->id] ||
        !ts_is_small_vector(claim.original->type)) {
        fail_at_lane(checker, claim, 0);
        return;
    }
    checker->carries[value->id] = claim.original;
    if (value->op->flags & TS_OP_PHI) {
        follow_phi(checker, claim, value->op);
        return;
    }
    guint64 kept = lanes_kept(value->op, claim.original->type);
    if (kept < claim.original->type->lanes)
        fail_at_lane(checker, claim, kept);
    claim.operand = ts_operands(value->op);
    g_array_append_val(checker->claims, claim);
}

static void add_old_uses(const TsSnapshot *input, const TsOp *op, GPtrArray *uses)
{
    TS_FOR_EACH_RESULT (value, op) {
        TS_FOR_EACH_USE (use, value) {
            if (ts_snapshot_has(input, use->op) && ts_snapshot_operand(input, use) == value)
                g_ptr_array_add(uses, use);
        }
    }
}

/* The uses that read something else now, or whose value is gone. */
static GPtrArray *find_touched(Checker *checker, const TsFunction *result)
{
    const TsSnapshot *input = checker->input;
    GPtrArray *touched = g_ptr_array_new();
    guint32 position = 0;
    TS_FOR_EACH_LINE (op, result) {
        checker->order[op->id] = ++position;
        if (!ts_snapshot_has(input, op))
            continue;
        TS_FOR_EACH_OPERAND (use, op) {
            const TsValue *original = ts_snapshot_operand(input, use);
            if (original && use->value != original)
                g_ptr_array_add(touched, use);
        }
    }
    for (guint id = 0; id < input->n_entries; id++) {
        if (!checker->order[id])
            add_old_uses(input, ts_function_op(result, id), touched);
    }
    return touched;
}

static void check_use(Checker *checker, const TsOperand *use)
{
    Claim claim = {use, ts_snapshot_operand(checker->input, use), use->op};
    g_assert(claim.original); /* A literal counts as untouched. */
    checker->n_uses++;
    const TsType *now = use->value ? use->value->type : NULL, *before = claim.original->type;
    if (!now || !before || !ts_text_equal(now->text, before->text))
        fail_at_lane(checker, claim, 0);
    g_array_append_val(checker->claims, claim);
    for (guint i = 0; i < checker->claims->len && !checker->run->failure; i++)
        follow(checker, g_array_index(checker->claims, Claim, i));
    checker->claims->len = 0;
}

void ts_check_lanes(TsRun *run, const TsSnapshot *input, const TsFunction *result)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(result);
    g_autofree guint32 *order = g_new0(guint32, result->ops->len);
    g_autofree const TsValue **carries = g_new0(const TsValue *, result->values->len);
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    Checker checker = {run, input, dominators, order, carries, claims, 0};
    ts_run_begin_phase(run, &ts_amdgpu_phase_check_lanes);
    g_autoptr(GPtrArray) touched = find_touched(&checker, result);
    for (guint i = 0; i < touched->len; i++) {
        check_use(&checker, ts_array_step(touched, i));
        if (run->failure)
            return;
    }
    TS_STEP(run, checker.n_uses ? &ts_amdgpu_lanes_arrive : &ts_amdgpu_nothing_to_follow,
            TS_NUMBER(checker.n_uses));
}
