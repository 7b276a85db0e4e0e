/* The switches, tags and phases. The steps are in wording-*.c and gain.c. */
#include "core/passes/amdgpu/wording.h"

const TsSwitch ts_switch_profitability = {
    "profitability",
    N_("Test profitability"),
    N_("Packs a vector only if it reaches a user that can work on packed words."),
};
const TsSwitch ts_switch_phi_webs = {
    "phi-webs",
    N_("Convert whole phi webs"),
    N_("Changes the type of connected phis together, with no unpacking between them."),
};

const TsTag ts_amdgpu_total_registers = {.id = "registers", .label = N_("registers on edges")};
const TsTag ts_amdgpu_total_conversions = {.id = "conversions", .label = N_("conversions")};

const TsTag ts_amdgpu_tag_vector = {"vector", N_("vector"),
                                    N_("Defines a small vector that crosses an edge."), NULL,
                                    TS_TONE_PLAIN};
const TsTag ts_amdgpu_tag_user = {"user", N_("use"), N_("Reads a small vector."), NULL,
                                  TS_TONE_PLAIN};
const TsTag ts_amdgpu_tag_sink = {
    "sink", N_("sink"), N_("Can work on packed words, which makes packing worth its cost."), "▼",
    TS_TONE_GOOD};
const TsTag ts_amdgpu_tag_pack = {
    "pack", N_("pack"), N_("Puts lanes side by side in 32-bit words."), "▸", TS_TONE_ACCENT};
const TsTag ts_amdgpu_tag_unpack = {"unpack", N_("unpack"),
                                    N_("Turns the words back into a vector."), "◂", TS_TONE_ACCENT};
const TsTag ts_amdgpu_tag_web = {"web", N_("web"),
                                 N_("Phis that feed each other change their type together."), "φ",
                                 TS_TONE_ACCENT};
const TsTag ts_amdgpu_tag_blocked = {"blocked", N_("blocked"),
                                     N_("Something that cannot be packed flows into this web."),
                                     "✗", TS_TONE_BAD};
const TsTag ts_amdgpu_tag_candidates = {
    "candidates", N_("candidates"), N_("The vectors that are worth packing."), NULL, TS_TONE_PLAIN};
const TsTag ts_amdgpu_tag_no_sink = {"no-sink", N_("no sink"), NULL, NULL, TS_TONE_WARNING};
const TsTag ts_amdgpu_tag_argument = {"argument", N_("argument"), NULL, NULL, TS_TONE_WARNING};
const TsTag ts_amdgpu_tag_no_gain = {"no-gain", N_("nothing to gain"), NULL, NULL, TS_TONE_WARNING};

static const TsTag *const lists[] = {&ts_amdgpu_tag_candidates, NULL};

const TsPhase ts_amdgpu_phase_types = {
    .id = "types",
    .title = N_("Find small vectors"),
    .short_title = N_("Types"),
    .pseudocode = N_("find the processor\n"
                     "for each vector type:\n"
                     "  are its lanes split?"),
};

const TsPhase ts_amdgpu_phase_sinks = {
    .id = "sinks",
    .title = N_("Search for sinks"),
    .short_title = N_("Sinks"),
    .pseudocode = N_("for each small vector:\n"
                     "  follow its users through\n"
                     "    phis, shuffles, casts\n"
                     "  a sink in another block\n"
                     "    makes it a candidate"),
    .lists = lists,
};

const TsPhase ts_amdgpu_phase_convert = {
    .id = "convert",
    .title = N_("Pack and unpack"),
    .short_title = N_("Convert"),
    .pseudocode = N_("for each candidate, upwards:\n"
                     "  collect its phi webs\n"
                     "  if one is blocked: skip\n"
                     "  pack each definition\n"
                     "  make packed phis\n"
                     "  unpack for each user"),
    .lists = lists,
};

const TsPhase ts_amdgpu_phase_draft = {
    .id = "convert",
    .title = N_("Pack one by one"),
    .short_title = N_("Convert"),
    .pseudocode = N_("for each candidate, in order:\n"
                     "  (no webs are collected)\n"
                     "  skip incomplete phis\n"
                     "  pack each definition\n"
                     "  make packed phis\n"
                     "  unpack for each user"),
    .lists = lists,
};

const TsPhase ts_amdgpu_phase_improved = {
    .id = "convert",
    .title = N_("Pack all that gain"),
    .short_title = N_("Convert"),
    .pseudocode = N_("delete dead phis\n"
                     "for each crossing vector:\n"
                     "  if nothing is saved: skip\n"
                     "  pack each definition\n"
                     "  make packed phis\n"
                     "  unpack for each user"),
    .is_ours = TRUE,
};

const TsPhase ts_amdgpu_phase_clean_up = {
    .id = "clean-up",
    .title = N_("Clean up"),
    .short_title = N_("Clean up"),
    .pseudocode = N_("delete unused old phis\n"
                     "count the registers"),
};

const TsPhase ts_amdgpu_phase_check_lanes = {
    .id = "check",
    .title = N_("Check the lanes"),
    .short_title = N_("Check"),
    .pseudocode = N_("for each rewritten use:\n"
                     "  follow its lanes back\n"
                     "  to their definition"),
    .is_ours = TRUE,
};
