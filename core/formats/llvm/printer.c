/* Prints a changed function, keeping the user's layout and comments.
 *
 * LLVM wants the numbers of unnamed values and blocks to rise, and before version 18 to leave no
 * gap. So once one has been moved or deleted, all are numbered afresh. The exception is a module
 * with a `blockaddress`, which may name a block from anywhere in the file: there every block keeps
 * its number, and a value that is out of order gets a name instead. */
#include "core/formats/llvm/reader.h"

#define NAME_IT G_MAXUINT32

typedef struct {
    const TsFunction *function;
    const TsLlvmFunction *detail;
    GString *out;
    guint32 *numbers; /* What becomes of each of the detail's; NULL if all stay as they are. */
    gboolean blocks_keep_numbers;
    guint next_erased; /* The operations with lower ids have had their comments rescued. */
} Printer;

/* A new operation never has one, whatever flags it has taken over from its model. */
static gboolean has_number(const TsOp *op)
{
    return (op->flags & (TS_LLVM_NUMBERED | TS_OP_INSERTED)) == TS_LLVM_NUMBERED;
}

/* Where the new number is kept, or NULL if the name is no number of the input. */
static inline guint32 *new_number(const Printer *printer, TsText name)
{
    const TsLlvmFunction *detail = printer->detail;
    guint32 old = 0;
    if (!ts_llvm_name_number(name, &old))
        return NULL;
    gint place = ts_llvm_find_number(detail->numbers, detail->n_numbers, old);
    return place < 0 ? NULL : &printer->numbers[place];
}

/* Returns whether it has kept its place among the numbers. */
static gboolean give_number(Printer *printer, TsText name, guint32 *next)
{
    guint32 *number = new_number(printer, name);
    if (!number)
        return TRUE;
    *number = (*next)++;
    return number == &printer->numbers[*number];
}

/* Returns whether there was a need to: whether a number has been moved or deleted. */
static gboolean number_afresh(Printer *printer)
{
    guint32 next = 0;
    gboolean in_place = TRUE;
    TS_FOR_EACH_LINE (op, printer->function) {
        if (!has_number(op))
            continue;
        TS_FOR_EACH_RESULT (value, op)
            in_place &= give_number(printer, value->name, &next);
        if (op->flags & TS_OP_LABEL)
            in_place &= give_number(printer, op->block->name, &next);
    }
    return !in_place || next < printer->detail->n_numbers;
}

/* From the bottom up: a value must lie below every number after it, and above its block's. */
static void name_those_out_of_order(Printer *printer)
{
    const TsFunction *function = printer->function;
    g_autofree guint32 *floors = g_new(guint32, function->blocks->len);
    guint32 number = 0, floor = 0, ceiling = G_MAXUINT32;
    memcpy(printer->numbers, printer->detail->numbers, printer->detail->n_numbers * sizeof number);
    TS_FOR_EACH_BLOCK (block, function) {
        if (ts_llvm_name_number(block->name, &number))
            floor = number + 1;
        floors[block->id] = floor;
    }
    for (const TsOp *op = function->last; op; op = op->previous) {
        if (op->flags & TS_OP_LABEL) {
            ts_llvm_name_number(op->block->name, &ceiling);
        } else if (has_number(op)) {
            guint32 *own = new_number(printer, op->results->name);
            if (*own >= floors[op->block->id] && *own < ceiling)
                ceiling = *own;
            else
                *own = NAME_IT;
        }
    }
}

/* Without its "%". */
static inline void print_bare_name(Printer *printer, TsText name)
{
    const guint32 *number = printer->numbers ? new_number(printer, name) : NULL;
    if (number && *number != NAME_IT) {
        ts_append_number(printer->out, *number);
        return;
    }
    if (number)
        g_string_append(printer->out, "moved.");
    ts_text_append(printer->out, (TsText){name.data + 1, name.length - 1});
}

/* Arguments and the entry block come first, so their numbers never change. */
static void print_label(Printer *printer, const TsOp *label)
{
    if (label->block == printer->function->entry) {
        ts_text_append(printer->out, label->text);
    } else if (label->text.length || printer->blocks_keep_numbers) {
        ts_text_append(printer->out, ts_text(label->text.length ? "" : "\n"));
        print_bare_name(printer, label->block->name);
        g_string_append_c(printer->out, ':');
    }
}

/* Prints the text from `*done` up to a name, and then the name as it is now. In a large function
 * fetching a value means waiting for memory, so `value` is NULL if the text is up to date. */
