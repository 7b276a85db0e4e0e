/* The tiles of ZA, and what the allocator tells the picture of them.
 *
 * During LLVM's scan, the facts of core/passes/scan/scan.h say who holds, has parked in or has
 * reserved each tile, and give `used`. The improved rules state TS_SCAN_FACT_HOLDER for the ranges
 * that overlap the one being placed. At all other steps, use TS_FACT_REGISTER. */
#pragma once

#include "core/passes/scan/scan.h"

#define TS_ZA_UNITS 16
#define TS_ZA_TILES 31
#define TS_ZA_FIRST_SLOT 16 /* IDs from here on mean "in memory". */

/* ZA0.B, ZA0.H, ZA1.H, ZA0.S and so on. Bit u of `units` stands for ZAu.Q. */
extern const TsRegister ts_za_tiles[TS_ZA_TILES];

/* A width is a number of units: 16, 8, 4, 2 or 1. It equals the lanes of the tile's type. */
static inline guint ts_za_count(guint width)
{
    return TS_ZA_UNITS / width;
}

static inline const TsRegister *ts_za_tile(guint width, guint id)
{
    return &ts_za_tiles[ts_za_count(width) - 1 + id];
}

guint ts_za_width(const TsRegister *tile);
guint ts_za_id(const TsRegister *tile);
/* The first tile of that width that has none of the units `used`, or NULL. */
const TsRegister *ts_za_lowest_free(guint width, guint32 used);
/* Units as LLVM writes them, with ZA0.Q in the highest of 16 bits. */
guint32 ts_za_mask(guint32 units);

/* A tile of the right width that was looked at. */
typedef struct {
    const TsRegister *tile;
    gboolean is_free;
    /* If it is not free, the first range in the way and that range's tile. Both are NULL for a
     * tile that LLVM has marked as used although nobody holds it. */
    const TsValue *blocker;
    const TsRegister *blocker_tile;
    gboolean is_reserved; /* The blocker is parked, but overlaps the range later. */
} TsZaTrial;

/* The search for one range's tile. */
typedef struct {
    const TsValue *range;
    guint width;
    guint32 used;             /* The units that it could not have. */
    const TsRegister *chosen; /* NULL if none is free. Those before it were tried and failed. */
    const TsValue *victim;    /* The range that is spilled in this step, or NULL. */
    guint n_trials;
    TsZaTrial trials[]; /* By id: every tile of this width. */
} TsZaSearch;

/* NULL unless the step takes a tile, finds none free, or spills. */
const TsZaSearch *ts_za_search_of(const TsStep *step);
