/* The state of reading one function's body, shared by body.c and instruction.c. */
#pragma once

#include "core/formats/mir/internal.h"

typedef struct {
    TsModule *module;
    TsFunction *function;
    TsMirDetail *detail;
    TsMirVirtuals *virtuals;
    GHashTable *blocks; /* By number. */
    GArray *mentions;   /* For each block by id, the TsText that first named it. */
    GArray *results, *operands, *targets; /* Of the instruction being read. */
    GPtrArray *forward_uses; /* The operands that were read before their definitions. */
    TsText redefinition;     /* The first place at which SSA form is broken. */
} TsMirReader;

/* An operand of the instruction being read. */
typedef struct {
    TsText name;
    gboolean is_register;
} TsMirRead;

/* A block that an instruction or a `successors:` line names. */
typedef struct {
    TsBlock *block;
    TsText name;
    const char *label;
} TsMirTarget;

/* The block that `text` starts by naming, as in "%bb.3.loop". It need not be defined yet. */
gboolean ts_mir_read_target(TsMirReader *reader, TsText text, TsMirTarget *target);
/* NULL after an error. Leaves the blocks that it names in reader->targets. */
TsOp *ts_mir_read_instruction(TsMirReader *reader, TsText text);
/* Gives the forward uses their values, now that all definitions are known. */
gboolean ts_mir_resolve_operands(TsMirReader *reader);
