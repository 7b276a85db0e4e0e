/* What the pictures of both AMX passes show beside the code. */
#pragma once

#include "core/trace/run.h"

extern const TsTag ts_amx_role_tile, ts_amx_role_shape, ts_amx_role_call, ts_amx_role_load;
extern const TsTag ts_amx_band_configured;
extern const TsTag ts_amx_total_loads;

/* Gives tile instructions, tile phis and clobbering calls their roles. For TsPass.survey. */
void ts_amx_survey(TsRun *run);

/* States the band in which a configuration is valid on every path, and which call ends it. Call
 * it once, when all loads are in place. It does nothing unless the run is recording. */
void ts_amx_show_band(TsRun *run);
