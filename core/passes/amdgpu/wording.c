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

static void explain_processor(TsWords *words, const TsStep *step)
{
    const TsProcessor *processor = step->data;
    TS_SAY(words, processor->has_16_bit_registers
                      ? _("It has 16-bit registers, so vectors of i16 need no packing.")
                      : _("It has no 16-bit registers, so even vectors of i16 are split."));
    TS_SAY(words,
           processor->has_sdwa
               ? _("With SDWA, its arithmetic can pick single bytes out of a packed word.")
               : _("Without SDWA, its arithmetic cannot pick single bytes out of a packed word."));
}

static void explain_sink(TsWords *words, const TsStep *step)
{
    TsLlvmOpcode opcode = step->refs[1].op->opcode;
    TS_SAY(words, opcode == TS_LLVM_STORE
                      ? _("A store is a sink: it can write packed words as they are.")
                  : opcode == TS_LLVM_CALL
                      ? _("An intrinsic is a sink: LLVM expects it to take packed words.")
                      : _("With SDWA that is a sink: it can work on the bytes inside a word."));
}

static void explain_no_sink(TsWords *words, const TsStep *step)
{
    if (step->data)
        TS_SAY(words, _("It may yet be packed for the sake of {0}."), TS_VALUE(step->data));
}

static void explain_web(TsWords *words, const TsStep *step)
{
    TS_SAY(words,
           step->refs[1].length == 1
               ? _("{0} is a web by itself: it is linked to no other candidate phi.")
               : _("{1} feed each other, so they change their type together."),
           step->refs[0], step->refs[1]);
    TS_SAY(words, _("Everything that flows in is zero or the result of an instruction, and so can "
                    "be packed."));
}

static void explain_survivor(TsWords *words, const TsStep *step)
{
    TS_SAY(words,
           ts_ref_equal(step->refs[0], step->refs[1]) ? _("{0} is its own user.")
                                                      : _("The phi {1} still reads {0}."),
           step->refs[0], step->refs[1]);
    TS_SAY(words, _("LLVM deletes only phis without users, so both {0} and {1} take registers."),
           step->refs[0], step->refs[2]);
}

static void ask_yes_or_no(TsQuestion *question, const TsStep *step, gboolean answer)
{
    g_autoptr(TsWords) why = ts_step_explanation(step);
    ts_words_add_words(ts_question_add_choice(question, TS_TAG(&ts_answer_yes), answer)->reply,
                       why);
    ts_words_add_words(ts_question_add_choice(question, TS_TAG(&ts_answer_no), !answer)->reply,
                       why);
}

static void ask_profitable(TsQuestion *question, const TsStep *step)
{
    TS_SAY(question->prompt, _("Does LLVM think {0} worth packing?"), step->refs[0]);
    ask_yes_or_no(question, step, step->reason == &ts_amdgpu_sink_found);
}

static void ask_web(TsQuestion *question, const TsStep *step)
{
    TS_SAY(question->prompt, _("Can LLVM pack the web of {0}?"), step->refs[0]);
    ask_yes_or_no(question, step, step->reason == &ts_amdgpu_web_found);
}

/* Offers the right count among the likely mistakes, in rising order. */
static void offer_counts(TsQuestion *question, const TsType *type, gint64 split)
{
    gint64 packed = ts_packed_registers(type), offered = 0;
    const gint64 counts[] = {packed - 1, packed, packed + 1, split};
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
        gint64 count = i < 3 && split > offered ? MIN(counts[i], split) : counts[i];
        if (count <= offered)
            continue;
        offered = count;
        TsChoice *choice = ts_question_add_choice(question, TS_NUMBER(count), count == packed);
        TS_SAY(
            choice->reply,
            count == split && split != packed
                ? _("That is the count while the lanes are split, as they are without this pass.")
            : count == packed ? _("That is the count once packed: {0} bits, in registers of 32.")
            : count < packed  ? _("Too few: {0} bits do not fit, at 32 to a register.")
                              : _("Too many: {0} bits fit into fewer, at 32 to a register."),
            TS_NUMBER((gint64)ts_vector_bits(type)));
    }
}

static void ask_packed(TsQuestion *question, const TsStep *step)
{
    TS_SAY(question->prompt, _("How many registers will {0}, a {1}, take once it is packed?"),
           step->refs[1], step->refs[3]);
    offer_counts(question, step->refs[1].value->type, step->refs[4].number);
}

const TsReason ts_amdgpu_processor_is = {
    .id = "processor",
    .line = 1,
    .headline = N_("The processor is {0}"),
    .explain = explain_processor,
};

const TsReason ts_amdgpu_not_optimised = {
    .id = "optnone",
    .line = 0,
    .headline = N_("The function is not optimised"),
    .explanation = N_("It is marked optnone, as Clang does at -O0, so the pass skips it. Compile "
                      "with -O1 or higher."),
};

