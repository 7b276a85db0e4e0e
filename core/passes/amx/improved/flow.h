/* A network, and its minimum cut by Dinic's maximum flow. */
#pragma once

#include <glib.h>

#define TS_FLOW_SOURCE 0
#define TS_FLOW_SINK 1
#define TS_FLOW_UNLIMITED (G_MAXINT64 / 2)

typedef struct TsFlow TsFlow;

TsFlow *ts_flow_new(guint32 n_nodes);
void ts_flow_free(TsFlow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsFlow, ts_flow_free)

void ts_flow_connect(TsFlow *flow, guint32 from, guint32 to, gint64 capacity);
/* Of all minimum cuts, finds the one nearest to the sink. */
void ts_flow_cut(TsFlow *flow);
gboolean ts_flow_is_on_sink_side(const TsFlow *flow, guint32 node);
