/* The words of the pass: its tags, phases and reasons. */
#pragma once

#include "core/passes/amdgpu/packing.h"

extern const TsTag ts_amdgpu_tag_vector, ts_amdgpu_tag_user, ts_amdgpu_tag_sink, ts_amdgpu_tag_pack,
    ts_amdgpu_tag_unpack, ts_amdgpu_tag_web, ts_amdgpu_tag_blocked, ts_amdgpu_tag_candidates,
    ts_amdgpu_tag_no_sink, ts_amdgpu_tag_argument, ts_amdgpu_tag_no_gain;
extern const TsTag ts_amdgpu_total_registers, ts_amdgpu_total_conversions;

extern const TsPhase ts_amdgpu_phase_types, ts_amdgpu_phase_sinks, ts_amdgpu_phase_convert,
    ts_amdgpu_phase_draft, ts_amdgpu_phase_improved, ts_amdgpu_phase_clean_up,
    ts_amdgpu_phase_check_lanes;

extern const TsReason ts_amdgpu_processor_is, ts_amdgpu_not_optimised, ts_amdgpu_type_is_split,
    ts_amdgpu_type_is_legal, ts_amdgpu_type_is_mask, ts_amdgpu_type_is_wide, ts_amdgpu_sink_found,
    ts_amdgpu_sink_is_local, ts_amdgpu_no_sink, ts_amdgpu_no_user, ts_amdgpu_argument_stays,
    ts_amdgpu_no_test, ts_amdgpu_web_found, ts_amdgpu_web_blocked, ts_amdgpu_turn_abandoned,
    ts_amdgpu_packed, ts_amdgpu_packed_padded, ts_amdgpu_packed_odd, ts_amdgpu_phi_made,
    ts_amdgpu_unpacked, ts_amdgpu_unpack_reused, ts_amdgpu_phi_incomplete, ts_amdgpu_phi_replaced,
    ts_amdgpu_saves_nothing, ts_amdgpu_cannot_pack, ts_amdgpu_phi_deleted, ts_amdgpu_phi_survives,
    ts_amdgpu_dead_phis_deleted, ts_amdgpu_odd_width, ts_amdgpu_invoke_result,
    ts_amdgpu_landing_pad, ts_amdgpu_too_many_lanes, ts_amdgpu_lanes_arrive,
    ts_amdgpu_nothing_to_follow, ts_amdgpu_lane_lost, ts_amdgpu_not_available;

/* Says that a list of vectors is not packed. */
void ts_amdgpu_say_split(TsWords *words, TsRef vectors);

/* gain.c. Takes the step that sums the pass up, from the registers on all edges. */
void ts_amdgpu_state_gain(TsPacking *packing, gint64 before, gint64 after);
/* For the step after that one, which is the last and so the one that is exported by default. */
void ts_amdgpu_recall_gain(TsWords *words, const TsStep *step);
