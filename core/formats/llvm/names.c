/* Local names: what each one defines, and the operands and edges that refer to it. */
#include "core/formats/llvm/reader.h"

#include <glib/gi18n-lib.h>

/* An operand that could not be settled when it was read. */
typedef struct {
    TsOperand *operand;
    const TsType *type;
} ForwardUse;

static guint type_hash(gconstpointer key)
{
    const TsType *type = key;
    return type->lanes * 257 + type->element_bits;
}

static gboolean type_equal(gconstpointer left, gconstpointer right)
{
    const TsType *a = left, *b = right;
    return a->kind == b->kind && a->lanes == b->lanes && a->element_bits == b->element_bits;
}

void ts_llvm_names_init(TsLlvmReader *reader)
{
    reader->types = g_hash_table_new(type_hash, type_equal);
    reader->forward_uses = g_array_new(FALSE, FALSE, sizeof(ForwardUse));
    reader->numbers = g_array_new(FALSE, FALSE, sizeof(guint32));
    reader->numbered = g_ptr_array_new();
}

void ts_llvm_names_clear(TsLlvmReader *reader)
{
    g_hash_table_unref(reader->types);
    ts_text_set_clear(&reader->values);
    ts_text_set_clear(&reader->blocks);
    g_array_unref(reader->forward_uses);
    g_array_unref(reader->numbers);
    g_ptr_array_unref(reader->numbered);
}

const TsType *ts_llvm_keep_type(TsLlvmReader *reader, const TsType *type)
{
    if (type->kind == TS_TYPE_OTHER)
        return NULL;
    reader->detail->is_for_x86 |= type->kind == TS_TYPE_AMX_TILE;
    if (reader->last_kept && type_equal(reader->last_kept, type))
        return reader->last_kept;
    TsType *kept = g_hash_table_lookup(reader->types, type);
    if (!kept) {
        TsArena *arena = reader->module->arena;
        kept = ts_arena_copy(arena, type, sizeof *type);
        if (type->kind == TS_TYPE_INTEGER_VECTOR)
            kept->text = ts_llvm_integer_type(arena, type->lanes, type->element_bits)->text;
        g_hash_table_add(reader->types, kept);
    }
    return reader->last_kept = kept;
}

static TsText name_of_number(TsLlvmReader *reader, guint32 number)
{
    return ts_text(ts_arena_printf(reader->function->arena, "%%%u", number));
}

static TsText without_needless_quotes(TsLlvmReader *reader, TsText name)
{
    TsText inner = {name.data + 2, name.length - 3};
    for (guint i = 0; i < inner.length; i++) {
        if (!ts_llvm_is_name_character(inner.data[i]))
            return name;
    }
    return ts_text(ts_arena_printf(reader->function->arena, "%%%.*s", TS_TEXT_ARGS(inner)));
}

/* %"sum" and %sum are one name, as are %07 and %7. */
static inline TsText canonical_name(TsLlvmReader *reader, TsText name)
{
    guint32 number = 0;
    if (name.length > 2 && name.data[1] == '0' && ts_llvm_name_number(name, &number))
        return name_of_number(reader, number);
    gboolean is_quoted = name.length >= 4 && name.data[1] == '"' && !g_ascii_isdigit(name.data[2]);
    return is_quoted ? without_needless_quotes(reader, name) : name;
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (int)*(const guint32 *)a - (int)*(const guint32 *)b;
}

gint ts_llvm_find_number(const guint32 *numbers, guint n_numbers, guint32 number)
{
    if (n_numbers == 0 || number > numbers[n_numbers - 1])
        return -1;
    gboolean has_gaps = numbers[n_numbers - 1] >= n_numbers;
    if (!has_gaps)
        return (gint)number;
    const guint32 *found = bsearch(&number, numbers, n_numbers, sizeof number, compare_numbers);
    return found ? (gint)(found - numbers) : -1;
}

/* The tables are sets of the `name` fields, which halves their size. */
#define OWNER(field, Type) ((Type *)(gpointer)((char *)(field)-G_STRUCT_OFFSET(Type, name)))

