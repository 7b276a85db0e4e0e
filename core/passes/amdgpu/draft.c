/* Without webs, as in the first draft of LLVM's pass: one definition at a time, forwards.
 *
 * A phi is a definition like any other, so one that feeds another phi is unpacked and packed
 * again. A phi is replaced only if all of its entries have been packed; if not, their packs stay
 * behind unused. */
#include "core/passes/amdgpu/wording.h"

static void convert_definition(TsPacking *packing, TsValue *value)
{
    gboolean travels = FALSE;
    TS_FOR_EACH_USE (use, value) {
        travels |= ts_llvm_is_use(use) &&
                   ((use->op->flags & TS_OP_PHI) || use->op->block != value->op->block);
    }
    if (!travels)
        return;
    ts_pack(packing, value);
    for (TsOperand *use = value->first_use, *next = NULL; use; use = next) {
        next = use->next_use;
        if (!(use->op->flags & TS_OP_PHI) && use->op->block != value->op->block)
            ts_unpack_for(packing, use);
    }
}

static gboolean all_entries_arrived(TsPacking *packing, const TsValue *phi)
{
    TS_FOR_EACH_OPERAND (entry, phi->op) {
        if (!ts_packed_form(packing, entry->value)) {
            ts_show_vector(packing, phi);
            TS_STEP(packing->run, &ts_amdgpu_phi_incomplete, TS_VALUE(phi),
                    TS_CODE(ts_operand_text(entry)));
            return FALSE;
        }
    }
    return TRUE;
}

void ts_convert_one_by_one(TsPacking *packing)
{
    g_autoptr(GPtrArray) complete = g_ptr_array_new();
    g_autoptr(GPtrArray) twins = g_ptr_array_new();
    ts_run_begin_phase(packing->run, &ts_amdgpu_phase_draft);
    for (guint i = 0; i < packing->vectors->len; i++) {
        TsValue *value = g_ptr_array_index(packing->vectors, i);
        if (ts_vector(packing, value)->is_candidate)
            convert_definition(packing, value);
    }
    for (guint i = 0; i < packing->vectors->len && !ts_packing_failed(packing); i++) {
        TsValue *phi = g_ptr_array_index(packing->vectors, i);
        if (!ts_is_phi(phi) || !ts_vector(packing, phi)->is_candidate ||
            !all_entries_arrived(packing, phi))
            continue;
        ts_make_packed_phis(packing, &phi, 1);
        g_ptr_array_add(complete, phi);
        g_ptr_array_add(twins, phi->op->previous->results);
    }
    for (guint i = 0; i < complete->len; i++)
        ts_replace_by_unpack(packing, g_ptr_array_index(complete, i), g_ptr_array_index(twins, i));
}
