/* Moves: wherever two tied values ended up in different places, the contents are copied over.
 *
 * The moves at one branch happen as if at once, so none may overwrite what another has yet to
 * read. If each waits for another, one source is first set aside.
 *
 *     br ^loop(%b, %a)          %a.1 = copy_tile %a      into a spare tile
 *                               %b.1 = copy_tile %b      into the tile of %a
 *                               %a.2 = copy_tile %a.1    into the tile of %b */
#include "core/passes/sme/improved/improved.h"

/* A value with more uses and intervals keeps its old picture, so that each step stays small. */
#define MAX_REDRAWN 64

static const TsPhase phase = {
    .id = "move",
    .title = N_("Insert moves"),
    .short_title = N_("Moves"),
    .pseudocode = N_("write each tile_id\n"
                     "for each tie left unmerged:\n"
                     "  before an update: move\n"
                     "  at a branch: move once the\n"
                     "    target has been read\n"
                     "  in a cycle: set one aside\n"
                     "erase unused constants"),
    .is_ours = TRUE,
};

static const TsReason written = {
    .id = "write-tiles",
    .line = 1,
    .headline = N_("Write the tile IDs"),
    .explanation =
        N_("Each tile operation gets the ID of its range. An ID from 16 up means memory."),
};

static const TsReason moved_for_update = {
    .id = "move-for-update",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("Move {1} to {2}"),
    .explanation = N_("{4} overwrites its operand, but {1} could not share a tile with {3}. It now "
                      "updates a copy."),
};

static const TsReason moved_at_branch = {
    .id = "move",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Move {1} to {2}"),
    .explanation = N_("{1} arrives in {3}, but could not share its tile. Nothing still has to be "
                      "read from {2}, so the move is safe here, just before the branch."),
};

static const TsReason made_again = {
    .id = "clone",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("Make {1} again in {2}"),
    .explanation = N_("{3} needs it there. It is a constant, so nothing has to move."),
};

static const TsReason set_aside = {
    .id = "swap",
    .line = 6,
    .flags = TS_STEP_KEY,
    .headline = N_("Set {1} aside in {2}"),
    .explanation = N_("Each move at this branch would overwrite the source of another, as in a "
                      "swap. Saving {1} breaks the cycle."),
};

static const TsReason erased = {
    .id = "erase",
    .line = 7,
    .headline = N_("Erase {0}"),
    .explanation = N_("Nothing reads {0} any more."),
};

static const TsReason unknown_branch = {
    .id = "unknown-branch",
    .line = 4,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("{0} passes different tiles to {1}"),
    .explanation = N_("That takes a move on one edge, but only the edges of cf.cond_br and "
                      "cf.switch can be split. Lower this operation to one of those first."),
};

typedef struct {
    TsOperand *operand;
    const TsValue *argument;
    const TsRange *from; /* NULL if no other move can destroy the source. */
    const TsRange *to;
} Move;

typedef struct {
    TsRun *run;
    TsRanges *ranges;
    TsLiveness *liveness;
    guint32 free_slot;
    guint32 *busy_at_end; /* By block id: the units that are in use at its last operation. */
    /* The branch at hand. */
    GArray *moves;
    GPtrArray *into_za, *ready; /* Of those moves. One into memory is ready or is waiting. */
    guint32 unit_readers[TS_ZA_UNITS];
    guint32 *slot_readers; /* By range. */
    Move **slot_writers;   /* By range. */
} Mover;

static gboolean is_small(const Mover *mover, const TsValue *value)
{
    const TsRange *range = ts_range_of(mover->ranges, value);
    guint size = range && range->intervals ? range->intervals->length : 0;
    for (const TsOperand *use = value->first_use; use && size <= MAX_REDRAWN; use = use->next_use)
        size++;
    return size <= MAX_REDRAWN;
}

/* A source now ends at its move, which makes room for the next move. */
static void redraw(Mover *mover, const TsValue *value)
{
    TsRun *run = mover->run;
    if (!run->recording || !is_small(mover, value))
        return;
    TS_FACT_CLEAR(run, TS_FACT_INTERVAL, TS_VALUE(value));
    ts_run_state_stretches(run, value, ts_live_stretches(mover->liveness, value));
}

