/* Prints a changed function, keeping the user's layout and comments.
 *
 * LLVM wants the numbers of unnamed values and blocks to rise, and before version 18 to leave no
 * gap. So once one has been moved or deleted, all are numbered afresh. The exception is a module
 * with a `blockaddress`, which may name a block from anywhere in the file: there every block keeps
 * its number, and a value that is out of order gets a name instead. */
#include "core/formats/llvm/reader.h"
#include "core/ir/pieces.h"

#define KEEP G_MAXUINT32
#define NAME_IT (G_MAXUINT32 - 1)

typedef struct {
    const TsFunction *function;
    GString *out;
    guint32 *value_numbers, *block_numbers; /* By id; NULL if all stay as they are. */
    GHashTable *renumbered_blocks;          /* Old number -> new, for "; preds" comments. */
    gboolean blocks_keep_numbers;
    guint next_erased; /* The operations with lower ids have had their comments rescued. */
} Printer;

/* A new operation never has one, whatever flags it has taken over from its model. */
static gboolean has_number(const TsOp *op)
{
    return (op->flags & (TS_LLVM_NUMBERED | TS_OP_INSERTED)) == TS_LLVM_NUMBERED;
}

static gboolean numbers_are_disturbed(const TsFunction *function)
{
    guint32 number = 0, next = 0;
    for (guint id = 0; id < function->values->len; id++) {
        const TsValue *value = ts_array_step(function->values, id);
        if ((value->op->flags & TS_OP_ERASED) && has_number(value->op))
            return TRUE;
    }
    TS_FOR_EACH_LINE (op, function) {
        gboolean is_label = (op->flags & TS_OP_LABEL) != 0;
        if (has_number(op) &&
            ts_llvm_name_number(is_label ? op->block->name : op->results->name, &number)) {
            if (number < next)
                return TRUE;
            next = number + 1;
        }
    }
    return FALSE;
}

static void number_afresh(Printer *printer)
{
    guint32 old = 0, next = 0;
    TS_FOR_EACH_LINE (op, printer->function) {
        if (!has_number(op))
            continue;
        TS_FOR_EACH_RESULT (value, op) {
            if (!(op->flags & TS_OP_LABEL) || ts_llvm_name_number(value->name, &old))
                printer->value_numbers[value->id] = next++;
        }
        if ((op->flags & TS_OP_LABEL) && ts_llvm_name_number(op->block->name, &old)) {
            g_hash_table_insert(printer->renumbered_blocks, GUINT_TO_POINTER(old),
                                GUINT_TO_POINTER(next));
            printer->block_numbers[op->block->id] = next++;
        }
    }
}

/* From the bottom up: a value must lie below every number after it, and above its block's. */
static void name_those_out_of_order(Printer *printer)
{
    const TsFunction *function = printer->function;
    g_autofree guint32 *floors = g_new(guint32, function->blocks->len);
    guint32 number = 0, floor = 0, ceiling = G_MAXUINT32;
    TS_FOR_EACH_BLOCK (block, function) {
        if (ts_llvm_name_number(block->name, &number))
            floor = number + 1;
        floors[block->id] = floor;
    }
    for (const TsOp *op = function->last; op; op = op->previous) {
        if (op->flags & TS_OP_LABEL) {
            ts_llvm_name_number(op->block->name, &ceiling);
        } else if (op->n_results && ts_llvm_name_number(op->results->name, &number)) {
            if (number >= floors[op->block->id] && number < ceiling)
                ceiling = number;
            else
                printer->value_numbers[op->results->id] = NAME_IT;
        }
    }
}

static guint32 *all_kept(guint length)
{
    return memset(g_new(guint32, length + 1), 0xff, sizeof(guint32) * length);
}

