#include "app/draw/views/motion.h"

struct TsMotion {
    GHashTable *arrivals; /* From a step to the placements that operations move to in it. */
    TsFactSlice markers;
    guint32 *marker_numbers;
};

/* The list under `step`, which is made if there is none. */
static GPtrArray *list_for_step(GHashTable *lists, guint step)
{
    GPtrArray *list = g_hash_table_lookup(lists, GUINT_TO_POINTER(step));
    if (!list)
        g_hash_table_insert(lists, GUINT_TO_POINTER(step), list = g_ptr_array_new());
    return list;
}

static GHashTable *lists_by_step_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
}

static int compare_beginnings(gconstpointer a, gconstpointer b)
{
    return (int)(*(const TsFact *const *)a)->lifetime.begin -
           (int)(*(const TsFact *const *)b)->lifetime.begin;
}

/* Removes and returns one of the last few markers in `ended` that has the same tag. */
static const TsFact *take_forerunner(GPtrArray *ended, const TsFact *marker)
{
    for (guint i = ended->len; i > 0 && ended->len - i < TS_MAX_MOVES; i--)
        if (ts_ref_equal(((const TsFact *)ended->pdata[i - 1])->value, marker->value))
            return g_ptr_array_remove_index_fast(ended, i - 1);
    return NULL;
}

static void number_markers(TsMotion *motion)
{
    const TsFact *first = motion->markers.items;
    g_autoptr(GPtrArray) markers = g_ptr_array_new();
    for (guint i = 0; i < motion->markers.length; i++)
        g_ptr_array_add(markers, (gpointer)&first[i]);
    g_ptr_array_sort(markers, compare_beginnings);

    g_autoptr(GHashTable) endings = lists_by_step_new();
    motion->marker_numbers = g_new(guint32, markers->len);
    for (guint i = 0; i < markers->len; i++) {
        const TsFact *marker = markers->pdata[i];
        const TsFact *before =
            take_forerunner(list_for_step(endings, marker->lifetime.begin), marker);
        motion->marker_numbers[marker - first] =
            before ? motion->marker_numbers[before - first] : i;
        g_ptr_array_add(list_for_step(endings, marker->lifetime.end), (gpointer)marker);
    }
}

TsMotion *ts_motion_new(const TsRun *run)
{
    TsMotion *motion = g_new0(TsMotion, 1);
    motion->arrivals = lists_by_step_new();
    const GPtrArray *placements = run->function->history->placements;
    for (guint i = 0; i < placements->len; i++) {
        TsPlacement *placement = placements->pdata[i];
        if (placement->earlier && !ts_lifetime_is_empty(placement->lifetime))
            g_ptr_array_add(list_for_step(motion->arrivals, placement->lifetime.begin), placement);
    }
    motion->markers = ts_facts_of_kind(run->facts, TS_FACT_MARKER);
    number_markers(motion);
    return motion;
}

void ts_motion_free(TsMotion *motion)
{
    g_hash_table_unref(motion->arrivals);
    g_free(motion->marker_numbers);
    g_free(motion);
}

guint ts_motion_moves(const TsMotion *motion, guint step, TsMove moves[TS_MAX_MOVES])
{
    const GPtrArray *arrivals = g_hash_table_lookup(motion->arrivals, GUINT_TO_POINTER(step));
    guint n_moves = 0;
    for (guint i = 0; arrivals && i < MIN(arrivals->len, TS_MAX_MOVES); i++) {
        const TsPlacement *to = arrivals->pdata[i], *from = to->earlier;
        while (from && ts_lifetime_is_empty(from->lifetime))
            from = from->earlier;
        if (from)
            moves[n_moves++] = (TsMove){from, to};
    }
    return n_moves;
}

guint ts_motion_marker_number(const TsMotion *motion, const TsFact *marker)
{
    return motion->marker_numbers[marker - motion->markers.items];
}
