#include "app/window/editor/contents.h"

char *ts_contents_checksum(GBytes *bytes)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
}

TsContents *ts_contents_new(const char *name, GBytes *bytes)
{
    gsize length;
    const char *data = g_bytes_get_data(bytes, &length);
    TsContents *contents = g_atomic_rc_box_new0(TsContents);
    contents->bytes = g_bytes_ref(bytes);
    contents->source = ts_source_new(name, length > 0 ? data : "", length);
    contents->checksum = ts_contents_checksum(bytes);
    return contents;
}

TsContents *ts_contents_ref(TsContents *contents)
{
    return g_atomic_rc_box_acquire(contents);
}

static void clear(gpointer data)
{
    TsContents *contents = data;
    g_bytes_unref(contents->bytes);
    ts_source_unref(contents->source);
    g_free(contents->checksum);
}

void ts_contents_unref(TsContents *contents)
{
    g_atomic_rc_box_release_full(contents, clear);
}
