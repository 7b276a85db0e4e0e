#include "core/trace/facts.h"
#include "core/trace/lifetimes.h"
#include "core/trace/sort.h"
#include "core/trace/words.h"

#define N_STEPS 40
#define N_OWNERS 3
#define N_MEMBERS 30

static void check_index(GRand *random, guint length)
{
    g_autofree TsLifetime *lifetimes = g_new(TsLifetime, length + 1);
    for (guint i = 0; i < length; i++) {
        guint begin = g_rand_int(random) % N_STEPS;
        guint end = g_rand_boolean(random) ? TS_FOREVER : begin + g_rand_int(random) % N_STEPS;
        lifetimes[i] = (TsLifetime){begin, end};
    }
    g_autoptr(TsLifetimes) index = ts_lifetimes_new(lifetimes, length);
    for (guint step = 0; step < N_STEPS; step += 7) {
        guint count = 0;
        for (guint i = 0; i < length; i++) {
            g_assert_cmpuint(ts_lifetimes_count(index, step, i), ==, count);
            if (ts_lifetime_holds(lifetimes[i], step))
                g_assert_cmpuint(ts_lifetimes_select(index, step, count++), ==, i);
        }
        g_assert_cmpuint(ts_lifetimes_count(index, step, G_MAXUINT), ==, count);
        g_assert_cmpuint(ts_lifetimes_select(index, step, count), ==, length);
    }
}

static void test_lifetimes(void)
{
    static const guint lengths[] = {0, 1, 15, 16, 17, 255, 256, 257, 4096, 5000};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < G_N_ELEMENTS(lengths); i++)
        check_index(random, lengths[i]);
}

/* Each owner's members are also kept the plain way, as a set of bits for every step. */
static void test_many_facts(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    TsFacts *facts = ts_facts_new();
    guint32 members[N_STEPS][N_OWNERS];
    guint32 now[N_OWNERS] = {0};
    for (guint step = 0; step < N_STEPS; step++) {
        for (int n = 0; n < 30; n++) {
            guint owner = g_rand_int(random) % N_OWNERS;
            guint member = g_rand_int(random) % N_MEMBERS;
            guint roll = g_rand_int(random) % 100;
            TsChange change = roll < 2    ? TS_CHANGE_SET
                              : roll < 60 ? TS_CHANGE_ADD
                                          : TS_CHANGE_REMOVE;
            ts_facts_record(facts, change, TS_FACT_MEMBER, TS_NUMBER(owner), TS_NUMBER(member),
                            step);
            now[owner] &= change == TS_CHANGE_SET ? 0 : ~(1U << member);
            now[owner] |= change == TS_CHANGE_REMOVE ? 0 : 1U << member;
        }
        memcpy(members[step], now, sizeof now);
    }
    ts_facts_finish(facts);

    for (guint step = 0; step < N_STEPS; step++) {
        for (guint owner = 0; owner < N_OWNERS; owner++) {
            TsRef values[N_MEMBERS];
            guint count =
                ts_facts_at(facts, TS_FACT_MEMBER, TS_NUMBER(owner), step, values, N_MEMBERS);
            g_assert_cmpuint(count, ==, __builtin_popcount(members[step][owner]));
            for (guint i = 0; i < count; i++)
                g_assert_true(members[step][owner] >> values[i].number & 1);
        }
    }
    ts_facts_free(facts);
}

static void test_single_facts(void)
{
    TsFacts *facts = ts_facts_new();
    TsRef owner = TS_NUMBER(7);
    ts_facts_record(facts, TS_CHANGE_SET, TS_FACT_NOTE, owner, TS_NUMBER(1), 2);
    ts_facts_record(facts, TS_CHANGE_SET, TS_FACT_NOTE, owner, TS_NUMBER(2), 4);
    ts_facts_record(facts, TS_CHANGE_SET, TS_FACT_NOTE, owner, TS_NUMBER(3), 4);
    ts_facts_record(facts, TS_CHANGE_SET, TS_FACT_NUMBER, owner, TS_NUMBER(9), 5);
    ts_facts_record(facts, TS_CHANGE_SET, TS_FACT_NOTE, owner, TS_NOTHING, 6);
    ts_facts_finish(facts);

    static const int expected[] = {0, 0, 1, 1, 3, 3, 0, 0};
    for (guint step = 0; step < G_N_ELEMENTS(expected); step++)
        g_assert_cmpint(ts_fact_at(facts, TS_FACT_NOTE, owner, step).number, ==, expected[step]);
    g_assert_cmpint(ts_fact_at(facts, TS_FACT_NOTE, TS_NUMBER(8), 5).kind, ==, TS_REF_NONE);
    g_assert_cmpuint(ts_facts_of_kind(facts, TS_FACT_NOTE).length, ==, 2);
    ts_facts_free(facts);
}

static void test_sentences(void)
{
    const TsValue value = {.name = ts_text("%\"{1}<b>\xff\x01\"")};
    TsRef numbers[9];
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = TS_NUMBER(i);

    g_autoptr(TsWords) words = ts_words_new(NULL);
    TS_SAY(words, "{1} holds {0}.", TS_VALUE(&value), TS_MASK(0xee));
    TS_SAY(words, "{0}; {1}; {2}; {3}.", TS_LIST(numbers, 0), TS_LIST(numbers, 3),
           TS_LIST(numbers, 9));
    g_assert_cmpstr(words->text->str, ==,
                    "0x00ee holds %\"{1}<b>\xef\xbf\xbd \". none; 0, 1 and 2; 0, 1, 2, 3, 4 and 4 "
                    "others; {3}.");
    g_assert_cmpuint(words->marks->len, ==, 1);

    ts_words_shorten(words, 16);
    g_assert_cmpstr(words->text->str, ==, "0x00ee holds %\"…");
    g_assert_cmpuint(g_array_index(words->marks, TsMark, 0).end, ==, 15);
}

static guint64 key_of_pair(gconstpointer pair)
{
    return ((const TsSortKey *)pair)->key;
}

static int compare_pairs(gconstpointer a, gconstpointer b)
{
    return (key_of_pair(a) > key_of_pair(b)) - (key_of_pair(a) < key_of_pair(b));
}

/* GLib's sort is stable too. The masks leave an even and an odd number of bytes to sort by. */
static void test_sort(void)
{
    static const guint64 masks[] = {0, 0x3, 0x0300000000000101, 0x8000000000000001, G_MAXUINT64};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint round = 0; round < 60; round++) {
        g_autoptr(GArray) ours = g_array_new(FALSE, FALSE, sizeof(TsSortKey));
        for (guint i = 0; i < round * round / 4; i++) {
            guint64 high = g_rand_int(random);
            TsSortKey pair = {(high << 32 | g_rand_int(random)) & masks[round % 5], i};
            g_array_append_val(ours, pair);
        }
        g_autoptr(GArray) theirs = g_array_copy(ours);
        ts_sort_array(ours, key_of_pair);
        g_array_sort(theirs, compare_pairs);
        for (guint i = 0; i < ours->len; i++)
            g_assert_cmpuint(g_array_index(ours, TsSortKey, i).index, ==,
                             g_array_index(theirs, TsSortKey, i).index);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trace/lifetimes", test_lifetimes);
    g_test_add_func("/trace/sort", test_sort);
    g_test_add_func("/trace/many-facts", test_many_facts);
    g_test_add_func("/trace/single-facts", test_single_facts);
    g_test_add_func("/trace/sentences", test_sentences);
    return g_test_run();
}
