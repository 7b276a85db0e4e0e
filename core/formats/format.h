/* A file of MLIR, LLVM IR or MIR, and what each of those formats provides. */
#pragma once

#include "core/ir/ir.h"

/* A part of an operation's text that a listing shows. */
typedef struct {
    TsMention piece;
    gboolean dim;
} TsExcerpt;

typedef struct {
    const char *id;      /* "mlir", "llvm", "mir" */
    const char *title;   /* "LLVM IR" */
    const char *suffix;  /* ".ll" */
    const char *comment; /* What starts a comment line at the top of a file. */
    /* Reads module->source and calls ts_module_add() for each function with a body, in order. */
    gboolean (*read)(TsModule *module);
    /* Appends the text that replaces function->span. */
    void (*print)(const TsFunction *function, GString *out);
    /* Appends the TsExcerpts worth reading, in order, leaving out types, metadata and the like.
     * It is not asked about labels. */
    void (*abridge)(const TsOp *op, GArray *excerpts);
} TsFormat;

extern const TsFormat ts_mlir_format, ts_llvm_format, ts_mir_format;

/* Reference-counted. Passes work on clones of its functions, so threads can share it. */
struct TsModule {
    TsSource *source;
    const TsFormat *format;
    TsArena *arena; /* For types and whatever else functions share. */
    GPtrArray *functions;
    TsDiagnostic *error; /* Only while reading. */
};

/* Judges by the contents. */
const TsFormat *ts_format_recognise(const TsSource *source);

TsModule *ts_module_read(TsSource *source, TsDiagnostic **error);
TsModule *ts_module_ref(TsModule *module);
void ts_module_unref(TsModule *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsModule, ts_module_unref)

/* The first function of that name, with or without its "@"; or NULL. */
const TsFunction *ts_module_find(const TsModule *module, const char *name);

/* For readers */

/* Takes over `function`, links it, and checks that each definition dominates its uses. An
 * operand that is exempt (MIR's `undef`) should be read as a literal. */
gboolean ts_module_add(TsModule *module, TsFunction *function);
/* Keeps the first error, about `where` in the source, and returns FALSE. */
gboolean ts_module_fail(TsModule *module, TsText where, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* `expectation` is a whole message, like "Expected a type". This adds what was found, unless that
 * is empty. */
gboolean ts_module_fail_expected(TsModule *module, const char *expectation, TsText found);
/* The same for a piece of syntax, which it puts in quotation marks. */
gboolean ts_module_fail_missing(TsModule *module, const char *syntax, TsText found);

/* For printers: the source's blank space and comments before and after an operation. */
TsText ts_op_lead(const TsFunction *function, const TsOp *op);
TsText ts_op_trail(const TsFunction *function, const TsOp *op);
