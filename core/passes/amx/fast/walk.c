/* Configures one block without looking at any other, from its last instruction up. A load must
 * come after the shapes of the tiles that it serves and after any call, so each call and each late
 * shape cuts the block in two, and tiles cross the cut in memory:
 *
 *     %a = PTILEZEROV %4, %4            load; %a = PTILEZEROV %4, %4; spill %a
 *     %n = MOV16rm ...           =>     %n = MOV16rm ...
 *     %b = PTILEZEROV %n, %4            load; %b = PTILEZEROV %n, %4
 *     PTILESTOREDV ..., %a              %c = reload %a; PTILESTOREDV ..., %c
 *
 * Mirrors X86FastPreTileConfig::configBasicBlock(). */
#include "core/passes/amx/fast/fast.h"
#include "core/passes/amx/fast/words.h"
#include "core/passes/amx/survey.h"

typedef struct {
    TsFast *fast;
    TsRun *run;
    TsBlock *block;
    TsOp *pending; /* The highest tile instruction since the last call, or NULL. */
    TsOp *shape;   /* The lowest shape definition of the tiles that wait for a load, or NULL. */
    TsOp *config;  /* The load that was inserted last, or NULL. */
    TsOp *last_phi_load; /* Of the loads that replace the block's PHIs. */
} Walk;

/* An operation that is inserted during the walk shares the position of the one above it. */
static gboolean is_below(const TsOp *op, const TsOp *other)
{
    return op && other && op->position > other->position;
}

static gboolean is_phi_load(const TsOp *op)
{
    guint slot;
    return op->opcode == TS_MIR_RELOAD && !ts_mir_slot_of(op, &slot);
}

static TsOp *find_last_phi_load(const TsBlock *block)
{
    TsOp *last = NULL;
    TS_FOR_EACH_OP (op, block) {
        if (is_phi_load(op))
            last = op;
    }
    return last;
}

/* LLVM counts debug instructions too, so that -g can change the code. */
static gboolean counts(const Walk *walk, const TsOp *op)
{
    return !walk->fast->is_improved || !(op->flags & TS_OP_DEBUG);
}

static gboolean touches_tile(const TsOp *op)
{
    TS_FOR_EACH_RESULT (result, op) {
        if (ts_amx_is_tile(result))
            return TRUE;
    }
    TS_FOR_EACH_OPERAND (operand, op) {
        if (ts_amx_is_tile(operand->value))
            return TRUE;
    }
    return (op->flags & TS_MIR_AMX) != 0;
}

/* Configurations */

static void set_shape(Walk *walk, TsOp *shape)
{
    if (shape == walk->shape)
        return;
    if (walk->shape)
        TS_FACT_REMOVE(walk->run, TS_FACT_MARKER, TS_OP(walk->shape),
                       TS_TAG(&ts_fast_marker_shape));
    if (shape)
        TS_FACT_ADD(walk->run, TS_FACT_MARKER, TS_OP(shape), TS_TAG(&ts_fast_marker_shape));
    walk->shape = shape;
}

/* `obstacle` is what keeps the load from going higher: a call, a tile instruction or the label. */
static void configure(Walk *walk, TsOp *anchor, const TsReason *reason, const TsOp *obstacle)
{
    TsFast *fast = walk->fast;
    if (fast->n_loads++ == 0)
        fast->config_slot = ts_mir_new_slot(&fast->editor);
    walk->config = ts_mir_load_config(&fast->editor, fast->config_slot, anchor);
    ts_op_insert_after(fast->function, walk->config, anchor);
    const TsOp *shape = walk->shape;
    set_shape(walk, NULL);
    TS_FACT_SET(walk->run, TS_FACT_ROLE, TS_OP(walk->config), TS_TAG(&ts_amx_role_load));
    TS_STEP(walk->run, reason, TS_OP(walk->config), TS_BLOCK(walk->block), TS_LINE(anchor),
            TS_LINE(obstacle), shape && shape == anchor ? TS_VALUE(shape->results) : TS_NOTHING);
}

static void pass_call(Walk *walk, const TsOp *call)
{
    if (is_below(walk->shape, call))
        configure(walk, walk->shape, &ts_fast_after_call_and_shape, call);
    else
        configure(walk, walk->pending->previous, &ts_fast_after_call, call);
    walk->pending = NULL;
}

static void reach_top(Walk *walk)
{
    TsOp *top = ts_fast_top(walk->fast, walk->block);
    if (is_below(walk->shape, top))
        configure(walk, walk->shape, &ts_fast_after_last_shape, walk->block->label);
    else
        configure(walk, top, &ts_fast_at_top, walk->block->label);
}

static void note_shapes(Walk *walk, const TsOp *definition)
{
    for (guint i = 0; i < 2; i++) {
        const TsValue *shape = ts_operands(definition)[i].value;
        if (!shape || shape->op->block != walk->block)
            continue;
        TS_FACT_SET(walk->run, TS_FACT_ROLE, TS_OP(shape->op), TS_TAG(&ts_amx_role_shape));
        if (!walk->shape || is_below(shape->op, walk->shape))
            set_shape(walk, shape->op);
    }
}

/* Spills and reloads */

static int compare_places(gconstpointer a, gconstpointer b)
{
    const TsOp *left = *(TsOp *const *)a, *right = *(TsOp *const *)b;
    if (left->block != right->block)
        return left->block->index < right->block->index ? -1 : 1;
    return (left->position > right->position) - (left->position < right->position);
}

