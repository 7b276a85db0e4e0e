/* Times the window: its first frame beside an empty libadwaita window's, a step and a jump in a
 * small function and a huge one, and each kind of slow work with the longest stall that it causes.
 * It needs a display. Given the id of a pass, it times only that pass. */
#include "app/window/gallery/figure.h"
#include "app/window/gallery/gallery.h"
#include "app/window/panels/finder.h"
#include "app/window/panels/function-picker.h"
#include "app/window/tests/driver.h"
#include "app/window/widgets/rows.h"

#define N_STARTS 7
#define N_MOVES 41
#define SMALL 100
#define HUGE_SIZE 100000

static int compare_times(const void *a, const void *b)
{
    gint64 left = *(const gint64 *)a, right = *(const gint64 *)b;
    return (left > right) - (left < right);
}

static double median_milliseconds(gint64 *times, guint count)
{
    qsort(times, count, sizeof *times, compare_times);
    gint64 middle = times[count / 2];
    return (double)middle / 1000;
}

/* First frames. Each is shown by a new process, which prints when it was first painted, and when
 * with its contents. */

static void print_time_of_frame(GtkWindow *window)
{
    gtk_window_set_default_size(window, 1440, 860);
    gtk_window_present(window);
    ts_driver_await_frame(window);
    gint64 first = g_get_monotonic_time();
    if (TS_IS_WINDOW(window))
        ts_driver_settle(TS_WINDOW(window));
    g_print("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", first, g_get_monotonic_time());
}

static void show_empty_window(void)
{
    g_autoptr(AdwApplication) application =
        adw_application_new(TS_APP_ID, G_APPLICATION_NON_UNIQUE);
    g_application_register(G_APPLICATION(application), NULL, NULL);
    AdwApplicationWindow *window =
        ADW_APPLICATION_WINDOW(adw_application_window_new(GTK_APPLICATION(application)));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), adw_header_bar_new());
    adw_application_window_set_content(window, box);
    print_time_of_frame(GTK_WINDOW(window));
}

static void show_first_frame(const char *kind)
{
    if (g_str_equal(kind, "empty")) {
        show_empty_window();
        return;
    }
    TsApplication *application = ts_driver_start();
    TsWindow *window = ts_window_new(application);
    if (g_str_equal(kind, "example"))
        ts_driver_activate(window, "win.open-example::%s",
                           ((const TsExample *)ts_examples()->pdata[0])->name);
    print_time_of_frame(GTK_WINDOW(window));
    gtk_window_destroy(GTK_WINDOW(window));
    ts_driver_stop(application);
}

static void time_start(const char *program, const char *kind, gint64 *first, gint64 *filled)
{
    const char *arguments[] = {program, kind, NULL};
    g_autofree char *output = NULL;
    gint64 start = g_get_monotonic_time();
    g_spawn_sync(NULL, (char **)arguments, NULL, 0, NULL, NULL, &output, NULL, NULL, NULL);
    if (!output || !*output)
        g_error("The %s window did not appear", kind);
    char *rest;
    *first = g_ascii_strtoll(output, &rest, 10) - start;
    *filled = g_ascii_strtoll(rest, NULL, 10) - start;
}

