/* For the views: where each vector is live, and how many registers cross each edge.
 *
 * An edge carries the phis of the block that it leads to, and whatever is live on entry there. So
 * the sum is kept per block, and a change to one value costs as much as that value's live range. */
#include "core/ir/analysis.h"
#include "core/passes/amdgpu/packing.h"

/* Work is counted in uses, stretches and edges. Past the first limit, facts are brought up to date
 * only at the end of a phase; an update that passes the second is the last. */
#define WORK_FOR_EVERY_STEP 200000
#define WORK_FOR_ONE_UPDATE 4000000
/* In a large function, long ranges are counted but not drawn: they would be most of the trace. */
#define LARGE_FUNCTION_BLOCKS 1000
#define LONG_RANGE_BLOCKS 100

typedef struct {
    GPtrArray *entered; /* The blocks whose load includes it. NULL if it is not followed. */
    guint width;
    gboolean is_stale;
} Range;

struct TsTraffic {
    TsRun *run;
    TsLiveness *liveness;
    GArray *ranges; /* By value id. */
    GPtrArray *stale_values, *stale_blocks;
    gint64 *loads, *stated_loads; /* By block id. */
    gboolean *is_block_stale;
    gint64 total;
    guint64 work;
    gboolean gave_up;
};

static void range_clear(gpointer range)
{
    g_clear_pointer(&((Range *)range)->entered, g_ptr_array_unref);
}

void ts_traffic_touch(TsTraffic *traffic, const TsValue *value)
{
    if (!traffic || !value || value->id >= traffic->ranges->len)
        return;
    Range *range = &g_array_index(traffic->ranges, Range, value->id);
    if (range->entered && !range->is_stale) {
        range->is_stale = TRUE;
        g_ptr_array_add(traffic->stale_values, (gpointer)value);
    }
}

void ts_traffic_add(TsTraffic *traffic, const TsValue *value, guint width)
{
    if (!traffic)
        return;
    g_array_set_size(traffic->ranges, traffic->run->function->values->len);
    g_array_index(traffic->ranges, Range, value->id) = (Range){g_ptr_array_new(), width, FALSE};
    TS_FACT_SET(traffic->run, TS_FACT_WIDTH, TS_VALUE(value), TS_NUMBER(width));
    ts_traffic_touch(traffic, value);
}

static void change_loads(TsTraffic *traffic, const Range *range, gint64 sign)
{
    for (guint i = 0; i < range->entered->len; i++) {
        TsBlock *block = g_ptr_array_index(range->entered, i);
        traffic->loads[block->id] += sign * range->width;
        traffic->total += sign * range->width * block->n_predecessors;
        if (!traffic->is_block_stale[block->id])
            g_ptr_array_add(traffic->stale_blocks, block);
        traffic->is_block_stale[block->id] = TRUE;
    }
}

static void state_range(TsTraffic *traffic, const TsValue *value, Range *range)
{
    TsRun *run = traffic->run;
    const GArray *stretches = ts_live_stretches(traffic->liveness, value);
    if (stretches->len <= LONG_RANGE_BLOCKS || run->function->blocks->len <= LARGE_FUNCTION_BLOCKS)
        ts_run_state_stretches(run, value, stretches);
    for (guint i = 0; i < stretches->len; i++) {
        const TsLiveStretch *stretch = &g_array_index(stretches, TsLiveStretch, i);
        if (stretch->live_in)
            g_ptr_array_add(range->entered, stretch->block);
    }
    if (ts_is_phi(value))
        g_ptr_array_add(range->entered, value->op->block);
    traffic->work += stretches->len;
    TS_FOR_EACH_USE (use, value)
        traffic->work++;
}

static void state_load(TsTraffic *traffic, const TsBlock *block)
{
    gint64 load = traffic->loads[block->id];
    traffic->is_block_stale[block->id] = FALSE;
    if (load == traffic->stated_loads[block->id])
        return;
    traffic->stated_loads[block->id] = load;
    for (guint i = 0; i < block->n_predecessors; i++)
        TS_FACT_SET(traffic->run, TS_FACT_LOAD, TS_EDGE(block->predecessors[i]),
                    load && !traffic->gave_up ? TS_NUMBER(load) : TS_NOTHING);
    traffic->work += block->n_predecessors;
}

void ts_traffic_update(TsTraffic *traffic, gboolean must)
{
    if (!traffic || (!must && traffic->work > WORK_FOR_EVERY_STEP))
        return;
    guint64 limit = traffic->work + WORK_FOR_ONE_UPDATE;
    for (guint i = 0; i < traffic->stale_values->len; i++) {
        const TsValue *value = g_ptr_array_index(traffic->stale_values, i);
        Range *range = &g_array_index(traffic->ranges, Range, value->id);
        range->is_stale = FALSE;
        change_loads(traffic, range, -1);
        g_ptr_array_set_size(range->entered, 0);
        TS_FACT_CLEAR(traffic->run, TS_FACT_INTERVAL, TS_VALUE(value));
        traffic->gave_up |= traffic->work > limit;
        if (!(value->op->flags & TS_OP_ERASED) && !traffic->gave_up)
            state_range(traffic, value, range);
        change_loads(traffic, range, +1);
    }
    for (guint i = 0; i < traffic->stale_blocks->len; i++)
        state_load(traffic, g_ptr_array_index(traffic->stale_blocks, i));
    g_ptr_array_set_size(traffic->stale_values, 0);
    g_ptr_array_set_size(traffic->stale_blocks, 0);
}

gint64 ts_traffic_total(const TsTraffic *traffic)
{
    return traffic && !traffic->gave_up ? traffic->total : -1;
}

TsTraffic *ts_traffic_new(TsRun *run, TsProcessor processor)
{
    const TsFunction *function = run->function;
    TsTraffic *traffic = g_new0(TsTraffic, 1);
    traffic->run = run;
    traffic->liveness = ts_liveness_new(function);
    traffic->ranges = g_array_new(FALSE, TRUE, sizeof(Range));
    g_array_set_clear_func(traffic->ranges, range_clear);
    traffic->stale_values = g_ptr_array_new();
    traffic->stale_blocks = g_ptr_array_new();
    traffic->is_block_stale = g_new0(gboolean, function->blocks->len);
    traffic->loads = g_new0(gint64, function->blocks->len);
    traffic->stated_loads = g_new0(gint64, function->blocks->len);
    for (guint id = 0; id < function->values->len; id++) {
        const TsValue *value = ts_function_value(function, id);
        if (ts_is_small_vector(value->type) && ts_crosses_an_edge(value))
            ts_traffic_add(traffic, value, ts_split_registers(processor, value->type));
    }
    ts_traffic_update(traffic, TRUE);
    return traffic;
}

void ts_traffic_free(TsTraffic *traffic)
{
    if (!traffic)
        return;
    ts_liveness_free(traffic->liveness);
    g_array_unref(traffic->ranges);
    g_ptr_array_unref(traffic->stale_values);
    g_ptr_array_unref(traffic->stale_blocks);
    g_free(traffic->loads);
    g_free(traffic->is_block_stale);
    g_free(traffic->stated_loads);
    g_free(traffic);
}
