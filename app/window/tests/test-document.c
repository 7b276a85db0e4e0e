/* Files in the real window: saving, recovering, reloading and compiling. */
#include "app/tests/support.h"
#include "app/window/editor/document-private.h"
#include "app/window/editor/editor.h"
#include "app/window/tests/fixture.h"

#include <glib/gstdio.h>

static const char *lesson_text(void)
{
    return ts_example_find("sme-mixed-sizes")->source->text.data;
}

static char *write_file(const char *name, const char *text)
{
    char *path = ts_driver_scratch(name);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static char *open_file(Fixture *f, const char *name, const char *text)
{
    char *path = write_file(name, text);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    ts_window_open_file(f->window, file);
    ts_driver_settle(f->window);
    return path;
}

static gboolean file_holds(const char *path, const char *part)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, part);
}

static void change_on_disk(const char *name, const char *function)
{
    g_autoptr(GString) text = g_string_new(lesson_text());
    g_string_replace(text, "@mixed", function, 1);
    g_free(write_file(name, text->str));
}

static void test_missing_file(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autofree char *path = ts_driver_scratch("missing.ll");
    DO(f, "win.open-uri('file://%s')", path);
    g_assert_true(ts_driver_shows(ts_driver_dialog(f->window), "missing.ll"));
    respond(f, "close");
    g_assert_nonnull(f->state->storyboard);
}

static void test_save(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autofree char *path = open_file(f, "saved.mlir", lesson_text());
    TsDocument *document = ts_window_get_document(f->window);
    edit(f, "@mixed", "@renamed");
    g_assert_true(ts_driver_shows(f->window, "@renamed"));

    ts_driver_activate(f->window, "win.open-example::sme-reuse");
    respond(f, "close");
    ts_driver_settle(f->window);
    g_assert_true(ts_window_get_document(f->window) == document);

    DO(f, "win.save");
    TS_WAIT_UNTIL(!ts_document_get_modified(document));
    g_assert_true(file_holds(path, "func.func @renamed("));
}

/* Keys that the editor has yet to report are saved, and asked about on closing. */
static void test_last_keys(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autofree char *path = open_file(f, "hasty.mlir", lesson_text());
    TsDocument *document = ts_window_get_document(f->window);
    gtk_text_buffer_insert_at_cursor(ts_driver_buffer(f->window), "// first\n", -1);
    ts_driver_activate(f->window, "win.save");
    TS_WAIT_UNTIL(!ts_document_get_modified(document));
    g_assert_true(file_holds(path, "// first\n"));

    gtk_text_buffer_insert_at_cursor(ts_driver_buffer(f->window), "// second\n", -1);
    ts_driver_activate(f->window, "win.close-file");
    respond(f, "save");
    TS_WAIT_UNTIL(!ts_window_get_document(f->window));
    g_assert_true(file_holds(path, "// first\n// second\n"));
}

static gboolean recovers(Fixture *f)
{
    ts_window_recover(f->window, FALSE);
    return ts_window_get_document(f->window) != NULL;
}

static void test_recovery(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    edit(f, "@mixed", "@precious");
    gtk_window_destroy(GTK_WINDOW(f->window)); /* Without being asked, as in a crash. */
    set_up(f, NULL);
    TS_WAIT_UNTIL(recovers(f));
    ts_driver_settle(f->window);
    g_assert_true(ts_document_get_modified(ts_window_get_document(f->window)));
    g_assert_true(ts_driver_shows(f->window, "@precious"));
}

static void test_bytes_survive(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autofree char *path = open_file(
        f, "windows.ll", "\xef\xbb\xbf; caf\xe9\r\ndefine void @old() {\r\n\tret void\r\n}");
    edit(f, "@old", "@new");
    DO(f, "win.save");
    TS_WAIT_UNTIL(!ts_document_get_modified(ts_window_get_document(f->window)));
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, "\xef\xbb\xbf; caf\xe9\r\ndefine void @new() {\r\n\tret void\r\n}");
}

static void test_undo(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    edit(f, "@mixed", "@other");
    GtkTextBuffer *buffer = ts_driver_buffer(f->window);
    while (gtk_text_buffer_get_can_undo(buffer))
        gtk_text_buffer_undo(buffer);
    TS_WAIT_UNTIL(ts_driver_shows(f->window, "@mixed"));
    g_assert_false(ts_document_get_modified(ts_window_get_document(f->window)));
}

static void test_failed_save(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    edit(f, "@mixed", "@kept");
    TsDocument *document = ts_window_get_document(f->window);
    g_autofree char *path = ts_driver_scratch("no-folder/kept.mlir");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    ts_document_save_to_async(document, GTK_WINDOW(f->window), file, NULL, NULL);
    TS_WAIT_UNTIL(ts_driver_dialog(f->window));
    g_assert_true(ts_driver_shows(ts_driver_dialog(f->window), "Could not save"));
    respond(f, "close");
    g_assert_true(ts_document_get_modified(document));
    g_assert_null(ts_document_get_file(document));
}

