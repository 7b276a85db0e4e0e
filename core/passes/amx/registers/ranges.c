/* The live ranges of tiles and of their shapes. A phi and its inputs, and a product and the sum
 * that it adds to, are merged into one range where their shapes agree. */
#include "core/passes/amx/registers/shapes.h"

#define FREE_STRETCHES 100000
#define STRETCHES_PER_BLOCK (2 * TS_TMM_COUNT)

static const TsPhase phase_ranges = {
    .id = "live-ranges",
    .title = N_("Find live ranges"),
    .short_title = N_("Live ranges"),
    .pseudocode = N_("number the instructions\n"
                     "for each tile and shape:\n"
                     "  walk back from each use\n"
                     "  what is left out: holes"),
    .is_ours = TRUE,
};

static const TsPhase phase_coalesce = {
    .id = "coalesce",
    .title = N_("Coalesce"),
    .short_title = N_("Coalesce"),
    .pseudocode = N_("for each tile phi:\n"
                     "  merge with what arrives\n"
                     "for each product or copy:\n"
                     "  merge result and operand\n"
                     "never merge on an overlap"),
    .is_ours = TRUE,
};

static const TsReason shape_ranges = {
    .id = "shape-ranges",
    .line = 3,
    .headline = N_("Shapes are live too"),
    .explanation =
        N_("Tile instructions name their shapes, so these stay live in ordinary registers: "
           "{0}. Constant shapes need no register."),
};

static const TsReason too_large = {
    .id = "ranges-too-large",
    .headline = N_("Too many tiles are live to show their registers"),
    .explanation = N_("So many tiles are live across so many blocks that their ranges are left "
                      "out. The placement and its check do not depend on them."),
};

/* Ranges take room for each tile in each block that it crosses, which can be quadratic. */
static gboolean ranges_fit(const TsFunction *function)
{
    g_autoptr(TsLiveness) liveness = ts_liveness_new(function);
    gint64 room = FREE_STRETCHES + (gint64)STRETCHES_PER_BLOCK * function->blocks->len;
    TS_FOR_EACH_LINE (op, function) {
        TS_FOR_EACH_RESULT (result, op) {
            if (ts_amx_is_tile(result))
                room -= ts_live_stretches(liveness, result)->len - 1;
        }
        if (room < 0)
            return FALSE;
    }
    return TRUE;
}

static void show_shape_ranges(TsRun *run, const TsTmmShapes *shapes)
{
    g_autoptr(TsLiveness) liveness = ts_liveness_new(run->function);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < 2 * shapes->length; i++) {
        const TsTmmShape *shape = &shapes->shapes[i / 2];
        const TsValue *value = i % 2 ? shape->bytes.value : shape->rows.value;
        if (value && !g_ptr_array_find(values, value, NULL)) {
            g_ptr_array_add(values, (TsValue *)value);
            ts_run_state_stretches(run, value, ts_live_stretches(liveness, value));
        }
    }
    if (values->len > 0)
        TS_STEP(run, &shape_ranges, ts_run_value_list(run, values));
}

/* The first tile that an instruction reads is the one that it updates, or copies. */
static void coalesce(TsRanges *ranges, const TsTmmShapes *shapes, TsValue *tile)
{
    const TsOp *op = tile->op;
    gboolean is_phi = (op->flags & TS_OP_PHI) != 0;
    TsMergeCause cause = is_phi ? TS_MERGE_INCOMING
                         : ts_amx_kind(ranges->run->function, op) == TS_AMX_DEFINES_TILE
                             ? TS_MERGE_TIED
                             : TS_MERGE_COPY;
    TS_FOR_EACH_OPERAND (operand, op) {
        if (!ts_amx_is_tile(operand->value))
            continue;
        guint shape = shapes->of_value[tile->id];
        if (shape != TS_TMM_NO_SHAPE && shape == shapes->of_value[operand->value->id])
            ts_ranges_merge(ranges, tile, operand->value, cause);
        if (!is_phi)
            return;
    }
}

TsRanges *ts_tmm_find_ranges(TsRun *run, const TsTmmShapes *shapes)
{
    ts_run_begin_phase(run, &phase_ranges);
    if (!ranges_fit(run->function)) {
        TS_STEP(run, &too_large, TS_NOTHING);
        return NULL;
    }
    TsRanges *ranges = ts_ranges_new(run, TS_RANGES_EXACT);
    TS_FOR_EACH_LINE (op, run->function) {
        TS_FOR_EACH_RESULT (result, op) {
            if (ts_amx_is_tile(result))
                ts_ranges_add(ranges, result);
        }
    }
    show_shape_ranges(run, shapes);

    ts_run_begin_phase(run, &phase_coalesce);
    for (guint i = 0; i < ranges->values->len; i++)
        coalesce(ranges, shapes, g_ptr_array_index(ranges->values, i));
    ts_ranges_finish(ranges);
    return ranges;
}