static void time_first_frames(const char *program)
{
    const char *kinds[] = {"empty", "gallery", "example"};
    gint64 times[G_N_ELEMENTS(kinds)][N_STARTS], filled[G_N_ELEMENTS(kinds)][N_STARTS];
    for (guint i = 0; i < N_STARTS; i++)
        for (guint kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
            time_start(program, kinds[kind], &times[kind][i], &filled[kind][i]);
    g_print("First frame, median of %d starts\n", N_STARTS);
    for (guint kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        double time = median_milliseconds(times[kind], N_STARTS);
        g_print("  %-9s %7.0f ms %6.2fx   with its contents %5.0f ms\n", kinds[kind], time,
                time / median_milliseconds(times[0], N_STARTS),
                median_milliseconds(filled[kind], N_STARTS));
    }
}

/* Moves. The time is the action's and its frame's, without the wait for the clock between them. */

typedef struct {
    double elapsed;   /* The display server's work included. */
    double processor; /* The main thread's, which other programs do not disturb. */
} Cost;

static void note_time(gint64 *time)
{
    *time = g_get_monotonic_time();
}

static gint64 processor_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static Cost time_moves(TsWindow *window, gboolean jumps)
{
    guint n_steps = ts_player_get_state(ts_window_get_player(window))->timeline->n_steps;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    gint64 elapsed[N_MOVES], processor[N_MOVES], frame_start = 0;
    gulong handler =
        g_signal_connect_swapped(clock, "before-paint", G_CALLBACK(note_time), &frame_start);
    for (guint i = 0; i < N_MOVES; i++) {
        guint target = g_rand_int_range(random, 1, (gint32)n_steps);
        ts_driver_activate(window, "win.go-to(uint32 %u)",
                           jumps ? (target + n_steps / 2) % n_steps : target - 1);
        ts_driver_await_frame(window);

        gint64 start = g_get_monotonic_time(), processor_start = processor_time();
        ts_driver_activate(window, "win.go-to(uint32 %u)", target);
        elapsed[i] = g_get_monotonic_time() - start;
        ts_driver_await_frame(window);
        gdk_display_sync(gdk_display_get_default());
        elapsed[i] += g_get_monotonic_time() - frame_start;
        processor[i] = processor_time() - processor_start;
    }
    g_signal_handler_disconnect(clock, handler);
    return (Cost){median_milliseconds(elapsed, N_MOVES), median_milliseconds(processor, N_MOVES)};
}

static void print_costs(const TsPass *pass, const char *move, const Cost costs[2])
{
    g_print("  %-9s %s %5.1f ms, %5.1f ms, %4.2fx   processor %5.1f ms, %5.1f ms, %4.2fx\n",
            pass->id, move, costs[0].elapsed, costs[1].elapsed, costs[1].elapsed / costs[0].elapsed,
            costs[0].processor, costs[1].processor, costs[1].processor / costs[0].processor);
}

static void close_file(TsWindow *window, const TsRequest *next)
{
    ts_driver_activate(window, "win.close-file");
    ts_driver_settle(window);
    ts_window_set_request(window, next, FALSE);
}

static void time_pass(TsWindow *window, const TsPass *pass)
{
    const guint sizes[] = {SMALL, HUGE_SIZE};
    Cost step[2], jump[2];
    for (guint i = 0; i < 2; i++) {
        g_autofree char *text = pass->generate(1, sizes[i]);
        TsRequest request = {.pass = (char *)pass->id};
        close_file(window, &request);
        ts_driver_open_text(window, pass->id, text);
        step[i] = time_moves(window, FALSE);
        jump[i] = time_moves(window, TRUE);
    }
    print_costs(pass, "step", step);
    print_costs(pass, "jump", jump);
}

/* Stalls. The main loop is deaf from the end of one poll to the start of the next. */

static Cost woken, longest_stall;

static Cost read_clocks(void)
{
    return (Cost){(double)g_get_monotonic_time() / 1000, (double)processor_time() / 1000};
}

static int timed_poll(GPollFD *descriptors, guint count, int timeout)
{
    Cost now = read_clocks();
    longest_stall.elapsed = MAX(longest_stall.elapsed, now.elapsed - woken.elapsed);
    longest_stall.processor = MAX(longest_stall.processor, now.processor - woken.processor);
    int result = g_poll(descriptors, count, timeout);
    woken = read_clocks();
    return result;
}

typedef struct {
    const char *name;
    void (*run)(TsWindow *window);
} Work;

/* Adds the time until the result is painted, and the longest stall on the way, to a row. */
static void time_work(TsWindow *window, const Work *work, GString *row)
{
    Cost start = woken = read_clocks();
    longest_stall = (Cost){0};
    work->run(window);
    ts_driver_settle(window);
    g_main_context_iteration(NULL, FALSE);
    g_string_append_printf(row, " %7.0f (%3.0f/%3.0f)", read_clocks().elapsed - start.elapsed,
                           longest_stall.elapsed, longest_stall.processor);
}

/* Does the kinds of work in turn on a file of each size, and prints a row for each kind. */
static void time_table(TsWindow *window, const TsPass *pass, const Work *works, const guint *sizes,
                       char *(*generate)(guint32 seed, guint size))
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (const Work *work = works; work->name; work++)
        g_ptr_array_add(rows, g_string_new(NULL));
    g_print("  %-16s", "");
    for (const guint *size = sizes; *size; size++) {
        g_autofree char *text = generate(1, *size);
        g_autofree char *path = ts_driver_scratch("input");
        TsRequest request = {.pass = (char *)pass->id};
        close_file(window, &request);
        g_file_set_contents(path, text, -1, NULL);
        for (guint i = 0; i < rows->len; i++)
            time_work(window, &works[i], rows->pdata[i]);
        g_print(" %7u          ", *size);
    }
    g_print("\n");
    for (guint i = 0; i < rows->len; i++) {
        g_autoptr(GString) row = rows->pdata[i];
        g_print("  %-16s%s\n", works[i].name, row->str);
    }
}

