/* Is this a right allocation? The checker knows nothing of live ranges or of the scan. It has a
 * machine in mind, with the tiles of ZA and one more in memory for each ID from 16 up:
 *
 *   - A tile op reads and writes the tile that its ID names, and destroys those that overlap it.
 *   - copy_tile reads the *home* of its operand instead; from another tile, that is a move.
 *   - Branches and selects move nothing.
 *
 * It asks three questions:
 *
 *   1. Does each tile op name a tile that exists?                          (here)
 *   2. Taken as plain values, does the result compute what the input did?  (check-values.c)
 *   3. On every path, does each read find its value in the tile it reads?  (check-paths.c) */
#include "core/passes/sme/check-private.h"

#include "core/base/both.h"
#include "core/ir/analysis.h"
#include "core/passes/sme/za.h"

static gboolean check_id(TsSmeChecker *checker, const TsOp *op)
{
    if (op->tile < 0) {
        TS_FAULT(checker->run, &ts_sme_id_missing, TS_OP(op), TS_LINE(op));
        return FALSE;
    }
    guint n_tiles = TS_ZA_UNITS / ts_sme_lanes(op);
    if ((guint)op->tile >= n_tiles && op->tile < TS_ZA_FIRST_SLOT) {
        TS_FAULT(checker->run, &ts_sme_id_out_of_range, TS_OP(op), TS_NUMBER(op->tile),
                 TS_NUMBER(n_tiles - 1));
        return FALSE;
    }
    return TRUE;
}

static void check_values(gpointer checker)
{
    ts_sme_check_values(checker);
}

static void find_homes(gpointer checker)
{
    ts_sme_find_homes(checker);
}

/* A large function does not fit into the cache, so the parts share one walk over it. */
static gboolean is_right(TsSmeChecker *checker)
{
    g_autoptr(GPtrArray) blocks = ts_reverse_post_order(checker->result, FALSE);
    for (guint i = 0; i < blocks->len; i++)
        checker->is_reachable[((const TsBlock *)ts_array_step(blocks, i))->id] = TRUE;
    TS_FOR_EACH_LINE (op, checker->result) {
        if (ts_mlir_is_tile_op(op) && !check_id(checker, op))
            return FALSE;
        ts_sme_note_order(checker, op);
        ts_sme_note_needs(checker, op);
        ts_sme_note_homes(checker, op);
    }
    ts_sme_find_origins(checker, blocks);
    ts_do_both(checker->result->ops->len >= TS_OPS_WORTH_A_THREAD, find_homes, check_values,
               checker);
    return checker->run->outcome == TS_OUTCOME_RIGHT && ts_sme_check_paths(checker);
}

void ts_sme_check(TsRun *run, const TsSnapshot *input, const TsFunction *result)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(GHashTable) in_memory = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) work = g_ptr_array_new();
    g_autoptr(GPtrArray) settled = g_ptr_array_new();
    g_autoptr(GPtrArray) homeless = g_ptr_array_new();
    g_autoptr(GPtrArray) homeless_reads = g_ptr_array_new();
    guint n_values = result->values->len;
    TsSmeChecker checker = {
        .run = run,
        .input = input,
        .result = result,
        .arena = arena,
        .is_reachable = TS_NEW(arena, guint8, result->blocks->len),
        .is_needed = TS_NEW(arena, guint8, n_values),
        .origin = TS_NEW(arena, const TsValue *, n_values),
        .home = TS_NEW(arena, TsSmePlace *, n_values),
        .in_memory = in_memory,
        .has_copy = TS_NEW(arena, guint8, result->blocks->len),
        .work = work,
        .settled = settled,
        .homeless = homeless,
        .homeless_reads = homeless_reads,
    };
    ts_run_begin_phase(run, &ts_sme_phase_check);
    if (is_right(&checker))
        TS_STEP(run, &ts_sme_check_passed, TS_NUMBER(checker.n_reads), TS_NUMBER(checker.n_moves));
}

const TsSmeClash *ts_sme_clash(const TsStep *step)
{
    return step->reason == &ts_sme_overwritten || step->reason == &ts_sme_misplaced ? step->data
                                                                                    : NULL;
}
