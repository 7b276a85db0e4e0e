/* The steps that decide which vectors are packed: types, sinks and webs. */
#include "core/passes/amdgpu/wording.h"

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

void ts_amdgpu_say_split(TsWords *words, TsRef vectors)
{
    TS_SAY(words,
           g_dngettext(GETTEXT_PACKAGE, "{0} still travels split.", "{0} still travel split.",
                       vectors.length),
           vectors);
}

static void explain_refusal(TsWords *words, const TsStep *step)
{
    ts_amdgpu_say_split(words, step->refs[1]);
}

static void ask_profitable(TsQuestion *question, const TsStep *step)
{
    TS_SAY(question->prompt, _("Does LLVM think {0} worth packing?"), step->refs[0]);
    ts_question_offer_yes_no(question, step, step->reason == &ts_amdgpu_sink_found);
}

static void ask_web(TsQuestion *question, const TsStep *step)
{
    TS_SAY(question->prompt, _("Can LLVM pack the web of {0}?"), step->refs[0]);
    ts_question_offer_yes_no(question, step, step->reason == &ts_amdgpu_web_found);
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
                      "overlong vector is taken apart."),
    .explain = explain_refusal,
};