static TsValue *find_value(TsLlvmReader *reader, TsText name)
{
    guint32 number = 0;
    if (ts_llvm_name_number(name, &number)) {
        gint place = ts_llvm_find_number((const guint32 *)(gconstpointer)reader->numbers->data,
                                         reader->numbers->len, number);
        return place < 0 ? NULL : g_ptr_array_index(reader->numbered, place);
    }
    TsText *field = ts_text_set_find(&reader->values, canonical_name(reader, name));
    return field ? OWNER(field, TsValue) : NULL;
}

/* It has no label until it is defined. */
static TsBlock *named_block(TsLlvmReader *reader, TsText name)
{
    name = canonical_name(reader, name);
    TsText **place = ts_text_set_place(&reader->blocks, name);
    if (!*place)
        *place = &ts_block_declare(reader->function, name)->name;
    return OWNER(*place, TsBlock);
}

/* Blanks and a comment up to the end of the line belong to the operation before them. */
static guint32 trail_length(const char *start, const char *next_token)
{
    const char *at = start;
    while (at < next_token && (*at == ' ' || *at == '\t'))
        at++;
    if (at == next_token || *at != ';')
        return 0;
    const char *newline = memchr(at, '\n', (gsize)(next_token - at));
    return (guint32)((newline ? newline : next_token) - start);
}

static void add_operands(TsLlvmReader *reader, TsOp *op)
{
    for (guint i = 0; i < op->n_operands; i++) {
        const TsLlvmOperand *read = &g_array_index(reader->operands, TsLlvmOperand, i);
        TsOperand *operand = &ts_operands(op)[i];
        operand->mention = ts_llvm_mention(op->text.data, read->text);
        if (!read->is_local)
            continue;
        operand->value = find_value(reader, read->text);
        if (!operand->value || operand->value->type != read->type)
            g_array_append_val(reader->forward_uses, ((ForwardUse){operand, read->type}));
    }
}

TsOp *ts_llvm_append(TsLlvmReader *reader, const char *start, guint n_results)
{
    TsOp *op = ts_op_new(reader->function, n_results, reader->operands->len, reader->targets->len);
    const char *end = MAX(start, reader->lexer.previous_end);
    op->text = ts_text_between(start, end);
    op->flags = TS_OP_VERBATIM;
    op->span = ts_source_span(reader->module->source, op->text);
    op->lead = (guint32)(start - reader->consumed);
    op->trail = trail_length(end, reader->lexer.text.data);
    reader->consumed = end + op->trail;

    add_operands(reader, op);
    for (guint i = 0; i < op->n_edges; i++) {
        const TsLlvmTarget *target = &g_array_index(reader->targets, TsLlvmTarget, i);
        ts_edges(op)[i].mention = ts_llvm_mention(start, target->text);
        ts_edges(op)[i].label = target->label;
        ts_edges(op)[i].block = named_block(reader, target->text);
    }
    reader->operands->len = reader->targets->len = 0;
    ts_function_append(reader->function, op);
    return op;
}

/* Unnamed arguments, blocks and results share one counter. */
static TsText name_or_number(TsLlvmReader *reader, TsText name)
{
    return name.length ? canonical_name(reader, name) : name_of_number(reader, reader->next_number);
}

static gboolean fail_defined_twice(TsLlvmReader *reader, TsText name, TsText where)
{
    return ts_module_fail(reader->module, where, _("%.*s is defined twice"), TS_TEXT_ARGS(name));
}

/* For a value of `op`, or else for the block that it is the label of. The counter may skip, but
 * not go back. */
static gboolean claim_name(TsLlvmReader *reader, TsOp *op, TsValue *value, TsText name,
                           TsText where)
{
    guint32 number = 0;
    if (!ts_llvm_name_number(name, &number)) {
        reader->detail->has_dots = reader->detail->has_dots || memchr(name.data, '.', name.length);
        return !value || ts_text_set_add(&reader->values, &value->name) ||
               fail_defined_twice(reader, name, where);
    }
    if (number < reader->next_number && find_value(reader, name))
        return fail_defined_twice(reader, name, where);
    if (number < reader->next_number)
        return ts_module_fail(reader->module, where,
                              _("Numbers must rise: expected %%%u or higher, but found %%%u"),
                              reader->next_number, number);
    reader->next_number = number + 1;
    g_array_append_val(reader->numbers, number);
    g_ptr_array_add(reader->numbered, value);
    op->flags |= TS_LLVM_NUMBERED;
    return TRUE;
}

