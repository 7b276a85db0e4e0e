/* LLVM's two choices in the linear scan: the lowest free tile, and the victim when there is none.
 *
 *     used   0xeeee   1110 1110 1110 1110     ZA0.H and ZA1.S
 *     ZA2.D  0x2020   0010 0000 0010 0000     overlaps
 *     ZA3.D  0x1010   0001 0000 0001 0000     free
 *
 * Mirrors TileAllocator and chooseSpillUsingHeuristics() in MLIR's TileAllocation.cpp. */
#include "core/passes/sme/allocate-steps.h"
#include "core/passes/sme/search.h"

static gboolean is_cheap(const TsRange *range, const TsRange *newcomer)
{
    return ts_sme_width(range) >= ts_sme_width(newcomer) && range->n_values == 1 &&
           ts_mlir_is_cloneable(range->first->op);
}

/* This is no total order, so the result depends on the order of the candidates. */
static gboolean is_less(const TsRange *a, const TsRange *b)
{
    return ts_sme_width(a) < ts_sme_width(b) || a->end < b->end;
}

static TsVictim choose_victim(const TsScan *scan)
{
    TsRange *newcomer = scan->current, *greatest = NULL, *candidate;
    if (!ts_run_is_on(scan->run, &ts_sme_liveness))
        return (TsVictim){newcomer, TS_VICTIM_NO_RELEASE, NULL};
    if (is_cheap(newcomer, newcomer))
        return (TsVictim){newcomer, TS_VICTIM_CHEAP, NULL};
    for (guint i = 0; (candidate = ts_scan_candidate(scan, i)); i++) {
        if (is_cheap(candidate, newcomer))
            return (TsVictim){candidate, TS_VICTIM_CHEAP, NULL};
        if (!greatest || is_less(greatest, candidate))
            greatest = candidate;
    }
    if (!greatest)
        return (TsVictim){newcomer, TS_VICTIM_NO_USE, NULL};
    if (is_less(greatest, newcomer))
        return (TsVictim){newcomer, TS_VICTIM_NEWCOMER, greatest};
    return (TsVictim){greatest, TS_VICTIM_GREATEST, NULL};
}

static void allocate(TsScan *scan, TsRange *range)
{
    guint width = ts_sme_width(range);
    const TsRegister *tile = ts_za_lowest_free(width, scan->used);
    if (!tile) {
        ts_sme_report_none_free(scan);
        TsVictim victim = choose_victim(scan);
        if (victim.range != range) {
            tile = ts_za_lowest_free(width, scan->used ^ victim.range->reg->units);
            /* Only a mask that flips have made untrue leads here. MLIR's behaviour is undefined. */
            if (!tile)
                victim = (TsVictim){range, TS_VICTIM_NO_USE, NULL};
        }
        ts_sme_spill(scan, victim);
    }
    if (tile)
        ts_sme_take(scan, tile);
}

void ts_sme_allocate(TsRanges *ranges)
{
    TsRun *run = ranges->run;
    TsScanFlags flags = TS_SCAN_RELEASE_FLIPS;
    if (!ts_run_is_on(run, &ts_sme_liveness))
        flags |= TS_SCAN_KEEP_FOREVER;
    if (!ts_run_is_on(run, &ts_sme_fill_holes))
        flags |= TS_SCAN_KEEP_IN_HOLES;

    ts_run_begin_phase(run, &ts_sme_phase_allocate);
    g_autoptr(TsScan) scan = ts_scan_new(ranges, flags, TS_ZA_FIRST_SLOT);
    for (TsRange *range; (range = ts_scan_next(scan));)
        allocate(scan, range);
}
