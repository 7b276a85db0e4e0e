/* What the parts of the checker share; check.c gives the plan. */
#pragma once

#include "core/formats/mlir/regions.h"
#include "core/passes/sme/check.h"

/* Somewhere to keep a tile: in ZA, in memory, or, with a negative ID, outside both. */
typedef struct {
    gint id;
    guint lanes; /* 0 unless it is in ZA. */
    /* For check-paths.c: the writes that touch it, and how many lay above the latest query. */
    GArray *writes;
    guint n_above;
} TsSmePlace;

typedef struct {
    TsRun *run;
    const TsSnapshot *input;
    const TsFunction *result;
    TsArena *arena;
    guint8 *is_reachable;   /* By block id. */
    guint8 *is_needed;      /* By value id: an effect or the way a branch goes depends on it. */
    const TsValue **origin; /* By value id: what a copy is a copy of, in the end. */
    TsSmePlace **home;      /* By value id. */
    TsSmePlace in_za[32];   /* At 16 / lanes + id. */
    GHashTable *in_memory;  /* By id. */
    guint n_reads, n_moves;

    /* What the first walk notes for later. */
    guint8 *has_copy;          /* By block id. */
    GPtrArray *work;           /* Values that are yet to be followed. */
    GPtrArray *settled;        /* The ids of values whose home has not spread yet. */
    GPtrArray *homeless;       /* The ids of the tile values that no tile op defines. */
    GPtrArray *homeless_reads; /* The operands that read one of those. */
    guint next_index;          /* In the input, after the last operation that stayed. */
    const TsOp *intruder;      /* The first operation that is new or out of order, or NULL. */
} TsSmeChecker;

/* The first walk calls these for each line. */
void ts_sme_note_order(TsSmeChecker *checker, const TsOp *op);
void ts_sme_note_needs(TsSmeChecker *checker, const TsOp *op);
void ts_sme_note_homes(TsSmeChecker *checker, const TsOp *op);

/* check-homes.c. In reverse post-order, which `blocks` has, a copy comes after its operand. */
void ts_sme_find_origins(TsSmeChecker *checker, const GPtrArray *blocks);
void ts_sme_find_homes(TsSmeChecker *checker);
/* The place that a tile op's ID names. */
TsSmePlace *ts_sme_named_place(TsSmeChecker *checker, const TsOp *op);
/* Whether anything would notice if `op`, which is no branch, read something else. */
gboolean ts_sme_is_observed(const TsSmeChecker *checker, const TsOp *op);

/* check-values.c. It runs beside ts_sme_find_homes(), so it must not look at homes. */
void ts_sme_check_values(const TsSmeChecker *checker);
/* check-paths.c. Returns FALSE if it has reported a fault. */
gboolean ts_sme_check_paths(TsSmeChecker *checker);

static inline const TsValue *ts_sme_origin(const TsSmeChecker *checker, const TsValue *value)
{
    return checker->origin[value->id] ? checker->origin[value->id] : value;
}

/* Of a tile op's tile. */
static inline guint ts_sme_lanes(const TsOp *op)
{
    const TsValue *result = ts_mlir_tile_result(op);
    return (result ? result : ts_mlir_tile_operand(op)->value)->type->lanes;
}

/* zero and get_tile each give one fixed value for a type. */
static inline gboolean ts_sme_is_same_constant(const TsValue *a, const TsValue *b)
{
    return ts_mlir_is_cloneable(a->op) && a->op->opcode == b->op->opcode &&
           ts_text_equal(a->type->text, b->type->text);
}

/* check-words.c */
extern const TsPhase ts_sme_phase_check;
extern const TsReason ts_sme_check_passed, ts_sme_id_missing, ts_sme_id_out_of_range,
    ts_sme_op_changed, ts_sme_value_changed, ts_sme_overwritten, ts_sme_misplaced;
TsRef ts_sme_place_ref(const TsSmePlace *place);
