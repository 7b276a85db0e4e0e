#include "app/window/model/search.h"

typedef struct {
    TsStoryboard *storyboard;
    const TsRun *run;
    guint run_start; /* The number in the timeline of the run's step 0. */
    guint step;      /* In the run. */
    char *folded_text;
    TsRef thing;
    GArray *matches;
} Search;

static void search_free(gpointer data)
{
    Search *search = data;
    ts_storyboard_unref(search->storyboard);
    g_array_unref(search->matches);
    g_free(search->folded_text);
    g_free(search);
}

static void add_match(Search *search, guint step, TsRef thing)
{
    TsMatch match = {step, thing};
    g_array_append_val(search->matches, match);
}

static gboolean contains(const Search *search, TsText text)
{
    g_autofree char *valid = g_utf8_make_valid(text.length ? text.data : "", text.length);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return strstr(folded, search->folded_text) != NULL;
}

/* Takes over `words`. */
static gboolean words_contain(const Search *search, TsWords *words)
{
    gboolean found = contains(search, ts_text(words->text->str));
    ts_words_free(words);
    return found;
}

/* Adds a thing at the nearest step at which the operation that defines it exists. */
static void match_name(Search *search, TsText name, TsRef thing, const TsOp *op)
{
    const TsHistory *history = search->run->function->history;
    if (!op || !contains(search, name))
        return;
    guint step = search->step;
    const TsPlacement *last = history ? ts_history_placement(history, op, TS_FOREVER - 1) : NULL;
    if (last) {
        const TsPlacement *first = last;
        while (first->earlier)
            first = first->earlier;
        if (first->lifetime.begin >= last->lifetime.end)
            return;
        step = CLAMP(step, first->lifetime.begin, last->lifetime.end - 1);
    }
    add_match(search, search->run_start + MIN(step, search->run->steps->len - 1), thing);
}

static void find_text(Search *search, GCancellable *cancellable)
{
    const TsFunction *function = search->run->function;
    for (guint id = 0; id < function->values->len; id++) {
        const TsValue *value = ts_function_value(function, id);
        match_name(search, value->name, TS_VALUE(value), value->op);
    }
    for (guint id = 0; id < function->blocks->len; id++) {
        const TsBlock *block = ts_function_block(function, id);
        match_name(search, block->name, TS_BLOCK(block), block->label);
    }

    const TsTimeline *timeline = search->storyboard->timeline;
    guint64 number = G_MAXUINT64;
    if (g_ascii_string_to_unsigned(search->folded_text, 10, 0, timeline->n_steps - 1, &number,
                                   NULL))
        g_array_prepend_vals(search->matches, &(TsMatch){.step = number}, 1);
    for (guint i = 0; i < timeline->n_steps && !g_cancellable_is_cancelled(cancellable); i++)
        if (i != number &&
            (words_contain(search, ts_step_headline(ts_timeline_step(timeline, i))) ||
             words_contain(search, ts_timeline_explanation(timeline, i))))
            add_match(search, i, TS_NOTHING);
}

static void find_fate(Search *search, GCancellable *cancellable)
{
    for (guint i = 0; i < search->run->steps->len && !g_cancellable_is_cancelled(cancellable); i++)
        if (ts_step_concerns(ts_run_step(search->run, i), search->thing))
            add_match(search, search->run_start + i, TS_NOTHING);
}

static void search_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                             GCancellable *cancellable)
{
    Search *search = data;
    if (search->folded_text)
        find_text(search, cancellable);
    else
        find_fate(search, cancellable);
    g_task_return_pointer(task, g_array_ref(search->matches), (GDestroyNotify)g_array_unref);
}

static void start(Search search, guint number, GCancellable *cancellable,
                  GAsyncReadyCallback callback, gpointer data)
{
    const TsStep *step = ts_timeline_step(search.storyboard->timeline, number);
    ts_storyboard_ref(search.storyboard);
    search.run = step->run;
    search.step = step->number;
    search.run_start = number - step->number;
    search.matches = g_array_new(FALSE, FALSE, sizeof(TsMatch));

    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(&search, sizeof search), search_free);
    g_task_run_in_thread(task, search_in_thread);
}

void ts_search_text_async(TsStoryboard *storyboard, guint step, const char *text,
                          GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    Search search = {.storyboard = storyboard, .folded_text = g_utf8_casefold(text, -1)};
    start(search, step, cancellable, callback, data);
}

void ts_search_fate_async(TsStoryboard *storyboard, guint step, TsRef thing,
                          GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    start((Search){.storyboard = storyboard, .thing = thing}, step, cancellable, callback, data);
}

GArray *ts_search_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
