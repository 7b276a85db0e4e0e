/* This project's own rules for tile allocation. */
#pragma once

#include "core/passes/sme/phases.h"

/* On a function whose scf has been lowered. */
void ts_sme_improve(TsRun *run);
