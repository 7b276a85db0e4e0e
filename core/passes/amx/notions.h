/* What the AMX passes need to know about an instruction, whether it is written in MIR or in
 * LLVM IR. Everything else in this folder is written once, in these terms. */
#pragma once

#include "core/trace/run.h"

/* LLVM IR has no instructions for these, so they are comments. */
#define TS_AMX_LOAD_COMMENT "ldtilecfg"
#define TS_AMX_RELEASE_COMMENT "tilerelease"

typedef enum {
    TS_AMX_OTHER,
    TS_AMX_DEFINES_TILE, /* Has two shapes. A phi or a COPY of a tile is not one of these. */
    TS_AMX_READS_TILE,   /* An AMX instruction that makes no tile, such as a store. */
    TS_AMX_CLOBBERS,     /* A call that may change the configuration. */
    TS_AMX_CONSTANT,     /* A move-immediate. LLVM IR has literals instead. */
    TS_AMX_CONFIGURES,   /* A configuration load. */
} TsAmxKind;

/* Takes constant time. */
TsAmxKind ts_amx_kind(const TsFunction *function, const TsOp *op);

static inline gboolean ts_amx_is_tile(const TsValue *value)
{
    return ts_value_type_kind(value) == TS_TYPE_AMX_TILE;
}

static inline gboolean ts_amx_kind_needs_configuration(TsAmxKind kind)
{
    return kind == TS_AMX_DEFINES_TILE || kind == TS_AMX_READS_TILE;
}

/* Either may be a literal. Both are NULL for a cast to a tile that no instruction uses. */
typedef struct {
    const TsOperand *rows, *bytes;
    gboolean quarter_rows; /* It has rows / 4 rows: a cast that feeds a product's last operand. */
} TsAmxShape;

/* A table for ts_amx_shape(). Takes linear time at most; free with g_free(). */
TsAmxShape *ts_amx_shapes(const TsFunction *function);

/* MIR needs no table, since every tile definition spells its shape. */
static inline TsAmxShape ts_amx_shape(const TsAmxShape *shapes, const TsOp *definition)
{
    const TsOperand *operands = ts_operands(definition);
    return shapes ? shapes[definition->id] : (TsAmxShape){&operands[0], &operands[1], FALSE};
}

/* Whether the operand is a literal or a move-immediate. If so, and `number` is not NULL, that is
 * set to its value, or to -1 if it has none (undef, a symbol). */
gboolean ts_amx_is_constant(const TsFunction *function, const TsOperand *operand, gint64 *number);

/* Whether it only computes registers from registers and cannot trap, so that it may run earlier,
 * or on paths where it did not. */
gboolean ts_amx_is_movable(const TsFunction *function, const TsOp *op);

/* The first place in a block at which an instruction can run follows this operation: the label,
 * the last phi, or in a landing pad the instruction at which the unwinder enters. */
TsOp *ts_amx_block_start(const TsFunction *function, const TsBlock *block);
gboolean ts_amx_is_landing_pad(const TsFunction *function, const TsBlock *block);

typedef enum {
    TS_AMX_UNUSED,  /* No tiles. */
    TS_AMX_MANAGED, /* The compiler configures and releases the tiles. */
    TS_AMX_ASSUMED, /* Virtual tiles in MIR without amxProgModel: managed, except to LLVM 22. */
    TS_AMX_DIRECT,  /* The old intrinsics, which name the registers; or tiles marked unmanaged. */
} TsAmxModel;

/* Takes linear time at most. */
TsAmxModel ts_amx_model(const TsFunction *function);
/* Whether the run's rules configure its function. Takes linear time at most. */
gboolean ts_amx_is_managed(const TsRun *run);

/* Makes configuration loads that share one 64-byte slot. Start with `{.function = function}`. */
typedef struct {
    TsFunction *function;
    gboolean has_slot;
    guint slot;
} TsAmxLoader;

/* The load has yet to be put into the function. */
TsOp *ts_amx_new_load(TsAmxLoader *loader, const TsOp *cause);
/* Clears the slot and sets its palette at the start of the function. Returns the last instruction
 * of those, or NULL in LLVM IR, which has no slot. */
TsOp *ts_amx_initialize_slot(TsAmxLoader *loader);

/* Forgets the comments for loads and releases that an earlier run has left in LLVM IR. */
void ts_amx_drop_old_comments(TsFunction *function);

/* The call at which an exception leaves the block for its landing pad, or NULL. */
TsOp *ts_amx_unwinding_call(const TsFunction *function, const TsBlock *block);

static inline gboolean ts_amx_is_mir(const TsFunction *function)
{
    return function->module->format == &ts_mir_format;
}

/* `blocks->pdata[index]`, for a walk in some order other than the text's. It sends for the first
 * operations of a later block. */
static inline TsBlock *ts_amx_block_step(const GPtrArray *blocks, guint index)
{
    const TsBlock *soon = ts_array_step(blocks, MIN(index + 3, blocks->len - 1));
    ts_prefetch_around(soon->label);
    ts_prefetch_around(soon->label + 2);
    return blocks->pdata[index];
}

/* A step's name for an instruction: its result, if it has one. */
static inline TsRef ts_amx_name(const TsOp *op)
{
    return op->n_results == 1 && !(op->flags & TS_OP_LABEL) ? TS_VALUE(op->results) : TS_OP(op);
}
