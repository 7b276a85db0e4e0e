/* Reads the functions of a module of LLVM IR. Of the rest it notes the triple and the attribute
 * groups, and only checks that brackets match. */
#include "core/formats/llvm/reader.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TsText name;
    const TsType *type;
} Parameter;

static gboolean at_end_of_parameter(const TsLlvmLexer *lexer)
{
    return lexer->kind == ',' || lexer->kind == TOKEN_END || lexer->kind == '{' ||
           ts_llvm_at_closing(lexer);
}

/* "(" (type attribute* [name] | "...")* ")" */
static gboolean read_parameters(TsLlvmReader *reader, GArray *parameters)
{
    TsLlvmLexer *lexer = &reader->lexer;
    if (!ts_llvm_expect(lexer, '('))
        return FALSE;
    while (lexer->kind != ')' && !ts_llvm_at_word(lexer, "...")) {
        TsType type;
        if (!ts_llvm_read_type(lexer, &type))
            return FALSE;
        Parameter parameter = {.type = ts_llvm_keep_type(reader, &type)};
        while (!parameter.name.length && !at_end_of_parameter(lexer)) {
            if (lexer->kind == TOKEN_LOCAL)
                parameter.name = lexer->text;
            if (!ts_llvm_skip(lexer))
                return FALSE;
        }
        g_array_append_val(parameters, parameter);
        if (!ts_llvm_accept(lexer, ','))
            break;
    }
    if (ts_llvm_at_word(lexer, "..."))
        ts_llvm_advance(lexer);
    return ts_llvm_expect(lexer, ')');
}

static gboolean read_function_name(TsLlvmReader *reader)
{
    TsLlvmLexer *lexer = &reader->lexer;
    while (lexer->kind != TOKEN_GLOBAL) {
        if (lexer->kind == TOKEN_END || ts_llvm_at_closing(lexer))
            return ts_llvm_expected(lexer, _("Expected the name of a function"));
        if (!ts_llvm_skip(lexer))
            return FALSE;
    }
    reader->function->name =
        ts_llvm_unquote((TsText){lexer->text.data + 1, lexer->text.length - 1});
    reader->function->name_span = ts_source_span(reader->module->source, lexer->text);
    ts_llvm_advance(lexer);
    return TRUE;
}

/* Up to and including the brace that opens the body. Leaves room in `detail` for each group. */
static gboolean read_attributes(TsLlvmReader *reader, TsLlvmFunction *detail)
{
    static const char *const before_constants[] = {"prefix", "prologue", "personality"};
    TsLlvmLexer *lexer = &reader->lexer;
    const char *start = lexer->text.data;
    guint n_groups = 0;
    while (lexer->kind != '{' && lexer->kind != TOKEN_END && lexer->kind != TOKEN_LABEL &&
           lexer->kind != TOKEN_LOCAL) {
        gboolean has_constant = TS_LLVM_IS_ONE_OF(lexer->text, before_constants);
        gboolean has_node = ts_text_is(lexer->text, "!");
        TsType type;
        n_groups += lexer->kind == TOKEN_HASH;
        if (!ts_llvm_skip(lexer) || (has_node && !ts_llvm_skip(lexer)) ||
            (has_constant && !(ts_llvm_read_type(lexer, &type) && ts_llvm_skip_constant(lexer))))
            return FALSE;
    }
    detail->attributes = TS_NEW(reader->module->arena, TsText, n_groups + 1);
    detail->attributes[0] = ts_text_between(start, lexer->text.data);
    detail->n_attributes = n_groups + 1;
    return ts_llvm_expect(lexer, '{');
}

/* Empty if the block has no label. */
static TsText read_label_name(TsLlvmLexer *lexer)
{
    TsText name = lexer->text;
    name.length = ts_llvm_accept(lexer, TOKEN_LABEL) ? name.length - 1 : 0;
    return name;
}

/* Everything from "define" to the entry block's label makes up that label. */
static gboolean read_header(TsLlvmReader *reader)
{
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(Parameter));
    const char *start = reader->consumed = reader->lexer.text.data;
    if (!read_function_name(reader) || !read_parameters(reader, parameters) ||
        !read_attributes(reader, reader->detail))
        return FALSE;

    TsText name = read_label_name(&reader->lexer);
    TsOp *label = ts_llvm_append(reader, start, parameters->len);
    for (guint i = 0; i < parameters->len; i++) {
        Parameter parameter = g_array_index(parameters, Parameter, i);
        label->results[i].type = parameter.type;
        if (!ts_llvm_define_value(reader, &label->results[i], parameter.name))
            return FALSE;
    }
    return ts_llvm_define_block(reader, label, name);
}

