/* The names of values and blocks.
 *
 * A value is in sight in its region and those inside it, even above its definition, so sibling
 * regions may reuse a name. Once regions become blocks they may not, and an explanation could not
 * tell the two apart. So each later value of the same name gets a new one. */
#include "core/formats/mlir/reader.h"

/* An operand that names a value which is not in sight yet. */
typedef struct Waiting Waiting;
struct Waiting {
    TsOperand *operand;
    TsText spelling;
    Waiting *earlier;
};

struct TsMlirName {
    TsText text;
    TsValue *values;  /* "%r:2" names two. */
    guint32 n_values; /* 0 while out of sight. */
    guint32 n_repeats;
    Waiting *waiting;
    TsMlirName *next_in_region;
};

static TsMlirRegion *innermost(TsMlirReader *reader)
{
    return &reader->regions[reader->n_regions - 1];
}

/* "%r" of "%r#1". */
static TsText group_name(TsText spelling)
{
    guint32 length = spelling.length;
    while (g_ascii_isdigit(spelling.data[--length]))
        continue;
    return (TsText){spelling.data, spelling.data[length] == '#' ? length : spelling.length};
}

TsText ts_mlir_member_name(TsFunction *function, TsText group, guint index)
{
    char *name = ts_arena_alloc(function->arena, group.length + strlen("#") + TS_MAX_DIGITS);
    char *mark = mempcpy(name, group.data, group.length);
    *mark = '#';
    return ts_text_between(name, ts_write_number(mark + 1, index));
}

static TsMlirName *find_name(TsMlirReader *reader, TsText text)
{
    TsText **place = ts_text_set_place(&reader->names, text);
    if (!*place) {
        *place = &TS_NEW(reader->scratch, TsMlirName, 1)->text;
        **place = text;
    }
    return (TsMlirName *)(gpointer)*place;
}

void ts_mlir_enter_region(TsMlirReader *reader, TsOp *first_line)
{
    reader->regions[reader->n_regions++] = (TsMlirRegion){
        .statement = reader->line.statement,
        .first_line = first_line,
        .start = ts_text_end(reader->line.text),
    };
}

void ts_mlir_leave_region(TsMlirReader *reader)
{
    TsMlirRegion *region = innermost(reader);
    for (TsMlirName *name = region->defined; name; name = name->next_in_region)
        name->n_values = 0;
    ts_text_set_clear(&region->labels);
    reader->n_regions--;
}

gboolean ts_mlir_is_visible(TsMlirReader *reader, TsText name)
{
    return find_name(reader, group_name(name))->n_values > 0;
}

static gboolean bind(TsMlirReader *reader, TsOperand *operand, TsText spelling, TsMlirName *name)
{
    guint32 index = 0;
    if (spelling.length > name->text.length)
        index = ts_mlir_count(
            ts_text_between(spelling.data + name->text.length + 1, ts_text_end(spelling)));
    if (index >= name->n_values)
        return ts_module_fail(reader->module, spelling, _("%.*s is not defined"),
                              TS_TEXT_ARGS(spelling));
    operand->value = &name->values[index];
    return TRUE;
}

gboolean ts_mlir_use(TsMlirReader *reader, TsOperand *operand, TsText spelling)
{
    TsMlirName *name = find_name(reader, group_name(spelling));
    if (name->n_values > 0)
        return bind(reader, operand, spelling, name);
    Waiting *waiting = TS_NEW(reader->scratch, Waiting, 1);
    *waiting = (Waiting){operand, spelling, name->waiting};
    name->waiting = waiting;
    reader->n_unresolved++;
    return TRUE;
}

/* In other regions, the order of the text says nothing about what comes first. */
static gboolean has_one_block(const TsMlirRegion *region)
{
    const TsMlirOpInfo *info = &region->statement.info;
    return (info->flags & TS_MLIR_IS_SCF) && info->opcode != TS_MLIR_EXECUTE_REGION;
}

static gboolean bind_waiting(TsMlirReader *reader, TsMlirName *name)
{
    const TsMlirRegion *region = innermost(reader);
    while (name->waiting && name->waiting->spelling.data >= region->start) {
        const Waiting *waiting = name->waiting;
        TsOp *user = waiting->operand->op;
        if (user->id >= name->values->op->id)
            return ts_module_fail(reader->module, waiting->spelling,
                                  _("%.*s is used inside the operation that defines it"),
                                  TS_TEXT_ARGS(waiting->spelling));
        if (has_one_block(region))
            return ts_module_fail(reader->module, waiting->spelling,
                                  _("%.*s is used before it is defined"),
                                  TS_TEXT_ARGS(waiting->spelling));
        if (!bind(reader, waiting->operand, waiting->spelling, name))
            return FALSE;
        name->waiting = waiting->earlier;
        reader->n_unresolved--;
    }
    return TRUE;
}

