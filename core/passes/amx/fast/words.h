/* The phases, tags and reasons of the -O0 pass. The comments list the references of a step. */
#pragma once

#include "core/trace/run.h"

extern const TsPhase ts_fast_phase_input, ts_fast_phase_copies, ts_fast_phase_shortcuts;
extern const TsPhase ts_fast_phase_blocks, ts_fast_phase_improved_blocks, ts_fast_phase_slot;

extern const TsTag ts_fast_role_spill, ts_fast_role_reload, ts_fast_marker_shape;
extern const TsTag ts_fast_total_spills, ts_fast_total_reloads;

/* "%stack.3" */
TsRef ts_fast_slot_ref(TsRun *run, guint slot);

extern const TsReason ts_fast_needs_mir;  /* The first tile instruction, the command. */
extern const TsReason ts_fast_left_alone; /* The entry block. */
extern const TsReason ts_fast_forwarded;  /* The copy's result, its source. */
extern const TsReason ts_fast_shortcut;   /* The PHI's result, its old input, its new one. */
/* The result; the PHIs of its rows, width and address; the other PHIs converted with it. */
extern const TsReason ts_fast_converted;
/* The PHI, its result, the input, the block that it comes from. */
extern const TsReason ts_fast_shapeless_input;

/* The load, its block, what it follows, what keeps it from going higher, the shape or nothing. */
extern const TsReason ts_fast_after_call, ts_fast_after_call_and_shape, ts_fast_after_late_shape;
extern const TsReason ts_fast_after_last_shape, ts_fast_at_top;

extern const TsReason ts_fast_kept; /* The tile. */
/* The tile, the spill, the slot, a far use, its block. */
extern const TsReason ts_fast_spilled_for_phi, ts_fast_spilled_for_block, ts_fast_spilled_for_load;
/* The tile, the reload, the slot, the use, the reload's result. */
extern const TsReason ts_fast_reloaded, ts_fast_reloaded_as_copy;
extern const TsReason ts_fast_not_reloaded; /* The tile, its second far use. */

extern const TsReason ts_fast_prepared; /* The palette store, the slot. */
