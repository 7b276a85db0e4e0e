/* What the files of the MIR format share. */
#pragma once

#include "core/formats/mir/mir.h"

#include <glib/gi18n-lib.h>

/* The flags that only this folder looks at. */
enum {
    TS_MIR_HAS_EFFECT = TS_OP_FIRST_FORMAT_FLAG << 8,
    /* Of an inserted instruction whose `extra` is the slot that it names. */
    TS_MIR_NAMES_CONFIG_SLOT = TS_OP_FIRST_FORMAT_FLAG << 9,
    TS_MIR_NAMES_SPILL_SLOT = TS_OP_FIRST_FORMAT_FLAG << 10,
};

/* Numbers of registers, blocks and slots stay below this, so new ones cannot overflow. */
#define TS_MIR_MAX_NUMBER ((guint32)1 << 30)

typedef enum {
    TS_MIR_SSE,
    TS_MIR_AVX,
    TS_MIR_AVX2,
    TS_MIR_AVX512,
} TsMirVectors;

/* A top-level key of a function's YAML document. Both are empty if it is missing. */
typedef struct {
    TsText whole; /* From the key to the end of the last line that has content. */
    TsText value; /* From after the colon. */
} TsMirEntry;

/* TsFunction.detail */
typedef struct {
    TsMirEntry name, registers, stack, info, body;
    TsText code;   /* The lines of the body that its operations cover. */
    TsText indent; /* Of an instruction. */
    TsMirModel model;
    TsMirVectors vectors;
    guint32 n_registers, n_slots; /* One more than the highest number in use. */
    gboolean has_tiles;
} TsMirDetail;

static inline gboolean ts_mir_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline gboolean ts_mir_is_word(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '-';
}

static inline const char *ts_mir_skip_blanks(const char *at, const char *end)
{
    while (at < end && ts_mir_is_blank(*at))
        at++;
    return at;
}

static inline const char *ts_mir_skip_word(const char *at, const char *end)
{
    while (at < end && ts_mir_is_word(*at))
        at++;
    return at;
}

static inline TsMention ts_mir_mention(TsText text, TsText part)
{
    return (TsMention){(guint32)(part.data - text.data), part.length};
}

/* operands.c */

/* FALSE unless `text` is all digits and below TS_MIR_MAX_NUMBER. */
gboolean ts_mir_number(TsText text, guint32 *number);
/* "%bb." and 3 give "%bb.3". */
TsText ts_mir_numbered(TsArena *arena, const char *prefix, guint32 number);
/* The opcode of an instruction, which follows its results and flags; empty if it has none. */
TsText ts_mir_find_opcode(TsText instruction);
TsMirOperandIter ts_mir_operands_of_text(TsText instruction, TsText opcode);
/* A line up to its comment, without blank space at either end. */
TsText ts_mir_strip_comment(TsText line);

/* opcodes.c */

typedef struct {
    TsMirOpcode opcode;
    guint32 flags;
} TsMirClass;

TsMirClass ts_mir_classify(TsText opcode);
/* Whether an operand of a call is a register mask that lets the callee change some tile. */
gboolean ts_mir_mask_clobbers_tiles(TsText operand);
/* "jne" for a JCC_1 with condition 5; NULL for an operation that is not such a branch. */
const char *ts_mir_condition(const TsOp *op);

/* yaml.c */

/* The value of the next `key:` in `rest`, at any depth and without quotes. Cuts `rest` there. */
gboolean ts_mir_take_field(TsText *rest, const char *key, TsText *value);
gboolean ts_mir_read(TsModule *module);

/* features.c */

/* Maps the name of each function of an IR module, a TsText, to its TsMirVectors. */
GHashTable *ts_mir_read_features(TsText module, TsArena *arena);

/* print.c, abridge.c */

void ts_mir_print(const TsFunction *function, GString *out);
void ts_mir_abridge(const TsOp *op, GArray *excerpts);

/* body.c */

/* Fills `function` from detail->body. */
gboolean ts_mir_read_body(TsFunction *function, TsMirDetail *detail);

/* virtuals.c: the virtual registers of the function that is being read. */

typedef struct {
    TsValue *value;
    const TsType *type;
} TsMirVirtual;

typedef struct TsMirVirtuals TsMirVirtuals;

TsMirVirtuals *ts_mir_virtuals_new(TsFunction *function, TsMirDetail *detail);
void ts_mir_virtuals_free(TsMirVirtuals *virtuals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsMirVirtuals, ts_mir_virtuals_free)

/* Notes the class, unless that is empty. The answer is valid until the next call. */
TsMirVirtual *ts_mir_virtual(TsMirVirtuals *virtuals, TsText name, TsText register_class);
