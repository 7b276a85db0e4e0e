/* Every block loads a configuration of its own, which erases the tiles, so no tile can arrive in a
 * PHI. Its shape and its address in memory arrive instead:
 *
 *     %t = PHI %a, %bb.0, %b, %bb.1     =>     %width = PHI ...
 *                                              %rows = PHI ...
 *                                              %address = PHI slot of %a, %bb.0, slot of %b, %bb.1
 *                                              %t = PTILELOADDV %rows, %width, %address
 *
 * Mirrors X86FastPreTileConfig::canonicalizePHIs() and convertPHI(). */
#include "core/passes/amx/fast/fast.h"
#include "core/passes/amx/fast/words.h"

/* A PHI whose conversion is under way. */
typedef struct {
    TsOp *phi;
    guint next_input;
} Frame;

static TsOperand *input_from(const TsOp *phi, const TsBlock *block)
{
    TS_FOR_EACH_EDGE (edge, phi) {
        if (edge->block == block)
            return &ts_operands(phi)[edge->first_operand];
    }
    return NULL;
}

static gboolean is_tile_phi(const TsOp *op)
{
    return (op->flags & TS_OP_PHI) && ts_amx_is_tile(op->results);
}

/* LLVM's way round a PHI that reads another of its block. It skips an iteration's delay, and so
 * changes what the loop computes. */
void ts_fast_shortcut_phis(TsFast *fast, TsBlock *block)
{
    for (TsOp *phi = ts_fast_top(fast, block); phi != block->label; phi = phi->previous) {
        TsOperand *input = is_tile_phi(phi) ? input_from(phi, block) : NULL;
        TsValue *old = input ? input->value : NULL;
        if (!old || !(old->op->flags & TS_OP_PHI))
            continue;
        /* LLVM takes the input in the same position, whichever block that comes from. */
        guint index = (guint)(input - ts_operands(phi));
        const TsOperand *further =
            index < old->op->n_operands ? &ts_operands(old->op)[index] : NULL;
        if (!further || !further->value || further->value == old)
            continue;
        ts_operand_set(fast->function, input, further->value);
        TS_STEP(fast->run, &ts_fast_shortcut, TS_VALUE(phi->results), TS_VALUE(old),
                TS_VALUE(further->value), TS_OP(phi));
    }
}

static void begin(TsFast *fast, GArray *stack, TsOp *phi)
{
    TsOp *address = ts_mir_phi_like(&fast->editor, phi, TS_MIR_PHI_OF_ADDRESSES);
    TsOp *rows = ts_mir_phi_like(&fast->editor, phi, TS_MIR_PHI_OF_SHAPES);
    TsOp *width = ts_mir_phi_like(&fast->editor, phi, TS_MIR_PHI_OF_SHAPES);
    TsFastTile *tile = ts_fast_tile(fast, phi->results);
    tile->address = address;
    tile->rows = rows;
    tile->width = width;
    g_array_append_val(stack, ((Frame){phi, 0}));

    if (ts_fast_top(fast, phi->block) == phi)
        fast->tops[phi->block->id] = address;
    ts_op_insert_after(fast->function, address, phi);
    ts_op_insert_after(fast->function, rows, phi);
    ts_op_insert_after(fast->function, width, phi);
}

static TsOp *finish(TsFast *fast, TsOp *phi)
{
    const TsFastTile *tile = ts_fast_tile(fast, phi->results);
    TsMirReload reload = {
        .rows = {.value = tile->rows->results},
        .width = {.value = tile->width->results},
        .address = tile->address->results,
        .replaced = phi->results,
    };
    return ts_fast_reload(fast, reload, ts_fast_top(fast, phi->block), phi);
}

/* The definition that gives a tile its shape, through copies; NULL if that is not two registers. */
static const TsOp *shaping_definition(TsFast *fast, const TsValue *input)
{
    const TsValue *tile = input;
    /* Copies in unreachable blocks can form a cycle. */
    for (guint budget = fast->function->ops->len; tile && budget > 0; budget--) {
        const TsOp *known = ts_fast_tile(fast, tile)->shaped_by, *op = known ? known : tile->op;
        if ((op->flags & TS_MIR_TILE_DEFINITION) && ts_operands(op)[0].value &&
            ts_operands(op)[1].value) {
            for (; input != tile; input = ts_operands(input->op)->value)
                ts_fast_tile(fast, input)->shaped_by = op;
            return op;
        }
        if (op->opcode != TS_MIR_COPY)
            break;
        tile = ts_operands(op)->value;
    }
    return NULL;
}

