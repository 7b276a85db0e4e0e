/* The part of the check that concerns instructions which have moved. */
#pragma once

#include "core/ir/analysis.h"
#include "core/trace/run.h"

/* FALSE, after TS_FAULT(), if a move has changed what any instruction reads or does. `order` gives,
 * by operation id, numbers that rise within each block. */
gboolean ts_amx_check_moves(TsRun *run, const TsSnapshot *input, const TsFunction *result,
                            const TsDominators *dominators, const guint32 *order);
