#include "app/common/examples.h"

#include "examples/example-resources.h"

#include <glib/gi18n.h>

#define ROOT "/org/tilescope/Tilescope/examples/"

static TsSource *load(const char *path, const char *name)
{
    g_autofree char *full_path = g_strconcat(ROOT, path, NULL);
    g_autoptr(GBytes) bytes =
        g_resource_lookup_data(ts_examples_get_resource(), full_path, 0, NULL);
    return bytes ? ts_source_new(name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                 : NULL;
}

static void translate(char **text)
{
    g_autofree char *original = *text;
    *text = original ? g_strdup(_(original)) : NULL;
}

/* `path` is PASS/NAME.SUFFIX. */
static TsExample *example_new(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *file_name = g_strdelimit(g_strdup(path), "/", '-');
    TsExample *example = g_new(TsExample, 1);
    example->name = g_strndup(file_name, strcspn(file_name, "."));
    example->pass = ts_pass_find(folder);
    example->source = load(path, file_name);
    example->lesson = ts_lesson_read(example->source);
    g_assert(example->pass && example->lesson);
    translate(&example->lesson->title);
    translate(&example->lesson->point);
    translate(&example->lesson->question);
    return example;
}

static gpointer load_examples(G_GNUC_UNUSED gpointer unused)
{
    GPtrArray *examples = g_ptr_array_new();
    g_autoptr(TsSource) index = load("index", "index");
    g_auto(GStrv) paths = g_strsplit(index->text.data, "\n", -1);
    for (char **path = paths; *path && **path; path++)
        g_ptr_array_add(examples, example_new(*path));
    return examples;
}

const GPtrArray *ts_examples(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load_examples, NULL);
}

const TsExample *ts_example_find(const char *name)
{
    const GPtrArray *examples = ts_examples();
    for (guint i = 0; i < examples->len; i++) {
        const TsExample *example = g_ptr_array_index(examples, i);
        if (g_str_equal(example->name, name))
            return example;
    }
    return NULL;
}

TsSource *ts_template_source(const TsPass *pass)
{
    const TsFormat *const formats[] = {&ts_mlir_format, &ts_llvm_format, &ts_mir_format};
    TsSource *source = NULL;
    for (guint i = 0; !source && i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *path = g_strconcat(pass->id, "/template", formats[i]->suffix, NULL);
        g_autofree char *name = g_strconcat(pass->id, formats[i]->suffix, NULL);
        source = load(path, name);
    }
    return source;
}
