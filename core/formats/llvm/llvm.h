/* What passes need to know about LLVM IR beyond the shared IR.
 *
 * Every local value that an instruction names is an operand. Constants are operands (literals)
 * only where position matters: in phis, and as the arguments of calls. Only integer vectors and
 * x86_amx values have a type. The edges of `invoke` are the normal one, then the unwinding one.
 * Debug records and calls of llvm.dbg.* are TS_OP_DEBUG and nothing else. */
#pragma once

#include "core/base/text-set.h"
#include "core/formats/format.h"

enum {
    TS_LLVM_CAST = TS_OP_FIRST_FORMAT_FLAG << 0,
    TS_LLVM_PAD = TS_OP_FIRST_FORMAT_FLAG << 1, /* Must come first in its block, after the phis. */
    TS_LLVM_MAY_TRAP = TS_OP_FIRST_FORMAT_FLAG << 2, /* Integer division. */
    TS_LLVM_NUMBERED = TS_OP_FIRST_FORMAT_FLAG << 3, /* It defines a name such as %7. */
    /* The rest are for calls. Every call is TS_OP_CALL; every call but those of well-known pure
     * intrinsics, such as llvm.smin.*, is TS_OP_MEMORY. */
    TS_LLVM_INTRINSIC = TS_OP_FIRST_FORMAT_FLAG << 4, /* The callee is llvm.*. */
    TS_LLVM_INLINE_ASM = TS_OP_FIRST_FORMAT_FLAG << 5,
    TS_LLVM_MUSTTAIL = TS_OP_FIRST_FORMAT_FLAG << 6,
    TS_LLVM_INDIRECT = TS_OP_FIRST_FORMAT_FLAG << 7, /* The first operand is the callee. */
    TS_LLVM_TAKES_METADATA = TS_OP_FIRST_FORMAT_FLAG << 8,
};

typedef enum {
    TS_LLVM_OPAQUE, /* Labels and debug records. */
#define OPCODE(name, spelling, form, flags) TS_LLVM_##name,
#include "core/formats/llvm/opcodes.h"
#undef OPCODE
    TS_LLVM_COMMENT, /* Inserted by a pass, for what IR has no way to spell. */
} TsLlvmOpcode;

/* Calls. The mnemonic of an intrinsic is its name without "llvm.", the target, ".internal" and
 * the types: "tileloadd64", "cast.vector.to.tile", "smin". Otherwise it is "call" or "invoke". */

/* Without "@" or quotes; empty unless `op` calls a function by name. */
TsText ts_llvm_callee(const TsOp *op);
/* Counting from 0; NULL if there are not that many. */
TsOperand *ts_llvm_argument(const TsOp *call, guint index);

/* Operands */

/* Whether it is a literal integer (`true` is 1), and which. */
gboolean ts_llvm_literal_number(const TsOperand *operand, gint64 *number);
/* Whether it is a literal of which every bit is zero, however that is spelled. */
gboolean ts_llvm_is_zero(const TsOperand *operand);
/* The lanes of a literal integer vector, with undef and poison as 0. FALSE for an expression. */
gboolean ts_llvm_literal_lanes(TsText literal, guint n_lanes, gint64 *lanes);
/* FALSE for debug and `metadata` operands, which keep nothing alive. */
gboolean ts_llvm_is_use(const TsOperand *operand);

/* What follows the instruction's !dbg, or empty. */
TsText ts_llvm_debug_location(const TsFunction *function, const TsOp *op);

/* Functions */

/* Empty if the module names none. */
TsText ts_llvm_triple(const TsFunction *function);
/* Whether it calls an intrinsic of x86, or has a value of type x86_amx. */
gboolean ts_llvm_is_for_x86(const TsFunction *function);
/* The value of "key"="value", inline or in a group; `data` is NULL if it is absent. */
TsText ts_llvm_attribute(const TsFunction *function, const char *key);
/* For attributes that are a bare word, such as optnone. */
gboolean ts_llvm_has_attribute(const TsFunction *function, const char *word);
/* What the file's first RUN: line to have `option` ("-mcpu") gives it; or empty. */
TsText ts_llvm_run_option(const TsFunction *function, const char *option);

/* New operations, yet to be put into the function */

/* <lanes x iBITS>, or with no lanes iBITS. */
const TsType *ts_llvm_integer_type(TsArena *arena, guint32 lanes, guint32 bits);

typedef struct {
    TsTextSet dotted; /* The names that a derived one could clash with. */
    GString *name;
} TsLlvmNamer;

TsLlvmNamer ts_llvm_namer(const TsFunction *function);
void ts_llvm_namer_clear(TsLlvmNamer *namer);
/* A name that recalls the value's: %sum.bc for %sum, %_7.bc for %7, %sum.bc2 with a `count` of 1.
 * The count is raised past names that are taken; the caller must not ask for the same one twice.
 * The name lasts until the next call. */
TsText ts_llvm_derived_name(TsLlvmNamer *namer, const TsValue *value, const char *suffix,
                            guint *count);

typedef struct {
    TsText name;
    const TsType *type;
    TsText location; /* For !dbg; may be empty. */
    const TsOp *cause;
} TsLlvmResult;

/* A bitcast, trunc or zext. */
TsOp *ts_llvm_cast_new(TsFunction *function, TsLlvmOpcode opcode, TsValue *value,
                       TsLlvmResult result);
/* A shufflevector that drops the last lanes, or adds lanes of poison. */
TsOp *ts_llvm_resize_new(TsFunction *function, TsValue *value, TsLlvmResult result);

typedef struct {
    TsValue *value;
    TsText literal; /* If there is no value. */
} TsLlvmEntry;

/* A phi that takes `entries` from the blocks that `model` names. */
TsOp *ts_llvm_phi_new(TsFunction *function, const TsOp *model, const TsLlvmEntry *entries,
                      TsLlvmResult result);
/* A copy of a debug record whose variable has no location any more, as `lost` is being deleted. */
TsOp *ts_llvm_lost_location_new(TsFunction *function, const TsOp *record, const TsValue *lost);
/* Prints as the line "; word". Its mnemonic is the word and its opcode TS_LLVM_COMMENT. */
TsOp *ts_llvm_comment_new(TsFunction *function, const char *word, const TsOp *cause);
