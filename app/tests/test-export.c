#include "app/common/examples.h"
#include "app/common/files.h"
#include "app/common/tools.h"
#include "app/tests/support.h"

#include <cairo.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define HOSTILE "%\"<b>&\\22x\""
#define HOSTILE_TITLE "</title><script>&amp;"

static const char hostile_input[] = "target triple = \"amdgcn-amd-amdhsa\"\n"
                                    "define void @\"<i>\"(ptr %p) {\n"
                                    "  " HOSTILE " = load <4 x i8>, ptr %p\n"
                                    "  br label %\"</script>\"\n"
                                    "\"</script>\":\n"
                                    "  store <4 x i8> " HOSTILE ", ptr %p\n"
                                    "  ret void\n"
                                    "}\n";

static TsStoryboard *hostile_storyboard(void)
{
    TsStoryboard *storyboard = ts_test_storyboard(hostile_input, &(TsOptions){0});
    g_free(storyboard->title);
    storyboard->title = g_strdup(HOSTILE_TITLE);
    return storyboard;
}

static TsStoryboard *first_lesson(void)
{
    const TsExample *example = g_ptr_array_index(ts_examples(), 0);
    return ts_test_storyboard(example->source->text.data, &example->lesson->options);
}

static char *export_to(const TsExport *request, const char *name)
{
    char *path = ts_test_scratch(name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    ts_export_to_file(request, file, NULL, &error);
    g_assert_no_error(error);
    return path;
}

static char *output_of(const char *const *argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsToolResult) result = ts_tool_run(argv, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(result->succeeded ? "" : result->messages, ==, "");
    return g_strndup(g_bytes_get_data(result->output, NULL), g_bytes_get_size(result->output));
}

static guint occurrences(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);
    return g_strv_length(pieces) - 1;
}

static void test_svg_keeps_names_as_text(void)
{
    g_autoptr(TsStoryboard) storyboard = hostile_storyboard();
    for (TsView view = 0; view < TS_N_VIEWS; view++) {
        TsExport request = {storyboard, view, .step = 1, .theme = &ts_theme_dark};
        g_autofree char *svg = ts_test_export(&request);
        g_autofree char *text = ts_test_xml_text(svg);
        g_assert_nonnull(strstr(text, HOSTILE));
        g_assert_nonnull(strstr(text, "LLVM 22, checked"));
        g_assert_null(strstr(svg, "<b>"));
        g_assert_null(strstr(svg, "<script"));
    }
}

static void test_dot_keeps_names_as_text(void)
{
    if (ts_test_lacks("dot"))
        return;
    g_autoptr(TsStoryboard) storyboard = hostile_storyboard();
    TsExport request = {storyboard, TS_VIEW_CFG, TS_EXPORT_DOT, .theme = &ts_theme_light};
    g_autofree char *path = export_to(&request, "graph.dot");
    g_autofree char *svg = output_of((const char *[]){"dot", "-Tsvg", path, NULL});
    g_autofree char *text = ts_test_xml_text(svg);
    g_assert_nonnull(strstr(text, HOSTILE));
}

static void test_pdf_has_a_page_for_each_step(void)
{
    if (ts_test_lacks("pdftotext"))
        return;
    g_autoptr(TsStoryboard) storyboard = hostile_storyboard();
    TsExport request = {storyboard, TS_VIEW_SLIDE, TS_EXPORT_PDF, TS_STEPS_ALL,
                        .theme = &ts_theme_print};
    g_autofree char *path = export_to(&request, "slides.pdf");
    g_autofree char *text = output_of((const char *[]){"pdftotext", path, "-", NULL});
    g_assert_cmpuint(occurrences(text, "\f"), ==, storyboard->timeline->n_steps);
    g_assert_nonnull(strstr(text, HOSTILE));
    g_assert_nonnull(strstr(text, HOSTILE_TITLE));
}

static void test_only_the_key_gives_reasons(void)
{
    if (ts_test_lacks("pdftotext"))
        return;
    g_autoptr(TsStoryboard) storyboard = first_lesson();
    char *texts[TS_HANDOUT_KEY + 1] = {NULL};
    for (TsHandout handout = TS_HANDOUT_WORKSHEET; handout <= TS_HANDOUT_KEY; handout++) {
        TsExport request = {storyboard, TS_VIEW_SLIDE, TS_EXPORT_PDF, .theme = &ts_theme_print,
                            .handout = handout};
        g_autofree char *path = export_to(&request, "sheet.pdf");
        texts[handout] = output_of((const char *[]){"pdftotext", path, "-", NULL});
    }
    g_autofree char *sheet = texts[TS_HANDOUT_WORKSHEET];
    g_autofree char *key = texts[TS_HANDOUT_KEY];
    g_assert_cmpuint(occurrences(sheet, "Why?"), >=, 3);
    g_assert_cmpuint(occurrences(sheet, "Why?"), ==, occurrences(key, "\f"));
    g_assert_null(strstr(sheet, "ZA3.D is the first"));
    g_assert_nonnull(strstr(key, "ZA3.D is the first"));
}

static void test_steps_share_one_canvas(void)
{
    g_autoptr(TsStoryboard) storyboard = first_lesson();
    for (TsView view = 0; view < TS_N_VIEWS; view++) {
        TsExport request = {storyboard, view, TS_EXPORT_SVG, TS_STEPS_ALL,
                            .theme = &ts_theme_light};
        g_free(export_to(&request, "out.svg"));
        request.steps = TS_STEPS_ONE;
        g_autofree char *single = ts_test_export(&request);
        gsize head = strstr(single, "<title>") - single;
        for (guint step = 0; step < storyboard->timeline->n_steps; step++) {
            g_autofree char *name = g_strdup_printf("out-%02u.svg", step);
            g_autofree char *path = ts_test_scratch(name);
            g_autofree char *svg = ts_test_contents(path);
            g_assert_cmpmem(svg, head, single, head);
        }
    }
}

