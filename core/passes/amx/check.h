/* The judge of a placement of configuration loads. It shares no logic with the passes. */
#pragma once

#include "core/ir/analysis.h"
#include "core/trace/run.h"

/* For TsPass.check. Begins the phase and ends it with a fault, or a step that says all is well. */
void ts_amx_check(TsRun *run, const TsSnapshot *input, const TsFunction *result);

/* For a pass that checks more: begins the phase, and either reports a fault or returns TRUE
 * without taking a step. Instructions may have been inserted into `result` or erased from it. */
gboolean ts_amx_check_placement(TsRun *run, const TsSnapshot *input, const TsFunction *result,
                                const TsDominators *dominators);