/* Work on one function */

static void open_file(TsWindow *window)
{
    g_autofree char *path = ts_driver_scratch("input");
    ts_driver_activate(window, "win.open-uri('file://%s')", path);
}

static void start_search(TsWindow *window)
{
    ts_driver_activate(window, "win.search");
    gtk_editable_set_text(ts_driver_find(window, GTK_TYPE_SEARCH_ENTRY), "%");
    TsFinder *finder = ts_driver_find(window, TS_TYPE_FINDER);
    TS_WAIT_UNTIL(ts_finder_count_matches(finder) > 0 || !ts_finder_is_busy(finder));
    ts_driver_await_frame(window);
    ts_finder_close(finder);
}

static void search(TsWindow *window)
{
    ts_driver_activate(window, "win.search");
    gtk_editable_set_text(ts_driver_find(window, GTK_TYPE_SEARCH_ENTRY), "17");
}

static void select_value(TsWindow *window)
{
    TsPlayer *player = ts_window_get_player(window);
    const TsFunction *function = ts_player_get_step(player)->run->function;
    ts_driver_activate(window, "win.escape");
    ts_player_pick(player, TS_VALUE(ts_function_value(function, function->values->len / 2)));
}

static void export(TsWindow *window)
{
    g_autofree char *path = ts_driver_scratch("slide.svg");
    ts_driver_activate(window, "win.export");
    ts_driver_await_frame(ts_driver_dialog(window));
    ts_driver_activate(ts_driver_dialog(window), "export.save-to('file://%s')", path);
    TS_WAIT_UNTIL(!ts_driver_dialog(window));
}

static void compare(TsWindow *window)
{
    ts_driver_activate(window, "win.mode::compare");
}

static void open_editor(TsWindow *window)
{
    ts_driver_buffer(window);
}

/* This includes the pause that the editor waits for. */
static void edit(TsWindow *window)
{
    GtkTextBuffer *buffer = ts_driver_buffer(window);
    TsDocument *document = ts_window_get_document(window);
    g_autoptr(TsSource) before = ts_source_ref(ts_document_get_source(document));
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line(buffer, &place, gtk_text_buffer_get_line_count(buffer) / 2);
    gtk_text_iter_forward_to_line_end(&place);
    gtk_text_buffer_place_cursor(buffer, &place);
    gtk_text_buffer_insert_at_cursor(buffer, " ", -1);
    TS_WAIT_UNTIL(ts_document_get_source(document) != before);
}

/* Straight after a key, when the text has yet to be taken from the editor. */
static void save(TsWindow *window)
{
    gtk_text_buffer_insert_at_cursor(ts_driver_buffer(window), " ", -1);
    ts_driver_activate(window, "win.save");
    TS_WAIT_UNTIL(!ts_document_get_modified(ts_window_get_document(window)));
}

static void close_edited_file(TsWindow *window)
{
    ts_driver_activate(window, "win.close-file");
}

static void time_function_work(TsWindow *window, const TsPass *pass)
{
    static const Work works[] = {
        {"open", open_file},
        {"first matches", start_search},
        {"all matches", search},
        {"select a value", select_value},
        {"export a slide", export},
        {"compare", compare},
        {"open the editor", open_editor},
        {"edit, run again", edit},
        {"save, run again", save},
        {"close", close_edited_file},
        {0},
    };
    g_print("Milliseconds of work (its longest stall of the main loop, elapsed/processor)\n"
            "One %s function, by operations\n",
            pass->id);
    time_table(window, pass, works, (const guint[]){20, 200, 2000, HUGE_SIZE, 0}, pass->generate);
}

