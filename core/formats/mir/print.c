/* Prints a function so that llc loads it: its document as it was, with the present instructions
 * and with the slots that the new ones name. */
#include "core/formats/mir/internal.h"

#define KILLED "killed "

/* Kill flags */

static void spare_operands(guint8 *is_spared, const TsOp *op)
{
    TS_FOR_EACH_OPERAND (operand, op) {
        if (operand->value && !(operand->value->op->flags & TS_OP_INSERTED))
            is_spared[operand->value->id] = TRUE;
    }
}

/* "killed" promises that nothing reads a register later, and llc checks it. The flag is optional,
 * so it is dropped from every register that a new, moved or rewritten instruction reads. */
static guint8 *find_spared_registers(const TsFunction *function)
{
    guint8 *is_spared = g_new0(guint8, function->values->len + 1);
    guint32 earliest_below = G_MAXUINT32;
    for (const TsOp *op = function->last; op; op = op->previous) {
        gboolean is_in_place = !(op->flags & TS_OP_INSERTED) && op->span.offset < earliest_below &&
                               op->span.offset >= op->block->label->span.offset;
        if (is_in_place)
            earliest_below = op->span.offset;
        else
            spare_operands(is_spared, op);
        TS_FOR_EACH_OPERAND (operand, op) {
            if (operand->value &&
                !ts_text_equal(operand->value->name, ts_op_slice(op, operand->mention)))
                is_spared[operand->value->id] = TRUE;
        }
    }
    return is_spared;
}

static void write_instruction(const TsOp *op, const guint8 *is_spared, GString *out)
{
    TsPieceIter iter = {.op = op};
    while (ts_piece_iter_next(&iter)) {
        const TsValue *value = iter.operand ? iter.operand->value : NULL;
        if (value && is_spared[value->id] &&
            ts_text_has_suffix((TsText){op->text.data, iter.piece.offset}, KILLED))
            g_string_truncate(out, out->len - strlen(KILLED));
        ts_text_append(out, value ? value->name : ts_op_slice(op, iter.piece));
    }
}

/* The body */

static void start_line(GString *out)
{
    if (out->len > 0 && out->str[out->len - 1] != '\n')
        g_string_append_c(out, '\n');
}

static void print_code(const TsFunction *function, GString *out)
{
    const TsMirDetail *detail = function->detail;
    g_autofree guint8 *is_spared = find_spared_registers(function);
    TS_FOR_EACH_LINE (op, function) {
        if ((op->flags & TS_OP_INSERTED) && op->opcode == TS_MIR_RELEASE)
            continue;
        start_line(out);
        ts_text_append(out, op->lead ? ts_op_lead(function, op) : detail->indent);
        write_instruction(op, is_spared, out);
        ts_text_append(out, op->trail ? ts_op_trail(function, op) : ts_text("\n"));
    }
}

/* The stack table */

/* For each new slot, the flag that tells its kind; 0 if nothing names it. */
static GArray *find_new_slots(const TsFunction *function)
{
    const TsMirDetail *detail = function->detail;
    GArray *kinds = g_array_new(FALSE, TRUE, sizeof(guint32));
    TS_FOR_EACH_LINE (op, function) {
        guint slot;
        if (!ts_mir_slot_of(op, &slot))
            continue;
        slot -= detail->n_slots;
        g_array_set_size(kinds, MAX(kinds->len, slot + 1));
        g_array_index(kinds, guint32, slot) = op->flags;
    }
    return kinds;
}

static void print_slots(const TsMirDetail *detail, const GArray *kinds, const char *before,
                        GString *out)
{
    for (guint i = 0; i < kinds->len; i++) {
        guint32 kind = g_array_index(kinds, guint32, i);
        if (kind)
            g_string_append_printf(out, "%s{ id: %u, %s }", before, detail->n_slots + i,
                                   kind & TS_MIR_NAMES_CONFIG_SLOT
                                       ? "size: 64, alignment: 4"
                                       : "type: spill-slot, size: 1024, alignment: 1024");
    }
}

static TsText margin_of(TsText line)
{
    return ts_text_between(line.data, ts_mir_skip_blanks(line.data, ts_text_end(line)));
}

/* The first line of `text` that starts an item of a list, or nothing. */
static TsText first_item(TsText text)
{
    while (text.length > 0) {
        TsText line = ts_text_take_line(&text);
        if (ts_text_has_prefix(ts_text_strip(line), "-"))
            return line;
    }
    return (TsText){NULL, 0};
}

/* Prints `stack:` in the style that it has, without the last newline. */
static void print_stack(const TsMirDetail *detail, const GArray *kinds, GString *out)
{
    TsText table = detail->stack.whole, margin = margin_of(detail->body.whole);
    if (detail->n_slots == 0) {
        g_autofree char *before = g_strdup_printf("\n%.*s  - ", TS_TEXT_ARGS(margin));
        g_string_append_printf(out, "%.*sstack:", TS_TEXT_ARGS(margin));
        print_slots(detail, kinds, before, out);
        return;
    }
    g_assert(table.data); /* The slots were read from it. */
    TsText item = first_item(detail->stack.value);
    if (item.data) {
        g_autofree char *before = g_strdup_printf("\n%.*s- ", TS_TEXT_ARGS(margin_of(item)));
        ts_text_append(out, table);
        print_slots(detail, kinds, before, out);
        return;
    }
    const char *brace = memrchr(table.data, '}', table.length);
    const char *last_item_end = brace ? brace + 1 : ts_text_end(table);
    ts_text_append(out, ts_text_between(table.data, last_item_end));
    print_slots(detail, kinds, ", ", out);
    ts_text_append(out, ts_text_between(last_item_end, ts_text_end(table)));
}

/* Copies the source from `*at` up to `part`, and moves `*at` past that. */
static void copy_up_to(const char **at, TsText part, GString *out)
{
    ts_text_append(out, ts_text_between(*at, part.data));
    *at = ts_text_end(part);
}

static void print(const TsFunction *function, GString *out)
{
    const TsMirDetail *detail = function->detail;
    const char *at = function->module->source->text.data + function->span.offset;
    const char *end = at + function->span.length;
    g_autoptr(GArray) slots = find_new_slots(function);
    TsText table =
        detail->stack.whole.data ? detail->stack.whole : (TsText){detail->body.whole.data, 0};

    if (slots->len > 0 && table.data < detail->code.data) {
        copy_up_to(&at, table, out);
        print_stack(detail, slots, out);
        if (table.length == 0)
            g_string_append_c(out, '\n');
    }
    copy_up_to(&at, detail->code, out);
    print_code(function, out);
    if (slots->len > 0 && table.data >= detail->code.data) {
        copy_up_to(&at, table, out);
        print_stack(detail, slots, out);
    }
    ts_text_append(out, ts_text_between(at, end));
}

const TsFormat ts_mir_format = {
    .id = "mir",
    .title = "MIR",
    .suffix = ".mir",
    .comment = "#",
    .read = ts_mir_read,
    .print = print,
    .abridge = ts_mir_abridge,
};
