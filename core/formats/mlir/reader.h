/* What the parts of the MLIR reader share.
 *
 * Each dialect gives its operations their own syntax, so only a program that knows every dialect
 * can parse MLIR exactly. This reader instead cuts the text into lines (line.c), each of which is
 * an operation up to its first region, the text between two regions, or a label. It finds the
 * values and blocks in a line by their sigils (op.c, names.c), and reads no more types than it
 * takes to tell which values are tiles (types.c, results.c). What the passes rely on is checked
 * once the whole function is known (verify.c). */
#pragma once

#include "core/base/text-set.h"
#include "core/formats/mlir/lexer.h"
#include "core/formats/mlir/regions.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TsText name;
    guint opcode;
    guint32 flags;
} TsMlirOpInfo;

/* An operation that is being read. */
typedef struct {
    TsMlirOpInfo info;
    guint base; /* The number of brackets open around it. */
} TsMlirStatement;

typedef struct {
    TsMlirToken *tokens; /* Followed by a TS_MLIR_END. */
    guint32 *names;      /* The indices of its values and blocks. */
    guint n_tokens, n_names;
    guint name;  /* The index of the operation's name; 0 in a line that closes a region. */
    guint label; /* The index of the label that ends it, or n_tokens. */
    gboolean opens_region;
    TsText text;
    TsMlirStatement statement;
} TsMlirLine;

typedef struct TsMlirName TsMlirName;

/* A region that is being read: the function's body, or one inside it. */
typedef struct {
    TsMlirStatement statement;
    TsOp *first_line;    /* Of its operation. */
    TsMlirName *defined; /* The values that go out of sight with it. */
    TsTextSet labels;
    const char *start;
} TsMlirRegion;

/* A block's name within one region. */
typedef struct {
    TsText name;    /* Where it is first mentioned. */
    TsBlock *block; /* Only in the function's body. */
    TsOp *op;       /* Once it is defined. */
    gboolean is_entry;
} TsMlirLabel;

typedef struct {
    TsEdge *edge;
    TsMlirLabel *label;
} TsMlirJump;

/* The type that an operation writes for one of its operands. */
typedef struct {
    const TsOperand *operand;
    const TsType *type;
} TsMlirClaim;

typedef struct {
    TsModule *module;
    TsMlirLine line;
    TsMlirToken next; /* The first after the line. */
    /* The line lies in `buffer`, followed by the tokens up to `lexed` that have been read ahead. */
    TsMlirLexer lexer;
    TsMlirToken *buffer, *lexed;
    guint room;
    const char *brackets[TS_MAX_NESTING]; /* Those that are open, the braces of regions included. */
    guint n_brackets;
    TsTextSet opcodes;
    TsTextSet types;      /* By text, aliases included. */
    GPtrArray *type_list; /* What ts_mlir_read_types() found last. */
    guint result_budget;  /* How many more values groups like "%r:2" may name. */

    /* Of the function that is being read. */
    TsFunction *function;
    TsArena *scratch;
    const char *covered; /* The end of the last line's trail. */
    TsMlirRegion regions[TS_MAX_NESTING + 1];
    guint n_regions;
    TsTextSet names;
    GPtrArray *repeats; /* Values whose name an earlier region has used too. */
    guint n_unresolved;
    GArray *jumps, *claims;
} TsMlirReader;

/* TsFunction.detail */
typedef struct {
    gboolean is_nested;
    const TsMlirInnerBranch *inner_branches; /* By their operation's `extra`. */
} TsMlirDetail;

/* print.c, abridge.c */
void ts_mlir_print(const TsFunction *function, GString *out);
void ts_mlir_abridge(const TsOp *op, GArray *excerpts);

/* line.c */
void ts_mlir_lines_init(TsMlirReader *reader);
void ts_mlir_lines_clear(TsMlirReader *reader);
/* Each of the three fills reader->line, or fails. */
gboolean ts_mlir_scan_op(TsMlirReader *reader);
gboolean ts_mlir_scan_region_end(TsMlirReader *reader, TsMlirStatement statement);
gboolean ts_mlir_scan_label(TsMlirReader *reader);
/* Reports the innermost bracket that is open. */
gboolean ts_mlir_fail_unclosed(TsMlirReader *reader);
/* The first token of this kind from `from` on that no bracket encloses, or line->label. */
guint ts_mlir_find(const TsMlirLine *line, guint from, guint kind);
/* The token after the one at `index`, or after its partner if it opens a bracket. */
guint ts_mlir_after(const TsMlirLine *line, guint index);

/* types.c. Both move `index` past what they read. */
const TsType *ts_mlir_read_type(TsMlirReader *reader, guint *index);
/* Types with commas between them, in brackets or not. */
const GPtrArray *ts_mlir_read_types(TsMlirReader *reader, guint *index);
void ts_mlir_define_alias(TsMlirReader *reader);
const TsType *ts_mlir_intern_type(TsMlirReader *reader, TsText text);
/* The tile whose rows are of this type, or NULL. */
const TsType *ts_mlir_square_type(TsMlirReader *reader, const TsType *row);
/* The elements of a memref or tensor, or NULL. */
const TsType *ts_mlir_element_type(TsMlirReader *reader, const TsType *container);

/* results.c: gives types to the values of the operation that reader->line, read as `op`, is part
 * of. */
gboolean ts_mlir_read_signature(TsMlirReader *reader, TsOp *op, TsOp *first_line);

/* names.c */
/* "%r#1" for "%r" and 1. */
TsText ts_mlir_member_name(TsFunction *function, TsText group, guint index);
void ts_mlir_enter_region(TsMlirReader *reader, TsOp *first_line);
void ts_mlir_leave_region(TsMlirReader *reader);
gboolean ts_mlir_is_visible(TsMlirReader *reader, TsText name);
/* Brings some of a line's results into sight in the innermost region. */
gboolean ts_mlir_define(TsMlirReader *reader, TsValue *values, guint n_values);
gboolean ts_mlir_use(TsMlirReader *reader, TsOperand *operand, TsText spelling);
TsMlirLabel *ts_mlir_label(TsMlirReader *reader, TsText name);
gboolean ts_mlir_check_all_defined(TsMlirReader *reader);
void ts_mlir_rename_repeats(TsMlirReader *reader);

/* op.c: makes an operation of reader->line and appends it. Its results are not in sight yet. */
TsOp *ts_mlir_read_line(TsMlirReader *reader, gboolean is_header);

/* body.c: reads the function whose header is reader->line, up to and with the line that ends it. */
gboolean ts_mlir_read_function(TsMlirReader *reader, TsMlirDetail *detail);

/* verify.c */
gboolean ts_mlir_verify(TsMlirReader *reader);

static inline gboolean ts_mlir_fail_expected(TsMlirReader *reader, const TsMlirToken *found,
                                             const char *expectation)
{
    return ts_module_fail_expected(reader->module, expectation, found->text);
}

static inline gboolean ts_mlir_fail_missing(TsMlirReader *reader, const TsMlirToken *found,
                                            const char *syntax)
{
    return ts_module_fail_missing(reader->module, syntax, found->text);
}