static void test_png_scale_and_background(void)
{
    g_autoptr(TsStoryboard) storyboard = first_lesson();
    guint32 corners[2];
    int widths[2];
    for (int i = 0; i < 2; i++) {
        TsExport request = {storyboard,       TS_VIEW_TILES, TS_EXPORT_PNG, .theme = &ts_theme_dark,
                            .transparent = i, .scale = 1 + i};
        g_autofree char *path = export_to(&request, "tiles.png");
        cairo_surface_t *image = cairo_image_surface_create_from_png(path);
        widths[i] = cairo_image_surface_get_width(image);
        memcpy(&corners[i], cairo_image_surface_get_data(image), sizeof corners[i]);
        cairo_surface_destroy(image);
    }
    g_assert_cmpint(widths[1], ==, 2 * widths[0]);
    g_assert_cmphex(corners[0] & 0xffffff, ==, ts_theme_dark.background >> 8);
    g_assert_cmphex(corners[1], ==, 0);
}

static void test_html_steps_in_a_browser(void)
{
    if (ts_test_lacks("chromium"))
        return;
    g_autoptr(TsStoryboard) storyboard = hostile_storyboard();
    TsExport request = {storyboard, TS_VIEW_SLIDE, TS_EXPORT_HTML, .theme = &ts_theme_light};
    g_autofree char *page = ts_test_export(&request);
    g_assert_cmpuint(occurrences(page, "<script"), ==, 1);
    g_assert_cmpuint(occurrences(page, "://"), ==, occurrences(page, "xmlns=\"http://www.w3.org/"));

    g_autofree char *driven = g_strconcat(
        page,
        "<script>for (const key of ['End', 'Home', 'ArrowRight', 'ArrowRight', 'ArrowLeft'])"
        "  document.dispatchEvent(new KeyboardEvent('keydown', {key}));"
        "document.body.textContent = document.title + document.querySelector('output').value +"
        "  document.querySelector('main svg').textContent.includes(String.raw`" HOSTILE "`);"
        "</script>",
        NULL);
    g_autofree char *path = ts_test_write("page.html", driven);
    g_autofree char *profile = g_strconcat("--user-data-dir=", path, ".profile", NULL);
    /* Chromium refuses to start as root with its sandbox. */
    g_autofree char *dom = output_of(
        (const char *[]){"env", "-u", "G_DEBUG", "chromium", "--headless", "--disable-gpu",
                         "--disable-quic", "--no-first-run", "--disable-background-networking",
                         "--disable-component-update", "--disable-sync", profile, "--dump-dom",
                         path, geteuid() == 0 ? "--no-sandbox" : NULL, NULL});
    g_autofree char *expected = g_markup_printf_escaped("<body>%sStep 1 of %utrue", HOSTILE_TITLE,
                                                        storyboard->timeline->n_steps - 1);
    g_assert_nonnull(strstr(dom, expected));
}

static void cancel_at_third_page(guint done, G_GNUC_UNUSED guint total, gpointer cancellable)
{
    if (done == 2)
        g_cancellable_cancel(cancellable);
}

static void test_failure_keeps_the_old_file(void)
{
    g_autoptr(TsStoryboard) storyboard = first_lesson();
    g_autofree char *path = ts_test_write("old.pdf", "old");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    TsExport request = {storyboard,
                        TS_VIEW_SLIDE,
                        TS_EXPORT_PDF,
                        TS_STEPS_ALL,
                        .theme = &ts_theme_light,
                        .progress = cancel_at_third_page,
                        .progress_data = cancellable};
    g_autoptr(GError) cancelled = NULL;
    g_assert_false(ts_export_to_file(&request, file, cancellable, &cancelled));
    g_assert_error(cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);

    /* A limit on the size of files stands in for a full disk. */
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    g_autoptr(GError) full = NULL;
    gboolean written = ts_export_to_file(&request, file, NULL, &full);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(written);
    g_assert_nonnull(strstr(full->message, "old.pdf"));

    g_autofree char *contents = ts_test_contents(path);
    g_assert_cmpstr(contents, ==, "old");
}

static void test_replacing_keeps_link_and_mode(void)
{
    g_autofree char *target = ts_test_write("target", "old");
    g_autofree char *link = ts_test_scratch("link");
    g_assert_cmpint(g_chmod(target, 0600), ==, 0);
    g_assert_cmpint(symlink(target, link), ==, 0);
    g_autoptr(GFile) file = g_file_new_for_path(link);
    g_autoptr(GBytes) bytes = g_bytes_new_static("new", 3);
    g_assert_true(ts_file_replace(file, bytes, NULL, NULL));

    g_autofree char *contents = ts_test_contents(target);
    g_assert_cmpstr(contents, ==, "new");
    GStatBuf status;
    g_assert_cmpint(g_stat(target, &status), ==, 0);
    g_assert_cmpuint(status.st_mode & 0777, ==, 0600);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/export/svg", test_svg_keeps_names_as_text);
    g_test_add_func("/export/dot", test_dot_keeps_names_as_text);
    g_test_add_func("/export/pdf", test_pdf_has_a_page_for_each_step);
    g_test_add_func("/export/worksheet", test_only_the_key_gives_reasons);
    g_test_add_func("/export/canvas", test_steps_share_one_canvas);
    g_test_add_func("/export/png", test_png_scale_and_background);
    g_test_add_func("/export/html", test_html_steps_in_a_browser);
    g_test_add_func("/export/failure", test_failure_keeps_the_old_file);
    g_test_add_func("/export/link", test_replacing_keeps_link_and_mode);
    return g_test_run();
}
