/* Checks what the passes rely on: blocks end in terminators, values arrive in the number and of the
 * tile type that is expected, and the operations that they understand have the right shape. */
#include "core/formats/mlir/reader.h"

/* The message has one %.*s, for the operation's name. */
#define FAIL_OP(reader, op, message)                                                               \
    ts_module_fail((reader)->module, ts_op_mnemonic(op), (message),                                \
                   TS_TEXT_ARGS(ts_op_mnemonic(op)))

static guint tile_lanes(const TsType *type)
{
    return type && type->kind == TS_TYPE_SME_TILE ? type->lanes : 0;
}

static gboolean check_type(TsMlirReader *reader, const TsOperand *operand, const TsType *wanted)
{
    const TsType *type = operand->value->type;
    TsText name = ts_op_slice(operand->op, operand->mention);
    if (tile_lanes(type) == tile_lanes(wanted))
        return TRUE;
    if (!wanted)
        return FAIL_OP(reader, operand->op, _("The operands, results or regions do not suit %.*s"));
    if (type)
        return ts_module_fail(reader->module, name,
                              _("%.*s has the type %.*s, but is used as %.*s"), TS_TEXT_ARGS(name),
                              TS_TEXT_ARGS(type->text), TS_TEXT_ARGS(wanted->text));
    return ts_module_fail(
        reader->module, name,
        _("%.*s is used as a tile, but its definition does not show that it is one; "
          "if it is, write that operation in generic form"),
        TS_TEXT_ARGS(name));
}

/* Operands of `op`, from `first` on, that become `values`. */
static gboolean check_passing(TsMlirReader *reader, const TsOp *op, TsText where, guint first,
                              guint n_passed, const TsValue *values, guint n_values)
{
    if (n_passed != n_values)
        return ts_module_fail(
            reader->module, where,
            g_dngettext(GETTEXT_PACKAGE, "%u value is passed here, but the number expected is %u",
                        "%u values are passed here, but the number expected is %u", n_passed),
            n_passed, n_values);
    for (guint i = 0; i < n_values; i++)
        if (!check_type(reader, &ts_operands(op)[first + i], values[i].type))
            return FALSE;
    return TRUE;
}

static gboolean check_rest(TsMlirReader *reader, const TsOp *op, guint first, const TsValue *values,
                           guint n_values)
{
    return check_passing(reader, op, ts_op_mnemonic(op), first, op->n_operands - first, values,
                         n_values);
}

/* Branches */

static void label_generic_cases(TsMlirReader *reader, TsOp *op)
{
    TsText values = ts_text("");
    ts_mlir_find_attribute(op->text, "case_values", &values);
    g_autoptr(GPtrArray) cases = ts_mlir_list_numbers(values);
    ts_edges(op)->label = "default";
    for (guint i = 1; i < op->n_edges && cases->len > 0; i++)
        ts_edges(op)[i].label =
            ts_arena_printf(reader->function->arena, "%s",
                            (const char *)g_ptr_array_index(cases, MIN(i, cases->len) - 1));
}

/* A generic branch lists the operands of all its edges last, in one row. */
static gboolean share_out_operands(TsMlirReader *reader, TsOp *op, const TsMlirJump *jumps)
{
    guint n_wanted = 0, n_own = op->opcode == TS_MLIR_COND_BR || op->opcode == TS_MLIR_SWITCH;
    for (guint i = 0; i < op->n_edges; i++)
        n_wanted += jumps[i].label->op->n_results;
    if (op->opcode == TS_MLIR_OPAQUE ? op->n_operands < n_wanted
                                     : op->n_operands != n_wanted + n_own)
        return check_passing(reader, op, ts_op_mnemonic(op), 0, op->n_operands, NULL,
                             n_wanted + n_own);
    for (guint i = 0, first = op->n_operands - n_wanted; i < op->n_edges; i++) {
        TsEdge *edge = &ts_edges(op)[i];
        edge->first_operand = first;
        edge->n_operands = jumps[i].label->op->n_results;
        first += edge->n_operands;
    }
    if (op->opcode == TS_MLIR_SWITCH)
        label_generic_cases(reader, op);
    return TRUE;
}

