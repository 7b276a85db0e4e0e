/* Finds the tile instructions, the calls and the shape definitions, and from those the first
 * candidates for a load:
 *
 *     %rows = load ...           a shape definition
 *     call @work()               a candidate, since a tile instruction follows
 *     %t = tilezero(%rows, 64)
 *
 * Mirrors the scan in X86PreTileConfig::runOnMachineFunction, and collectShapeInfo. */
#include "core/passes/amx/placement/placement.h"
#include "core/passes/amx/survey.h"

static const TsTag after_amx = {"after-amx", N_("after AMX"),
                                N_("A tile instruction can run before this block."), NULL,
                                TS_TONE_PLAIN};
static const TsTag shape_block = {"shape-block", N_("shapes"), N_("This block defines a shape."),
                                  NULL, TS_TONE_WARNING};

static const TsPhase phase = {
    .id = "scan",
    .title = N_("Scan the blocks"),
    .short_title = N_("Scan"),
    .pseudocode = N_("for each tile instruction:\n  after a call: a candidate\n"
                     "  else: block needs config\n  trace its shapes\n    through phis\n"
                     "mark successors after AMX"),
};

static const TsReason call_proposed = {
    .id = "reload-candidate",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("A candidate after the call on line {0}"),
    .explanation = N_("The callee may change the configuration, and {1} on line {2} needs it. The "
                      "point after the call is a candidate for a load."),
};

static const TsReason block_needs = {
    .id = "needs-config",
    .line = 3,
    .headline = N_("{1} needs a configuration"),
    .explanation = N_("{0} is the first tile instruction of {1}, and no call that counts comes "
                      "before it. A configuration must reach it from the top of the block."),
};

static const TsReason shape_found = {
    .id = "shape",
    .line = 4,
    .headline = N_("{0} is a shape definition"),
    .explanation = N_("{0} gives {1} its rows or its width, and is no constant. The load for {1} "
                      "must come after it, which makes {2} a shape block."),
};

static const TsReason argument_found = {
    .id = "shape-argument",
    .line = 4,
    .headline = N_("The shape {0} is an argument"),
    .explanation = N_("{1} takes a shape from {0}, which is known from the start. It holds no "
                      "load back."),
};

static const TsReason phi_crossed = {
    .id = "shape-phi",
    .line = 5,
    .headline = N_("Look through the phi {0}"),
    .explanation = N_("{0} only chooses between values that exist already. The shapes of {1} are "
                      "traced to those values, and constants among them are always known."),
};

static const TsReason loop_phi_found = {
    .id = "shape-loop-phi",
    .line = 5,
    .flags = TS_STEP_KEY,
    .headline = N_("The shape {0} changes in a loop"),
    .explanation = N_("A back edge gives {0} a new value on each trip, so the phi itself is the "
                      "shape definition. The load for {1} must follow it, inside the loop at {2}."),
};

static const TsReason successors_marked = {
    .id = "after-amx",
    .line = 6,
    .headline = N_("Mark the blocks after tile code"),
    .explanation = N_("Forward edges lead from tile instructions to {0}. LLVM allows no shape to "
                      "be defined there."),
};

static void record_shape(TsAmxPlacement *placement, const TsValue *shape, const TsOp *tile)
{
    TsRun *run = placement->run;
    TsOp *op = shape->op;
    TsAmxBlockInfo *info = ts_amx_info(placement, op->block);
    placement->marks[op->id] |= TS_AMX_IS_SHAPE;
    if (!info->last_shape.op)
        TS_FACT_ADD(run, TS_FACT_BADGE, TS_BLOCK(op->block), TS_TAG(&shape_block));
    if (!info->last_shape.op || info->last_shape.position < op->position)
        info->last_shape = (TsAmxPoint){op, op->position};
    TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(op), TS_TAG(&ts_amx_role_shape));
    gboolean is_loop_phi = op->flags & TS_OP_PHI && ts_run_is_on(run, &ts_amx_sink);
    TS_STEP(run, is_loop_phi ? &loop_phi_found : &shape_found, TS_VALUE(shape), ts_amx_name(tile),
            TS_BLOCK(op->block));
}

/* Queues what arrives on forward edges, and returns whether there is a back edge too. */
static gboolean look_through(const TsAmxPlacement *placement, const TsOp *phi, GPtrArray *pending)
{
    gboolean has_back_edge = FALSE;
    for (guint i = phi->n_operands; i-- > 0;) {
        if (ts_is_back_edge(placement->dominators, ts_edges(phi)[i].block, phi->block))
            has_back_edge = TRUE;
        else
            g_ptr_array_add(pending, ts_operands(phi)[i].value);
    }
    return has_back_edge;
}

