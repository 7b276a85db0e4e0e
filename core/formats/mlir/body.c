/* Reads a function's body line by line, keeping track of the regions that are open. */
#include "core/formats/mlir/reader.h"

static gboolean define_label(TsMlirReader *reader, TsOp *op, gboolean is_entry)
{
    TsText name = reader->line.tokens[reader->line.label].text;
    TsMlirLabel *label = ts_mlir_label(reader, name);
    if (label->op)
        return ts_module_fail(reader->module, name, _("%.*s is defined twice"), TS_TEXT_ARGS(name));
    label->op = op;
    label->is_entry = is_entry;
    if (label->block)
        ts_block_set_label(label->block, op);
    return TRUE;
}

static gboolean open_region(TsMlirReader *reader, TsOp *op, TsOp *first_line)
{
    ts_mlir_enter_region(reader, first_line);
    if (reader->line.label < reader->line.n_tokens && !define_label(reader, op, TRUE))
        return FALSE;
    return ts_mlir_define(reader, ts_mlir_arguments(op), ts_mlir_n_arguments(op));
}

/* An operation's results come into sight after its last line. */
static gboolean read_part_of(TsMlirReader *reader, TsOp *first_line)
{
    TsOp *op = ts_mlir_read_line(reader, FALSE);
    if (!first_line)
        first_line = op;
    if (!op || !ts_mlir_read_signature(reader, op, first_line))
        return FALSE;
    if (reader->line.opens_region)
        return open_region(reader, op, first_line);
    gboolean is_named = first_line->text.data[0] == '%';
    return !is_named || ts_mlir_define(reader, first_line->results, ts_mlir_n_results(first_line));
}

static gboolean read_label(TsMlirReader *reader)
{
    TsOp *op = ts_mlir_scan_label(reader) ? ts_mlir_read_line(reader, FALSE) : NULL;
    if (!op)
        return FALSE;
    if (op->depth > 0)
        op->opcode = TS_MLIR_REGION_LABEL;
    return define_label(reader, op, FALSE) && ts_mlir_define(reader, op->results, op->n_results);
}

static gboolean read_region_end(TsMlirReader *reader)
{
    TsMlirRegion region = reader->regions[reader->n_regions - 1];
    ts_mlir_leave_region(reader);
    return ts_mlir_scan_region_end(reader, region.statement) &&
           read_part_of(reader, region.first_line);
}

static gboolean read_lines(TsMlirReader *reader)
{
    for (gboolean ok = TRUE; ok;) {
        guint next = reader->next.kind;
        if (next == TS_MLIR_END)
            return ts_mlir_fail_unclosed(reader);
        if (next == '}' && reader->n_regions == 1)
            return TRUE;
        if (next == '}')
            ok = read_region_end(reader);
        else if (next == TS_MLIR_CARET)
            ok = read_label(reader);
        else
            ok = ts_mlir_scan_op(reader) && read_part_of(reader, NULL);
    }
    return FALSE;
}

/* A symbol in the header, or in generic form an attribute before or after the body. */
static void read_name(TsMlirReader *reader)
{
    const TsMlirLine *line = &reader->line;
    const TsMlirToken *symbol = &line->tokens[ts_mlir_find(line, 0, TS_MLIR_SYMBOL)];
    TsText name;
    if (symbol->kind == TS_MLIR_SYMBOL)
        name = (TsText){symbol->text.data + 1, symbol->text.length - 1};
    else if (!ts_mlir_find_attribute(line->text, "sym_name", &name))
        return;
    if (!reader->function->name.length)
        reader->function->name =
            name.length >= 2 && *name.data == '"' ? ts_mlir_inside(name) : name;
}