/* Without its "%". */
static inline void print_bare_name(Printer *printer, TsText name, const guint32 *numbers, guint id)
{
    guint32 number = numbers ? numbers[id] : KEEP;
    if (number == NAME_IT)
        g_string_append(printer->out, "moved.");
    if (number >= NAME_IT)
        ts_text_append(printer->out, (TsText){name.data + 1, name.length - 1});
    else
        ts_append_number(printer->out, number);
}

static inline void print_value(Printer *printer, const TsValue *value)
{
    g_string_append_c(printer->out, '%');
    print_bare_name(printer, value->name, printer->value_numbers, value->id);
}

static void print_block_name(Printer *printer, const TsBlock *block)
{
    print_bare_name(printer, block->name, printer->block_numbers, block->id);
}

/* Arguments and the entry block come first, so their numbers never change. */
static void print_label(Printer *printer, const TsOp *label)
{
    if (label->block == printer->function->entry) {
        ts_text_append(printer->out, label->text);
    } else if (label->text.length || printer->blocks_keep_numbers) {
        g_string_append(printer->out, label->text.length ? "" : "\n");
        print_block_name(printer, label->block);
        g_string_append_c(printer->out, ':');
    }
}

static void print_instruction(Printer *printer, const TsOp *op)
{
    if (!printer->value_numbers) {
        ts_op_write(op, printer->out);
        return;
    }
    if (op->n_results && op->results->mention.length == 0) {
        print_value(printer, op->results);
        g_string_append(printer->out, " = ");
    }
    for (TsPieceIter iter = {.op = op}; ts_piece_iter_next(&iter);) {
        const TsValue *value = iter.operand ? iter.operand->value : iter.result;
        if (value && iter.piece.length) {
            print_value(printer, value);
        } else if (iter.edge) {
            g_string_append_c(printer->out, '%');
            print_block_name(printer, iter.edge->block);
        } else {
            ts_text_append(printer->out, ts_op_slice(op, iter.piece));
        }
    }
}

/* Keeps "; preds = %5, %9" true. */
static void print_trail(Printer *printer, TsText trail)
{
    const char *list = printer->block_numbers ? ts_text_find(trail, "; preds = ") : NULL;
    const char *done = trail.data;
    if (list) {
        TsLlvmLexer lexer = ts_llvm_lexer(ts_text_between(list + 1, ts_text_end(trail)), NULL);
        for (; lexer.kind != TOKEN_END; ts_llvm_advance(&lexer)) {
            guint32 old = 0;
            gpointer number = NULL;
            if (lexer.kind == TOKEN_LOCAL && ts_llvm_name_number(lexer.text, &old) &&
                g_hash_table_lookup_extended(printer->renumbered_blocks, GUINT_TO_POINTER(old),
                                             NULL, &number)) {
                ts_text_append(printer->out, ts_text_between(done, lexer.text.data + 1));
                ts_append_number(printer->out, GPOINTER_TO_UINT(number));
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
    else
        print_instruction(printer, op);
    if (!is_inserted && op->trail)
        print_trail(printer, ts_op_trail(function, op));
}

void ts_llvm_print(const TsFunction *function, GString *out)
{
    const TsLlvmFunction *detail = function->detail;
    gboolean disturbed = detail->has_numbers && numbers_are_disturbed(function);
    g_autofree guint32 *value_numbers = disturbed ? all_kept(function->values->len) : NULL;
    g_autofree guint32 *block_numbers = disturbed ? all_kept(function->blocks->len) : NULL;
    g_autoptr(GHashTable) renumbered_blocks = g_hash_table_new(NULL, NULL);
    Printer printer = {
        .function = function,
        .out = out,
        .value_numbers = value_numbers,
        .block_numbers = block_numbers,
        .renumbered_blocks = renumbered_blocks,
        .blocks_keep_numbers = disturbed && detail->module->has_block_address,
    };
    if (printer.blocks_keep_numbers)
        name_those_out_of_order(&printer);
    else if (disturbed)
        number_afresh(&printer);
    TS_FOR_EACH_LINE (op, function) {
        print_op(&printer, op);
        ts_drain(function->drain, out);
    }
}
