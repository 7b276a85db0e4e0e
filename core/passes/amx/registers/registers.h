/* What follows the placement of configurations, on LLVM IR and MIR alike: live ranges, the
 * assignment to tmm0..tmm7, the 64-byte block, and the release. */
#pragma once

#include "core/trace/run.h"

extern const TsRegisterFile ts_amx_tile_file;
extern const TsSwitch ts_amx_managed_release;

/* States the shapes that the input needs, for the hardware picture. Part of TsPass.survey. */
void ts_amx_survey_shapes(TsRun *run);

/* Runs these phases on a function whose configurations have been placed, rightly or not; or, if it
 * is not `managed`, only decides on the release. The one edit is a release before each exit. */
void ts_amx_finish(TsRun *run, gboolean managed);

/* The same after the -O0 pass, where each load has a block of its own. */
void ts_amx_finish_fast(TsRun *run);

/* Part of the check: FALSE, after TS_FAULT(), if a release erases the caller's tiles. */
gboolean ts_amx_check_release(TsRun *run, const TsFunction *result, gboolean managed);