/* The header is the label of the entry block. */
static gboolean read_header(TsMlirReader *reader)
{
    const TsMlirLine *line = &reader->line;
    TsFunction *function = reader->function;
    function->name = ts_text("");
    function->name_span = ts_source_span(reader->module->source, line->tokens[line->name].text);
    read_name(reader);
    reader->covered = line->text.data;
    TsOp *header = ts_mlir_read_line(reader, TRUE);
    return header && open_region(reader, header, header);
}

static void name_entry(TsMlirReader *reader)
{
    TsFunction *function = reader->function;
    if (function->first->block)
        return;
    TsText name = ts_text("^entry");
    for (guint i = 1; ts_text_set_find(&reader->regions[0].labels, name); i++)
        name = ts_text(ts_arena_printf(function->arena, "^entry.%u", i));
    ts_block_set_label(ts_block_new(function, name), function->first);
}

/* Takes the edges from the branches inside regions; see regions.h. */
static void set_inner_branches_aside(TsMlirReader *reader, TsMlirDetail *detail)
{
    TsArena *arena = reader->function->arena;
    guint n_branches = 0;
    for (guint i = 0; i < reader->jumps->len; i++)
        n_branches += !g_array_index(reader->jumps, TsMlirJump, i).label->block;
    TsMlirInnerBranch *branches = TS_NEW(arena, TsMlirInnerBranch, n_branches + 1);
    detail->inner_branches = branches;

    TsMlirInnerBranch *branch = branches;
    for (guint i = 0; i < reader->jumps->len; i++) {
        TsMlirJump jump = g_array_index(reader->jumps, TsMlirJump, i);
        TsOp *op = jump.edge->op;
        if (jump.label->block)
            continue;
        if (jump.edge == ts_edges(op)) {
            *++branch =
                (TsMlirInnerBranch){ts_edges(op), TS_NEW(arena, guint32, op->n_edges), op->n_edges};
            op->extra = branch - branches;
            op->n_edges = 0;
            op->flags &= ~TS_OP_TERMINATOR;
        }
        branch->labels[jump.edge - ts_edges(op)] = jump.label->op->id;
    }
}

const TsMlirInnerBranch *ts_mlir_inner_branch(const TsFunction *function, const TsOp *op)
{
    const TsMlirDetail *detail = function->detail;
    gboolean is_taken = op->flags & (TS_MLIR_IS_TILE_OP | TS_OP_OPENS_REGION);
    return op->extra && !is_taken ? &detail->inner_branches[op->extra] : NULL;
}

static gboolean read_body(TsMlirReader *reader, TsMlirDetail *detail)
{
    TsFunction *function = reader->function;
    if (!read_header(reader) || !read_lines(reader) || !ts_mlir_check_all_defined(reader))
        return FALSE;
    name_entry(reader);
    if (!ts_mlir_verify(reader) || !ts_mlir_scan_region_end(reader, reader->regions[0].statement))
        return FALSE;
    if (reader->line.opens_region)
        return ts_mlir_fail_expected(reader, &reader->line.tokens[1], _("Expected an operation"));
    read_name(reader);
    function->span = ts_source_span(reader->module->source,
                                    ts_text_between(function->first->text.data, reader->covered));
    ts_mlir_rename_repeats(reader);
    set_inner_branches_aside(reader, detail);
    return TRUE;
}

gboolean ts_mlir_read_function(TsMlirReader *reader, TsMlirDetail *detail)
{
    g_autoptr(TsFunction) function = reader->function = ts_function_new(reader->module);
    reader->scratch = ts_arena_new();
    function->detail = detail;

    gboolean ok = read_body(reader, detail);

    while (reader->n_regions > 0)
        ts_mlir_leave_region(reader);
    ts_text_set_clear(&reader->names);
    g_clear_pointer(&reader->scratch, ts_arena_free);
    g_ptr_array_set_size(reader->repeats, 0);
    g_array_set_size(reader->jumps, 0);
    g_array_set_size(reader->claims, 0);
    reader->function = NULL;
    return ok && ts_module_add(reader->module, g_steal_pointer(&function));
}
