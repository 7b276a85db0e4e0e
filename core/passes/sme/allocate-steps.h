/* The steps of LLVM's choices in the scan. Private to this folder. */
#pragma once

#include "core/passes/scan/scan.h"

/* Why a range is the victim. */
typedef enum {
    TS_VICTIM_CHEAP,      /* A lone constant. */
    TS_VICTIM_GREATEST,   /* The candidate that is widest and ends last. */
    TS_VICTIM_NEWCOMER,   /* That candidate is narrower than the new range, or ends sooner. */
    TS_VICTIM_NO_USE,     /* Spilling another would free no tile. */
    TS_VICTIM_NO_RELEASE, /* Without liveness, a tile is never taken back. */
} TsVictimCause;

typedef struct {
    TsRange *range;
    TsVictimCause cause;
    const TsRange *rival; /* The greatest candidate, if that lost to the new range. */
} TsVictim;

/* Each takes the step for one choice. Taking and spilling also carry it out in the scan. */
void ts_sme_take(TsScan *scan, const TsRegister *tile);
void ts_sme_report_none_free(TsScan *scan);
void ts_sme_spill(TsScan *scan, TsVictim victim);
