/* Registers and the block at -O0. No tile outlives its configuration, so each load starts afresh:
 * the tiles that are defined between it and the next get registers, and their shapes are stored
 * just before it. The stores mirror X86FastTileConfig::configBasicBlock(); the choice of registers
 * is this project's. */
#include "core/passes/amx/registers/shapes.h"

static const TsPhase phase = {
    .id = "fill",
    .title = N_("Fill the 64-byte block"),
    .short_title = N_("Fill"),
    .pseudocode = N_("for each configuration load:\n"
                     "  give registers to the tiles\n"
                     "    defined before the next\n"
                     "  store their shapes above it"),
    .is_ours = TRUE,
};

static void explain_overflow(TsWords *words, const TsStep *step)
{
    if (step->refs[4].kind != TS_REF_NONE)
        TS_SAY(words, _("No register of its shape is left for {0}."), step->refs[4]);
}

static const TsReason filled = {
    .id = "fill-for-load",
    .line = 4,
    .headline = N_("This load in {1} configures {2}"),
    .explanation =
        N_("It serves {3}. Each shape is stored just before the load, so another load can "
           "give the same register another shape."),
    .explain = explain_overflow,
};

/* The tiles that one load serves. */
typedef struct {
    TsRun *run;
    const TsOp *load;
    TsTmmShape shapes[TS_TMM_COUNT];
    guint32 busy_until[TS_TMM_COUNT]; /* A position in the block. */
    guint n_bound;
    GPtrArray *tiles;
    const TsValue *left_out;
} Span;

static const TsOp *last_use_in_block(const TsValue *tile)
{
    const TsOp *last = tile->op;
    TS_FOR_EACH_USE (use, tile) {
        if (use->op->block == last->block && use->op->position > last->position &&
            !(use->op->flags & TS_OP_DEBUG))
            last = use->op;
    }
    return last;
}

static void place_tile(Span *span, const TsTmmShape *shape)
{
    TsRun *run = span->run;
    const TsValue *tile = shape->tile;
    const TsOp *last = last_use_in_block(tile);
    TS_FACT_ADD(run, TS_FACT_INTERVAL, TS_VALUE(tile), ts_run_stretch(run, tile->op, last, 0));
    guint i = 0;
    while (i < span->n_bound && (span->busy_until[i] > tile->op->position ||
                                 !ts_tmm_same_shape(&span->shapes[i], shape)))
        i++;
    if (i == TS_TMM_COUNT) {
        span->left_out = span->left_out ? span->left_out : tile;
        return;
    }
    span->n_bound = MAX(span->n_bound, i + 1);
    span->shapes[i] = *shape;
    span->busy_until[i] = last->position;
    g_ptr_array_add(span->tiles, (TsValue *)tile);
    TS_FACT_SET(run, TS_FACT_REGISTER, TS_VALUE(tile), TS_REGISTER(&ts_tmm_registers[i]));
}

static void end_span(Span *span)
{
    TsRun *run = span->run;
    TsRef registers[TS_TMM_COUNT];
    for (guint i = 0; span->n_bound > 0 && i < TS_TMM_COUNT; i++) {
        registers[i] = TS_REGISTER(&ts_tmm_registers[i]);
        gboolean is_bound = i < span->n_bound;
        if (is_bound)
            ts_tmm_state_shape(run, i, &span->shapes[i]);
        else
            TS_FACT_CLEAR(run, TS_TMM_FACT_SHAPE, registers[i]);
        TS_FACT_SET(run, TS_TMM_FACT_TENANT, registers[i],
                    is_bound ? TS_VALUE(span->shapes[i].tile) : TS_NOTHING);
        TS_FACT_SET(run, TS_TMM_FACT_WRITTEN, registers[i],
                    is_bound ? TS_NUMBER(run->steps->len) : TS_NOTHING);
    }
    if (span->n_bound > 0)
        TS_STEP(run, &filled, TS_OP(span->load), TS_BLOCK(span->load->block),
                ts_run_list(run, registers, span->n_bound), ts_run_value_list(run, span->tiles),
                span->left_out ? TS_VALUE(span->left_out) : TS_NOTHING);
    g_ptr_array_set_size(span->tiles, 0);
    *span = (Span){.run = run, .tiles = span->tiles};
}

void ts_tmm_fill_each_block(TsRun *run)
{
    ts_run_begin_phase(run, &phase);
    TS_FACT_SET(run, TS_TMM_FACT_ASSIGNING, TS_NOTHING, TS_NUMBER(1));
    TS_FACT_SET(run, TS_TMM_FACT_WRITTEN, TS_NOTHING, TS_NUMBER(0));
    g_autofree TsAmxShape *shapes = ts_amx_shapes(run->function);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    Span span = {.run = run, .tiles = tiles};
    TS_FOR_EACH_BLOCK (block, run->function)
        ts_block_renumber(block);
    TS_FOR_EACH_LINE (op, run->function) {
        TsAmxKind kind = ts_amx_kind(run->function, op);
        if (span.load && (kind == TS_AMX_CONFIGURES || (op->flags & TS_OP_LABEL)))
            end_span(&span);
        if (kind == TS_AMX_CONFIGURES) {
            span.load = op;
        } else if (kind == TS_AMX_DEFINES_TILE && span.load) {
            TsTmmShape shape = ts_tmm_shape_of(run->function, shapes, op);
            place_tile(&span, &shape);
        }
    }
    end_span(&span);
}
