/* The linear scan, without its two choices: which register, and which victim.
 *
 *     g_autoptr(TsScan) scan = ts_scan_new(ranges, flags, first_slot);
 *     for (TsRange *range; (range = ts_scan_next(scan));) {
 *         ...look at scan->used, scan->active and scan->reserved...
 *         ts_scan_spill(scan, victim);   TS_STEP(...);     if need be; may be `range` itself
 *         ts_scan_take(scan, reg);       TS_STEP(...);     unless `range` was spilled
 *     }
 *
 * ts_scan_next() releases, parks, wakes and reserves, and takes the steps for that. The caller
 * takes those of its own choices. */
#pragma once

#include "core/passes/scan/ranges.h"

/* For the caller's TsPhase and TsReasons. Its pseudocode must have the lines of this one. */
extern const char ts_scan_pseudocode[];
extern const TsTag *const ts_scan_lists[];
extern const TsTag ts_scan_list_active, ts_scan_list_parked, ts_scan_list_spilled;

enum {
    TS_SCAN_LINE_RELEASE = 2,
    TS_SCAN_LINE_PARK,
    TS_SCAN_LINE_WAKE,
    TS_SCAN_LINE_RESERVE,
    TS_SCAN_LINE_TAKE,
    TS_SCAN_LINE_NONE_FREE,
    TS_SCAN_LINE_SPILL,
};

/* Facts for hardware pictures. A range is given as its leader. They all end with the scan. */
enum {
    TS_SCAN_FACT_USED = TS_FACT_FIRST_PRIVATE, /* Nothing: scan->used, as a number. */
    TS_SCAN_FACT_HOLDER,   /* Register: many active ranges; more than one is a fault. */
    TS_SCAN_FACT_PARKED,   /* Register: many ranges that are in a hole. */
    TS_SCAN_FACT_RESERVER, /* Register: the first parked range that overlaps the current one. */
    TS_SCAN_FIRST_FREE_FACT,
};

typedef enum {
    TS_SCAN_RELEASE_FLIPS = 1 << 0, /* MLIR's fault: `used ^= units` in place of clearing them. */
    TS_SCAN_KEEP_IN_HOLES = 1 << 1, /* A range holds its register from its start to its end. */
    TS_SCAN_KEEP_FOREVER = 1 << 2,  /* No register is ever released. */
} TsScanFlags;

typedef struct {
    TsRun *run;
    TsRanges *ranges;
    TsRange *current;
    guint32 used;        /* The TsRegister.units that `current` cannot have. */
    GPtrArray *active;   /* The ranges that hold their registers here, in order of joining. */
    GPtrArray *reserved; /* The parked ranges that overlap `current`, in order of parking. */
    guint32 n_spills;
    /* Private. */
    TsScanFlags flags;
    guint32 first_slot, n_parkings, next_alarm;
    guint32 drift;               /* The bits of `used` that are known to be untrue. */
    struct TsScanEntry *entries; /* By range. */
    struct TsScanEntry **alarms; /* By point. */
    struct TsScanVisit **visits; /* By block. */
    GPtrArray *moved;
    TsArena *arena;
} TsScan;

/* `ranges` must be finished. A range that the caller has already spilled is passed over. */
TsScan *ts_scan_new(TsRanges *ranges, TsScanFlags flags, guint32 first_slot);
void ts_scan_free(TsScan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsScan, ts_scan_free)

/* Moves on to the start of the next range and returns it; NULL at the end. */
TsRange *ts_scan_next(TsScan *scan);
/* Gives `reg` to the current range. */
void ts_scan_take(TsScan *scan, const TsRegister *reg);
/* Gives the next slot to the current range, or to an active or reserved one, for its whole life. */
void ts_scan_spill(TsScan *scan, TsRange *victim);

/* The active ranges, then the reserved ones; NULL past the last. */
TsRange *ts_scan_candidate(const TsScan *scan, guint index);
/* The first candidate whose register shares a unit with `reg`, or NULL. */
TsRange *ts_scan_blocker(const TsScan *scan, const TsRegister *reg);
