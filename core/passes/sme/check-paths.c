/* On every path, does each read find its value in the tile that it reads?
 *
 * A read makes a demand: just above this line, this tile must hold that value. The demand travels
 * up to the last write that touches the tile. If that writes the value, it is met. A move turns it
 * into a demand on the tile that was moved from. At the top of a block it goes on into each
 * predecessor, where an argument becomes what that predecessor passes. Any other write is a fault,
 * and the way that the demand came is the path that shows it.
 *
 * Each demand is followed once, so the work is that of finding where the values are live. */
#include "core/passes/sme/check-private.h"

#include "core/passes/sme/za.h"

typedef struct {
    guint32 line;
    const TsValue *value;
} Write;

typedef struct Demand Demand;
struct Demand {
    const TsOp *above; /* The read, move, select or branch above which it holds. */
    TsSmePlace *place;
    const TsValue *value;  /* As that line names it. It may be a copy of what is really wanted. */
    const Demand *cause;   /* NULL for a read. */
    const Demand *sibling; /* An earlier one above the same line. */
};

typedef struct {
    guint32 number, top;   /* Counting through the function: its own, and that of `stop`. */
    const TsOp *stop;      /* The nearest label or start of a region above it. */
    const Demand *demands; /* The first few that hold above it; `seen` has the rest. */
} Line;

#define MAX_LISTED_DEMANDS 8

typedef struct {
    TsSmeChecker *checker;
    Line *lines;        /* By operation id. */
    GPtrArray *written; /* The places that have writes. */
    GPtrArray *reads;   /* The operands that need a search. */
    GPtrArray *queue;
    GHashTable *seen;
    guint32 touched[32]; /* For each of TsSmeChecker.in_za, the set of those that overlap it. */
} Search;

/* Writes */

static gboolean overlap(const TsSmePlace *a, const TsSmePlace *b)
{
    return ((a->id - b->id) * MAX(a->lanes, b->lanes)) % TS_ZA_UNITS == 0;
}

static void find_overlaps(Search *search)
{
    const TsSmePlace *tiles = search->checker->in_za;
    for (guint i = 0; i < G_N_ELEMENTS(search->touched); i++)
        for (guint j = 0; tiles[i].lanes && j < G_N_ELEMENTS(search->touched); j++)
            if (tiles[j].lanes && overlap(&tiles[i], &tiles[j]))
                search->touched[i] |= 1U << j;
}

static void add_write(Search *search, TsSmePlace *place, Write write)
{
    if (!place->writes) {
        place->writes = g_array_new(FALSE, FALSE, sizeof(Write));
        g_ptr_array_add(search->written, place->writes);
    }
    g_array_append_val(place->writes, write);
}

static void note_writes(Search *search, const TsValue *values, guint n_values, guint32 line)
{
    TsSmeChecker *checker = search->checker;
    for (const TsValue *value = values; value < values + n_values; value++) {
        TsSmePlace *home = checker->home[value->id];
        if (home && !home->lanes)
            add_write(search, home, (Write){line, value});
        if (home && home->lanes)
            for (guint32 rest = search->touched[home - checker->in_za]; rest; rest &= rest - 1)
                add_write(search, &checker->in_za[__builtin_ctz(rest)], (Write){line, value});
    }
}

static const TsOp *last_line_of(const TsOp *op)
{
    while (op->flags & TS_OP_OPENS_REGION)
        op = ts_mlir_region_end(op);
    return op;
}

static TsSmePlace *place_read(TsSmeChecker *checker, const TsOperand *operand)
{
    return ts_mlir_is_tile_op(operand->op) ? ts_sme_named_place(checker, operand->op)
                                           : checker->home[operand->value->id];
}

/* Most reads find their value in the latest write, further up in the same block. */
static gboolean is_plainly_met(const Search *search, const TsOperand *operand)
{
    const TsSmePlace *place = place_read(search->checker, operand);
    if (!place->writes || search->checker->home[operand->value->id] != place)
        return FALSE;
    const Write *latest = &g_array_index(place->writes, Write, place->writes->len - 1);
    return latest->value == operand->value && latest->line >= search->lines[operand->op->id].top;
}

static void note_reads(Search *search, const TsOp *op)
{
    TsSmeChecker *checker = search->checker;
    if (op->opcode == TS_MLIR_COPY_TILE)
        checker->n_moves +=
            checker->home[op->results->id] != checker->home[ts_operands(op)->value->id];
    gboolean only_passes_on =
        op->n_edges > 0 || op->opcode == TS_MLIR_COPY_TILE || ts_mlir_is_tile_select(op);
    if (only_passes_on || !checker->is_reachable[op->block->id])
        return;
    TS_FOR_EACH_OPERAND (operand, op) {
        if (!ts_mlir_is_tile(operand->value) || !ts_sme_is_observed(checker, op))
            continue;
        checker->n_reads++;
        if (!is_plainly_met(search, operand))
            g_ptr_array_add(search->reads, operand);
    }
}

