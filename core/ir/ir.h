/* The one SSA form that MLIR, LLVM IR and MIR are read into.
 *
 * A function is a list of operations in text order. Each keeps its own text and knows where in
 * it the results, operands and blocks are named, so it prints back unchanged, whether or not a
 * pass understands it. A block starts with a label, which is an operation too: its results are
 * the block's arguments, or in the entry block the function's.
 *
 * A region is flattened into its block: an operation that opens it, its contents one level
 * deeper, and an operation that closes it. "} else {" does both.
 *
 * Everything belongs to the function's arenas. Ids are dense and are never reused, so they index
 * side tables. */
#pragma once

#include "core/base/arena.h"
#include "core/base/prefetch.h"
#include "core/base/source.h"

typedef struct TsBlock TsBlock;
typedef struct TsFunction TsFunction;
typedef struct TsHistory TsHistory;
typedef struct TsModule TsModule;
typedef struct TsOp TsOp;
typedef struct TsOperand TsOperand;

typedef enum {
    TS_TYPE_OTHER,
    TS_TYPE_SME_TILE,       /* vector<[lanes]x[lanes]xT> with lanes * bits = 128 */
    TS_TYPE_AMX_TILE,       /* x86_amx, or the register class `tile` */
    TS_TYPE_INTEGER_VECTOR, /* <lanes x iBITS> */
} TsTypeKind;

/* Owned by the module or the function; compare by text, not by address. */
typedef struct {
    TsText text; /* In MIR, the register class. */
    TsTypeKind kind;
    guint32 lanes, element_bits;
} TsType;

/* Where a name stands in its operation's text. With length 0 it is not written there. */
typedef struct {
    guint32 offset, length;
} TsMention;

typedef struct {
    TsOp *op;
    const TsType *type; /* NULL where no pass needs to know. */
    TsOperand *first_use;
    guint32 id;
    TsText name; /* As a use spells it: "%acc", "%r#1". Unique in the function. */
    TsMention mention;
} TsValue;

struct TsOperand {
    TsValue *value; /* NULL for a literal, whose text is the mention's. */
    TsOp *op;
    TsOperand *next_use, *previous_use; /* In no particular order. */
    TsMention mention;
};

/* One end of a control-flow edge, with the operands that travel along it. A branch names its
 * target and passes any number; a phi names a predecessor and takes exactly one. */
typedef struct {
    TsOp *op;
    TsBlock *block;
    const char *label; /* "true", "default", "3": the format's own word, or NULL. */
    TsMention mention;
    guint32 first_operand, n_operands;
} TsEdge;

typedef enum {
    TS_OP_LABEL = 1 << 0,
    TS_OP_PHI = 1 << 1,
    TS_OP_TERMINATOR = 1 << 2,
    TS_OP_RETURN = 1 << 3, /* Leaves the function through its epilogue. */
    TS_OP_CALL = 1 << 4,
    TS_OP_MEMORY = 1 << 5, /* May load or store. */
    TS_OP_DEBUG = 1 << 6,  /* Its operands keep nothing alive and need not be dominated. */
    TS_OP_OPENS_REGION = 1 << 7,
    TS_OP_CLOSES_REGION = 1 << 8,
    TS_OP_INSERTED = 1 << 9, /* Made by a pass. */
    TS_OP_ERASED = 1 << 10,
    TS_OP_APPENDED = 1 << 11, /* And not linked since, so its operands are in no list of uses. */
    TS_OP_VERBATIM = 1 << 12, /* Its text is known to spell the present names. */
    TS_OP_FIRST_FORMAT_FLAG = 1 << 13, /* This bit and those above are the format's. */
} TsOpFlags;

#define TS_NO_TILE (-1)

/* What most walks look at comes last, next to the results and operands that follow in memory. */
struct TsOp {
    TsText text;
    TsSpan span;           /* An inserted operation has the span of the one that caused it. */
    guint32 lead, trail;   /* Bytes of blank space and comments around `span` that go with it. */
    TsMention mnemonic;    /* What to call it: "tile_load", "tdpbssd", "PTILEZEROV". */
    guint32 extra;         /* The format's own: an offset in `text`, or an index. */
    TsOp *previous, *next; /* Through the whole function, labels included. */
    TsBlock *block;
    guint32 n_edges, n_operands, n_results;
    guint32 id;
    /* Counts from the label, 0, as of the last ts_function_link(). An operation placed since
     * then shares the position of the one before it. */
    guint32 position;
    guint32 flags;
    gint32 tile;       /* SME's tile_id, or TS_NO_TILE. */
    guint16 opcode;    /* From the format's table; 0 is an opaque operation. */
    guint16 depth;     /* The number of regions around it. */
    TsValue results[]; /* Then come the operands and the edges, each in text order. */
};

static inline TsOperand *ts_operands(const TsOp *op)
{
    return (TsOperand *)(op->results + op->n_results);
}

