#include "app/common/files.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

static GBytes *read_stream(GInputStream *stream, GCancellable *cancellable, GError **error)
{
    /* Pages that are never written to cost nothing. */
    g_autofree char *buffer = g_malloc(TS_MAX_INPUT_BYTES + 1);
    gsize length = 0;
    if (!g_input_stream_read_all(stream, buffer, TS_MAX_INPUT_BYTES + 1, &length, cancellable,
                                 error))
        return NULL;
    return g_bytes_new_take(g_realloc(g_steal_pointer(&buffer), length + 1), length);
}

GBytes *ts_file_read(GFile *file, GCancellable *cancellable, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
    return stream ? read_stream(G_INPUT_STREAM(stream), cancellable, error) : NULL;
}

static TsSource *source_of(const char *name, GBytes *taken)
{
    if (!taken)
        return NULL;
    gsize length = 0;
    char *bytes = g_bytes_unref_to_data(taken, &length);
    return ts_source_new_take(name, bytes, length);
}

TsSource *ts_source_load(GFile *file, const char *name, GCancellable *cancellable, GError **error)
{
    return source_of(name, ts_file_read(file, cancellable, error));
}

TsSource *ts_source_load_stream(GInputStream *stream, const char *name, GCancellable *cancellable,
                                GError **error)
{
    return source_of(name, read_stream(stream, cancellable, error));
}

/* GLib's messages name its temporary file, of which the user knows nothing. */
static void explain_failure(const GError *failure, GError **error)
{
    const char *reason = failure->message;
    if (failure->code == G_FILE_ERROR_NOSPC)
        reason = _("The disk is full");
    else if (failure->code == G_FILE_ERROR_ACCES || failure->code == G_FILE_ERROR_ROFS)
        reason = _("You may not write in its folder");
    else if (failure->code == G_FILE_ERROR_NOENT)
        reason = _("Its folder does not exist");
    g_set_error_literal(error, failure->domain, failure->code, reason);
}

/* GIO's own replacement writes in place through links, and keeps a file cut short by a full disk.
 * GLib's renames a finished copy, so it must be kept away from links and devices. */
static gboolean replace_local(const char *path, GBytes *contents, GError **error)
{
    g_autofree char *resolved = realpath(path, NULL);
    GStatBuf old = {.st_mode = S_IFREG | 0666};
    if (resolved && (g_stat(resolved, &old) != 0 || g_access(resolved, W_OK) != 0)) {
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
        return FALSE;
    }
    if (!S_ISREG(old.st_mode)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                            _("It is not an ordinary file"));
        return FALSE;
    }
    gsize length = 0;
    const char *bytes = g_bytes_get_data(contents, &length);
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(resolved ? resolved : path, bytes, (gssize)length,
                                  G_FILE_SET_CONTENTS_CONSISTENT |
                                      G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                  (int)(old.st_mode & 0777), &failure))
        explain_failure(failure, error);
    return !failure;
}

gboolean ts_file_replace(GFile *file, GBytes *contents, GCancellable *cancellable, GError **error)
{
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
    const char *path = g_file_peek_path(file);
    if (path ? replace_local(path, contents, error)
             : g_file_replace_contents(file, g_bytes_get_data(contents, NULL),
                                       g_bytes_get_size(contents), NULL, FALSE, G_FILE_CREATE_NONE,
                                       NULL, cancellable, error))
        return TRUE;
    g_autofree char *name = g_file_get_parse_name(file);
    g_prefix_error(error, _("Could not write “%s”: "), name);
    return FALSE;
}

char *ts_program_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return program ? g_path_get_dirname(program) : g_strdup(TS_PROGRAM_DIR);
}
