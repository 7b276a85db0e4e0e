/* Shapes as the register allocator compares them, and the phases that use them. Private to this
 * folder. */
#pragma once

#include "core/passes/amx/notions.h"
#include "core/passes/amx/registers/tmm.h"

/* Two dimensions are the same if they are the same value or equal constants. */
typedef struct {
    const TsValue *value; /* NULL for a constant. */
    gint64 number;        /* The constant, or what the value is divided by. */
} TsTmmDimension;

typedef struct {
    TsTmmDimension rows, bytes;
    const TsValue *tile; /* The first that has it. */
} TsTmmShape;

TsTmmShape ts_tmm_shape_of(const TsFunction *function, const TsAmxShape *shapes,
                           const TsOp *definition);
gboolean ts_tmm_same_shape(const TsTmmShape *a, const TsTmmShape *b);
TsRef ts_tmm_dimension_ref(TsRun *run, TsTmmDimension dimension);
/* Binds a register to a shape, in the facts. */
void ts_tmm_state_shape(TsRun *run, guint reg, const TsTmmShape *shape);

#define TS_TMM_NO_SHAPE G_MAXUINT8

/* The different shapes of a function. A ninth cannot have a register, so it ends the count. */
typedef struct {
    TsTmmShape shapes[TS_TMM_COUNT];
    guint length;
    const TsValue *ninth; /* The first tile whose shape found no room, or NULL. */
    guint8 *of_value;     /* By id: an index into `shapes`, or TS_TMM_NO_SHAPE. */
} TsTmmShapes;

/* A phi or a copy has the shape of one of its inputs. */
TsTmmShapes *ts_tmm_shapes_new(const TsFunction *function);
void ts_tmm_shapes_free(TsTmmShapes *shapes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTmmShapes, ts_tmm_shapes_free)

/* The shape of each register, or NULL while it has none. */
typedef struct {
    const TsTmmShape *shapes[TS_TMM_COUNT];
} TsTmmBinding;

/* ranges.c. NULL, after a step that says so, if they are too large to show. */
TsRanges *ts_tmm_find_ranges(TsRun *run, const TsTmmShapes *shapes);
/* assign.c */
TsTmmBinding ts_tmm_assign(TsRanges *ranges, const TsTmmShapes *shapes);
/* fill.c */
void ts_tmm_fill_block(TsRun *run, const TsTmmBinding *binding);
/* local.c */
void ts_tmm_fill_each_block(TsRun *run);
/* release.c */
void ts_tmm_release(TsRun *run, gboolean managed);