static inline TsEdge *ts_edges(const TsOp *op)
{
    return (TsEdge *)(ts_operands(op) + op->n_operands);
}

struct TsBlock {
    TsOp *label, *last; /* In an empty block, `last` is the label. */
    TsBlock *next;      /* In text order. */
    TsText name;        /* As a branch spells it: "^loop", "%loop", "%bb.3". */
    /* The edges of the operations other than phis, repeats included, in text order. An edge
     * runs from edge->op->block to edge->block. MIR's successors are edges of the label. */
    TsEdge **successors, **predecessors;
    guint32 n_successors, n_predecessors;
    guint32 id;
    guint32 index; /* In text order. */
};

struct TsFunction {
    TsModule *module;
    TsArena *arena;
    TsArena *op_arena, *block_arena; /* Apart from the rest, so that a walk meets little else. */
    TsText name;                     /* Without "@" or quotes. */
    TsSpan name_span;                /* Where messages about the whole function point. */
    TsSpan span;                     /* The text that printing the function replaces. */
    TsOp *first, *last;
    TsBlock *entry;
    GPtrArray *ops, *values, *blocks;  /* By id; erased ones stay. */
    guint32 n_operands;                /* Of all those operations. */
    const void *detail;                /* The format's own. It is immutable, and clones share it. */
    gboolean changed;                  /* If not, the source is printed as it is. */
    TsHistory *history;                /* NULL unless edits are being recorded. */
    const TsDrain *drain;              /* If set, printers offer it their text between lines. */
    struct TsDominators *dominators;   /* The reader's, until the function is linked again. */
    struct TsNames *names;             /* Built by the first ts_function_fresh_name(). */
    struct TsOpBuilder *spare_builder; /* Buffers for the next ts_build_start(). */
};

/* `op->next`, for a walk. A pass that works from the bottom up leaves its operations reversed. */
static inline TsOp *ts_op_step(const TsOp *op)
{
    ts_prefetch_ahead(op);
    if (op->flags & TS_OP_INSERTED)
        ts_prefetch_behind(op);
    return op->next;
}

/* For a walk that does much at each line: inserted operations may lie anywhere. */
static inline void ts_op_prefetch_next(const TsOp *op)
{
    if (!op->next)
        return;
    __builtin_prefetch(op->next->text.data);
    ts_prefetch_around(op->next->next ? &op->next->next->block : NULL);
}

/* `block->next`. Ids are mostly in text order, so this sends for a later block's last line. */
static inline TsBlock *ts_block_step(const TsFunction *function, const TsBlock *block)
{
    const GPtrArray *blocks = function->blocks;
    const TsBlock *soon = ts_array_step(blocks, MIN(block->id + 6, blocks->len - 1));
    ts_prefetch_around(soon->last ? soon->last + 1 : NULL);
    ts_prefetch_ahead(block->last);
    return block->next;
}

#define TS_FOR_EACH_BLOCK(b, function)                                                             \
    for (TsBlock *b = (function)->entry; b; b = ts_block_step((function), b))
/* Every operation of a function, labels included. */
#define TS_FOR_EACH_LINE(o, function) for (TsOp *o = (function)->first; o; o = ts_op_step(o))
/* The operations of a block after its label. */
#define TS_FOR_EACH_OP(o, b)                                                                       \
    for (TsOp *o = (b)->label->next; o && !(o->flags & TS_OP_LABEL); o = ts_op_step(o))
#define TS_FOR_EACH_PHI(o, b)                                                                      \
    for (TsOp *o = (b)->label->next; o && (o->flags & TS_OP_PHI); o = o->next)
#define TS_FOR_EACH_RESULT(v, o)                                                                   \
    for (TsValue *v = (TsValue *)(o)->results; v < (o)->results + (o)->n_results; v++)
#define TS_FOR_EACH_OPERAND(u, o)                                                                  \
    for (TsOperand *u = ts_operands(o); u < ts_operands(o) + (o)->n_operands; u++)
#define TS_FOR_EACH_EDGE(e, o) for (TsEdge *e = ts_edges(o); e < ts_edges(o) + (o)->n_edges; e++)
#define TS_FOR_EACH_USE(u, v) for (TsOperand *u = (v)->first_use; u; u = u->next_use)

/* Making a function */

TsFunction *ts_function_new(TsModule *module);
/* Of a linked function. The clone borrows text and types from it, so must not outlive it. */
TsFunction *ts_function_clone(const TsFunction *function);
void ts_function_free(TsFunction *function);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsFunction, ts_function_free)

