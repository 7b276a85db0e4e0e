/* LLVM's Machine IR for X86, as `llc -stop-before=...` prints it.
 *
 *     %5:tile = PTILELOADDV %3, killed %4, %0, 1, %2, 0, $noreg
 *
 * An operation's results and operands are its virtual registers; "%5.sub_16bit" reads %5. All else
 * stays in its text, where a TsMirOperandIter finds it. So that positions can be relied on, an
 * operand that is `undef` or no virtual register is there as a literal in three places: the inputs
 * of a PHI, the source of a COPY, and the first two operands of an AMX instruction.
 *
 * A block's successors are the edges of its label, and a PHI has one edge for each input. Branches
 * have no edges. */
#pragma once

#include "core/formats/format.h"

typedef enum {
    TS_MIR_OTHER,
    TS_MIR_PHI,
    TS_MIR_COPY,
    TS_MIR_IMPLICIT_DEF,
    TS_MIR_EH_LABEL,
    TS_MIR_MOVE_IMMEDIATE, /* MOV16ri, MOV32r0 and the like. */
    TS_MIR_JUMP,           /* JMP* */
    TS_MIR_BRANCH,         /* JCC* */
    TS_MIR_CALL_FRAME,     /* ADJCALLSTACK* */
    TS_MIR_TILE_READ,      /* PTILESTOREDV, PTILEMOVROW*V, PTCVTROW*V */
    TS_MIR_LOAD_CONFIG,    /* PLDTILECFGV */
    TS_MIR_RELEASE,        /* TILERELEASE */
    /* These are only ever inserted. */
    TS_MIR_PREPARE_CONFIG, /* Part of clearing the 64-byte block, or storing its palette. */
    TS_MIR_SPILL,
    TS_MIR_RELOAD,
    TS_MIR_SLOT_ADDRESS,
} TsMirOpcode;

/* Beside TS_OP_PHI, _TERMINATOR, _RETURN, _CALL, _MEMORY and _DEBUG. A tail call is a call, a
 * return and a terminator. */
typedef enum {
    /* Its first two operands are the rows and the bytes per row of its first result. */
    TS_MIR_TILE_DEFINITION = TS_OP_FIRST_FORMAT_FLAG << 0,
    TS_MIR_AMX = TS_OP_FIRST_FORMAT_FLAG << 1,      /* A tile definition or a TS_MIR_TILE_READ. */
    TS_MIR_CLOBBERS = TS_OP_FIRST_FORMAT_FLAG << 2, /* A call whose mask omits some $tmm. */
    TS_MIR_LANDING_PAD = TS_OP_FIRST_FORMAT_FLAG << 3,     /* Of a label. */
    TS_MIR_READS_PHYSICAL = TS_OP_FIRST_FORMAT_FLAG << 4,  /* $noreg does not count. */
    TS_MIR_WRITES_PHYSICAL = TS_OP_FIRST_FORMAT_FLAG << 5, /* Dead or not. */
    TS_MIR_NAMES_TMM = TS_OP_FIRST_FORMAT_FLAG << 6,       /* Explicitly: the old interface. */
    TS_MIR_MAY_TRAP = TS_OP_FIRST_FORMAT_FLAG << 7,        /* A division. */
} TsMirFlags;

/* Whether it only computes registers from registers: no memory, trap, call, branch, PHI, label,
 * stack pointer or other effect. */
gboolean ts_mir_is_pure(const TsOp *op);
/* The number that a TS_MIR_MOVE_IMMEDIATE moves; FALSE for a symbol or any other operation. */
gboolean ts_mir_immediate(const TsOp *op, gint64 *number);

/* Operands as written */

/* Registers that overlap, such as $rax, $eax and $al, are one family. Unknown names share one. */
enum {
    TS_MIR_NO_FAMILY, /* $noreg, and whatever is not a physical register. */
    TS_MIR_FAMILY_FLAGS,
    TS_MIR_FAMILY_STACK_POINTER,
    TS_MIR_FAMILY_TMM0, /* The other seven follow. */
    TS_MIR_N_FAMILIES = 96,
};

typedef enum {
    TS_MIR_OPERAND_OTHER, /* A number, a block, a stack object, a symbol, a mask. */
    TS_MIR_OPERAND_VIRTUAL,
    TS_MIR_OPERAND_PHYSICAL, /* $noreg too. */
} TsMirOperandKind;

