/* Writes a new operation from left to right. The formats build their constructors on it. */
#pragma once

#include "core/ir/ir.h"

typedef struct TsOpBuilder {
    TsFunction *function;
    GString *text;
    TsMention mnemonic;
    /* Private: the names so far, in text order. */
    struct TsBuiltName *names;
    guint32 n_names, room, n_results, n_operands;
} TsOpBuilder;

TsOpBuilder ts_build_start(TsFunction *function);

static inline void ts_build_string(TsOpBuilder *builder, const char *string)
{
    ts_text_append(builder->text, ts_text(string));
}

void ts_build_text(TsOpBuilder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ts_build_mnemonic(TsOpBuilder *builder, TsText mnemonic);
/* `type` must live as long as the function. */
void ts_build_result(TsOpBuilder *builder, TsText name, const TsType *type);
void ts_build_operand(TsOpBuilder *builder, TsValue *value);
void ts_build_literal(TsOpBuilder *builder, TsText literal);
/* A branch target. It passes the operands that are written after it, up to the next target. */
void ts_build_target(TsOpBuilder *builder, TsBlock *block, const char *label);
/* The predecessor that a phi's last operand comes from. */
void ts_build_predecessor(TsOpBuilder *builder, TsBlock *block);

/* Releases the builder. The operation is marked as inserted and takes the span and depth of
 * `cause`; it has yet to be put into the function. */
TsOp *ts_build_finish(TsOpBuilder *builder, guint opcode, guint32 flags, const TsOp *cause);

/* For ts_function_free(): frees the buffers that a function keeps between builders. */
void ts_build_release(TsFunction *function);
