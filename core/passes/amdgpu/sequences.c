/* The instructions that pack and unpack. Lanes that fill their words need only a bitcast. Others
 * are first widened with lanes of padding:
 *
 *     %v.pad = shufflevector <3 x i8> %v, <3 x i8> poison, <4 x i32> <0, 1, 2, 3>
 *     %v.bc = bitcast <4 x i8> %v.pad to i32
 *     ...
 *     %v.bits = trunc i32 %v.bc to i24
 *     %v.un = bitcast i24 %v.bits to <3 x i8>
 *
 * Mirrors LiveRegOptimizer::convertToOptType() and convertFromOptType(). */
#include "core/passes/amdgpu/wording.h"

/* Instructions being written one below the other. */
typedef struct {
    TsPacking *packing;
    const TsValue *original;
    const TsOp *cause;
    const TsTag *role;
    TsOp *anchor;
    TsText location;
    TsValue *last;
    guint count; /* Tells the names of one value's unpacks apart. */
} Sequence;

/* The tables are keyed by two numbers. GLib hashes the low half only, so both go into that. */
static guint64 pair_key(guint32 high, guint32 low)
{
    return (guint64)high << 32 | (guint32)(low + high * 2654435761U);
}

static void remember(TsPacking *packing, GHashTable *table, guint64 key, gconstpointer value)
{
    g_hash_table_insert(table, ts_arena_copy(packing->run->arena, &key, sizeof key),
                        (gpointer)value);
}

static const TsType *integer_type(TsPacking *packing, guint32 lanes, guint32 bits)
{
    guint64 key = pair_key(lanes, bits);
    const TsType *type = g_hash_table_lookup(packing->types, &key);
    if (!type) {
        type = ts_llvm_integer_type(packing->function->arena, lanes, bits);
        remember(packing, packing->types, key, type);
    }
    return type;
}

static const TsType *packed_type(TsPacking *packing, const TsType *type)
{
    guint words = ts_vector_words(type);
    return integer_type(packing, words > 1 ? words : 0, TS_WORD_BITS);
}

static guint word_bits(const TsType *type)
{
    return ts_vector_words(type) * TS_WORD_BITS;
}

static gboolean needs_padding(const TsType *type)
{
    return ts_vector_bits(type) % TS_WORD_BITS != 0;
}

/* No whole number of lanes fills the words, as with <4 x i7>. */
static gboolean is_odd(const TsType *type)
{
    return word_bits(type) % type->element_bits != 0;
}

static const TsType *widened_type(TsPacking *packing, const TsType *type)
{
    return integer_type(packing, word_bits(type) / type->element_bits, type->element_bits);
}

static void note_new_value(TsPacking *packing, const TsValue *value, const TsValue *original,
                           const TsTag *role)
{
    TS_FACT_SET(packing->run, TS_FACT_KIN, TS_VALUE(value), TS_VALUE(original));
    TS_FACT_SET(packing->run, TS_FACT_ROLE, TS_OP(value->op), TS_TAG(role));
    TS_FOR_EACH_OPERAND (operand, value->op)
        ts_traffic_touch(packing->traffic, operand->value);
}

static void emit(Sequence *sequence, TsLlvmOpcode opcode, const TsType *type, const char *suffix)
{
    TsPacking *packing = sequence->packing;
    TsFunction *function = packing->function;
    TsLlvmResult result = {
        ts_llvm_derived_name(&packing->namer, sequence->original, suffix, &sequence->count), type,
        sequence->location, sequence->cause};
    TsOp *op = opcode == TS_LLVM_SHUFFLEVECTOR
                   ? ts_llvm_resize_new(function, sequence->last, result)
                   : ts_llvm_cast_new(function, opcode, sequence->last, result);
    ts_op_insert_after(function, op, sequence->anchor);
    note_new_value(packing, op->results, sequence->original, sequence->role);
    sequence->anchor = op;
    sequence->last = op->results;
    packing->n_conversions++;
}

static TsOp *next_instruction(const TsOp *op)
{
    TsOp *next = op->next;
    while (next->flags & TS_OP_DEBUG)
        next = next->next;
    return next;
}

