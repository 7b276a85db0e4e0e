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

/* Choosing a free tile */

static guint32 units_of(TsTileSet tiles)
{
    guint32 units = 0;
    TS_FOR_EACH_TILE (tile, tiles)
        units |= tile->units;
    return units;
}

static const TsRegister *tightest_tile(guint width, guint32 used)
{
    const TsRegister *best = NULL;
    guint least_room = G_MAXUINT;
    for (guint id = 0; id < ts_za_count(width) && least_room > width; id++) {
        const TsRegister *tile = ts_za_tile(width, id);
        guint room = tile->units & used ? G_MAXUINT : ts_sme_room_around(width, id, used);
        if (room < least_room) {
            best = tile;
            least_room = room;
        }
    }
    return best;
}

/* Making room */

/* The units that a range may not have if it is to leave `tile`. What the other blockers of that
 * tile vacate is of no use to it: those that are live with it lie inside the tile. */
static guint32 closed_to(const TsPlacer *placer, const TsRange *range, const TsRegister *tile)
{
    if (range->intervals->length > MAX_SHIFTED_INTERVALS)
        return G_MAXUINT32;
    TsTileSet held = ts_timetable_held_during(placer->timetable, range);
    return units_of(held & ~ts_tile_bit(range->reg)) | tile->units;
}

/* Keeps the dearest first, as they have first pick of the other tiles. FALSE if this one is too
 * many, or has nowhere to go and costs `limit` by itself. */
static gboolean add_blocker(const TsPlacer *placer, TsClearance *clearance, TsRange *range,
                            gint64 limit)
{
    TsBlocker *blockers = clearance->blockers;
    for (guint i = 0; i < clearance->n_blockers; i++)
        if (blockers[i].range == range)
            return TRUE;
    if (clearance->n_blockers == TS_SME_MAX_BLOCKERS)
        return FALSE;
    gint64 cost = placer->costs[range->index];
    if (cost >= limit &&
        !tightest_tile(ts_za_width(range->reg), closed_to(placer, range, clearance->tile)))
        return FALSE;
    guint place = clearance->n_blockers++;
    for (; place > 0 && placer->costs[blockers[place - 1].range->index] < cost; place--)
        blockers[place] = blockers[place - 1];
    blockers[place].range = range;
    return TRUE;
}

static gboolean find_blockers(const TsPlacer *placer, const TsRange *range, TsTileSet in_the_way,
                              TsClearance *clearance, gint64 limit)
{
    TS_FOR_EACH_TILE (tile, in_the_way) {
        if (!(tile->units & clearance->tile->units))
            continue;
        TsMeeting meeting = ts_meeting_start(range, tile);
        while (ts_timetable_next_meeting(placer->timetable, &meeting))
            if (!add_blocker(placer, clearance, meeting.holder, limit))
                return FALSE;
    }
    return TRUE;
}

/* Another tile for a blocker, once the dearer ones have theirs; or NULL. */
static const TsRegister *find_refuge(const TsPlacer *placer, const TsClearance *clearance,
                                     guint index)
{
    const TsRange *range = clearance->blockers[index].range;
    guint32 closed = closed_to(placer, range, clearance->tile), point;
    for (const TsBlocker *other = clearance->blockers; other->range != range; other++)
        if (other->refuge && (other->refuge->units & ~closed) &&
            ts_intervals_overlap(range->intervals, other->range->intervals, &point))
            closed |= other->refuge->units;
    return tightest_tile(ts_za_width(range->reg), closed);
}

/* Finds the refuges and the price. FALSE as soon as spills bring that to `limit`. */
static gboolean price_clearance(const TsPlacer *placer, TsClearance *clearance, gint64 limit)
{
    for (guint i = 0; i < clearance->n_blockers; i++) {
        clearance->blockers[i].refuge = find_refuge(placer, clearance, i);
        if (clearance->blockers[i].refuge)
            continue;
        clearance->n_spills++;
        clearance->price += placer->costs[clearance->blockers[i].range->index];
        if (clearance->price >= limit)
            return FALSE;
    }
    return TRUE;
}

static gboolean only_shifts(const TsClearance *clearance)
{
    return clearance->tile && clearance->n_spills == 0;
}

