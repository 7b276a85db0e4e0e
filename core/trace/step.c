/* A step in words, and what it is about. */
#include "core/trace/run.h"

static TsWords *words_from(const TsStep *step, const char *sentence)
{
    TsWords *words = ts_words_new(step->run->function->module->source);
    if (sentence)
        ts_words_say(words, _(sentence), ts_step_refs(step));
    return words;
}

TsWords *ts_step_headline(const TsStep *step)
{
    return words_from(step, step->reason->headline);
}

TsWords *ts_step_explanation(const TsStep *step)
{
    TsWords *words = words_from(step, step->reason->explanation);
    if (step->reason->explain)
        step->reason->explain(words, step);
    return words;
}

/* The lower the rank, the better a thing tells where a step takes place. */
static const TsOp *place_of(TsRef ref, guint *rank)
{
    switch (ref.kind) {
    case TS_REF_OP:
    case TS_REF_LINE:
        *rank = 0;
        return ref.op;
    case TS_REF_VALUE:
        *rank = 1;
        return ref.value->op;
    case TS_REF_BLOCK:
        *rank = 2;
        return ref.block->label;
    case TS_REF_EDGE:
        *rank = 2;
        return ref.edge->block->label;
    case TS_REF_LIST:
    case TS_REF_PATH: {
        const TsOp *place = ref.length ? place_of(ref.items[0], rank) : NULL;
        *rank += 3;
        return place;
    }
    default:
        return NULL;
    }
}

const TsOp *ts_step_focus(const TsStep *step)
{
    const TsOp *focus = NULL;
    guint best_rank = G_MAXUINT;
    for (guint i = 0; i < step->n_refs; i++) {
        guint rank = 0;
        const TsOp *place = place_of(step->refs[i], &rank);
        if (place && rank < best_rank) {
            focus = place;
            best_rank = rank;
        }
    }
    return focus;
}

gboolean ts_step_concerns(const TsStep *step, TsRef thing)
{
    if (ts_ref_mentions(ts_step_refs(step), thing))
        return TRUE;
    if (thing.kind != TS_REF_VALUE)
        return FALSE;
    const TsFacts *facts = step->run->facts;
    const TsValue *range = ts_facts_range_of(facts, thing.value, step->number);
    for (guint i = 0; i < step->n_refs; i++) {
        TsRef ref = step->refs[i];
        if (ref.kind == TS_REF_VALUE && ts_facts_range_of(facts, ref.value, step->number) == range)
            return TRUE;
    }
    return FALSE;
}
