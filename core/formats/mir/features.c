/* The widest vectors that each function may use, from the attributes in the file's IR module.
 * They decide how many stores it takes to clear the configuration block. */
#include "core/formats/mir/internal.h"

typedef struct {
    const char *name;
    TsMirVectors vectors;
} Level;

/* By prefix, and the first match counts. */
static const Level processors[] = {
    {"sapphirerapids", TS_MIR_AVX512}, {"emeraldrapids", TS_MIR_AVX512},
    {"graniterapids", TS_MIR_AVX512},  {"diamondrapids", TS_MIR_AVX512},
    {"skylake-avx512", TS_MIR_AVX512}, {"skx", TS_MIR_AVX512},
    {"cascadelake", TS_MIR_AVX512},    {"cooperlake", TS_MIR_AVX512},
    {"icelake", TS_MIR_AVX512},        {"tigerlake", TS_MIR_AVX512},
    {"x86-64-v4", TS_MIR_AVX512},      {"znver4", TS_MIR_AVX512},
    {"znver5", TS_MIR_AVX512},         {"znver", TS_MIR_AVX2},
    {"x86-64-v3", TS_MIR_AVX2},        {"haswell", TS_MIR_AVX2},
    {"broadwell", TS_MIR_AVX2},        {"skylake", TS_MIR_AVX2},
    {"alderlake", TS_MIR_AVX2},        {"sandybridge", TS_MIR_AVX},
    {"ivybridge", TS_MIR_AVX},
};

/* The string that follows `key`, which ends in its opening quote. */
static TsText attribute(TsText attributes, const char *key)
{
    const char *start = ts_text_find(attributes, key), *end = ts_text_end(attributes);
    if (!start)
        return ts_text("");
    start += strlen(key);
    const char *close = memchr(start, '"', (gsize)(end - start));
    return ts_text_between(start, close ? close : end);
}

/* Turning a feature on turns on those below it, and turning it off those above. */
static TsMirVectors apply_feature(TsMirVectors vectors, const char *feature)
{
    static const Level levels[] = {
        {"avx", TS_MIR_AVX},
        {"avx2", TS_MIR_AVX2},
        {"avx512f", TS_MIR_AVX512},
    };
    if (g_str_has_prefix(feature, "+avx512") || g_str_has_prefix(feature, "+avx10"))
        return TS_MIR_AVX512;
    for (gsize i = 0; *feature && i < G_N_ELEMENTS(levels); i++) {
        if (g_str_equal(feature + 1, levels[i].name))
            return *feature == '+' ? MAX(vectors, levels[i].vectors)
                                   : MIN(vectors, levels[i].vectors - 1);
    }
    return vectors;
}

static TsMirVectors vectors_of(TsText attributes)
{
    TsMirVectors vectors = TS_MIR_SSE;
    TsText processor = attribute(attributes, "\"target-cpu\"=\"");
    for (gsize i = 0; vectors == TS_MIR_SSE && i < G_N_ELEMENTS(processors); i++) {
        if (ts_text_has_prefix(processor, processors[i].name))
            vectors = processors[i].vectors;
    }
    TsText list = attribute(attributes, "\"target-features\"=\"");
    g_autofree char *copy = g_strndup(list.data, list.length);
    g_auto(GStrv) features = g_strsplit(copy, ",", -1);
    for (char **feature = features; *feature; feature++)
        vectors = apply_feature(vectors, *feature);
    return vectors;
}

/* The first "#3" in a line; empty if there is none. */
static TsText group_in(TsText line)
{
    const char *start = ts_text_find(line, " #");
    return start ? ts_text_between(start + 1, ts_mir_skip_word(start + 2, ts_text_end(line)))
                 : ts_text("");
}

static TsText defined_name(TsText line)
{
    const char *end = ts_text_end(line), *start = memchr(line.data, '@', line.length);
    if (!start || ++start == end)
        return ts_text("");
    gboolean is_quoted = *start == '"';
    start += is_quoted;
    const char *close = memchr(start, is_quoted ? '"' : '(', (gsize)(end - start));
    return ts_text_between(start, close ? close : end);
}

static void insert(GHashTable *table, TsArena *arena, TsText key, TsMirVectors vectors)
{
    g_hash_table_insert(table, ts_arena_copy(arena, &key, sizeof key), GUINT_TO_POINTER(vectors));
}

GHashTable *ts_mir_read_features(TsText module, TsArena *arena)
{
    g_autoptr(GHashTable) groups = g_hash_table_new(ts_text_hash, ts_text_key_equal);
    g_autoptr(GArray) definitions = g_array_new(FALSE, FALSE, sizeof(TsText));
    while (module.length > 0) {
        TsText line = ts_text_strip(ts_text_take_line(&module));
        if (ts_text_has_prefix(line, "attributes "))
            insert(groups, arena, group_in(line), vectors_of(line));
        else if (ts_text_has_prefix(line, "define "))
            g_array_append_val(definitions, line);
    }

    GHashTable *functions = g_hash_table_new(ts_text_hash, ts_text_key_equal);
    for (guint i = 0; i < definitions->len; i++) {
        TsText line = g_array_index(definitions, TsText, i), group = group_in(line);
        TsMirVectors shared = GPOINTER_TO_UINT(g_hash_table_lookup(groups, &group));
        TsMirVectors own = vectors_of(line);
        insert(functions, arena, defined_name(line), MAX(shared, own));
    }
    return functions;
}