/* The number of values from `first` on that share its group's name. */
static guint group_size(const TsValue *first, const TsValue *end)
{
    const TsValue *value = first + 1;
    while (value < end && value->mention.length == 0 &&
           value->mention.offset == first->mention.offset)
        value++;
    return value - first;
}

/* Where the source names the value or its group. */
static TsText written_name(const TsValue *value)
{
    return (TsText){value->op->text.data + value->mention.offset, group_name(value->name).length};
}

gboolean ts_mlir_define(TsMlirReader *reader, TsValue *values, guint n_values)
{
    TsMlirRegion *region = innermost(reader);
    for (TsValue *value = values, *end = values + n_values; value < end;) {
        TsText text = written_name(value);
        TsMlirName *name = find_name(reader, text);
        if (name->n_values > 0)
            return ts_module_fail(reader->module, text, _("%.*s is defined twice"),
                                  TS_TEXT_ARGS(text));
        if (name->values)
            g_ptr_array_add(reader->repeats, value);
        name->values = value;
        name->n_values = group_size(value, end);
        name->next_in_region = region->defined;
        region->defined = name;
        if (!bind_waiting(reader, name))
            return FALSE;
        value += name->n_values;
    }
    return TRUE;
}

TsMlirLabel *ts_mlir_label(TsMlirReader *reader, TsText name)
{
    TsText **place = ts_text_set_place(&innermost(reader)->labels, name);
    if (!*place) {
        TsMlirLabel *label = TS_NEW(reader->scratch, TsMlirLabel, 1);
        label->name = name;
        label->block = reader->n_regions == 1 ? ts_block_new(reader->function, name) : NULL;
        *place = &label->name;
    }
    return (TsMlirLabel *)(gpointer)*place;
}

gboolean ts_mlir_check_all_defined(TsMlirReader *reader)
{
    for (guint i = 0; i < reader->jumps->len; i++) {
        const TsMlirLabel *label = g_array_index(reader->jumps, TsMlirJump, i).label;
        if (!label->op)
            return ts_module_fail(reader->module, label->name, _("%.*s is not defined"),
                                  TS_TEXT_ARGS(label->name));
    }
    if (reader->n_unresolved == 0)
        return TRUE;
    TS_FOR_EACH_LINE (op, reader->function)
        TS_FOR_EACH_OPERAND (operand, op)
            if (!operand->value) {
                TsText text = ts_operand_text(operand);
                return ts_module_fail(
                    reader->module, text,
                    find_name(reader, group_name(text))->values
                        ? _("%.*s is defined in a region that does not enclose this use")
                        : _("%.*s is not defined"),
                    TS_TEXT_ARGS(text));
            }
    return TRUE;
}

/* "%r:2 = " is not made of its values' names, so the line gets a new text. */
static void rename_group(TsFunction *function, TsValue *first, TsText fresh)
{
    TsOp *op = first->op;
    TsText old = written_name(first);
    guint32 at = first->mention.offset, growth = fresh.length - old.length;
    guint n_values = group_size(first, op->results + op->n_results);
    for (guint i = 0; i < n_values; i++)
        first[i].name = ts_mlir_member_name(function, fresh, i);

    TsText rest = ts_text_between(ts_text_end(old), ts_text_end(op->text));
    op->text = ts_text(ts_arena_printf(function->arena, "%.*s%.*s%.*s", (int)at, op->text.data,
                                       TS_TEXT_ARGS(fresh), TS_TEXT_ARGS(rest)));
    TS_FOR_EACH_RESULT (value, op)
        value->mention.offset += value->mention.offset > at ? growth : 0;
    TS_FOR_EACH_OPERAND (operand, op)
        operand->mention.offset += growth;
    TS_FOR_EACH_EDGE (edge, op)
        edge->mention.offset += growth;
    op->mnemonic.offset += growth;
}

static TsText unused_name(TsMlirReader *reader, TsText taken)
{
    TsMlirName *name = find_name(reader, taken);
    const char *sigil = g_ascii_isdigit(taken.data[1]) ? "%_" : "%";
    TsText fresh;
    do
        fresh = ts_text(ts_arena_printf(reader->function->arena, "%s%.*s.%u", sigil,
                                        (int)taken.length - 1, taken.data + 1, ++name->n_repeats));
    while (ts_text_set_find(&reader->names, fresh));
    find_name(reader, fresh);
    return fresh;
}

void ts_mlir_rename_repeats(TsMlirReader *reader)
{
    if (reader->repeats->len > 0)
        TS_FOR_EACH_LINE (op, reader->function)
            op->flags &= ~TS_OP_VERBATIM;
    for (guint i = 0; i < reader->repeats->len; i++) {
        TsValue *value = g_ptr_array_index(reader->repeats, i);
        TsText fresh = unused_name(reader, written_name(value));
        if (value->mention.length > 0)
            value->name = fresh;
        else
            rename_group(reader->function, value, fresh);
    }
}
