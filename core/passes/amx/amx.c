/* AMX's eight tile registers have no shape until one instruction, ldtilecfg, loads all eight. It
 * must run after the shapes are known, before the first tile instruction, and again after calls:
 *
 *     %rows = load i16, ptr %p
 *     ; ldtilecfg
 *     %tile = tilezero(%rows, 64)
 *
 * placement/ follows LLVM's X86PreTileConfig, and improved/ holds this project's rules. */
#include "core/passes/amx/amx.h"

#include "core/formats/llvm/llvm.h"
#include "core/formats/mir/mir.h"
#include "core/passes/amx/check.h"
#include "core/passes/amx/generate.h"
#include "core/passes/amx/registers/registers.h"
#include "core/passes/amx/survey.h"

const TsSwitch ts_amx_sink = {
    "sink", N_("Sink the load"),
    N_("Lets each branch load its own configuration. Without it, one load dominates all tiles.")};
const TsSwitch ts_amx_hoist = {
    "hoist", N_("Hoist shapes"),
    N_("Moves a shape that is computed too late above its block's first tile instruction.")};
const TsSwitch ts_amx_reload = {
    "reload", N_("Reload after calls"),
    N_("Loads the configuration again after a call, since the callee may have changed it.")};

const TsTag ts_amx_total_cost = {
    .id = "cost", .label = N_("Cost"), .meaning = N_("Each load counts 8 times per loop.")};

static const TsReason slot_cleared = {
    .id = "clear-slot",
    .headline = N_("Clear the 64-byte block"),
    .explanation = N_("The loads read one block on the stack. It is zeroed at the start of {0} and "
                      "given palette 1; the shapes follow once the tiles have registers."),
};

static const TsReason band_shown = {
    .id = "configured",
    .headline = N_("Where the tiles are configured"),
    .explanation = N_("The band shows where every path has passed a load. A call ends it, and "
                      "each tile instruction must lie inside it."),
};

TsOp *ts_amx_insert_load(TsRun *run, TsAmxLoader *loader, TsOp *anchor)
{
    TsOp *load = ts_amx_new_load(loader, anchor);
    ts_op_insert_after(run->function, load, anchor);
    TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(load), TS_TAG(&ts_amx_role_load));
    return load;
}

void ts_amx_close_placement(TsRun *run, TsAmxLoader *loader)
{
    const TsOp *palette = ts_amx_initialize_slot(loader);
    if (palette)
        TS_STEP(run, &slot_cleared, TS_BLOCK(palette->block), TS_OP(palette));
    ts_amx_show_band(run);
    TS_STEP(run, &band_shown, TS_TAG(&ts_amx_band_configured));
}

static void count_loads(TsRun *run, const TsDominators *dominators)
{
    g_autoptr(TsLoops) loops = ts_loops_new(run->function, dominators);
    gint64 loads = 0, cost = 0;
    TS_FOR_EACH_LINE (op, run->function) {
        if (op->flags & TS_OP_INSERTED && ts_amx_kind(run->function, op) == TS_AMX_CONFIGURES) {
            loads++;
            cost += ts_cost_at_depth(loops->depth[op->block->id]);
        }
    }
    ts_run_set_total(run, &ts_amx_total_loads, loads);
    ts_run_set_total(run, &ts_amx_total_cost, cost);
}

static gboolean has_work(const TsFunction *function)
{
    return ts_amx_model(function) != TS_AMX_UNUSED;
}

/* Clang's -O0 output loads each shape right before its use, so it is nearly always rejected. */
static void note_if_unoptimised(TsRun *run)
{
    const TsFunction *function = run->function;
    if (function->module->format == &ts_llvm_format && ts_llvm_has_attribute(function, "optnone"))
        ts_run_note(run, function->name_span,
                    _("This is -O0 code, for which llc uses the pass amx-fast and rejects nothing. "
                      "Choose that pass, or compile with -O1 or higher"));
}

static void transform(TsRun *run)
{
    gboolean managed = ts_amx_is_managed(run);
    if (managed) {
        ts_amx_drop_old_comments(run->function);
        g_autoptr(TsDominators) dominators = ts_dominators_new(run->function);
        if (ts_run_is_improved(run))
            ts_amx_place_improved(run, dominators);
        else
            ts_amx_place_like_llvm(run, dominators);
        if (run->failure) {
            note_if_unoptimised(run);
            return;
        }
        count_loads(run, dominators);
    } else if (ts_amx_model(run->function) == TS_AMX_ASSUMED) {
        ts_run_note(run, run->function->name_span,
                    _("LLVM 22 leaves a function without amxProgModel unconfigured"));
    }
    ts_amx_finish(run, managed);
}

const TsPass ts_amx_pass = {
    .id = "amx",
    .title = N_("Intel AMX tile configuration"),
    .picture = "tmm",
    .introduction =
        N_("One instruction, ldtilecfg, gives all eight tiles their shapes. It must "
           "run once the shapes are known, before any tile instruction, and again "
           "after calls. llc decides this on MIR, so on LLVM IR its result may differ."),
    .switches = (const TsSwitch *const[]){&ts_amx_sink, &ts_amx_hoist, &ts_amx_reload,
                                          &ts_amx_managed_release, NULL},
    .registers = &ts_amx_tile_file,
    .reference =
        {
            .format = &ts_mir_format,
            .tool = "llc",
            .arguments = (const char *const[]){"-mtriple=x86_64", "-run-pass=tilepreconfig", "-x",
                                               "mir", "-o", "-", NULL},
            .summarise = ts_mir_summarise,
            .generate = ts_amx_generate_mir,
        },
    .has_work = has_work,
    .survey = ts_amx_survey,
    .transform = transform,
    .check = ts_amx_check,
    .generate = ts_amx_generate_llvm,
};
