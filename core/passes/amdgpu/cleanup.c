/* Deletes the phis that have been replaced. LLVM deletes one only when it has no users, so old
 * phis that use each other in a loop survive. The improved rules ask what is really needed.
 * Mirrors RecursivelyDeleteTriviallyDeadInstructionsPermissive(). */
#include "core/passes/amdgpu/wording.h"

static const TsOp *a_user_of(const TsValue *value)
{
    TS_FOR_EACH_USE (use, value) {
        if (ts_llvm_is_use(use))
            return use->op;
    }
    return NULL;
}

void ts_delete_phi(TsPacking *packing, TsOp *phi)
{
    TsFunction *function = packing->function;
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    TS_FOR_EACH_USE (use, phi->results) {
        if (!ts_llvm_is_use(use))
            g_ptr_array_add(records, use->op);
    }
    for (guint i = 0; i < records->len; i++) {
        TsOp *record = g_ptr_array_index(records, i);
        if (record->flags & TS_OP_ERASED)
            continue;
        ts_op_insert_before(function, ts_llvm_lost_location_new(function, record, phi->results),
                            record);
        ts_op_erase(function, record);
    }
    TS_FOR_EACH_OPERAND (entry, phi)
        ts_traffic_touch(packing->traffic, entry->value);
    ts_traffic_touch(packing->traffic, phi->results);
    ts_op_erase(function, phi);
}

static gboolean is_old_phi(const TsPacking *packing, const TsValue *value)
{
    return ts_is_phi(value) && !(value->op->flags & TS_OP_ERASED) && ts_packed_form(packing, value);
}

static void report_survivors(TsPacking *packing)
{
    for (guint i = 0; packing->run->recording && i < packing->vectors->len; i++) {
        const TsValue *phi = g_ptr_array_index(packing->vectors, i);
        if (!is_old_phi(packing, phi))
            continue;
        ts_show_vector(packing, phi);
        TS_STEP(packing->run, &ts_amdgpu_phi_survives, TS_VALUE(phi),
                TS_VALUE(a_user_of(phi)->results), TS_VALUE(ts_packed_form(packing, phi)));
    }
}

void ts_delete_unused_phis(TsPacking *packing)
{
    g_autoptr(GPtrArray) worklist = g_ptr_array_copy(packing->vectors, NULL, NULL);
    while (worklist->len) {
        TsValue *phi = g_ptr_array_steal_index_fast(worklist, worklist->len - 1);
        if (!is_old_phi(packing, phi) || a_user_of(phi))
            continue;
        TS_FOR_EACH_OPERAND (entry, phi->op)
            g_ptr_array_add(worklist, entry->value);
        ts_delete_phi(packing, phi->op);
        ts_show_vector(packing, phi);
        ts_traffic_update(packing->traffic, FALSE);
        TS_STEP(packing->run, &ts_amdgpu_phi_deleted, TS_VALUE(phi),
                TS_VALUE(ts_packed_form(packing, phi)), TS_BLOCK(phi->op->block));
    }
    report_survivors(packing);
}

static void mark_operands(const TsOp *op, gboolean *needed, GPtrArray *worklist)
{
    TS_FOR_EACH_OPERAND (use, op) {
        if (ts_is_phi(use->value) && !needed[use->value->id]) {
            needed[use->value->id] = TRUE;
            g_ptr_array_add(worklist, use->value->op);
        }
    }
}

/* A phi is needed if another kind of instruction reads it, or a phi that is needed. */
void ts_delete_dead_phis(TsPacking *packing)
{
    g_autofree gboolean *needed = g_new0(gboolean, packing->function->values->len);
    g_autoptr(GPtrArray) worklist = g_ptr_array_new();
    g_autoptr(GPtrArray) dead = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, packing->function) {
        if (!(op->flags & (TS_OP_PHI | TS_OP_DEBUG)))
            mark_operands(op, needed, worklist);
    }
    for (guint i = 0; i < worklist->len; i++)
        mark_operands(g_ptr_array_index(worklist, i), needed, worklist);

    for (guint i = 0; i < packing->vectors->len; i++) {
        TsValue *phi = g_ptr_array_index(packing->vectors, i);
        if (ts_is_phi(phi) && !needed[phi->id] && !(phi->op->flags & TS_OP_ERASED)) {
            ts_delete_phi(packing, phi->op);
            g_ptr_array_add(dead, phi);
        }
    }
    if (dead->len) {
        ts_traffic_update(packing->traffic, TRUE);
        TS_STEP(packing->run, &ts_amdgpu_dead_phis_deleted, ts_run_value_list(packing->run, dead));
    }
}
