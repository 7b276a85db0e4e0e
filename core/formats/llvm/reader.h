/* The state that the parts of the reader share, and what they leave behind for later questions. */
#pragma once

#include "core/formats/llvm/lexer.h"

/* What a module says outside its functions. */
typedef struct {
    TsText triple;
    TsText run_lines;           /* From the first RUN: to the end of the last. */
    gboolean has_block_address; /* Then text outside a function may name its blocks. */
} TsLlvmModule;

/* TsFunction.detail */
typedef struct {
    const TsLlvmModule *module;
    TsText *attributes; /* Those after the parameters, then the contents of each group. */
    guint n_attributes;
    const guint32 *numbers; /* Of its unnamed values and blocks, rising. */
    guint n_numbers;
    gboolean has_dots; /* In the names of its values and blocks. */
    gboolean is_for_x86, has_locations;
} TsLlvmFunction;

typedef struct {
    TsText text;
    gboolean is_local;
    const TsType *type; /* As written before it, if that is one that values keep. */
} TsLlvmOperand;

typedef struct {
    TsText text;
    const char *label;
} TsLlvmTarget;

typedef struct {
    TsLlvmLexer lexer;
    TsModule *module;
    GHashTable *types; /* One TsType for each distinct type. */
    const TsType *last_kept;
    GHashTable *named_types; /* Name -> definition, both TsText. Filled when first needed. */
    GHashTable *members;     /* The text of a structure type -> GArray of its members' TsTypes. */

    /* The function being read. */
    TsFunction *function;
    TsLlvmFunction *detail;
    TsTextSet values, blocks; /* By name. Unnamed values are in `numbered` instead. */
    GArray *forward_uses, *numbers;
    GPtrArray *numbered; /* For each of `numbers`, its value, or NULL for a block. */
    guint32 next_number;
    const char *consumed; /* All text before this belongs to an operation. */

    /* The instruction being read. */
    GArray *operands, *targets;
} TsLlvmReader;

/* names.c */

/* The place of `number` among the rising `numbers`, or -1. */
gint ts_llvm_find_number(const guint32 *numbers, guint n_numbers, guint32 number);
/* `type` if values keep it, in a copy that lasts as long as the module; else NULL. */
const TsType *ts_llvm_keep_type(TsLlvmReader *reader, const TsType *type);
/* Makes an operation of the text from `start` to the last token passed, and of the operands and
 * targets collected, and appends it to the function. */
TsOp *ts_llvm_append(TsLlvmReader *reader, const char *start, guint n_results);
/* Without `written`, the value or block takes the next number. */
gboolean ts_llvm_define_value(TsLlvmReader *reader, TsValue *value, TsText written);
gboolean ts_llvm_define_block(TsLlvmReader *reader, TsOp *label, TsText written);
gboolean ts_llvm_resolve_names(TsLlvmReader *reader);
void ts_llvm_names_init(TsLlvmReader *reader);
void ts_llvm_names_clear(TsLlvmReader *reader);

/* aggregates.c: the type of an aggregate's member, or one without text if that is unknown. */
TsType ts_llvm_member_type(TsLlvmReader *reader, TsType aggregate, guint32 index);

/* instructions.c */
gboolean ts_llvm_read_instruction(TsLlvmReader *reader);

/* intrinsics.c; `callee` begins with "llvm.". */
TsText ts_llvm_intrinsic_short_name(TsText callee);
gboolean ts_llvm_intrinsic_is_pure(TsText short_name);

/* printer.c and abridge.c */
void ts_llvm_print(const TsFunction *function, GString *out);
void ts_llvm_abridge(const TsOp *op, GArray *excerpts);

static inline TsMention ts_llvm_mention(const char *start, TsText part)
{
    return (TsMention){part.length ? (guint32)(part.data - start) : 0, part.length};
}
