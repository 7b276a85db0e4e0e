/* What must hold of an -O0 result beside a right placement. No register allocator will rescue a
 * tile here, so:
 *
 *  - no tile is read after a configuration load or a call has erased it;
 *  - through spills and reloads, each instruction still gets the tile that it read before;
 *  - the load that replaces a PHI finds, on each edge, the tile that arrived there.
 *
 * It looks only at the instructions, and shares no logic with the pass. */
#include "core/passes/amx/check.h"
#include "core/ir/analysis.h"
#include "core/passes/amx/fast/fast.h"

static const TsReason erased = {
    .id = "erased-tile",
    .flags = TS_STEP_FAILURE | TS_STEP_KEY,
    .headline = N_("{1} is read after it was erased"),
    .explanation = N_("On the path {4}, {2} at line {3} erases the tiles. Line {0} then reads {1} "
                      "without a reload."),
};

static const TsReason wrong_tile = {
    .id = "wrong-tile",
    .flags = TS_STEP_FAILURE | TS_STEP_KEY,
    .headline = N_("Line {0} does not get {1}"),
    .explanation = N_("It reads {2} now, which is not loaded from a slot that {1} was spilled to, "
                      "or not with its shape."),
};

static const TsReason wrong_input = {
    .id = "wrong-phi-input",
    .flags = TS_STEP_FAILURE | TS_STEP_KEY,
    .headline = N_("{1} does not get {2}"),
    .explanation =
        N_("On the edge {3}, the PHI {1} took {2}. The load that replaces it reads a slot "
           "that {2} was not spilled to."),
};

static const TsReason overwritten = {
    .id = "overwritten-slot",
    .flags = TS_STEP_FAILURE | TS_STEP_KEY,
    .headline = N_("{1} does not get {2}"),
    .explanation = N_("On the path {3}, a new {4} is spilled over the slot that holds {2}, before "
                      "{1} is loaded from it."),
};

static const TsReason all_well = {
    .id = "check-passed",
    .headline = N_("The result is right"),
    .explanation =
        N_("On every path, each tile instruction runs under a configuration that knows "
           "its shapes, and reads the same tile as before, with no load or call since it "
           "was made or reloaded."),
};

typedef struct {
    TsOp *spill; /* The only one. */
    gboolean is_shared, is_passed_on;
} Slot;

typedef struct {
    const TsOp *last_eraser;
    guint32 rank; /* In reverse post-order, once `last_spills` is there. */
    gboolean spills_for_phi;
    const void *visitor;   /* Of the last search that came here. */
    const TsBlock *toward; /* Where that search came from. */
} Block;

typedef struct {
    TsRun *run;
    const TsSnapshot *input;
    const TsFunction *function;
    const TsDominators *dominators;
    GArray *slots; /* By number, from the first that the input does not use. */
    guint first_slot;
    GHashTable *originals;   /* The erased tile definitions, by the name of their result. */
    guint32 *places;         /* By operation id: its rank in the text, from 1; 0 if it is erased. */
    const TsValue **origins; /* By value id. */
    Block *blocks;           /* By id. */
    GPtrArray *queue;
    GPtrArray *addresses; /* The operations that take the address of a slot. */
    /* By value id, for an address: the last block in reverse post-order that spills to where it
     * may point. NULL until an address is passed on. */
    const Block **last_spills;
} Checker;

static Slot *slot_named_by(const Checker *checker, const TsOp *op)
{
    guint number;
    if (!ts_mir_slot_of(op, &number) || number - checker->first_slot >= checker->slots->len)
        return NULL;
    return &g_array_index(checker->slots, Slot, number - checker->first_slot);
}

static gboolean erases_tiles(const TsOp *op)
{
    return op->opcode == TS_MIR_LOAD_CONFIG || (op->flags & TS_MIR_CLOBBERS);
}

static void note_slot(Checker *checker, TsOp *op)
{
    guint number;
    if (!ts_mir_slot_of(op, &number))
        return;
    if (number - checker->first_slot >= checker->slots->len)
        g_array_set_size(checker->slots, number - checker->first_slot + 1);
    Slot *slot = slot_named_by(checker, op);
    if (op->opcode == TS_MIR_SLOT_ADDRESS) {
        slot->is_passed_on = TRUE;
        g_ptr_array_add(checker->addresses, op);
    }
    if (op->opcode == TS_MIR_SPILL) {
        slot->is_shared = slot->spill != NULL;
        slot->spill = op;
    }
    if (slot->spill && slot->is_passed_on)
        checker->blocks[slot->spill->block->id].spills_for_phi = TRUE;
}

