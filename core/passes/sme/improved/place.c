/* Placement: each range gets a tile, or memory if that is cheapest.
 *
 * It is like packing a suitcase. The wide ranges go in first, and each range takes the free tile
 * that leaves the largest ones whole. When nothing is free, the ranges in the way of a tile shift
 * to other tiles if they can. Those that cannot are spilled, provided that together they cost less
 * in memory than the newcomer would.
 *
 *     %a, %b: 32-bit    %h: 16-bit      LLVM:  ZA0.S, ZA1.S, memory
 *                                       here:  ZA1.S, ZA3.S, ZA0.H
 *
 * Unlike a scan, this compares whole ranges, so holes need no special care. */
#include "core/passes/sme/improved/place.h"

#include "core/passes/sme/search.h"

/* Ranges with more intervals than this are not shifted, which keeps the time near linear. */
#define MAX_SHIFTED_INTERVALS 64
/* How often the spilled ranges are offered the room that later spills have made. */
#define SECOND_CHANCES 2

/* Who is where */

static TsInterval **held_in(TsPlacer *placer, const TsRegister *tile)
{
    return &placer->held[tile - ts_za_tiles];
}

static void occupy(TsPlacer *placer, TsRange *range, const TsRegister *tile)
{
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        TsInterval *copy = placer->spare ? placer->spare : TS_NEW(placer->arena, TsInterval, 1);
        placer->spare = copy->left;
        *copy = (TsInterval){.start = interval->start, .end = interval->end, .range = range};
        ts_intervals_insert(held_in(placer, tile), copy);
    }
}

static void vacate(TsPlacer *placer, const TsRange *range, const TsRegister *tile)
{
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        TsInterval *copy = ts_intervals_remove(held_in(placer, tile), interval->start);
        copy->left = placer->spare;
        placer->spare = copy;
    }
}

/* Choosing a free tile */

static guint32 units_in_the_way(const TsPlacer *placer, const TsRange *range)
{
    guint32 used = 0, point;
    for (guint i = 0; i < TS_ZA_TILES; i++)
        if (placer->held[i] && (ts_za_tiles[i].units & ~used) &&
            ts_intervals_overlap(range->intervals, placer->held[i], &point))
            used |= ts_za_tiles[i].units;
    return used;
}

static const TsRegister *tightest_tile(guint width, guint32 used)
{
    const TsRegister *best = NULL;
    for (guint id = 0; id < ts_za_count(width); id++) {
        const TsRegister *tile = ts_za_tile(width, id);
        if (!(tile->units & used) &&
            (!best || ts_sme_room_around(tile, used) < ts_sme_room_around(best, used)))
            best = tile;
    }
    return best;
}

static const TsRegister *free_tile_for(const TsPlacer *placer, const TsRange *range)
{
    return tightest_tile(ts_sme_width(range), units_in_the_way(placer, range));
}

/* Making room */

/* Keeps the dearest first, as they have first pick of the other tiles. FALSE if there is no room.
 */
static gboolean add_blocker(const TsPlacer *placer, TsClearance *clearance, TsRange *blocker)
{
    for (guint i = 0; i < clearance->n_blockers; i++)
        if (clearance->blockers[i].range == blocker)
            return TRUE;
    if (clearance->n_blockers == TS_SME_MAX_BLOCKERS)
        return FALSE;
    guint place = clearance->n_blockers++;
    for (; place > 0 && placer->costs[clearance->blockers[place - 1].range->index] <
                            placer->costs[blocker->index];
         place--)
        clearance->blockers[place] = clearance->blockers[place - 1];
    clearance->blockers[place].range = blocker;
    return TRUE;
}

static gboolean find_blockers(const TsPlacer *placer, const TsRange *range, TsClearance *clearance)
{
    for (guint i = 0; i < TS_ZA_TILES; i++) {
        if (!placer->held[i] || !(ts_za_tiles[i].units & clearance->tile->units))
            continue;
        TS_FOR_EACH_INTERVAL (interval, range->intervals)
            for (const TsInterval *other = ts_intervals_after(placer->held[i], interval->start);
                 other && other->start < interval->end; other = other->next)
                if (!add_blocker(placer, clearance, other->range))
                    return FALSE;
    }
    return TRUE;
}

static gboolean may_shift(const TsRange *range)
{
    return range->n_intervals <= MAX_SHIFTED_INTERVALS;
}

/* Acts the clearance out to find refuges and the price, then puts everything back. */
static void rehearse(TsPlacer *placer, TsClearance *clearance)
{
    guint n = clearance->n_blockers;
    for (guint i = 0; i < n; i++)
        if (may_shift(clearance->blockers[i].range))
            vacate(placer, clearance->blockers[i].range, clearance->blockers[i].range->reg);
    for (guint i = 0; i < n; i++) {
        TsRange *blocker = clearance->blockers[i].range;
        const TsRegister *refuge = NULL;
        if (may_shift(blocker))
            refuge = tightest_tile(ts_sme_width(blocker),
                                   units_in_the_way(placer, blocker) | clearance->tile->units);
        clearance->blockers[i].refuge = refuge;
        if (refuge) {
            occupy(placer, blocker, refuge);
        } else {
            clearance->n_spills++;
            clearance->price += placer->costs[blocker->index];
        }
    }
    for (guint i = 0; i < n; i++)
        if (clearance->blockers[i].refuge)
            vacate(placer, clearance->blockers[i].range, clearance->blockers[i].refuge);
    for (guint i = 0; i < n; i++)
        if (may_shift(clearance->blockers[i].range))
            occupy(placer, clearance->blockers[i].range, clearance->blockers[i].range->reg);
}

