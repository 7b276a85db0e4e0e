#include "app/cli/json.h"

#include <json-glib/json-glib.h>

/* Raise this only when a member is removed or changes its meaning. */
#define FORMAT_VERSION 1

static void set_text(JsonObject *object, const char *member, TsText text)
{
    g_autofree char *valid = g_utf8_make_valid(text.data ? text.data : "", text.length);
    json_object_set_string_member(object, member, valid);
}

static void set_words(JsonObject *object, const char *member, TsWords *words)
{
    json_object_set_string_member(object, member, words->text->str);
    ts_words_free(words);
}

/* Sorts what a step concerns into its arrays of values, blocks and registers. */
static void add_concern(JsonObject *step, const TsSource *source, TsRef ref)
{
    static const char *const members[TS_REF_STRETCH + 1] = {
        [TS_REF_VALUE] = "values", [TS_REF_BLOCK] = "blocks", [TS_REF_REGISTER] = "registers"};
    if (members[ref.kind]) {
        g_autoptr(TsWords) name = ts_words_new(source);
        ts_words_add_ref(name, ref);
        json_array_add_string_element(json_object_get_array_member(step, members[ref.kind]),
                                      name->text->str);
    } else if (ref.kind == TS_REF_EDGE) {
        add_concern(step, source,
                    TS_REFS(TS_BLOCK(ref.edge->op->block), TS_BLOCK(ref.edge->block)));
    } else if (ref.kind == TS_REF_LIST || ref.kind == TS_REF_PATH) {
        for (guint i = 0; i < ref.length; i++)
            add_concern(step, source, ref.items[i]);
    }
}

static JsonObject *describe_step(const TsTimeline *timeline, guint number)
{
    const TsStep *step = ts_timeline_step(timeline, number);
    const TsSource *source = step->run->function->module->source;
    JsonObject *object = json_object_new();
    json_object_set_int_member(object, "number", number);
    json_object_set_int_member(object, "run", step->run != timeline->runs[0]);
    json_object_set_string_member(object, "phase", step->phase->id);
    json_object_set_string_member(object, "reason", step->reason->id);
    json_object_set_boolean_member(object, "key", (step->reason->flags & TS_STEP_KEY) != 0);
    json_object_set_boolean_member(object, "failure", step == step->run->failure);
    set_words(object, "headline", ts_step_headline(step));
    set_words(object, "explanation", ts_timeline_explanation(timeline, number));

    const TsOp *focus = ts_step_focus(step);
    if (focus)
        json_object_set_int_member(object, "line",
                                   ts_source_position(source, focus->span.offset).line);
    else
        json_object_set_null_member(object, "line");
    json_object_set_array_member(object, "values", json_array_new());
    json_object_set_array_member(object, "blocks", json_array_new());
    json_object_set_array_member(object, "registers", json_array_new());
    add_concern(object, source, TS_LIST(step->refs, step->n_refs));
    return object;
}

static JsonObject *describe_run(const TsRun *run)
{
    static const char *const outcomes[] = {"right", "rejected", "wrong"};
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "rules", ts_rules_id(run->options.rules));
    json_object_set_string_member(object, "outcome", outcomes[run->outcome]);

    JsonArray *off = json_array_new();
    for (const TsSwitch *const *which = run->options.off; *which; which++)
        json_array_add_string_element(off, (*which)->id);
    json_object_set_array_member(object, "off", off);

    JsonObject *totals = json_object_new();
    for (guint i = 0; i < run->totals->len; i++) {
        TsTotal total = g_array_index(run->totals, TsTotal, i);
        json_object_set_int_member(totals, total.tag->id, total.count);
    }
    json_object_set_object_member(object, "totals", totals);
    return object;
}

static JsonObject *describe_input(const TsTimeline *timeline)
{
    const TsRun *first = timeline->runs[0];
    const TsModule *module = first->function->module;
    JsonObject *object = json_object_new();
    json_object_set_int_member(object, "version", FORMAT_VERSION);
    set_text(object, "file", ts_text(module->source->name));
    json_object_set_string_member(object, "format", module->format->id);
    set_text(object, "function", first->function->name);
    json_object_set_string_member(object, "pass", first->pass ? first->pass->id : NULL);

    JsonArray *runs = json_array_new();
    for (guint i = 0; i < timeline->n_runs; i++)
        json_array_add_object_element(runs, describe_run(timeline->runs[i]));
    json_object_set_array_member(object, "runs", runs);
    return object;
}

static void write_object(JsonGenerator *generator, JsonObject *object, GString *out)
{
    g_autoptr(JsonNode) node = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(node, object);
    json_generator_set_root(generator, node);
    json_generator_to_gstring(generator, out);
}

/* The steps are written one at a time, a line each: a tree of them all would take gigabytes. */
void ts_timeline_write_json(const TsTimeline *timeline, GString *out, const TsDrain *drain)
{
    g_autoptr(JsonGenerator) generator = json_generator_new();
    write_object(generator, describe_input(timeline), out);
    g_string_overwrite(out, out->len - 1, ",\"steps\":[");
    for (guint number = 0; number < timeline->n_steps; number++) {
        g_string_append(out, number ? ",\n" : "\n");
        write_object(generator, describe_step(timeline, number), out);
        ts_drain(drain, out);
    }
    g_string_append(out, "\n]}\n");
}
