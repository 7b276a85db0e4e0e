/* The placement of AMX tile configurations; see docs/passes/amx.md. */
#pragma once

#include "core/ir/analysis.h"
#include "core/passes/amx/notions.h"
#include "core/passes/loop-cost.h"

extern const TsPass ts_amx_pass;
extern const TsSwitch ts_amx_sink, ts_amx_hoist, ts_amx_reload;
extern const TsTag ts_amx_total_cost;

/* Puts a load after `anchor` and gives it its role. */
TsOp *ts_amx_insert_load(TsRun *run, TsAmxLoader *loader, TsOp *anchor);
/* What follows the last load under any rules: the slot and the band. */
void ts_amx_close_placement(TsRun *run, TsAmxLoader *loader);

void ts_amx_place_like_llvm(TsRun *run, const TsDominators *dominators);
void ts_amx_place_improved(TsRun *run, const TsDominators *dominators);