/* Makes the operand read a new copy of its value, which lies in the place of `to`. */
static TsOp *insert_move(Mover *mover, TsOperand *operand, const TsRange *to)
{
    TsRun *run = mover->run;
    TsValue *source = operand->value;
    TsOp *move = ts_mlir_is_cloneable(source->op)
                     ? ts_mlir_new_clone(run->function, source->op, operand->op)
                     : ts_mlir_new_copy(run->function, source, operand->op);
    ts_sme_insert_before(run, move, operand->op);
    ts_sme_set_tile(run, move, to);
    ts_operand_set(run->function, operand, move->results);
    redraw(mover, source);
    return move;
}

static void move_into(Mover *mover, TsOperand *operand, const TsValue *target,
                      const TsReason *reason)
{
    const TsRange *to = ts_range_of(mover->ranges, target);
    const TsValue *source = operand->value;
    TsOp *move = insert_move(mover, operand, to);
    ts_sme_adopt(mover->run, move->results, to, operand->op);
    TS_STEP(mover->run, ts_mlir_is_cloneable(move) ? &made_again : reason, TS_OP(move),
            TS_VALUE(source), ts_sme_home(to), TS_VALUE(target), TS_OP(operand->op));
}

/* Ordering the moves at one branch */

static void count_readers(Mover *mover, const TsRange *from, int change)
{
    if (from->is_spilled)
        mover->slot_readers[from->index] += (guint32)change;
    else
        for (guint unit = 0; unit < TS_ZA_UNITS; unit++)
            if (from->reg->units >> unit & 1)
                mover->unit_readers[unit] += (guint32)change;
}

static void finish_reading(Mover *mover, Move *move)
{
    const TsRange *from = g_steal_pointer(&move->from);
    if (!from)
        return;
    count_readers(mover, from, -1);
    if (mover->slot_readers[from->index] == 0 && mover->slot_writers[from->index])
        g_ptr_array_add(mover->ready, g_steal_pointer(&mover->slot_writers[from->index]));
}

/* A move whose target nobody has to read any more, or NULL. */
static Move *next_safe_move(Mover *mover)
{
    if (mover->ready->len > 0)
        return g_ptr_array_steal_index(mover->ready, mover->ready->len - 1);
    guint32 unread = 0;
    for (guint unit = 0; unit < TS_ZA_UNITS; unit++)
        unread |= (guint32)(mover->unit_readers[unit] > 0) << unit;
    for (guint i = 0; i < mover->into_za->len; i++) {
        const Move *move = g_ptr_array_index(mover->into_za, i);
        if (!(move->to->reg->units & unread))
            return g_ptr_array_steal_index(mover->into_za, i);
    }
    return NULL;
}

static void break_cycle(Mover *mover, Move *move)
{
    TsRun *run = mover->run;
    const TsValue *source = move->operand->value;
    guint32 *busy = &mover->busy_at_end[move->operand->op->block->id];
    TsRange spare = {.reg = ts_za_lowest_free(source->type->lanes, *busy)};
    if (spare.reg)
        *busy |= spare.reg->units;
    else
        spare = (TsRange){.is_spilled = TRUE, .slot = mover->free_slot++};

    TsOp *copy = insert_move(mover, move->operand, &spare);
    TS_FACT_SET(run, TS_FACT_REGISTER, TS_VALUE(copy->results), ts_sme_home(&spare));
    TS_FACT_ADD(run, TS_FACT_INTERVAL, TS_VALUE(copy->results),
                ts_run_stretch(run, copy, move->operand->op, 0));
    TS_STEP(run, &set_aside, TS_OP(copy), TS_VALUE(source), ts_sme_home(&spare));
    finish_reading(mover, move);
}

static void list_moves(Mover *mover, const TsEdge *edge)
{
    g_array_set_size(mover->moves, 0);
    for (guint i = 0; i < edge->n_operands; i++) {
        Move move = {&ts_operands(edge->op)[edge->first_operand + i],
                     &edge->block->label->results[i], NULL, NULL};
        move.from = ts_range_of(mover->ranges, move.operand->value);
        move.to = ts_range_of(mover->ranges, move.argument);
        if (!move.to || !move.from || move.from == move.to || !move.argument->first_use)
            continue;
        if (ts_mlir_is_cloneable(move.operand->value->op))
            move.from = NULL;
        else
            count_readers(mover, move.from, +1);
        g_array_append_val(mover->moves, move);
    }
}

