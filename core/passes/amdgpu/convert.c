/* LLVM's conversion: from the last candidate to the first, pack it, give its webs packed phis, and
 * unpack for the users. It is all or nothing: one blocked web cancels the candidate's turn.
 * Mirrors LiveRegOptimizer::optimizeLiveType(). */
#include "core/passes/amdgpu/wording.h"

/* The state of one candidate's turn. A call with many arguments is a user in the turn of each, but
 * its operands are searched only in the first. */
typedef struct {
    GPtrArray *webs, *users; /* What this candidate's turn has collected. */
    guint8 *is_searched;     /* By operation id. */
    GHashTable *waiting;     /* Such an operation -> its operands that have been packed since. */
} Turn;

static void note_waiting(const TsValue *value, Turn turn)
{
    TS_FOR_EACH_USE (use, value) {
        if ((use->op->flags & TS_OP_INSERTED) || !turn.is_searched[use->op->id])
            continue;
        GSList *uses = NULL;
        g_hash_table_steal_extended(turn.waiting, use->op, NULL, (gpointer *)&uses);
        g_hash_table_insert(turn.waiting, use->op, g_slist_prepend(uses, use));
    }
}

static void pack_definition(TsPacking *packing, TsValue *value, Turn turn)
{
    if (!ts_packed_form(packing, value))
        note_waiting(value, turn);
    ts_pack(packing, value);
}

/* The phi's own web, or those of a definition's phi users; repeats included. */
static void collect_webs(TsPacking *packing, const TsValue *value, GPtrArray *webs)
{
    TsWeb *own = ts_vector(packing, value)->web;
    if (own) {
        if (!own->is_converted)
            g_ptr_array_add(webs, own);
        return;
    }
    TS_FOR_EACH_USE (use, value) {
        if ((use->op->flags & (TS_OP_PHI | TS_OP_INSERTED)) != TS_OP_PHI)
            continue;
        TsWeb *web = ts_vector(packing, use->op->results)->web;
        if (web && !web->is_converted)
            g_ptr_array_add(webs, web);
    }
}

static void collect_users(const TsValue *value, GPtrArray *users)
{
    TS_FOR_EACH_USE (use, value) {
        if (!(use->op->flags & TS_OP_PHI) && ts_llvm_is_use(use) &&
            (ts_is_phi(value) || use->op->block != value->op->block))
            g_ptr_array_add(users, use->op);
    }
}

static TsRef show_web(TsPacking *packing, const TsWeb *web)
{
    TsRun *run = packing->run;
    g_autoptr(GPtrArray) phis = g_ptr_array_new();
    const TsTag *tag = web->blocker ? &ts_amdgpu_tag_blocked : &ts_amdgpu_tag_web;
    for (guint i = 0; i < web->n_phis; i++) {
        TsValue *phi = web->phis[i];
        g_ptr_array_add(phis, phi);
        TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(phi->op), TS_TAG(tag));
        TS_FACT_SET(run, TS_FACT_BADGE, TS_BLOCK(phi->op->block), TS_TAG(tag));
        if (web->blocker)
            TS_FACT_SET(run, TS_FACT_LEFT_ALONE, TS_VALUE(phi), TS_TAG(tag));
    }
    ts_show_vector(packing, web->phis[0]);
    return ts_run_value_list(run, phis);
}

static void report_blocked(TsPacking *packing, const TsValue *value, TsWeb *web)
{
    const TsOperand *entry = web->blocker;
    TsRef culprit = entry->value ? TS_VALUE(entry->value) : TS_CODE(ts_operand_text(entry));
    if (!web->is_reported)
        TS_STEP(packing->run, &ts_amdgpu_web_blocked, TS_VALUE(entry->op->results),
                show_web(packing, web), culprit, TS_BLOCK(ts_operand_block(entry)));
    web->is_reported = TRUE;
    if (ts_is_phi(value))
        return;
    ts_show_vector(packing, value);
    TS_FACT_SET(packing->run, TS_FACT_LEFT_ALONE, TS_VALUE(value), TS_TAG(&ts_amdgpu_tag_blocked));
    TS_STEP(packing->run, &ts_amdgpu_turn_abandoned, TS_VALUE(value), TS_VALUE(entry->op->results),
            culprit);
}

static void convert_web(TsPacking *packing, TsWeb *web, Turn turn)
{
    web->is_converted = TRUE;
    TS_STEP(packing->run, &ts_amdgpu_web_found, TS_VALUE(web->phis[0]), show_web(packing, web));
    for (guint i = 0; i < web->n_phis; i++) {
        collect_users(web->phis[i], turn.users);
        note_waiting(web->phis[i], turn);
        TS_FOR_EACH_OPERAND (entry, web->phis[i]->op) {
            if (entry->value && !ts_is_phi(entry->value) && !ts_packing_failed(packing))
                pack_definition(packing, entry->value, turn);
        }
    }
    ts_make_packed_phis(packing, web->phis, web->n_phis);
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    return (int)(*(TsOp *const *)a)->id - (int)(*(TsOp *const *)b)->id;
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    return (int)((const TsOperand *)a - (const TsOperand *)b);
}

/* Every operand that has a packed form by now, whichever value's turn it is. */
static void rewrite_user(TsPacking *packing, const TsOp *user, Turn turn)
{
    if (!turn.is_searched[user->id]) {
        turn.is_searched[user->id] = TRUE;
        TS_FOR_EACH_OPERAND (use, user)
            ts_unpack_for(packing, use);
        return;
    }
    GSList *uses = NULL;
    g_hash_table_steal_extended(turn.waiting, user, NULL, (gpointer *)&uses);
    for (uses = g_slist_sort(uses, compare_places); uses; uses = g_slist_delete_link(uses, uses))
        ts_unpack_for(packing, uses->data);
}

static void take_turn(TsPacking *packing, TsValue *value, Turn turn)
{
    collect_webs(packing, value, turn.webs);
    for (guint i = 0; i < turn.webs->len; i++) {
        TsWeb *web = g_ptr_array_index(turn.webs, i);
        if (web->blocker) {
            report_blocked(packing, value, web);
            return;
        }
    }
    if (!ts_is_phi(value))
        collect_users(value, turn.users);
    if (turn.users->len)
        pack_definition(packing, value, turn);
    for (guint i = 0; i < turn.webs->len && !ts_packing_failed(packing); i++) {
        TsWeb *web = g_ptr_array_index(turn.webs, i);
        if (!web->is_converted)
            convert_web(packing, web, turn);
    }
    if (turn.users->len > 1)
        g_ptr_array_sort(turn.users, compare_ids);
    for (guint i = 0; i < turn.users->len; i++)
        rewrite_user(packing, g_ptr_array_index(turn.users, i), turn);
}

void ts_convert_webs(TsPacking *packing)
{
    g_autoptr(GPtrArray) webs = g_ptr_array_new();
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    g_autofree guint8 *is_searched = g_new0(guint8, packing->function->ops->len);
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    ts_find_webs(packing);
    ts_run_begin_phase(packing->run, &ts_amdgpu_phase_convert);
    for (guint i = packing->vectors->len; i-- > 0 && !ts_packing_failed(packing);) {
        TsValue *value = g_ptr_array_index(packing->vectors, i);
        ts_prefetch_behind(value);
        webs->len = users->len = 0;
        if (ts_vector(packing, value)->is_candidate)
            take_turn(packing, value, (Turn){webs, users, is_searched, waiting});
    }
}
