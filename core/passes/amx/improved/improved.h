/* The state that the phases of the improved rules share. */
#pragma once

#include "core/passes/amx/amx.h"

/* A run of instructions in one block, up to the next tile instruction, the call that may unwind, or
 * the block's end. One load at its end is as good as any inside it.
 *
 * Segments are numbered from 1 in preorder of the dominator tree. So of two that dominate a third,
 * the one with the lower number is above the other. */
typedef struct {
    TsBlock *block;
    TsOp *end;           /* A load would follow this; NULL if there is no room for one. */
    TsOp *landing;       /* Hoisted instructions follow this; NULL if the flags are always live. */
    guint32 landing_at;  /* The position of `landing` before anything moved. */
    guint32 last_below;  /* The last segment that it dominates. */
    const TsOp *tile;    /* The tile instruction that ends it, or NULL. */
    const TsOp *call;    /* The call that ends it, or NULL. */
    const TsOp *spoiler; /* The label, call or shape that spoils the configuration here, or NULL. */
} TsAmxSegment;

typedef struct {
    TsRun *run;
    TsFunction *function;
    const TsDominators *dominators;
    TsLoops *loops;
    TsArena *arena;
    GArray *segments;
    GPtrArray *ops;         /* The reachable ones, in the order of the segments. */
    guint32 *first_segment; /* By block id; 0 if it is unreachable. */
    /* By operation id. */
    guint32 *segment_after; /* The one that holds the point after it. */
    gboolean *flags_live;   /* After it. */
    TsOp **setter;          /* The comparison that only it reads, and that moves with it. */
    guint32 *target;        /* The segment that it is to move to, or 0. */
} TsAmxPlan;

static inline TsAmxSegment *ts_amx_segment(const TsAmxPlan *plan, guint32 number)
{
    return &g_array_index(plan->segments, TsAmxSegment, number);
}

static inline guint ts_amx_loop_depth(const TsAmxPlan *plan, const TsBlock *block)
{
    return plan->loops->depth[block->id];
}

extern const TsTag ts_amx_spoiled;
extern const TsPhase ts_amx_phase_spoil;

/* Whether the operation may move, together with its setter if it has one. */
gboolean ts_amx_can_travel(const TsAmxPlan *plan, const TsOp *op);
void ts_amx_follow_flags(TsAmxPlan *plan);

/* The phases, in order. */
void ts_amx_delay_casts(TsRun *run, const TsDominators *dominators);
void ts_amx_find_segments(TsAmxPlan *plan);
void ts_amx_choose_windows(TsAmxPlan *plan);
void ts_amx_hoist_chains(TsAmxPlan *plan);
/* Inserts the loads, and returns their cost. */
gint64 ts_amx_cut(TsAmxPlan *plan);
