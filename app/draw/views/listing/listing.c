/* The rows of the listing: their order, and which of them are folded away. */
#include "app/draw/views/listing/listing.h"

#include "app/draw/views/motion.h"

/* A function with no more rows than this is shown whole. */
#define SHORT_FUNCTION 32
#define SHORTEST_FOLD 2
#define MEASURED_ROWS 300
#define CHIP_CELLS 11 /* About the width of a badge or a marker. */

static void mark_ref(gboolean *relevant, TsRef ref)
{
    if (ref.kind == TS_REF_OP || ref.kind == TS_REF_LINE) {
        relevant[ref.op->id] = TRUE;
    } else if (ref.kind == TS_REF_STRETCH) {
        relevant[ref.stretch->from->op->id] = TRUE;
        relevant[ref.stretch->to->op->id] = TRUE;
    }
}

static void mark_facts(gboolean *relevant, const TsFacts *facts)
{
    static const TsFactKind kinds[] = {TS_FACT_ROLE, TS_FACT_NOTE, TS_FACT_MARKER, TS_FACT_INTERVAL,
                                       TS_FACT_BAND};
    for (guint k = 0; k < G_N_ELEMENTS(kinds); k++) {
        TsFactSlice slice = ts_facts_of_kind(facts, kinds[k]);
        for (guint i = 0; i < slice.length; i++) {
            mark_ref(relevant, slice.items[i].owner);
            mark_ref(relevant, slice.items[i].value);
        }
    }
}

static gboolean reads_coloured_value(const TsOp *op, const TsPalette *palette)
{
    TS_FOR_EACH_OPERAND (operand, op)
        if (operand->value && palette->hues[operand->value->id] >= 0)
            return TRUE;
    return FALSE;
}

/* By operation id: whether it matters to the pass or to the shape of the function. */
static gboolean *find_relevant(const TsLayout *layout)
{
    const TsRun *run = layout->run;
    gboolean *relevant = g_new0(gboolean, run->function->ops->len);
    mark_facts(relevant, run->facts);
    for (guint number = 0; number < run->steps->len; number++) {
        const TsStep *step = ts_run_step(run, number);
        for (guint i = 0; i < step->n_refs; i++)
            mark_ref(relevant, step->refs[i]);
        const TsOp *focus = ts_step_focus(step);
        if (focus)
            relevant[focus->id] = TRUE;
    }
    guint32 structure = TS_OP_LABEL | TS_OP_TERMINATOR | TS_OP_OPENS_REGION | TS_OP_CLOSES_REGION;
    const GPtrArray *placements = run->function->history->placements;
    for (guint i = 0; i < placements->len; i++) {
        const TsPlacement *placement = placements->pdata[i];
        const TsOp *op = placement->op;
        relevant[op->id] |=
            !run->pass || op->flags & structure || placement->lifetime.begin > 0 ||
            placement->lifetime.end != TS_FOREVER ||
            (!(op->flags & TS_OP_DEBUG) && reads_coloured_value(op, &layout->palette));
    }
    return relevant;
}

/* A block that `order` leaves out stays behind the one before it in the text. */
static void arrange(TsOrdering *ordering, const TsFunction *function, TsRef order)
{
    const GPtrArray *placements = function->history->placements;
    g_autofree guint32 *ranks = g_new0(guint32, function->blocks->len);
    for (guint i = 0; i < order.length; i++)
        ranks[order.items[i].block->id] = i + 1;

    g_autofree guint32 *starts = g_new0(guint32, order.length + 2);
    guint32 *positions = ordering->positions = g_new(guint32, placements->len);
    for (guint i = 0, rank = 0; i < placements->len; i++) {
        guint32 own = ranks[((const TsPlacement *)placements->pdata[i])->block->id];
        positions[i] = rank = own ? own : rank;
        starts[rank + 1]++;
    }
    for (guint rank = 0; rank <= order.length; rank++)
        starts[rank + 1] += starts[rank];
    ordering->placements = g_new(const TsPlacement *, placements->len);
    for (guint i = 0; i < placements->len; i++) {
        positions[i] = starts[positions[i]]++;
        ordering->placements[positions[i]] = placements->pdata[i];
    }
}

