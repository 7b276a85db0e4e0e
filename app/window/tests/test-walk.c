/* A seeded random walk through the window's actions, mostly without waiting for the last one to
 * finish. TS_WALK sets its length and TS_WALK_SEED its seed. Run it under the sanitizers. */
#include "app/window/dialogs/export-dialog.h"
#include "app/window/pages/compare.h"
#include "app/window/panels/finder.h"
#include "app/window/tests/driver.h"
#include "app/window/widgets/canvas.h"

typedef struct {
    TsApplication *application;
    TsWindow *window;
    GRand *random;
} Walk;

static guint below(Walk *walk, guint limit)
{
    return g_rand_int_range(walk->random, 0, (gint32)MAX(limit, 1));
}

#define ONE_OF(walk, array) ((array)[below((walk), G_N_ELEMENTS(array))])

static gpointer any_widget(Walk *walk, gpointer root, GType type)
{
    g_autoptr(GPtrArray) widgets = ts_driver_find_all(root, type);
    return widgets->len ? widgets->pdata[below(walk, widgets->len)] : NULL;
}

static void command(Walk *walk)
{
    g_auto(GStrv) actions = g_strsplit(
        "next next next next previous first last phase(1) phase(-1) break::spill break::failure "
        "play predict key-steps-only show-all present escape search cancel reload copy show-error "
        "mode::step mode::edit mode::compare mode::gallery enlarge::cfg enlarge::ranges zoom::in "
        "zoom::out zoom::fit zoom::reset export "
        "rules::checked rules::llvm22 rules::improved switch-coalesce switch-liveness switch-sink "
        "switch-phi-webs pass::amx-fast pass::amx cpu::gfx700",
        " ", -1);
    ts_driver_activate(walk->window, "win.%s", actions[below(walk, g_strv_length(actions))]);
}

static void numbered_command(Walk *walk)
{
    const char *actions[] = {"go-to", "answer", "function"};
    const char *action = ONE_OF(walk, actions);
    ts_driver_activate(walk->window, "win.%s(uint32 %u)", action, below(walk, 1 + below(walk, 40)));
}

static void open_something(Walk *walk)
{
    const GPtrArray *examples = ts_examples();
    const TsExample *example = examples->pdata[below(walk, examples->len)];
    const char *others[] = {"new", "practise"};
    if (below(walk, 4))
        ts_driver_activate(walk->window, "win.open-example::%s", example->name);
    else
        ts_driver_activate(walk->window, "win.%s::%s", ONE_OF(walk, others), example->pass->id);
}

static void point(Walk *walk)
{
    GtkWidget *canvas = any_widget(walk, walk->window, TS_TYPE_CANVAS);
    if (!canvas)
        return;
    double x = below(walk, gtk_widget_get_width(canvas));
    double y = below(walk, gtk_widget_get_height(canvas));
    ts_player_pick(ts_follower_get_player(canvas),
                   ts_canvas_hit(TS_CANVAS(canvas), (TsPoint){x, y}).ref);
}

static void type(Walk *walk)
{
    const char *texts[] = {"\n", " ", "%", "x", "}", "<b>&", "0"};
    GtkEditable *entry = ts_driver_find(walk->window, GTK_TYPE_SEARCH_ENTRY);
    GtkTextView *view = ts_driver_find(walk->window, GTK_TYPE_TEXT_VIEW);
    if (entry) {
        gtk_editable_set_text(entry, ONE_OF(walk, texts));
        g_signal_emit_by_name(entry, "activate");
    } else if (view) {
        GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
        GtkTextIter place;
        gtk_text_buffer_get_iter_at_offset(
            buffer, &place, (int)below(walk, gtk_text_buffer_get_char_count(buffer)));
        gtk_text_buffer_place_cursor(buffer, &place);
        gtk_text_buffer_insert_at_cursor(buffer, ONE_OF(walk, texts), -1);
    }
}

