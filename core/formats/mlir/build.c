/* New operations. They are written in custom form, which may stand among generic ones. */
#include "core/formats/mlir/regions.h"

#include "core/formats/mlir/lexer.h"
#include "core/ir/builder.h"

/* Names */

TsText ts_mlir_fresh_name(TsFunction *function, TsText like)
{
    ts_prefetch_ahead(like.data);
    guint length = like.length;
    while (g_ascii_isdigit(like.data[length - 1]))
        length--;
    length = length > 2 && length < like.length && like.data[length - 1] == '.' ? length - 1
                                                                                : like.length;

    /* A name that starts with a digit can have nothing else. */
    guint n_added = g_ascii_isdigit(like.data[1]) ? 1 : 0;
    if (!n_added && !memchr(like.data, '#', length))
        return ts_function_fresh_name(function, (TsText){like.data, length});
    g_autofree char *stem = g_malloc(length + 2);
    stem[0] = like.data[0];
    stem[1] = '_';
    *(char *)mempcpy(stem + 1 + n_added, like.data + 1, length - 1) = '\0';
    return ts_function_fresh_name(function, ts_text(g_strdelimit(stem, "#", '_')));
}

/* Pieces */

static inline void build_type(TsOpBuilder *builder, const char *before, const TsType *type)
{
    ts_build_string(builder, before);
    ts_text_append(builder->text, type->text);
}

static TsOpBuilder start_with_result(TsFunction *function, TsText like, const TsType *type)
{
    TsOpBuilder builder = ts_build_start(function);
    ts_build_result(&builder, ts_mlir_fresh_name(function, like), type);
    ts_build_string(&builder, " = ");
    return builder;
}

static inline TsOpBuilder start_branch(TsFunction *function, const char *mnemonic)
{
    TsOpBuilder builder = ts_build_start(function);
    ts_build_string(&builder, "cf.");
    ts_build_mnemonic(&builder, ts_text(mnemonic));
    ts_build_string(&builder, " ");
    return builder;
}

/* ^block(%a, %b : A, B), with the values from `values` or else from `operands`. */
static void build_target(TsOpBuilder *builder, TsBlock *block, const char *label,
                         TsValue *const *values, const TsOperand *operands)
{
    const TsOp *arguments = block->label;
    ts_build_target(builder, block, label);
    for (guint i = 0; i < arguments->n_results; i++) {
        ts_build_string(builder, i == 0 ? "(" : ", ");
        ts_build_operand(builder, values ? values[i] : operands[i].value);
    }
    for (guint i = 0; i < arguments->n_results; i++)
        build_type(builder, i == 0 ? " : " : ", ", arguments->results[i].type);
    if (arguments->n_results > 0)
        ts_build_string(builder, ")");
}

static gboolean is_discardable(const TsMlirAttribute *attribute)
{
    static const char *const inherent[] = {"operandSegmentSizes", "operand_segment_sizes",
                                           "case_values", "case_operand_segments",
                                           "branch_weights"};
    for (guint i = 0; i < G_N_ELEMENTS(inherent); i++)
        if (ts_text_is(attribute->name, inherent[i]))
            return FALSE;
    return TRUE;
}

static gboolean is_from_llvm(const TsMlirAttribute *attribute)
{
    return ts_text_has_prefix(attribute->value, "#llvm.") ||
           ts_text_has_prefix(attribute->value, "#loop_annotation");
}

static void append_attributes(GString *out, TsText line, gboolean (*keep)(const TsMlirAttribute *))
{
    if (!memchr(line.data, '{', line.length))
        return;
    g_autoptr(GArray) attributes = g_array_new(FALSE, FALSE, sizeof(TsMlirAttribute));
    ts_mlir_list_attributes(line, attributes);
    gsize start = out->len;
    for (guint i = 0; i < attributes->len; i++) {
        const TsMlirAttribute *attribute = &g_array_index(attributes, TsMlirAttribute, i);
        if (keep(attribute))
            g_string_append_printf(out, "%s%.*s", out->len == start ? " {" : ", ",
                                   TS_TEXT_ARGS(attribute->entry));
    }
    if (out->len > start)
        g_string_append_c(out, '}');
}

/* Blocks and tile ops */

TsBlock *ts_mlir_new_block(TsFunction *function, TsText like, const TsMlirArgument *arguments,
                           guint n_arguments, const TsOp *cause)
{
    TsBlock *block = ts_block_new(function, ts_mlir_fresh_name(function, like));
    TsOpBuilder builder = ts_build_start(function);
    ts_build_mnemonic(&builder, block->name);
    for (guint i = 0; i < n_arguments; i++) {
        ts_build_string(&builder, i == 0 ? "(" : ", ");
        ts_build_result(&builder, arguments[i].name, arguments[i].type);
        build_type(&builder, ": ", arguments[i].type);
    }
    ts_build_string(&builder, n_arguments > 0 ? "):" : ":");
    ts_block_set_label(block, ts_build_finish(&builder, TS_MLIR_OPAQUE, 0, cause));
    block->label->depth = 0;
    return block;
}

