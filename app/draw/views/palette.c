/* Colours are handed out like registers: a scan over the families of values, in text order. */
#include "app/draw/views/palette.h"

#include "core/trace/sort.h"

typedef struct {
    guint32 family;
    guint32 first, last; /* Placements. */
} Extent;

static guint32 find_family(guint32 *families, guint32 id)
{
    while (families[id] != id)
        id = families[id] = families[families[id]];
    return id;
}

static void unite_families(guint32 *families, TsFactSlice ties)
{
    for (const TsFact *tie = ties.items; tie < ties.items + ties.length; tie++) {
        guint32 other = find_family(families, tie->value.value->id);
        families[find_family(families, tie->owner.value->id)] = other;
    }
}

guint32 *ts_value_families(const TsRun *run, gboolean kin_too)
{
    guint n_values = run->function->values->len;
    guint32 *families = g_new(guint32, n_values);
    for (guint id = 0; id < n_values; id++)
        families[id] = id;
    unite_families(families, ts_facts_of_kind(run->facts, TS_FACT_JOINED));
    if (kin_too)
        unite_families(families, ts_facts_of_kind(run->facts, TS_FACT_KIN));
    for (guint id = 0; id < n_values; id++)
        families[id] = find_family(families, id);
    return families;
}

static guint64 start_of(gconstpointer extent)
{
    return ((const Extent *)extent)->first;
}

/* A run that is rejected early finds no live ranges, yet its values still need telling apart. */
static void add_results_with_roles(const TsRun *run, const guint32 *families, GArray *extents)
{
    TsFactSlice roles = ts_facts_of_kind(run->facts, TS_FACT_ROLE);
    for (guint i = 0; i < roles.length; i++) {
        const TsOp *op = roles.items[i].owner.op;
        if (i > 0 && roles.items[i - 1].owner.op == op)
            continue;
        TS_FOR_EACH_RESULT (result, op) {
            Extent extent = {families[result->id], op->id, op->id};
            g_array_append_val(extents, extent);
        }
    }
}

/* One for each family that is ever live, in text order. */
static GArray *find_extents(const TsRun *run, const guint32 *families)
{
    GArray *extents = g_array_new(FALSE, FALSE, sizeof(Extent));
    g_autofree guint32 *numbers = g_new0(guint32, run->function->values->len); /* From 1. */
    TsFactSlice intervals = ts_facts_of_kind(run->facts, TS_FACT_INTERVAL);
    for (guint i = 0; i < intervals.length; i++) {
        const TsStretch *stretch = intervals.items[i].value.stretch;
        Extent part = {families[intervals.items[i].owner.value->id], stretch->from->index,
                       stretch->to->index};
        if (!numbers[part.family])
            numbers[part.family] = g_array_append_val(extents, part)->len;
        Extent *whole = &g_array_index(extents, Extent, numbers[part.family] - 1);
        whole->first = MIN(whole->first, part.first);
        whole->last = MAX(whole->last, part.last);
    }
    if (intervals.length == 0)
        add_results_with_roles(run, families, extents);
    ts_sort_array(extents, start_of);
    return extents;
}

/* Going round the hues, rather than taking the first that is free, keeps neighbours apart. */
static guint choose_hue(const guint32 *free_from, guint next, guint32 place)
{
    for (guint i = 0; i < TS_N_HUES; i++)
        if (free_from[(next + i) % TS_N_HUES] <= place)
            return (next + i) % TS_N_HUES;
    return next % TS_N_HUES;
}

void ts_palette_init(TsPalette *palette, const TsRun *run)
{
    guint n_values = run->function->values->len;
    g_autofree guint32 *families = ts_value_families(run, TRUE);
    g_autoptr(GArray) extents = find_extents(run, families);
    gint8 *hues = g_new(gint8, n_values + 1);
    memset(hues, -1, n_values);

    guint32 free_from[TS_N_HUES] = {0};
    guint next = 0;
    for (guint i = 0; i < extents->len; i++) {
        const Extent *extent = &g_array_index(extents, Extent, i);
        guint hue = choose_hue(free_from, next, extent->first);
        free_from[hue] = MAX(free_from[hue], extent->last + 1);
        hues[extent->family] = (gint8)hue;
        next = hue + 1;
    }
    for (guint id = 0; id < n_values; id++)
        hues[id] = hues[families[id]];
    *palette = (TsPalette){hues, n_values};
}

void ts_palette_clear(TsPalette *palette)
{
    g_free((gpointer)palette->hues);
}
