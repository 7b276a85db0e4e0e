/* AMDGPU's LiveRegOptimizer: what its hardware picture and its tests need to know.
 *
 * Instruction selection works on one block at a time, and gives each lane of a <8 x i8> that
 * leaves its block a 32-bit register of its own. The pass lets it travel as <2 x i32> instead. */
#pragma once

#include "core/formats/llvm/llvm.h"
#include "core/trace/run.h"

#define TS_WORD_BITS 32

extern const TsPass ts_amdgpu_pass;
extern const TsSwitch ts_switch_profitability, ts_switch_phi_webs;

enum {
    TS_FACT_SHOWN_VECTOR = TS_FACT_FIRST_PRIVATE, /* Nothing: the vector that is being discussed. */
    TS_FACT_PACKED_FORM,                          /* Value: its packed value. */
    TS_FACT_LEFT_ALONE, /* Value: a tag that says why it will not be packed. */
};

/* Whether its lanes are smaller than a register, and are not the bits of a mask. */
static inline gboolean ts_is_small_vector(const TsType *type)
{
    return type && type->kind == TS_TYPE_INTEGER_VECTOR && type->element_bits >= 2 &&
           type->element_bits < TS_WORD_BITS;
}

static inline guint64 ts_vector_bits(const TsType *type)
{
    return (guint64)type->lanes * type->element_bits;
}

/* The number of 32-bit words that hold it when packed. */
static inline guint ts_vector_words(const TsType *type)
{
    return (guint)((ts_vector_bits(type) + TS_WORD_BITS - 1) / TS_WORD_BITS);
}

/* Register classes come in every size up to 12 words, then in 16 and 32. */
static inline guint ts_packed_registers(const TsType *type)
{
    guint words = ts_vector_words(type);
    return words <= 12 || words > 32 ? words : words <= 16 ? 16 : 32;
}
