/* Each point has the set of tiles that are held there. The points are the leaves of a binary tree
 * in which a node has the union of its two children, so a long interval takes few steps to ask
 * about, and a short one hardly leaves the leaves. */
#include "core/passes/sme/improved/timetable.h"

struct TsTimetable {
    const GPtrArray *ranges;
    gsize n_leaves;  /* A power of two. */
    TsTileSet *held; /* Node i has the children 2i and 2i + 1. Point p is node n_leaves + p. */
    /* By a tile's ID, then by point: the index of the range that holds it, if one does. Tiles with
     * the same ID overlap, so they are never held together. */
    guint32 *holders;
};

TsTimetable *ts_timetable_new(const TsRanges *ranges)
{
    gsize n_leaves = (gsize)1 << g_bit_storage(ranges->points->len);
    TsTimetable *timetable = g_new(TsTimetable, 1);
    *timetable = (TsTimetable){ranges->sorted, n_leaves, g_new0(TsTileSet, 2 * n_leaves),
                               g_new(guint32, TS_ZA_UNITS * n_leaves)};
    return timetable;
}

void ts_timetable_free(TsTimetable *timetable)
{
    g_free(timetable->held);
    g_free(timetable->holders);
    g_free(timetable);
}

static guint32 *holders_of(const TsTimetable *timetable, const TsRegister *tile)
{
    return timetable->holders + ts_za_id(tile) * timetable->n_leaves;
}

/* Makes the tile held through the interval if it was free, and free if it was held. */
static void flip(TsTimetable *timetable, const TsInterval *interval, const TsRegister *tile)
{
    TsTileSet *held = timetable->held;
    gsize first = timetable->n_leaves + interval->start;
    gsize last = timetable->n_leaves + interval->end - 1;
    for (gsize node = first; node <= last; node++)
        held[node] ^= ts_tile_bit(tile);
    for (gboolean changed = TRUE; changed && first > 1;) {
        changed = FALSE;
        first /= 2;
        last /= 2;
        for (gsize node = first; node <= last; node++) {
            TsTileSet below = held[2 * node] | held[2 * node + 1];
            changed |= held[node] != below;
            held[node] = below;
        }
    }
}

void ts_timetable_occupy(TsTimetable *timetable, const TsRange *range)
{
    guint32 *holders = holders_of(timetable, range->reg);
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        flip(timetable, interval, range->reg);
        for (guint32 point = interval->start; point < interval->end; point++)
            holders[point] = range->index;
    }
}

void ts_timetable_vacate(TsTimetable *timetable, const TsRange *range)
{
    TS_FOR_EACH_INTERVAL (interval, range->intervals)
        flip(timetable, interval, range->reg);
}

TsTileSet ts_timetable_held_at(const TsTimetable *timetable, guint32 point)
{
    return timetable->held[timetable->n_leaves + point];
}

TsTileSet ts_timetable_held_during(const TsTimetable *timetable, const TsRange *range)
{
    TsTileSet tiles = 0;
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        gsize first = timetable->n_leaves + interval->start;
        gsize end = timetable->n_leaves + interval->end;
        /* The two ends are taken, and the pairs between them are left to their parents. */
        for (; first < end; first = (first + 1) / 2, end /= 2)
            tiles |= timetable->held[first] | timetable->held[end - 1];
    }
    return tiles;
}

TsRange *ts_timetable_holder(const TsTimetable *timetable, const TsRegister *tile, guint32 point)
{
    return g_ptr_array_index(timetable->ranges, holders_of(timetable, tile)[point]);
}

/* The first point from `point` on at which the tile is held, or one that is not before `end`. */
static guint32 skip_free(const TsTimetable *timetable, TsTileSet tile, guint32 point, guint32 end)
{
    while (point < end && !(ts_timetable_held_at(timetable, point) & tile)) {
        guint32 length = 1;
        for (gsize node = timetable->n_leaves + point;
             node % 2 == 0 && !(timetable->held[node / 2] & tile); node /= 2)
            length *= 2;
        point += length;
    }
    return point;
}

gboolean ts_timetable_next_meeting(const TsTimetable *timetable, TsMeeting *meeting)
{
    guint32 from =
        meeting->holder ? ts_intervals_after(meeting->holder->intervals, meeting->point)->end : 0;
    for (; meeting->interval < meeting->end; meeting->interval++) {
        const TsInterval *interval = meeting->interval;
        meeting->point = skip_free(timetable, ts_tile_bit(meeting->tile),
                                   MAX(from, interval->start), interval->end);
        if (meeting->point < interval->end) {
            meeting->holder = ts_timetable_holder(timetable, meeting->tile, meeting->point);
            return TRUE;
        }
    }
    return FALSE;
}
