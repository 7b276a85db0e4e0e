/* Rewriting: each tile operation gets its range's ID, and each copy has to go.
 *
 *     %z = zero                          in ZA0.S
 *     %a = copy_tile %z                  in ZA0.S too: readers of %a read %z
 *     %b = copy_tile %z                  in ZA1.S: becomes a second zero
 *
 * LLVM cannot move a tile. Where anything but a constant is in the wrong one, it gives up.
 *
 * Mirrors assignTileIdsAndResolveTrivialConflicts() in MLIR's TileAllocation.cpp. */
#include "core/passes/sme/phases.h"

static const TsPhase phase = {
    .id = "rewrite",
    .title = N_("Rewrite"),
    .short_title = N_("Rewrite"),
    .pseudocode = N_("for each value, by range:\n"
                     "  write its tile_id\n"
                     "  drop a copy within a tile\n"
                     "  if its source is elsewhere:\n"
                     "    clone it, if a constant\n"
                     "    else give up\n"
                     "erase unused operations"),
};

static void explain_folds(TsWords *words, const TsStep *step)
{
    gint64 n_folded = step->refs[3].number;
    if (n_folded > 0)
        TS_SAY(words,
               g_dngettext(GETTEXT_PACKAGE, "{0} copy stays within that tile, and is dropped.",
                           "{0} copies stay within that tile, and are dropped.", (gulong)n_folded),
               step->refs[3]);
}

static const TsReason write_tile = {
    .id = "write-tile",
    .line = 2,
    .headline = N_("Write {1} on the operations of {0}"),
    .explanation = N_("Every operation on the range of {0} gets tile_id = {2}."),
    .explain = explain_folds,
};

static const TsReason write_slot = {
    .id = "write-memory",
    .line = 2,
    .headline = N_("Write {1} on the operations of {0}"),
    .explanation = N_("Every operation on the range of {0} gets tile_id = {2}. An ID from 16 up "
                      "means memory: a later pass swaps the tile in and out around each of them."),
    .explain = explain_folds,
};

static const TsReason cloned = {
    .id = "clone",
    .line = 5,
    .flags = TS_STEP_KEY,
    .headline = N_("Make {1} again in {3}"),
    .explanation = N_("{2} needs the contents of {1} in {3}, but {1} lives elsewhere. It is a "
                      "constant, so a second {0} makes it there and nothing has to move."),
};

static const TsReason argument_elsewhere = {
    .id = "argument-elsewhere",
    .line = 6,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{1} does not arrive in the tile of {2}"),
    .explanation = N_("The branch passes {1}, in {3}, to the block argument {2}, in {4}. A branch "
                      "moves nothing, so LLVM gives up: “block argument not allocated to the same "
                      "SME virtial tile as predecessors”."),
};

static const TsReason move_required = {
    .id = "move-required",
    .line = 6,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{1} would have to move from {3} to {4}"),
    .explanation = N_("{0} needs {1} in the tile of {2}, but their ranges did not merge. LLVM can "
                      "clone a constant but cannot move a tile, so it gives up: “tile operand "
                      "allocated to different SME virtial tile (move required)”."),
};

static const TsReason erased = {
    .id = "erase",
    .line = 7,
    .headline = N_("Erase {0}"),
    .explanation = N_("Nothing reads {0} any more. This comes last, so an operation that is "
                      "erased here may still have taken a tile from another."),
};

static gboolean is_in_place(const TsRanges *ranges, const TsValue *value, const TsRange *range)
{
    const TsRange *own = ts_range_of(ranges, value);
    if (own == range || (ts_mlir_is_tile_op(value->op) && value->op->tile == ts_sme_id(range)))
        return TRUE;
    /* Without merging, luck is the only way to be in place. */
    return !ts_run_is_on(ranges->run, &ts_sme_coalesce) && own && own->intervals &&
           ts_sme_id(own) == ts_sme_id(range);
}

static TsRef home_of(const TsRanges *ranges, const TsValue *value)
{
    const TsRange *range = ts_range_of(ranges, value);
    if (range && range->intervals)
        return ts_sme_home(range);
    guint id = (guint)value->op->tile, width = value->type->lanes;
    return id < ts_za_count(width) ? TS_REGISTER(ts_za_tile(width, id)) : TS_SLOT(value->op->tile);
}

static gboolean check_incoming(TsRanges *ranges, const TsValue *argument, const TsRange *range)
{
    guint n_incoming = ts_value_n_incoming(argument);
    for (guint i = 0; i < n_incoming; i++) {
        const TsOperand *passed = ts_value_incoming(argument, i).operand;
        if (passed && ts_sme_ties_arguments(ranges->run, passed->op) &&
            !is_in_place(ranges, passed->value, range)) {
            TS_REJECT(ranges->run, &argument_elsewhere, TS_OP(passed->op), TS_VALUE(passed->value),
                      TS_VALUE(argument), home_of(ranges, passed->value), ts_sme_home(range));
            return FALSE;
        }
    }
    return TRUE;
}

static void clone_constant(TsRun *run, TsOperand *tied, const TsRange *range)
{
    TsOp *op = tied->op;
    const TsValue *constant = tied->value;
    TsOp *clone = ts_mlir_new_clone(run->function, constant->op, constant->op);
    ts_sme_insert_before(run, clone, op);
    ts_sme_set_tile(run, clone, range);
    ts_sme_adopt(run, clone->results, range, op);
    ts_operand_set(run->function, tied, clone->results);
    if (op->opcode == TS_MLIR_COPY_TILE)
        ts_sme_fold_copy(run, op);
    TS_STEP(run, &cloned, TS_OP(clone), TS_VALUE(constant), ts_range_ref(range),
            ts_sme_home(range));
}

static gboolean rewrite_range(TsRanges *ranges, const TsRange *range)
{
    TsRun *run = ranges->run;
    guint n_folded = 0;
    TS_FOR_EACH_RANGE_VALUE (value, ranges, range) {
        ts_prefetch_ahead(value);
        ts_prefetch_around(ts_range_next_value(ranges, value));
        ts_sme_set_tiles(run, value, range);
        if (!check_incoming(ranges, value, range))
            return FALSE;
        TsOperand *tied = ts_mlir_tied_operand(value->op);
        if (!tied)
            continue;
        if (is_in_place(ranges, tied->value, range)) {
            if (value->op->opcode == TS_MLIR_COPY_TILE) {
                ts_sme_fold_copy(run, value->op);
                n_folded++;
            }
        } else if (ts_mlir_is_cloneable(tied->value->op)) {
            clone_constant(run, tied, range);
        } else {
            TS_REJECT(run, &move_required, TS_OP(value->op), TS_VALUE(tied->value),
                      ts_range_ref(range), home_of(ranges, tied->value), ts_sme_home(range));
            return FALSE;
        }
    }
    TS_STEP(run, range->is_spilled ? &write_slot : &write_tile, ts_range_ref(range),
            ts_sme_home(range), TS_NUMBER(ts_sme_id(range)), TS_NUMBER(n_folded));
    return TRUE;
}

void ts_sme_rewrite(TsRanges *ranges)
{
    ts_run_begin_phase(ranges->run, &phase);
    for (guint i = 0; i < ranges->sorted->len; i++)
        if (!rewrite_range(ranges, ts_ranges_step(ranges, i)))
            return;
    ts_sme_erase_dead(ranges->run, &erased);
}