/* An operation that is not in the function yet, with blank results, operands and edges. */
TsOp *ts_op_new(TsFunction *function, guint n_results, guint n_operands, guint n_edges);
/* A block that has no label yet, so that branches can name it early. */
TsBlock *ts_block_new(TsFunction *function, TsText name);
/* The same in two halves, for a reader whose blocks get their ids in the order of their labels. */
TsBlock *ts_block_declare(TsFunction *function, TsText name);
TsBlock *ts_block_define(TsFunction *function, TsBlock *block);
void ts_block_set_label(TsBlock *block, TsOp *label);
/* For a reader that learns a label's edges late: remakes it with room for them, and none yet. */
TsOp *ts_block_reserve_edges(TsFunction *function, TsBlock *block, guint n_edges);
/* For readers: puts `op` last. Its operands may be filled in until the function is linked. */
void ts_function_append(TsFunction *function, TsOp *op);

/* Derives from the list of operations their blocks and positions, the order of the blocks, their
 * successors and predecessors, and the uses that appended operations make. Takes linear time. Call
 * it after reading, and after edits that add labels or change edges. */
void ts_function_link(TsFunction *function);
/* Brings the positions in one block up to date, which is all that other edits leave stale. */
void ts_block_renumber(TsBlock *block);

/* `stem`, or stem.1, stem.2 and so on: a name that no value or block has. It is then taken. */
TsText ts_function_fresh_name(TsFunction *function, TsText stem);

/* Editing. These keep blocks and uses up to date, and append to the history. */

void ts_op_insert_after(TsFunction *function, TsOp *op, TsOp *anchor);
void ts_op_insert_before(TsFunction *function, TsOp *op, TsOp *anchor);
void ts_op_move_after(TsFunction *function, TsOp *op, TsOp *anchor);
/* The operation keeps its fields, `next` included, so a loop may erase the one it is at. */
void ts_op_erase(TsFunction *function, TsOp *op);
void ts_operand_set(TsFunction *function, TsOperand *operand, TsValue *value);
void ts_value_replace_uses(TsFunction *function, TsValue *value, TsValue *replacement);

/* Looking */

static inline TsText ts_op_slice(const TsOp *op, TsMention mention)
{
    return (TsText){op->text.data + mention.offset, mention.length};
}

static inline TsText ts_op_mnemonic(const TsOp *op)
{
    return ts_op_slice(op, op->mnemonic);
}

/* The value's name, or the literal. */
static inline TsText ts_operand_text(const TsOperand *operand)
{
    return operand->value ? operand->value->name : ts_op_slice(operand->op, operand->mention);
}

static inline TsTypeKind ts_value_type_kind(const TsValue *value)
{
    return value && value->type ? value->type->kind : TS_TYPE_OTHER;
}

static inline TsOp *ts_function_op(const TsFunction *function, guint id)
{
    return g_ptr_array_index(function->ops, id);
}

static inline TsValue *ts_function_value(const TsFunction *function, guint id)
{
    return g_ptr_array_index(function->values, id);
}

static inline TsBlock *ts_function_block(const TsFunction *function, guint id)
{
    return g_ptr_array_index(function->blocks, id);
}

static inline TsBlock *ts_block_successor(const TsBlock *block, guint index)
{
    return block->successors[index]->block;
}

/* `block->predecessors[index]`. Branches that a pass has made lie apart from their blocks. */
static inline TsEdge *ts_block_edge_in(const TsBlock *block, guint index)
{
    ts_prefetch_ahead(block->predecessors[index]);
    return block->predecessors[index];
}

static inline TsBlock *ts_block_predecessor(const TsBlock *block, guint index)
{
    return ts_block_edge_in(block, index)->op->block;
}

/* Where an operand is read: a phi reads at the end of the predecessor that it names. */
static inline TsBlock *ts_operand_block(const TsOperand *operand)
{
    const TsOp *op = operand->op;
    return op->flags & TS_OP_PHI ? ts_edges(op)[operand - ts_operands(op)].block : op->block;
}

/* The block's last phi, or its label. */
TsOp *ts_block_top(const TsBlock *block);

/* Phis and block arguments alike: what arrives on each edge. Other values have no incoming. */
typedef struct {
    TsBlock *from;
    TsOperand *operand;
} TsIncoming;

static inline guint ts_value_n_incoming(const TsValue *value)
{
    const TsOp *op = value->op;
    if (op->flags & TS_OP_PHI)
        return op->n_edges;
    return op->flags & TS_OP_LABEL && op->previous ? op->block->n_predecessors : 0;
}

static inline TsIncoming ts_value_incoming(const TsValue *value, guint index)
{
    const TsOp *op = value->op;
    if (op->flags & TS_OP_PHI)
        return (TsIncoming){ts_edges(op)[index].block, &ts_operands(op)[index]};
    const TsEdge *edge = ts_block_edge_in(op->block, index);
    TsOperand *passed = ts_operands(edge->op) + edge->first_operand;
    return (TsIncoming){edge->op->block, &passed[value - op->results]};
}

/* Appends the operation's text with the present names of its results, operands and blocks. */
void ts_op_write(const TsOp *op, GString *out);
