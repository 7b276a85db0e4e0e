/* The linear scan: walk through the ranges by start, keeping track of who holds which register.
 *
 *     point   0 1 2 3 4 5 6 7
 *     %a      ===== . . . ===     parked at 3, woken at 6
 *     %b            ===           fits into the hole, and borrows the register of %a
 *     %c                =====     outlasts the hole, so that register is reserved
 *
 * Mirrors allocateTilesToLiveRanges() in MLIR's TileAllocation.cpp, with the same results. That
 * goes through all parked ranges at every start, which is quadratic. Here a parked range sets an
 * alarm for the point where it resumes, and each block lists the ranges that come back to it. */
#include "core/passes/scan/scan-steps.h"

typedef struct TsScanEntry {
    TsRange *range;
    struct TsScanEntry *next_alarm;
    guint32 live_until; /* While active: the end of the interval that it is in. */
    guint32 parking;    /* While parked: its place in the order of parking, from 1. */
    gboolean is_reserved;
} Entry;

/* An interval, other than its first, of a range that has a register. Registers are few, so few
 * ranges come back to any one block. */
typedef struct TsScanVisit {
    Entry *entry;
    guint32 start, end;
    struct TsScanVisit *next;
} Visit;

static Entry *entry_of(const TsScan *scan, const TsRange *range)
{
    return &scan->entries[range->index];
}

TsScan *ts_scan_new(TsRanges *ranges, TsScanFlags flags, guint32 first_slot)
{
    TsScan *scan = g_new0(TsScan, 1);
    scan->run = ranges->run;
    scan->ranges = ranges;
    scan->flags = flags;
    scan->first_slot = first_slot;
    scan->active = g_ptr_array_new();
    scan->reserved = g_ptr_array_new();
    scan->moved = g_ptr_array_new();
    scan->arena = ts_arena_new();
    scan->entries = TS_NEW(scan->arena, Entry, ranges->sorted->len);
    scan->alarms = TS_NEW(scan->arena, Entry *, ranges->points->len);
    scan->visits = TS_NEW(scan->arena, Visit *, scan->run->function->blocks->len);
    for (guint i = 0; i < ranges->sorted->len; i++)
        scan->entries[i].range = g_ptr_array_index(ranges->sorted, i);
    return scan;
}

void ts_scan_free(TsScan *scan)
{
    g_ptr_array_unref(scan->active);
    g_ptr_array_unref(scan->reserved);
    g_ptr_array_unref(scan->moved);
    ts_arena_free(scan->arena);
    g_free(scan);
}

/* The mask and the lists */

static void set_used(TsScan *scan, guint32 used)
{
    scan->used = used;
    TS_FACT_SET(scan->run, TS_SCAN_FACT_USED, TS_NOTHING, TS_NUMBER(used));
}

static guint32 held_units(const TsScan *scan)
{
    guint32 units = 0;
    const TsRange *range;
    for (guint i = 0; (range = ts_scan_candidate(scan, i)); i++)
        units |= range->reg->units;
    return units;
}

/* Call it once the register's range has left the lists. */
static void give_back(TsScan *scan, const TsRegister *reg)
{
    set_used(scan,
             scan->flags & TS_SCAN_RELEASE_FLIPS ? scan->used ^ reg->units : held_units(scan));
}

static void state_membership(TsRun *run, TsChange change, const TsRange *range, const TsTag *list)
{
    guint kind = list == &ts_scan_list_active ? TS_SCAN_FACT_HOLDER : TS_SCAN_FACT_PARKED;
    TS_FACT_CHANGE(run, change, TS_FACT_MEMBER, TS_TAG(list), ts_range_ref(range));
    TS_FACT_CHANGE(run, change, kind, TS_REGISTER(range->reg), ts_range_ref(range));
}

static void activate(TsScan *scan, TsRange *range)
{
    g_ptr_array_add(scan->active, range);
    state_membership(scan->run, TS_CHANGE_ADD, range, &ts_scan_list_active);
    set_used(scan, scan->used | range->reg->units);
}

static void deactivate(TsScan *scan, TsRange *range)
{
    g_ptr_array_remove(scan->active, range);
    state_membership(scan->run, TS_CHANGE_REMOVE, range, &ts_scan_list_active);
    give_back(scan, range->reg);
}

static void set_alarm(TsScan *scan, Entry *entry, guint32 point)
{
    entry->next_alarm = scan->alarms[point];
    scan->alarms[point] = entry;
}

static void unpark(TsScan *scan, Entry *entry)
{
    entry->parking = 0;
    state_membership(scan->run, TS_CHANGE_REMOVE, entry->range, &ts_scan_list_parked);
}

static int compare_parkings(gconstpointer a, gconstpointer b, gpointer scan)
{
    guint32 left = entry_of(scan, *(TsRange *const *)a)->parking;
    guint32 right = entry_of(scan, *(TsRange *const *)b)->parking;
    return (left > right) - (left < right);
}

static void sort_by_parking(TsScan *scan, GPtrArray *ranges)
{
    if (ranges->len > 1)
        g_ptr_array_sort_with_data(ranges, compare_parkings, scan);
}

