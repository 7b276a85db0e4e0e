/* A draft is two files: ID.draft, replaced whole at each write, and ID.lock, on which its owner
 * holds flock(). The kernel drops that lock however the owner ends, so a draft that can be locked
 * is an orphan, and two programs that start together cannot both claim it. */
#include "app/window/editor/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

struct _TsDraft {
    GObject parent_instance;
    char *path, *lock_path;
    int lock;
    GVariant *waiting; /* To write when the write under way is done. */
    gboolean writing, has_failed;
    int discarded; /* Atomic. */
};

G_DEFINE_FINAL_TYPE(TsDraft, ts_draft, G_TYPE_OBJECT)

static guint failed_signal;

static char *drafts_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "tilescope", "drafts", NULL);
}

static TsDraft *draft_new(const char *id)
{
    g_autofree char *folder = drafts_folder();
    TsDraft *self = g_object_new(TS_TYPE_DRAFT, NULL);
    self->path = g_strconcat(folder, "/", id, ".draft", NULL);
    self->lock_path = g_strconcat(folder, "/", id, ".lock", NULL);
    return self;
}

TsDraft *ts_draft_new(void)
{
    g_autofree char *id = g_uuid_string_random();
    return draft_new(id);
}

static gboolean take_lock(TsDraft *self)
{
    g_autofree char *folder = g_path_get_dirname(self->lock_path);
    if (self->lock < 0 && g_mkdir_with_parents(folder, 0700) == 0)
        self->lock = g_open(self->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return self->lock >= 0 && flock(self->lock, LOCK_EX | LOCK_NB) == 0;
}

static void remove_files(TsDraft *self)
{
    g_unlink(self->path);
    g_unlink(self->lock_path);
}

static void write_in_thread(GTask *task, gpointer object, gpointer record,
                            GCancellable *cancellable G_GNUC_UNUSED)
{
    TsDraft *self = object;
    GError *error = NULL;
    if (take_lock(self))
        g_file_set_contents_full(self->path, g_variant_get_data(record),
                                 (gssize)g_variant_get_size(record), G_FILE_SET_CONTENTS_CONSISTENT,
                                 0600, &error);
    else
        g_set_error_literal(&error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror(errno));
    if (g_atomic_int_get(&self->discarded))
        remove_files(self);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void on_written(GObject *object, GAsyncResult *result, gpointer data G_GNUC_UNUSED)
{
    TsDraft *self = TS_DRAFT(object);
    g_autoptr(GVariant) waiting = g_steal_pointer(&self->waiting);
    g_autoptr(GError) error = NULL;
    self->writing = FALSE;
    if (!g_task_propagate_boolean(G_TASK(result), &error) && !self->has_failed) {
        self->has_failed = TRUE;
        g_signal_emit(self, failed_signal, 0, error->message);
    }
    if (waiting)
        ts_draft_write(self, waiting);
}

void ts_draft_write(TsDraft *self, GVariant *record)
{
    g_variant_ref_sink(record);
    if (self->writing) {
        g_clear_pointer(&self->waiting, g_variant_unref);
        self->waiting = record;
        return;
    }
    self->writing = TRUE;
    g_autoptr(GTask) task = g_task_new(self, NULL, on_written, NULL);
    g_task_set_task_data(task, record, (GDestroyNotify)g_variant_unref);
    g_task_run_in_thread(task, write_in_thread);
}

void ts_draft_discard(TsDraft *self)
{
    g_clear_pointer(&self->waiting, g_variant_unref);
    g_atomic_int_set(&self->discarded, TRUE);
    remove_files(self);
}

GPtrArray *ts_drafts_claim(void)
{
    GPtrArray *drafts = g_ptr_array_new_with_free_func(g_object_unref);
    g_autofree char *folder = drafts_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, ".draft"))
            continue;
        g_autofree char *id = g_strndup(name, strlen(name) - strlen(".draft"));
        g_autoptr(TsDraft) draft = draft_new(id);
        if (take_lock(draft))
            g_ptr_array_add(drafts, g_steal_pointer(&draft));
    }
    return drafts;
}

GVariant *ts_draft_read(TsDraft *self, const GVariantType *type)
{
    char *data;
    gsize length;
    if (!g_file_get_contents(self->path, &data, &length, NULL))
        return NULL;
    g_autoptr(GVariant) record =
        g_variant_ref_sink(g_variant_new_from_data(type, data, length, FALSE, g_free, data));
    return g_variant_is_normal_form(record) ? g_steal_pointer(&record) : NULL;
}

static void ts_draft_finalize(GObject *object)
{
    TsDraft *self = TS_DRAFT(object);
    if (self->lock >= 0)
        g_close(self->lock, NULL);
    g_free(self->path);
    g_free(self->lock_path);
    G_OBJECT_CLASS(ts_draft_parent_class)->finalize(object);
}

static void ts_draft_class_init(TsDraftClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ts_draft_finalize;
    failed_signal = g_signal_new("failed", TS_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void ts_draft_init(TsDraft *self)
{
    self->lock = -1;
}