static gboolean only_shifts(const TsClearance *clearance)
{
    return clearance->tile && clearance->n_spills == 0;
}

static TsClearance cheapest_clearance(TsPlacer *placer, const TsRange *range)
{
    TsClearance best = {.price = G_MAXINT64};
    guint width = ts_sme_width(range);
    for (guint id = 0; id < ts_za_count(width) && !only_shifts(&best); id++) {
        TsClearance clearance = {.tile = ts_za_tile(width, id)};
        if (!find_blockers(placer, range, &clearance))
            continue;
        rehearse(placer, &clearance);
        if (clearance.price < best.price || only_shifts(&clearance))
            best = clearance;
    }
    return best;
}

/* Deciding */

static void give_tile(TsPlacer *placer, TsRange *range, const TsRegister *tile)
{
    if (range->is_spilled)
        TS_FACT_REMOVE(placer->run, TS_FACT_MEMBER, TS_TAG(&ts_scan_list_spilled),
                       ts_range_ref(range));
    occupy(placer, range, tile);
    ts_range_set_register(placer->run, range, tile);
}

static void spill(TsPlacer *placer, TsRange *range)
{
    ts_range_set_slot(placer->run, range, range->slot ? range->slot : placer->next_slot++);
    TS_FACT_ADD(placer->run, TS_FACT_MEMBER, TS_TAG(&ts_scan_list_spilled), ts_range_ref(range));
}

static void clear(TsPlacer *placer, const TsClearance *clearance)
{
    for (guint i = 0; i < clearance->n_blockers; i++)
        vacate(placer, clearance->blockers[i].range, clearance->blockers[i].range->reg);
    for (guint i = 0; i < clearance->n_blockers; i++) {
        if (clearance->blockers[i].refuge)
            give_tile(placer, clearance->blockers[i].range, clearance->blockers[i].refuge);
        else
            spill(placer, clearance->blockers[i].range);
    }
}

static void place(TsPlacer *placer, TsRange *range)
{
    const TsRegister *tile = free_tile_for(placer, range);
    if (!tile) {
        TsClearance best = cheapest_clearance(placer, range);
        gboolean pays = only_shifts(&best) || best.price < placer->costs[range->index];
        if (!pays && range->is_spilled)
            return;
        ts_sme_say_none_free(placer, ts_sme_look_around(placer, range), range);
        TsZaSearch *search = ts_sme_look_around(placer, range);
        if (!pays) {
            spill(placer, range);
            ts_sme_say_spilled(placer, search, range, &best);
            return;
        }
        clear(placer, &best);
        ts_sme_say_cleared(placer, search, range, &best);
        tile = free_tile_for(placer, range);
    }
    TsZaSearch *search = ts_sme_look_around(placer, range);
    give_tile(placer, range, tile);
    ts_sme_say_placed(placer, search, range);
}

/* In memory, every tile operation that defines or only reads one of its values is dear. */
static gint64 cost_in_memory(const TsRanges *ranges, const TsRange *range, const guint32 *weights)
{
    gint64 cost = 0;
    TS_FOR_EACH_RANGE_VALUE (value, ranges, range) {
        if (ts_mlir_is_tile_op(value->op) && value->op->opcode != TS_MLIR_COPY_TILE)
            cost += weights[value->op->id];
        TS_FOR_EACH_USE (use, value)
            if (ts_mlir_is_tile_op(use->op) && !ts_mlir_tile_result(use->op))
                cost += weights[use->op->id];
    }
    return cost;
}

/* A copy that a loop only reads needs no tile as long as its source has one. */
static gboolean can_read_source(const TsRanges *ranges, const TsRange *range)
{
    const TsOp *op = range->first->op;
    if (range->n_values > 1 || range->is_spilled || op->opcode != TS_MLIR_COPY_TILE)
        return FALSE;
    const TsRange *source = ts_range_of(ranges, op->operands->value);
    return !source->is_spilled && ts_range_holds(source, range->start);
}

/* The sort is stable, so ranges of one width stay in the order of their starts. */
static int widest_first(gconstpointer a, gconstpointer b)
{
    return (int)ts_sme_width(*(TsRange *const *)b) - (int)ts_sme_width(*(TsRange *const *)a);
}

guint32 ts_sme_place(TsRanges *ranges, const guint32 *weights, gboolean is_rehearsal)
{
    ts_run_begin_phase(ranges->run, &ts_sme_phase_place);
    g_autoptr(TsArena) arena = ts_arena_new();
    TsPlacer placer = {
        .run = ranges->run,
        .ranges = ranges,
        .costs = TS_NEW(arena, gint64, ranges->sorted->len),
        .next_slot = TS_ZA_FIRST_SLOT,
        .arena = arena,
    };
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_extend(queue, ranges->sorted, NULL, NULL);
    for (guint i = 0; i < queue->len; i++)
        placer.costs[i] = cost_in_memory(ranges, g_ptr_array_index(queue, i), weights);
    g_ptr_array_sort(queue, widest_first);

    for (guint round = 0; round <= SECOND_CHANCES; round++) {
        for (guint i = 0; i < queue->len; i++) {
            TsRange *range = g_ptr_array_index(queue, i);
            if (!range->reg && !(is_rehearsal && can_read_source(ranges, range)))
                place(&placer, range);
        }
    }
    ts_sme_look_away(&placer);
    return placer.next_slot;
}