/* Work on many functions */

static char *generate_functions(guint32 seed, guint count)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *function = ts_passes[0]->generate(seed + i, 20);
        g_string_append_printf(text, "%s// -----\n", function);
    }
    return g_string_free(text, FALSE);
}

static gpointer find_picker(TsWindow *window)
{
    gpointer picker = ts_driver_find(window, TS_TYPE_FUNCTION_PICKER);
    if (!picker)
        g_error("The function picker is not open");
    return picker;
}

static void open_picker(TsWindow *window)
{
    gtk_menu_button_popup(ts_driver_find(window, GTK_TYPE_MENU_BUTTON));
    ts_driver_await_frame(find_picker(window));
}

static void filter_functions(TsWindow *window)
{
    GtkEditable *entry = ts_driver_find(find_picker(window), GTK_TYPE_SEARCH_ENTRY);
    gtk_editable_set_text(entry, "no such name");
    gtk_editable_set_text(entry, "");
    ts_driver_await_frame(find_picker(window));
}

static void choose_function(TsWindow *window)
{
    const TsModule *module =
        ts_player_get_step(ts_window_get_player(window))->run->function->module;
    g_signal_emit_by_name(ts_driver_find(find_picker(window), TS_TYPE_ROWS), "activated",
                          module->functions->len - 1);
}

static void time_module_work(TsWindow *window)
{
    static const Work works[] = {
        {"open", open_file},
        {"open the picker", open_picker},
        {"filter", filter_functions},
        {"choose", choose_function},
        {0},
    };
    g_print("One file, by functions of 20 operations\n");
    time_table(window, ts_passes[0], works, (const guint[]){2, 20, 200, 5000, 0},
               generate_functions);
}

/* The gallery */

static gboolean figures_are_painted(TsWindow *window)
{
    g_autoptr(GPtrArray) figures = ts_driver_find_all(window, TS_TYPE_FIGURE);
    for (guint i = 0; i < figures->len; i++)
        if (ts_figure_is_busy(figures->pdata[i]))
            return FALSE;
    return TRUE;
}

static void show_next_page(TsWindow *window)
{
    GtkListBox *passes = ts_driver_find(ts_driver_find(window, TS_TYPE_GALLERY), GTK_TYPE_LIST_BOX);
    int shown = gtk_list_box_row_get_index(gtk_list_box_get_selected_row(passes));
    gtk_list_box_select_row(passes, gtk_list_box_get_row_at_index(passes, shown + 1));
    ts_driver_await_frame(window);
    TS_WAIT_UNTIL(figures_are_painted(window));
}

static void time_gallery(TsWindow *window)
{
    g_print("Turning to a page of the gallery, until its last picture\n");
    ts_driver_settle(window);
    TS_WAIT_UNTIL(figures_are_painted(window));
    for (const TsPass *const *pass = ts_passes + 1; *pass; pass++) {
        g_autoptr(GString) row = g_string_new(NULL);
        time_work(window, &(Work){.run = show_next_page}, row);
        g_print("  %-16s%s\n", (*pass)->id, row->str);
    }
}

int main(int argc, char **argv)
{
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    g_setenv("GTK_A11Y", "none", TRUE);
    if (argc > 1 && !ts_pass_find(argv[1])) {
        show_first_frame(argv[1]);
        return EXIT_SUCCESS;
    }
    if (argc == 1)
        time_first_frames(argv[0]);

    TsApplication *application = ts_driver_start();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    TsWindow *window = ts_window_new(application);
    gtk_window_present(GTK_WINDOW(window));
    g_main_context_set_poll_func(NULL, timed_poll);

    time_function_work(window, argc == 1 ? ts_passes[0] : ts_pass_find(argv[1]));
    time_module_work(window);
    close_file(window, NULL);
    time_gallery(window);
    g_print("At %d and at %d operations, median of %d moves\n", SMALL, HUGE_SIZE, N_MOVES);
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        if (argc == 1 || *pass == ts_pass_find(argv[1]))
            time_pass(window, *pass);
    gtk_window_destroy(GTK_WINDOW(window));
    ts_driver_stop(application);
    return EXIT_SUCCESS;
}