static void test_reload(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autofree char *path = open_file(f, "shared.mlir", lesson_text());
    change_on_disk("shared.mlir", "@theirs");
    TS_WAIT_UNTIL(ts_driver_shows(f->window, "@theirs"));

    /* With edits, neither side's work is overwritten without a question. */
    edit(f, "@theirs", "@mine");
    change_on_disk("shared.mlir", "@again");
    TS_WAIT_UNTIL(ts_driver_shows(f->window, "and you have edited it here"));
    g_assert_true(ts_driver_shows(f->window, "@mine"));
    DO(f, "win.save");
    respond(f, "close");
    g_assert_true(file_holds(path, "@again"));
    ts_document_resolve_conflict(ts_window_get_document(f->window), TRUE);
    TS_WAIT_UNTIL(ts_driver_shows(f->window, "@again"));
}

static void count_turn(gpointer turns)
{
    ++*(guint *)turns;
}

/* The text reaches the editor in many slices, between which the main loop turns. */
static void test_large_file(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new("define void @f() {\n  ret void\n}\n");
    while (text->len < 10 * 1000 * 1000)
        g_string_append_printf(text, "; %0200zu\n", text->len);
    g_free(open_file(f, "large.ll", text->str));
    guint slices = 0;
    TsBuffer *buffer = ts_document_ensure_buffer(ts_window_get_document(f->window));
    gulong handler = g_signal_connect_swapped(buffer, "changed", G_CALLBACK(count_turn), &slices);
    while (ts_buffer_get_state(buffer) == TS_BUFFER_LOADING) {
        guint before = slices;
        g_main_context_iteration(NULL, TRUE);
        g_assert_cmpuint(slices, <=, before + 1);
    }
    g_signal_handler_disconnect(buffer, handler);
    g_assert_cmpuint(slices, >, 100);
    g_assert_cmpint(gtk_text_buffer_get_char_count(GTK_TEXT_BUFFER(buffer)), ==, text->len);
}

static gboolean shows_line(GtkTextView *view, int line)
{
    GtkTextIter top, bottom;
    GdkRectangle visible;
    gtk_text_view_get_visible_rect(view, &visible);
    gtk_text_view_get_line_at_y(view, &top, visible.y, NULL);
    gtk_text_view_get_line_at_y(view, &bottom, visible.y + visible.height, NULL);
    return gtk_text_iter_get_line(&top) < line && line <= gtk_text_iter_get_line(&bottom) &&
           gtk_text_iter_get_line(&bottom) - gtk_text_iter_get_line(&top) < 100 && visible.x <= 0;
}

/* The editor is sent to it before GTK has measured the lines above. */
static void test_distant_error(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autoptr(GString) text = g_string_new("define i32 @f() {\n");
    for (guint line = 2; line < 40000; line++)
        g_string_append(text, line == 30000 ? "  ret i32 %nowhere\n" : "; one of many lines\n");
    g_free(open_file(f, "distant.ll", g_string_append(text, "}\n")->str));
    ts_driver_buffer(f->window);
    GtkTextView *view = ts_driver_find(f->window, GTK_TYPE_TEXT_VIEW);
    TS_WAIT_UNTIL(shows_line(view, 30000));
    ts_driver_await_frame(f->window);
    g_assert_true(shows_line(view, 30000));
}

/* Lines that were measured in one text must not be compared with those of the next. */
static void test_quick_change_of_text(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    ts_driver_buffer(f->window);
    TsEditor *editor = ts_driver_find(f->window, TS_TYPE_EDITOR);
    GtkTextView *view = ts_driver_find(editor, GTK_TYPE_TEXT_VIEW);
    for (guint i = 0; i < 10; i++) {
        g_autoptr(TsDocument) document = ts_document_new_for_example(ts_examples()->pdata[i]);
        TsBuffer *buffer = ts_document_ensure_buffer(document);
        TS_WAIT_UNTIL(ts_buffer_get_state(buffer) == TS_BUFFER_READY);
        ts_editor_set_document(editor, document);
        for (int line = 1; line < 4; line++) {
            GtkTextIter iter;
            GdkRectangle place;
            gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(buffer), &iter, line);
            gtk_text_view_get_cursor_locations(view, &iter, &place, NULL);
            g_assert_cmpint(place.height, >, 0);
        }
    }
}

static gboolean type_a_word(GtkWidget *view, GdkFrameClock *clock G_GNUC_UNUSED,
                            gpointer data G_GNUC_UNUSED)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    gtk_text_buffer_insert_at_cursor(buffer, " and further", -1);
    gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(view), gtk_text_buffer_get_insert(buffer));
    return G_SOURCE_REMOVE;
}

