/* Decides once for a whole run which column each live range, register and band is drawn in. */
#include "app/draw/views/listing/listing.h"

#include "app/draw/views/motion.h"
#include "app/draw/views/palette.h"
#include "core/trace/sort.h"

/* So few ranges each keep a lane to themselves, under their own name. */
#define FEW_RANGES 6
/* When lanes run out, a range gives up its lane during a hole longer than this. */
#define LONG_HOLE 24
#define PRESSURE_SAMPLES 8
#define MAX_CHAIN 64

static TsLifetime intersect(TsLifetime a, TsLifetime b)
{
    return (TsLifetime){MAX(a.begin, b.begin), MIN(a.end, b.end)};
}

static guint find_or_add(GPtrArray *array, gconstpointer item)
{
    guint index = array->len;
    if (!g_ptr_array_find(array, item, &index))
        g_ptr_array_add(array, (gpointer)item);
    return index;
}

/* A bar for each fact of this kind that holds while the ordering does. */
static GArray *collect_bars(const TsOrdering *ordering, const TsFacts *facts, guint kind)
{
    GArray *bars = g_array_new(FALSE, FALSE, sizeof(TsBar));
    TsFactSlice slice = ts_facts_of_kind(facts, kind);
    for (guint i = 0; i < slice.length; i++) {
        const TsFact *fact = &slice.items[i];
        TsBar bar = {.from = ordering->positions[fact->value.stretch->from->index],
                     .to = ordering->positions[fact->value.stretch->to->index],
                     .lifetime = intersect(fact->lifetime, ordering->lifetime),
                     .fact = fact};
        bar.to = MAX(bar.from, bar.to);
        if (!ts_lifetime_is_empty(bar.lifetime))
            g_array_append_val(bars, bar);
    }
    return bars;
}

static guint64 top_of(gconstpointer bar)
{
    return ((const TsBar *)bar)->from;
}

/* Gathers bars, grouped by track, into pieces that have no hole longer than `longest_hole`. Each
 * piece is one long bar with its own number; they are returned from the top down. */
static GArray *gather_pieces(GArray *bars, guint longest_hole)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(TsBar));
    TsBar *piece = NULL;
    for (guint i = 0; i < bars->len; i++) {
        TsBar *bar = &g_array_index(bars, TsBar, i);
        if (!piece || piece->track != bar->track || bar->from > piece->to + (guint64)longest_hole) {
            bar->piece = pieces->len;
            g_array_append_val(pieces, *bar);
            piece = &g_array_index(pieces, TsBar, pieces->len - 1);
        }
        bar->piece = piece->piece;
        piece->from = MIN(piece->from, bar->from);
        piece->to = MAX(piece->to, bar->to);
    }
    ts_sort_array(pieces, top_of);
    return pieces;
}

/* Takes the leftmost column that is free for `piece`, or returns `n_columns`. */
static guint take_column(guint32 *free_from, guint n_columns, const TsBar *piece)
{
    guint column = 0;
    while (column < n_columns && free_from[column] > piece->from)
        column++;
    if (column < n_columns)
        free_from[column] = piece->to + 1;
    return column;
}

/* Gives `lanes` by piece number, TS_MAX_LANES standing for none. Returns whether all got one. */
static gboolean pack_lanes(GArray *bars, guint longest_hole, guint8 *lanes, guint32 *loads)
{
    g_autoptr(GArray) pieces = gather_pieces(bars, longest_hole);
    guint32 free_from[TS_MAX_LANES] = {0};
    gboolean all_fit = TRUE;
    memset(loads, 0, TS_MAX_LANES * sizeof *loads);
    for (guint i = 0; i < pieces->len; i++) {
        const TsBar *piece = &g_array_index(pieces, TsBar, i);
        guint lane = pieces->len <= FEW_RANGES ? i : take_column(free_from, TS_MAX_LANES, piece);
        lanes[piece->piece] = (guint8)lane;
        if (lane < TS_MAX_LANES)
            loads[lane]++;
        else
            all_fit = FALSE;
    }
    return all_fit;
}

static void assign_strands(TsListing *listing, TsOrdering *ordering, const TsRun *run, GArray *bars)
{
    guint n_values = run->function->values->len;
    g_autofree guint32 *families = ts_value_families(run, FALSE);
    TsStrand *strands = ordering->strands = g_new0(TsStrand, n_values);
    TsFactSlice joins = ts_facts_of_kind(run->facts, TS_FACT_JOINED);
    for (guint i = 0; i < joins.length; i++) {
        TsStrand *head = &strands[families[joins.items[i].owner.value->id]];
        head->merged_at = MAX(head->merged_at, joins.items[i].lifetime.begin);
    }

    for (guint i = 0; i < bars->len; i++)
        g_array_index(bars, TsBar, i).track = g_array_index(bars, TsBar, i).fact->owner.value->id;
    g_autoptr(GArray) values = gather_pieces(bars, G_MAXUINT32);
    g_autofree guint32 *free_from = g_new0(guint32, (gsize)n_values * TS_MAX_STRANDS);
    for (guint i = 0; i < values->len; i++) {
        const TsBar *value = &g_array_index(values, TsBar, i);
        TsStrand *head = &strands[families[value->track]];
        /* The first strand is kept for the value that the others join, or they would seem to
         * have joined it already. */
        if (families[value->track] != value->track) {
            guint n_others = TS_MAX_STRANDS - 1;
            guint strand = take_column(&free_from[(gsize)families[value->track] * TS_MAX_STRANDS],
                                       n_others, value);
            strands[value->track].strand =
                (guint8)(1 + (strand < n_others ? strand : i % n_others));
        } else {
            guint cells = ts_count_cells(value->fact->owner.value->name);
            listing->name_cells = MAX(listing->name_cells, cells);
        }
        head->n_strands = MAX(head->n_strands, strands[value->track].strand + 1);
        listing->n_strands = MAX(listing->n_strands, head->n_strands);
    }
    for (guint id = 0; id < n_values; id++) {
        strands[id].family = families[id];
        strands[id].merged_at = strands[families[id]].merged_at;
        strands[id].n_strands = strands[families[id]].n_strands;
    }
}