const TsReason ts_amdgpu_type_is_split = {
    .id = "type-qualifies",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("{1} qualifies"),
    .explanation = N_("On {2}, a {1} such as {0} is split up when it leaves its block. Registers "
                      "needed: {3} as it is, {4} if packed."),
};

const TsReason ts_amdgpu_type_is_legal = {
    .id = "type-legal",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("{1} does not qualify"),
    .explanation = N_("{2} has 16-bit registers, so the lanes of {0} already travel in pairs."),
};

const TsReason ts_amdgpu_type_is_mask = {
    .id = "type-mask",
    .line = 3,
    .headline = N_("{1} does not qualify"),
    .explanation = N_("The lanes of {0} are conditions, which are kept in masks of their own."),
};

const TsReason ts_amdgpu_type_is_wide = {
    .id = "type-wide",
    .line = 3,
    .headline = N_("{1} does not qualify"),
    .explanation = N_("Each lane of {0} fills a register already, so there is nothing to pack."),
};

const TsReason ts_amdgpu_sink_found = {
    .id = "profitable",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} is worth packing"),
    .explanation = N_("{0} reaches the {1} in {2}."),
    .explain = explain_sink,
    .ask = ask_profitable,
};

const TsReason ts_amdgpu_sink_is_local = {
    .id = "sink-local",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} is not worth packing"),
    .explanation = N_("{0} reaches the {1} in its own block {2}, but no sink in another block."),
    .explain = explain_no_sink,
    .ask = ask_profitable,
};

const TsReason ts_amdgpu_no_sink = {
    .id = "no-sink",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} is not worth packing"),
    .explanation =
        N_("{0} reaches no sink: the search ends at the {1} in {2}. Only stores, intrinsics and, "
           "with SDWA, simple arithmetic within one word count as sinks."),
    .explain = explain_no_sink,
    .ask = ask_profitable,
};

const TsReason ts_amdgpu_no_user = {
    .id = "no-user",
    .line = 2,
    .headline = N_("{0} is not worth packing"),
    .explanation =
        N_("No chain of users leads from {0} to a store, an intrinsic or any other sink."),
};

const TsReason ts_amdgpu_argument_stays = {
    .id = "argument",
    .line = 1,
    .headline = N_("{0} is an argument"),
    .explanation = N_("LLVM packs only the results of instructions, so {0} stays split."),
};

const TsReason ts_amdgpu_no_test = {
    .id = "no-test",
    .line = 5,
    .flags = TS_STEP_KEY,
    .headline = N_("Every small vector is a candidate"),
    .explanation = N_("The search for sinks is switched off, so vectors are packed even where "
                      "their users must take the lanes apart again."),
};

const TsReason ts_amdgpu_web_found = {
    .id = "web",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("The web of {0} can be packed"),
    .explain = explain_web,
    .ask = ask_web,
};

const TsReason ts_amdgpu_web_blocked = {
    .id = "web-blocked",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("The web of {0} is blocked"),
    .explanation = N_("{2} flows into {0} from {3}, and LLVM can pack only zero and the results of "
                      "instructions. So the whole web stays split: {1}."),
    .ask = ask_web,
};

const TsReason ts_amdgpu_turn_abandoned = {
    .id = "abandoned",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} loses its turn"),
    .explanation = N_("{0} feeds the web of {1}, which {2} blocks. LLVM then changes nothing for "
                      "{0}, not even its ordinary uses."),
};

const TsReason ts_amdgpu_packed = {
    .id = "pack",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Pack {1}"),
    .explanation = N_("The lanes of {1} fill whole words, so one bitcast to {6} packs them. "
                      "Registers: {4} for {1}, {5} for {2}."),
    .ask = ask_packed,
};

const TsReason ts_amdgpu_packed_padded = {
    .id = "pack-padded",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Pad and pack {1}"),
    .explanation = N_("{3} does not fill whole words, so a shuffle first adds lanes of padding "
                      "({7}), and then a bitcast makes {6}. Registers: {4} for {1}, {5} for {2}."),
    .ask = ask_packed,
};

const TsReason ts_amdgpu_packed_odd = {
    .id = "pack-odd",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Pad and pack {1}"),
    .explanation = N_("No whole number of lanes fills the words, so {1} becomes one integer, which "
                      "is extended with zeros. Registers: {4} for {1}, {5} for {2}."),
    .ask = ask_packed,
};

const TsReason ts_amdgpu_phi_made = {
    .id = "new-phi",
    .line = 5,
    .flags = TS_STEP_KEY,
    .headline = N_("A packed phi for {1}"),
    .explanation = N_("{2} takes the same entries as {1}, in packed form. Registers on each edge "
                      "into {6}: {5} instead of {4}, once the old phi is gone."),
    .ask = ask_packed,
};

const TsReason ts_amdgpu_unpacked = {
    .id = "unpack",
    .line = 6,
    .headline = N_("Unpack {1} in {4}"),
    .explanation = N_("The {5} needs a vector again, so {2} is unpacked at the top of {4} as {3}. "
                      "Within one block that costs no register on any edge."),
};

