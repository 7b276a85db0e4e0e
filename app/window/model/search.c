#include "app/window/model/search.h"

#define BATCH_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    GCancellable *cancellable;
    TsFoundFunc found;
    gpointer data;
    GArray *matches;
    gboolean is_last;
} Batch;

typedef struct {
    TsStoryboard *storyboard;
    const TsRun *run;
    guint run_start; /* The number in the timeline of the run's step 0. */
    guint step;      /* In the run. */
    char *folded_text;
    TsRef thing;
    Batch batch;
    gint64 batch_due;
} Search;

static void deliver(gpointer data)
{
    g_autofree Batch *batch = data;
    if (!g_cancellable_is_cancelled(batch->cancellable))
        batch->found(batch->data, batch->matches, batch->is_last);
    g_array_unref(batch->matches);
    g_object_unref(batch->cancellable);
}

static void begin_batch(Search *search)
{
    g_object_ref(search->batch.cancellable);
    search->batch.matches = g_array_new(FALSE, FALSE, sizeof(TsMatch));
    search->batch_due = g_get_monotonic_time() + BATCH_INTERVAL;
}

static void send_batch(const Search *search)
{
    g_timeout_add_once(0, deliver, g_memdup2(&search->batch, sizeof search->batch));
}

/* Sends what has been found if that is due. Returns FALSE if nobody wants any more. */
static gboolean go_on(Search *search)
{
    if (search->batch.matches->len > 0 && g_get_monotonic_time() > search->batch_due) {
        send_batch(search);
        begin_batch(search);
    }
    return !g_cancellable_is_cancelled(search->batch.cancellable);
}

static void add_match(Search *search, guint step, TsRef thing)
{
    TsMatch match = {step, thing};
    g_array_append_val(search->batch.matches, match);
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

static void find_names(Search *search)
{
    const TsFunction *function = search->run->function;
    for (guint id = 0; id < function->values->len && go_on(search); id++) {
        const TsValue *value = ts_function_value(function, id);
        match_name(search, value->name, TS_VALUE(value), value->op);
    }
    for (guint id = 0; id < function->blocks->len && go_on(search); id++) {
        const TsBlock *block = ts_function_block(function, id);
        match_name(search, block->name, TS_BLOCK(block), block->label);
    }
}

static void find_text(Search *search)
{
    const TsTimeline *timeline = search->storyboard->timeline;
    guint64 number = G_MAXUINT64;
    if (g_ascii_string_to_unsigned(search->folded_text, 10, 0, timeline->n_steps - 1, &number,
                                   NULL))
        add_match(search, number, TS_NOTHING);
    find_names(search);
    for (guint i = 0; i < timeline->n_steps && go_on(search); i++)
        if (i != number &&
            (words_contain(search, ts_step_headline(ts_timeline_step(timeline, i))) ||
             words_contain(search, ts_timeline_explanation(timeline, i))))
            add_match(search, i, TS_NOTHING);
}

static void find_fate(Search *search)
{
    for (guint i = 0; i < search->run->steps->len && go_on(search); i++)
        if (ts_step_concerns(ts_run_step(search->run, i), search->thing))
            add_match(search, search->run_start + i, TS_NOTHING);
}

static void search_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                             GCancellable *cancellable G_GNUC_UNUSED)
{
    g_autofree Search *search = data;
    begin_batch(search);
    if (search->folded_text)
        find_text(search);
    else
        find_fate(search);
    search->batch.is_last = TRUE;
    send_batch(search);
    ts_storyboard_unref(search->storyboard);
    g_free(search->folded_text);
    g_task_return_boolean(task, TRUE);
}

static void start(Search search, guint number, GCancellable *cancellable, TsFoundFunc found,
                  gpointer data)
{
    const TsStep *step = ts_timeline_step(search.storyboard->timeline, number);
    ts_storyboard_ref(search.storyboard);
    search.run = step->run;
    search.step = step->number;
    search.run_start = number - step->number;
    search.batch = (Batch){.cancellable = cancellable, .found = found, .data = data};

    g_autoptr(GTask) task = g_task_new(NULL, cancellable, NULL, NULL);
    g_task_set_task_data(task, g_memdup2(&search, sizeof search), NULL);
    g_task_run_in_thread(task, search_in_thread);
}

void ts_search_text(TsStoryboard *storyboard, guint step, const char *text,
                    GCancellable *cancellable, TsFoundFunc found, gpointer data)
{
    Search search = {.storyboard = storyboard, .folded_text = g_utf8_casefold(text, -1)};
    start(search, step, cancellable, found, data);
}

void ts_search_fate(TsStoryboard *storyboard, guint step, TsRef thing, GCancellable *cancellable,
                    TsFoundFunc found, gpointer data)
{
    start((Search){.storyboard = storyboard, .thing = thing}, step, cancellable, found, data);
}
