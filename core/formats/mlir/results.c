/* Which results are tiles?
 *
 * The generic form lists every type. Custom forms leave out what their dialect can infer, so the
 * operations that passes understand each have a rule here, and the others follow the habits that
 * MLIR's dialects share. A wrong guess shows when the value is used as a tile (verify.c). */
#include "core/formats/mlir/reader.h"

static const TsType *type_at(const GPtrArray *types, guint index)
{
    return index < types->len ? g_ptr_array_index(types, index) : NULL;
}

static gboolean is_tile_type(const TsType *type)
{
    return type && type->kind == TS_TYPE_SME_TILE;
}

static void claim(TsMlirReader *reader, const TsOperand *operand, const TsType *type)
{
    if (!operand->value || operand->value->type != type)
        g_array_append_val(reader->claims, ((TsMlirClaim){operand, type}));
}

static gboolean fail_count(TsMlirReader *reader, const TsOp *op, guint n_values, guint n_types)
{
    return ts_module_fail(reader->module, ts_op_mnemonic(op),
                          _("The numbers of values (%u) and of types (%u) differ"), n_values,
                          n_types);
}

/* Results may go unnamed altogether. */
static gboolean give_types(TsMlirReader *reader, TsOp *op, TsValue *values, guint n_values,
                           const GPtrArray *types)
{
    if (n_values > 0 && n_values != types->len)
        return fail_count(reader, op, n_values, types->len);
    for (guint i = 0; i < n_values; i++)
        values[i].type = type_at(types, i);
    return TRUE;
}

/* `:` (operand types) `->` result types */
static gboolean read_function_type(TsMlirReader *reader, TsOp *op)
{
    const TsMlirLine *line = &reader->line;
    guint index = ts_mlir_find(line, line->name, ':');
    if (line->tokens[index].kind != ':' || line->tokens[++index].kind != '(')
        return ts_mlir_fail_missing(reader, &line->tokens[index], ": (…) -> …");
    const GPtrArray *types = ts_mlir_read_types(reader, &index);
    if (types->len != op->n_operands)
        return fail_count(reader, op, op->n_operands, types->len);
    for (guint i = 0; i < op->n_operands; i++)
        claim(reader, &ts_operands(op)[i], type_at(types, i));
    if (op->opcode == TS_MLIR_SELECT &&
        (types->len != 3 || !ts_text_is(type_at(types, 0)->text, "i1")))
        op->opcode = TS_MLIR_OPAQUE;
    if (op->opcode == TS_MLIR_WHILE && !(op->flags & TS_MLIR_IS_GENERIC) &&
        !give_types(reader, op, ts_mlir_arguments(op), ts_mlir_n_arguments(op), types))
        return FALSE;
    if (line->tokens[index].kind != TS_MLIR_ARROW)
        return ts_mlir_fail_missing(reader, &line->tokens[index], "->");
    index++;
    return give_types(reader, op, op->results, ts_mlir_n_results(op),
                      ts_mlir_read_types(reader, &index));
}

/* scf.for, scf.if, scf.execute_region and scf.index_switch: (`->` types)? (`:` counter's type)? */
static gboolean read_scf_types(TsMlirReader *reader, TsOp *op)
{
    const TsMlirLine *line = &reader->line;
    guint index = ts_mlir_find(line, line->name, TS_MLIR_ARROW) + 1;
    if (index > line->label)
        index = line->n_tokens;
    const GPtrArray *types = ts_mlir_read_types(reader, &index);
    if (!give_types(reader, op, op->results, ts_mlir_n_results(op), types))
        return FALSE;
    if (op->opcode != TS_MLIR_FOR || ts_mlir_n_arguments(op) == 0)
        return TRUE;

    TsValue *counter = ts_mlir_arguments(op);
    if (!give_types(reader, op, counter + 1, ts_mlir_n_arguments(op) - 1, types))
        return FALSE;
    index = ts_mlir_find(line, line->name, ':') + 1;
    counter->type = index < line->label ? ts_mlir_read_type(reader, &index) : NULL;
    if (!counter->type)
        counter->type = ts_mlir_intern_type(reader, ts_text("index"));
    return TRUE;
}

/* Tile ops */

/* The index of a custom tile op's tile operand, or G_MAXUINT. */
static guint tile_operand_index(const TsMlirLine *line, const TsOp *op)
{
    switch (op->opcode) {
    case TS_MLIR_COPY_TILE:
    case TS_MLIR_EXTRACT_TILE_SLICE:
    case TS_MLIR_TILE_STORE:
    case TS_MLIR_STORE_TILE_SLICE:
        return 0;
    case TS_MLIR_INSERT_TILE_SLICE:
        return 1;
    case TS_MLIR_LOAD_TILE_SLICE:
        return op->n_operands - 2;
    default:
        for (guint i = line->name; i < line->n_tokens; i++)
            if (ts_mlir_is_word(&line->tokens[i], "acc"))
                return 2;
        return G_MAXUINT;
    }
}

