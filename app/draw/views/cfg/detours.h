/* Links that go round the outside of the picture. */
#pragma once

#include "app/draw/views/cfg/graph.h"

/* Routes those of `links` that have no points yet around `nodes`, which have their places. */
void ts_detours_route(TsGraph *graph, const guint32 *nodes, guint n_nodes, const GPtrArray *links);