typedef struct {
    TsText whole;          /* "implicit-def dead $eflags", "killed %5.sub_16bit" */
    TsText name;           /* "$eflags", "%5" */
    TsText register_class; /* If it is written here. */
    TsMirOperandKind kind;
    gboolean is_written, is_implicit, is_undef;
} TsMirOperand;

/* Walks the results and then the operands. It is the text that is read, so a virtual register has
 * the name that it had at first. */
typedef struct {
    TsMirOperand operand;
    const char *at, *end, *opcode, *after_opcode;
} TsMirOperandIter;

TsMirOperandIter ts_mir_operands(const TsOp *op);
gboolean ts_mir_next_operand(TsMirOperandIter *iter);
/* The operand at `position` after the opcode, from 0. FALSE if there are not that many. */
gboolean ts_mir_explicit_operand(const TsOp *op, guint position, TsMirOperand *operand);
/* Of a name with its "$". */
guint ts_mir_family(TsText name);

/* Functions */

typedef enum {
    TS_MIR_MODEL_UNSTATED, /* There is no amxProgModel, as before LLVM 19. */
    TS_MIR_MODEL_NONE,
    TS_MIR_MODEL_DIRECT,  /* DirectReg */
    TS_MIR_MODEL_MANAGED, /* ManagedRA */
} TsMirModel;

TsMirModel ts_mir_model(const TsFunction *function);
/* Whether the input has a virtual register of class `tile`. */
gboolean ts_mir_has_tiles(const TsFunction *function);
/* One more than the highest number in the input's `stack:`. */
guint ts_mir_n_slots(const TsFunction *function);
/* For TsReference.summarise. */
void ts_mir_summarise(const TsFunction *function, GString *out);

/* New instructions. Each has yet to be put into the function, and takes its place in the file from
 * `cause`. The printer adds to `stack:` the slots that they name. */

/* Hands out numbers that the input does not use. Make one for each run of a pass. */
typedef struct {
    TsFunction *function;
    guint32 next_register, next_slot;
} TsMirEditor;

TsMirEditor ts_mir_editor(TsFunction *function);
guint ts_mir_new_slot(TsMirEditor *editor);

TsOp *ts_mir_load_config(TsMirEditor *editor, guint slot, const TsOp *cause);
/* Clears the block with the widest vectors that the function's target features allow, and stores
 * the palette. This one does insert, at the very start of the entry block. Returns the last. */
TsOp *ts_mir_prepare_config(TsMirEditor *editor, guint slot);
/* Frame lowering adds this long after the passes here, so it is drawn but not printed. */
TsOp *ts_mir_release(TsFunction *function, const TsOp *cause);

/* A register, or where `value` is NULL the text of a literal operand. */
typedef struct {
    TsValue *value;
    TsText literal;
} TsMirSource;

static inline TsMirSource ts_mir_source(const TsOperand *operand)
{
    return (TsMirSource){operand->value, ts_operand_text(operand)};
}

/* %n:gr64_nosp = MOV64ri 64 */
TsOp *ts_mir_stride(TsMirEditor *editor, const TsOp *cause);
/* %n:gr64_nosp = LEA64r %stack.slot */
TsOp *ts_mir_slot_address(TsMirEditor *editor, guint slot, const TsOp *cause);
/* TILESTORED %stack.slot, stride, tile: the last two are its operands. */
TsOp *ts_mir_spill(TsMirEditor *editor, guint slot, TsValue *stride, TsValue *tile,
                   const TsOp *cause);

typedef struct {
    TsMirSource rows, width;
    TsValue *address; /* NULL to load from `slot`. */
    guint slot;
    TsValue *stride;
    const TsValue *replaced; /* Whose name the result takes; NULL for a new register. */
} TsMirReload;

/* PTILELOADDV. Its operands are the rows, the width, the address if any, and the stride. */
TsOp *ts_mir_reload(TsMirEditor *editor, const TsMirReload *reload, const TsOp *cause);

typedef enum {
    TS_MIR_PHI_OF_SHAPES,
    TS_MIR_PHI_OF_ADDRESSES,
} TsMirPhiKind;

/* A PHI of a new register with the predecessors of `model`. Each of its inputs is to be given with
 * ts_operand_set(). */
TsOp *ts_mir_phi_like(TsMirEditor *editor, const TsOp *model, TsMirPhiKind kind);

/* The slot that an inserted instruction names, if it names one. */
gboolean ts_mir_slot_of(const TsOp *op, guint *slot);
