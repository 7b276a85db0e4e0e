/* The scan's indexes must change its speed and nothing else. Here it runs beside the plain
 * algorithm, which goes through every list at every start and keeps a range as a set of points. */
#include "core/passes/sme/generate.h"
#include "core/passes/sme/lower.h"
#include "core/passes/sme/phases.h"
#include "core/tests/support.h"

/* Enough for the arrays of a set to be stacked. */
#define N_PIECES 12000
#define PIECES_IN_BLOCK 10

/* Piece i is the points 2i and 2i + 1. */
static TsIntervals *new_piece(TsArena *arena, guint i)
{
    TsIntervals *set = ts_intervals_new(arena, 1);
    set->items[set->length++] = (TsInterval){2 * i, 2 * i + 2, i / PIECES_IN_BLOCK};
    return set;
}

static void assert_flat_set_has(const TsIntervals *set, const gboolean *has)
{
    const TsInterval *interval = set->items;
    for (guint first = 0, end; first < N_PIECES; first = end) {
        end = first + 1;
        if (!has[first])
            continue;
        while (end % PIECES_IN_BLOCK != 0 && has[end])
            end++;
        g_assert_true(ts_intervals_after(set, 2 * end - 1) == interval);
        g_assert_cmpuint(interval->start, ==, 2 * (guint64)first);
        g_assert_cmpuint(interval->end, ==, 2 * (guint64)end);
        interval++;
    }
    g_assert_true(interval == ts_intervals_end(set));
    g_assert_null(ts_intervals_after(set, 2 * N_PIECES));
}

/* Two sets grow by random pieces. They take the same piece only from round `sharing_from` on. */
static void grow_interval_sets(guint sharing_from)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(TsArena) arena = ts_arena_new();
    TsIntervals *sets[2] = {NULL, NULL};
    gboolean has[2][N_PIECES] = {{0}};
    guint first_shared = N_PIECES;
    for (guint round = 0; round < N_PIECES; round++) {
        guint which = round % 2, i = g_rand_int(random) % N_PIECES;
        g_assert_cmpint(ts_intervals_hold(sets[which], 2 * i + 1), ==, has[which][i]);
        if (has[which][i] || (has[!which][i] && round < sharing_from))
            continue;
        sets[which] = ts_intervals_unite(arena, new_piece(arena, i), sets[which]);
        has[which][i] = TRUE;
        first_shared = has[!which][i] ? MIN(first_shared, i) : first_shared;
        if (round % 50 == 0) {
            guint32 point = 2 * N_PIECES;
            g_assert_cmpint(ts_intervals_overlap(sets[0], sets[1], &point), ==,
                            first_shared < N_PIECES);
            g_assert_cmpuint(point, ==, 2 * (guint64)first_shared);
        }
    }
    g_assert_nonnull(sets[0]->below);
    if (first_shared == N_PIECES) {
        sets[0] = ts_intervals_unite(arena, sets[0], sets[1]);
        for (guint i = 0; i < N_PIECES; i++)
            has[0][i] |= has[1][i];
    }
    assert_flat_set_has(ts_intervals_flatten(arena, sets[0]), has[0]);
}

static void test_interval_sets(void)
{
    grow_interval_sets(N_PIECES);
    grow_interval_sets(N_PIECES / 2);
}

typedef struct {
    GPtrArray *active, *parked, *reserved;
    guint32 used;
} PlainScan;

static gboolean share_a_point(const TsRange *a, const TsRange *b)
{
    for (guint32 point = a->start; point < a->end; point++)
        if (ts_intervals_hold(a->intervals, point) && ts_intervals_hold(b->intervals, point))
            return TRUE;
    return FALSE;
}

static void advance(PlainScan *scan, const TsRange *next)
{
    for (guint i = 0; i < scan->reserved->len; i++)
        scan->used ^= ((TsRange *)g_ptr_array_index(scan->reserved, i))->reg->units;
    g_ptr_array_set_size(scan->reserved, 0);

    for (guint i = 0; i < scan->active->len; i++) {
        TsRange *range = g_ptr_array_index(scan->active, i);
        if (ts_intervals_hold(range->intervals, next->start))
            continue;
        scan->used ^= range->reg->units;
        g_ptr_array_add(scan->parked, g_ptr_array_steal_index(scan->active, i--));
    }
    for (guint i = 0; i < scan->parked->len; i++) {
        TsRange *range = g_ptr_array_index(scan->parked, i);
        if (ts_intervals_hold(range->intervals, next->start))
            g_ptr_array_add(scan->active, g_ptr_array_steal_index(scan->parked, i--));
        else if (share_a_point(next, range))
            g_ptr_array_add(scan->reserved, range);
        else
            continue;
        scan->used |= range->reg->units;
    }
}

