/* What the files of the -O0 pass share. */
#pragma once

#include "core/formats/mir/mir.h"
#include "core/passes/amx/notions.h"

/* What is known about a tile. */
typedef struct {
    guint slot;
    gboolean has_slot;
    gboolean feeds_phi;    /* Then it is spilled, wherever its uses are. */
    const TsOp *shaped_by; /* Saves following a chain of copies twice. */
    /* For the result of a PHI, once its conversion has begun: the PHIs that replace it. */
    TsOp *rows, *width, *address;
} TsFastTile;

typedef struct {
    TsRun *run;
    TsFunction *function;
    gboolean is_improved;
    TsMirEditor editor;
    GArray *tiles;       /* By value id. */
    TsOp **tops;         /* By block id: its last PHI or its label, once that has been asked for. */
    GPtrArray *far_uses; /* Of the tile at hand, as operations in text order. */
    guint config_slot;
    guint n_loads, n_spills, n_reloads;
} TsFast;

/* memory.c */

/* Valid until the next call. */
TsFastTile *ts_fast_tile(TsFast *fast, const TsValue *tile);
guint ts_fast_slot(TsFast *fast, const TsValue *tile);
/* The operation below which the block's own instructions start. */
TsOp *ts_fast_top(TsFast *fast, const TsBlock *block);
/* Each inserts a stride and its instruction after `anchor`, and returns the latter. A reload that
 * has a `replaced` takes over that value's uses, and erases its definition. */
TsOp *ts_fast_spill(TsFast *fast, TsValue *tile, TsOp *anchor);
TsOp *ts_fast_reload(TsFast *fast, TsMirReload reload, TsOp *anchor, const TsOp *cause);

/* phis.c */

void ts_fast_shortcut_phis(TsFast *fast, TsBlock *block);
/* FALSE if it rejects the function. */
gboolean ts_fast_convert_phis(TsFast *fast, TsBlock *block);

/* walk.c */

void ts_fast_walk(TsFast *fast, TsBlock *block);

/* check.c, for TsPass.check */

void ts_fast_check(TsRun *run, const TsSnapshot *input, const TsFunction *result);
