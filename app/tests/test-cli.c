/* The command line, as a script would use it. */
#include "app/tests/support.h"

#include <json-glib/json-glib.h>

#define TILE "vector<[4]x[4]xf32>"

static const char accepted[] = "func.func @fine() -> " TILE " {\n"
                               "  %z = arm_sme.zero : " TILE "\n"
                               "  return %z : " TILE "\n"
                               "}\n";

static const char rejected[] =
    "func.func @move(%t: " TILE ", %v: vector<[4]xf32>) -> (" TILE ", " TILE ") {\n"
    "  %u = arm_sme.outerproduct %v, %v acc(%t) : vector<[4]xf32>, vector<[4]xf32>\n"
    "  return %t, %u : " TILE ", " TILE "\n"
    "}\n";

typedef struct {
    int status;
    char *out, *err;
} Outcome;

static void outcome_clear(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* Runs a line of shell in the scratch folder, where `ts` is the program and `in` holds `input`. */
static Outcome shell(const char *input, const char *line)
{
    g_autofree char *path = ts_test_write("in", input);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *script = g_strconcat("ts() { \"$0\" \"$@\"; }; ", line, NULL);
    const char *argv[] = {"/bin/sh", "-c", script,
                          g_test_get_filename(G_TEST_BUILT, "app", "tilescope-cli", NULL), NULL};
    Outcome outcome = {0};
    g_assert_true(g_spawn_sync(folder, (char **)argv, NULL, 0, NULL, NULL, &outcome.out,
                               &outcome.err, &outcome.status, NULL));
    outcome.status = WEXITSTATUS(outcome.status);
    return outcome;
}

typedef struct {
    const char *name, *input, *line;
    int status;
    const char *out, *err; /* Regular expressions. */
} Case;

/* Runs `command` with an old file in its way, then prints that file and lists its folder. */
#define KEEPS_OLD(suffix, command)                                                                 \
    "mkdir d; echo old > d/a." suffix "; " command "; s=$?; cat d/*; ls -A d; chmod u+w d; exit "  \
    "$s"
/* Root may write anywhere, unless it gives that up. */
#define WITHOUT_PRIVILEGE "$([ $(id -u) = 0 ] && echo setpriv --bounding-set=-dac_override) \"$0\" "
/* Hides all fonts but these families. */
#define FONTS(families)                                                                            \
    "mkdir f; for f in " families "; do cp \"$(fc-match -f %{file} \"$f\")\" f; done; "            \
    "echo \"<fontconfig><dir>$PWD/f</dir><cachedir>$PWD/c</cachedir></fontconfig>\" > f.conf; "    \
    "export FONTCONFIG_FILE=$PWD/f.conf; "

static const Case cases[] = {
    {"run", accepted, "ts run in", 0, "zero \\{tile_id = 0 : i32\\}", "^$"},
    {"standard-input", accepted, "ts run - < in", 0, "tile_id", "^$"},
    {"odd-file-name", accepted, "cp in './-ä \xff'; ts run -- '-ä \xff'", 0, "tile_id", "^$"},
    {"rejected", rejected, "ts run in", 1, "^$", "^in:2:\\d+: error: (?s).*--rules improved"},
    {"improved", rejected, "ts run --rules improved in", 0, "copy_tile", "^$"},
    {"steps-of-rejected", rejected, "ts steps in", 0, "The improved rules accept", "^$"},
    {"export-of-rejected", rejected, "ts export in -o a.svg && cat a.svg", 0, "<svg", "^$"},
    {"bad-function", accepted, "ts run --function nowhere in", 2, "^$", "nowhere"},
    {"no-work", "func.func @f() {\n  return // hi\n}\n", "ts run in | cmp - in && ts steps in", 0,
     "0  Nothing to do in @f\n[^\n]*\n$", "^$"},
    {"bad-input", "func.func @f() {\n  return %x : i32\n}\n", "ts run in", 2, "^$",
     "^in:2:10: error: .*\n  return %x : i32\n {9}\\^~\n$"},
    {"too-large", "", "ts run /dev/zero", 2, "^$", "64 MiB"},
    {"missing-file", "", "ts run absent", 2, "^$", "absent"},
    {"no-command", "", "ts", 2, "^$", "Usage"},
    {"help", "", "ts export --help", 0, "--worksheet", "^$"},
    {"bad-switch", accepted, "ts run --set magic=off in", 2, "^$", "magic"},
    {"bad-step", accepted, "ts export in --step 999 -o a.svg", 2, "^$", "999"},
    {"bad-suffix", accepted, "ts export in -o a.gif", 2, "^$", "\\.svg"},
    {"bad-folder", accepted, "ts export in -o absent/a.svg", 2, "^$", "folder does not exist"},
    {"full-output", accepted, "ts run in > /dev/full", 2, "^$", "Could not write.*No space"},
    {"full-output-of-steps", "", "ts generate -p sme --seed 1 --size 3000 | ts steps - > /dev/full",
     2, "^$", "^[^\n]*No space[^\n]*\n$"},
    {"full-device", accepted, "ln -s /dev/full a.svg; ts export in -o a.svg", 2, "^$",
     "a.svg.*not an ordinary file"},
    /* A limit on the size of files stands in for a disk that fills up. */
    {"full-disk", accepted,
     KEEPS_OLD("svg", "(trap '' XFSZ; ulimit -f 1; ts export in -o d/a.svg)"), 2, "^old\na.svg\n$",
     "Could not write.*a.svg"},
    {"read-only-folder", accepted,
     KEEPS_OLD("svg", "chmod a-w d; " WITHOUT_PRIVILEGE "export in -o d/a.svg"), 2,
     "^old\na.svg\n$", "a.svg.: You may not write in its folder\n$"},
    {"read-only-file", accepted,
     KEEPS_OLD("svg", "chmod a-w d/a.svg; " WITHOUT_PRIVILEGE "export in -o d/a.svg"), 2,
     "^old\na.svg\n$", "a.svg.: Permission denied\n$"},
    {"no-fonts-png", accepted, KEEPS_OLD("png", FONTS("") "ts export in -o d/a.png"), 2,
     "^old\na.png\n$", "error: No font is installed"},
    {"no-fonts-pdf", accepted, KEEPS_OLD("pdf", FONTS("") "ts export in -o d/a.pdf"), 2,
     "^old\na.pdf\n$", "error: No font is installed"},
    {"no-fonts-svg", accepted, FONTS("") "ts export in -o a.svg && cat a.svg", 0, "is right",
     "warning: No font is installed"},
    {"no-fonts-graph", accepted, FONTS("") "ts export in --view cfg -o a.svg", 0, "^$", "^$"},
    {"no-mono-font", accepted, FONTS("'Liberation Sans'") "ts export in -o a.png", 0, "^$",
     "warning: The font DejaVu Sans Mono is not"},
    {"no-sans-font", accepted, FONTS("'DejaVu Sans Mono'") "ts export in -o a.png", 0, "^$",
     "warning: The font Liberation Sans is not"},
    {"no-plug-in", accepted, "mkdir d; GVBINDIR=$PWD/d ts export in -o a.svg && cat a.svg", 0,
     "<svg", "^[^\n]*warning: Graphviz[^\n]*\n$"},
    {"no-twin", accepted, "cp \"$0\" alone; ./alone export in -o a.svg", 2, "^$",
     "Could not start .*tilescope-cli-draw.: No such file"},
    {"examples", "", "ts examples | while read name title; do ts steps -e $name || exit; done", 0,
     "Check", "^$"},
    {"generate", "", "ts generate --pass amdgpu --seed 5 | ts run -", 0, "define", "^$"},
    {"generate-from-file", accepted, "ts generate --pass sme in", 2, "^$", "reads no file"},
    {"compare", rejected, "ts compare in", 0,
     "^A .*checked\n.*rejected(?s).*B .*Improved.*they part", "^$"},
    {"compare-export", rejected, "ts compare in -o a.svg && cat a.svg", 0, "Improved", "^$"},
    {"compare-alike", accepted, "ts compare in --with-file in", 0, "same decisions", "^$"},
    {"compare-without-llvm", accepted, "PATH= ts compare --llvm in", 2, "^$", "install"},
};

static void assert_matches(const char *text, const char *pattern)
{
    if (!g_regex_match_simple(pattern, text, 0, 0))
        g_error("Expected /%s/ in:\n%s", pattern, text);
}

static void test_case(gconstpointer data)
{
    const Case *expected = data;
    g_auto(Outcome) outcome = shell(expected->input, expected->line);
    assert_matches(outcome.err, expected->err);
    assert_matches(outcome.out, expected->out);
    g_assert_cmpint(outcome.status, ==, expected->status);
}

static void test_json(void)
{
    g_auto(Outcome) outcome = shell(rejected, "ts steps --json in");
    g_autoptr(JsonNode) root = json_from_string(outcome.out, NULL);
    JsonObject *top = json_node_get_object(root);
    g_assert_cmpint(json_object_get_int_member(top, "version"), ==, 1);
    g_assert_cmpstr(json_object_get_string_member(top, "function"), ==, "move");
    g_assert_cmpstr(json_object_get_string_member(top, "pass"), ==, "sme");
    JsonObject *run = json_array_get_object_element(json_object_get_array_member(top, "runs"), 0);
    g_assert_cmpstr(json_object_get_string_member(run, "outcome"), ==, "rejected");

    JsonArray *steps = json_object_get_array_member(top, "steps");
    guint last = json_array_get_length(steps) - 1;
    JsonObject *step = json_array_get_object_element(steps, last);
    g_assert_cmpint(json_object_get_int_member(step, "number"), ==, last);
    g_assert_true(json_object_get_boolean_member(step, "failure"));
    g_assert_cmpint(json_object_get_int_member(step, "line"), ==, 2);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(step, "values")), >, 0);
}

/* With the language kept at English, a German locale may change nothing in a file. */
static void test_decimal_comma(void)
{
    g_auto(Outcome) locale = shell("", "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
    if (locale.status != 0) {
        g_test_skip("the sources of the locales are not installed");
        return;
    }
    g_auto(Outcome) outcome = shell(
        rejected, "all() { ts steps --json in; for s in svg dot html; do"
                  "  ts export in -o a.$s; cat a.$s; done; }; all > plain;"
                  "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; all | cmp - plain && env printf %.1f 1;"
                  "LANGUAGE=de ts steps in");
    assert_matches(outcome.out, "^1,0(?s).*Die Eingabe");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/cli/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/cli/json", test_json);
    g_test_add_func("/cli/decimal-comma", test_decimal_comma);
    return g_test_run();
}