static gboolean check_jumps(TsMlirReader *reader)
{
    for (guint i = 0; i < reader->jumps->len; i++) {
        const TsMlirJump *jump = &g_array_index(reader->jumps, TsMlirJump, i);
        TsEdge *edge = jump->edge;
        TsOp *op = edge->op;
        TsText target = ts_op_slice(op, edge->mention);
        if (jump->label->is_entry)
            return ts_module_fail(reader->module, target,
                                  _("No branch may lead to the entry block"));
        if (edge == ts_edges(op) && (op->flags & TS_MLIR_IS_GENERIC) &&
            !share_out_operands(reader, op, jump))
            return FALSE;
        const TsOp *label = jump->label->op;
        if (!check_passing(reader, op, target, edge->first_operand, edge->n_operands,
                           label->results, label->n_results))
            return FALSE;
    }
    return TRUE;
}

static gboolean has_shape_of_branch(const TsOp *op)
{
    guint n_own = op->n_operands;
    gboolean has_labels = TRUE;
    TS_FOR_EACH_EDGE (edge, op) {
        n_own -= edge->n_operands;
        has_labels &= edge->label != NULL;
    }
    if (op->n_results > 0 || op->n_edges == 0)
        return FALSE;
    if (op->opcode == TS_MLIR_BR)
        return op->n_edges == 1 && n_own == 0;
    return n_own == 1 && ts_edges(op)->first_operand == 1 && has_labels &&
           !ts_mlir_is_tile(ts_operands(op)->value) &&
           (op->opcode == TS_MLIR_SWITCH || op->n_edges == 2);
}

/* Tile ops */

static gboolean has_shape_of_tile_op(const TsOp *op)
{
    gboolean stores = op->opcode == TS_MLIR_TILE_STORE || op->opcode == TS_MLIR_STORE_TILE_SLICE;
    gboolean only_reads = stores || op->opcode == TS_MLIR_EXTRACT_TILE_SLICE;
    gboolean only_writes = ts_mlir_is_cloneable(op) || op->opcode == TS_MLIR_TILE_LOAD;
    gboolean may_read =
        op->opcode == TS_MLIR_OUTERPRODUCT || op->opcode == TS_MLIR_WIDENING_PRODUCT;
    if (op->n_results != !stores || (ts_mlir_tile_result(op) == NULL) != only_reads)
        return FALSE;
    if ((ts_mlir_is_cloneable(op) && op->n_operands > 0) ||
        (op->opcode == TS_MLIR_COPY_TILE && op->n_operands != 1))
        return FALSE;
    guint n_tiles = 0;
    TS_FOR_EACH_OPERAND (operand, op)
        n_tiles += ts_mlir_is_tile(operand->value);
    const TsOperand *tied = ts_mlir_tied_operand(op);
    if (tied && tied->value->type->lanes != op->results->type->lanes)
        return FALSE;
    return may_read ? n_tiles <= 1 : n_tiles == !only_writes;
}

/* Structured control flow */

static gboolean ends_block(const TsOp *op)
{
    return op->n_edges > 0 || op->opcode == TS_MLIR_YIELD || op->opcode == TS_MLIR_CONDITION ||
           (op->flags & TS_OP_TERMINATOR);
}

