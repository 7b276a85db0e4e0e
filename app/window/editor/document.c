/* A document's contents, its edits and their draft. Reading and watching its file is in
 * document-file.c, and saving in document-save.c. */
#include "app/window/editor/document-private.h"

#include <glib/gi18n-lib.h>

/* The name, the file's URI if it has one, the checksum when last saved, and the bytes. */
#define DRAFT_TYPE "(smssay)"
#define DRAFT_FORMAT "(smss@ay)"

G_DEFINE_FINAL_TYPE(TsDocument, ts_document, G_TYPE_OBJECT)

enum {
    PROP_NAME = 1,
    PROP_MODIFIED,
    N_PROPERTIES
};
static GParamSpec *properties[N_PROPERTIES];

void ts_document_notice(TsDocument *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit_by_name(self, "notice", message);
}

void ts_document_set_name(TsDocument *self, const char *name)
{
    g_free(self->name);
    self->name = g_utf8_make_valid(name, -1);
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_NAME]);
}

static void set_modified(TsDocument *self, gboolean modified)
{
    if (self->modified == modified)
        return;
    self->modified = modified;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_MODIFIED]);
}

/* Drafts */

static void on_draft_failed(TsDocument *self, const char *reason)
{
    ts_document_notice(self, _("Edits are not protected against a crash: %s"), reason);
}

static void adopt_draft(TsDocument *self, TsDraft *draft)
{
    self->draft = draft;
    g_signal_connect_object(draft, "failed", G_CALLBACK(on_draft_failed), self, G_CONNECT_SWAPPED);
}

static void write_draft(TsDocument *self)
{
    if (!self->draft)
        adopt_draft(self, ts_draft_new());
    g_autofree char *uri = self->file && !self->compilation ? g_file_get_uri(self->file) : NULL;
    GVariant *bytes =
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, self->contents->bytes, TRUE);
    ts_draft_write(self->draft,
                   g_variant_new(DRAFT_FORMAT, self->name, uri, self->saved_checksum, bytes));
}

void ts_document_discard_draft(TsDocument *self)
{
    if (self->draft)
        ts_draft_discard(self->draft);
    g_clear_object(&self->draft);
}

static TsDocument *recover(TsDraft *draft)
{
    g_autoptr(GVariant) record = ts_draft_read(draft, G_VARIANT_TYPE(DRAFT_TYPE));
    if (!record)
        return NULL;
    g_autofree char *name = NULL;
    g_autofree char *uri = NULL;
    g_autoptr(GVariant) text = NULL;
    char *saved_checksum;
    g_variant_get(record, DRAFT_FORMAT, &name, &uri, &saved_checksum, &text);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
    g_autoptr(TsContents) contents = ts_contents_new(name, bytes);

    TsDocument *self = ts_document_new(contents);
    g_free(self->saved_checksum);
    self->saved_checksum = saved_checksum;
    self->modified = TRUE;
    adopt_draft(self, g_object_ref(draft));
    if (uri) {
        g_autoptr(GFile) file = g_file_new_for_uri(uri);
        ts_document_set_file(self, file);
        ts_document_check_file(self);
    }
    return self;
}

GPtrArray *ts_documents_recover(void)
{
    GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GPtrArray) drafts = ts_drafts_claim();
    for (guint i = 0; i < drafts->len; i++) {
        TsDocument *document = recover(g_ptr_array_index(drafts, i));
        if (document)
            g_ptr_array_add(documents, document);
    }
    return documents;
}

/* Edits */

gboolean ts_document_is_settled(TsDocument *self)
{
    return !self->buffer || ts_buffer_is_settled(self->buffer);
}

/* Undoing every edit makes a document unmodified again. */
static void compare_with_saved(TsDocument *self)
{
    set_modified(self, !ts_document_is_settled(self) ||
                           !g_str_equal(self->contents->checksum, self->saved_checksum));
    if (self->modified)
        write_draft(self);
    else
        ts_document_discard_draft(self);
}

void ts_document_mark_saved(TsDocument *self, const TsContents *contents)
{
    g_free(self->saved_checksum);
    self->saved_checksum = g_strdup(contents->checksum);
    compare_with_saved(self);
}