static void assert_same_list(const GPtrArray *a, const GPtrArray *b)
{
    g_assert_cmpuint(a->len, ==, b->len);
    for (guint i = 0; i < a->len; i++)
        g_assert_true(g_ptr_array_index(a, i) == g_ptr_array_index(b, i));
}

/* Any choice will do, as long as both scans are told of it. */
static void choose_at_random(TsScan *scan, PlainScan *plain, GRand *random)
{
    guint width = ts_sme_width(scan->current);
    TsRange *victim = ts_scan_candidate(scan, g_rand_int(random) % 16);
    if (victim) {
        plain->used ^= victim->reg->units;
        g_ptr_array_remove(plain->active, victim);
        g_ptr_array_remove(plain->parked, victim);
        g_ptr_array_remove(plain->reserved, victim);
        ts_scan_spill(scan, victim);
    }
    const TsRegister *tile = ts_za_lowest_free(width, scan->used);
    if (tile) {
        plain->used |= tile->units;
        g_ptr_array_add(plain->active, scan->current);
        ts_scan_take(scan, tile);
    } else {
        ts_scan_spill(scan, scan->current);
    }
}

static guint n_reservations;

static void scan_both_ways(TsRun *run)
{
    g_assert_true(ts_sme_lower(run, &ts_sme_role_branch));
    ts_sme_split_edges(run, FALSE);
    ts_sme_insert_copies(run);
    g_autoptr(TsRanges) ranges = ts_sme_find_ranges(run, TS_RANGES_AS_MLIR);
    ts_sme_merge_ranges(ranges);
    ts_ranges_finish(ranges);

    g_autoptr(GRand) random = g_rand_new_with_seed(ranges->points->len);
    g_autoptr(GPtrArray) active = g_ptr_array_new();
    g_autoptr(GPtrArray) parked = g_ptr_array_new();
    g_autoptr(GPtrArray) reserved = g_ptr_array_new();
    PlainScan plain = {active, parked, reserved, 0};
    g_autoptr(TsScan) scan = ts_scan_new(ranges, TS_SCAN_RELEASE_FLIPS, TS_ZA_FIRST_SLOT);
    for (TsRange *range; (range = ts_scan_next(scan));) {
        advance(&plain, range);
        g_assert_cmphex(scan->used, ==, plain.used);
        assert_same_list(scan->active, plain.active);
        assert_same_list(scan->reserved, plain.reserved);
        n_reservations += reserved->len;
        choose_at_random(scan, &plain, random);
    }
}

static void check_nothing(G_GNUC_UNUSED TsRun *run, G_GNUC_UNUSED const TsSnapshot *input,
                          G_GNUC_UNUSED const TsFunction *result)
{
}

static void test_same_as_plain_scan(void)
{
    const TsPass pass = {.transform = scan_both_ways, .check = check_nothing};
    for (guint seed = 0; seed < 200; seed++) {
        g_autofree char *text = ts_sme_generate(seed, 40 << seed % 4);
        g_autoptr(TsModule) module = ts_test_read(text);
        TsFunction *function = ts_function_clone(g_ptr_array_index(module->functions, 0));
        ts_run_free(ts_run_new_take(function, &pass, &(TsOptions){0}, FALSE));
    }
    g_assert_cmpuint(n_reservations, >, 20);
}

/* n tiles that are all live through n blocks. */
static const char *failure_of_procession(guint n)
{
    g_autoptr(GString) text = g_string_new("!t = vector<[4]x[4]xf32>\nfunc.func @f() {\n");
    for (guint i = 0; i < n; i++)
        g_string_append_printf(text, "%%t%u = arm_sme.zero : !t\n", i);
    for (guint i = 0; i < n; i++)
        g_string_append_printf(text, "cf.br ^b%u\n^b%u:\n", i, i);
    for (guint i = 0; i < n; i++)
        g_string_append_printf(text, "\"test.use\"(%%t%u) : (!t) -> ()\n", i);
    g_autoptr(TsModule) module = ts_test_read(g_string_append(text, "return\n}\n")->str);
    g_autoptr(TsRun) run = ts_run_new(module->functions->pdata[0], &(TsOptions){0}, FALSE);
    return run->failure ? run->failure->reason->id : NULL;
}

static void test_limit(void)
{
    g_assert_cmpstr(failure_of_procession(100), ==, NULL);
    g_assert_cmpstr(failure_of_procession(20000), ==, "ranges-too-large");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scan/interval-sets", test_interval_sets);
    g_test_add_func("/scan/same-as-plain-scan", test_same_as_plain_scan);
    g_test_add_func("/scan/limit", test_limit);
    return g_test_run();
}
