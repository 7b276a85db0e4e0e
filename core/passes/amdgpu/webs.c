/* A phi can change its type only together with the phis that it feeds and is fed by: its web.
 *
 *     %a = phi <4 x i8> [ %x, %left ], [ %y, %right ]
 *     %b = phi <4 x i8> [ %a, %join ], [ poison, %other ]     blocks both %a and %b
 *
 * LiveRegOptimizer::optimizeLiveType() collects a web anew for every value that touches it. Here
 * each is collected once. */
#include "core/passes/amdgpu/packing.h"

static void join(TsPacking *packing, TsValue *value, TsWeb *web, GPtrArray *members)
{
    if (!ts_is_phi(value))
        return;
    TsVector *vector = ts_vector(packing, value);
    if (vector->is_candidate && !vector->web) {
        vector->web = web;
        g_ptr_array_add(members, value);
    }
}

/* LLVM can pack the result of an instruction, and zero. */
static gboolean blocks_web(const TsOperand *entry)
{
    return entry->value ? (entry->value->op->flags & TS_OP_LABEL) != 0 : !ts_llvm_is_zero(entry);
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    return (int)(*(TsValue *const *)a)->id - (int)(*(TsValue *const *)b)->id;
}

static void collect_web(TsPacking *packing, TsValue *start, GPtrArray *members)
{
    TsWeb *web = TS_NEW(packing->run->arena, TsWeb, 1);
    g_ptr_array_set_size(members, 0);
    join(packing, start, web, members);
    for (guint i = 0; i < members->len; i++) {
        const TsValue *phi = g_ptr_array_index(members, i);
        TS_FOR_EACH_OPERAND (entry, phi->op) {
            join(packing, entry->value, web, members);
            if (!web->blocker && blocks_web(entry))
                web->blocker = entry;
        }
        TS_FOR_EACH_USE (use, phi) {
            if (use->op->flags & TS_OP_PHI)
                join(packing, use->op->results, web, members);
        }
    }
    if (members->len > 1)
        g_ptr_array_sort(members, compare_ids);
    web->phis = ts_arena_copy(packing->run->arena, members->pdata, members->len * sizeof(gpointer));
    web->n_phis = members->len;
}

void ts_find_webs(TsPacking *packing)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < packing->vectors->len; i++) {
        TsValue *value = ts_array_step(packing->vectors, i);
        const TsVector *vector = ts_vector(packing, value);
        if (ts_is_phi(value) && vector->is_candidate && !vector->web)
            collect_web(packing, value, members);
    }
}
