/* What the -O0 pass says about its decisions. */
#include "core/passes/amx/fast/words.h"

#include "core/passes/amx/amx.h"

const TsPhase ts_fast_phase_input = {
    .id = "input",
    .title = N_("Look at the function"),
    .short_title = N_("Input"),
    .pseudocode = N_("go on only if it is MIR\n"
                     "  with managed tiles"),
};

const TsPhase ts_fast_phase_copies = {
    .id = "copies",
    .title = N_("Remove copies of tiles"),
    .short_title = N_("Copies"),
    .pseudocode = N_("for each COPY of a tile:\n"
                     "  let its users read the source"),
    .is_ours = TRUE,
};

const TsPhase ts_fast_phase_shortcuts = {
    .id = "shortcuts",
    .title = N_("Shorten chains of PHIs"),
    .short_title = N_("PHIs"),
    .pseudocode = N_("for each tile PHI fed by a PHI\n"
                     "    from its own block:\n"
                     "  take that PHI's input"),
};

const TsPhase ts_fast_phase_blocks = {
    .id = "blocks",
    .title = N_("Configure each block"),
    .short_title = N_("Blocks"),
    .pseudocode = N_("for each block:\n"
                     "  turn tile PHIs into loads\n"
                     "  from its end upwards:\n"
                     "    call: configure below it\n"
                     "    late shape: configure\n"
                     "    far use: spill the tile,\n"
                     "      reload at the first one\n"
                     "  configure at its top"),
};

const TsPhase ts_fast_phase_improved_blocks = {
    .id = "blocks",
    .title = N_("Configure each block"),
    .short_title = N_("Blocks"),
    .pseudocode = N_("for each block:\n"
                     "  turn tile PHIs into loads\n"
                     "  from its end upwards:\n"
                     "    call: configure below it\n"
                     "    late shape: configure\n"
                     "    far use: spill the tile,\n"
                     "      reload at every one\n"
                     "  configure at its top"),
};

enum {
    LINE_PHIS = 2,
    LINE_CALL = 4,
    LINE_SHAPE,
    LINE_SPILL,
    LINE_RELOAD,
    LINE_TOP
};

const TsPhase ts_fast_phase_slot = {
    .id = "slot",
    .title = N_("Prepare the block in memory"),
    .short_title = N_("Slot"),
    .pseudocode = N_("at the function's entry:\n"
                     "  clear the 64 bytes\n"
                     "  store the palette"),
};

const TsTag ts_fast_role_spill = {"spill", N_("spill"), N_("Stores a tile in its stack slot."), "↓",
                                  TS_TONE_WARNING};
const TsTag ts_fast_role_reload = {
    "reload", N_("reload"), N_("Loads a tile back from a stack slot."), "↑", TS_TONE_WARNING};
const TsTag ts_fast_marker_shape = {"last-shape", N_("last shape"),
                                    N_("The next configuration cannot be loaded above this point."),
                                    NULL, TS_TONE_ACCENT};
const TsTag ts_fast_total_spills = {.id = "spills", .label = N_("Spills")};
const TsTag ts_fast_total_reloads = {.id = "reloads", .label = N_("Reloads")};

TsRef ts_fast_slot_ref(TsRun *run, guint slot)
{
    return TS_CODE(ts_text(ts_arena_printf(run->arena, "%%stack.%u", slot)));
}

/* Before the walk */

const TsReason ts_fast_needs_mir = {
    .id = "needs-mir",
    .line = 1,
    .flags = TS_STEP_FAILURE,
    .headline = N_("The -O0 pass needs MIR"),
    .explanation = N_("It spills tiles to stack slots, which LLVM IR cannot spell. To get MIR from "
                      "this file, run: {1}"),
};

const TsReason ts_fast_left_alone = {
    .id = "left-alone",
    .line = 2,
    .headline = N_("LLVM 22 leaves the function alone"),
    .explanation = N_("It has virtual tiles, but does not say amxProgModel: ManagedRA."),
};