/* The operation after which a block's new instructions go, or NULL if it has no room for any. */
static TsOp *top_of(TsPacking *packing, const TsBlock *block)
{
    TsOp **last_phi = &packing->tops[block->id];
    if (!*last_phi || ((*last_phi)->flags & TS_OP_ERASED))
        *last_phi = ts_block_top(block);
    TsOp *first = next_instruction(*last_phi);
    if (!(first->flags & TS_LLVM_PAD))
        return *last_phi;
    return ts_run_is_improved(packing->run) && !(first->flags & TS_OP_TERMINATOR) ? first : NULL;
}

static gboolean can_convert(TsPacking *packing, const TsValue *value, gboolean needs_shuffle)
{
    const TsType *type = value->type;
    if (ts_packing_failed(packing))
        return FALSE;
    ts_show_vector(packing, value);
    if (type->lanes > TS_MAX_LANES)
        TS_REJECT(packing->run, &ts_amdgpu_too_many_lanes, TS_VALUE(value),
                  TS_NUMBER(TS_MAX_LANES));
    else if (needs_shuffle && is_odd(type) && !ts_run_is_improved(packing->run))
        TS_REJECT(packing->run, &ts_amdgpu_odd_width, TS_VALUE(value), TS_CODE(type->text),
                  TS_NUMBER(type->element_bits), TS_NUMBER(word_bits(type)));
    return !ts_packing_failed(packing);
}

static void note_packed(TsPacking *packing, const TsValue *value, const TsValue *packed)
{
    TS_FACT_SET(packing->run, TS_FACT_PACKED_FORM, TS_VALUE(value), TS_VALUE(packed));
    TS_FACT_CLEAR(packing->run, TS_FACT_LEFT_ALONE, TS_VALUE(value));
    ts_show_vector(packing, value);
    ts_traffic_add(packing->traffic, packed, ts_packed_registers(value->type));
    ts_traffic_update(packing->traffic, FALSE);
}

static void emit_pack(Sequence *sequence, const TsType *type)
{
    TsPacking *packing = sequence->packing;
    const TsType *packed = packed_type(packing, type);
    if (is_odd(type)) {
        emit(sequence, TS_LLVM_BITCAST, integer_type(packing, 0, ts_vector_bits(type)), ".int");
        emit(sequence, TS_LLVM_ZEXT, integer_type(packing, 0, word_bits(type)),
             packed->lanes ? ".pad" : ".bc");
    } else if (needs_padding(type)) {
        emit(sequence, TS_LLVM_SHUFFLEVECTOR, widened_type(packing, type), ".pad");
    }
    if (sequence->last->type != packed)
        emit(sequence, TS_LLVM_BITCAST, packed, ".bc");
}

void ts_pack(TsPacking *packing, TsValue *value)
{
    const TsType *type = value->type;
    if (ts_packed_form(packing, value) || !can_convert(packing, value, TRUE))
        return;
    TsOp *after = ts_is_phi(value) ? top_of(packing, value->op->block) : value->op;
    if (!after || (after->flags & TS_OP_TERMINATOR)) {
        TS_REJECT(packing->run, after ? &ts_amdgpu_invoke_result : &ts_amdgpu_landing_pad,
                  TS_OP(value->op), TS_VALUE(value), TS_BLOCK(value->op->block));
        return;
    }
    const TsOp *next = next_instruction(after);
    Sequence sequence = {
        .packing = packing,
        .original = value,
        .cause = value->op,
        .role = &ts_amdgpu_tag_pack,
        .anchor = next->previous,
        .location = ts_llvm_debug_location(packing->function, next),
        .last = value,
    };
    emit_pack(&sequence, type);
    ts_vector(packing, value)->packed = sequence.last;
    note_packed(packing, value, sequence.last);
    TS_STEP(packing->run,
            is_odd(type)          ? &ts_amdgpu_packed_odd
            : needs_padding(type) ? &ts_amdgpu_packed_padded
                                  : &ts_amdgpu_packed,
            TS_OP(sequence.anchor), TS_VALUE(value), TS_VALUE(sequence.last), TS_CODE(type->text),
            TS_NUMBER(ts_split_registers(packing->processor, type)),
            TS_NUMBER(ts_packed_registers(type)), TS_CODE(sequence.last->type->text),
            TS_NUMBER((word_bits(type) - ts_vector_bits(type)) / type->element_bits));
}

