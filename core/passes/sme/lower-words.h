/* The steps of lower.c. In each, {0} is the branch that takes the construct's place. */
#pragma once

#include "core/trace/run.h"

extern const TsPhase ts_sme_phase_lower;

/* {1} is the block that takes the carried values or the results. */
extern const TsReason ts_sme_lowered_for, ts_sme_lowered_while, ts_sme_lowered_do_while,
    ts_sme_lowered_if, ts_sme_lowered_if_else, ts_sme_lowered_negated_if, ts_sme_lowered_switch,
    ts_sme_lowered_region;

/* Rejections, in which {0} is the culprit. */
extern const TsReason ts_sme_parallel_loop, ts_sme_scf_in_region, ts_sme_undominated;
