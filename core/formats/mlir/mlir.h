/* MLIR in the shared IR: the operations that Tilescope understands, and how to make new ones.
 *
 * An operation with regions is several lines. The first opens a region and has the operation's
 * opcode, operands and results. Each later one closes a region and is TS_MLIR_REGION_END. The
 * arguments of a region are further results of the line that opens it. */
#pragma once

#include "core/formats/format.h"

/* Format flags of an operation. */
typedef enum {
    TS_MLIR_IS_TILE_OP = TS_OP_FIRST_FORMAT_FLAG << 0,
    TS_MLIR_IS_CLONEABLE = TS_OP_FIRST_FORMAT_FLAG << 1,
    TS_MLIR_IS_SCF = TS_OP_FIRST_FORMAT_FLAG << 2,
    TS_MLIR_IS_GENERIC = TS_OP_FIRST_FORMAT_FLAG << 3, /* Written as "dialect.name"(...). */
    /* In a tile op, `extra` is where tile_id goes: at its present number, or else at the start of
     * the attribute dictionary, or else where a dictionary would stand. */
    TS_MLIR_HAS_TILE_ID = TS_OP_FIRST_FORMAT_FLAG << 4,
    TS_MLIR_HAS_DICTIONARY = TS_OP_FIRST_FORMAT_FLAG << 5,
} TsMlirFlags;

typedef enum {
    TS_MLIR_OPAQUE,
#define OPCODE(id, name, flags) TS_MLIR_##id,
#define ALIAS(id, name)
#include "core/formats/mlir/opcodes.h"
#undef OPCODE
#undef ALIAS
    TS_MLIR_REGION_END,   /* "}", "} else {" */
    TS_MLIR_REGION_LABEL, /* The label of a later block of a region. It is no TS_OP_LABEL. */
} TsMlirOpcode;

/* Asking */

/* Of the cf dialect. The condition or flag is operand 0; the edges of cf.cond_br are true then
 * false, and those of cf.switch the default then the cases. */
static inline gboolean ts_mlir_is_branch(const TsOp *op)
{
    return op->opcode == TS_MLIR_BR || op->opcode == TS_MLIR_COND_BR ||
           op->opcode == TS_MLIR_SWITCH;
}

static inline gboolean ts_mlir_is_tile(const TsValue *value)
{
    return ts_value_type_kind(value) == TS_TYPE_SME_TILE;
}

/* A tile op has at most one result and at most one operand that is a tile. */
static inline gboolean ts_mlir_is_tile_op(const TsOp *op)
{
    return (op->flags & TS_MLIR_IS_TILE_OP) != 0;
}

static inline gboolean ts_mlir_is_cloneable(const TsOp *op)
{
    return (op->flags & TS_MLIR_IS_CLONEABLE) != 0;
}

/* An arith.select of whole tiles by one i1: its operands are the condition and two tiles. */
static inline gboolean ts_mlir_is_tile_select(const TsOp *op)
{
    return op->opcode == TS_MLIR_SELECT && ts_mlir_is_tile(op->results);
}

/* The operand of a tile op that is a tile, or NULL. */
static inline TsOperand *ts_mlir_tile_operand(const TsOp *op)
{
    if (ts_mlir_is_tile_op(op))
        TS_FOR_EACH_OPERAND (operand, op)
            if (ts_mlir_is_tile(operand->value))
                return operand;
    return NULL;
}

/* The result of a tile op if it is a tile, or NULL. */
static inline TsValue *ts_mlir_tile_result(const TsOp *op)
{
    return ts_mlir_is_tile_op(op) && op->n_results && ts_mlir_is_tile(op->results)
               ? (TsValue *)op->results
               : NULL;
}

/* The operand that a tile op updates in place, or NULL. That of copy_tile counts. */
static inline TsOperand *ts_mlir_tied_operand(const TsOp *op)
{
    return ts_mlir_tile_result(op) ? ts_mlir_tile_operand(op) : NULL;
}

/* A store, or the extraction of a slice. */
static inline gboolean ts_mlir_only_reads_tile(const TsOp *op)
{
    return ts_mlir_is_tile_op(op) && !ts_mlir_tile_result(op);
}

/* Whether it is the first line of an operation with regions. */
static inline gboolean ts_mlir_starts_regions(const TsOp *op)
{
    return (op->flags & (TS_OP_OPENS_REGION | TS_OP_CLOSES_REGION)) == TS_OP_OPENS_REGION;
}

/* Whether the line continues or lies inside an operation with regions that starts above it. */
static inline gboolean ts_mlir_is_inner(const TsOp *op)
{
    return op->depth > 0 || (op->flags & TS_OP_CLOSES_REGION);
}

/* How many of a line's results belong to the block it is in. The rest are a region's arguments. */
static inline guint ts_mlir_n_results(const TsOp *op)
{
    return op->flags & TS_OP_OPENS_REGION ? op->extra : op->n_results;
}

/* Whether it is anything but a func.func of the outermost module, which alone LLVM allocates. */
gboolean ts_mlir_is_nested(const TsFunction *function);

/* Making. Each new operation takes the span and depth of `cause`, and has yet to be inserted. */

/* A valid name after the pattern of `like` that nothing has yet: %acc.1, ^then.2, %_7.1. */
TsText ts_mlir_fresh_name(TsFunction *function, TsText like);

typedef struct {
    TsText name; /* From ts_mlir_fresh_name(). */
    const TsType *type;
} TsMlirArgument;

/* A block named after `like` ("^split"). Insert its `label`, whose results are the arguments. */
TsBlock *ts_mlir_new_block(TsFunction *function, TsText like, const TsMlirArgument *arguments,
                           guint n_arguments, const TsOp *cause);

/* The result is named after `tile`. */
TsOp *ts_mlir_new_copy(TsFunction *function, TsValue *tile, const TsOp *cause);
/* A twin of a cloneable operation, with its attributes and tile, and a fresh name. */
TsOp *ts_mlir_new_clone(TsFunction *function, const TsOp *original, const TsOp *cause);

/* Where a new branch goes, with one value for each of the block's arguments. */
typedef struct {
    TsBlock *block;
    TsValue *const *values;
} TsMlirTarget;

TsOp *ts_mlir_new_br(TsFunction *function, TsMlirTarget target, const TsOp *cause);
/* A cf.br to the edge's block that passes what the edge passes now. */
TsOp *ts_mlir_new_br_like(TsFunction *function, const TsEdge *edge, const TsOp *cause);
TsOp *ts_mlir_new_cond_br(TsFunction *function, TsValue *condition, TsMlirTarget if_true,
                          TsMlirTarget if_false, const TsOp *cause);
/* A twin of a cf.cond_br or cf.switch, with its weights and attributes. Edge i goes to blocks[i],
 * which has no arguments, or stays as it is where that is NULL. */
TsOp *ts_mlir_new_retargeted(TsFunction *function, const TsOp *branch, TsBlock *const *blocks);
