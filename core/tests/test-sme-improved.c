/* What the improved rules promise: every function is allocated rightly, never at a higher cost
 * than LLVM's, and with no more moves than it takes. */
#include "core/passes/sme/cost.h"
#include "core/passes/sme/generate.h"
#include "core/tests/support.h"

#define NO_RESULT (-1)

static TsSmePrice price_under(const char *text, TsRules rules)
{
    g_autoptr(TsModule) module = ts_test_read(text);
    g_autoptr(TsRun) run =
        ts_run_new(g_ptr_array_index(module->functions, 0), &(TsOptions){.rules = rules}, FALSE);
    if (rules == TS_RULES_IMPROVED)
        g_assert_cmpint(run->outcome, ==, TS_OUTCOME_RIGHT);
    return run->outcome == TS_OUTCOME_RIGHT ? ts_sme_price(run->function)
                                            : (TsSmePrice){.cost = NO_RESULT};
}

static void test_cheaper_than_llvm(void)
{
    gint64 our_total = 0, their_total = 0;
    for (guint seed = 0; seed < 300; seed++) {
        g_autofree char *text = ts_sme_generate(seed, 20 << seed % 4);
        gint64 ours = price_under(text, TS_RULES_IMPROVED).cost;
        gint64 theirs = price_under(text, TS_RULES_LLVM22).cost;
        if (theirs != NO_RESULT) {
            g_assert_cmpint(ours, <=, theirs);
            our_total += ours;
            their_total += theirs;
        }
    }
    g_test_message("cost %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT, our_total, their_total);
    g_assert_cmpint(2 * our_total, <, their_total);
}

static GString *print_improved(const TsFunction *function, gboolean recording)
{
    g_autoptr(TsRun) run =
        ts_run_new(function, &(TsOptions){.rules = TS_RULES_IMPROVED}, recording);
    GString *text = g_string_new("");
    function->module->format->print(run->function, text);
    return text;
}

/* A silent run keeps the copy that it tried the rules on, and skips prices only steps show. */
static void test_same_with_steps(void)
{
    for (guint seed = 0; seed < 40; seed++) {
        g_autofree char *text = ts_sme_generate(seed, 100 << seed % 4);
        g_autoptr(TsModule) module = ts_test_read(text);
        g_autoptr(GString) silent = print_improved(module->functions->pdata[0], FALSE);
        g_autoptr(GString) recorded = print_improved(module->functions->pdata[0], TRUE);
        g_assert_cmpstr(silent->str, ==, recorded->str);
    }
}

#define MAX_CARRIED 12

/* A loop whose tile i, of lanes[i] units, is passed on as tile `sources[i]` was. */
typedef struct {
    guint n;
    guint lanes[MAX_CARRIED], sources[MAX_CARRIED];
    gboolean has_unknown_branch;
} Shuffle;

static void append_target(GString *text, const Shuffle *shuffle, gboolean again)
{
    g_string_append(text, "^loop(");
    for (guint i = 0; i < shuffle->n; i++)
        g_string_append_printf(text, "%s%%%s%u", i ? ", " : "", again ? "a" : "t",
                               again ? shuffle->sources[i] : i);
    for (guint i = 0; i < shuffle->n; i++)
        g_string_append_printf(text, "%s!t%u", i ? ", " : " : ", shuffle->lanes[i]);
    g_string_append(text, ")");
}

static char *write_shuffle(const Shuffle *shuffle)
{
    GString *text = g_string_new("");
    for (guint lanes = 1; lanes <= 16; lanes *= 2)
        g_string_append_printf(text, "!t%u = vector<[%u]x[%u]xi%u>\n!m%u = memref<?x?xi%u>\n",
                               lanes, lanes, lanes, 128 / lanes, lanes, 128 / lanes);
    g_string_append(text, "func.func @f(%m1: !m1, %m2: !m2, %m4: !m4, %m8: !m8, %m16: !m16, "
                          "%i: index, %go: i1) {\n");
    for (guint i = 0; i < shuffle->n; i++)
        g_string_append_printf(text, "%%t%u = arm_sme.tile_load %%m%u[%%i, %%i] : !m%u, !t%u\n", i,
                               shuffle->lanes[i], shuffle->lanes[i], shuffle->lanes[i]);
    g_string_append(text, "cf.br ");
    append_target(text, shuffle, FALSE);
    for (guint i = 0; i < shuffle->n; i++)
        g_string_append_printf(text, "%s%%a%u: !t%u", i ? ", " : "\n^loop(", i, shuffle->lanes[i]);
    g_string_append(text, "):\n");
    for (guint i = 0; i < shuffle->n; i++)
        g_string_append_printf(text, "arm_sme.tile_store %%a%u, %%m%u[%%i, %%i] : !m%u, !t%u\n", i,
                               shuffle->lanes[i], shuffle->lanes[i], shuffle->lanes[i]);
    g_string_append(text, shuffle->has_unknown_branch ? "my.branch %go, " : "cf.cond_br %go, ");
    append_target(text, shuffle, TRUE);
    g_string_append(text, ", ^exit\n^exit:\n");
    if (shuffle->has_unknown_branch) /* Then no move before the branch may overwrite %a0. */
        g_string_append_printf(text, "arm_sme.tile_store %%a0, %%m%u[%%i, %%i] : !m%u, !t%u\n",
                               shuffle->lanes[0], shuffle->lanes[0], shuffle->lanes[0]);
    g_string_append(text, "return\n}\n");
    return g_string_free(text, FALSE);
}

static guint moves_of(const Shuffle *shuffle)
{
    g_autofree char *text = write_shuffle(shuffle);
    return price_under(text, TS_RULES_IMPROVED).moves;
}

static void test_fewest_moves(void)
{
    g_assert_cmpuint(moves_of(&(Shuffle){2, {4, 4}, {0, 1}, FALSE}), ==, 0);
    g_assert_cmpuint(moves_of(&(Shuffle){3, {4, 4, 4}, {1, 2, 2}, FALSE}), ==, 2);
    g_assert_cmpuint(moves_of(&(Shuffle){3, {4, 4, 4}, {0, 0, 1}, FALSE}), ==, 2);
    g_assert_cmpuint(moves_of(&(Shuffle){2, {8, 8}, {1, 0}, FALSE}), ==, 3);
    g_assert_cmpuint(moves_of(&(Shuffle){6, {4, 4, 4, 4, 4, 4}, {1, 2, 3, 4, 5, 0}, FALSE}), ==, 7);
}

/* price_under() has the checker judge each of them. */
static void test_any_shuffle(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 300; round++) {
        Shuffle shuffle = {.n = 2 + round % (MAX_CARRIED - 1)};
        for (guint i = 0; i < shuffle.n; i++)
            shuffle.lanes[i] = 1U << (round % 3 + g_rand_int(random) % 3);
        for (guint i = 0; i < shuffle.n; i++) {
            do
                shuffle.sources[i] = g_rand_int(random) % shuffle.n;
            while (shuffle.lanes[shuffle.sources[i]] != shuffle.lanes[i]);
        }
        g_assert_cmpuint(moves_of(&shuffle), <=, shuffle.n + shuffle.n / 2);
        shuffle.has_unknown_branch = TRUE;
        g_assert_cmpuint(moves_of(&shuffle), <=, 2 * shuffle.n);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sme/improved/cheaper-than-llvm", test_cheaper_than_llvm);
    g_test_add_func("/sme/improved/same-with-steps", test_same_with_steps);
    g_test_add_func("/sme/improved/fewest-moves", test_fewest_moves);
    g_test_add_func("/sme/improved/any-shuffle", test_any_shuffle);
    return g_test_run();
}
