#include "core/passes/amx/improved/flow.h"

#include <string.h>

/* Arcs come in pairs, so the reverse of arc a is a ^ 1. Arc 0 ends a node's list. */
typedef struct {
    guint32 to, next;
    gint64 room;
} Arc;

struct TsFlow {
    GArray *arcs;
    guint32 n_nodes;
    guint32 *first, *untried;
    guint32 *level; /* One more than the distance to the sink, or 0 if no room leads there. */
    guint32 *stack;
};

TsFlow *ts_flow_new(guint32 n_nodes)
{
    TsFlow *flow = g_new(TsFlow, 1);
    *flow = (TsFlow){g_array_new(FALSE, TRUE, sizeof(Arc)),
                     n_nodes,
                     g_new0(guint32, n_nodes),
                     g_new(guint32, n_nodes),
                     g_new(guint32, n_nodes),
                     g_new(guint32, n_nodes)};
    g_array_set_size(flow->arcs, 2);
    return flow;
}

void ts_flow_free(TsFlow *flow)
{
    g_array_unref(flow->arcs);
    g_free(flow->first);
    g_free(flow->untried);
    g_free(flow->level);
    g_free(flow->stack);
    g_free(flow);
}

static Arc *arc(const TsFlow *flow, guint32 number)
{
    return &g_array_index(flow->arcs, Arc, number);
}

static void add_arc(TsFlow *flow, guint32 from, guint32 to, gint64 room)
{
    Arc added = {to, flow->first[from], room};
    flow->first[from] = flow->arcs->len;
    g_array_append_val(flow->arcs, added);
}

void ts_flow_connect(TsFlow *flow, guint32 from, guint32 to, gint64 capacity)
{
    add_arc(flow, from, to, capacity);
    add_arc(flow, to, from, 0);
}

static gboolean measure_levels(TsFlow *flow)
{
    memset(flow->level, 0, flow->n_nodes * sizeof *flow->level);
    flow->level[TS_FLOW_SINK] = 1;
    flow->stack[0] = TS_FLOW_SINK;
    for (guint32 done = 0, found = 1; done < found; done++) {
        guint32 node = flow->stack[done];
        for (guint32 a = flow->first[node]; a && node != TS_FLOW_SOURCE; a = arc(flow, a)->next) {
            guint32 from = arc(flow, a)->to;
            if (!flow->level[from] && arc(flow, a ^ 1)->room) {
                flow->level[from] = flow->level[node] + 1;
                flow->stack[found++] = from;
            }
        }
    }
    return flow->level[TS_FLOW_SOURCE] != 0;
}

/* Fills the path on the stack, and returns how much of it still has room. */
static guint32 fill_path(TsFlow *flow, guint32 length)
{
    guint32 narrowest = 0;
    for (guint32 i = 1; i < length; i++) {
        if (arc(flow, flow->stack[i])->room < arc(flow, flow->stack[narrowest])->room)
            narrowest = i;
    }
    gint64 amount = arc(flow, flow->stack[narrowest])->room;
    for (guint32 i = 0; i < length; i++) {
        arc(flow, flow->stack[i])->room -= amount;
        arc(flow, flow->stack[i] ^ 1)->room += amount;
    }
    return narrowest;
}

/* The source may go to any level, so that one round serves paths of many lengths. */
static gboolean leads_down(const TsFlow *flow, guint32 node, const Arc *way)
{
    return way->room && flow->level[way->to] && way->to != TS_FLOW_SOURCE &&
           (node == TS_FLOW_SOURCE || flow->level[way->to] + 1 == flow->level[node]);
}

static void fill_shortest_paths(TsFlow *flow)
{
    memcpy(flow->untried, flow->first, flow->n_nodes * sizeof *flow->first);
    for (guint32 length = 0; length || flow->untried[TS_FLOW_SOURCE];) {
        guint32 node = length ? arc(flow, flow->stack[length - 1])->to : TS_FLOW_SOURCE;
        guint32 a = flow->untried[node];
        if (node == TS_FLOW_SINK) {
            length = fill_path(flow, length);
        } else if (!a) {
            flow->level[node] = 0;
            length--;
        } else if (leads_down(flow, node, arc(flow, a))) {
            flow->stack[length++] = a;
        } else {
            flow->untried[node] = arc(flow, a)->next;
        }
    }
}

void ts_flow_cut(TsFlow *flow)
{
    while (measure_levels(flow))
        fill_shortest_paths(flow);
}

gboolean ts_flow_is_on_sink_side(const TsFlow *flow, guint32 node)
{
    return flow->level[node] != 0;
}
