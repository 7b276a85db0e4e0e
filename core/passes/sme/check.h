/* The independent checker of a tile allocation. */
#pragma once

#include "core/trace/run.h"

/* TsPass.check. It reads op->tile of the result, and no fact or table of the allocator. */
void ts_sme_check(TsRun *run, const TsSnapshot *input, const TsFunction *result);

/* What goes wrong in ZA, for the picture. Tiles have `lanes` units each; an ID of 16 or more is in
 * memory. */
typedef struct {
    struct {
        const TsValue *value;
        guint lanes;
        gint id;
    } wanted, other; /* Where a value is read from; and what overwrote it, or where it really is. */
} TsSmeClash;

/* NULL unless the step is a failed check that has one. */
const TsSmeClash *ts_sme_clash(const TsStep *step);
