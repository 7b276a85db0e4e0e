/* Times the window: its first frame beside an empty libadwaita window's, and a step and a jump in
 * a small function and a huge one. It needs a display. Given the id of a pass, it times only that.
 */
#include "app/window/tests/driver.h"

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

static void time_pass(TsWindow *window, const TsPass *pass)
{
    const guint sizes[] = {SMALL, HUGE_SIZE};
    Cost step[2], jump[2];
    for (guint i = 0; i < 2; i++) {
        g_autofree char *text = pass->generate(1, sizes[i]);
        TsRequest request = {.pass = (char *)pass->id};
        ts_driver_activate(window, "win.close-file");
        ts_driver_settle(window);
        ts_window_set_request(window, &request, FALSE);
        ts_driver_open_text(window, pass->id, text);
        step[i] = time_moves(window, FALSE);
        jump[i] = time_moves(window, TRUE);
    }
    print_costs(pass, "step", step);
    print_costs(pass, "jump", jump);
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
    g_print("At %d and at %d operations, median of %d moves\n", SMALL, HUGE_SIZE, N_MOVES);
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        if (argc == 1 || *pass == ts_pass_find(argv[1]))
            time_pass(window, *pass);
    gtk_window_destroy(GTK_WINDOW(window));
    ts_driver_stop(application);
    return EXIT_SUCCESS;
}
