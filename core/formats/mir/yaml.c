/* The outside of a MIR file: a series of YAML documents, first perhaps an IR module and then one
 * for each function. Only the few keys that the passes need are looked at. */
#include "core/formats/mir/internal.h"

typedef struct {
    TsModule *module;
    GHashTable *features; /* NULL without an IR module. */
    GHashTable *names;
} Reader;

/* The scalar that `text` starts with. It ends at its closing quote, or at one of `stops`. */
static TsText first_scalar(TsText text, const char *stops)
{
    const char *end = ts_text_end(text), *start = ts_mir_skip_blanks(text.data, end);
    if (start < end && (*start == '\'' || *start == '"')) {
        const char *close = memchr(start + 1, *start, (gsize)(end - start - 1));
        return ts_text_between(start + 1, close ? close : end);
    }
    const char *at = ts_mir_skip_word(start, end);
    while (at < end && !strchr(stops, *at))
        at++;
    return ts_text_strip(ts_text_between(start, at));
}

gboolean ts_mir_take_field(TsText *rest, const char *key, TsText *value)
{
    const char *end = ts_text_end(*rest);
    for (const char *at = rest->data; at < end;) {
        if (*at == '#' || *at == '\'') {
            const char *close = memchr(at + 1, *at == '#' ? '\n' : '\'', (gsize)(end - at - 1));
            at = close ? close + 1 : end;
        } else if (!ts_mir_is_word(*at)) {
            at++;
        } else {
            TsText word = ts_text_between(at, ts_mir_skip_word(at, end));
            at = ts_mir_skip_blanks(ts_text_end(word), end);
            if (at < end && *at == ':' && ts_text_is(word, key)) {
                *rest = ts_text_between(at + 1, end);
                *value = first_scalar(*rest, ",}#\n");
                return TRUE;
            }
        }
    }
    return FALSE;
}

static gboolean is_marker(TsText line, const char *marker)
{
    return ts_text_has_prefix(line, marker) && (line.length == 3 || ts_mir_is_blank(line.data[3]));
}

static gboolean has_content(TsText line)
{
    const char *first = ts_mir_skip_blanks(line.data, ts_text_end(line));
    return first < ts_text_end(line) && *first != '#';
}

/* Cuts off `rest` the lines up to the next "---" or "...". */
static TsText take_document(TsText *rest)
{
    const char *start = rest->data;
    while (rest->length > 0) {
        TsText after = *rest, line = ts_text_take_line(&after);
        if (is_marker(line, "---") || is_marker(line, "..."))
            break;
        *rest = after;
    }
    return ts_text_between(start, rest->data);
}

static TsMirEntry *entry_for(TsMirDetail *detail, TsText key)
{
    return ts_text_is(key, "name")                  ? &detail->name
           : ts_text_is(key, "registers")           ? &detail->registers
           : ts_text_is(key, "stack")               ? &detail->stack
           : ts_text_is(key, "machineFunctionInfo") ? &detail->info
           : ts_text_is(key, "body")                ? &detail->body
                                                    : NULL;
}

/* An entry starts in the column of the first one, and goes on until the next. */
static gboolean find_entries(TsModule *module, TsText document, TsMirDetail *detail)
{
    TsMirEntry *entry = NULL;
    gssize margin = -1;
    while (document.length > 0) {
        TsText line = ts_text_take_line(&document);
        if (!has_content(line))
            continue;
        const char *end = ts_text_end(line), *start = ts_mir_skip_blanks(line.data, end);
        if (margin < 0)
            margin = start - line.data;
        if (start - line.data <= margin && !strchr("-]}", *start)) {
            TsText key = ts_text_between(start, ts_mir_skip_word(start, end));
            const char *colon = ts_mir_skip_blanks(ts_text_end(key), end);
            if (key.length == 0 || colon == end || *colon != ':')
                return ts_module_fail(module, ts_text_between(start, end),
                                      _("Expected a key such as “name:”, or an indented line"));
            entry = entry_for(detail, key);
            if (entry && entry->whole.data)
                return ts_module_fail(module, key, _("%.*s is defined twice"), TS_TEXT_ARGS(key));
            if (entry)
                *entry = (TsMirEntry){.whole = line, .value = {colon + 1, 0}};
        }
        if (entry) {
            entry->whole = ts_text_between(entry->whole.data, end);
            entry->value = ts_text_between(entry->value.data, end);
        }
    }
    return TRUE;
}