static void on_edited(TsDocument *self)
{
    set_modified(self, TRUE);
}

static void set_contents(TsDocument *self, TsContents *contents)
{
    TsContents *old = self->contents;
    self->contents = ts_contents_ref(contents);
    ts_contents_unref(old);
}

static void on_settled(TsDocument *self, TsContents *contents)
{
    set_contents(self, contents);
    compare_with_saved(self);
    g_signal_emit_by_name(self, "changed");
}

TsBuffer *ts_document_ensure_buffer(TsDocument *self)
{
    if (!self->buffer) {
        self->buffer = ts_buffer_new(self->contents);
        g_signal_connect_swapped(self->buffer, "edited", G_CALLBACK(on_edited), self);
        g_signal_connect_swapped(self->buffer, "settled", G_CALLBACK(on_settled), self);
    }
    return self->buffer;
}

static void drop_buffer(TsDocument *self)
{
    if (self->buffer)
        g_signal_handlers_disconnect_by_data(self->buffer, self);
    g_clear_object(&self->buffer);
}

void ts_document_replace(TsDocument *self, TsContents *contents)
{
    drop_buffer(self);
    set_contents(self, contents);
    ts_document_mark_saved(self, contents);
    g_signal_emit_by_name(self, "replaced");
    g_signal_emit_by_name(self, "changed");
}

/* The object */

TsDocument *ts_document_new(TsContents *contents)
{
    TsDocument *self = g_object_new(TS_TYPE_DOCUMENT, NULL);
    self->contents = ts_contents_ref(contents);
    self->saved_checksum = g_strdup(contents->checksum);
    ts_document_set_name(self, contents->source->name);
    return self;
}

TsDocument *ts_document_new_for_source(TsSource *source)
{
    g_autoptr(GBytes) bytes = g_bytes_new(source->text.data, source->text.length);
    g_autoptr(TsContents) contents = ts_contents_new(source->name, bytes);
    return ts_document_new(contents);
}

TsDocument *ts_document_new_for_example(const TsExample *example)
{
    return ts_document_new_for_source(example->source);
}

const char *ts_document_get_name(TsDocument *self)
{
    return self->name;
}

char *ts_document_get_stem(TsDocument *self)
{
    char *stem = g_path_get_basename(self->name);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem)
        *dot = '\0';
    return stem;
}

GFile *ts_document_get_file(TsDocument *self)
{
    return self->file;
}

gboolean ts_document_get_modified(TsDocument *self)
{
    return self->modified;
}

TsSource *ts_document_get_source(TsDocument *self)
{
    return self->contents->source;
}

static void ts_document_get_property(GObject *object, guint id, GValue *value,
                                     GParamSpec *spec G_GNUC_UNUSED)
{
    TsDocument *self = TS_DOCUMENT(object);
    if (id == PROP_NAME)
        g_value_set_string(value, self->name);
    else
        g_value_set_boolean(value, self->modified);
}

static void ts_document_finalize(GObject *object)
{
    TsDocument *self = TS_DOCUMENT(object);
    ts_document_stop_watching(self);
    drop_buffer(self);
    g_clear_object(&self->draft);
    g_clear_object(&self->file);
    g_clear_pointer(&self->compilation, ts_compilation_free);
    g_clear_pointer(&self->conflict, ts_contents_unref);
    ts_contents_unref(self->contents);
    g_free(self->saved_checksum);
    g_free(self->name);
    G_OBJECT_CLASS(ts_document_parent_class)->finalize(object);
}

static void ts_document_class_init(TsDocumentClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = ts_document_get_property;
    object_class->finalize = ts_document_finalize;

    GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    properties[PROP_NAME] = g_param_spec_string("name", NULL, NULL, NULL, flags);
    properties[PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags);
    g_object_class_install_properties(object_class, N_PROPERTIES, properties);

    const char *const plain_signals[] = {"changed", "replaced", "status-changed"};
    for (guint i = 0; i < G_N_ELEMENTS(plain_signals); i++)
        g_signal_new(plain_signals[i], TS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
    g_signal_new("notice", TS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void ts_document_init(TsDocument *self G_GNUC_UNUSED)
{
}
