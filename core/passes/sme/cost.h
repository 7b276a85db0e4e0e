/* What an allocation costs: its moves and its operations on tiles in memory, each counted eight
 * times for every loop around it, up to three loops. */
#pragma once

#include "core/trace/run.h"

/* By operation id: what that operation counts. The function must be linked. Free with g_free(). */
guint32 *ts_sme_weights(const TsFunction *function);

typedef struct {
    guint spills; /* The places in memory that are in use. */
    guint moves;
    gint64 cost;
} TsSmePrice;

/* Of a function that has been allocated, and has no copy within one tile. */
TsSmePrice ts_sme_price(const TsFunction *function);
void ts_sme_set_totals(TsRun *run);
