/* Times tilescope-cli as a whole process, in turns with the tool that people would use instead.
 * See --help for its usage, and docs/performance.md for the method and figures. */
#include "app/bench/shapes.h"
#include "app/common/tools.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_TURNS 21
#define INPUT "input"
/* Each awkward shape is timed at its own size and at this multiple. */
#define GROWTH 10

static const guint sizes[] = {100, 10000, 100000};

typedef struct {
    const char *cli; /* Quoted for a shell. */
    guint seed;
    int scale; /* Of the awkward shapes. */
    gboolean keeps_shapes;
} Bench;

typedef struct {
    double milliseconds, cpu_milliseconds, megabytes;
    gboolean succeeded;
} Cost;

static double in_milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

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
    return (Cost){(double)(g_get_monotonic_time() - start) / 1e3,
                  in_milliseconds(usage.ru_utime) + in_milliseconds(usage.ru_stime),
                  (double)usage.ru_maxrss / 1024, status == 0};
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

/* In a process of its own, because children inherit this one's peak of memory. Without a shape, it
 * takes the pass's generator. */
static void write_input(const TsPass *pass, const TsShape *shape, guint seed, guint size)
{
    pid_t child = fork();
    if (child == 0) {
        g_autofree char *text = shape ? ts_shape_generate(shape, pass, size, seed)
                                      : ts_pass_generate_for_tool(pass, seed, size);
        _exit(!g_file_set_contents(INPUT, text, -1, NULL));
    }
    waitpid(child, NULL, 0);
    if (!freopen(INPUT, "r", stdin))
        g_error("Could not write the input");
}

/* All zero if the command fails. */
static Cost run_cli(const Bench *bench, const TsPass *pass, const char *arguments)
{
    g_autofree char *command =
        g_strdup_printf("%s %s -p %s " INPUT, bench->cli, arguments, pass->id);
    Cost cost = run_on_input(command);
    return cost.succeeded ? cost : (Cost){0};
}

static void write_accepted_input(const Bench *bench, const TsPass *pass, guint size)
{
    for (guint tries = 0; tries < 20; tries++) {
        write_input(pass, NULL, bench->seed + tries, size);
        if (run_cli(bench, pass, "run -r llvm22").succeeded)
            return;
    }
}

/* Beside LLVM's tools */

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

static void race_pass(const Bench *bench, const TsPass *pass)
{
    g_autofree char *tool = ts_tool_find(pass->reference.tool, NULL);
    g_autofree char *arguments = g_strjoinv(" ", (char **)pass->reference.arguments);
    g_autofree char *theirs = tool ? g_strdup_printf("'%s' %s", tool, arguments) : NULL;
    g_autofree char *ours = g_strdup_printf("%s run -r llvm22 -p %s " INPUT, bench->cli, pass->id);
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        write_accepted_input(bench, pass, sizes[i]);
        print_race(pass->id, sizes[i], ours, theirs);
    }
}

static void race_graph(const Bench *bench)
{
    g_autofree char *opt = ts_tool_find("opt", NULL);
    g_autofree char *theirs =
        opt ? g_strdup_printf("sh -c '\"%s\" -passes=dot-cfg -disable-output && dot -Tsvg .*.dot'",
                              opt)
            : NULL;
    g_autofree char *ours =
        g_strdup_printf("%s export " INPUT " --view cfg -o out.svg", bench->cli);
    for (guint i = 0; i < 2; i++) {
        write_input(ts_pass_find("amdgpu"), NULL, bench->seed, sizes[i]);
        print_race("cfg as svg", sizes[i], ours, theirs);
    }
}

static void print_races(const Bench *bench)
{
    g_print("%-10s %7s %21s %21s %7s %7s\n", "", "ops", "Tilescope", "LLVM", "time", "memory");
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        race_pass(bench, *pass);
    race_graph(bench);
}

/* Features */

static void time_features(const Bench *bench, const TsPass *pass)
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
        write_accepted_input(bench, pass, feature_sizes[column]);
        for (guint row = 0; row < G_N_ELEMENTS(features); row++)
            if (feature_sizes[column] <= features[row].largest)
                times[row][column] = run_cli(bench, pass, features[row].arguments).milliseconds;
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