static void take_stock(Checker *checker)
{
    guint32 place = 0;
    TS_FOR_EACH_LINE (op, checker->function) {
        checker->places[op->id] = ++place;
        if (erases_tiles(op))
            checker->blocks[op->block->id].last_eraser = op;
        note_slot(checker, op);
    }
    for (guint id = 0; id < checker->input->n_entries; id++) {
        TsOp *op = ts_function_op(checker->function, id);
        if (!checker->places[id] && op->n_results == 1)
            g_hash_table_insert(checker->originals, &op->results->name, op->results);
    }
}

static gboolean precedes(const Checker *checker, const TsOp *a, const TsOp *b)
{
    return checker->places[a->id] < checker->places[b->id];
}

/* Searching backwards */

/* Returns an operation of `block` that spoils what the search is about, if one follows `after`. */
typedef const TsOp *(*Spoiler)(Checker *checker, const TsBlock *block, const TsOp *after,
                               const TsOp *definition);

static void visit(Checker *checker, const TsBlock *block, const TsBlock *toward,
                  const void *visitor)
{
    Block *known = &checker->blocks[block->id];
    if (known->visitor == visitor || !ts_is_reachable(checker->dominators, block))
        return;
    known->visitor = visitor;
    known->toward = toward;
    g_ptr_array_add(checker->queue, (TsBlock *)block);
}

/* From the ends of the queued blocks back to `definition`. Empties the queue. */
static const TsOp *search(Checker *checker, const TsOp *definition, Spoiler spoiler)
{
    const TsOp *found = NULL;
    for (guint i = 0; !found && i < checker->queue->len; i++) {
        const TsBlock *block = g_ptr_array_index(checker->queue, i);
        gboolean is_home = block == definition->block;
        found = spoiler(checker, block, is_home ? definition : block->label, definition);
        for (guint p = 0; !is_home && p < block->n_predecessors; p++)
            visit(checker, ts_block_predecessor(block, p), block,
                  checker->blocks[block->id].visitor);
    }
    g_ptr_array_set_size(checker->queue, 0);
    return found;
}

/* The way that the last search took, from `start` on to the block of `end`. */
static TsRef path_between(const Checker *checker, const TsOp *start, const TsOp *end,
                          gboolean searched)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    for (const TsBlock *block = searched ? start->block : NULL; block;
         block = checker->blocks[block->id].toward)
        g_ptr_array_add(blocks, (TsBlock *)block);
    g_ptr_array_add(blocks, end->block);
    return ts_run_path(checker->run, blocks);
}

/* No tile is erased */

static const TsOp *eraser_after(Checker *checker, const TsBlock *block, const TsOp *after,
                                G_GNUC_UNUSED const TsOp *definition)
{
    const TsOp *eraser = checker->blocks[block->id].last_eraser;
    return eraser && precedes(checker, after, eraser) ? eraser : NULL;
}

/* `above` is the nearest eraser above the reader in its block, or NULL. */
static gboolean check_read(Checker *checker, const TsOperand *read, const TsOp *above)
{
    const TsOp *reader = read->op, *definition = read->value->op, *eraser = above;
    gboolean searched = definition->block != reader->block && !above;
    if (definition->opcode == TS_MIR_IMPLICIT_DEF)
        return TRUE;
    if (searched) {
        for (guint p = 0; p < reader->block->n_predecessors; p++)
            visit(checker, ts_block_predecessor(reader->block, p), NULL, read);
        eraser = search(checker, definition, eraser_after);
    } else if (definition->block == reader->block && above &&
               precedes(checker, above, definition)) {
        eraser = NULL;
    }
    if (eraser)
        TS_FAULT(checker->run, &erased, TS_LINE(reader), TS_VALUE(read->value), TS_OP(eraser),
                 TS_LINE(eraser), path_between(checker, eraser, reader, searched));
    return !eraser;
}

/* Each instruction gets its tile */

/* The tile in a slot that is certain to be filled when `reader` runs, or NULL. */
static const TsValue *contents(const Checker *checker, const Slot *slot, const TsOp *reader)
{
    const TsOp *spill = slot ? slot->spill : NULL;
    if (!spill || slot->is_shared)
        return NULL;
    const TsValue *tile = ts_operands(spill)[1].value;
    gboolean is_filled = spill->block == reader->block
                             ? !precedes(checker, reader, spill)
                             : ts_dominates(checker->dominators, spill->block, reader->block);
    return is_filled && tile->op->block == spill->block ? tile : NULL;
}

static gboolean have_same_shape(const TsOp *a, const TsOp *b)
{
    const TsOperand *of_a = ts_operands(a), *of_b = ts_operands(b);
    return (b->flags & TS_MIR_TILE_DEFINITION) &&
           ts_text_equal(ts_operand_text(&of_a[0]), ts_operand_text(&of_b[0])) &&
           ts_text_equal(ts_operand_text(&of_a[1]), ts_operand_text(&of_b[1]));
}