static void fold(TsOrdering *ordering, TsLifetime *lifetimes, guint length,
                 const gboolean *relevant)
{
    for (guint start = 0, end; start < length; start = end + 1) {
        for (end = start; end < length && !relevant[ordering->placements[end]->op->id];)
            end++;
        if (end - start < SHORTEST_FOLD)
            continue;
        ordering->fold_lengths[start] = end - start;
        for (guint position = start + 1; position < end; position++)
            lifetimes[position] = (TsLifetime){0, 0};
    }
}

static void index_rows(TsListing *listing, TsOrdering *ordering, guint length,
                       const gboolean *relevant)
{
    g_autofree TsLifetime *lifetimes = g_new(TsLifetime, length);
    for (guint position = 0; position < length; position++)
        lifetimes[position] = ts_placement_shown(ordering->placements[position]);
    ordering->rows[TS_UNFOLDED] = ts_lifetimes_new(lifetimes, length);
    listing->most_rows[TS_UNFOLDED] = ts_lifetimes_peak(lifetimes, length);

    ordering->fold_lengths = g_new0(guint32, length);
    if (listing->most_rows[TS_UNFOLDED] > SHORT_FUNCTION)
        fold(ordering, lifetimes, length, relevant);
    ordering->rows[TS_FOLDED] = ts_lifetimes_new(lifetimes, length);
    listing->most_rows[TS_FOLDED] = ts_lifetimes_peak(lifetimes, length);
}

static void add_ordering(TsListing *listing, const TsRun *run, TsRef order, TsLifetime lifetime,
                         const gboolean *relevant, GCancellable *cancellable)
{
    if (ts_lifetime_is_empty(lifetime) || g_cancellable_is_cancelled(cancellable))
        return;
    TsOrdering ordering = {.lifetime = lifetime};
    arrange(&ordering, run->function, order);
    index_rows(listing, &ordering, run->function->history->placements->len, relevant);
    ts_listing_assign_lanes(listing, &ordering, run);
    g_array_append_val(listing->orderings, ordering);
}

static void clear_ordering(gpointer data)
{
    TsOrdering *ordering = data;
    g_free(ordering->placements);
    g_free(ordering->positions);
    g_free(ordering->fold_lengths);
    for (TsFolding folding = 0; folding < TS_N_FOLDINGS; folding++)
        ts_lifetimes_free(ordering->rows[folding]);
    ts_tracks_clear(&ordering->ranges);
    ts_tracks_clear(&ordering->occupancy);
    ts_tracks_clear(&ordering->bands);
    g_free(ordering->strands);
}

/* The columns that a row needs for its text and its chips. */
static guint measure_row(const TsRun *run, const TsPlacement *placement, TsDetail detail)
{
    g_autoptr(TsWords) words = ts_words_new(run->function->module->source);
    guint step = placement->lifetime.begin;
    ts_words_add_op(words, run->function, placement->op, step, detail);
    TsFactSlice notes = ts_facts_of_owner(run->facts, TS_FACT_NOTE, TS_OP(placement->op));
    if (notes.length > 0) {
        ts_words_add_text(words, ts_text("  "));
        ts_words_add_ref(words, notes.items[notes.length - 1].value);
    }
    guint cells =
        ts_count_cells(ts_text(words->text->str)) + 2 * ts_placement_depth(placement, step);
    if (ts_facts_of_owner(run->facts, TS_FACT_MARKER, TS_OP(placement->op)).length > 0)
        cells += CHIP_CELLS;
    if (placement->op->flags & TS_OP_LABEL)
        cells +=
            CHIP_CELLS *
            MIN(ts_facts_of_owner(run->facts, TS_FACT_BADGE, TS_BLOCK(placement->block)).length, 2);
    return cells;
}

