#include "core/formats/format.h"
#include "core/ir/analysis.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED_BYTES 60

/* The first line that is not a comment decides. Failing that, the kind of comment does. */
const TsFormat *ts_format_recognise(const TsSource *source)
{
    static const char *const mir_starts[] = {"---", "name:", "body:", "bb.", NULL};
    static const char *const llvm_starts[] = {
        "define", "declare", "target", "source_filename", "attributes", "module asm", "@", "$",
        "!llvm.", "!0",      NULL,
    };
    const TsFormat *format = &ts_mlir_format;
    for (TsText rest = source->text; rest.length;) {
        TsText line = ts_text_strip(ts_text_take_line(&rest));
        if (!line.length || ts_text_has_prefix(line, "//"))
            continue;
        if (line.data[0] == ';')
            format = &ts_llvm_format;
        else if (line.data[0] == '#' && (line.data[1] == ' ' || !ts_text_find(line, "=")))
            format = &ts_mir_format;
        else if (ts_text_has_any_prefix(line, mir_starts))
            return &ts_mir_format;
        else if (ts_text_has_any_prefix(line, llvm_starts) || ts_text_find(line, " = type "))
            return &ts_llvm_format;
        else if (line.data[0] != '#' || format != &ts_mir_format)
            break;
    }
    return format;
}

static gboolean check_is_text(TsModule *module)
{
    TsText text = module->source->text;
    if (module->source->too_large)
        return ts_module_fail(module, text, _("The file is larger than the limit of %u MiB"),
                              (guint)(TS_MAX_INPUT_BYTES >> 20));
    const char *zero = memchr(text.data, 0, text.length);
    return !zero || ts_module_fail(module, (TsText){zero, 1}, "%s",
                                   _("This is not UTF-8 text. Save the file as UTF-8, or "
                                     "disassemble it first if it is bitcode"));
}

TsModule *ts_module_read(TsSource *source, TsDiagnostic **error)
{
    g_autoptr(TsModule) module = g_atomic_rc_box_new0(TsModule);
    module->source = ts_source_ref(source);
    module->format = ts_format_recognise(source);
    module->arena = ts_arena_new();
    module->functions = g_ptr_array_new_with_free_func((GDestroyNotify)ts_function_free);
    if (check_is_text(module) && module->format->read(module) && !module->error)
        return g_steal_pointer(&module);
    if (error)
        *error = g_steal_pointer(&module->error);
    return NULL;
}

TsModule *ts_module_ref(TsModule *module)
{
    return g_atomic_rc_box_acquire(module);
}

static void module_clear(gpointer data)
{
    TsModule *module = data;
    g_clear_pointer(&module->error, ts_diagnostic_free);
    g_ptr_array_unref(module->functions);
    ts_arena_free(module->arena);
    ts_source_unref(module->source);
}

void ts_module_unref(TsModule *module)
{
    g_atomic_rc_box_release_full(module, module_clear);
}

const TsFunction *ts_module_find(const TsModule *module, const char *name)
{
    for (guint i = 0; i < module->functions->len; i++) {
        const TsFunction *function = g_ptr_array_index(module->functions, i);
        if (ts_text_is(function->name, name) ||
            (*name == '@' && ts_text_is(function->name, name + 1)))
            return function;
    }
    return NULL;
}

gboolean ts_module_fail(TsModule *module, TsText where, const char *format, ...)
{
    if (module->error)
        return FALSE;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    module->error =
        ts_diagnostic_new(TS_ERROR, ts_source_span(module->source, where), message, NULL);
    return FALSE;
}

gboolean ts_module_fail_expected(TsModule *module, const char *expectation, TsText found)
{
    if (found.length == 0)
        return ts_module_fail(module, found, "%s", expectation);
    found = ts_text_take_line(&found);
    /* Translators: the first %s is a whole message, such as “Expected a type”. */
    return ts_module_fail(module, found, _("%s, but found “%.*s”"), expectation,
                          (int)MIN(found.length, MAX_QUOTED_BYTES), found.data);
}

gboolean ts_module_fail_missing(TsModule *module, const char *syntax, TsText found)
{
    g_autofree char *expectation = g_strdup_printf(_("Expected “%s”"), syntax);
    return ts_module_fail_expected(module, expectation, found);
}

static gboolean is_dominated(const TsDominators *dominators, const TsOperand *use)
{
    const TsOp *definition = use->value->op;
    const TsBlock *block = ts_operand_block(use);
    /* A region may have blocks of its own, whose text order says nothing. */
    gboolean comes_first = definition->block != block
                               ? ts_dominates(dominators, definition->block, block)
                               : use->op->flags & TS_OP_PHI ||
                                     definition->position < use->op->position ||
                                     (definition->depth && use->op->depth);
    return comes_first || !ts_is_reachable(dominators, block);
}

static gboolean fail_undominated(TsModule *module, const TsOperand *use)
{
    const TsSource *source = module->source;
    TsText where = {source->text.data + use->op->span.offset, use->op->span.length};
    if (where.data == use->op->text.data)
        where = ts_op_slice(use->op, use->mention);
    g_autofree char *name = g_strndup(use->value->name.data, use->value->name.length);
    return ts_module_fail(module, where,
                          _("%s is defined on line %u, which does not come before this use on "
                            "every path"),
                          name, ts_source_position(source, use->value->op->span.offset).line);
}

gboolean ts_module_add(TsModule *module, TsFunction *function)
{
    g_ptr_array_add(module->functions, function);
    ts_function_link(function);
    const TsDominators *dominators = function->dominators = ts_dominators_new(function);
    TS_FOR_EACH_LINE (op, function) {
        TS_FOR_EACH_OPERAND (use, op) {
            if (use->value && !(op->flags & TS_OP_DEBUG) && !is_dominated(dominators, use))
                return fail_undominated(module, use);
        }
    }
    return TRUE;
}

TsText ts_op_lead(const TsFunction *function, const TsOp *op)
{
    return (TsText){function->module->source->text.data + op->span.offset - op->lead, op->lead};
}

TsText ts_op_trail(const TsFunction *function, const TsOp *op)
{
    const char *text = function->module->source->text.data;
    return (TsText){text + op->span.offset + op->span.length, op->trail};
}