static void queue_move(Mover *mover, Move *move)
{
    if (!move->to->is_spilled) {
        g_ptr_array_add(mover->into_za, move);
        mover->busy_at_end[move->operand->op->block->id] |= move->to->reg->units;
    } else if (mover->slot_readers[move->to->index] > 0) {
        mover->slot_writers[move->to->index] = move;
    } else {
        g_ptr_array_add(mover->ready, move);
    }
}

static gboolean move_along(Mover *mover, const TsEdge *edge)
{
    list_moves(mover, edge);
    GArray *moves = mover->moves;
    if (moves->len > 0 && edge->op->n_edges > 1) {
        TS_REJECT(mover->run, &unknown_branch, TS_OP(edge->op), TS_BLOCK(edge->block));
        return FALSE;
    }
    for (guint i = 0; i < moves->len; i++)
        queue_move(mover, &g_array_index(moves, Move, i));
    for (guint n_done = 0, unsaved = 0; n_done < moves->len;) {
        Move *move = next_safe_move(mover);
        if (move) {
            move_into(mover, move->operand, move->argument, &moved_at_branch);
            finish_reading(mover, move);
            n_done++;
        } else {
            while (!g_array_index(moves, Move, unsaved).from)
                unsaved++;
            break_cycle(mover, &g_array_index(moves, Move, unsaved));
        }
    }
    return TRUE;
}

/* The whole function */

static void write_tiles(Mover *mover, const TsRange *range)
{
    const TsRanges *ranges = mover->ranges;
    TS_FOR_EACH_RANGE_VALUE (value, ranges, range)
        ts_sme_set_tiles(mover->run, value, range);
    if (range->is_spilled)
        return;
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        const TsOp *last = ts_function_block(mover->run->function, interval->block)->last;
        if (interval->end >= ranges->numbers[last->id])
            mover->busy_at_end[interval->block] |= range->reg->units;
    }
}

static gboolean move_at(Mover *mover, TsOp *op)
{
    TsOperand *tied = ts_mlir_tied_operand(op);
    if (tied && op->opcode != TS_MLIR_COPY_TILE &&
        ts_range_of(mover->ranges, tied->value) != ts_range_of(mover->ranges, op->results))
        move_into(mover, tied, op->results, &moved_for_update);
    TS_FOR_EACH_EDGE (edge, op)
        if (!move_along(mover, edge))
            return FALSE;
    return TRUE;
}

/* The copies whose two sides have ended up in one tile. */
static GPtrArray *find_idle_copies(const TsRanges *ranges)
{
    GPtrArray *copies = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, ranges->run->function)
        if (op->opcode == TS_MLIR_COPY_TILE &&
            op->tile == ts_sme_id(ts_range_of(ranges, ts_operands(op)->value)))
            g_ptr_array_add(copies, op);
    return copies;
}

void ts_sme_insert_moves(TsRanges *ranges, guint32 free_slot)
{
    TsRun *run = ranges->run;
    ts_run_begin_phase(run, &phase);
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    g_autoptr(GPtrArray) into_za = g_ptr_array_new();
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    g_autoptr(TsLiveness) liveness = ts_liveness_new(run->function);
    Mover mover = {
        .run = run,
        .ranges = ranges,
        .liveness = liveness,
        .free_slot = free_slot,
        .busy_at_end = TS_NEW(arena, guint32, run->function->blocks->len),
        .moves = moves,
        .into_za = into_za,
        .ready = ready,
        .slot_readers = TS_NEW(arena, guint32, ranges->sorted->len),
        .slot_writers = TS_NEW(arena, Move *, ranges->sorted->len),
    };
    for (guint i = 0; i < ranges->sorted->len; i++)
        write_tiles(&mover, ts_ranges_step(ranges, i));
    TS_STEP(run, &written);

    g_autoptr(GPtrArray) idle_copies = find_idle_copies(ranges);
    TS_FOR_EACH_LINE (op, run->function)
        if (!move_at(&mover, op))
            return;
    for (guint i = 0; i < idle_copies->len; i++)
        ts_sme_fold_copy(run, g_ptr_array_index(idle_copies, i));
    ts_sme_erase_dead(run, &erased);
    ts_function_link(run->function);
}