TsOp *ts_mlir_new_copy(TsFunction *function, TsValue *tile, const TsOp *cause)
{
    TsOpBuilder builder = start_with_result(function, tile->name, tile->type);
    ts_build_string(&builder, "arm_sme.");
    ts_build_mnemonic(&builder, ts_text("copy_tile"));
    ts_build_string(&builder, " ");
    ts_build_operand(&builder, tile);
    guint32 place_of_id = builder.text->len;
    build_type(&builder, " : ", tile->type);
    TsOp *copy = ts_build_finish(&builder, TS_MLIR_COPY_TILE, TS_MLIR_IS_TILE_OP, cause);
    copy->extra = place_of_id;
    return copy;
}

TsOp *ts_mlir_new_clone(TsFunction *function, const TsOp *original, const TsOp *cause)
{
    TsOpBuilder builder =
        start_with_result(function, original->results->name, original->results->type);
    TsText mnemonic = ts_op_mnemonic(original);
    ts_build_string(&builder, original->flags & TS_MLIR_IS_GENERIC ? "\"arm_sme." : "arm_sme.");
    ts_build_mnemonic(&builder, mnemonic);
    ts_text_append(builder.text,
                   ts_text_between(ts_text_end(mnemonic), ts_text_end(original->text)));
    TsOp *clone =
        ts_build_finish(&builder, original->opcode, original->flags & ~TS_OP_ERASED, cause);
    clone->extra = clone->text.length - (original->text.length - original->extra);
    clone->tile = original->tile;
    return clone;
}

/* Branches */

TsOp *ts_mlir_new_br(TsFunction *function, TsMlirTarget target, const TsOp *cause)
{
    TsOpBuilder builder = start_branch(function, "br");
    build_target(&builder, target.block, NULL, target.values, NULL);
    return ts_build_finish(&builder, TS_MLIR_BR, TS_OP_TERMINATOR, cause);
}

TsOp *ts_mlir_new_br_like(TsFunction *function, const TsEdge *edge, const TsOp *cause)
{
    TsOpBuilder builder = start_branch(function, "br");
    build_target(&builder, edge->block, NULL, NULL, ts_operands(edge->op) + edge->first_operand);
    return ts_build_finish(&builder, TS_MLIR_BR, TS_OP_TERMINATOR, cause);
}

TsOp *ts_mlir_new_cond_br(TsFunction *function, TsValue *condition, TsMlirTarget if_true,
                          TsMlirTarget if_false, const TsOp *cause)
{
    TsOpBuilder builder = start_branch(function, "cond_br");
    ts_build_operand(&builder, condition);
    ts_build_string(&builder, ", ");
    build_target(&builder, if_true.block, "true", if_true.values, NULL);
    ts_build_string(&builder, ", ");
    build_target(&builder, if_false.block, "false", if_false.values, NULL);
    return ts_build_finish(&builder, TS_MLIR_COND_BR, TS_OP_TERMINATOR, cause);
}

/* Stands after the first token of this kind that follows the condition or flag. */
static TsMlirLexer find_after_flag(const TsOp *branch, guint wanted)
{
    TsMlirLexer lexer = {ts_text_end(ts_op_slice(branch, ts_operands(branch)->mention)),
                         ts_text_end(branch->text)};
    for (guint kind; kind = ts_mlir_lex(&lexer).kind, kind != wanted && kind != TS_MLIR_END;)
        if (ts_mlir_opens(kind))
            ts_mlir_skip_brackets(&lexer);
    return lexer;
}

static void build_flag_type(TsOpBuilder *builder, const TsOp *branch)
{
    TsMlirLexer lexer = find_after_flag(branch, ':');
    if (branch->flags & TS_MLIR_IS_GENERIC)
        ts_mlir_lex(&lexer);
    TsText type = ts_mlir_lex(&lexer).text;
    ts_build_text(builder, " : %.*s", TS_TEXT_ARGS(type));
}

static void build_weights(TsOpBuilder *builder, const TsOp *branch)
{
    TsText weights;
    if (ts_mlir_find_attribute(branch->text, "branch_weights", &weights)) {
        g_autoptr(GPtrArray) numbers = ts_mlir_list_numbers(weights);
        g_ptr_array_add(numbers, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)numbers->pdata);
        ts_build_text(builder, " weights([%s])", list);
    } else if (!(branch->flags & TS_MLIR_IS_GENERIC)) {
        const char *flag_end = ts_text_end(ts_op_slice(branch, ts_operands(branch)->mention));
        ts_text_append(
            builder->text,
            ts_text_between(flag_end, MAX(flag_end, find_after_flag(branch, ',').at - 1)));
    }
}

static void build_case(TsOpBuilder *builder, const char *label, gboolean is_first)
{
    ts_build_text(builder, "%s%s: ", is_first ? ", [" : ", ", label);
}

