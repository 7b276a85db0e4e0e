/* Reads what stands outside functions: aliases, modules, and the "// -----" between them. */
#include "core/formats/mlir/reader.h"

/* The text between two separators, which MLIR reads as a file of its own. */
typedef struct {
    GPtrArray *details; /* Of the functions that stand directly in a top-level module. */
    guint n_top_level_ops;
    TsMlirStatement containers[TS_MAX_NESTING];
    guint n_containers;
} Part;

/* A module that is all there is counts as the outermost. Otherwise MLIR puts one around it. */
static void end_part(TsMlirReader *reader, Part *part)
{
    for (guint i = 0; i < part->details->len; i++) {
        TsMlirDetail *detail = g_ptr_array_index(part->details, i);
        detail->is_nested = part->n_top_level_ops > 1;
    }
    g_ptr_array_set_size(part->details, 0);
    part->n_top_level_ops = 0;
    ts_text_set_clear(&reader->types);
}

static gboolean is_module(TsText name)
{
    return ts_text_is(name, "module") || ts_text_is(name, "builtin.module");
}

static gboolean is_function_with_body(const TsMlirReader *reader)
{
    const TsMlirLine *line = &reader->line;
    if (!line->opens_region || !ts_text_has_suffix(line->statement.info.name, ".func"))
        return FALSE;
    return !(line->statement.info.flags & TS_MLIR_IS_GENERIC) || reader->next.kind != '}';
}

static gboolean read_function(TsMlirReader *reader, Part *part)
{
    TsMlirDetail *detail = TS_NEW(reader->module->arena, TsMlirDetail, 1);
    gboolean is_func = ts_text_is(reader->line.statement.info.name, "func.func");
    detail->is_nested = !is_func || part->n_containers > 0;
    if (is_func && part->n_containers == 1 && is_module(part->containers[0].info.name))
        g_ptr_array_add(part->details, detail);
    return ts_mlir_read_function(reader, detail);
}

static gboolean enter_if_open(const TsMlirReader *reader, Part *part)
{
    if (reader->line.opens_region)
        part->containers[part->n_containers++] = reader->line.statement;
    return TRUE;
}

static gboolean read_op(TsMlirReader *reader, Part *part)
{
    const TsMlirLine *line = &reader->line;
    if (!ts_mlir_scan_op(reader))
        return FALSE;
    TsText name = line->statement.info.name;
    if (*name.data == '!')
        ts_mlir_define_alias(reader);
    else if (*name.data != '#' && part->n_containers == 0)
        part->n_top_level_ops++;
    if (line->statement.info.flags & TS_MLIR_IS_TILE_OP)
        return ts_module_fail(reader->module, name, _("%.*s must stand inside a func.func"),
                              TS_TEXT_ARGS(name));
    return is_function_with_body(reader) ? read_function(reader, part)
                                         : enter_if_open(reader, part);
}

static gboolean read_parts(TsMlirReader *reader, Part *part)
{
    for (gboolean ok = TRUE; ok;) {
        TsMlirToken next = reader->next;
        TsText gap = ts_text_between(ts_text_end(reader->line.text), next.text.data);
        if (part->n_containers == 0 && (next.kind == TS_MLIR_END || ts_text_find(gap, "// -----")))
            end_part(reader, part);

        if (next.kind == TS_MLIR_END)
            return part->n_containers == 0 || ts_mlir_fail_unclosed(reader);
        if (next.kind == '}' && part->n_containers > 0)
            ok = ts_mlir_scan_region_end(reader, part->containers[--part->n_containers]) &&
                 enter_if_open(reader, part);
        else if (next.kind == TS_MLIR_CARET && part->n_containers > 0)
            ok = ts_mlir_scan_label(reader);
        else
            ok = read_op(reader, part);
    }
    return FALSE;
}

static gboolean read_module(TsModule *module)
{
    g_autoptr(GPtrArray) type_list = g_ptr_array_new();
    g_autoptr(GPtrArray) repeats = g_ptr_array_new();
    g_autoptr(GPtrArray) details = g_ptr_array_new();
    g_autoptr(GArray) jumps = g_array_new(FALSE, FALSE, sizeof(TsMlirJump));
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(TsMlirClaim));
    TsMlirReader reader = {
        .module = module,
        .type_list = type_list,
        .result_budget = module->source->text.length / 2,
        .repeats = repeats,
        .jumps = jumps,
        .claims = claims,
    };
    ts_mlir_lines_init(&reader);
    gboolean ok = read_parts(&reader, &(Part){.details = details});
    ts_mlir_lines_clear(&reader);
    ts_text_set_clear(&reader.types);
    return ok;
}

gboolean ts_mlir_is_nested(const TsFunction *function)
{
    return ((const TsMlirDetail *)function->detail)->is_nested;
}

const TsFormat ts_mlir_format = {
    .id = "mlir",
    .title = "MLIR",
    .suffix = ".mlir",
    .comment = "//",
    .read = read_module,
    .print = ts_mlir_print,
    .abridge = ts_mlir_abridge,
};
