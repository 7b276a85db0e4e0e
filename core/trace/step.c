#include "core/trace/run.h"

static const TsTag answer_yes = {.id = "yes", .label = N_("Yes"), .tone = TS_TONE_GOOD};
static const TsTag answer_no = {.id = "no", .label = N_("No"), .tone = TS_TONE_BAD};

static TsWords *word(const TsStep *step, const char *sentence)
{
    TsWords *words = ts_words_new(step->run->function->module->source);
    if (sentence)
        ts_words_say(words, _(sentence), ts_step_refs(step));
    return words;
}

TsWords *ts_step_headline(const TsStep *step)
{
    return word(step, step->reason->headline);
}

TsWords *ts_step_explanation(const TsStep *step)
{
    TsWords *words = word(step, step->reason->explanation);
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

static void choice_free(gpointer data)
{
    TsChoice *choice = data;
    ts_words_free(choice->label);
    ts_words_free(choice->reply);
    g_free(choice);
}

TsQuestion *ts_step_question(const TsStep *step)
{
    if (!step->reason->ask)
        return NULL;
    g_autoptr(TsQuestion) question = g_new(TsQuestion, 1);
    question->prompt = word(step, NULL);
    question->choices = g_ptr_array_new_with_free_func(choice_free);
    step->reason->ask(question, step);

    for (guint i = 0; question->choices->len >= 2 && i < question->choices->len; i++) {
        const TsChoice *choice = g_ptr_array_index(question->choices, i);
        if (choice->is_right)
            return g_steal_pointer(&question);
    }
    return NULL;
}

void ts_question_free(TsQuestion *question)
{
    ts_words_free(question->prompt);
    g_ptr_array_unref(question->choices);
    g_free(question);
}

TsChoice *ts_question_add_choice(TsQuestion *question, TsRef ref, gboolean is_right)
{
    const TsSource *source = question->prompt->source;
    TsChoice *choice = g_new(TsChoice, 1);
    *choice = (TsChoice){ref, is_right, ts_words_new(source), ts_words_new(source)};
    ts_words_add_ref(choice->label, ref);
    g_ptr_array_add(question->choices, choice);
    return choice;
}

void ts_question_offer_yes_no(TsQuestion *question, const TsStep *step, gboolean answer)
{
    g_autoptr(TsWords) why = ts_step_explanation(step);
    ts_words_add_words(ts_question_add_choice(question, TS_TAG(&answer_yes), answer)->reply, why);
    ts_words_add_words(ts_question_add_choice(question, TS_TAG(&answer_no), !answer)->reply, why);
}