/* The terminators of the region that `line` opens, which pass `values` on. */
static gboolean check_region(TsMlirReader *reader, const TsOp *scf, const TsOp *line,
                             guint terminator, const TsValue *values, guint n_values)
{
    gboolean may_branch = scf->opcode == TS_MLIR_EXECUTE_REGION;
    gboolean may_be_implicit = !may_branch && scf->opcode != TS_MLIR_WHILE && n_values == 0;
    for (const TsOp *op = line->next;; op = op->next) {
        gboolean is_end = op->depth == line->depth;
        if (op->depth > line->depth + 1)
            continue;
        if (op->opcode == TS_MLIR_REGION_LABEL && !may_branch)
            return FAIL_OP(reader, scf, _("A region of %.*s can have only one block"));
        if ((is_end || op->opcode == TS_MLIR_REGION_LABEL) && !may_be_implicit &&
            (op->previous == line || !ends_block(op->previous)))
            return FAIL_OP(reader, scf, _("A region of %.*s lacks its terminator"));
        if (is_end)
            return TRUE;
        if (!ends_block(op) || (may_branch && op->n_edges > 0))
            continue;
        guint n_own = terminator == TS_MLIR_CONDITION;
        if (op->opcode != terminator || op->n_operands < n_own || op->n_results > 0 ||
            (op->flags & TS_OP_OPENS_REGION))
            return FAIL_OP(reader, op, _("%.*s cannot end this block"));
        if (!check_rest(reader, op, n_own, values, n_values))
            return FALSE;
    }
}

static gboolean has_typed_arguments(const TsOp *line)
{
    TS_FOR_EACH_RESULT (value, line)
        if (!value->type)
            return FALSE;
    return TRUE;
}

static gboolean has_shape_of_scf(const TsOp *op)
{
    guint n_regions = 0, n_later_arguments = 0;
    for (const TsOp *line = op; line->flags & TS_OP_OPENS_REGION; line = ts_mlir_region_end(line)) {
        if (!has_typed_arguments(line) || (line != op && line->n_operands > 0))
            return FALSE;
        n_later_arguments += n_regions++ > 0 ? line->n_results : 0;
    }
    if (n_regions == 0)
        return FALSE;
    guint n_results = ts_mlir_n_results(op), n_arguments = ts_mlir_n_arguments(op);
    if (op->opcode == TS_MLIR_FOR)
        return n_regions == 1 && op->n_operands >= 3 && n_arguments > 0 &&
               (n_results == 0 || n_results == n_arguments - 1);
    if (op->opcode == TS_MLIR_WHILE)
        return n_regions == 2 && (n_results == 0 || n_results == n_later_arguments);
    if (n_arguments + n_later_arguments > 0)
        return FALSE;
    if (op->opcode == TS_MLIR_EXECUTE_REGION)
        return n_regions == 1 && op->n_operands == 0;
    if (op->n_operands != 1 || ts_mlir_is_tile(ts_operands(op)->value))
        return FALSE;
    if (op->opcode == TS_MLIR_IF)
        return n_regions == 2 || (n_regions == 1 && n_results == 0);
    g_autoptr(GPtrArray) cases = ts_mlir_case_values(op);
    return n_regions == cases->len + 1;
}

/* The results of a loop stand for the values that go round it. */
static gboolean check_loop_results(TsMlirReader *reader, const TsOp *loop, const TsValue *carried)
{
    for (guint i = 0; i < ts_mlir_n_results(loop); i++)
        if (tile_lanes(loop->results[i].type) != tile_lanes(carried[i].type))
            return FAIL_OP(reader, loop, _("The operands, results or regions do not suit %.*s"));
    return TRUE;
}