/* Steps */

/* One step about the ranges in `moved`, which it empties. */
static void report_moved(TsScan *scan, const TsReason *reason)
{
    TsRun *run = scan->run;
    if (run->recording && scan->moved->len > 0) {
        TsRef *registers = TS_NEW(run->arena, TsRef, scan->moved->len);
        for (guint i = 0; i < scan->moved->len; i++)
            registers[i] = TS_REGISTER(((TsRange *)g_ptr_array_index(scan->moved, i))->reg);
        guint32 point = scan->current->start;
        TS_STEP(run, reason, ts_range_list(run, scan->moved), TS_LIST(registers, scan->moved->len),
                ts_range_ref(scan->current), TS_NUMBER(point),
                TS_OP(ts_ranges_op_at(scan->ranges, point)));
    }
    g_ptr_array_set_size(scan->moved, 0);
}

/* Says so when flipping bits has made the mask newly untrue. `reg` was the last to do that. */
static void report_drift(TsScan *scan, const TsRegister *reg)
{
    guint32 drift = scan->used ^ held_units(scan), fresh = drift & ~scan->drift;
    scan->drift = drift;
    if (!fresh || !reg)
        return;
    TsRef place = TS_OP(ts_ranges_op_at(scan->ranges, scan->current->start));
    const TsRange *holder = ts_scan_blocker(scan, &(TsRegister){.units = fresh});
    if (holder)
        TS_STEP(scan->run, &ts_scan_freed_while_held, TS_REGISTER(holder->reg),
                ts_range_ref(holder), place);
    else
        TS_STEP(scan->run, &ts_scan_lost, TS_REGISTER(reg), place);
}

/* Which of the registers of `ranges` is to blame for bits of the mask that are newly untrue. */
static const TsRegister *find_drift(const TsScan *scan, const GPtrArray *ranges)
{
    guint32 fresh = (scan->used ^ held_units(scan)) & ~scan->drift;
    for (guint i = 0; fresh && i < ranges->len; i++) {
        const TsRange *range = g_ptr_array_index(ranges, i);
        if (range->reg->units & fresh)
            return range->reg;
    }
    return NULL;
}

/* Gives back the registers of the active ranges in `moved`. */
static void deactivate_moved(TsScan *scan, const TsReason *reason)
{
    if (scan->moved->len == 0)
        return;
    for (guint i = 0; i < scan->moved->len; i++)
        deactivate(scan, g_ptr_array_index(scan->moved, i));
    const TsRegister *culprit = find_drift(scan, scan->moved);
    report_moved(scan, reason);
    report_drift(scan, culprit);
}

/* Moving on to the next range */

static void release_ended(TsScan *scan, guint32 point)
{
    for (guint i = 0; i < scan->active->len; i++) {
        TsRange *range = g_ptr_array_index(scan->active, i);
        if (range->end <= point)
            g_ptr_array_add(scan->moved, range);
    }
    deactivate_moved(scan, &ts_scan_released);
}

static void park_in_holes(TsScan *scan, guint32 point)
{
    for (guint i = 0; i < scan->active->len; i++) {
        TsRange *range = g_ptr_array_index(scan->active, i);
        Entry *entry = entry_of(scan, range);
        if (point < entry->live_until)
            continue;
        const TsInterval *next = ts_intervals_after(range->intervals, point);
        if (next->start <= point) {
            entry->live_until = next->end;
            continue;
        }
        entry->parking = ++scan->n_parkings;
        set_alarm(scan, entry, next->start);
        state_membership(scan->run, TS_CHANGE_ADD, range, &ts_scan_list_parked);
        g_ptr_array_add(scan->moved, range);
    }
    deactivate_moved(scan, &ts_scan_parked);
}

/* Since its alarm went off, the range may have ended, or have gone into a further hole. */
static void answer_alarm(TsScan *scan, Entry *entry, guint32 point)
{
    const TsInterval *next = ts_intervals_after(entry->range->intervals, point);
    if (!next)
        unpark(scan, entry);
    else if (next->start > point)
        set_alarm(scan, entry, next->start);
    else
        g_ptr_array_add(scan->moved, entry->range);
}

static void wake_resumed(TsScan *scan, guint32 point)
{
    for (; scan->next_alarm <= point; scan->next_alarm++) {
        for (Entry *entry = scan->alarms[scan->next_alarm], *next; entry; entry = next) {
            next = entry->next_alarm;
            if (entry->parking)
                answer_alarm(scan, entry, point);
        }
    }
    sort_by_parking(scan, scan->moved);
    for (guint i = 0; i < scan->moved->len; i++) {
        TsRange *range = g_ptr_array_index(scan->moved, i);
        unpark(scan, entry_of(scan, range));
        activate(scan, range);
    }
    report_moved(scan, &ts_scan_woken);
}