/* The tile's type comes last, except that arm_sme.outerproduct only gives that of its rows. */
static gboolean read_tile_types(TsMlirReader *reader, TsOp *op, guint colon)
{
    const TsMlirLine *line = &reader->line;
    const TsMlirToken *tokens = line->tokens;
    guint index = colon, last;
    const TsType *type;
    do {
        last = ++index;
        type = ts_mlir_read_type(reader, &index);
    } while (type && (tokens[index].kind == ',' || ts_mlir_is_word(&tokens[index], "into") ||
                      ts_mlir_is_word(&tokens[index], "from")));
    if (op->opcode == TS_MLIR_OUTERPRODUCT && !(type = ts_mlir_square_type(reader, type)))
        return ts_mlir_fail_expected(reader, &tokens[last],
                                     _("Expected a row of a tile, such as vector<[4]xf32>"));
    if (!is_tile_type(type))
        return ts_mlir_fail_expected(reader, &tokens[last],
                                     _("Expected a tile type, such as vector<[4]x[4]xf32>"));
    if (index < line->n_tokens && !ts_mlir_is_word(&tokens[index], "loc"))
        return ts_mlir_fail_expected(reader, &tokens[index], _("Expected an operation"));

    guint operand = tile_operand_index(line, op);
    if (operand < op->n_operands)
        claim(reader, &ts_operands(op)[operand], type);
    if (op->n_results > 0 && op->opcode != TS_MLIR_EXTRACT_TILE_SLICE)
        op->results->type = type;
    return TRUE;
}

/* Notes where the printer is to put tile_id, and reads the one that is there. */
static gboolean read_tile_id(TsMlirReader *reader, TsOp *op, guint colon)
{
    const TsMlirToken *tokens = reader->line.tokens;
    guint brace = ts_mlir_find(&reader->line, reader->line.name, '{');
    op->extra = ts_text_end(tokens[MIN(brace, colon - 1)].text) - op->text.data;
    if (brace > colon)
        return TRUE;
    op->flags |= TS_MLIR_HAS_DICTIONARY;

    TsText value;
    if (!ts_mlir_find_attribute(op->text, "tile_id", &value))
        return TRUE;
    TsMlirToken number = ts_mlir_peek(ts_mlir_lexer(value));
    if (number.kind != TS_MLIR_NUMBER)
        return ts_mlir_fail_expected(reader, &number, _("Expected a number"));
    op->flags |= TS_MLIR_HAS_TILE_ID;
    op->extra = value.data - op->text.data;
    gint64 id = g_ascii_strtoll(value.data, NULL, 0);
    op->tile = id >= 0 && id <= G_MAXINT32 ? (gint32)id : TS_NO_TILE;
    return TRUE;
}

static gboolean read_tile_op(TsMlirReader *reader, TsOp *op)
{
    const TsMlirLine *line = &reader->line;
    guint colon = ts_mlir_find(line, line->name, ':');
    if (line->opens_region || colon == line->label)
        return ts_mlir_fail_missing(reader, &line->tokens[line->n_tokens], ":");
    return read_tile_id(reader, op, colon) &&
           (op->flags & TS_MLIR_IS_GENERIC ? read_function_type(reader, op)
                                           : read_tile_types(reader, op, colon));
}

/* Other operations */

/* The token before the result types: the last `->`, `to` or `into`, or else the last colon. */
static guint find_result_types(const TsMlirLine *line)
{
    guint found = 0;
    for (guint i = line->name + 1; i < line->label; i++) {
        const TsMlirToken *token = &line->tokens[i];
        if (token->depth > 0)
            continue;
        gboolean after_arrow = found && line->tokens[found].kind == TS_MLIR_ARROW;
        if (token->kind == TS_MLIR_ARROW || (token->kind == ':' && !after_arrow) ||
            (found && (ts_mlir_is_word(token, "to") || ts_mlir_is_word(token, "into"))))
            found = i;
    }
    return found;
}

/* The one result of an operation whose types follow a colon. */
static const TsType *guess_result(TsMlirReader *reader, TsOp *op, const GPtrArray *types)
{
    TsText name = reader->line.statement.info.name;
    const TsType *last = type_at(types, types->len - 1);
    if (op->opcode == TS_MLIR_SELECT && types->len > 1 &&
        !ts_text_is(type_at(types, 0)->text, "i1"))
        op->opcode = TS_MLIR_OPAQUE;
    if (ts_text_has_prefix(name, "arith.cmp") || ts_text_has_prefix(name, "math.is"))
        return NULL;
    if (ts_text_is(name, "vector.outerproduct"))
        return ts_text_equal(type_at(types, 0)->text, last->text)
                   ? ts_mlir_square_type(reader, last)
                   : NULL;
    if (ts_text_is(name, "memref.load") || ts_text_is(name, "affine.load") ||
        ts_text_is(name, "tensor.extract"))
        return ts_mlir_element_type(reader, last);
    return last;
}

static void guess_types(TsMlirReader *reader, TsOp *op, TsOp *first_line)
{
    guint n_results = ts_mlir_n_results(first_line);
    guint mark = n_results ? find_result_types(&reader->line) : 0, index = mark + 1;
    if (!mark)
        return;
    const GPtrArray *types = ts_mlir_read_types(reader, &index);
    if (types->len > 0 && n_results == 1 && reader->line.tokens[mark].kind == ':') {
        const TsType *type = guess_result(reader, op, types);
        if (is_tile_type(type))
            first_line->results->type = type;
    } else if (types->len == n_results) {
        for (guint i = 0; i < n_results; i++)
            if (is_tile_type(type_at(types, i)))
                first_line->results[i].type = type_at(types, i);
    }
}

gboolean ts_mlir_read_signature(TsMlirReader *reader, TsOp *op, TsOp *first_line)
{
    if (ts_mlir_is_tile_op(op))
        return read_tile_op(reader, op);
    if (first_line->flags & TS_MLIR_IS_GENERIC)
        return reader->line.opens_region || read_function_type(reader, first_line);
    if (op->opcode == TS_MLIR_WHILE)
        return read_function_type(reader, op);
    if (!(first_line->flags & TS_MLIR_IS_SCF))
        guess_types(reader, op, first_line);
    else if (op == first_line && op->opcode != TS_MLIR_PARALLEL)
        return read_scf_types(reader, op);
    return TRUE;
}