static TsText pack_literal(TsPacking *packing, const TsOperand *entry, const TsType *type)
{
    TsText text = ts_operand_text(entry);
    guint n_words = ts_vector_words(type);
    if (ts_llvm_is_zero(entry))
        return ts_text(n_words > 1 ? "zeroinitializer" : "0");
    if (ts_text_is(text, "poison") || ts_text_is(text, "undef"))
        return text;

    g_autofree gint64 *lanes = g_new0(gint64, type->lanes);
    g_autofree guint32 *words = g_new0(guint32, n_words + 1);
    ts_llvm_literal_lanes(text, type->lanes, lanes);
    for (guint i = 0; i < type->lanes; i++) {
        guint bit = i * type->element_bits;
        guint64 lane = ((guint64)lanes[i] & ((1U << type->element_bits) - 1)) << bit % TS_WORD_BITS;
        words[bit / TS_WORD_BITS] |= (guint32)lane;
        words[bit / TS_WORD_BITS + 1] |= (guint32)(lane >> TS_WORD_BITS);
    }
    if (n_words == 1)
        return ts_text(ts_arena_printf(packing->function->arena, "%d", (gint32)words[0]));
    g_autoptr(GString) list = g_string_new("");
    for (guint i = 0; i < n_words; i++)
        g_string_append_printf(list, "%si32 %d", i ? ", " : "", (gint32)words[i]);
    return ts_text(ts_arena_printf(packing->function->arena, "<%s>", list->str));
}

static TsOp *packed_phi_new(TsPacking *packing, const TsValue *phi)
{
    const TsOp *old = phi->op;
    g_autofree TsLlvmEntry *entries = g_new0(TsLlvmEntry, old->n_operands);
    for (guint i = 0; i < old->n_operands; i++) {
        const TsOperand *entry = &ts_operands(old)[i];
        TsValue *packed = ts_packed_form(packing, entry->value);
        entries[i].value = packed ? packed : entry->value;
        if (!entry->value)
            entries[i].literal = pack_literal(packing, entry, phi->type);
    }
    TsLlvmResult result = {.name = ts_llvm_derived_name(&packing->namer, phi, ".tc", &(guint){0}),
                           .type = packed_type(packing, phi->type),
                           .cause = old};
    return ts_llvm_phi_new(packing->function, old, entries, result);
}

void ts_make_packed_phis(TsPacking *packing, TsValue *const *phis, guint n_phis)
{
    /* They may name each other, so all must exist before any has all its entries. */
    g_autofree TsOp **twins = g_new0(TsOp *, n_phis);
    for (guint i = 0; i < n_phis; i++) {
        if (!can_convert(packing, phis[i], FALSE))
            return;
        twins[i] = packed_phi_new(packing, phis[i]);
        if (!ts_packed_form(packing, phis[i]))
            ts_vector(packing, phis[i])->packed = twins[i]->results;
    }
    for (guint i = 0; i < n_phis; i++) {
        TS_FOR_EACH_OPERAND (entry, twins[i]) {
            if (entry->value && entry->value->id < packing->n_values)
                ts_operand_set(packing->function, entry, ts_packed_form(packing, entry->value));
        }
        ts_op_insert_before(packing->function, twins[i], phis[i]->op);
        note_new_value(packing, twins[i]->results, phis[i], &ts_amdgpu_tag_web);
        note_packed(packing, phis[i], twins[i]->results);
        TS_STEP(packing->run, &ts_amdgpu_phi_made, TS_OP(twins[i]), TS_VALUE(phis[i]),
                TS_VALUE(twins[i]->results), TS_CODE(phis[i]->type->text),
                TS_NUMBER(ts_split_registers(packing->processor, phis[i]->type)),
                TS_NUMBER(ts_packed_registers(phis[i]->type)), TS_BLOCK(twins[i]->block));
    }
}