gboolean ts_llvm_define_value(TsLlvmReader *reader, TsValue *value, TsText written)
{
    value->name = name_or_number(reader, written);
    value->mention = ts_llvm_mention(value->op->text.data, written);
    return claim_name(reader, value->op, value, value->name,
                      written.length ? written : value->op->text);
}

gboolean ts_llvm_define_block(TsLlvmReader *reader, TsOp *label, TsText written)
{
    /* The label "loop:" is the block %loop. */
    TsText name =
        written.length ? ts_text_join(reader->function->arena, ts_text("%"), written) : written;
    TsBlock *block = named_block(reader, name_or_number(reader, name));
    TsText where = written.length ? written : label->text;
    if (block->label)
        return fail_defined_twice(reader, block->name, where);
    if (!claim_name(reader, label, NULL, block->name, where))
        return FALSE;
    label->mnemonic = ts_llvm_mention(label->text.data, written);
    ts_block_define(reader->function, block);
    ts_block_set_label(block, label);
    return TRUE;
}

static gboolean resolve_use(TsLlvmReader *reader, ForwardUse use)
{
    TsText name = ts_op_slice(use.operand->op, use.operand->mention);
    TsValue *value = use.operand->value = find_value(reader, name);
    if (use.operand->op->flags & TS_OP_DEBUG)
        return TRUE;
    if (!value)
        return ts_module_fail(reader->module, name, _("%.*s is not defined"), TS_TEXT_ARGS(name));
    /* Masks are not followed through every instruction, and no pass looks at them. */
    const TsType *known = value->type ? value->type : use.type;
    if (value->type == use.type || (known->element_bits == 1 && !(value->type && use.type)))
        return TRUE;
    if (value->type)
        return ts_module_fail(reader->module, name,
                              _("%.*s has type %.*s, which does not fit here"), TS_TEXT_ARGS(name),
                              TS_TEXT_ARGS(value->type->text));
    /* The member of an aggregate whose type was not pasted along with the function. */
    if (value->op->opcode == TS_LLVM_EXTRACTVALUE) {
        value->type = use.type;
        return TRUE;
    }
    return ts_module_fail(reader->module, name, _("%.*s does not have type %.*s"),
                          TS_TEXT_ARGS(name), TS_TEXT_ARGS(use.type->text));
}

static gboolean check_blocks(TsLlvmReader *reader)
{
    const TsFunction *function = reader->function;
    for (guint id = 0; id < function->blocks->len; id++) {
        const TsBlock *block = ts_function_block(function, id);
        if (find_value(reader, block->name))
            return fail_defined_twice(reader, block->name, ts_op_mnemonic(block->label));
    }
    if (reader->blocks.n_members == function->blocks->len)
        return TRUE;
    TS_FOR_EACH_LINE (op, function) {
        TS_FOR_EACH_EDGE (edge, op) {
            TsText name = ts_op_slice(op, edge->mention);
            if (!edge->block->label)
                return ts_module_fail(reader->module, name, _("There is no block %.*s"),
                                      TS_TEXT_ARGS(name));
        }
    }
    return TRUE;
}

gboolean ts_llvm_resolve_names(TsLlvmReader *reader)
{
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < reader->forward_uses->len; i++)
        ok = resolve_use(reader, g_array_index(reader->forward_uses, ForwardUse, i));
    ok = ok && check_blocks(reader);
    reader->detail->numbers = ts_arena_copy(reader->module->arena, reader->numbers->data,
                                            reader->numbers->len * sizeof(guint32));
    reader->detail->n_numbers = reader->numbers->len;
    g_array_set_size(reader->numbers, 0);
    g_ptr_array_set_size(reader->numbered, 0);
    g_array_set_size(reader->forward_uses, 0);
    ts_text_set_clear(&reader->values);
    ts_text_set_clear(&reader->blocks);
    return ok;
}
