/* Configured tiles are 8 KiB of state that the operating system must save at each context switch,
 * so a function that had them configured for it releases them in every epilogue. One that uses the
 * old intrinsics may be working on its caller's tiles, and must not.
 *
 * Mirrors X86FrameLowering::emitEpilogue(). */
#include "core/formats/llvm/llvm.h"
#include "core/formats/mir/mir.h"
#include "core/passes/amx/registers/registers.h"
#include "core/passes/amx/registers/shapes.h"

const TsSwitch ts_amx_managed_release = {
    .id = "managed-release",
    .title = N_("Release only managed tiles"),
    .purpose =
        N_("A function written with the old intrinsics may work on its caller's tiles. Without "
           "this rule, any function that uses a tile register releases them all."),
};

static const TsTag role_release = {
    "release", N_("release"), N_("Erases the tiles and their configuration."), "×", TS_TONE_GOOD};

static const TsPhase phase = {
    .id = "release",
    .title = N_("Release the tiles"),
    .short_title = N_("Release"),
    .pseudocode = N_("if the compiler configured\n"
                     "    the tiles:\n"
                     "  for each return or tail call:\n"
                     "    insert tilerelease"),
};

static const TsReason released = {
    .id = "release",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Release the tiles in {1}"),
    .explanation =
        N_("Line {2} leaves the function. Every exit gets a release, whether or not tile "
           "code leads to it, so that the system need not go on saving 8 KiB of tiles."),
};

static const TsReason released_regardless = {
    .id = "release-unmanaged",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Release the tiles in {1}"),
    .explanation = N_("The function uses a tile register, and without the test for managed tiles "
                      "that is enough for a release before line {2}."),
};

static const TsReason no_epilogue = {
    .id = "no-epilogue",
    .line = 3,
    .headline = N_("{0} gets no release"),
    .explanation = N_("It does not return: it ends the program or goes on unwinding, so it has no "
                      "epilogue."),
};

static const TsReason not_managed = {
    .id = "no-release",
    .line = 1,
    .flags = TS_STEP_KEY,
    .headline = N_("The tiles are not released"),
    .explanation = N_("The compiler did not configure them, so they are the program's to release. "
                      "The caller may still need what they hold."),
};

static const TsReason erases_callers_tiles = {
    .id = "released-callers-tiles",
    .flags = TS_STEP_FAILURE | TS_STEP_KEY,
    .headline = N_("The release erases the caller's tiles"),
    .explanation = N_("This function manages its tiles itself, and may leave results in them. The "
                      "{0} added in {1} erases those, and the configuration too."),
};

static TsOp *find_return(const TsBlock *block)
{
    TsOp *last = block->last;
    while (last->flags & TS_OP_DEBUG)
        last = last->previous;
    return last->flags & TS_OP_RETURN ? last : NULL;
}

/* In LLVM IR nothing but a cast may come between a `musttail` call and its return. */
static TsOp *epilogue_of(const TsFunction *function, TsOp *exit)
{
    if (ts_amx_is_mir(function))
        return exit;
    TsOp *op = exit->previous;
    while (op->flags & (TS_OP_DEBUG | TS_LLVM_CAST | TS_OP_INSERTED))
        op = op->previous;
    return op->flags & TS_LLVM_MUSTTAIL ? op : exit;
}

static void release_before(TsRun *run, TsOp *exit, const TsReason *reason)
{
    TsFunction *function = run->function;
    TsOp *release = ts_amx_is_mir(function)
                        ? ts_mir_release(function, exit)
                        : ts_llvm_comment_new(function, TS_AMX_RELEASE_COMMENT, exit);
    ts_op_insert_before(function, release, exit);
    TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(release), TS_TAG(&role_release));
    TS_STEP(run, reason, TS_OP(release), TS_BLOCK(exit->block), TS_LINE(exit));
}

void ts_tmm_release(TsRun *run, gboolean managed)
{
    ts_run_begin_phase(run, &phase);
    if (!managed && (ts_run_is_on(run, &ts_amx_managed_release) ||
                     ts_amx_model(run->function) != TS_AMX_DIRECT)) {
        TS_STEP(run, &not_managed, TS_BLOCK(run->function->entry));
        return;
    }
    TS_FOR_EACH_BLOCK (block, run->function) {
        TsOp *exit = find_return(block);
        if (exit)
            release_before(run, epilogue_of(run->function, exit),
                           managed ? &released : &released_regardless);
        else if (block->n_successors == 0)
            TS_STEP(run, &no_epilogue, TS_BLOCK(block));
    }
}

gboolean ts_amx_check_release(TsRun *run, const TsFunction *result, gboolean managed)
{
    if (managed)
        return TRUE;
    TS_FOR_EACH_LINE (op, result) {
        if ((op->flags & TS_OP_INSERTED) &&
            (ts_amx_is_mir(result) ? op->opcode == TS_MIR_RELEASE
                                   : ts_text_is(ts_op_mnemonic(op), TS_AMX_RELEASE_COMMENT))) {
            TS_FAULT(run, &erases_callers_tiles, TS_OP(op), TS_BLOCK(op->block));
            return FALSE;
        }
    }
    return TRUE;
}
