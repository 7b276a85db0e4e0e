#include "core/base/both.h"

typedef struct {
    TsWork work;
    gpointer data;
} Task;

static gpointer do_task(gpointer data)
{
    const Task *task = data;
    task->work(task->data);
    return NULL;
}

void ts_do_both(gboolean at_once, TsWork here, TsWork aside, gpointer data)
{
    Task task = {aside, data};
    GThread *thread = at_once ? g_thread_new("aside", do_task, &task) : NULL;
    here(data);
    if (thread)
        g_thread_join(thread);
    else
        aside(data);
}
