#include "core/base/both.h"

#define OPS_WORTH_A_THREAD 4000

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

void ts_do_both(guint n_ops, TsWork here, TsWork aside, gpointer data)
{
    Task task = {aside, data};
    GThread *thread = n_ops >= OPS_WORTH_A_THREAD ? g_thread_new("aside", do_task, &task) : NULL;
    here(data);
    if (thread)
        g_thread_join(thread);
    else
        aside(data);
}
