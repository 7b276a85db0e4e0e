/* Packing pays only if the lanes need not be taken apart again, so LLVM looks for a sink: a user
 * that can work on the packed word, such as a store.
 *
 *     %v = load <4 x i8>, ptr %p          profitable: it reaches a store in another block,
 *   next:
 *     %w = shufflevector %v, ...          looking through shuffles, casts and phis
 *     store <4 x i8> %w, ptr %q
 *
 * LiveRegOptimizer::isCoercionProfitable() searches afresh from each value. Here the sinks are
 * propagated backwards once, which gives the same answers in linear time. */
#include "core/passes/amdgpu/wording.h"

/* Two sinks in different blocks are enough: at least one lies outside any given block. */
typedef struct {
    const TsOp *sinks[2];
} Reach;

static gboolean is_permute(const TsOp *op)
{
    return (op->flags & TS_LLVM_INTRINSIC) && ts_text_is(ts_llvm_callee(op), "llvm.amdgcn.perm");
}

static gboolean is_sink(const TsOp *op, TsProcessor processor)
{
    const TsType *type = op->n_results ? op->results->type : NULL;
    switch (op->opcode) {
    case TS_LLVM_STORE:
        return TRUE;
    case TS_LLVM_CALL:
        return (op->flags & TS_LLVM_INTRINSIC) != 0;
    case TS_LLVM_ADD:
    case TS_LLVM_SUB:
    case TS_LLVM_AND:
    case TS_LLVM_OR:
    case TS_LLVM_XOR:
        return processor.has_sdwa && type && ts_vector_bits(type) <= TS_WORD_BITS &&
               (type->element_bits == 8 || type->element_bits == 16);
    default:
        return FALSE;
    }
}

static gboolean is_transparent(const TsOp *op)
{
    return (op->flags & (TS_OP_PHI | TS_LLVM_CAST)) || op->opcode == TS_LLVM_SHUFFLEVECTOR ||
           op->opcode == TS_LLVM_INSERTELEMENT || op->opcode == TS_LLVM_EXTRACTELEMENT;
}

/* A permute counts wherever it stands, as if it had a block of its own. */
static const TsBlock *block_of(const TsOp *sink)
{
    return is_permute(sink) ? NULL : sink->block;
}

static gboolean add_sink(Reach *reach, const TsOp *sink)
{
    if (reach->sinks[1] || (reach->sinks[0] && block_of(reach->sinks[0]) == block_of(sink)))
        return FALSE;
    reach->sinks[reach->sinks[0] ? 1 : 0] = sink;
    return TRUE;
}

static void propagate(const TsOp *sink, Reach *reaches, GPtrArray *worklist)
{
    g_ptr_array_add(worklist, (gpointer)sink);
    while (worklist->len) {
        const TsOp *user = g_ptr_array_steal_index_fast(worklist, worklist->len - 1);
        TS_FOR_EACH_OPERAND (use, user) {
            if (use->value && ts_llvm_is_use(use) && add_sink(&reaches[use->value->id], sink) &&
                is_transparent(use->value->op))
                g_ptr_array_add(worklist, use->value->op);
        }
    }
}

static const TsOp *sink_that_counts(const TsValue *value, Reach reach)
{
    if (!reach.sinks[0] || ts_is_phi(value) || block_of(reach.sinks[0]) != value->op->block)
        return reach.sinks[0];
    return reach.sinks[1];
}

/* A user at which the search stopped, found within a few instructions; or NULL. */
static const TsOp *dead_end(const TsValue *value)
{
    for (guint hops = 0; hops < 8; hops++) {
        const TsOp *next = NULL;
        guint tried = 0;
        for (const TsOperand *use = value->first_use; use && tried++ < 8; use = use->next_use) {
            if (ts_llvm_is_use(use) && !is_transparent(use->op))
                return use->op;
            next = use->op->n_results ? use->op : next;
        }
        if (!next)
            break;
        value = next->results;
    }
    return NULL;
}

/* A phi that the value feeds and that will be a candidate, or NULL. */
static const TsValue *profitable_phi_user(const TsValue *value, const Reach *reaches)
{
    TS_FOR_EACH_USE (use, value) {
        if ((use->op->flags & TS_OP_PHI) && reaches[use->op->results->id].sinks[0])
            return use->op->results;
    }
    return NULL;
}

static void explain_verdict(TsPacking *packing, const TsValue *value, Reach reach,
                            const TsValue *phi)
{
    TsRun *run = packing->run;
    const TsOp *sink = sink_that_counts(value, reach);
    const TsOp *user = reach.sinks[0] ? reach.sinks[0] : dead_end(value);
    ts_show_vector(packing, value);
    if (sink) {
        TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(sink), TS_TAG(&ts_amdgpu_tag_sink));
        TS_FACT_ADD(run, TS_FACT_MEMBER, TS_TAG(&ts_amdgpu_tag_candidates), TS_VALUE(value));
        TS_STEP(run, &ts_amdgpu_sink_found, TS_VALUE(value), TS_OP(sink), TS_BLOCK(sink->block));
        return;
    }
    gboolean is_argument = (value->op->flags & TS_OP_LABEL) != 0;
    TS_FACT_SET(run, TS_FACT_LEFT_ALONE, TS_VALUE(value),
                TS_TAG(is_argument ? &ts_amdgpu_tag_argument : &ts_amdgpu_tag_no_sink));
    if (is_argument)
        TS_STEP(run, &ts_amdgpu_argument_stays, TS_VALUE(value));
    else if (!user)
        TS_STEP(run, &ts_amdgpu_no_user, TS_VALUE(value));
    else
        TS_STEP_WITH(run, reach.sinks[0] ? &ts_amdgpu_sink_is_local : &ts_amdgpu_no_sink, phi,
                     TS_VALUE(value), TS_OP(user), TS_BLOCK(user->block));
}

void ts_find_candidates(TsPacking *packing)
{
    TsRun *run = packing->run;
    gboolean tests = ts_run_is_on(run, &ts_switch_profitability);
    g_autofree Reach *reaches = g_new0(Reach, packing->n_values);
    g_autoptr(GPtrArray) worklist = g_ptr_array_new();
    ts_run_begin_phase(run, &ts_amdgpu_phase_sinks);
    TS_FOR_EACH_LINE (op, packing->function) {
        if (is_sink(op, packing->processor))
            propagate(op, reaches, worklist);
    }
    for (guint i = 0; i < packing->vectors->len; i++) {
        const TsValue *value = ts_array_step(packing->vectors, i);
        gboolean is_argument = (value->op->flags & TS_OP_LABEL) != 0;
        Reach reach = is_argument ? (Reach){0} : reaches[value->id];
        ts_vector(packing, value)->is_candidate =
            !is_argument && (!tests || sink_that_counts(value, reach));
        if (!run->recording || !ts_crosses_an_edge(value))
            continue;
        if (tests || is_argument)
            explain_verdict(packing, value, reach, profitable_phi_user(value, reaches));
        else
            TS_FACT_ADD(run, TS_FACT_MEMBER, TS_TAG(&ts_amdgpu_tag_candidates), TS_VALUE(value));
    }
    if (!tests)
        TS_STEP(run, &ts_amdgpu_no_test);
}
