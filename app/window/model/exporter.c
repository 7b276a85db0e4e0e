#include "app/window/model/exporter.h"

#include "app/draw/export/pages.h"

#define WHOLE 1000
#define PREVIEW_PIXELS 960.0
#define SMALLEST_PREVIEW_SCALE 0.03

typedef struct {
    TsExport request;
    GFile *file;
    char *warning;
    int progress; /* Atomic, out of WHOLE. */
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    ts_storyboard_unref((TsStoryboard *)job->request.storyboard);
    if (job->request.rival)
        ts_storyboard_unref((TsStoryboard *)job->request.rival);
    g_clear_object(&job->file);
    g_free(job->warning);
    g_free(job);
}

static void note_progress(guint done, guint total, gpointer data)
{
    Job *job = data;
    g_atomic_int_set(&job->progress, (int)((guint64)done * WHOLE / MAX(total, 1)));
}

static void export_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                             GCancellable *cancellable)
{
    Job *job = data;
    GError *error = NULL;
    GBytes *contents = NULL;
    if (!job->file)
        contents = ts_export_to_bytes(&job->request, cancellable, &error);
    else if (ts_export_to_file(&job->request, job->file, cancellable, &error))
        contents = g_bytes_new(NULL, 0);
    job->warning = ts_export_describe_lack(&job->request);
    if (contents)
        g_task_return_pointer(task, contents, (GDestroyNotify)g_bytes_unref);
    else
        g_task_return_error(task, error);
}

/* Only the worker may measure the picture, as that can take long. */
static void preview_in_thread(GTask *task, gpointer object, gpointer data,
                              GCancellable *cancellable)
{
    TsExport *request = &((Job *)data)->request;
    g_autoptr(TsPages) pages = ts_pages_new(request, NULL);
    request->scale = MIN(1, PREVIEW_PIXELS / MAX(pages->width, pages->height));
    if (request->scale < SMALLEST_PREVIEW_SCALE)
        g_task_return_pointer(task, NULL, NULL);
    else
        export_in_thread(task, object, data, cancellable);
}

static GTask *task_new(const TsExport *request, GFile *file, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
    Job *job = g_new0(Job, 1);
    job->request = *request;
    job->request.progress = note_progress;
    job->request.progress_data = job;
    g_set_object(&job->file, file);
    ts_storyboard_ref((TsStoryboard *)request->storyboard);
    if (request->rival)
        ts_storyboard_ref((TsStoryboard *)request->rival);

    GTask *task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, job, job_free);
    return task;
}

GTask *ts_export_start(const TsExport *request, GFile *file, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
    GTask *task = task_new(request, file, cancellable, callback, data);
    g_task_run_in_thread(task, export_in_thread);
    return task;
}

void ts_export_preview(const TsExport *request, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
    TsExport picture = *request;
    picture.format = TS_EXPORT_PNG;
    picture.steps = TS_STEPS_ONE;
    picture.handout = TS_HANDOUT_NONE;
    g_autoptr(GTask) task = task_new(&picture, NULL, cancellable, callback, data);
    g_task_run_in_thread(task, preview_in_thread);
}

double ts_export_get_progress(GTask *task)
{
    Job *job = g_task_get_task_data(task);
    return (double)g_atomic_int_get(&job->progress) / WHOLE;
}

GBytes *ts_export_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

char *ts_export_describe_success(GAsyncResult *result)
{
    const Job *job = g_task_get_task_data(G_TASK(result));
    return g_strjoin(" ", job->file ? _("Exported.") : _("Copied to the clipboard."), job->warning,
                     NULL);
}

void ts_export_copy(GtkWidget *widget, TsExportFormat format, GBytes *contents)
{
    static const char *const types[TS_N_EXPORT_FORMATS] = {
        [TS_EXPORT_SVG] = "image/svg+xml",     [TS_EXPORT_PNG] = "image/png",
        [TS_EXPORT_PDF] = "application/pdf",   [TS_EXPORT_HTML] = "text/html",
        [TS_EXPORT_DOT] = "text/vnd.graphviz",
    };
    GdkContentProvider *offers[2] = {gdk_content_provider_new_for_bytes(types[format], contents)};
    guint n_offers = 1;
    if (format != TS_EXPORT_PNG && format != TS_EXPORT_PDF)
        offers[n_offers++] =
            gdk_content_provider_new_for_bytes("text/plain;charset=utf-8", contents);
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_union(offers, n_offers);
    gdk_clipboard_set_content(gtk_widget_get_clipboard(widget), content);
}
