#include "core/passes/amx/survey.h"

#include "core/passes/amx/notions.h"
#include "core/passes/amx/registers/registers.h"

const TsTag ts_amx_role_tile = {"tile", N_("tile instruction"),
                                N_("It can only run under a configuration."), "▦", TS_TONE_ACCENT};
const TsTag ts_amx_role_shape = {"shape", N_("shape definition"),
                                 N_("It computes the rows or the width of a tile."), "◆",
                                 TS_TONE_WARNING};
const TsTag ts_amx_role_call = {"call", N_("call"), N_("The callee may change the configuration."),
                                "✕", TS_TONE_BAD};
const TsTag ts_amx_role_load = {"load", N_("configuration load"),
                                N_("It loads the shapes of all eight tiles."), "●", TS_TONE_GOOD};
const TsTag ts_amx_band_configured = {"configured", N_("configured"),
                                      N_("A configuration is loaded on every path to here."), NULL,
                                      TS_TONE_GOOD};
const TsTag ts_amx_total_loads = {.id = "loads", .label = N_("Loads")};

void ts_amx_survey(TsRun *run)
{
    TS_FOR_EACH_LINE (op, run->function) {
        TsAmxKind kind = ts_amx_kind(run->function, op);
        gboolean is_tile_phi =
            op->flags & TS_OP_PHI && op->n_results && ts_amx_is_tile(op->results);
        if (ts_amx_kind_needs_configuration(kind) || is_tile_phi)
            TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(op), TS_TAG(&ts_amx_role_tile));
        else if (kind == TS_AMX_CLOBBERS)
            TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(op), TS_TAG(&ts_amx_role_call));
    }
    ts_amx_survey_shapes(run);
}

/* Whether control can leave the block without a configuration, for each kind of successor. */
typedef struct {
    gboolean normally, unwinding;
} Leaves;

static Leaves leaves_bare(const TsFunction *function, const TsBlock *block, gboolean bare)
{
    const TsOp *call = ts_amx_unwinding_call(function, block);
    gboolean unwinding = bare;
    TS_FOR_EACH_OP (op, block) {
        TsAmxKind kind = ts_amx_kind(function, op);
        bare = kind == TS_AMX_CLOBBERS || (bare && kind != TS_AMX_CONFIGURES);
        if (op == call)
            unwinding = bare;
    }
    return (Leaves){bare, call ? unwinding : bare};
}

/* By block id: whether some path arrives without a configuration. */
static gboolean *find_bare_blocks(const TsFunction *function)
{
    gboolean *bare = g_new0(gboolean, function->blocks->len);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    TS_FOR_EACH_BLOCK (block, function) {
        bare[block->id] = block == function->entry || !block->n_predecessors;
        g_ptr_array_add(pending, block);
    }
    while (pending->len) {
        const TsBlock *block = g_ptr_array_steal_index(pending, pending->len - 1);
        Leaves leaves = leaves_bare(function, block, bare[block->id]);
        for (guint i = 0; i < block->n_successors; i++) {
            TsBlock *next = ts_block_successor(block, i);
            if (bare[next->id])
                continue;
            bare[next->id] =
                ts_amx_is_landing_pad(function, next) ? leaves.unwinding : leaves.normally;
            if (bare[next->id])
                g_ptr_array_add(pending, next);
        }
    }
    return bare;
}

static void add_band(TsRun *run, const TsOp *from, const TsOp *to, TsStretchFlags flags)
{
    if (from->flags & TS_OP_LABEL)
        flags |= TS_STRETCH_LIVE_IN;
    TS_FACT_ADD(run, TS_FACT_BAND, TS_TAG(&ts_amx_band_configured),
                ts_run_stretch(run, from, to, flags));
}

void ts_amx_show_band(TsRun *run)
{
    if (!run->recording)
        return;
    g_autofree gboolean *bare = find_bare_blocks(run->function);
    TS_FOR_EACH_BLOCK (block, run->function) {
        const TsOp *from = bare[block->id] ? NULL : block->label;
        TS_FOR_EACH_OP (op, block) {
            TsAmxKind kind = ts_amx_kind(run->function, op);
            if (kind == TS_AMX_CONFIGURES && !from) {
                from = op;
            } else if (op->flags & TS_OP_RETURN && from) {
                add_band(run, from, op->previous, 0); /* The release will follow. */
                from = NULL;
            } else if (kind == TS_AMX_CLOBBERS && from) {
                add_band(run, from, op, TS_STRETCH_CUT);
                from = NULL;
            }
        }
        if (from)
            add_band(run, from, block->last, block->n_successors ? TS_STRETCH_LIVE_OUT : 0);
    }
}
