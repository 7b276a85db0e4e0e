/* A pass cannot be interrupted, so one job runs at a time and only the newest request waits behind
 * it. A job stops between its stages once it is cancelled. */
#include "app/window/model/loader.h"

typedef struct {
    TsLoaded loaded;
    char *function_name;
    TsOptions options;
    TsStoryboard *previous;
    GCancellable *cancellable;
} Job;

struct _TsLoader {
    GObject parent_instance;
    Job *running, *waiting, *last_good;
    const char *activity;
};

G_DEFINE_FINAL_TYPE(TsLoader, ts_loader, G_TYPE_OBJECT)

static guint loaded_signal, progress_signal;

static void job_free(Job *job)
{
    g_clear_pointer(&job->previous, ts_storyboard_unref);
    g_clear_pointer(&job->loaded.storyboard, ts_storyboard_unref);
    g_clear_pointer(&job->loaded.passes, g_ptr_array_unref);
    g_clear_pointer(&job->loaded.module, ts_module_unref);
    g_clear_pointer(&job->loaded.error, ts_diagnostic_free);
    ts_source_unref(job->loaded.source);
    g_object_unref(job->cancellable);
    g_free(job->function_name);
    g_free(job);
}

const TsFunction *ts_loaded_function(const TsLoaded *loaded)
{
    return g_ptr_array_index(loaded->module->functions, loaded->function);
}

static const TsFunction *choose_function(const Job *job)
{
    const TsModule *module = job->loaded.module;
    if (job->function_name) {
        const TsFunction *at_index =
            job->loaded.function < module->functions->len ? ts_loaded_function(&job->loaded) : NULL;
        if (at_index && ts_text_is(at_index->name, job->function_name))
            return at_index;
        const TsFunction *named = ts_module_find(module, job->function_name);
        if (named || at_index)
            return named ? named : at_index;
    }
    return ts_first_function_with_work(module, &job->options);
}

static GPtrArray *passes_with_work(const TsFunction *function)
{
    GPtrArray *passes = g_ptr_array_new();
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        if (ts_pass_for(function, &(TsOptions){.pass = *pass}))
            g_ptr_array_add(passes, (gpointer)*pass);
    return passes;
}

static void set_activity(TsLoader *self, const char *activity)
{
    self->activity = activity;
    g_signal_emit(self, progress_signal, 0);
}

typedef struct {
    GTask *task;
    const char *activity;
} Report;

static void deliver_report(gpointer data)
{
    g_autofree Report *report = data;
    g_autoptr(GTask) task = report->task;
    if (!g_task_get_completed(task) && !g_cancellable_is_cancelled(g_task_get_cancellable(task)))
        set_activity(g_task_get_source_object(task), report->activity);
}

/* Tells the main thread what comes next. Returns FALSE if nobody wants it any more. */
static gboolean begin_stage(GTask *task, const char *activity)
{
    Report report = {g_object_ref(task), activity};
    g_timeout_add_once(0, deliver_report, g_memdup2(&report, sizeof report));
    return !g_cancellable_is_cancelled(g_task_get_cancellable(task));
}

static void work(GTask *task, Job *job)
{
    TsLoaded *loaded = &job->loaded;
    if (!loaded->module)
        loaded->module = ts_module_read(loaded->source, &loaded->error);
    const TsFunction *function = loaded->module ? choose_function(job) : NULL;
    if (!function || !begin_stage(task, _("Running the pass…")))
        return;

    g_ptr_array_find(loaded->module->functions, function, &loaded->function);
    loaded->passes = passes_with_work(function);
    if (!g_ptr_array_find(loaded->passes, job->options.pass, NULL))
        job->options.pass = NULL;
    g_autoptr(TsTimeline) timeline = ts_timeline_new(function, &job->options);
    if (begin_stage(task, _("Laying out the pictures…")))
        loaded->storyboard =
            ts_storyboard_new(timeline, TS_VIEW_SLIDE, job->previous, job->cancellable);
}

static void work_in_thread(GTask *task, gpointer self G_GNUC_UNUSED, gpointer job,
                           GCancellable *cancellable G_GNUC_UNUSED)
{
    work(task, job);
    g_task_return_boolean(task, TRUE);
}

static void start_waiting_job(TsLoader *self);

static void on_job_done(GObject *object, GAsyncResult *result G_GNUC_UNUSED,
                        gpointer data G_GNUC_UNUSED)
{
    TsLoader *self = TS_LOADER(object);
    Job *job = g_steal_pointer(&self->running);
    g_clear_pointer(&job->previous, ts_storyboard_unref);
    if (g_cancellable_is_cancelled(job->cancellable)) {
        job_free(job);
        start_waiting_job(self);
        return;
    }

    Job *obsolete = job;
    if (job->loaded.storyboard) {
        obsolete = self->last_good;
        self->last_good = job;
    }
    set_activity(self, NULL);
    g_signal_emit(self, loaded_signal, 0, &job->loaded);
    g_clear_pointer(&obsolete, job_free);
}

static void start_waiting_job(TsLoader *self)
{
    if (self->running || !self->waiting)
        return;
    Job *job = self->running = g_steal_pointer(&self->waiting);
    const TsLoaded *last = ts_loader_get_last_good(self);
    if (last)
        job->previous = ts_storyboard_ref(last->storyboard);
    if (last && last->source == job->loaded.source)
        job->loaded.module = ts_module_ref(last->module);

    g_autoptr(GTask) task = g_task_new(self, job->cancellable, on_job_done, NULL);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, work_in_thread);
}

static void drop_requests(TsLoader *self)
{
    if (self->running)
        g_cancellable_cancel(self->running->cancellable);
    g_clear_pointer(&self->waiting, job_free);
}

void ts_loader_request(TsLoader *self, TsSource *source, TsFunctionChoice function,
                       const TsOptions *options)
{
    Job *job = g_new(Job, 1);
    *job = (Job){
        .loaded = {.source = ts_source_ref(source), .function = function.index},
        .function_name = g_strdup(function.name),
        .options = *options,
        .cancellable = g_cancellable_new(),
    };
    drop_requests(self);
    self->waiting = job;
    start_waiting_job(self);
    set_activity(self, _("Reading…"));
}

void ts_loader_cancel(TsLoader *self)
{
    drop_requests(self);
    set_activity(self, NULL);
}

void ts_loader_reset(TsLoader *self)
{
    g_clear_pointer(&self->last_good, job_free);
    ts_loader_cancel(self);
}

const char *ts_loader_get_activity(TsLoader *self)
{
    return self->activity;
}

const TsLoaded *ts_loader_get_last_good(TsLoader *self)
{
    return self->last_good ? &self->last_good->loaded : NULL;
}

static void ts_loader_finalize(GObject *object)
{
    TsLoader *self = TS_LOADER(object);
    g_clear_pointer(&self->waiting, job_free);
    g_clear_pointer(&self->last_good, job_free);
    G_OBJECT_CLASS(ts_loader_parent_class)->finalize(object);
}

static void ts_loader_class_init(TsLoaderClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ts_loader_finalize;
    loaded_signal = g_signal_new("loaded", TS_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    progress_signal = g_signal_new("progress", TS_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void ts_loader_init(TsLoader *self G_GNUC_UNUSED)
{
}