static void trace_shapes(TsAmxPlacement *placement, const TsOp *tile, TsAmxShape shape,
                         GPtrArray *pending)
{
    TsRun *run = placement->run;
    g_ptr_array_add(pending, shape.bytes->value);
    g_ptr_array_add(pending, shape.rows->value);
    while (pending->len) {
        const TsValue *value = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!value || placement->marks[value->op->id] & TS_AMX_TRACED ||
            ts_amx_kind(placement->function, value->op) == TS_AMX_CONSTANT)
            continue;
        const TsOp *op = value->op;
        placement->marks[op->id] |= TS_AMX_TRACED;
        if (op->flags & TS_OP_LABEL) {
            TS_STEP(run, &argument_found, TS_VALUE(value), ts_amx_name(tile));
        } else if (op->flags & TS_OP_PHI && ts_run_is_on(run, &ts_amx_sink) &&
                   !look_through(placement, op, pending)) {
            TS_FACT_SET(run, TS_FACT_ROLE, TS_OP(op), TS_TAG(&ts_amx_role_shape));
            TS_STEP(run, &phi_crossed, TS_VALUE(value), ts_amx_name(tile));
        } else {
            record_shape(placement, value, tile);
        }
    }
}

static void scan_block(TsAmxPlacement *placement, const TsBlock *block, const TsAmxShape *shapes,
                       GPtrArray *pending)
{
    TsRun *run = placement->run;
    TsAmxBlockInfo *info = ts_amx_info(placement, block);
    info->top = ts_amx_is_mir(placement->function) ? ts_block_top(block)
                                                   : ts_amx_block_start(placement->function, block);
    TS_FOR_EACH_OP (op, block) {
        TsAmxKind kind = ts_amx_kind(placement->function, op);
        if (kind == TS_AMX_CLOBBERS && ts_run_is_on(run, &ts_amx_reload))
            info->last_call = op;
        if (!ts_amx_kind_needs_configuration(kind))
            continue;
        if (info->last_call) {
            if (ts_amx_propose(placement, info->last_call))
                TS_STEP(run, &call_proposed, TS_LINE(info->last_call), TS_OP(op), TS_LINE(op));
        } else if (!info->needs_config) {
            ts_amx_mark_need(placement, block);
            TS_STEP(run, &block_needs, TS_OP(op), TS_BLOCK(block));
        }
        if (!info->first_amx)
            info->first_amx = op;
        if (kind == TS_AMX_DEFINES_TILE && ts_amx_shape(shapes, op).rows)
            trace_shapes(placement, op, ts_amx_shape(shapes, op), pending);
    }
}

/* A single sweep in text order, as in LLVM: a mark on an earlier block spreads no further. */
static void sweep_after_amx(TsAmxPlacement *placement)
{
    g_autoptr(GPtrArray) marked = g_ptr_array_new();
    TS_FOR_EACH_BLOCK (block, placement->function) {
        const TsAmxBlockInfo *info = ts_amx_info(placement, block);
        const TsOp *amx = info->first_amx ? info->first_amx : info->amx_before;
        for (guint i = 0; amx && i < block->n_successors; i++) {
            TsBlock *next = ts_block_successor(block, i);
            if (ts_amx_info(placement, next)->amx_before ||
                ts_is_back_edge(placement->dominators, block, next))
                continue;
            ts_amx_info(placement, next)->amx_before = amx;
            g_ptr_array_add(marked, next);
            TS_FACT_ADD(placement->run, TS_FACT_BADGE, TS_BLOCK(next), TS_TAG(&after_amx));
        }
    }
    if (marked->len)
        TS_STEP(placement->run, &successors_marked, ts_run_block_list(placement->run, marked));
}

void ts_amx_scan(TsAmxPlacement *placement)
{
    ts_run_begin_phase(placement->run, &phase);
    g_autofree TsAmxShape *shapes = ts_amx_shapes(placement->function);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    TS_FOR_EACH_BLOCK (block, placement->function)
        scan_block(placement, block, shapes, pending);
    if (ts_run_is_on(placement->run, &ts_amx_hoist) && ts_run_is_on(placement->run, &ts_amx_sink))
        sweep_after_amx(placement);
}