static inline void print_mention(Printer *printer, const TsOp *op, guint32 *done, TsMention mention,
                                 const TsValue *value)
{
    TsText name = ts_op_slice(op, mention);
    if (!mention.length || (!value && !g_ascii_isdigit(name.data[1])))
        return;
    ts_text_append(printer->out, ts_text_between(op->text.data + *done, name.data + 1));
    print_bare_name(printer, value ? value->name : name);
    *done = mention.offset + mention.length;
}

static void print_renumbered(Printer *printer, const TsOp *op)
{
    guint32 done = 0;
    if (op->n_results && op->results->mention.length == 0) {
        g_string_append_c(printer->out, '%');
        print_bare_name(printer, op->results->name);
        g_string_append(printer->out, " = ");
    }
    TS_FOR_EACH_RESULT (value, op)
        print_mention(printer, op, &done, value->mention, NULL);
    const TsEdge *edge = ts_edges(op), *end = edge + op->n_edges;
    TS_FOR_EACH_OPERAND (use, op) {
        for (; edge < end && edge->mention.offset < use->mention.offset; edge++)
            print_mention(printer, op, &done, edge->mention, NULL);
        if (use->value)
            print_mention(printer, op, &done, use->mention,
                          op->flags & TS_OP_VERBATIM ? NULL : use->value);
    }
    for (; edge < end; edge++)
        print_mention(printer, op, &done, edge->mention, NULL);
    ts_text_append(printer->out, ts_text_between(op->text.data + done, ts_text_end(op->text)));
}

/* Keeps "; preds = %5, %9" true. */
static void print_trail(Printer *printer, TsText trail)
{
    const char *list = printer->numbers ? ts_text_find(trail, "; preds = ") : NULL;
    const char *done = trail.data;
    if (list) {
        TsLlvmLexer lexer = ts_llvm_lexer(ts_text_between(list + 1, ts_text_end(trail)), NULL);
        for (; lexer.kind != TOKEN_END; ts_llvm_advance(&lexer)) {
            if (lexer.kind == TOKEN_LOCAL) {
                ts_text_append(printer->out, ts_text_between(done, lexer.text.data + 1));
                print_bare_name(printer, lexer.text);
                done = ts_text_end(lexer.text);
            }
        }
    }
    ts_text_append(printer->out, ts_text_between(done, ts_text_end(trail)));
}

static void print_comment(Printer *printer, TsText text)
{
    text = ts_text_strip(text);
    if (text.length) {
        g_string_append(printer->out, "\n  ");
        ts_text_append(printer->out, text);
    }
}

/* The comments of deleted instructions stay, above whatever took their place. */
static void rescue_comments(Printer *printer, const TsOp *before)
{
    const TsFunction *function = printer->function;
    for (; printer->next_erased < function->ops->len; printer->next_erased++) {
        const TsOp *op = ts_function_op(function, printer->next_erased);
        if ((op->flags & TS_OP_INSERTED) || op->span.offset > before->span.offset)
            break;
        if (op->flags & TS_OP_ERASED) {
            print_comment(printer, ts_op_lead(function, op));
            print_comment(printer, ts_op_trail(function, op));
        }
    }
}

static void print_op(Printer *printer, const TsOp *op)
{
    const TsFunction *function = printer->function;
    gboolean is_inserted = (op->flags & TS_OP_INSERTED) != 0;
    TsText lead = is_inserted ? ts_text("") : ts_op_lead(function, op);
    if (op != function->first && op->text.length) {
        rescue_comments(printer, op);
        if (!ts_text_has_prefix(lead, "\n") && !memchr(lead.data, '\n', lead.length)) {
            ts_text_append(printer->out, ts_text(*op->text.data == '#' ? "\n    " : "\n  "));
            lead = ts_text_strip(lead);
        }
    }
    ts_text_append(printer->out, lead);
    if (op->flags & TS_OP_LABEL)
        print_label(printer, op);
    else if (printer->numbers)
        print_renumbered(printer, op);
    else
        ts_op_write(op, printer->out);
    if (!is_inserted && op->trail)
        print_trail(printer, ts_op_trail(function, op));
}

void ts_llvm_print(const TsFunction *function, GString *out)
{
    const TsLlvmFunction *detail = function->detail;
    g_autofree guint32 *numbers = g_memdup2(detail->numbers, detail->n_numbers * sizeof *numbers);
    Printer printer = {.function = function, .detail = detail, .out = out, .numbers = numbers};
    if (numbers && !number_afresh(&printer))
        printer.numbers = NULL;
    printer.blocks_keep_numbers = printer.numbers && detail->module->has_block_address;
    if (printer.blocks_keep_numbers)
        name_those_out_of_order(&printer);
    TS_FOR_EACH_LINE (op, function) {
        ts_op_prefetch_next(op);
        print_op(&printer, op);
        ts_drain(function->drain, out);
    }
}