static void print_features(const Bench *bench)
{
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        time_features(bench, *pass);
}

/* Awkward shapes */

static const char *const shape_commands[] = {"run", "run --rules improved", "steps",
                                             "export -o out.svg"};

static void time_shape(const Bench *bench, const TsPass *pass, const TsShape *shape)
{
    const guint counts[] = {shape->n * bench->scale, shape->n * bench->scale * GROWTH};
    double times[G_N_ELEMENTS(shape_commands)][G_N_ELEMENTS(counts)];
    for (guint size = 0; size < G_N_ELEMENTS(counts); size++) {
        write_input(pass, shape, bench->seed, counts[size]);
        for (guint i = 0; i < G_N_ELEMENTS(shape_commands); i++)
            times[i][size] = run_cli(bench, pass, shape_commands[i]).cpu_milliseconds;
        g_autofree char *name = g_strdup_printf("%s-%s-%u", pass->id, shape->id, counts[size]);
        if (bench->keeps_shapes)
            g_rename(INPUT, name);
    }
    g_print("%-9s %-11s %6u", pass->id, shape->id, counts[0]);
    for (guint i = 0; i < G_N_ELEMENTS(shape_commands); i++) {
        if (times[i][0] > 0 && times[i][1] > 0)
            g_print(" %8.0f %6.0f %5.1fx", times[i][0], times[i][1], times[i][1] / times[i][0]);
        else
            g_print(" %22s", "failed");
    }
    g_print("\n");
}

static void print_shapes(const Bench *bench)
{
    g_print("\nMilliseconds of processor time at n and at %u n, and their ratio\n%28s", GROWTH,
            "n");
    for (guint i = 0; i < G_N_ELEMENTS(shape_commands); i++)
        g_print(" %22s", shape_commands[i]);
    g_print("\n");
    for (const TsPass *const *pass = ts_passes; *pass; pass++)
        for (const TsShape *shape = ts_shapes; shape->id; shape++)
            time_shape(bench, *pass, shape);
}

/* The program */

static void remove_folder(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_unlink(name);
    g_rmdir(path);
}

int main(int argc, char **argv)
{
    Bench bench = {.scale = 1};
    gboolean races = FALSE, features = FALSE, shapes = FALSE;
    const GOptionEntry entries[] = {
        {"llvm", 0, 0, G_OPTION_ARG_NONE, &races, "Time each pass beside LLVM's tool", NULL},
        {"features", 0, 0, G_OPTION_ARG_NONE, &features, "Time each command and export", NULL},
        {"shapes", 0, 0, G_OPTION_ARG_NONE, &shapes, "Time inputs of awkward shapes", NULL},
        {"scale", 0, 0, G_OPTION_ARG_INT, &bench.scale, "Make those N times as large", "N"},
        {"keep", 0, 0, G_OPTION_ARG_NONE, &bench.keeps_shapes, "Keep them, and say where", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("PATH-OF-TILESCOPE-CLI [SEED]");
    g_option_context_set_summary(context, "Prints the tables that are named, or else all three.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 2 || bench.scale < 1) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        g_printerr("%s", help);
        return EXIT_FAILURE;
    }
    g_autofree char *path = g_canonicalize_filename(argv[1], NULL);
    g_autofree char *cli = g_shell_quote(path);
    bench.cli = cli;
    bench.seed = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 1;
    g_autofree char *scratch = g_dir_make_tmp("tilescope-bench-XXXXXX", NULL);
    if (!scratch || g_chdir(scratch) != 0)
        g_error("Could not make a scratch folder");

    gboolean all = !races && !features && !shapes;
    if (all || races)
        print_races(&bench);
    if (all || features)
        print_features(&bench);
    if (all || shapes)
        print_shapes(&bench);
    if (bench.keeps_shapes)
        g_print("The inputs are in %s\n", scratch);
    else
        remove_folder(scratch);
    return EXIT_SUCCESS;
}
