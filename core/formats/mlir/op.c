/* Finds the results, operands and successors in a line. */
#include "core/formats/mlir/reader.h"

static TsMention mention_of(const TsOp *op, TsText part)
{
    return (TsMention){part.data - op->text.data, part.length};
}

/* In the header of an unknown operation, a bracket names new values if it reads like
 * "(%i, %j) = (...)", "(%i) : index = (...)", "(%i) in (...)" or a free-standing "(%x: f32)". So
 * does an arrow inside it, as in "private(%p -> %q)". */
static void mark_bracket(TsMlirReader *reader, guint open)
{
    TsMlirToken *tokens = reader->line.tokens;
    guint after = ts_mlir_after(&reader->line, open);
    if (tokens[after].kind == ':' && tokens[after + 1].kind == TS_MLIR_WORD)
        after += tokens[after + 2].kind == '=' ? 2 : 0;
    gboolean binds = tokens[after].kind == '=' || ts_mlir_is_word(&tokens[after], "in");
    gboolean stands_free = tokens[open - 1].kind != TS_MLIR_WORD;
    for (guint i = open + 1; i < after; i++)
        if (tokens[i].kind == TS_MLIR_VALUE && (binds || tokens[i - 1].kind == TS_MLIR_ARROW ||
                                                (stands_free && tokens[i + 1].kind == ':')))
            tokens[i].defines = !ts_mlir_is_visible(reader, tokens[i].text);
}

/* "%i =", or with debug information "%i loc(...) =". */
static gboolean is_assigned(const TsMlirLine *line, guint index)
{
    gboolean has_location = ts_mlir_is_word(&line->tokens[index + 1], "loc");
    guint after = has_location ? ts_mlir_after(line, index + 2) : index + 1;
    return line->tokens[after].kind == '=';
}

static void mark_definitions(TsMlirReader *reader, gboolean is_header)
{
    TsMlirLine *line = &reader->line;
    const TsMlirOpInfo *info = &line->statement.info;
    gboolean may_bind = line->opens_region && !(info->flags & TS_MLIR_IS_GENERIC);
    gboolean is_unknown = info->opcode == TS_MLIR_OPAQUE || info->opcode == TS_MLIR_PARALLEL;
    for (guint i = 0; may_bind && is_unknown && i < line->label; i++)
        if (line->tokens[i].kind == '(' && line->tokens[i].depth == 0)
            mark_bracket(reader, i);
    for (guint i = 0; i < line->n_names; i++) {
        guint index = line->names[i];
        TsMlirToken *token = &line->tokens[index];
        token->defines |= token->kind == TS_MLIR_VALUE &&
                          (is_header || index < line->name || index >= line->label ||
                           (may_bind && is_assigned(line, index)));
    }
}

/* The 2 of "%r:2 =", or 0 for a name that stands alone. */
static guint32 group_size(const TsMlirLine *line, guint index)
{
    if (index >= line->name || line->tokens[index + 1].kind != ':')
        return 0;
    return ts_mlir_count(line->tokens[index + 2].text);
}

static gboolean check_definition(TsMlirReader *reader, guint index)
{
    const TsMlirLine *line = &reader->line;
    const TsMlirToken *token = &line->tokens[index];
    if (token->text.length == 1 || memchr(token->text.data, '#', token->text.length))
        return ts_mlir_fail_expected(reader, token, _("Expected a name"));
    /* Each result has its type spelt out, so a true count is less than the file's size. */
    guint32 size = group_size(line, index);
    if (index < line->name && token[1].kind == ':' && (size == 0 || size > reader->result_budget))
        return ts_mlir_fail_expected(reader, token + 2, _("Expected the number of results"));
    reader->result_budget -= size;
    return TRUE;
}

static gboolean is_successor(const TsMlirLine *line, guint index)
{
    return line->tokens[index].kind == TS_MLIR_CARET && index < line->label;
}

/* What stands between the condition and the first comma is kept when the branch is rewritten. */
static gboolean check_successor(TsMlirReader *reader, const TsMlirToken *token)
{
    const TsMlirOpInfo *info = &reader->line.statement.info;
    return info->opcode != TS_MLIR_COND_BR || (info->flags & TS_MLIR_IS_GENERIC) ||
           token[-1].kind == ',' || ts_mlir_fail_missing(reader, token, ",");
}

static gboolean has_one_result(const TsMlirOpInfo *info)
{
    return (info->flags & TS_MLIR_IS_TILE_OP) && info->opcode != TS_MLIR_TILE_STORE &&
           info->opcode != TS_MLIR_STORE_TILE_SLICE;
}

static TsOp *allocate(TsMlirReader *reader)
{
    const TsMlirLine *line = &reader->line;
    guint n_own = 0, n_arguments = 0, n_operands = 0, n_edges = 0;
    for (guint nth = 0; nth < line->n_names; nth++) {
        guint i = line->names[nth];
        const TsMlirToken *token = &line->tokens[i];
        if ((token->defines && !check_definition(reader, i)) ||
            (is_successor(line, i) && !check_successor(reader, token)))
            return NULL;
        if (token->defines)
            *(i < line->name ? &n_own : &n_arguments) += MAX(group_size(line, i), 1);
        n_operands += token->kind == TS_MLIR_VALUE && !token->defines;
        n_edges += is_successor(line, i);
    }
    gboolean is_unnamed = n_own == 0 && has_one_result(&line->statement.info);
    TsOp *op = ts_op_new(reader->function, n_own + n_arguments + is_unnamed, n_operands, n_edges);
    if (is_unnamed)
        op->results->name = ts_text("%unnamed");
    if (line->opens_region)
        op->extra = n_own;
    return op;
}