static void find_parked_overlaps(TsScan *scan, const TsInterval *interval)
{
    for (Visit **link = &scan->visits[interval->block]; *link;) {
        Visit *visit = *link;
        Entry *entry = visit->entry;
        if (entry->range->is_spilled || visit->end <= scan->current->start) {
            *link = visit->next;
            continue;
        }
        if (entry->parking && !entry->is_reserved && visit->start < interval->end &&
            interval->start < visit->end) {
            entry->is_reserved = TRUE;
            g_ptr_array_add(scan->reserved, entry->range);
        }
        link = &visit->next;
    }
}

static void reserve_overlapping(TsScan *scan)
{
    TS_FOR_EACH_INTERVAL (interval, scan->current->intervals)
        find_parked_overlaps(scan, interval);
    sort_by_parking(scan, scan->reserved);

    /* Thousands may be reserved. The step names only those that add to the reserved units. */
    guint32 units = 0;
    for (guint i = 0; i < scan->reserved->len; i++) {
        TsRange *range = g_ptr_array_index(scan->reserved, i);
        if (range->reg->units & ~units) {
            units |= range->reg->units;
            g_ptr_array_add(scan->moved, range);
            TS_FACT_SET(scan->run, TS_SCAN_FACT_RESERVER, TS_REGISTER(range->reg),
                        ts_range_ref(range));
        }
    }
    if (units)
        set_used(scan, scan->used | units);
    report_moved(scan, &ts_scan_reserved);
}

static void end_reservation(TsScan *scan, const TsRange *range)
{
    entry_of(scan, range)->is_reserved = FALSE;
    TS_FACT_CLEAR(scan->run, TS_SCAN_FACT_RESERVER, TS_REGISTER(range->reg));
    give_back(scan, range->reg);
}

static void end_reservations(TsScan *scan)
{
    if (scan->reserved->len == 0)
        return;
    g_ptr_array_extend(scan->moved, scan->reserved, NULL, NULL);
    g_ptr_array_set_size(scan->reserved, 0);
    for (guint i = 0; i < scan->moved->len; i++)
        end_reservation(scan, g_ptr_array_index(scan->moved, i));
    report_drift(scan, find_drift(scan, scan->moved));
    g_ptr_array_set_size(scan->moved, 0);
}

static void end_facts(TsScan *scan)
{
    for (guint i = 0; i < scan->ranges->sorted->len; i++)
        if (scan->entries[i].parking)
            unpark(scan, &scan->entries[i]);
    for (guint i = 0; i < scan->active->len; i++)
        state_membership(scan->run, TS_CHANGE_REMOVE, g_ptr_array_index(scan->active, i),
                         &ts_scan_list_active);
    TS_FACT_CLEAR(scan->run, TS_SCAN_FACT_USED, TS_NOTHING);
}

TsRange *ts_scan_next(TsScan *scan)
{
    end_reservations(scan);
    const GPtrArray *sorted = scan->ranges->sorted;
    guint index = scan->current ? scan->current->index + 1 : 0;
    while (index < sorted->len && scan->entries[index].range->is_spilled)
        index++;
    if (index == sorted->len) {
        end_facts(scan);
        return NULL;
    }

    scan->current = ts_ranges_step(scan->ranges, index);
    guint32 point = scan->current->start;
    if (scan->flags & TS_SCAN_KEEP_FOREVER)
        return scan->current;
    release_ended(scan, point);
    if (scan->flags & TS_SCAN_KEEP_IN_HOLES)
        return scan->current;
    park_in_holes(scan, point);
    wake_resumed(scan, point);
    reserve_overlapping(scan);
    return scan->current;
}

/* The caller's choices */

void ts_scan_take(TsScan *scan, const TsRegister *reg)
{
    TsRange *range = scan->current;
    ts_range_set_register(scan->run, range, reg);
    activate(scan, range);
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        if (interval->start == range->start)
            continue;
        Visit *visit = TS_NEW(scan->arena, Visit, 1);
        *visit = (Visit){entry_of(scan, range), interval->start, interval->end,
                         scan->visits[interval->block]};
        scan->visits[interval->block] = visit;
    }
}

void ts_scan_spill(TsScan *scan, TsRange *victim)
{
    if (entry_of(scan, victim)->is_reserved) {
        g_ptr_array_remove(scan->reserved, victim);
        unpark(scan, entry_of(scan, victim));
        end_reservation(scan, victim);
    } else if (victim != scan->current) {
        deactivate(scan, victim);
    }
    ts_range_set_slot(scan->run, victim, scan->first_slot + scan->n_spills++);
    TS_FACT_ADD(scan->run, TS_FACT_MEMBER, TS_TAG(&ts_scan_list_spilled), ts_range_ref(victim));
}

TsRange *ts_scan_candidate(const TsScan *scan, guint index)
{
    if (index < scan->active->len)
        return g_ptr_array_index(scan->active, index);
    index -= scan->active->len;
    return index < scan->reserved->len ? g_ptr_array_index(scan->reserved, index) : NULL;
}

TsRange *ts_scan_blocker(const TsScan *scan, const TsRegister *reg)
{
    TsRange *range;
    for (guint i = 0; (range = ts_scan_candidate(scan, i)); i++)
        if (range->reg->units & reg->units)
            break;
    return range;
}