static void compare(Walk *walk)
{
    const char *actions[] = {"part", "rival::original", "rival('rules:llvm22')",
                             "rival('switch:coalesce')", "rival('pass:amx-fast')"};
    TsCompare *page = ts_driver_find(walk->window, TS_TYPE_COMPARE);
    if (page)
        ts_driver_activate(page, "compare.%s", ONE_OF(walk, actions));
}

static void restyle(Walk *walk)
{
    const char *actions[] = {"theme::dark",       "theme::light", "text-size::larger",
                             "text-size::normal", "show-sidebar", "show-cfg",
                             "show-tiles",        "show-lesson"};
    ts_driver_activate(walk->window, "app.%s", ONE_OF(walk, actions));
}

static void wait_for_work(Walk *walk)
{
    TS_WAIT_UNTIL(!ts_window_is_busy(walk->window) || ts_driver_dialog(walk->window));
    ts_driver_await_frame(walk->window);
}

static void dismiss_dialog(Walk *walk)
{
    g_autoptr(GtkWindow) dialog = NULL;
    if (!g_set_object(&dialog, ts_driver_dialog(walk->window)))
        return;
    if (TS_IS_EXPORT_DIALOG(dialog)) {
        AdwComboRow *row = any_widget(walk, dialog, ADW_TYPE_COMBO_ROW);
        adw_combo_row_set_selected(row, below(walk, 3));
        gtk_widget_activate_action(GTK_WIDGET(dialog), "export.copy", NULL);
        ts_driver_await_frame(walk->window);
    } else {
        adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), "discard");
    }
    gtk_window_destroy(dialog);
}

static void open_window(Walk *walk)
{
    g_set_weak_pointer(&walk->window, ts_window_new(walk->application));
    open_something(walk);
    gtk_window_present(GTK_WINDOW(walk->window));
}

/* Whatever it is in the middle of. That it is then finalised is part of the test. */
static void close_window(Walk *walk)
{
    gtk_window_close(GTK_WINDOW(walk->window));
    TS_WAIT_UNTIL(!walk->window || ts_driver_dialog(walk->window));
    if (walk->window)
        dismiss_dialog(walk);
    TS_WAIT_UNTIL(!walk->window);
}

static void assert_consistent(Walk *walk)
{
    const TsPlayerState *state = ts_player_get_state(ts_window_get_player(walk->window));
    if (state->timeline)
        g_assert_cmpuint(state->step + (state->question != NULL), <, state->timeline->n_steps);
    g_assert_true(state->predicting || !state->question);
    g_assert_true(state->timeline || state->selection.kind == TS_REF_NONE);
}

static guint number_from_environment(const char *name, guint otherwise)
{
    return g_getenv(name) ? g_ascii_strtoull(g_getenv(name), NULL, 10) : otherwise;
}

static void test_walk(gconstpointer application)
{
    static void (*const moves[])(Walk *) = {
        command, command, command, command, command,          command,       command,
        point,   type,    compare, point,   numbered_command, wait_for_work, wait_for_work,
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(number_from_environment("TS_WALK_SEED", 1));
    Walk walk = {.application = (TsApplication *)application, .random = random};
    open_window(&walk);
    for (guint left = number_from_environment("TS_WALK", 500); left > 0; left--) {
        guint luck = below(&walk, 200);
        if (luck == 0) {
            close_window(&walk);
            open_window(&walk);
        } else {
            (luck < 6 ? restyle : luck < 13 ? open_something : ONE_OF(&walk, moves))(&walk);
        }
        g_main_context_iteration(NULL, FALSE);
        dismiss_dialog(&walk);
        assert_consistent(&walk);
    }
    close_window(&walk);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    TsApplication *application = ts_driver_start();
    g_test_add_data_func("/window/walk", application, test_walk);
    int status = g_test_run();
    ts_driver_stop(application);
    return status;
}
