/* What the picture of ZA has to say at one step, apart from how it looks. */
#pragma once

#include "core/passes/sme/za.h"

typedef struct {
    const TsValue *holder;
    const TsValue *rival;  /* Another value in the same tile, which is a fault. */
    const TsValue *parked; /* A range that has the tile, but is in a hole. */
    const TsValue *former; /* Its holder in the step before. */
    gboolean is_reserved;  /* For `parked`. */
    gboolean is_refused;   /* It was tried in this step. */
    gboolean is_focus;     /* The step is about it. */
    gboolean is_faulty;
    gboolean was_used; /* At some time; only in a summary. */
} TsZaCell;

/* One line of the mask arithmetic. */
typedef struct {
    const char *label; /* Translated. */
    char sign;         /* The operator that joins it to the line above, or 0. */
    guint32 units;
    const TsValue *value; /* Whose bits they are. If NULL, each is its holder's. */
    TsTone tone;          /* If not plain, this colours the bits instead. */
} TsZaSum;

typedef struct {
    TsZaCell cells[TS_ZA_TILES]; /* As ts_za_tiles. */
    guint32 blocked;             /* The units that cannot be had. */
    guint32 untrue;              /* Those on which LLVM's mask and the ranges disagree. */
    const TsValue *seeker;       /* A value that has yet to get a tile, or NULL. */
    TsZaSum sums[3];
    guint n_sums;
    TsWords *caption;
} TsZaState;

/* Fills a zeroed state whose caption is there to be written. */
void ts_za_state_read(TsZaState *state, const TsStep *step, const TsQuestion *question);
/* The value that holds, has reserved or has just left a tile with this unit, or NULL. */
const TsValue *ts_za_state_owner(const TsZaState *state, guint unit);
