/* Prints a function so that llc loads it: its document as it was, with the present instructions
 * and with the slots that the new ones name. */
#include "core/formats/mir/internal.h"
#include "core/ir/pieces.h"

#define KILLED "killed "

/* What the edits mean for the rest of the document. */
typedef struct {
    /* By value id. "killed" promises that nothing reads a register later, and llc checks it. The
     * flag is optional, so it is dropped from every register that a new, moved or rewritten
     * instruction reads. */
    guint8 *is_spared;
    GArray *slots; /* For each new slot, the flags that tell its kind; 0 if nothing names it. */
} Changes;

static void note_slot(Changes *changes, const TsFunction *function, const TsOp *op)
{
    guint slot;
    if (!ts_mir_slot_of(op, &slot))
        return;
    slot -= ts_mir_n_slots(function);
    if (slot >= changes->slots->len)
        g_array_set_size(changes->slots, slot + 1);
    g_array_index(changes->slots, guint32, slot) = op->flags;
}

static void find_changes(Changes *changes, const TsFunction *function)
{
    guint32 earliest_below = G_MAXUINT32;
    for (const TsOp *op = function->last; op; op = op->previous) {
        /* Ids mostly follow the text, so this sends for an operation further up. */
        ts_prefetch_around(ts_function_op(function, op->id - MIN(op->id, 16)) + 1);
        gboolean is_in_place = !(op->flags & TS_OP_INSERTED) && op->span.offset < earliest_below &&
                               op->span.offset >= op->block->label->span.offset;
        if (is_in_place)
            earliest_below = op->span.offset;
        else
            note_slot(changes, function, op);
        TS_FOR_EACH_OPERAND (operand, op) {
            const TsValue *value = operand->value;
            if (value && ((!is_in_place && !(value->op->flags & TS_OP_INSERTED)) ||
                          !ts_text_equal(value->name, ts_op_slice(op, operand->mention))))
                changes->is_spared[value->id] = TRUE;
        }
    }
}

/* Only spared registers can differ from the text. */
static void write_instruction(const TsOp *op, const guint8 *is_spared, GString *out)
{
    const char *done = op->text.data;
    TS_FOR_EACH_OPERAND (operand, op) {
        if (!operand->value || !is_spared[operand->value->id])
            continue;
        TsText written = ts_op_slice(op, operand->mention);
        TsText before = ts_text_between(done, written.data);
        if (ts_text_has_suffix(before, KILLED))
            before.length -= strlen(KILLED);
        ts_text_append(out, before);
        ts_text_append(out, operand->value->name);
        done = ts_text_end(written);
    }
    ts_text_append(out, ts_text_between(done, ts_text_end(op->text)));
}

/* The body */

static void start_line(GString *out)
{
    if (out->len > 0 && out->str[out->len - 1] != '\n')
        g_string_append_c(out, '\n');
}

static void print_code(const TsFunction *function, const guint8 *is_spared, GString *out)
{
    const TsMirDetail *detail = function->detail;
    TS_FOR_EACH_LINE (op, function) {
        if ((op->flags & TS_OP_INSERTED) && op->opcode == TS_MIR_RELEASE)
            continue;
        start_line(out);
        ts_drain(function->drain, out);
        ts_text_append(out, op->lead ? ts_op_lead(function, op) : detail->indent);
        write_instruction(op, is_spared, out);
        ts_text_append(out, op->trail ? ts_op_trail(function, op) : ts_text("\n"));
    }
}

/* The stack table */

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

void ts_mir_print(const TsFunction *function, GString *out)
{
    const TsMirDetail *detail = function->detail;
    const char *at = function->module->source->text.data + function->span.offset;
    const char *end = at + function->span.length;
    g_autofree guint8 *is_spared = g_new0(guint8, function->values->len + 1);
    g_autoptr(GArray) slots = g_array_new(FALSE, TRUE, sizeof(guint32));
    find_changes(&(Changes){is_spared, slots}, function);
    TsText table =
        detail->stack.whole.data ? detail->stack.whole : (TsText){detail->body.whole.data, 0};

    if (slots->len > 0 && table.data < detail->code.data) {
        copy_up_to(&at, table, out);
        print_stack(detail, slots, out);
        if (table.length == 0)
            g_string_append_c(out, '\n');
    }
    copy_up_to(&at, detail->code, out);
    print_code(function, is_spared, out);
    if (slots->len > 0 && table.data >= detail->code.data) {
        copy_up_to(&at, table, out);
        print_stack(detail, slots, out);
    }
    ts_text_append(out, ts_text_between(at, end));
}