static gboolean check_scf(TsMlirReader *reader, const TsOp *op)
{
    const TsValue *arguments = ts_mlir_arguments(op);
    guint n_arguments = ts_mlir_n_arguments(op);
    if (op->opcode == TS_MLIR_FOR)
        return check_rest(reader, op, 3, arguments + 1, n_arguments - 1) &&
               check_type(reader, ts_operands(op), arguments->type) &&
               check_loop_results(reader, op, arguments + 1) &&
               check_region(reader, op, op, TS_MLIR_YIELD, arguments + 1, n_arguments - 1);
    if (op->opcode == TS_MLIR_WHILE) {
        const TsOp *after = ts_mlir_region_end(op);
        return check_rest(reader, op, 0, arguments, n_arguments) &&
               check_loop_results(reader, op, after->results) &&
               check_region(reader, op, op, TS_MLIR_CONDITION, after->results, after->n_results) &&
               check_region(reader, op, after, TS_MLIR_YIELD, arguments, n_arguments);
    }
    for (const TsOp *line = op; line->flags & TS_OP_OPENS_REGION; line = ts_mlir_region_end(line))
        if (!check_region(reader, op, line, TS_MLIR_YIELD, op->results, ts_mlir_n_results(op)))
            return FALSE;
    return TRUE;
}

/* Operations and blocks */

static gboolean has_right_shape(const TsOp *op)
{
    if (ts_mlir_is_tile_op(op))
        return has_shape_of_tile_op(op);
    if (ts_mlir_is_branch(op))
        return has_shape_of_branch(op);
    if (op->opcode == TS_MLIR_SELECT)
        return !ts_mlir_is_tile(ts_operands(op)->value);
    if ((op->flags & TS_MLIR_IS_SCF) && op->opcode != TS_MLIR_PARALLEL)
        return has_shape_of_scf(op);
    return op->opcode == TS_MLIR_OPAQUE || op->n_edges == 0;
}

static gboolean check_op(TsMlirReader *reader, const TsOp *op)
{
    if (!has_right_shape(op))
        return FAIL_OP(reader, op, _("The operands, results or regions do not suit %.*s"));
    if (op->opcode == TS_MLIR_SELECT)
        return check_type(reader, &ts_operands(op)[1], op->results->type) &&
               check_type(reader, &ts_operands(op)[2], op->results->type);
    return !(op->flags & TS_MLIR_IS_SCF) || op->opcode == TS_MLIR_PARALLEL || check_scf(reader, op);
}

/* Of an unknown operation, only its name can tell. */
static gboolean may_leave_function(const TsOp *op)
{
    TsText name = ts_op_mnemonic(op);
    return op->opcode == TS_MLIR_OPAQUE && !(op->flags & TS_OP_LABEL) &&
           ((op->flags & TS_MLIR_IS_GENERIC) || ts_text_find(name, "return") ||
            ts_text_find(name, "Return") || ts_text_find(name, "unreachable") ||
            ts_text_find(name, "yield"));
}

static gboolean check_place(TsMlirReader *reader, TsOp *op)
{
    const TsOp *next = op->next;
    gboolean is_last = !next || (next->flags & TS_OP_LABEL);
    if (next && op->depth > 0)
        is_last = next->depth < op->depth || next->opcode == TS_MLIR_REGION_LABEL;
    if (ends_block(op) && !is_last)
        return FAIL_OP(reader, op, _("%.*s must be the last operation of its block"));
    if (op->depth > 0 && op->opcode == TS_MLIR_RETURN)
        return FAIL_OP(reader, op, _("%.*s cannot end this block"));
    if (op->depth > 0 || !is_last)
        return TRUE;
    if (op->n_edges > 0 || may_leave_function(op))
        op->flags |= TS_OP_TERMINATOR;
    return (op->flags & TS_OP_TERMINATOR) ||
           ts_module_fail(reader->module, ts_op_mnemonic(op),
                          _("The block ends here without a return or a branch"));
}

gboolean ts_mlir_verify(TsMlirReader *reader)
{
    for (guint i = 0; i < reader->claims->len; i++) {
        const TsMlirClaim *claim = &g_array_index(reader->claims, TsMlirClaim, i);
        if (!check_type(reader, claim->operand, claim->type))
            return FALSE;
    }
    if (!check_jumps(reader))
        return FALSE;
    TS_FOR_EACH_LINE (op, reader->function)
        if (!check_op(reader, op) || !check_place(reader, op))
            return FALSE;
    return TRUE;
}