/* An operation with regions gives its results at its last line. */
static void survey_lines(Search *search)
{
    const TsOp *open[TS_MAX_NESTING + 1], *stop = NULL;
    guint32 line = 0, top = 0;
    TS_FOR_EACH_LINE (op, search->checker->result) {
        search->lines[op->id] = (Line){++line, top, stop, NULL};
        note_reads(search, op);
        if ((op->flags & TS_OP_LABEL) || ts_mlir_starts_regions(op)) {
            stop = open[op->depth] = op;
            top = line;
        }
        gboolean only_chooses =
            ts_mlir_is_tile_select(op) || ((op->flags & TS_OP_LABEL) && op->previous);
        if (!only_chooses)
            note_writes(search, ts_mlir_arguments(op), ts_mlir_n_arguments(op), line);
        if ((op->flags & TS_OP_CLOSES_REGION) && !(op->flags & TS_OP_OPENS_REGION))
            note_writes(search, open[op->depth]->results, ts_mlir_n_results(open[op->depth]), line);
    }
}

static guint32 line_of_write(const TsSmePlace *place, guint index)
{
    return g_array_index(place->writes, Write, index).line;
}

/* The last write to `place` above a line, or NULL. It is mostly near the one found before. */
static const Write *write_above(TsSmePlace *place, guint32 line)
{
    guint n_writes = place->writes ? place->writes->len : 0;
    guint low = place->n_above, high = low;
    for (guint stride = 1; low > 0 && line_of_write(place, low - 1) >= line; stride *= 2)
        low -= MIN(stride, low);
    for (guint stride = 1; high < n_writes && line_of_write(place, high) < line; stride *= 2)
        high = MIN(high + stride, n_writes);
    while (low < high) {
        guint middle = (low + high) / 2;
        if (line_of_write(place, middle) < line)
            low = middle + 1;
        else
            high = middle;
    }
    place->n_above = low;
    return low > 0 ? &g_array_index(place->writes, Write, low - 1) : NULL;
}

/* Demands */

static guint hash_demand(gconstpointer data)
{
    const Demand *demand = data;
    return (demand->above->id * 31 + demand->place->id) * 2654435761U + demand->value->id;
}

static gboolean is_same_demand(gconstpointer a, gconstpointer b)
{
    const Demand *x = a, *y = b;
    return x->above == y->above && x->place == y->place && x->value == y->value;
}

static void pass_on(Search *search, const TsOp *above, TsSmePlace *place, const TsValue *value,
                    const Demand *cause)
{
    Demand demand = {above, place, value, cause, NULL};
    Line *line = &search->lines[above->id];
    guint n_listed = 0;
    for (const Demand *listed = line->demands; listed; listed = listed->sibling, n_listed++)
        if (is_same_demand(listed, &demand))
            return;
    if (n_listed == MAX_LISTED_DEMANDS && g_hash_table_contains(search->seen, &demand))
        return;

    Demand *kept = TS_NEW(search->checker->arena, Demand, 1);
    *kept = demand;
    kept->sibling = line->demands;
    if (n_listed == MAX_LISTED_DEMANDS)
        g_hash_table_add(search->seen, kept);
    else
        line->demands = kept;
    g_ptr_array_add(search->queue, kept);
}

/* Faults */

static TsRef path_from(const Search *search, const Demand *demand)
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_ptr_array_add(blocks, demand->above->block);
    for (; demand->cause; demand = demand->cause)
        if (demand->above->n_edges > 0)
            g_ptr_array_add(blocks, demand->cause->above->block);
    return ts_run_path(search->checker->run, blocks);
}

static const Demand *read_of(const Demand *demand)
{
    while (demand->cause)
        demand = demand->cause;
    return demand;
}

static void report(const Search *search, const TsReason *reason, const Demand *demand,
                   const TsOp *culprit, const TsValue *other)
{
    TsRun *run = search->checker->run;
    const Demand *read = read_of(demand);
    const TsSmePlace *place = demand->place, *home = search->checker->home[other->id];
    TsSmeClash *clash = TS_NEW(run->arena, TsSmeClash, 1);
    *clash = (TsSmeClash){{read->value, place->lanes, place->id}, {other, home->lanes, home->id}};
    ts_run_fail(run, TS_OUTCOME_WRONG, reason, clash,
                TS_REFS(TS_OP(culprit), TS_VALUE(other), ts_sme_place_ref(home),
                        TS_LINE(read->above), TS_VALUE(read->value), ts_sme_place_ref(place),
                        path_from(search, demand), TS_OP(read->above), TS_VALUE(demand->value)));
}