static TsValue *address_of_slot(TsFast *fast, TsValue *tile)
{
    TsOp *definition = tile->op;
    TsOp *address = ts_mir_slot_address(&fast->editor, ts_fast_slot(fast, tile), definition);
    gboolean is_phi = (definition->flags & TS_OP_PHI) != 0;
    ts_op_insert_after(fast->function, address,
                       is_phi ? ts_fast_top(fast, definition->block) : definition->previous);
    return address->results;
}

/* Gives the three new PHIs their inputs for one edge. `was_phi` says that the incoming tile has
 * been converted for the sake of this one, or is being converted. */
static gboolean connect(TsFast *fast, const TsOp *phi, guint index, gboolean was_phi)
{
    TsValue *incoming = ts_operands(phi)[index].value, *rows, *width, *address = NULL;
    if (was_phi) {
        const TsFastTile *source = ts_fast_tile(fast, incoming);
        rows = source->rows->results;
        width = source->width->results;
        /* LLVM passes the address on, though that slot may be written again meanwhile. */
        address = fast->is_improved ? NULL : source->address->results;
    } else {
        const TsOp *definition = shaping_definition(fast, incoming);
        if (!definition) {
            TS_REJECT(fast->run, &ts_fast_shapeless_input, TS_OP(phi), TS_VALUE(phi->results),
                      TS_CODE(ts_operand_text(&ts_operands(phi)[index])),
                      TS_BLOCK(ts_edges(phi)[index].block));
            return FALSE;
        }
        rows = ts_operands(definition)[0].value;
        width = ts_operands(definition)[1].value;
    }
    if (!address)
        address = address_of_slot(fast, incoming);
    ts_fast_tile(fast, incoming)->feeds_phi = TRUE;

    const TsFastTile *tile = ts_fast_tile(fast, phi->results);
    ts_operand_set(fast->function, &ts_operands(tile->rows)[index], rows);
    ts_operand_set(fast->function, &ts_operands(tile->width)[index], width);
    ts_operand_set(fast->function, &ts_operands(tile->address)[index], address);
    return TRUE;
}

static void announce(TsFast *fast, const TsOp *phi, const TsOp *load, const GPtrArray *others)
{
    const TsFastTile *tile = ts_fast_tile(fast, phi->results);
    TS_STEP(fast->run, &ts_fast_converted, TS_VALUE(load->results), TS_VALUE(tile->rows->results),
            TS_VALUE(tile->width->results), TS_VALUE(tile->address->results),
            ts_run_value_list(fast->run, others), TS_OP(load), TS_OP(tile->rows),
            TS_OP(tile->width), TS_OP(tile->address));
}

/* Converts `root`, and before it the PHIs that it takes its inputs from. */
static gboolean convert(TsFast *fast, TsOp *root)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Frame));
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    begin(fast, stack, root);
    gboolean has_returned = FALSE;
    for (;;) {
        Frame *frame = &g_array_index(stack, Frame, stack->len - 1);
        TsOp *phi = frame->phi;
        if (frame->next_input == phi->n_operands) {
            TsOp *load = finish(fast, phi);
            if (phi == root) {
                announce(fast, root, load, others);
                return TRUE;
            }
            g_ptr_array_add(others, load->results);
            g_array_set_size(stack, stack->len - 1);
            has_returned = TRUE;
            continue;
        }
        TsValue *incoming = ts_operands(phi)[frame->next_input].value;
        gboolean is_phi = ts_amx_is_tile(incoming) && (incoming->op->flags & TS_OP_PHI);
        if (is_phi && !ts_fast_tile(fast, incoming)->address)
            begin(fast, stack, incoming->op);
        else if (!connect(fast, phi, frame->next_input++, is_phi || has_returned))
            return FALSE;
        has_returned = FALSE;
    }
}

gboolean ts_fast_convert_phis(TsFast *fast, TsBlock *block)
{
    /* Converting erases PHIs, but only adds new ones below them, so `previous` still leads up. */
    for (TsOp *phi = ts_fast_top(fast, block); phi != block->label; phi = phi->previous) {
        if (is_tile_phi(phi) && !(phi->flags & TS_OP_ERASED) && !convert(fast, phi))
            return FALSE;
    }
    return TRUE;
}
