/* Times tilescope-cli as a whole process, in turns with the tool that people would use instead.
 * Usage: bench-cli PATH-OF-TILESCOPE-CLI [SEED]. docs/performance.md has the method and figures. */
#include "app/common/tools.h"
#include "core/passes/pass.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_TURNS 21
#define INPUT "input"

static const guint sizes[] = {100, 10000, 100000};

typedef struct {
    double milliseconds, megabytes;
    gboolean succeeded;
} Cost;

static Cost run_once(const char *command)
{
    g_auto(GStrv) argv = NULL;
    GPid child = 0;
    gint64 start = g_get_monotonic_time();
    if (!g_shell_parse_argv(command, NULL, &argv, NULL) ||
        !g_spawn_async(NULL, argv, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                           G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL |
                           G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                       NULL, NULL, &child, NULL))
        return (Cost){0};
    int status = 0;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    return (Cost){(double)(g_get_monotonic_time() - start) / 1e3, (double)usage.ru_maxrss / 1024,
                  status == 0};
}

static Cost run_on_input(const char *command)
{
    lseek(STDIN_FILENO, 0, SEEK_SET);
    return run_once(command);
}

static int compare_times(const void *a, const void *b)
{
    double difference = ((const Cost *)a)->milliseconds - ((const Cost *)b)->milliseconds;
    return (difference > 0) - (difference < 0);
}

/* Runs one or two commands in turns, and gives the median run of each. */
static void race(const char *const *commands, guint n_commands, guint size, Cost *medians)
{
    Cost costs[2][MOST_TURNS];
    guint turns = size < 1000 ? MOST_TURNS : 3;
    for (guint turn = 0; turn < turns; turn++) {
        for (guint i = 0; i < n_commands; i++)
            costs[i][turn] = run_on_input(commands[i]);
    }
    for (guint i = 0; i < n_commands; i++) {
        qsort(costs[i], turns, sizeof(Cost), compare_times);
        medians[i] = costs[i][turns / 2];
    }
}

/* In a process of its own, because children inherit this one's peak of memory. */
static void write_input(const TsPass *pass, guint seed, guint size)
{
    pid_t child = fork();
    if (child == 0)
        _exit(!g_file_set_contents(INPUT, ts_pass_generate_for_tool(pass, seed, size), -1, NULL));
    waitpid(child, NULL, 0);
    if (!freopen(INPUT, "r", stdin))
        g_error("Could not write the input");
}

static void write_accepted_input(const char *cli, const TsPass *pass, guint seed, guint size)
{
    g_autofree char *command = g_strdup_printf("%s run -r llvm22 -p %s " INPUT, cli, pass->id);
    for (guint tries = 0; tries < 20; tries++) {
        write_input(pass, seed + tries, size);
        if (run_on_input(command).succeeded)
            return;
    }
}

static void print_race(const char *job, guint size, const char *ours, const char *theirs)
{
    Cost costs[2] = {0};
    race((const char *[]){ours, theirs}, theirs ? 2 : 1, size, costs);
    g_print("%-10s %7u %9.1f ms %5.0f MB", job, size, costs[0].milliseconds, costs[0].megabytes);
    if (costs[0].succeeded && costs[1].succeeded)
        g_print(" %9.1f ms %5.0f MB %6.1fx %6.1fx", costs[1].milliseconds, costs[1].megabytes,
                costs[1].milliseconds / costs[0].milliseconds,
                costs[1].megabytes / costs[0].megabytes);
    g_print("\n");
}

static void bench_run(const char *cli, const TsPass *pass, guint seed)
{
    g_autofree char *tool = ts_tool_find(pass->reference.tool, NULL);
    g_autofree char *arguments = g_strjoinv(" ", (char **)pass->reference.arguments);
    g_autofree char *theirs = tool ? g_strdup_printf("'%s' %s", tool, arguments) : NULL;
    g_autofree char *ours = g_strdup_printf("%s run -r llvm22 -p %s " INPUT, cli, pass->id);
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        write_accepted_input(cli, pass, seed, sizes[i]);
        print_race(pass->id, sizes[i], ours, theirs);
    }
}

static void bench_graph(const char *cli, guint seed)
{
    g_autofree char *opt = ts_tool_find("opt", NULL);
    g_autofree char *theirs =
        opt ? g_strdup_printf("sh -c '\"%s\" -passes=dot-cfg -disable-output && dot -Tsvg .*.dot'",
                              opt)
            : NULL;
    g_autofree char *ours = g_strdup_printf("%s export " INPUT " --view cfg -o out.svg", cli);
    for (guint i = 0; i < 2; i++) {
        write_input(ts_pass_find("amdgpu"), seed, sizes[i]);
        print_race("cfg as svg", sizes[i], ours, theirs);
    }
}

static void bench_features(const char *cli, const TsPass *pass, guint seed)
{
    static const guint feature_sizes[] = {20, 200, 2000, 100000};
    static const struct {
        const char *arguments;
        guint largest;
    } features[] = {
        {"run", 100000},
        {"run --rules improved", 100000},
        {"steps", 100000},
        {"steps --json", 2000},
        {"compare", 100000},
        {"export -o out.svg", 100000},
        {"export -o out.png", 2000},
        {"export -o out.dot", 100000},
        {"export -o out.svg --view ranges", 2000},
        {"export -o out.pdf --step key", 200},
        {"export -o out.pdf --worksheet", 200},
        {"export -o out.html", 200},
    };
    double times[G_N_ELEMENTS(features)][G_N_ELEMENTS(feature_sizes)] = {0};
    for (guint column = 0; column < G_N_ELEMENTS(feature_sizes); column++) {
        write_accepted_input(cli, pass, seed, feature_sizes[column]);
        for (guint row = 0; row < G_N_ELEMENTS(features); row++) {
            g_autofree char *command =
                g_strdup_printf("%s %s -p %s " INPUT, cli, features[row].arguments, pass->id);
            Cost cost =
                feature_sizes[column] <= features[row].largest ? run_on_input(command) : (Cost){0};
            times[row][column] = cost.succeeded ? cost.milliseconds : 0;
        }
    }

    g_print("\n%-32s", pass->id);
    for (guint column = 0; column < G_N_ELEMENTS(feature_sizes); column++)
        g_print(" %7u ops", feature_sizes[column]);
    for (guint row = 0; row < G_N_ELEMENTS(features); row++) {
        g_print("\n%-32s", features[row].arguments);
        for (guint column = 0; column < G_N_ELEMENTS(feature_sizes); column++)
            g_print(times[row][column] > 0 ? " %8.0f ms" : "           -", times[row][column]);
    }
    g_print("\n");
}

static void remove_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_unlink(name);
    g_rmdir(path);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        g_printerr("Usage: bench-cli PATH-OF-TILESCOPE-CLI [SEED]\n");
        return EXIT_FAILURE;
    }
    g_autofree char *path = g_canonicalize_filename(argv[1], NULL);
    g_autofree char *cli = g_shell_quote(path);
    guint seed = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 1;
    g_autofree char *scratch = g_dir_make_tmp("tilescope-bench-XXXXXX", NULL);
    if (!scratch || g_chdir(scratch) != 0)
        g_error("Could not make a scratch folder");

    g_print("%-10s %7s %21s %21s %7s %7s\n", "", "ops", "Tilescope", "LLVM", "time", "memory");
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        bench_run(cli, *pass, seed);
    bench_graph(cli, seed);
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        bench_features(cli, *pass, seed);
    remove_folder(scratch);
    return EXIT_SUCCESS;
}