/* A demand may get past a wrong turn by luck, and fail later. The first wrong turn is the news. */
static gboolean fail(const Search *search, const Demand *demand, const Write *write)
{
    const TsSmeChecker *checker = search->checker;
    const Demand *culprit = demand;
    const TsValue *overwriter = write ? write->value : NULL;
    for (; demand; demand = demand->cause) {
        const TsOp *op = demand->above;
        if (op->opcode == TS_MLIR_COPY_TILE &&
            ts_sme_origin(checker, op->results) != ts_sme_origin(checker, demand->value)) {
            culprit = demand = demand->cause;
            overwriter = op->results;
        }
        if (checker->home[demand->value->id] != demand->place &&
            demand->above->opcode != TS_MLIR_COPY_TILE) {
            culprit = demand;
            overwriter = NULL;
        }
    }
    if (overwriter)
        report(search, &ts_sme_overwritten, culprit, overwriter->op, overwriter);
    else
        report(search, &ts_sme_misplaced, culprit, culprit->above, culprit->value);
    return FALSE;
}

/* Following a demand */

static gboolean meet_write(Search *search, const Demand *demand, const TsValue *wanted,
                           const Write *write)
{
    TsSmePlace *const *home = search->checker->home;
    const TsValue *value = write->value;
    if (home[value->id] != demand->place)
        return fail(search, demand, write);
    if (value == wanted || ts_sme_is_same_constant(value, wanted))
        return TRUE;
    if (value->op->opcode != TS_MLIR_COPY_TILE)
        return fail(search, demand, write);
    const TsValue *source = ts_operands(value->op)->value;
    gboolean is_copy_of_it = ts_sme_origin(search->checker, source) == wanted;
    pass_on(search, value->op, home[source->id], is_copy_of_it ? source : demand->value, demand);
    return TRUE;
}

static void enter_predecessors(Search *search, const Demand *demand, const TsValue *wanted,
                               const TsOp *label)
{
    const TsBlock *block = label->block;
    for (guint i = 0; i < block->n_predecessors; i++) {
        const TsOp *branch = ts_block_edge_in(block, i)->op;
        const TsValue *value =
            wanted->op == label ? ts_value_incoming(wanted, i).operand->value : demand->value;
        if (search->checker->is_reachable[branch->block->id])
            pass_on(search, branch, demand->place, value, demand);
    }
}

/* The common case of a tile in memory: nothing else is written there after the definition. */
static gboolean is_undisturbed(const Search *search, const TsSmePlace *place, const TsValue *wanted)
{
    const GArray *writes = place->writes;
    return writes && search->checker->home[wanted->id] == place &&
           g_array_index(writes, Write, writes->len - 1).value == wanted &&
           g_array_index(writes, Write, 0).value->op->block == wanted->op->block;
}

static gboolean follow(Search *search, const Demand *demand)
{
    const TsValue *wanted = ts_sme_origin(search->checker, demand->value);
    if (is_undisturbed(search, demand->place, wanted))
        return TRUE;

    /* Which comes first on the way up: a write, the definition, or the top of a block or region? */
    const Line *line = &search->lines[demand->above->id];
    const TsOp *stop = line->stop, *definition = wanted->op;
    g_assert(stop); /* Every line has a label above it. */
    guint32 here = line->number, top = line->top, defined = search->lines[definition->id].number;
    gboolean meets_definition =
        defined >= top && defined < here && !ts_mlir_is_cloneable(definition);
    const Write *write = write_above(demand->place, here);
    if (write && write->line >= (meets_definition ? defined : top))
        return meet_write(search, demand, wanted, write);

    if (meets_definition && ts_mlir_is_tile_select(definition)) {
        pass_on(search, definition, demand->place, ts_operands(definition)[1].value, demand);
        pass_on(search, definition, demand->place, ts_operands(definition)[2].value, demand);
    } else if ((meets_definition && !(definition->flags & TS_OP_LABEL)) || !stop->previous) {
        return fail(search, demand, NULL);
    } else if (stop->flags & TS_OP_LABEL) {
        enter_predecessors(search, demand, wanted, stop);
    } else {
        /* A region may run more than once. */
        pass_on(search, stop, demand->place, demand->value, demand);
        pass_on(search, last_line_of(stop), demand->place, demand->value, demand);
    }
    return TRUE;
}

/* Breadth first, so that a fault comes with a short path. */
static gboolean check_read(Search *search, const TsOperand *operand)
{
    Demand read = {operand->op, place_read(search->checker, operand), operand->value, NULL, NULL};
    search->queue->len = 0;
    g_ptr_array_add(search->queue, &read);
    for (guint i = 0; i < search->queue->len; i++)
        if (!follow(search, g_ptr_array_index(search->queue, i)))
            return FALSE;
    return TRUE;
}

gboolean ts_sme_check_paths(TsSmeChecker *checker)
{
    g_autofree Line *lines = g_new0(Line, checker->result->ops->len);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_demand, is_same_demand);
    Search search = {checker, lines, written, reads, queue, seen, {0}};
    find_overlaps(&search);
    survey_lines(&search);

    for (guint i = 0; i < reads->len; i++)
        if (!check_read(&search, ts_array_step(reads, i)))
            return FALSE;
    return TRUE;
}