const TsReason ts_fast_forwarded = {
    .id = "forward-copy",
    .line = 2,
    .headline = N_("{1} stands in for its copy {0}"),
    .explanation = N_("A COPY names no shape, so its result could not be reloaded. Its users read "
                      "{1} instead, which can."),
};

const TsReason ts_fast_shortcut = {
    .id = "shorten-phi",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} takes {2} in place of {1}"),
    .explanation = N_("{1} is itself a PHI, so LLVM skips it and takes its input {2}. But by the "
                      "end of this block, {2} need not be the tile that {1} holds."),
};

static void explain_conversion(TsWords *words, const TsStep *step)
{
    if (step->refs[4].length > 0)
        TS_SAY(words, _("The PHIs that feed it are converted too: {0}."), step->refs[4]);
}

const TsReason ts_fast_converted = {
    .id = "convert-phi",
    .line = LINE_PHIS,
    .flags = TS_STEP_KEY,
    .headline = N_("The PHI {0} becomes a load"),
    .explanation =
        N_("This block's configuration would erase a tile that arrived in a register. "
           "So its rows {1}, width {2} and address {3} arrive instead, and each incoming "
           "tile is spilled."),
    .explain = explain_conversion,
};

const TsReason ts_fast_shapeless_input = {
    .id = "shapeless-input",
    .line = LINE_PHIS,
    .flags = TS_STEP_FAILURE,
    .headline = N_("The PHI {1} has an input without a shape"),
    .explanation = N_("{1} must be loaded from memory, but no instruction gives the rows and width "
                      "of {2}, which comes from {3}. Define that input with PTILEZEROV."),
};

/* Configurations */

enum {
    LOAD,
    BLOCK,
    ANCHOR,
    OBSTACLE,
    SHAPE
};

static TsChoice *offer(TsQuestion *question, TsRef place, gboolean is_right)
{
    TsChoice *choice = ts_question_add_choice(question, place, is_right);
    g_string_truncate(choice->label->text, 0);
    g_array_set_size(choice->label->marks, 0);
    if (place.op->flags & (TS_OP_LABEL | TS_OP_PHI))
        TS_SAY(choice->label, _("At the top of {0}"), TS_BLOCK(place.op->block));
    else
        TS_SAY(choice->label, _("After {0} on line {1}"), TS_OP(place.op), TS_LINE(place.op));
    return choice;
}

static void ask_for_place(TsQuestion *question, const TsStep *step)
{
    const TsRef *refs = step->refs;
    if (refs[ANCHOR].op == refs[OBSTACLE].op || (refs[ANCHOR].op->flags & TS_OP_INSERTED))
        return;
    TS_SAY(question->prompt, _("Walking up {0}, where does the next configuration load go?"),
           refs[BLOCK]);
    TsChoice *early = offer(question, refs[OBSTACLE], FALSE);
    TsChoice *right = offer(question, refs[ANCHOR], TRUE);
    if (refs[SHAPE].kind == TS_REF_NONE) {
        TS_SAY(early->reply, _("That would work, but the pass waits until a tile is needed."));
        TS_SAY(right->reply, _("The next instruction is the first that needs a tile."));
    } else {
        TS_SAY(early->reply, _("The shape {0} is not known there yet."), refs[SHAPE]);
        TS_SAY(right->reply, _("{0} is the last shape that the tiles below need."), refs[SHAPE]);
    }
}

const TsReason ts_fast_after_call = {
    .id = "load-after-call",
    .line = LINE_CALL,
    .flags = TS_STEP_KEY,
    .headline = N_("Configure again after the call"),
    .explanation =
        N_("The call on line {3} may change the configuration. The load waits for the "
           "first tile instruction below it, so that the call's results are saved first."),
    .ask = ask_for_place,
};

const TsReason ts_fast_after_call_and_shape = {
    .id = "load-after-call-and-shape",
    .line = LINE_CALL,
    .flags = TS_STEP_KEY,
    .headline = N_("Configure after the call and {4}"),
    .explanation = N_("The call on line {3} may change the configuration, and the tiles below it "
                      "need the shape {4}, which comes later still. The load follows both."),
    .ask = ask_for_place,
};

