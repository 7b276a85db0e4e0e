/* The steps that change the function, and the failures to do so. */
#include "core/passes/amdgpu/wording.h"

static void explain_padding(TsWords *words, const TsStep *step)
{
    ts_words_say(
        words,
        g_dngettext(GETTEXT_PACKAGE,
                    "{3} does not fill whole words, so a shuffle first adds {7} lane of padding, "
                    "and then a bitcast makes {6}. Registers: {4} for {1}, {5} for {2}.",
                    "{3} does not fill whole words, so a shuffle first adds {7} lanes of padding, "
                    "and then a bitcast makes {6}. Registers: {4} for {1}, {5} for {2}.",
                    (gulong)step->refs[7].number),
        ts_step_refs(step));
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
    .explain = explain_padding,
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
    .headline = N_("Delete {0}"),
    .explanation = N_("No instruction needs {0}. Phis that only feed each other are dead too, "
                      "though each has a user."),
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
