/* The state that the phases of the pass share. */
#pragma once

#include "core/passes/amdgpu/amdgpu.h"

/* A shuffle mask names every lane, so a short file could otherwise ask for a huge one. */
#define TS_MAX_LANES 4096

typedef struct {
    TsText name;
    gboolean has_16_bit_registers;
    gboolean has_sdwa; /* Arithmetic can pick bytes and halves out of a register. */
} TsProcessor;

/* Phis that feed each other, and so are converted together. */
typedef struct {
    TsValue **phis;
    guint n_phis;
    const TsOperand *blocker; /* An entry that LLVM cannot pack, or NULL. */
    gboolean is_converted, is_reported;
} TsWeb;

/* What is known of one value of the input. */
typedef struct {
    TsWeb *web;
    TsValue *packed;
    guint n_unpacks;
    gboolean is_candidate;
} TsVector;

typedef struct TsTraffic TsTraffic;

typedef struct {
    TsRun *run;
    TsFunction *function;
    TsProcessor processor;
    GPtrArray *vectors;  /* The input's values of qualifying type, in text order. */
    TsVector *by_id;     /* For values of the input only. */
    guint n_values;      /* In the input. */
    GHashTable *unpacks; /* (block, value) -> unpacked value */
    GHashTable *types;
    TsLlvmNamer namer;
    TsOp **tops; /* By block id: its last phi or its label, once that has been looked for. */
    guint n_conversions;
    TsTraffic *traffic; /* NULL unless recording. */
} TsPacking;

static inline TsVector *ts_vector(const TsPacking *packing, const TsValue *value)
{
    return &packing->by_id[value->id];
}

/* NULL for a literal, a new value, and one that has not been packed. */
static inline TsValue *ts_packed_form(const TsPacking *packing, const TsValue *value)
{
    return value && value->id < packing->n_values ? ts_vector(packing, value)->packed : NULL;
}

static inline gboolean ts_is_phi(const TsValue *value)
{
    return value && (value->op->flags & TS_OP_PHI);
}

static inline gboolean ts_packing_failed(const TsPacking *packing)
{
    return packing->run->failure != NULL;
}

static inline void ts_show_vector(TsPacking *packing, const TsValue *value)
{
    TS_FACT_SET(packing->run, TS_FACT_SHOWN_VECTOR, TS_NOTHING, TS_VALUE(value));
}

/* types.c */
TsProcessor ts_processor_of(const TsFunction *function, const TsOptions *options);
/* The registers that a small vector takes as it is. */
guint ts_split_registers(TsProcessor processor, const TsType *type);
/* Whether another block or a phi reads it, or it is a phi. */
gboolean ts_crosses_an_edge(const TsValue *value);
void ts_find_qualifying_vectors(TsPacking *packing);

/* sinks.c */
void ts_find_candidates(TsPacking *packing);

/* webs.c */
void ts_find_webs(TsPacking *packing);

/* sequences.c. Under LLVM's rules these reject the function where LLVM aborts. */
void ts_pack(TsPacking *packing, TsValue *value);
/* Gives each phi a packed twin. Their other incoming values must have been packed. */
void ts_make_packed_phis(TsPacking *packing, TsValue *const *phis, guint n_phis);
/* Makes `use` read its value from the packed form, unless that value is at hand. */
void ts_unpack_for(TsPacking *packing, TsOperand *use);
/* The same for a phi's replacement, which serves all of the phi's uses. */
void ts_replace_by_unpack(TsPacking *packing, TsValue *phi, TsValue *packed);

/* The three ways to convert: convert.c, draft.c and improved.c. */
void ts_convert_webs(TsPacking *packing);
void ts_convert_one_by_one(TsPacking *packing);
void ts_convert_all_that_gain(TsPacking *packing);

/* cleanup.c */
void ts_delete_unused_phis(TsPacking *packing);
void ts_delete_dead_phis(TsPacking *packing);
void ts_delete_phi(TsPacking *packing, TsOp *phi);

/* traffic.c: live ranges and the registers on each edge. All accept NULL, and then do nothing. */
TsTraffic *ts_traffic_new(TsRun *run, TsProcessor processor);
void ts_traffic_free(TsTraffic *traffic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTraffic, ts_traffic_free)
/* Starts to follow a new value. */
void ts_traffic_add(TsTraffic *traffic, const TsValue *value, guint width);
/* Notes that the value's uses have changed. */
void ts_traffic_touch(TsTraffic *traffic, const TsValue *value);
/* States the changes as facts; in a huge function, only if `must`. */
void ts_traffic_update(TsTraffic *traffic, gboolean must);
/* Summed over all edges; negative if the function is too large to tell. */
gint64 ts_traffic_total(const TsTraffic *traffic);

/* check.c and generate.c */
void ts_check_lanes(TsRun *run, const TsSnapshot *input, const TsFunction *result);
char *ts_generate_vectors(guint32 seed, guint size);