const TsReason ts_fast_after_late_shape = {
    .id = "load-after-late-shape",
    .line = LINE_SHAPE,
    .flags = TS_STEP_KEY,
    .headline = N_("{4} starts a new configuration"),
    .explanation =
        N_("The shape {4} is defined below the tile instruction on line {3}, so one load "
           "cannot serve both. Nothing is hoisted at -O0: the tiles below get a load of "
           "their own."),
    .ask = ask_for_place,
};

const TsReason ts_fast_after_last_shape = {
    .id = "load-after-shape",
    .line = LINE_TOP,
    .flags = TS_STEP_KEY,
    .headline = N_("Configure {1} after {4}"),
    .explanation = N_("The walk has reached the top of {1} with tiles still waiting. {4} is the "
                      "last of their shapes, so the load follows it."),
    .ask = ask_for_place,
};

const TsReason ts_fast_at_top = {
    .id = "load-at-top",
    .line = LINE_TOP,
    .flags = TS_STEP_KEY,
    .headline = N_("Configure {1} at its top"),
    .explanation = N_("The tiles that are still waiting have their shapes on entry. Each block "
                      "loads its own configuration, whatever its predecessors have loaded."),
};

/* Spills and reloads */

static void ask_whether_spilled(TsQuestion *question, const TsStep *step)
{
    gboolean is_spilled = (step->reason->flags & TS_STEP_SPILL) != 0;
    TS_SAY(question->prompt, _("Is {0} spilled?"), step->refs[0]);
    ts_question_offer_yes_no(question, step, is_spilled);
}

const TsReason ts_fast_kept = {
    .id = "keep-tile",
    .line = LINE_SPILL,
    .headline = N_("{0} needs no spill"),
    .explanation =
        N_("No use of {0} is far: none lies in another block or below a configuration load."),
    .ask = ask_whether_spilled,
};

#define SPILL(reason_id, why)                                                                      \
    {                                                                                              \
        .id = (reason_id), .line = LINE_SPILL, .flags = TS_STEP_KEY | TS_STEP_SPILL,               \
        .headline = N_("{0} is spilled to {2}"), .explanation = (why), .ask = ask_whether_spilled, \
    }

const TsReason ts_fast_spilled_for_phi =
    SPILL("spill-for-phi", N_("{0} flows into a PHI, and a PHI takes its tile from memory."));
const TsReason ts_fast_spilled_for_block = SPILL(
    "spill-for-block", N_("Line {3} reads {0} in {4}, which loads a configuration of its own. That "
                          "erases every tile, so {0} must wait in memory."));
const TsReason ts_fast_spilled_for_load =
    SPILL("spill-for-load",
          N_("Line {3} reads {0} below a configuration load. That erases every tile, so "
             "{0} must wait in memory."));

const TsReason ts_fast_reloaded = {
    .id = "reload-tile",
    .line = LINE_RELOAD,
    .headline = N_("{0} is reloaded as {4}"),
    .explanation = N_("Line {3} now reads {4}, which is loaded from {2} just above it, with the "
                      "shape of {0}."),
};

const TsReason ts_fast_reloaded_as_copy = {
    .id = "reload-copy",
    .line = LINE_RELOAD,
    .headline = N_("{0} is reloaded as {4}"),
    .explanation = N_("Line {3} only copied {0}, so a load from {2} takes its place."),
};

const TsReason ts_fast_not_reloaded = {
    .id = "skip-reload",
    .line = LINE_RELOAD,
    .flags = TS_STEP_KEY,
    .headline = N_("Line {1} gets no reload"),
    .explanation =
        N_("Its use of {0} is far too, but LLVM 22 stops after the first. It still reads "
           "the old register."),
};

const TsReason ts_fast_prepared = {
    .id = "prepare-slot",
    .line = 3,
    .headline = N_("Clear {1} and store the palette"),
    .explanation = N_("Every load reads these 64 bytes. The shapes are written into them later, "
                      "once the tiles have registers."),
};