static void assign_lanes(TsListing *listing, TsOrdering *ordering, GArray *bars)
{
    for (guint i = 0; i < bars->len; i++) {
        TsBar *bar = &g_array_index(bars, TsBar, i);
        bar->track = ordering->strands[bar->fact->owner.value->id].family;
    }
    ts_bars_sort(bars);
    g_autofree guint8 *lanes = g_new(guint8, bars->len);
    if (!pack_lanes(bars, G_MAXUINT32, lanes, ordering->lane_loads) &&
        !pack_lanes(bars, LONG_HOLE, lanes, ordering->lane_loads))
        listing->is_crowded = TRUE;

    for (guint i = 0; i < bars->len; i++) {
        TsBar *bar = &g_array_index(bars, TsBar, i);
        if (lanes[bar->piece] < TS_MAX_LANES) {
            bar->track = lanes[bar->piece];
            listing->n_lanes = MAX(listing->n_lanes, bar->track + 1);
        } else {
            ordering->strands[bar->track].is_crowded_out = TRUE;
            bar->track += TS_MAX_LANES;
        }
    }
}

/* Adds the bar once for each register that its value, or a range that it joins, ever has. */
static void add_occupancy(TsListing *listing, const TsFacts *facts, TsBar bar, GArray *occupancy)
{
    TsRef range = bar.fact->owner;
    TsLifetime member = bar.lifetime;
    for (guint depth = 0; depth < MAX_CHAIN; depth++) {
        TsFactSlice joins = ts_facts_of_owner(facts, TS_FACT_JOINED, range);
        TsFactSlice assignments = ts_facts_of_owner(facts, TS_FACT_REGISTER, range);
        for (guint i = 0; i < assignments.length; i++) {
            bar.assignment = &assignments.items[i];
            bar.lifetime = intersect(member, bar.assignment->lifetime);
            if (bar.assignment->value.kind != TS_REF_REGISTER || ts_lifetime_is_empty(bar.lifetime))
                continue;
            bar.track = find_or_add(listing->registers, bar.assignment->value.reg);
            g_array_append_val(occupancy, bar);
        }
        if (joins.length == 0)
            return;
        range = joins.items[joins.length - 1].value;
        member = intersect(member, joins.items[joins.length - 1].lifetime);
    }
}

static guint pressure_at(const TsRun *run, const GArray *bars, guint step)
{
    guint length = run->function->history->placements->len;
    g_autofree gint64 *changes = g_new0(gint64, length + 1);
    const TsValue *value = NULL;
    for (guint i = 0, width = 0; i < bars->len; i++) {
        const TsBar *bar = &g_array_index(bars, TsBar, i);
        if (bar->track >= TS_MAX_LANES || !ts_lifetime_holds(bar->lifetime, step))
            continue;
        if (value != bar->fact->owner.value) {
            value = bar->fact->owner.value;
            width = ts_value_width(run->facts, value, step);
        }
        changes[bar->from] += width;
        changes[bar->to + !!(bar->fact->value.stretch->flags & TS_STRETCH_LIVE_OUT)] -= width;
    }
    gint64 pressure = 0, peak = 0;
    for (guint position = 0; position < length; position++) {
        pressure += changes[position];
        peak = MAX(peak, pressure);
    }
    return (guint)peak;
}

/* The pressure only sets the scale of its chart, so a few steps are enough to judge it by. */
static void measure_widths(TsListing *listing, const TsRun *run, const GArray *bars)
{
    TsFactSlice widths = ts_facts_of_kind(run->facts, TS_FACT_WIDTH);
    for (guint i = 0; i < widths.length; i++)
        listing->widest = MAX(listing->widest, (guint)widths.items[i].value.number);
    for (guint i = 0; i <= PRESSURE_SAMPLES && run->pass && !run->pass->registers; i++) {
        guint pressure = pressure_at(run, bars, (run->steps->len - 1) * i / PRESSURE_SAMPLES);
        listing->pressure = MAX(listing->pressure, pressure);
    }
}

void ts_listing_assign_lanes(TsListing *listing, TsOrdering *ordering, const TsRun *run)
{
    GArray *ranges = collect_bars(ordering, run->facts, TS_FACT_INTERVAL);
    assign_strands(listing, ordering, run, ranges);
    assign_lanes(listing, ordering, ranges);
    measure_widths(listing, run, ranges);

    GArray *occupancy = g_array_new(FALSE, FALSE, sizeof(TsBar));
    gboolean has_registers = run->pass && run->pass->registers;
    for (guint i = 0; has_registers && i < ranges->len; i++)
        add_occupancy(listing, run->facts, g_array_index(ranges, TsBar, i), occupancy);
    GArray *bands = collect_bars(ordering, run->facts, TS_FACT_BAND);
    for (guint i = 0; i < bands->len; i++) {
        TsBar *bar = &g_array_index(bands, TsBar, i);
        bar->track = find_or_add(listing->bands, bar->fact->owner.tag);
    }
    ts_tracks_init(&ordering->ranges, ranges);
    ts_tracks_init(&ordering->occupancy, occupancy);
    ts_tracks_init(&ordering->bands, bands);
}
