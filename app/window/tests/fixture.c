#include "app/window/tests/fixture.h"

static TsApplication *application;

void set_up(Fixture *f, gconstpointer example)
{
    f->window = ts_window_new(application);
    f->player = ts_window_get_player(f->window);
    f->state = ts_player_get_state(f->player);
    if (example)
        ts_driver_activate(f->window, "win.open-example::%s", (const char *)example);
    gtk_window_present(GTK_WINDOW(f->window));
    ts_driver_settle(f->window);
}

void respond(Fixture *f, const char *response)
{
    TS_WAIT_UNTIL(ts_driver_dialog(f->window));
    GtkWindow *dialog = g_object_ref(ts_driver_dialog(f->window));
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
    gtk_window_destroy(dialog);
    g_object_unref(dialog);
}

static void tear_down(Fixture *f, gconstpointer example G_GNUC_UNUSED)
{
    g_object_add_weak_pointer(G_OBJECT(f->window), (gpointer *)&f->window);
    TsDocument *document = ts_window_get_document(f->window);
    gboolean asks = document && ts_document_get_modified(document);
    gtk_window_close(GTK_WINDOW(f->window));
    if (asks)
        respond(f, "discard");
    TS_WAIT_UNTIL(!f->window);
}

const TsStep *step_of(Fixture *f)
{
    return ts_player_get_step(f->player);
}

void edit(Fixture *f, const char *old, const char *new)
{
    GtkTextBuffer *buffer = ts_driver_buffer(f->window);
    TsDocument *document = ts_window_get_document(f->window);
    g_autoptr(TsSource) before = ts_source_ref(ts_document_get_source(document));
    GtkTextIter top, start, end;
    gtk_text_buffer_get_start_iter(buffer, &top);
    g_assert_true(gtk_text_iter_forward_search(&top, old, 0, &start, &end, NULL));
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, new, -1);
    TS_WAIT_UNTIL(ts_document_get_source(document) != before);
    ts_driver_settle(f->window);
}

int run_fixture_tests(int argc, char **argv, const FixtureTest *tests, guint n_tests)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < n_tests; i++)
        g_test_add(tests[i].path, Fixture, tests[i].example, set_up, tests[i].test, tear_down);
    application = ts_driver_start();
    int status = g_test_run();
    ts_driver_stop(application);
    return status;
}