/* What a copy or a reload passes on; for the load that replaces a PHI, that PHI. Else NULL. */
static const TsValue *source_of(const Checker *checker, const TsValue *tile)
{
    const TsOp *op = tile->op;
    if (op->opcode == TS_MIR_COPY)
        return ts_snapshot_operand(checker->input, ts_operands(op));
    if (op->opcode != TS_MIR_RELOAD)
        return NULL;
    const Slot *slot = slot_named_by(checker, op);
    if (!slot)
        return g_hash_table_lookup(checker->originals, &tile->name);
    const TsValue *spilled = contents(checker, slot, op);
    return spilled && have_same_shape(op, spilled->op) ? spilled : NULL;
}

/* The definition in the input that a tile of the input or of the result stands for. */
static const TsValue *origin_of(Checker *checker, const TsValue *tile)
{
    if (!tile)
        return NULL;
    g_autoptr(GPtrArray) chain = NULL;
    while (!checker->origins[tile->id]) {
        checker->origins[tile->id] = tile;
        const TsValue *source = source_of(checker, tile);
        if (!source)
            break;
        if (!chain)
            chain = g_ptr_array_new();
        g_ptr_array_add(chain, (TsValue *)tile);
        tile = source;
    }
    for (guint i = 0; chain && i < chain->len; i++)
        checker->origins[((TsValue *)g_ptr_array_index(chain, i))->id] = checker->origins[tile->id];
    return checker->origins[tile->id];
}

static gboolean check_identity(Checker *checker, const TsOperand *read)
{
    if (!ts_snapshot_has(checker->input, read->op))
        return TRUE;
    const TsValue *before = ts_snapshot_operand(checker->input, read);
    if (origin_of(checker, before) == origin_of(checker, read->value))
        return TRUE;
    TS_FAULT(checker->run, &wrong_tile, TS_LINE(read->op), TS_VALUE(before), TS_VALUE(read->value));
    return FALSE;
}

/* Each PHI gets its inputs */

/* A spill, from below `after` down to `last` in one block, to where `address` may point. */
static const TsOp *spill_between(Checker *checker, const TsOp *after, const TsOp *last,
                                 const TsOp *address)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (TsOp *)address);
    while (pending->len > 0) {
        const TsOp *op = g_ptr_array_steal_index_fast(pending, pending->len - 1);
        const Slot *slot = slot_named_by(checker, op);
        if (slot && slot->spill && precedes(checker, after, slot->spill) &&
            !precedes(checker, last, slot->spill))
            return slot->spill;
        TS_FOR_EACH_OPERAND (input, op) {
            if (input->value && g_hash_table_add(seen, input->value))
                g_ptr_array_add(pending, input->value->op);
        }
    }
    return NULL;
}

static const TsOp *spill_after(Checker *checker, const TsBlock *block, const TsOp *after,
                               const TsOp *address)
{
    return checker->blocks[block->id].spills_for_phi
               ? spill_between(checker, after, block->last, address)
               : NULL;
}

static const Block *spilling_block(const Checker *checker, const TsOp *address)
{
    const TsOp *spill = slot_named_by(checker, address)->spill;
    return &checker->blocks[(spill ? spill : address)->block->id];
}

static int latest_first(gconstpointer a, gconstpointer b, gpointer checker)
{
    return (int)spilling_block(checker, *(TsOp *const *)b)->rank -
           (int)spilling_block(checker, *(TsOp *const *)a)->rank;
}

static void find_last_spills(Checker *checker)
{
    g_autoptr(GPtrArray) order = ts_reverse_post_order(checker->function, FALSE);
    for (guint i = 0; i < order->len; i++)
        checker->blocks[((TsBlock *)order->pdata[i])->id].rank = i;
    g_ptr_array_sort_with_data(checker->addresses, latest_first, checker);
    checker->last_spills = g_new0(const Block *, checker->function->values->len);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (guint i = 0; i < checker->addresses->len; i++) {
        const Block *block = spilling_block(checker, checker->addresses->pdata[i]);
        g_ptr_array_add(pending, checker->addresses->pdata[i]);
        while (pending->len > 0) {
            const TsOp *op = g_ptr_array_steal_index_fast(pending, pending->len - 1);
            if (checker->last_spills[op->results->id])
                continue;
            checker->last_spills[op->results->id] = block;
            TS_FOR_EACH_USE (use, op->results) {
                if (use->op->flags & TS_OP_PHI)
                    g_ptr_array_add(pending, use->op);
            }
        }
    }
}

/* Only a spill that the address dominates can come between it and its use. Without one, there is
 * no need for a search, which may cross the whole function for every PHI. */
static gboolean may_be_overwritten(Checker *checker, const TsOp *address)
{
    if (!checker->last_spills)
        find_last_spills(checker);
    const Block *last = checker->last_spills[address->results->id];
    return last && last->rank >= checker->blocks[address->block->id].rank;
}

