/* Prints a function that a pass has changed: each operation's own text on a line of its own,
 * indented afresh, with the user's comments and blank lines. */
#include "core/formats/mlir/reader.h"

typedef struct {
    const TsFunction *function;
    GString *out;
    TsText margin;     /* The indentation of the header. */
    guint next_erased; /* The comments of erased operations before this id have been printed. */
} Printer;

static void start_line(const Printer *printer, guint level)
{
    g_string_append_c(printer->out, '\n');
    ts_text_append(printer->out, printer->margin);
    for (guint i = 0; i < 2 * level; i++)
        g_string_append_c(printer->out, ' ');
}

static gboolean is_only_indentation(TsText blank)
{
    guint i = blank.length > 0 && *blank.data == '\n';
    while (i < blank.length && blank.data[i] == ' ')
        i++;
    return i == blank.length;
}

static void print_comments(const Printer *printer, TsText blank, guint level)
{
    if (is_only_indentation(blank))
        return;
    for (gboolean is_first = TRUE; blank.length > 0; is_first = FALSE) {
        TsText line = ts_text_take_line(&blank);
        gboolean is_whole = !is_first && ts_text_end(line) < blank.data;
        line = ts_text_strip(line);
        if (line.length > 0) {
            start_line(printer, level);
            ts_text_append(printer->out, line);
        } else if (is_whole && blank.data[-1] == '\n') {
            g_string_append_c(printer->out, '\n');
        }
    }
}

/* Comments outlive their operations. Those that were read have ids in text order. */
static void print_erased_comments(Printer *printer, guint32 up_to_offset)
{
    const TsFunction *function = printer->function;
    for (; printer->next_erased < function->ops->len; printer->next_erased++) {
        const TsOp *op = ts_function_op(function, printer->next_erased);
        if ((op->flags & TS_OP_INSERTED) || op->span.offset > up_to_offset)
            return;
        if (op->flags & TS_OP_ERASED) {
            print_comments(printer, ts_op_lead(function, op), 1);
            print_comments(printer, ts_op_trail(function, op), 1);
        }
    }
}

/* What follows "3" or "3 : i32". */
static TsText after_number(TsText text)
{
    TsMlirLexer lexer = ts_mlir_lexer(text);
    ts_mlir_lex(&lexer);
    if (ts_mlir_peek(lexer).kind == ':') {
        ts_mlir_lex(&lexer);
        ts_mlir_lex(&lexer);
    }
    return ts_text_between(lexer.at, lexer.end);
}

/* No name follows the place of the tile ID, so it is found from the end of the text. */
static void print_with_tile_id(const TsOp *op, GString *out)
{
    TsText rest = ts_text_between(op->text.data + op->extra, ts_text_end(op->text));
    ts_op_write(op, out);
    g_string_truncate(out, out->len - rest.length);

    if (op->flags & TS_MLIR_HAS_TILE_ID) {
        ts_append_number(out, op->tile);
        ts_text_append(out, ts_text(" : i32"));
        rest = after_number(rest);
    } else if (op->flags & TS_MLIR_HAS_DICTIONARY) {
        ts_text_append(out, ts_text("tile_id = "));
        ts_append_number(out, op->tile);
        g_string_append(out, ts_mlir_peek(ts_mlir_lexer(rest)).kind == '}' ? " : i32" : " : i32, ");
    } else {
        ts_text_append(out, ts_text(" {tile_id = "));
        ts_append_number(out, op->tile);
        ts_text_append(out, ts_text(" : i32}"));
    }
    ts_text_append(out, rest);
}

static TsText margin_of(const TsFunction *function)
{
    const char *text = function->module->source->text.data;
    const char *end = text + function->span.offset, *start = end;
    while (start > text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return ts_text_between(start, end);
}

void ts_mlir_print(const TsFunction *function, GString *out)
{
    Printer printer = {function, out, margin_of(function), 0};
    TS_FOR_EACH_LINE (op, function) {
        gboolean is_label = (op->flags & TS_OP_LABEL) || op->opcode == TS_MLIR_REGION_LABEL;
        guint level = op->depth + !is_label;
        if (op != function->first) {
            print_erased_comments(&printer, op->next ? op->span.offset : G_MAXUINT32);
            print_comments(&printer, ts_op_lead(function, op), level);
            start_line(&printer, level);
        }
        if (ts_mlir_is_tile_op(op) && op->tile != TS_NO_TILE)
            print_with_tile_id(op, out);
        else
            ts_op_write(op, out);
        ts_text_append(out, ts_op_trail(function, op));
        ts_drain(function->drain, out);
    }
}
