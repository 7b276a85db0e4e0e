/* Which range holds which tile of ZA at each point. Private to this folder. */
#pragma once

#include "core/passes/sme/za.h"

/* Bit i stands for ts_za_tiles[i]. */
typedef guint32 TsTileSet;

#define TS_FOR_EACH_TILE(tile, set)                                                                \
    for (const TsRegister *tile = ts_tiles_from((set), ts_za_tiles); tile;                         \
         tile = ts_tiles_from((set), tile + 1))

static inline TsTileSet ts_tile_bit(const TsRegister *tile)
{
    return 1U << (tile - ts_za_tiles);
}

/* The set's first tile that does not come before `tile`, or NULL. */
static inline const TsRegister *ts_tiles_from(TsTileSet set, const TsRegister *tile)
{
    set >>= tile - ts_za_tiles;
    return set ? tile + __builtin_ctz(set) : NULL;
}

typedef struct TsTimetable TsTimetable;

/* Empty, for ranges that are finished. */
TsTimetable *ts_timetable_new(const TsRanges *ranges);
void ts_timetable_free(TsTimetable *timetable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTimetable, ts_timetable_free)

/* Both go by `range->reg`. */
void ts_timetable_occupy(TsTimetable *timetable, const TsRange *range);
void ts_timetable_vacate(TsTimetable *timetable, const TsRange *range);

TsTileSet ts_timetable_held_at(const TsTimetable *timetable, guint32 point);
/* The tiles that are held at any point of `range`. */
TsTileSet ts_timetable_held_during(const TsTimetable *timetable, const TsRange *range);
/* Of a tile that is held at that point. */
TsRange *ts_timetable_holder(const TsTimetable *timetable, const TsRegister *tile, guint32 point);

/* Walks through the places at which a range meets the holders of a tile, in the order of their
 * points. A holder may come more than once. */
typedef struct {
    const TsRegister *tile;
    const TsInterval *interval, *end;
    TsRange *holder;
    guint32 point;
} TsMeeting;

static inline TsMeeting ts_meeting_start(const TsRange *range, const TsRegister *tile)
{
    return (TsMeeting){tile, range->intervals->items, ts_intervals_end(range->intervals), NULL, 0};
}

/* Sets `holder` and `point`, or returns FALSE. */
gboolean ts_timetable_next_meeting(const TsTimetable *timetable, TsMeeting *meeting);
