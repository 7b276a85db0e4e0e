/* The phases after placement, in order. Only the release changes the function; the others are
 * there to be looked at, and are skipped unless the run is recording. */
#include "core/passes/amx/registers/registers.h"
#include "core/passes/amx/registers/shapes.h"

const TsRegister ts_tmm_registers[TS_TMM_COUNT] = {
    {"tmm0", 1 << 0}, {"tmm1", 1 << 1}, {"tmm2", 1 << 2}, {"tmm3", 1 << 3},
    {"tmm4", 1 << 4}, {"tmm5", 1 << 5}, {"tmm6", 1 << 6}, {"tmm7", 1 << 7},
};

const TsRegisterFile ts_amx_tile_file = {N_("tmm occupancy"), TS_TMM_COUNT};

static void allocate(TsRun *run)
{
    g_autoptr(TsTmmShapes) shapes = ts_tmm_shapes_new(run->function);
    if (shapes->ninth)
        ts_run_note(run, shapes->ninth->op->span,
                    _("This tile has a ninth different shape, but one configuration holds eight; "
                      "llc will run out of registers"));
    if (!run->recording || shapes->length == 0)
        return;
    ts_function_link(run->function);
    g_autoptr(TsRanges) ranges = ts_tmm_find_ranges(run, shapes);
    if (!ranges)
        return;
    TsTmmBinding binding = ts_tmm_assign(ranges, shapes);
    ts_tmm_fill_block(run, &binding);
}

void ts_amx_finish(TsRun *run, gboolean managed)
{
    if (managed)
        allocate(run);
    ts_tmm_release(run, managed);
}

void ts_amx_finish_fast(TsRun *run)
{
    if (run->recording)
        ts_tmm_fill_each_block(run);
    ts_tmm_release(run, TRUE);
}