/* It has no tile if every one has too many blockers, or spills for `limit` or more. */
static TsClearance cheapest_clearance(const TsPlacer *placer, const TsRange *range,
                                      TsTileSet in_the_way, gint64 limit)
{
    TsClearance best = {.price = limit};
    guint width = ts_sme_width(range);
    for (guint id = 0; id < ts_za_count(width) && !only_shifts(&best); id++) {
        TsClearance clearance = {.tile = ts_za_tile(width, id)};
        if (find_blockers(placer, range, in_the_way, &clearance, best.price) &&
            price_clearance(placer, &clearance, best.price))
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
    ts_range_set_register(placer->run, range, tile);
    ts_timetable_occupy(placer->timetable, range);
}

static void spill(TsPlacer *placer, TsRange *range)
{
    ts_range_set_slot(placer->run, range, range->slot ? range->slot : placer->next_slot++);
    TS_FACT_ADD(placer->run, TS_FACT_MEMBER, TS_TAG(&ts_scan_list_spilled), ts_range_ref(range));
}

static void clear(TsPlacer *placer, const TsClearance *clearance)
{
    for (guint i = 0; i < clearance->n_blockers; i++)
        ts_timetable_vacate(placer->timetable, clearance->blockers[i].range);
    for (guint i = 0; i < clearance->n_blockers; i++) {
        if (clearance->blockers[i].refuge)
            give_tile(placer, clearance->blockers[i].range, clearance->blockers[i].refuge);
        else
            spill(placer, clearance->blockers[i].range);
    }
}

/* Clears a tile for a range that finds none free, or else spills the range and returns FALSE. */
static gboolean make_room(TsPlacer *placer, TsRange *range, TsTileSet in_the_way)
{
    gint64 cost = placer->costs[range->index];
    /* Only the step that spills the range wants to know a price that is too high. */
    gint64 limit = placer->run->recording && !range->is_spilled ? G_MAXINT64 : cost;
    TsClearance best = cheapest_clearance(placer, range, in_the_way, limit);
    gboolean pays = only_shifts(&best) || best.price < cost;
    if (!pays && range->is_spilled)
        return FALSE;
    ts_sme_say_none_free(placer, ts_sme_look_around(placer, range), range);
    TsZaSearch *search = ts_sme_look_around(placer, range);
    if (pays) {
        clear(placer, &best);
        ts_sme_say_cleared(placer, search, range, &best);
    } else {
        spill(placer, range);
        ts_sme_say_spilled(placer, search, range, &best);
    }
    return pays;
}

static void place(TsPlacer *placer, TsRange *range)
{
    TsTileSet in_the_way = ts_timetable_held_during(placer->timetable, range);
    const TsRegister *tile = tightest_tile(ts_sme_width(range), units_of(in_the_way));
    if (!tile) {
        if (!make_room(placer, range, in_the_way))
            return;
        in_the_way = ts_timetable_held_during(placer->timetable, range);
        tile = tightest_tile(ts_sme_width(range), units_of(in_the_way));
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
            if (ts_mlir_only_reads_tile(use->op))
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
    const TsRange *source = ts_range_of(ranges, ts_operands(op)->value);
    return !source->is_spilled && ts_intervals_hold(source->intervals, range->start);
}

/* Ranges of one width stay in the order of their starts. */
static GPtrArray *widest_first(const GPtrArray *ranges, const guint8 *widths)
{
    GPtrArray *queue = g_ptr_array_sized_new(ranges->len);
    for (guint width = TS_ZA_UNITS; width > 0; width /= 2)
        for (guint i = 0; i < ranges->len; i++)
            if (widths[i] == width)
                g_ptr_array_add(queue, g_ptr_array_index(ranges, i));
    return queue;
}

guint32 ts_sme_place(TsRanges *ranges, const guint32 *weights, TsPlanKind kind)
{
    ts_run_begin_phase(ranges->run, &ts_sme_phase_place);
    g_autofree gint64 *costs = g_new(gint64, ranges->sorted->len);
    g_autofree guint8 *widths = g_new(guint8, ranges->sorted->len);
    for (guint i = 0; i < ranges->sorted->len; i++) {
        const TsRange *range = ts_ranges_step(ranges, i);
        costs[i] = cost_in_memory(ranges, range, weights);
        widths[i] = ts_sme_width(range);
    }
    g_autoptr(GPtrArray) queue = widest_first(ranges->sorted, widths);
    g_autoptr(TsTimetable) timetable = ts_timetable_new(ranges);
    TsPlacer placer = {ranges->run, ranges, costs, timetable, .next_slot = TS_ZA_FIRST_SLOT};

    for (guint round = 0; round <= SECOND_CHANCES; round++) {
        for (guint i = 0; i < queue->len; i++) {
            TsRange *range = ts_array_step(queue, i);
            if (!range->reg && !(kind == TS_PLAN_REHEARSAL && can_read_source(ranges, range)))
                place(&placer, range);
        }
    }
    ts_sme_look_away(&placer);
    return placer.next_slot;
}
