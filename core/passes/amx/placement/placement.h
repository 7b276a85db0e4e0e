/* The state that the phases of LLVM's placement share. */
#pragma once

#include "core/passes/amx/amx.h"

/* A place for a load: after `op`. Its position is the one that LLVM remembers for it. */
typedef struct {
    TsOp *op;
    guint32 position;
} TsAmxPoint;

typedef struct {
    TsOp *top, *last_call, *first_amx;
    TsAmxPoint last_shape;       /* Its operation is NULL unless this is a shape block. */
    const TsOp *amx_before;      /* Marks it after_amx: a tile instruction that can run earlier. */
    const TsBlock *shapes_ahead; /* Marks it forbidden: a shape block that it leads to. */
    gboolean needs_config;
} TsAmxBlockInfo;

typedef enum {
    TS_AMX_TRACED = 1 << 0,
    TS_AMX_IS_SHAPE = 1 << 1,
    TS_AMX_PROPOSED = 1 << 2, /* The point after it has been a candidate. */
    TS_AMX_FINAL = 1 << 3,
} TsAmxMarks;

typedef struct {
    TsRun *run;
    TsFunction *function;
    const TsDominators *dominators;
    TsAmxBlockInfo *blocks; /* By id. */
    guint8 *marks;          /* By operation id. */
    GArray *candidates;     /* Of TsAmxPoint. */
    GPtrArray *finals;      /* The operations that loads will follow. */
} TsAmxPlacement;

static inline TsAmxBlockInfo *ts_amx_info(const TsAmxPlacement *placement, const TsBlock *block)
{
    return &placement->blocks[block->id];
}

extern const TsTag ts_amx_candidate;

/* A configuration must be loaded when the block starts. */
void ts_amx_mark_need(TsAmxPlacement *placement, const TsBlock *block);
/* Makes the point after `op` a candidate. FALSE if it has been one before. */
gboolean ts_amx_propose(TsAmxPlacement *placement, TsOp *op);
/* The point after `op` gets a load. FALSE if it has one coming already. */
gboolean ts_amx_settle(TsAmxPlacement *placement, TsOp *op);

/* The phases, in order. Those that can reject the function return FALSE if they do. */
void ts_amx_scan(TsAmxPlacement *placement);
void ts_amx_propagate(TsAmxPlacement *placement);
gboolean ts_amx_hoist_shapes(TsAmxPlacement *placement);
void ts_amx_forbid(TsAmxPlacement *placement);
gboolean ts_amx_sink_candidates(TsAmxPlacement *placement);
/* Takes the place of the last two when sinking is switched off. */
gboolean ts_amx_dominate(TsAmxPlacement *placement);