static gboolean read_model(TsModule *module, TsMirDetail *detail)
{
    TsText rest = detail->info.value, value;
    if (rest.length == 0 || !ts_mir_take_field(&rest, "amxProgModel", &value))
        detail->model = TS_MIR_MODEL_UNSTATED;
    else if (ts_text_is(value, "ManagedRA"))
        detail->model = TS_MIR_MODEL_MANAGED;
    else if (ts_text_is(value, "DirectReg"))
        detail->model = TS_MIR_MODEL_DIRECT;
    else if (ts_text_is(value, "None"))
        detail->model = TS_MIR_MODEL_NONE;
    else
        return ts_module_fail(module, value, _("Expected ManagedRA, DirectReg or None"));
    return TRUE;
}

static void count_slots(TsMirDetail *detail)
{
    TsText rest = detail->stack.value, value;
    guint32 id;
    while (rest.length > 0 && ts_mir_take_field(&rest, "id", &value)) {
        if (ts_mir_number(value, &id))
            detail->n_slots = MAX(detail->n_slots, id + 1);
    }
}

static TsText function_name(const TsMirDetail *detail)
{
    TsText value = detail->name.value;
    return first_scalar(ts_text_take_line(&value), "#");
}

static gboolean read_function(Reader *reader, TsText document)
{
    TsModule *module = reader->module;
    TsMirDetail *detail = TS_NEW(module->arena, TsMirDetail, 1);
    if (!find_entries(module, document, detail) || !read_model(module, detail))
        return FALSE;
    if (!detail->body.whole.data)
        return TRUE;
    if (!detail->name.whole.data || function_name(detail).length == 0)
        return ts_module_fail(module, (TsText){detail->body.whole.data, 4},
                              _("This function has no “name:”"));
    count_slots(detail);

    TsText name = function_name(detail);
    if (!g_hash_table_add(reader->names, ts_arena_copy(module->arena, &name, sizeof name)))
        return ts_module_fail(module, name, _("%.*s is defined twice"), TS_TEXT_ARGS(name));
    if (reader->features)
        detail->vectors = GPOINTER_TO_UINT(g_hash_table_lookup(reader->features, &name));

    g_autoptr(TsFunction) function = ts_function_new(module);
    function->name = name;
    function->name_span = ts_source_span(module->source, name);
    function->span = ts_source_span(module->source, document);
    function->detail = detail;
    if (!ts_mir_read_body(function, detail))
        return FALSE;
    return !function->first || ts_module_add(module, g_steal_pointer(&function));
}

static gboolean read_documents(Reader *reader)
{
    TsText rest = reader->module->source->text;
    gboolean is_ir = FALSE;
    for (;;) {
        TsText document = take_document(&rest);
        if (is_ir && !reader->features)
            reader->features = ts_mir_read_features(document, reader->module->arena);
        else if (!is_ir && !read_function(reader, document))
            return FALSE;
        if (rest.length == 0)
            return TRUE;
        TsText marker = ts_text_take_line(&rest);
        TsText after = ts_text_strip(ts_text_between(marker.data + 3, ts_text_end(marker)));
        is_ir = ts_text_has_prefix(after, "|");
    }
}

gboolean ts_mir_read(TsModule *module)
{
    Reader reader = {module, NULL, g_hash_table_new(ts_text_hash, ts_text_key_equal)};
    gboolean is_read = read_documents(&reader);
    g_clear_pointer(&reader.features, g_hash_table_unref);
    g_hash_table_unref(reader.names);
    return is_read;
}