/* The tile that is loaded through an address that is a PHI, or NULL. */
static const TsValue *tile_behind(const TsOp *address)
{
    TS_FOR_EACH_USE (use, address->results) {
        if (use->op->opcode == TS_MIR_RELOAD)
            return use->op->results;
    }
    return NULL;
}

static gboolean check_edge(Checker *checker, const TsOp *load, const TsOp *phi, guint index,
                           const TsOp *first_spill)
{
    const TsOp *address_phi = ts_operands(load)[2].value->op;
    const TsOperand *input = &ts_operands(address_phi)[index];
    const TsOp *address = input->value->op, *exit = ts_edges(phi)[index].block->last;
    const TsValue *wanted = ts_snapshot_operand(checker->input, &ts_operands(phi)[index]);
    gboolean is_passed_on = (address->flags & TS_OP_PHI) != 0;
    const TsValue *found = is_passed_on ? tile_behind(address)
                                        : contents(checker, slot_named_by(checker, address), exit);
    if (origin_of(checker, found) != origin_of(checker, wanted)) {
        g_autoptr(GPtrArray) edge = g_ptr_array_new();
        g_ptr_array_add(edge, exit->block);
        g_ptr_array_add(edge, load->block);
        TS_FAULT(checker->run, &wrong_input, TS_LINE(load), TS_VALUE(load->results),
                 TS_VALUE(wanted), ts_run_path(checker->run, edge));
        return FALSE;
    }

    const TsOp *spill =
        first_spill ? spill_between(checker, first_spill->previous, load, address) : NULL;
    gboolean searched = !spill && is_passed_on && may_be_overwritten(checker, address);
    if (searched) {
        visit(checker, exit->block, NULL, input);
        spill = search(checker, address, spill_after);
    }
    if (spill)
        TS_FAULT(checker->run, &overwritten, TS_LINE(load), TS_VALUE(load->results),
                 TS_VALUE(wanted), path_between(checker, spill, load, searched),
                 TS_VALUE(ts_operands(spill)[1].value), TS_OP(spill));
    return !spill;
}

/* `first_spill` is the first above the load in its block whose slot some PHI reads, or NULL. */
static gboolean check_phi_load(Checker *checker, const TsOp *load, const TsOp *first_spill)
{
    const TsOp *phi = source_of(checker, load->results)->op;
    for (guint i = 0; i < phi->n_edges; i++) {
        if (ts_is_reachable(checker->dominators, ts_edges(phi)[i].block) &&
            !check_edge(checker, load, phi, i, first_spill))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_block(Checker *checker, const TsBlock *block)
{
    const TsOp *eraser = NULL, *first_spill = NULL;
    TS_FOR_EACH_OP (op, block) {
        if (op->flags & (TS_OP_DEBUG | TS_OP_PHI))
            continue;
        TS_FOR_EACH_OPERAND (read, op) {
            if (ts_amx_is_tile(read->value) &&
                !(check_read(checker, read, eraser) && check_identity(checker, read)))
                return FALSE;
        }
        if (erases_tiles(op))
            eraser = op;
        else if (op->opcode == TS_MIR_SPILL && !first_spill &&
                 slot_named_by(checker, op)->is_passed_on)
            first_spill = op;
        else if (op->opcode == TS_MIR_RELOAD && !slot_named_by(checker, op) &&
                 !check_phi_load(checker, op, first_spill))
            return FALSE;
    }
    return TRUE;
}

void ts_fast_check(TsRun *run, const TsSnapshot *input, const TsFunction *result)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(result);
    if (!ts_amx_check_placement(run, input, result, dominators))
        return;
    g_autoptr(GArray) slots = g_array_new(FALSE, TRUE, sizeof(Slot));
    g_autoptr(GHashTable) originals = g_hash_table_new(ts_text_hash, ts_text_key_equal);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GPtrArray) addresses = g_ptr_array_new();
    g_autofree guint32 *places = g_new0(guint32, result->ops->len);
    g_autofree const TsValue **origins = g_new0(const TsValue *, result->values->len + 1);
    g_autofree Block *blocks = g_new0(Block, result->blocks->len);
    Checker checker = {
        .run = run,
        .input = input,
        .function = result,
        .dominators = dominators,
        .slots = slots,
        .first_slot = ts_mir_n_slots(result),
        .originals = originals,
        .places = places,
        .origins = origins,
        .blocks = blocks,
        .queue = queue,
        .addresses = addresses,
    };
    take_stock(&checker);
    TS_FOR_EACH_BLOCK (block, result) {
        if (ts_is_reachable(dominators, block) && !check_block(&checker, block))
            break;
    }
    g_free(checker.last_spills);
    if (!run->failure)
        TS_STEP(run, &all_well, TS_NOTHING);
}