TsOp *ts_mlir_new_retargeted(TsFunction *function, const TsOp *branch, TsBlock *const *blocks)
{
    gboolean is_switch = branch->opcode == TS_MLIR_SWITCH;
    TsOpBuilder builder = start_branch(function, is_switch ? "switch" : "cond_br");
    ts_build_operand(&builder, ts_operands(branch)->value);
    if (is_switch)
        build_flag_type(&builder, branch);
    else
        build_weights(&builder, branch);
    for (guint i = 0; i < branch->n_edges; i++) {
        const TsEdge *edge = &ts_edges(branch)[i];
        if (is_switch)
            build_case(&builder, edge->label, i == 0);
        else
            ts_build_string(&builder, ", ");
        build_target(&builder, blocks[i] ? blocks[i] : edge->block, edge->label, NULL,
                     ts_operands(branch) + edge->first_operand);
    }
    if (is_switch)
        ts_build_string(&builder, "]");
    append_attributes(builder.text, branch->text, is_discardable);
    return ts_build_finish(&builder, branch->opcode, TS_OP_TERMINATOR, branch);
}

/* For lowering */

TsOp *ts_mlir_new_binary(TsFunction *function, TsText like, const char *mnemonic,
                         const char *predicate, TsValue *a, TsValue *b, const TsOp *cause)
{
    TsOpBuilder builder = start_with_result(function, like, NULL);
    ts_build_mnemonic(&builder, ts_text(mnemonic));
    ts_build_string(&builder, " ");
    ts_build_string(&builder, predicate);
    ts_build_operand(&builder, a);
    ts_build_string(&builder, ", ");
    ts_build_operand(&builder, b);
    build_type(&builder, " : ", a->type);
    return ts_build_finish(&builder, TS_MLIR_OPAQUE, 0, cause);
}

TsOp *ts_mlir_new_index_cast(TsFunction *function, TsValue *index, const TsOp *cause)
{
    TsOpBuilder builder = start_with_result(function, ts_text("%flag"), NULL);
    ts_build_mnemonic(&builder, ts_text("arith.index_cast"));
    ts_build_string(&builder, " ");
    ts_build_operand(&builder, index);
    ts_build_string(&builder, " : index to i32");
    return ts_build_finish(&builder, TS_MLIR_OPAQUE, 0, cause);
}

TsOp *ts_mlir_new_switch(TsFunction *function, TsValue *flag, TsBlock *const *blocks,
                         const GPtrArray *cases, const TsOp *cause)
{
    TsOpBuilder builder = start_branch(function, "switch");
    ts_build_operand(&builder, flag);
    ts_build_string(&builder, " : i32");
    for (guint i = 0; i <= cases->len; i++) {
        const char *label = i == 0 ? "default"
                                   : ts_arena_printf(function->arena, "%s",
                                                     (const char *)g_ptr_array_index(cases, i - 1));
        build_case(&builder, label, i == 0);
        ts_build_target(&builder, blocks[i], label);
    }
    ts_build_string(&builder, "]");
    return ts_build_finish(&builder, TS_MLIR_SWITCH, TS_OP_TERMINATOR, cause);
}

TsOp *ts_mlir_new_outer_branch(TsFunction *function, const TsOp *inner, TsBlock *const *blocks)
{
    const TsMlirInnerBranch *branch = ts_mlir_inner_branch(function, inner);
    TsOp *op = ts_op_new(function, inner->n_results, inner->n_operands, branch->n_edges);
    op->text = inner->text;
    op->mnemonic = inner->mnemonic;
    op->span = inner->span;
    op->opcode = inner->opcode;
    op->flags = (inner->flags & ~TS_OP_VERBATIM) | TS_OP_TERMINATOR | TS_OP_INSERTED;
    for (guint i = 0; i < op->n_results; i++) {
        op->results[i].name = inner->results[i].name;
        op->results[i].type = inner->results[i].type;
        op->results[i].mention = inner->results[i].mention;
    }
    for (guint i = 0; i < op->n_operands; i++) {
        ts_operands(op)[i].value = ts_operands(inner)[i].value;
        ts_operands(op)[i].mention = ts_operands(inner)[i].mention;
    }
    for (guint i = 0; i < op->n_edges; i++) {
        TsEdge *edge = &ts_edges(op)[i];
        *edge = branch->edges[i];
        edge->op = op;
        edge->block = blocks[i];
    }
    return op;
}

void ts_mlir_keep_annotations(TsFunction *function, TsOp *branch, const TsOp *last_line)
{
    g_autoptr(GString) dictionary = g_string_new(NULL);
    append_attributes(dictionary, last_line->text, is_from_llvm);
    if (dictionary->len > 0)
        branch->text = ts_text(ts_arena_printf(function->arena, "%.*s%s",
                                               TS_TEXT_ARGS(branch->text), dictionary->str));
}
