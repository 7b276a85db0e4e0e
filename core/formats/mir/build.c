/* The instructions that the AMX passes insert, spelled as llc spells them. */
#include "core/formats/mir/internal.h"
#include "core/ir/builder.h"

#define CLASS(name, type_kind)                                                                     \
    {                                                                                              \
        .text = {name, sizeof(name) - 1}, .kind = (type_kind)                                      \
    }

static const TsType tile_class = CLASS("tile", TS_TYPE_AMX_TILE);
static const TsType shape_class = CLASS("gr16", TS_TYPE_OTHER);
static const TsType address_class = CLASS("gr64_nosp", TS_TYPE_OTHER);

/* How each kind of processor clears 64 bytes. */
static const struct {
    TsType class;
    const char *zero, *store;
    guint bytes;
} clearing[] = {
    [TS_MIR_SSE] = {CLASS("vr128", TS_TYPE_OTHER), "V_SET0", "MOVUPSmr", 16},
    [TS_MIR_AVX] = {CLASS("vr128", TS_TYPE_OTHER), "V_SET0", "VMOVUPSmr", 16},
    [TS_MIR_AVX2] = {CLASS("vr256", TS_TYPE_OTHER), "AVX_SET0", "VMOVUPSYmr", 32},
    [TS_MIR_AVX512] = {CLASS("vr512", TS_TYPE_OTHER), "AVX512_512_SET0", "VMOVUPSZmr", 64},
};

TsMirEditor ts_mir_editor(TsFunction *function)
{
    const TsMirDetail *detail = function->detail;
    return (TsMirEditor){function, detail->n_registers, detail->n_slots};
}

guint ts_mir_new_slot(TsMirEditor *editor)
{
    return editor->next_slot++;
}

gboolean ts_mir_slot_of(const TsOp *op, guint *slot)
{
    *slot = op->extra;
    return (op->flags & (TS_MIR_NAMES_CONFIG_SLOT | TS_MIR_NAMES_SPILL_SLOT)) != 0;
}

static void add_slot(TsOpBuilder *builder, const char *before, guint slot, const char *after)
{
    ts_build_string(builder, before);
    ts_build_string(builder, "%stack.");
    ts_append_number(builder->text, slot);
    ts_build_string(builder, after);
}

static TsOpBuilder start(TsFunction *function, const char *opcode)
{
    TsOpBuilder builder = ts_build_start(function);
    ts_build_mnemonic(&builder, ts_text(opcode));
    return builder;
}

static TsText new_register(TsMirEditor *editor)
{
    return ts_mir_numbered(editor->function->arena, "%", editor->next_register++);
}

static TsOpBuilder start_definition(TsMirEditor *editor, TsText name, const TsType *class,
                                    const char *opcode)
{
    TsOpBuilder builder = ts_build_start(editor->function);
    ts_build_result(&builder, name, class);
    ts_build_string(&builder, ":");
    ts_text_append(builder.text, class->text);
    ts_build_string(&builder, " = ");
    ts_build_mnemonic(&builder, ts_text(opcode));
    return builder;
}

static TsOp *with_slot(TsOp *op, guint slot)
{
    op->extra = slot;
    return op;
}

TsOp *ts_mir_load_config(TsMirEditor *editor, guint slot, const TsOp *cause)
{
    TsOpBuilder builder = start(editor->function, "PLDTILECFGV");
    add_slot(&builder, " ", slot,
             ", 1, $noreg, 0, $noreg, implicit-def $tmm0, implicit-def $tmm1, implicit-def $tmm2, "
             "implicit-def $tmm3, implicit-def $tmm4, implicit-def $tmm5, implicit-def $tmm6, "
             "implicit-def $tmm7");
    add_slot(&builder, " :: (load (s512) from ", slot, ", align 4)");
    guint32 flags = TS_OP_MEMORY | TS_MIR_WRITES_PHYSICAL | TS_MIR_NAMES_CONFIG_SLOT;
    return with_slot(ts_build_finish(&builder, TS_MIR_LOAD_CONFIG, flags, cause), slot);
}

/* Stores `zero`, or without it the palette, after `anchor`. */
static TsOp *store_in_config(TsFunction *function, const char *opcode, guint slot, guint offset,
                             TsValue *zero, TsOp *anchor)
{
    TsOpBuilder builder = start(function, opcode);
    ts_build_text(&builder, " %%stack.%u, 1, $noreg, %u, $noreg, ", slot, offset);
    if (zero)
        ts_build_operand(&builder, zero);
    else
        ts_build_string(&builder, "1");
    guint32 flags = TS_OP_MEMORY | TS_MIR_NAMES_CONFIG_SLOT;
    TsOp *store = with_slot(ts_build_finish(&builder, TS_MIR_PREPARE_CONFIG, flags, anchor), slot);
    ts_op_insert_after(function, store, anchor);
    return store;
}