const TsReason ts_amdgpu_unpack_reused = {
    .id = "unpack-reused",
    .line = 6,
    .headline = N_("Reuse {3}"),
    .explanation = N_("{4} has unpacked {1} already, so this {5} reads {3} too."),
};

const TsReason ts_amdgpu_phi_incomplete = {
    .id = "phi-incomplete",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} stays split"),
    .explanation = N_("Its entry {1} has not been packed. Without webs that comes to light only "
                      "now, and the packs of its other entries were made in vain."),
};

const TsReason ts_amdgpu_phi_replaced = {
    .id = "phi-replaced",
    .line = 6,
    .headline = N_("{3} replaces {1}"),
    .explanation = N_("{2} is unpacked at once, and every user of {1} reads {3}, even one that "
                      "only packs it again."),
};

const TsReason ts_amdgpu_saves_nothing = {
    .id = "no-gain",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("Packing {0} would save nothing"),
    .explanation = N_("Registers for {1}: {2} as it is, {3} if packed. So it stays as it is."),
};

const TsReason ts_amdgpu_cannot_pack = {
    .id = "cannot-pack",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} cannot be packed"),
    .explanation = N_("No pack can follow an invoke, and neither a constant expression nor an "
                      "overlong vector is taken apart. These stay split: {1}."),
};

const TsReason ts_amdgpu_phi_deleted = {
    .id = "delete-phi",
    .line = 1,
    .headline = N_("Delete {0}"),
    .explanation = N_("Nothing reads {0} now that {1} does its work, so its lanes no longer cross "
                      "the edges into {2}."),
};

const TsReason ts_amdgpu_phi_survives = {
    .id = "phi-survives",
    .line = 1,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} survives"),
    .explain = explain_survivor,
};

const TsReason ts_amdgpu_dead_phis_deleted = {
    .id = "delete-dead-phis",
    .line = 1,
    .flags = TS_STEP_KEY,
    .headline = N_("Delete the dead phis"),
    .explanation = N_("No instruction needs {0}. Phis that only feed each other are dead too, "
                      "though each has a user."),
};

const TsReason ts_amdgpu_registers_counted = {
    .id = "count",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("Registers on edges: {0} → {1}"),
    .explanation = N_("Summed over all edges, the registers that small vectors take go from {0} to "
                      "{1}. Instructions added to pack and unpack: {2}."),
};

const TsReason ts_amdgpu_odd_width = {
    .id = "odd-width",
    .line = 4,
    .flags = TS_STEP_FAILURE,
    .headline = N_("{1} cannot be padded to whole words"),
    .explanation = N_("{0} must be widened to {3} bits, which is no whole number of {2}-bit lanes. "
                      "LLVM builds an invalid bitcast here and aborts."),
};

const TsReason ts_amdgpu_invoke_result = {
    .id = "invoke-result",
    .line = 4,
    .flags = TS_STEP_FAILURE,
    .headline = N_("{1} cannot be packed"),
    .explanation = N_(
        "The {0} ends {2}, so no pack can follow it. LLVM puts one there all the same and aborts."),
};

const TsReason ts_amdgpu_landing_pad = {
    .id = "landing-pad",
    .line = 6,
    .flags = TS_STEP_FAILURE,
    .headline = N_("{1} cannot be converted in {2}"),
    .explanation =
        N_("{2} must begin with its landing pad. LLVM puts the conversion above it and aborts."),
};

const TsReason ts_amdgpu_too_many_lanes = {
    .id = "too-many-lanes",
    .line = 4,
    .flags = TS_STEP_FAILURE,
    .headline = N_("{0} has too many lanes"),
    .explanation = N_("Vectors of up to {1} lanes can be packed."),
};

const TsReason ts_amdgpu_lanes_arrive = {
    .id = "lanes-arrive",
    .line = 3,
    .headline = N_("Every lane arrives"),
    .explanation = N_("Each lane was followed back through the inserted code, and every use sees "
                      "the lanes that it saw before. Uses checked: {0}."),
};

const TsReason ts_amdgpu_nothing_to_follow = {
    .id = "nothing-rewritten",
    .line = 1,
    .headline = N_("No use has changed"),
    .explanation = N_("Every instruction reads the same values as before."),
};

const TsReason ts_amdgpu_lane_lost = {
    .id = "lane-lost",
    .line = 2,
    .flags = TS_STEP_FAILURE,
    .headline = N_("Lane {2} of {1} is lost"),
    .explanation =
        N_("Line {4} needs lane {2} of {1}, but {3}, which this {0} reads, does not carry it."),
};

const TsReason ts_amdgpu_not_available = {
    .id = "not-available",
    .line = 3,
    .flags = TS_STEP_FAILURE,
    .headline = N_("{1} is not available"),
    .explanation = N_("This {0} reads {1}, which is not defined on every path that leads there."),
};