static void emit_unpack(Sequence *sequence, const TsType *type)
{
    TsPacking *packing = sequence->packing;
    gboolean is_one_word = ts_vector_words(type) == 1;
    if (needs_padding(type) && !is_one_word && !is_odd(type)) {
        emit(sequence, TS_LLVM_BITCAST, widened_type(packing, type), ".wide");
        emit(sequence, TS_LLVM_SHUFFLEVECTOR, type, ".un");
        return;
    }
    if (needs_padding(type) && !is_one_word)
        emit(sequence, TS_LLVM_BITCAST, integer_type(packing, 0, word_bits(type)), ".wide");
    if (needs_padding(type))
        emit(sequence, TS_LLVM_TRUNC, integer_type(packing, 0, ts_vector_bits(type)), ".bits");
    emit(sequence, TS_LLVM_BITCAST, type, ".un");
}

/* NULL if it cannot be done. */
static TsValue *unpack(TsPacking *packing, const TsValue *value, TsValue *packed,
                       const TsBlock *block, const TsOp *cause)
{
    if (!can_convert(packing, value, ts_vector_words(value->type) > 1))
        return NULL;
    TsOp *top = top_of(packing, block);
    if (!top && !ts_run_is_improved(packing->run))
        TS_REJECT(packing->run, &ts_amdgpu_landing_pad, TS_OP(cause), TS_VALUE(value),
                  TS_BLOCK(block));
    if (!top)
        return NULL;
    Sequence sequence = {
        .packing = packing,
        .original = value,
        .cause = cause,
        .role = &ts_amdgpu_tag_unpack,
        .anchor = top,
        .location = ts_llvm_debug_location(packing->function, next_instruction(top)),
        .last = packed,
        .count = ts_vector(packing, value)->n_unpacks,
    };
    emit_unpack(&sequence, value->type);
    ts_vector(packing, value)->n_unpacks = sequence.count + 1;
    ts_traffic_add(packing->traffic, sequence.last,
                   ts_split_registers(packing->processor, value->type));
    return sequence.last;
}

void ts_unpack_for(TsPacking *packing, TsOperand *use)
{
    TsValue *value = use->value, *packed = ts_packed_form(packing, value);
    const TsBlock *block = ts_operand_block(use);
    if (!packed || ts_packing_failed(packing) || !ts_llvm_is_use(use) ||
        (!ts_is_phi(value) && value->op->block == block) ||
        ((use->op->flags & TS_LLVM_PAD) && ts_run_is_improved(packing->run)))
        return;
    guint64 key = pair_key(block->id, value->id);
    TsValue *known = g_hash_table_lookup(packing->unpacks, &key);
    TsValue *unpacked = known ? known : unpack(packing, value, packed, block, use->op);
    if (!unpacked)
        return;
    if (!known)
        remember(packing, packing->unpacks, key, unpacked);
    ts_operand_set(packing->function, use, unpacked);

    ts_show_vector(packing, value);
    ts_traffic_touch(packing->traffic, value);
    ts_traffic_touch(packing->traffic, unpacked);
    ts_traffic_update(packing->traffic, FALSE);
    TS_STEP(packing->run, known ? &ts_amdgpu_unpack_reused : &ts_amdgpu_unpacked,
            TS_OP(known ? use->op : unpacked->op), TS_VALUE(value), TS_VALUE(packed),
            TS_VALUE(unpacked), TS_BLOCK(block), TS_OP(use->op));
}

void ts_replace_by_unpack(TsPacking *packing, TsValue *phi, TsValue *packed)
{
    TsValue *unpacked = unpack(packing, phi, packed, phi->op->block, phi->op);
    if (!unpacked)
        return;
    for (TsOperand *use = phi->first_use, *next = NULL; use; use = next) {
        next = use->next_use;
        if (!(use->op->flags & TS_OP_DEBUG))
            ts_operand_set(packing->function, use, unpacked);
    }
    ts_delete_phi(packing, phi->op);
    ts_traffic_update(packing->traffic, FALSE);
    TS_STEP(packing->run, &ts_amdgpu_phi_replaced, TS_OP(unpacked->op), TS_VALUE(phi),
            TS_VALUE(packed), TS_VALUE(unpacked));
}