/* Without its rows and bytes, a tile would pass for an ordinary value and go unconfigured. */
static gboolean lacks_shape(const TsOp *op)
{
    return op->flags & TS_LLVM_INTRINSIC && op->n_operands < 2 && op->n_results &&
           ts_value_type_kind(op->results) == TS_TYPE_AMX_TILE &&
           ts_text_has_suffix(ts_llvm_callee(op), ".internal");
}

static gboolean read_block_contents(TsLlvmReader *reader)
{
    TsLlvmLexer *lexer = &reader->lexer;
    const TsFunction *function = reader->function;
    do {
        const TsOp *before = function->last;
        if (lexer->kind == '}' || lexer->kind == TOKEN_LABEL || lexer->kind == TOKEN_END)
            return ts_llvm_expected(lexer, _("Expected a branch or a return to end the block"));
        if (!ts_llvm_read_instruction(reader))
            return FALSE;
        if ((function->last->flags & TS_OP_PHI) && !(before->flags & (TS_OP_PHI | TS_OP_LABEL)))
            return ts_module_fail(reader->module, function->last->text,
                                  _("A phi must stand at the top of its block"));
        if (lacks_shape(function->last)) {
            TsText name = ts_op_mnemonic(function->last);
            return ts_module_fail(reader->module, name, _("%.*s has too few operands"),
                                  TS_TEXT_ARGS(name));
        }
    } while (!(function->last->flags & TS_OP_TERMINATOR));
    return TRUE;
}

static gboolean read_body(TsLlvmReader *reader)
{
    TsLlvmLexer *lexer = &reader->lexer;
    while (read_block_contents(reader)) {
        if (ts_llvm_at_word(lexer, "uselistorder")) {
            while (lexer->kind != '}' && lexer->kind != TOKEN_END) {
                if (!ts_llvm_skip(lexer))
                    return FALSE;
            }
        }
        if (lexer->kind == '}' || lexer->kind == TOKEN_END || ts_llvm_at_word(lexer, "define"))
            return ts_llvm_expect(lexer, '}');
        TsText name = read_label_name(lexer);
        TsOp *label = ts_llvm_append(reader, name.length ? name.data : reader->consumed, 0);
        if (!ts_llvm_define_block(reader, label, name))
            return FALSE;
    }
    return FALSE;
}

/* A phi needs one entry for each edge into its block. `balance` is all zero before and after. */
static gboolean check_phi(TsModule *module, const TsOp *phi, gint *balance)
{
    const TsBlock *block = phi->block;
    for (guint i = 0; i < block->n_predecessors; i++)
        balance[ts_block_predecessor(block, i)->id]++;
    TS_FOR_EACH_EDGE (edge, phi) {
        if (balance[edge->block->id]-- == 0)
            return ts_module_fail(module, ts_op_slice(phi, edge->mention),
                                  _("No edge from %.*s is left for this entry"),
                                  TS_TEXT_ARGS(edge->block->name));
    }
    for (guint i = 0; i < block->n_predecessors; i++) {
        const TsBlock *from = ts_block_predecessor(block, i);
        if (balance[from->id] != 0)
            return ts_module_fail(module, phi->text, _("This phi lacks an entry for %.*s"),
                                  TS_TEXT_ARGS(from->name));
    }
    return TRUE;
}