/* Fills far_uses, leaving out PHIs. Returns a far use that needs the tile in memory, or NULL. */
static const TsOp *find_far_uses(Walk *walk, const TsValue *tile)
{
    GPtrArray *far_uses = walk->fast->far_uses;
    const TsOp *witness = NULL;
    g_ptr_array_set_size(far_uses, 0);
    TS_FOR_EACH_USE (use, tile) {
        TsOp *user = use->op;
        if (!counts(walk, user) || (user->block == walk->block && !is_below(user, walk->config)))
            continue;
        if (!(user->flags & TS_OP_PHI))
            g_ptr_array_add(far_uses, user);
        if (!(user->flags & TS_OP_DEBUG) && (!witness || compare_places(&user, &witness) < 0))
            witness = user;
    }
    g_ptr_array_sort(far_uses, compare_places);
    return witness;
}

static void spill_if_needed(Walk *walk, TsValue *tile, const TsOp *far_use)
{
    TsFast *fast = walk->fast;
    if (!far_use && !ts_fast_tile(fast, tile)->feeds_phi) {
        if (tile->op->opcode != TS_MIR_RELOAD)
            TS_STEP(walk->run, &ts_fast_kept, TS_VALUE(tile), TS_OP(tile->op));
        return;
    }
    /* PHIs read their inputs all at once, so their slots may change only after the last load. */
    TsOp *anchor = fast->is_improved && is_phi_load(tile->op) ? walk->last_phi_load : tile->op;
    TsOp *spill = ts_fast_spill(fast, tile, anchor);
    const TsReason *reason = !far_use || (far_use->flags & TS_OP_PHI) ? &ts_fast_spilled_for_phi
                             : far_use->block != walk->block          ? &ts_fast_spilled_for_block
                                                                      : &ts_fast_spilled_for_load;
    TS_STEP(walk->run, reason, TS_VALUE(tile), TS_OP(spill),
            ts_fast_slot_ref(walk->run, ts_fast_slot(fast, tile)),
            far_use ? TS_LINE(far_use) : TS_NOTHING,
            far_use ? TS_BLOCK(far_use->block) : TS_NOTHING);
}

static void reload(Walk *walk, TsValue *tile, TsOp *user)
{
    TsFast *fast = walk->fast;
    gboolean is_copy =
        user->opcode == TS_MIR_COPY && user->n_results == 1 && ts_amx_is_tile(user->results);
    const TsOperand *shape = ts_operands(tile->op);
    TsMirReload how = {
        .rows = ts_mir_source(&shape[0]),
        .width = ts_mir_source(&shape[1]),
        .slot = ts_fast_slot(fast, tile),
        .replaced = is_copy ? user->results : NULL,
    };
    TsOp *load = ts_fast_reload(fast, how, user->previous, user);
    if (!is_copy) {
        TS_FACT_SET(walk->run, TS_FACT_KIN, TS_VALUE(load->results), TS_VALUE(tile));
        TS_FOR_EACH_OPERAND (operand, user) {
            if (operand->value == tile)
                ts_operand_set(fast->function, operand, load->results);
        }
    }
    TS_STEP(walk->run, is_copy ? &ts_fast_reloaded_as_copy : &ts_fast_reloaded, TS_VALUE(tile),
            TS_OP(load), ts_fast_slot_ref(walk->run, how.slot), TS_LINE(is_copy ? load : user),
            TS_VALUE(load->results));
}

static void reload_far_uses(Walk *walk, TsValue *tile)
{
    const GPtrArray *far_uses = walk->fast->far_uses;
    for (guint i = 0; i < far_uses->len; i++) {
        TsOp *user = g_ptr_array_index(far_uses, i);
        if (i > 0 && user == g_ptr_array_index(far_uses, i - 1))
            continue;
        /* LLVM means to reload them all, but its first rewrite cuts short the list of uses. */
        if (i > 0 && !walk->fast->is_improved) {
            TS_STEP(walk->run, &ts_fast_not_reloaded, TS_VALUE(tile), TS_LINE(user));
            return;
        }
        reload(walk, tile, user);
    }
}

void ts_fast_walk(TsFast *fast, TsBlock *block)
{
    Walk walk = {.fast = fast, .run = fast->run, .block = block};
    ts_block_renumber(block);
    if (fast->is_improved)
        walk.last_phi_load = find_last_phi_load(block);
    for (TsOp *op = block->last; !(op->flags & (TS_OP_LABEL | TS_OP_PHI)); op = op->previous) {
        gboolean is_tile_code = counts(&walk, op) && touches_tile(op);
        gboolean is_definition = (op->flags & TS_MIR_TILE_DEFINITION) != 0;
        if (is_tile_code)
            walk.pending = op;
        if ((op->flags & TS_OP_CALL) && walk.pending) {
            pass_call(&walk, op);
            continue;
        }
        /* LLVM asks this of definitions only, and can leave a store above the load. */
        if ((fast->is_improved ? is_tile_code : is_definition) && is_below(walk.shape, op))
            configure(&walk, walk.shape, &ts_fast_after_late_shape, op);
        if (is_definition) {
            note_shapes(&walk, op);
            spill_if_needed(&walk, op->results, find_far_uses(&walk, op->results));
            reload_far_uses(&walk, op->results);
        }
    }
    if (walk.pending)
        reach_top(&walk);
}
