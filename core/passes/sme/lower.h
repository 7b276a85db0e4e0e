/* The phase before tile allocation: structured control flow becomes blocks and branches. */
#pragma once

#include "core/trace/run.h"

/* Whether it has scf operations, all of which can be lowered. */
gboolean ts_sme_has_scf(const TsFunction *function);

/* Begins its own phase, and leaves run->function linked. Returns FALSE if it has rejected the
 * function.
 *
 * Regions that are not scf stay. When recording, it gives each branch that it makes `branch_role`
 * (TS_FACT_ROLE). Block arguments that it makes are new values. */
gboolean ts_sme_lower(TsRun *run, const TsTag *branch_role);
