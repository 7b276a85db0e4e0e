/* The only file that talks to Graphviz. */
#include "app/draw/views/cfg/plan.h"

#include <gvc.h>

/* Graphviz keeps state in globals, so there is one context, used by one thread at a time. */
static GMutex lock;
static GVC_t *context;

/* Graphviz 2.42 takes `char *` even for the strings that it only reads. */
static Agsym_t *declare(Agraph_t *graph, int kind, const char *name, const char *value)
{
    return agattr(graph, kind, (char *)name, (char *)value);
}

static const char *inches(char buffer[G_ASCII_DTOSTR_BUF_SIZE], double pixels)
{
    return g_ascii_formatd(buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.4f", pixels / POINTS_PER_INCH);
}

static Agraph_t *open_graph(void)
{
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    Agraph_t *graph = agopen((char *)"piece", Agdirected, NULL);
    declare(graph, AGRAPH, "ordering", "out");
    declare(graph, AGRAPH, "ranksep", inches(buffer, TS_RANK_GAP));
    declare(graph, AGRAPH, "nodesep", inches(buffer, TS_NODE_GAP));
    /* With no text to measure, Graphviz loads no fonts. */
    declare(graph, AGNODE, "label", "");
    declare(graph, AGNODE, "shape", "box");
    declare(graph, AGNODE, "fixedsize", "true");
    declare(graph, AGEDGE, "dir", "none");
    return graph;
}

static void add_nodes(Agraph_t *graph, const TsPiece *piece, Agnode_t **nodes)
{
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    Agsym_t *width = declare(graph, AGNODE, "width", ""),
            *height = declare(graph, AGNODE, "height", "");
    for (guint i = 0; i < piece->boxes->len; i++) {
        const TsPieceBox *size = &g_array_index(piece->boxes, TsPieceBox, i);
        g_snprintf(buffer, sizeof buffer, "%u", i);
        nodes[i] = agnode(graph, buffer, TRUE);
        agxset(nodes[i], width, (char *)inches(buffer, size->width));
        agxset(nodes[i], height, (char *)inches(buffer, size->height));
    }
}

/* Back arrows are turned round here, so that Graphviz agrees about which way is down.
 *
 * In a piece that is continued, the arrows' lengths pin every box to its rank. `rank=sink` would
 * say so more simply, but with it Graphviz 2.42 uses freed memory where two arrows run together. */
static void add_edges(Agraph_t *graph, const TsPiece *piece, Agnode_t **nodes, Agedge_t **edges)
{
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    Agsym_t *length = declare(graph, AGEDGE, "minlen", "1");
    for (guint i = 0; i < piece->arrows->len; i++) {
        TsPieceArrow arrow = g_array_index(piece->arrows, TsPieceArrow, i);
        edges[i] = agedge(graph, nodes[MIN(arrow.from, arrow.to)], nodes[MAX(arrow.from, arrow.to)],
                          NULL, TRUE);
        g_snprintf(buffer, sizeof buffer, "%u", ts_piece_span(piece, arrow));
        if (piece->is_continued && arrow.from != arrow.to)
            agxset(edges[i], length, buffer);
    }
}

/* Graphviz's y axis points up. */
static TsPoint convert(pointf at)
{
    return (TsPoint){at.x, -at.y};
}

/* Where Graphviz finds no route, a straight line has to do. */
static void read_route(TsPlan *plan, Agedge_t *edge, gboolean is_reversed)
{
    pointf tail = ND_coord(agtail(edge)), head = ND_coord(aghead(edge));
    pointf straight[] = {tail, tail, head, head};
    const bezier *curve = ED_spl(edge) && ED_spl(edge)->size > 0 ? ED_spl(edge)->list : NULL;
    const pointf *points = curve ? curve->list : straight;
    guint n_points = curve ? (guint)curve->size : G_N_ELEMENTS(straight);
    for (guint i = 0; i < n_points; i++) {
        TsPoint control = convert(points[is_reversed ? n_points - 1 - i : i]);
        g_array_append_val(plan->points, control);
    }
    g_array_append_val(plan->ends, plan->points->len);
}

static TsPlan *lay_out(Agraph_t *graph, const TsPiece *piece)
{
    const TsPieceArrow *arrows = &g_array_index(piece->arrows, TsPieceArrow, 0);
    g_autofree Agnode_t **nodes = g_new0(Agnode_t *, piece->boxes->len);
    g_autofree Agedge_t **edges = g_new0(Agedge_t *, piece->arrows->len);
    add_nodes(graph, piece, nodes);
    add_edges(graph, piece, nodes, edges);
    if (gvLayout(context, graph, "dot") != 0)
        return NULL;

    TsPlan *plan = ts_plan_new();
    for (guint i = 0; i < piece->boxes->len; i++) {
        TsPoint centre = convert(ND_coord(nodes[i]));
        g_array_append_val(plan->centres, centre);
    }
    for (guint i = 0; i < piece->arrows->len; i++)
        read_route(plan, edges[i], arrows[i].from > arrows[i].to);
    gvFreeLayout(context, graph);
    return plan;
}

TsPlan *ts_plan_with_graphviz(const TsPiece *piece)
{
    g_mutex_lock(&lock);
    if (!context) {
        agseterr(AGMAX);
        context = gvContext();
    }
    Agraph_t *graph = open_graph();
    TsPlan *plan = lay_out(graph, piece);
    agclose(graph);
    g_mutex_unlock(&lock);
    return plan;
}