/* Returns the next value to fill in, or NULL. */
static TsValue *read_definition(TsMlirReader *reader, guint index, TsValue *value)
{
    const TsMlirLine *line = &reader->line;
    const TsMlirToken *token = &line->tokens[index];
    TsMention mention = mention_of(value->op, token->text);
    guint size = group_size(line, index);
    for (guint i = 0; i < size; i++) {
        value[i].mention = (TsMention){mention.offset, 0};
        value[i].name = ts_mlir_member_name(reader->function, token->text, i);
    }
    if (size > 0)
        return value + size;

    value->name = token->text;
    value->mention = mention;
    guint type = index + 2;
    if (token[1].kind == ':')
        value->type = ts_mlir_read_type(reader, &type);
    if (!value->type && (index >= line->label || reader->function->ops->len == 1)) {
        ts_mlir_fail_expected(reader, token + 1 + (token[1].kind == ':'), _("Expected a type"));
        return NULL;
    }
    return value + 1;
}

/* ^name (`(` operands `:` types `)`)?. Generic branches get their operands in verify.c. */
static void read_successor(TsMlirReader *reader, guint index, TsEdge *edge, guint first_operand)
{
    const TsMlirLine *line = &reader->line;
    const TsMlirToken *token = &line->tokens[index];
    const TsOp *op = edge->op;
    edge->mention = mention_of(op, token->text);
    edge->first_operand = first_operand;
    if (token[1].kind == '(')
        for (guint i = index + 2, end = ts_mlir_after(line, index + 1); i < end; i++)
            edge->n_operands += line->tokens[i].kind == TS_MLIR_VALUE && !line->tokens[i].defines;

    if (op->opcode == TS_MLIR_COND_BR)
        edge->label = edge == ts_edges(op) ? "true" : "false";
    else if (token[-1].kind == ':' && index >= 2)
        edge->label =
            ts_arena_copy(reader->function->arena, token[-2].text.data, token[-2].text.length);

    TsMlirJump jump = {edge, ts_mlir_label(reader, token->text)};
    edge->block = jump.label->block;
    g_array_append_val(reader->jumps, jump);
}

static gboolean read_names(TsMlirReader *reader, TsOp *op)
{
    const TsMlirLine *line = &reader->line;
    TsValue *value = op->results;
    TsOperand *operand = ts_operands(op);
    TsEdge *edge = ts_edges(op);
    for (guint nth = 0; nth < line->n_names; nth++) {
        guint i = line->names[nth];
        const TsMlirToken *token = &line->tokens[i];
        if (token->defines) {
            if (!(value = read_definition(reader, i, value)))
                return FALSE;
        } else if (token->kind == TS_MLIR_VALUE) {
            operand->mention = mention_of(op, token->text);
            if (!ts_mlir_use(reader, operand++, token->text))
                return FALSE;
        } else if (is_successor(line, i)) {
            read_successor(reader, i, edge++, operand - ts_operands(op));
        }
    }
    return TRUE;
}

/* The tile ops and branches are known well enough to go without their dialect. */
static TsText mnemonic_of(const TsMlirLine *line, const TsOp *op)
{
    TsText name = line->statement.info.name;
    if (!name.length || line->tokens[0].kind == '}')
        return line->tokens[0].text;
    const char *dot = memchr(name.data, '.', name.length);
    gboolean is_short = dot && (op->flags & (TS_MLIR_IS_TILE_OP | TS_OP_TERMINATOR));
    return is_short ? ts_text_between(dot + 1, ts_text_end(name)) : name;
}

/* A comment on the same line of the file goes with the operation before it. */
static void place_in_source(TsMlirReader *reader, TsOp *op)
{
    const char *end = ts_text_end(op->text), *after = end + strspn(end, " \t");
    op->span = ts_source_span(reader->module->source, op->text);
    op->lead = op->text.data - reader->covered;
    if (after[0] == '/' && after[1] == '/')
        op->trail = after + strcspn(after, "\n") - end;
    reader->covered = end + op->trail;
}

TsOp *ts_mlir_read_line(TsMlirReader *reader, gboolean is_header)
{
    const TsMlirLine *line = &reader->line;
    mark_definitions(reader, is_header);
    TsOp *op = allocate(reader);
    if (!op)
        return NULL;
    op->text = line->text;
    if (line->tokens[0].kind == '}') {
        op->opcode = TS_MLIR_REGION_END;
        op->flags = TS_OP_CLOSES_REGION;
    } else {
        op->opcode = line->statement.info.opcode;
        op->flags = line->statement.info.flags;
    }
    if (op->opcode == TS_MLIR_SELECT &&
        (op->n_results != 1 || op->n_operands != 3 || line->opens_region))
        op->opcode = TS_MLIR_OPAQUE;
    op->flags |= TS_OP_VERBATIM;
    if (line->opens_region && !is_header)
        op->flags |= TS_OP_OPENS_REGION;
    op->depth = is_header ? 0 : reader->n_regions - 1;
    op->mnemonic = mention_of(op, mnemonic_of(line, op));
    place_in_source(reader, op);
    ts_function_append(reader->function, op);
    if (op->n_edges > 0 && (is_header || op->flags & (TS_OP_OPENS_REGION | TS_OP_CLOSES_REGION |
                                                      TS_MLIR_IS_TILE_OP))) {
        ts_module_fail(reader->module, ts_op_mnemonic(op), _("%.*s cannot branch"),
                       TS_TEXT_ARGS(ts_op_mnemonic(op)));
        return NULL;
    }
    return read_names(reader, op) ? op : NULL;
}