/* Keys that arrive as a frame begins, with reduced motion, move the scrollbar in that frame. */
static void test_typing_past_the_edge(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    ts_driver_buffer(f->window);
    GtkWidget *view = ts_driver_find(f->window, GTK_TYPE_TEXT_VIEW);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    for (guint i = 0; i < 20; i++) {
        gtk_widget_add_tick_callback(view, type_a_word, NULL, NULL);
        ts_driver_await_frame(f->window);
    }
    gtk_settings_reset_property(gtk_settings_get_default(), "gtk-enable-animations");
    GtkAdjustment *across = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(view));
    g_assert_cmpfloat(gtk_adjustment_get_value(across), >, gtk_widget_get_width(view));
}

/* Compiling */

static void choose_stage(Fixture *f, TsStage stage, const char *pass)
{
    TsDocument *document = ts_window_get_document(f->window);
    gtk_drop_down_set_selected(ts_driver_find(f->window, GTK_TYPE_DROP_DOWN), stage);
    TS_WAIT_UNTIL(!document->reading);
    ts_driver_settle(f->window);
    g_assert_cmpstr(step_of(f)->run->function->module->format->id, ==, "mir");
    g_assert_true(step_of(f)->run->pass == ts_pass_find(pass));
}

static void test_c(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    if (ts_test_lacks("clang") || ts_test_lacks("llc"))
        return;
    g_free(open_file(f, "@copy -x.c",
                     "#include <immintrin.h>\n"
                     "void copy(void *to, void *from, short rows) {\n"
                     "  __tile1024i tile = {rows, 64};\n"
                     "  __tile_loadd(&tile, from, 64);\n"
                     "  __tile_stored(to, 64, tile);\n"
                     "}\n"));
    g_assert_true(ts_driver_shows(f->window, "-emit-llvm"));
    g_assert_true(step_of(f)->run->pass == ts_pass_find("amx"));
    choose_stage(f, TS_STAGE_MIR, "amx");
    choose_stage(f, TS_STAGE_MIR_O0, "amx-fast");
}

static void test_opencl(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    if (ts_test_lacks("clang"))
        return;
    g_free(open_file(f, "pick.cl",
                     "kernel void pick(global char4 *p, int n) {\n"
                     "  char4 v = p[0];\n"
                     "  for (int i = 1; i < n; i++) { p[i + n] = v; v = p[i]; }\n"
                     "}\n"));
    g_assert_true(step_of(f)->run->pass == ts_pass_find("amdgpu"));
}

static void assert_refused(Fixture *f, const char *message)
{
    g_free(open_file(f, "any.c", "int x;\n"));
    g_assert_true(ts_driver_shows(ts_driver_dialog(f->window), message));
    respond(f, "close");
}

static void fake_clang(const char *script)
{
    g_autofree char *path = write_file("clang", script);
    g_assert_cmpint(g_chmod(path, 0700), ==, 0);
}

static void test_bad_compilers(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autofree char *usual_path = g_strdup(g_getenv("PATH"));
    g_autofree char *folder = ts_driver_scratch("");
    g_setenv("PATH", folder, TRUE);
    assert_refused(f, "clang");
    fake_clang("#!/bin/sh\nread code\necho '<stdin>:1:1: error: <b>&' >&2\nexit 1\n");
    assert_refused(f, "any.c:1:1: error: <b>&");

    fake_clang("#!/bin/sh\n: > \"$0.started\"\nexec /bin/sleep 100\n");
    g_autofree char *started = ts_driver_scratch("clang.started");
    ts_driver_activate(f->window, "win.open-uri('file://%s/any.c')", folder);
    TS_WAIT_UNTIL(g_file_test(started, G_FILE_TEST_EXISTS) && ts_driver_shows(f->window, "Cancel"));
    DO(f, "win.cancel");
    g_assert_true(ts_driver_shows(f->window, "@mixed"));
    g_setenv("PATH", usual_path, TRUE);
}

int main(int argc, char **argv)
{
    static const FixtureTest tests[] = {
        {"/document/missing-file", "sme-reuse", test_missing_file},
        {"/document/save", NULL, test_save},
        {"/document/last-keys", NULL, test_last_keys},
        {"/document/recovery", "sme-mixed-sizes", test_recovery},
        {"/document/bytes-survive", NULL, test_bytes_survive},
        {"/document/undo", "sme-mixed-sizes", test_undo},
        {"/document/failed-save", "sme-mixed-sizes", test_failed_save},
        {"/document/reload", NULL, test_reload},
        {"/document/large-file", NULL, test_large_file},
        {"/document/distant-error", NULL, test_distant_error},
        {"/document/quick-change", "sme-reuse", test_quick_change_of_text},
        {"/document/past-the-edge", "sme-reuse", test_typing_past_the_edge},
        {"/document/c", NULL, test_c},
        {"/document/opencl", NULL, test_opencl},
        {"/document/bad-compilers", "sme-mixed-sizes", test_bad_compilers},
    };
    return run_fixture_tests(argc, argv, tests, G_N_ELEMENTS(tests));
}
