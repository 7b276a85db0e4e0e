/* Which types are worth packing depends on the processor: with 16-bit registers, <4 x i16>
 * travels in two registers already. Mirrors LiveRegOptimizer::shouldReplace(). */
#include "core/passes/amdgpu/wording.h"

static gboolean is_generation(TsText name, const char *prefix)
{
    if (!ts_text_has_prefix(name, prefix))
        return FALSE;
    gsize length = strlen(prefix);
    return name.length == length + 2 || (name.length > length && name.data[length] == '-');
}

static gboolean is_gfx8_alias(TsText name)
{
    static const char *const aliases[] = {
        "carrizo", "fiji", "iceland", "polaris10", "polaris11", "stoney", "tonga", "tongapro",
    };
    for (guint i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (ts_text_is(name, aliases[i]))
            return TRUE;
    }
    return FALSE;
}

/* "+sdwa,-16-bit-insts": the last mention wins. */
static void apply_features(TsProcessor *processor, TsText features)
{
    for (guint start = 0, end = 0; start < features.length; start = ++end) {
        while (end < features.length && features.data[end] != ',')
            end++;
        TsText name = {features.data + start + 1, end > start ? end - start - 1 : 0};
        if (ts_text_is(name, "sdwa"))
            processor->has_sdwa = features.data[start] == '+';
        else if (ts_text_is(name, "16-bit-insts"))
            processor->has_16_bit_registers = features.data[start] == '+';
    }
}

TsProcessor ts_processor_of(const TsFunction *function, const TsOptions *options)
{
    TsText name = *options->cpu ? ts_text(options->cpu) : ts_llvm_attribute(function, "target-cpu");
    if (!name.length)
        name = ts_llvm_run_option(function, "-mcpu");
    TsProcessor processor = {.name = name.length ? name : ts_text("generic")};
    processor.has_sdwa = is_generation(name, "gfx8") || is_generation(name, "gfx9") ||
                         is_generation(name, "gfx10") || is_gfx8_alias(name);
    processor.has_16_bit_registers =
        processor.has_sdwa || is_generation(name, "gfx11") || is_generation(name, "gfx12");
    /* Clang lists the features of the processor that it compiled for, not of the one chosen. */
    if (!*options->cpu) {
        apply_features(&processor, ts_llvm_attribute(function, "target-features"));
        apply_features(&processor, ts_llvm_run_option(function, "-mattr"));
    }
    return processor;
}

static gboolean qualifies(TsProcessor processor, const TsType *type)
{
    return ts_is_small_vector(type) &&
           !(type->element_bits == 16 && processor.has_16_bit_registers);
}

guint ts_split_registers(TsProcessor processor, const TsType *type)
{
    guint lanes = type->lanes;
    if (!processor.has_16_bit_registers || lanes == 1)
        return lanes;
    if (type->element_bits == 16)
        return 1U << (g_bit_storage(lanes - 1) - 1);
    return type->element_bits < 8 && (lanes & (lanes - 1)) == 0 ? lanes / 2 : lanes;
}

gboolean ts_crosses_an_edge(const TsValue *value)
{
    TS_FOR_EACH_USE (use, value) {
        if ((use->op->block != value->op->block || (use->op->flags & TS_OP_PHI)) &&
            ts_llvm_is_use(use))
            return TRUE;
    }
    return ts_is_phi(value);
}

static void explain_type(TsPacking *packing, const TsValue *example)
{
    const TsType *type = example->type;
    const TsReason *reason = qualifies(packing->processor, type) ? &ts_amdgpu_type_is_split
                             : ts_is_small_vector(type)          ? &ts_amdgpu_type_is_legal
                             : type->element_bits == 1           ? &ts_amdgpu_type_is_mask
                                                                 : &ts_amdgpu_type_is_wide;
    if (ts_is_small_vector(type))
        ts_show_vector(packing, example);
    TS_STEP(packing->run, reason, TS_VALUE(example), TS_CODE(type->text),
            TS_CODE(packing->processor.name),
            TS_NUMBER(ts_split_registers(packing->processor, type)),
            TS_NUMBER(ts_packed_registers(type)));
}

void ts_find_qualifying_vectors(TsPacking *packing)
{
    TsRun *run = packing->run;
    g_autoptr(GHashTable) explained = g_hash_table_new(NULL, NULL);
    ts_run_begin_phase(run, &ts_amdgpu_phase_types);
    TS_STEP_WITH(run, &ts_amdgpu_processor_is,
                 ts_arena_copy(run->arena, &packing->processor, sizeof packing->processor),
                 TS_CODE(packing->processor.name));
    TS_FOR_EACH_LINE (op, packing->function) {
        TS_FOR_EACH_RESULT (value, op) {
            if (qualifies(packing->processor, value->type))
                g_ptr_array_add(packing->vectors, value);
            else if (ts_is_small_vector(value->type))
                TS_FACT_SET(run, TS_FACT_LEFT_ALONE, TS_VALUE(value),
                            TS_TAG(&ts_amdgpu_tag_no_gain));
            if (run->recording && ts_value_type_kind(value) == TS_TYPE_INTEGER_VECTOR &&
                ts_crosses_an_edge(value) && g_hash_table_add(explained, (gpointer)value->type))
                explain_type(packing, value);
        }
    }
}
