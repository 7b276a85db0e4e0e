/* The checker's verdicts. */
#include "core/passes/sme/check-private.h"

#include "core/passes/sme/za.h"

enum {
    LINE_IDS = 1,
    LINE_VALUES,
    LINE_READS,
    LINE_WALK,
    LINE_WRITE
};

const TsPhase ts_sme_phase_check = {
    .id = "check",
    .title = N_("Check the result"),
    .short_title = N_("Check"),
    .pseudocode = N_("each tile op has a valid ID\n"
                     "same values as the input\n"
                     "for each read of a tile:\n"
                     "  walk back along each path\n"
                     "  last write must be its own"),
    .is_ours = TRUE,
};

static const TsTag outside_za = {.id = "outside-za", .label = N_("a place outside ZA")};

TsRef ts_sme_place_ref(const TsSmePlace *place)
{
    if (place->lanes)
        return TS_REGISTER(ts_za_tile(place->lanes, place->id));
    return place->id < 0 ? TS_TAG(&outside_za) : TS_SLOT(place->id);
}

static void explain_passed(TsWords *words, const TsStep *step)
{
    gulong n_reads = step->refs[0].number, n_moves = step->refs[1].number;
    if (n_reads == 0) {
        TS_SAY(words, _("Nothing reads a tile, so nothing can read the wrong one."));
        return;
    }
    TS_SAY(
        words,
        g_dngettext(GETTEXT_PACKAGE,
                    "The checker followed {0} read of a tile back along every path, and it finds "
                    "the value that the input meant.",
                    "The checker followed {0} reads of a tile back along every path, and each "
                    "finds the value that the input meant.",
                    n_reads),
        step->refs[0]);
    if (n_moves > 0)
        TS_SAY(
            words,
            g_dngettext(GETTEXT_PACKAGE, "That takes {0} move.", "That takes {0} moves.", n_moves),
            step->refs[1]);
}

const TsReason ts_sme_check_passed = {
    .id = "check-passed",
    .line = LINE_READS,
    .flags = TS_STEP_KEY,
    .headline = N_("The allocation is right"),
    .explain = explain_passed,
};

static void explain_missing(TsWords *words, const TsStep *step)
{
    if (ts_mlir_is_nested(step->run->function))
        TS_SAY(words, _("LLVM only allocates the func.func operations of the outermost module."));
    else if (step->refs[0].op->depth > 0)
        TS_SAY(words,
               _("It stands in a region that is not scf, and LLVM does not look for tiles there."));
}

const TsReason ts_sme_id_missing = {
    .id = "missing-id",
    .line = LINE_IDS,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{0} has no tile"),
    .explanation = N_("{0} on line {1} was given no tile_id, so no code can be made for it."),
    .explain = explain_missing,
};

const TsReason ts_sme_id_out_of_range = {
    .id = "id-out-of-range",
    .line = LINE_IDS,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{0} names a tile that does not exist"),
    .explanation = N_("Its tile_id is {1}, but the last tile of this size is number {2}."),
};

const TsReason ts_sme_op_changed = {
    .id = "operation-changed",
    .line = LINE_VALUES,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{0} does not match the input"),
    .explanation = N_("{0} on line {1} was added, removed, moved or redirected in a way that "
                      "changes what the function does."),
};

const TsReason ts_sme_value_changed = {
    .id = "value-changed",
    .line = LINE_VALUES,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{0} uses the wrong value"),
    .explanation = N_("It uses {1} where the input has {2}, and the two can differ."),
};

/* The references of the last two reasons. */
enum {
    CULPRIT,
    OTHER,
    OTHER_PLACE,
    READ_LINE,
    READ_VALUE,
    PLACE,
    PATH,
    READER,
    DEMANDED
};

static void explain_path(TsWords *words, const TsStep *step)
{
    const TsRef *refs = step->refs;
    if (refs[PATH].length > 1)
        TS_SAY(words, _("This happens on the path {0}."), refs[PATH]);
}

static void explain_overwritten(TsWords *words, const TsStep *step)
{
    const TsRef *refs = step->refs;
    if (!ts_ref_equal(refs[OTHER_PLACE], refs[PLACE]))
        TS_SAY(words, _("{0} overlaps {1}."), refs[OTHER_PLACE], refs[PLACE]);
    explain_path(words, step);
}

const TsReason ts_sme_overwritten = {
    .id = "overwritten",
    .line = LINE_WRITE,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{1} overwrites {8}"),
    .explanation = N_("{1} is written to {2} while {8} is still needed. Then {7} on line {3} reads "
                      "{4} from {5}, and finds {1} instead."),
    .explain = explain_overwritten,
};

static void explain_misplaced(TsWords *words, const TsStep *step)
{
    const TsRef *refs = step->refs;
    if (refs[CULPRIT].op != refs[READER].op)
        TS_SAY(words, _("{0} hands {1} on as {2}, but it moves nothing."), refs[CULPRIT],
               refs[OTHER], refs[READ_VALUE]);
    explain_path(words, step);
}

const TsReason ts_sme_misplaced = {
    .id = "misplaced",
    .line = LINE_WALK,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{1} never reaches {5}"),
    .explanation = N_("{7} on line {3} reads {4} from {5}, but {1} is in {2}."),
    .explain = explain_misplaced,
};