/* A sample of the rows is enough: a line that turns out longer is shortened. */
static void measure_code(TsListing *listing, const TsRun *run, const gboolean *relevant)
{
    const GPtrArray *placements = run->function->history->placements;
    gboolean is_whole = listing->most_rows[TS_FOLDED] == listing->most_rows[TS_UNFOLDED];
    guint *cells = listing->code_cells;
    for (guint i = 0; i < placements->len; i += placements->len / MEASURED_ROWS + 1) {
        const TsPlacement *placement = placements->pdata[i];
        guint full = measure_row(run, placement, TS_DETAIL_FULL);
        guint abridged = is_whole || relevant[placement->op->id]
                             ? measure_row(run, placement, TS_DETAIL_ABRIDGED)
                             : 0;
        cells[TS_UNFOLDED] = MAX(cells[TS_UNFOLDED], full);
        cells[TS_FOLDED] = MAX(cells[TS_FOLDED], abridged);
    }
    TsSpan span = run->function->span;
    guint last_line =
        ts_source_position(run->function->module->source, span.offset + span.length).line;
    for (guint number = MAX(last_line, placements->len); number > 0; number /= 10)
        listing->gutter_cells++;
}

/* Where ranges come only with a phase that we have added, their columns would stand empty all
 * through the pass itself. Otherwise they are there from the start, so that nothing jumps. */
static guint find_first_step_with_lanes(const TsRun *run)
{
    TsFactSlice intervals = ts_facts_of_kind(run->facts, TS_FACT_INTERVAL);
    guint first = run->steps->len - 1;
    for (guint i = 0; i < intervals.length; i++)
        first = MIN(first, intervals.items[i].lifetime.begin);
    const TsPhase *phase = ts_run_step(run, first)->phase;
    while (first > 0 && ts_run_step(run, first - 1)->phase == phase)
        first--;
    return phase->is_ours ? first : 0;
}

TsListing *ts_listing_new(const TsLayout *layout, GCancellable *cancellable)
{
    const TsRun *run = layout->run;
    TsListing *listing = g_new0(TsListing, 1);
    listing->orderings = g_array_new(FALSE, FALSE, sizeof(TsOrdering));
    g_array_set_clear_func(listing->orderings, clear_ordering);
    listing->registers = g_ptr_array_new();
    listing->bands = g_ptr_array_new();

    g_autofree gboolean *relevant = find_relevant(layout);
    TsFactSlice orders = ts_facts_of_kind(run->facts, TS_FACT_ORDER);
    guint32 covered = 0;
    for (guint i = 0; i < orders.length; i++) {
        TsLifetime lifetime = orders.items[i].lifetime;
        add_ordering(listing, run, TS_NOTHING, (TsLifetime){covered, lifetime.begin}, relevant,
                     cancellable);
        add_ordering(listing, run, orders.items[i].value, lifetime, relevant, cancellable);
        covered = lifetime.end;
    }
    add_ordering(listing, run, TS_NOTHING, (TsLifetime){covered, TS_FOREVER}, relevant,
                 cancellable);
    if (g_cancellable_is_cancelled(cancellable)) {
        ts_listing_free(listing);
        return NULL;
    }
    measure_code(listing, run, relevant);
    listing->lanes_from = find_first_step_with_lanes(run);
    return listing;
}

void ts_listing_free(TsListing *listing)
{
    g_array_unref(listing->orderings);
    g_ptr_array_unref(listing->registers);
    g_ptr_array_unref(listing->bands);
    g_free(listing);
}

const TsOrdering *ts_listing_ordering(const TsListing *listing, guint step)
{
    const TsOrdering *ordering = &g_array_index(listing->orderings, TsOrdering, 0);
    while (!ts_lifetime_holds(ordering->lifetime, step))
        ordering++;
    return ordering;
}
