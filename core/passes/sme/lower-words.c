#include "core/passes/sme/lower-words.h"

#include "core/formats/mlir/mlir.h"

enum {
    LINE_LOOP = 2,
    LINE_CHOICE,
    LINE_REGION
};

const TsPhase ts_sme_phase_lower = {
    .id = "lower",
    .title = N_("Lower scf to blocks"),
    .short_title = N_("Lower"),
    .pseudocode = N_("for each scf operation:\n"
                     "  loop: test, body, exit\n"
                     "  choice: one block per arm\n"
                     "  region: keep its blocks"),
};

static void explain_tiles(TsWords *words, const TsStep *step)
{
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(TsRef));
    TS_FOR_EACH_RESULT (argument, step->refs[1].block->label)
        if (ts_mlir_is_tile(argument))
            g_array_append_val(tiles, TS_VALUE(argument));
    if (tiles->len > 0)
        TS_SAY(words,
               g_dngettext(GETTEXT_PACKAGE, "The tile {0} is now an argument of {1}.",
                           "The tiles {0} are now arguments of {1}.", tiles->len),
               TS_LIST((const TsRef *)tiles->data, tiles->len), step->refs[1]);
}

const TsReason ts_sme_lowered_for = {
    .id = "lower-for",
    .line = LINE_LOOP,
    .headline = N_("scf.for becomes the loop {1}"),
    .explanation =
        N_("{1} tests {4} and goes on to {2} or leaves for {3}. {2} ends by branching back."),
    .explain = explain_tiles,
};

const TsReason ts_sme_lowered_while = {
    .id = "lower-while",
    .line = LINE_LOOP,
    .headline = N_("scf.while becomes the loop {1}"),
    .explanation =
        N_("{1} tests {4} and goes on to {2} or leaves for {3}. {2} ends by branching back."),
    .explain = explain_tiles,
};

const TsReason ts_sme_lowered_do_while = {
    .id = "lower-do-while",
    .line = LINE_LOOP,
    .headline = N_("scf.while becomes the loop {1}"),
    .explanation = N_("Its second region only hands its arguments on, so it needs no block: {1} "
                      "repeats while {4} holds, then leaves for {3}."),
    .explain = explain_tiles,
};

const TsReason ts_sme_lowered_if = {
    .id = "lower-if",
    .line = LINE_CHOICE,
    .headline = N_("scf.if becomes a branch on {4}"),
    .explanation = N_("If {4} holds, {2} runs. Otherwise the branch goes straight to {1}."),
};

const TsReason ts_sme_lowered_if_else = {
    .id = "lower-if-else",
    .line = LINE_CHOICE,
    .headline = N_("scf.if becomes a branch on {4}"),
    .explanation = N_("Its regions become {2} and {3}, which meet again in {1}."),
    .explain = explain_tiles,
};

const TsReason ts_sme_lowered_negated_if = {
    .id = "lower-negated-if",
    .line = LINE_CHOICE,
    .headline = N_("scf.if becomes a branch on {4}"),
    .explanation = N_("Its condition only negates {4}, so the regions trade places. They become "
                      "{2} and {3}, which meet again in {1}."),
    .explain = explain_tiles,
};

const TsReason ts_sme_lowered_switch = {
    .id = "lower-switch",
    .line = LINE_CHOICE,
    .headline = N_("scf.index_switch becomes a switch on {2}"),
    .explanation = N_("Each case becomes a block, and they all meet again in {1}."),
    .explain = explain_tiles,
};

const TsReason ts_sme_lowered_region = {
    .id = "lower-region",
    .line = LINE_REGION,
    .headline = N_("scf.execute_region dissolves"),
    .explanation =
        N_("Its blocks, starting with {2}, join the function. Each yield becomes a branch to {1}."),
    .explain = explain_tiles,
};

const TsReason ts_sme_parallel_loop = {
    .id = "parallel-loop",
    .flags = TS_STEP_FAILURE,
    .headline = N_("Tilescope cannot lower {0}"),
    .explanation = N_("Write it as scf.for, or lower it first with mlir-opt --convert-scf-to-cf."),
};

const TsReason ts_sme_scf_in_region = {
    .id = "scf-in-region",
    .flags = TS_STEP_FAILURE,
    .headline = N_("Tilescope cannot lower {0} inside {1}"),
    .explanation = N_("{0} would become several blocks, and the region of {1} cannot hold them. "
                      "Lower {1} first."),
};

const TsReason ts_sme_undominated = {
    .id = "undominated-use",
    .flags = TS_STEP_FAILURE,
    .headline = N_("{1} is used before it is defined"),
    .explanation = N_("Some path reaches {0} without passing the definition of {1}."),
};