static gboolean check_edges(TsModule *module, const TsFunction *function)
{
    if (function->entry->n_predecessors > 0) {
        const TsEdge *edge = function->entry->predecessors[0];
        return ts_module_fail(module, ts_op_slice(edge->op, edge->mention),
                              _("A branch cannot lead to the entry block"));
    }
    g_autofree gint *balance = g_new0(gint, function->blocks->len);
    TS_FOR_EACH_BLOCK (block, function) {
        TS_FOR_EACH_PHI (phi, block) {
            if (!check_phi(module, phi, balance))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_function(TsLlvmReader *reader, const TsLlvmModule *about)
{
    TsModule *module = reader->module;
    g_autoptr(TsFunction) function = reader->function = ts_function_new(module);
    TsLlvmFunction *detail = reader->detail = TS_NEW(module->arena, TsLlvmFunction, 1);
    const char *start = reader->lexer.text.data;
    detail->module = about;
    function->detail = detail;
    reader->next_number = 0;
    if (!read_header(reader) || !read_body(reader) || !ts_llvm_resolve_names(reader))
        return FALSE;
    function->span = ts_source_span(module->source, ts_text_between(start, reader->consumed));
    return ts_module_add(module, g_steal_pointer(&function)) &&
           check_edges(module, reader->function);
}

/* "attributes" #N "=" "{" ... "}" */
static gboolean read_attribute_group(TsLlvmReader *reader, GHashTable *groups)
{
    TsLlvmLexer *lexer = &reader->lexer;
    TsText *entry = TS_NEW(reader->module->arena, TsText, 2);
    ts_llvm_advance(lexer);
    entry[0] = lexer->text;
    ts_llvm_accept(lexer, TOKEN_HASH);
    if (!ts_llvm_expect(lexer, '='))
        return FALSE;
    const char *start = lexer->text.data;
    if (!ts_llvm_skip(lexer))
        return FALSE;
    entry[1] = ts_text_between(start, MAX(start, lexer->previous_end));
    g_hash_table_insert(groups, &entry[0], &entry[1]);
    return TRUE;
}

/* Groups usually stand below the functions that name them. One that is missing is empty. */
static void attach_groups(TsLlvmFunction *detail, GHashTable *groups)
{
    guint n_found = 1;
    for (TsLlvmLexer lexer = ts_llvm_lexer(detail->attributes[0], NULL);
         lexer.kind != TOKEN_END && n_found < detail->n_attributes; ts_llvm_advance(&lexer)) {
        const TsText *group = g_hash_table_lookup(groups, &lexer.text);
        if (group)
            detail->attributes[n_found++] = *group;
    }
    detail->n_attributes = n_found;
}

/* Whether the token cannot belong to a declaration, a global or metadata. */
static gboolean is_stray(const TsLlvmReader *reader)
{
    static const char *const openers[] = {
        "source_filename", "target", "declare", "module", "uselistorder", "uselistorder_bb",
    };
    const TsLlvmLexer *lexer = &reader->lexer;
    if (ts_llvm_at_closing(lexer) || lexer->kind == TOKEN_LABEL || lexer->kind == '"')
        return TRUE;
    /* An indented line may go on from the one before. */
    gboolean starts_entry = lexer->starts_line && lexer->previous_kind != ',' &&
                            lexer->previous_kind != '=' &&
                            (!lexer->previous_kind || lexer->text.data[-1] == '\n');
    return starts_entry && lexer->kind == TOKEN_WORD && *lexer->text.data != '$' &&
           !TS_LLVM_IS_ONE_OF(lexer->text, openers) && !ts_llvm_at_type(lexer);
}

static gboolean read_entries(TsLlvmReader *reader, TsLlvmModule *about, GHashTable *groups)
{
    TsLlvmLexer *lexer = &reader->lexer;
    gboolean ok = TRUE;
    while (ok && lexer->kind != TOKEN_END) {
        if (ts_llvm_at_word(lexer, "define")) {
            ok = read_function(reader, about);
        } else if (ts_llvm_at_word(lexer, "attributes")) {
            ok = read_attribute_group(reader, groups);
        } else if (ts_llvm_at_word(lexer, "triple")) {
            ts_llvm_advance(lexer);
            ok = ts_llvm_expect(lexer, '=');
            about->triple = ts_llvm_unquote(lexer->text);
        } else if (is_stray(reader)) {
            ok = ts_llvm_expected(lexer, _("Expected a function, a global or metadata"));
        } else {
            ok = ts_llvm_skip(lexer);
        }
    }
    return ok;
}

/* Test files give the triple and the processor on RUN: lines, which stand above the code. */
static TsText find_run_lines(TsText source)
{
    const char *code = ts_text_find(source, "\ndefine ");
    TsText top = code ? ts_text_between(source.data, code) : source;
    const char *first = ts_text_find(top, "RUN:");
    if (!first)
        return ts_text("");
    TsText rest = ts_text_between(g_strrstr_len(top.data, top.length, "RUN:"), ts_text_end(top));
    return ts_text_between(first, ts_text_end(ts_text_take_line(&rest)));
}

static gboolean read_module(TsModule *module)
{
    TsText source = module->source->text;
    TsLlvmModule *about = TS_NEW(module->arena, TsLlvmModule, 1);
    about->triple = ts_text("");
    about->run_lines = find_run_lines(source);
    about->has_block_address = ts_text_find(source, "blockaddress") != NULL;

    g_autoptr(GHashTable) groups = g_hash_table_new(ts_text_hash, ts_text_key_equal);
    g_autoptr(GHashTable) members =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GArray) operands = g_array_new(FALSE, FALSE, sizeof(TsLlvmOperand));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(TsLlvmTarget));
    TsLlvmReader reader = {
        .lexer = ts_llvm_lexer(source, module),
        .module = module,
        .members = members,
        .operands = operands,
        .targets = targets,
    };
    ts_llvm_names_init(&reader);
    gboolean ok = read_entries(&reader, about, groups);
    ts_llvm_names_clear(&reader);
    g_clear_pointer(&reader.named_types, g_hash_table_unref);

    for (guint i = 0; ok && i < module->functions->len; i++) {
        const TsFunction *function = g_ptr_array_index(module->functions, i);
        attach_groups((TsLlvmFunction *)function->detail, groups);
    }
    return ok;
}

const TsFormat ts_llvm_format = {
    .id = "llvm",
    .title = "LLVM IR",
    .suffix = ".ll",
    .comment = ";",
    .read = read_module,
    .print = ts_llvm_print,
    .abridge = ts_llvm_abridge,
};
