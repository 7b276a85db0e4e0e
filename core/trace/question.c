/* A step as a question for the class. Its reason supplies the prompt and the choices. */
#include "core/trace/run.h"

static const TsTag answer_yes = {.id = "yes", .label = N_("Yes"), .tone = TS_TONE_GOOD};
static const TsTag answer_no = {.id = "no", .label = N_("No"), .tone = TS_TONE_BAD};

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
    question->prompt = ts_words_new(step->run->function->module->source);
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
