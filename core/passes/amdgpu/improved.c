/* The improved rules: a vector crosses edges in one form only, the one with fewer registers.
 *
 * Whatever LLVM does, some form of a value crosses each edge on which the value is live. Here it
 * is always the smaller form and never both, so no edge carries more than under LLVM's rules.
 *
 * The exceptions are values that LLVM cannot pack either: the result of an invoke, after which no
 * instruction can stand, and the phis that it or a constant expression flows into. */
#include "core/passes/amdgpu/wording.h"

static gboolean has_unknown_entry(const TsValue *phi)
{
    g_autofree gint64 *lanes = g_new(gint64, phi->type->lanes);
    TS_FOR_EACH_OPERAND (entry, phi->op) {
        if (!entry->value &&
            !ts_llvm_literal_lanes(ts_operand_text(entry), phi->type->lanes, lanes))
            return TRUE;
    }
    return FALSE;
}

static void leave_alone(TsPacking *packing, const TsValue *value, const TsTag *why)
{
    ts_vector(packing, value)->is_candidate = FALSE;
    ts_show_vector(packing, value);
    TS_FACT_SET(packing->run, TS_FACT_LEFT_ALONE, TS_VALUE(value), TS_TAG(why));
}

/* A phi with an entry that stays split must stay split too. */
static void spread_refusal(TsPacking *packing, TsValue *origin)
{
    g_autoptr(GPtrArray) worklist = g_ptr_array_new();
    g_ptr_array_add(worklist, origin);
    for (guint i = 0; i < worklist->len; i++) {
        TS_FOR_EACH_USE (use, (TsValue *)g_ptr_array_index(worklist, i)) {
            if ((use->op->flags & TS_OP_PHI) &&
                ts_vector(packing, use->op->results)->is_candidate) {
                leave_alone(packing, use->op->results, &ts_amdgpu_tag_blocked);
                g_ptr_array_add(worklist, use->op->results);
            }
        }
    }
    leave_alone(packing, origin, &ts_amdgpu_tag_blocked);
    TS_STEP(packing->run, &ts_amdgpu_cannot_pack, TS_VALUE(origin),
            ts_run_value_list(packing->run, worklist));
}

static void choose(TsPacking *packing)
{
    GPtrArray *vectors = packing->vectors;
    for (guint i = 0; i < vectors->len; i++) {
        const TsValue *value = g_ptr_array_index(vectors, i);
        ts_vector(packing, value)->is_candidate =
            !(value->op->flags & TS_OP_ERASED) && ts_crosses_an_edge(value);
    }
    for (guint i = 0; i < vectors->len; i++) {
        TsValue *value = g_ptr_array_index(vectors, i);
        guint before = ts_split_registers(packing->processor, value->type);
        if (!ts_vector(packing, value)->is_candidate)
            continue;
        if (ts_packed_registers(value->type) >= before) {
            leave_alone(packing, value, &ts_amdgpu_tag_no_gain);
            TS_STEP(packing->run, &ts_amdgpu_saves_nothing, TS_VALUE(value),
                    TS_CODE(value->type->text), TS_NUMBER(before),
                    TS_NUMBER(ts_packed_registers(value->type)));
        } else if ((value->op->flags & TS_OP_TERMINATOR) || value->type->lanes > TS_MAX_LANES ||
                   (ts_is_phi(value) && has_unknown_entry(value))) {
            spread_refusal(packing, value);
        }
    }
}

static gboolean is_replaced_phi(const TsPacking *packing, const TsOp *op)
{
    return (op->flags & TS_OP_PHI) && ts_packed_form(packing, op->results);
}

void ts_convert_all_that_gain(TsPacking *packing)
{
    g_autoptr(GPtrArray) phis = g_ptr_array_new();
    ts_run_begin_phase(packing->run, &ts_amdgpu_phase_improved);
    ts_delete_dead_phis(packing);
    choose(packing);
    for (guint i = 0; i < packing->vectors->len; i++) {
        TsValue *value = g_ptr_array_index(packing->vectors, i);
        if (!ts_vector(packing, value)->is_candidate)
            continue;
        if (ts_is_phi(value))
            g_ptr_array_add(phis, value);
        else
            ts_pack(packing, value);
    }
    ts_make_packed_phis(packing, (TsValue **)phis->pdata, phis->len);
    TS_FOR_EACH_LINE (op, packing->function) {
        if ((op->flags & TS_OP_INSERTED) || is_replaced_phi(packing, op))
            continue;
        TS_FOR_EACH_OPERAND (use, op)
            ts_unpack_for(packing, use);
    }
}