TsOp *ts_mir_prepare_config(TsMirEditor *editor, guint slot)
{
    TsFunction *function = editor->function;
    TsMirVectors vectors = ((const TsMirDetail *)function->detail)->vectors;
    TsOpBuilder builder = start_definition(editor, new_register(editor), &clearing[vectors].class,
                                           clearing[vectors].zero);
    TsOp *zero = ts_build_finish(&builder, TS_MIR_PREPARE_CONFIG, 0, function->entry->label);
    ts_op_insert_after(function, zero, ts_block_top(function->entry));

    TsOp *last = zero;
    for (guint offset = 0; offset < 64; offset += clearing[vectors].bytes)
        last =
            store_in_config(function, clearing[vectors].store, slot, offset, zero->results, last);
    return store_in_config(function, "MOV8mi", slot, 0, NULL, last);
}

TsOp *ts_mir_release(TsFunction *function, const TsOp *cause)
{
    TsOpBuilder builder = start(function, "TILERELEASE");
    return ts_build_finish(&builder, TS_MIR_RELEASE, TS_MIR_HAS_EFFECT, cause);
}

TsOp *ts_mir_stride(TsMirEditor *editor, const TsOp *cause)
{
    TsOpBuilder builder = start_definition(editor, new_register(editor), &address_class, "MOV64ri");
    ts_build_string(&builder, " 64");
    return ts_build_finish(&builder, TS_MIR_MOVE_IMMEDIATE, 0, cause);
}

TsOp *ts_mir_slot_address(TsMirEditor *editor, guint slot, const TsOp *cause)
{
    TsOpBuilder builder = start_definition(editor, new_register(editor), &address_class, "LEA64r");
    add_slot(&builder, " ", slot, ", 1, $noreg, 0, $noreg");
    return with_slot(ts_build_finish(&builder, TS_MIR_SLOT_ADDRESS, TS_MIR_NAMES_SPILL_SLOT, cause),
                     slot);
}

TsOp *ts_mir_spill(TsMirEditor *editor, guint slot, TsValue *stride, TsValue *tile,
                   const TsOp *cause)
{
    TsOpBuilder builder = start(editor->function, "TILESTORED");
    add_slot(&builder, " ", slot, ", 1, killed ");
    ts_build_operand(&builder, stride);
    ts_build_string(&builder, ", 0, $noreg, ");
    ts_build_operand(&builder, tile);
    add_slot(&builder, " :: (store (s8192) into ", slot, ")");
    guint32 flags = TS_OP_MEMORY | TS_MIR_NAMES_SPILL_SLOT;
    return with_slot(ts_build_finish(&builder, TS_MIR_SPILL, flags, cause), slot);
}

static void add_source(TsOpBuilder *builder, const char *before, TsMirSource source)
{
    ts_build_string(builder, before);
    if (source.value)
        ts_build_operand(builder, source.value);
    else
        ts_build_literal(builder, source.literal);
}

TsOp *ts_mir_reload(TsMirEditor *editor, const TsMirReload *reload, const TsOp *cause)
{
    TsText name = reload->replaced ? reload->replaced->name : new_register(editor);
    TsOpBuilder builder = start_definition(editor, name, &tile_class, "PTILELOADDV");
    add_source(&builder, " ", reload->rows);
    add_source(&builder, ", ", reload->width);
    if (reload->address)
        add_source(&builder, ", ", (TsMirSource){.value = reload->address});
    else
        add_slot(&builder, ", ", reload->slot, "");
    add_source(&builder, ", 1, killed ", (TsMirSource){.value = reload->stride});
    ts_build_string(&builder, ", 0, $noreg");

    guint32 flags = TS_OP_MEMORY | TS_MIR_TILE_DEFINITION | TS_MIR_AMX;
    if (!reload->address) {
        add_slot(&builder, " :: (load (s8192) from ", reload->slot, ")");
        flags |= TS_MIR_NAMES_SPILL_SLOT;
    }
    TsOp *op = with_slot(ts_build_finish(&builder, TS_MIR_RELOAD, flags, cause), reload->slot);
    if (reload->replaced) {
        /* It takes over the comments too. */
        const TsOp *old = reload->replaced->op;
        op->span = old->span;
        op->lead = old->lead;
        op->trail = old->trail;
    }
    return op;
}

TsOp *ts_mir_phi_like(TsMirEditor *editor, const TsOp *model, TsMirPhiKind kind)
{
    const TsType *class = kind == TS_MIR_PHI_OF_SHAPES ? &shape_class : &address_class;
    TsOpBuilder builder = start_definition(editor, new_register(editor), class, "PHI");
    TS_FOR_EACH_EDGE (edge, model) {
        add_source(&builder, edge == ts_edges(model) ? " " : ", ",
                   (TsMirSource){.literal = ts_text("?")});
        ts_build_string(&builder, ", ");
        ts_build_predecessor(&builder, edge->block);
    }
    return ts_build_finish(&builder, TS_MIR_PHI, TS_OP_PHI, model);
}
