/* Graphviz takes about quadratic time and cannot be interrupted, so a large graph is cut at the
 * blocks that no edge passes by. Each piece is laid out alone, and hung from the one before.
 *
 * A piece may still be too large, as the body of a long loop is. Then its long edges are left to go
 * round the outside, and it is cut at the blocks that only they pass by. */
#include "app/draw/views/cfg/detours.h"
#include "app/draw/views/cfg/plan.h"
#include "core/trace/sort.h"

#include <math.h>

/* A graph of up to this many nodes is not cut. */
#define SMALL_GRAPH 60
#define LEAST_PIECE 8
/* Beyond either of these Graphviz is too slow. An arrow bends once in each rank that it crosses. */
#define MOST_BOXES 300
#define MOST_BENDS 1500
/* Even in small pieces, Graphviz would take the best part of a second for more boxes than this. */
#define MOST_BOXES_TO_CUT 10000
/* Pieces are mirrored rather than let the picture wander further sideways than this. */
#define MOST_DRIFT 400.0

/* For each round of cutting, the most ranks that an edge may span and still count. */
static const guint longest_spans[] = {G_MAXUINT, 48, 8};
#define N_ROUNDS G_N_ELEMENTS(longest_spans)

typedef struct {
    TsGraph *graph;
    const TsGraph *precedent;
    GCancellable *cancellable;
    guint32 *ranks;  /* By node. */
    guint32 *order;  /* The nodes from the top down. */
    guint32 *places; /* By node: its index in `order`. */
} Cutter;

static gboolean counts(const Cutter *cutter, const TsLink *link, guint round)
{
    guint from = cutter->ranks[link->from], to = cutter->ranks[link->to];
    return MAX(from, to) - MIN(from, to) <= longest_spans[round];
}

/* A depth-first search that marks the links which close a cycle. Returns the post-order. */
static GArray *find_back_links(TsGraph *graph)
{
    enum {
        UNSEEN,
        OPEN,
        DONE
    };
    guint n_nodes = graph->nodes->len, depth = 0;
    GArray *finished = g_array_sized_new(FALSE, FALSE, sizeof(guint32), n_nodes);
    g_autofree guint8 *states = g_new0(guint8, n_nodes);
    g_autofree guint32 *tried = g_new0(guint32, n_nodes);
    g_autofree guint32 *stack = g_new(guint32, n_nodes);
    for (guint root = 0; root < n_nodes; root++) {
        if (states[root] == UNSEEN)
            stack[depth++] = root;
        while (depth > 0) {
            guint32 top = stack[depth - 1];
            const TsNode *node = ts_graph_node(graph, top);
            states[top] = OPEN;
            if (tried[top] == node->n_links) {
                states[top] = DONE;
                g_array_append_val(finished, top);
                depth--;
                continue;
            }
            TsLink *link = ts_graph_link(graph, node->first_link + tried[top]++);
            link->is_back = states[link->to] == OPEN;
            if (states[link->to] == UNSEEN)
                stack[depth++] = link->to;
        }
    }
    return finished;
}

/* Whether a short link leads down from it. */
static gboolean goes_on(const Cutter *cutter, const TsNode *node)
{
    for (guint k = 0; k < node->n_links; k++) {
        const TsLink *link = ts_graph_link(cutter->graph, node->first_link + k);
        if (!link->is_back && counts(cutter, link, N_ROUNDS - 1))
            return TRUE;
    }
    return FALSE;
}

/* Within a rank, dead ends come first, so that they do not pass by the node that goes on. */
static void order_nodes(Cutter *cutter)
{
    guint n_nodes = cutter->graph->nodes->len;
    g_autofree TsSortKey *keys = g_new(TsSortKey, n_nodes);
    for (guint i = 0; i < n_nodes; i++) {
        gboolean is_late = goes_on(cutter, ts_graph_node(cutter->graph, i));
        keys[i] = (TsSortKey){(guint64)cutter->ranks[i] << 1 | (guint64)is_late, i};
    }
    ts_sort_keys(keys, n_nodes);
    for (guint place = 0; place < n_nodes; place++) {
        cutter->order[place] = keys[place].index;
        cutter->places[keys[place].index] = place;
    }
}

static void rank_nodes(Cutter *cutter)
{
    TsGraph *graph = cutter->graph;
    g_autoptr(GArray) finished = find_back_links(graph);
    for (guint i = finished->len; i-- > 0;) {
        const TsNode *node = ts_graph_node(graph, g_array_index(finished, guint32, i));
        for (guint k = 0; k < node->n_links; k++) {
            const TsLink *link = ts_graph_link(graph, node->first_link + k);
            if (!link->is_back)
                cutter->ranks[link->to] =
                    MAX(cutter->ranks[link->to], cutter->ranks[link->from] + 1);
        }
    }
}

/* Fills in the piece between two places, and returns the link that each arrow stands for. */
static GPtrArray *describe_piece(const Cutter *cutter, guint first, guint last, guint round,
                                 TsPiece *piece)
{
    GPtrArray *links = g_ptr_array_new();
    for (guint place = first; place <= last; place++) {
        const TsNode *node = ts_graph_node(cutter->graph, cutter->order[place]);
        TsPieceBox box = {(guint32)node->box.width, (guint32)node->box.height,
                          cutter->ranks[cutter->order[place]] -
                              cutter->ranks[cutter->order[first]]};
        if (place == last && piece->is_continued)
            box.rank = g_array_index(piece->boxes, TsPieceBox, piece->boxes->len - 1).rank + 1;
        g_array_append_val(piece->boxes, box);
        for (guint k = 0; k < node->n_links; k++) {
            TsLink *link = ts_graph_link(cutter->graph, node->first_link + k);
            guint to = cutter->places[link->to];
            if (to < first || to > last || !counts(cutter, link, round) ||
                (piece->is_continued && place == last && to == last))
                continue;
            TsPieceArrow arrow = {place - first, to - first};
            g_array_append_val(piece->arrows, arrow);
            g_ptr_array_add(links, link);
        }
    }
    return links;
}

static gboolean suits_graphviz(const TsPiece *piece)
{
    guint64 bends = 0;
    for (guint i = 0; i < piece->arrows->len; i++)
        bends += ts_piece_span(piece, g_array_index(piece->arrows, TsPieceArrow, i));
    return piece->boxes->len <= MOST_BOXES && bends <= MOST_BENDS;
}

static GBytes *make_key(const TsPiece *piece)
{
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%u %d ", piece->boxes->len, piece->is_continued);
    g_string_append_len(key, piece->boxes->data, (gssize)(piece->boxes->len * sizeof(TsPieceBox)));
    g_string_append_len(key, piece->arrows->data,
                        (gssize)(piece->arrows->len * sizeof(TsPieceArrow)));
    return g_string_free_to_bytes(key);
}

static TsPlan *make_plan(TsGraph *graph, const TsPiece *piece)
{
    if (suits_graphviz(piece) && !graph->lacks_graphviz) {
        TsPlan *plan = ts_plan_with_graphviz(piece);
        if (plan)
            return plan;
        graph->lacks_graphviz = TRUE;
    }
    return ts_plan_in_layers(piece);
}

static const TsPlan *find_plan(const Cutter *cutter, const TsPiece *piece)
{
    g_autoptr(GBytes) key = make_key(piece);
    TsPlan *plan = g_hash_table_lookup(cutter->graph->plans, key);
    if (plan)
        return plan;
    if (cutter->precedent && !cutter->precedent->lacks_graphviz)
        plan = g_hash_table_lookup(cutter->precedent->plans, key);
    plan = plan ? ts_plan_ref(plan) : make_plan(cutter->graph, piece);
    g_hash_table_insert(cutter->graph->plans, g_steal_pointer(&key), plan);
    return plan;
}

/* Copies a plan into the graph so that its first box stays where it is. */
static void hang_piece(const Cutter *cutter, guint first, const TsPlan *plan,
                       const GPtrArray *links)
{
    TsGraph *graph = cutter->graph;
    const TsPoint *centres = &g_array_index(plan->centres, TsPoint, 0);
    TsBox hook = ts_graph_node(graph, cutter->order[first])->box;
    TsPoint origin = {hook.x + hook.width / 2, hook.y + hook.height / 2};
    double drift = centres[plan->centres->len - 1].x - centres->x;
    double flip = fabs(origin.x) > MOST_DRIFT && origin.x * drift > 0 ? -1 : 1;

    for (guint i = 0; i < plan->centres->len; i++) {
        TsBox *box = &ts_graph_node(graph, cutter->order[first + i])->box;
        box->x = origin.x + flip * (centres[i].x - centres->x) - box->width / 2;
        box->y = origin.y + centres[i].y - centres->y - box->height / 2;
    }
    for (guint i = 0, start = 0; i < links->len; i++) {
        TsLink *link = links->pdata[i];
        link->first_point = graph->points->len;
        for (; start < g_array_index(plan->ends, guint32, i); start++) {
            TsPoint point = g_array_index(plan->points, TsPoint, start);
            point = (TsPoint){origin.x + flip * (point.x - centres->x),
                              origin.y + point.y - centres->y};
            g_array_append_val(graph->points, point);
        }
        link->n_points = graph->points->len - link->first_point;
    }
}

/* For each place from `first` to `last`: the furthest place that a link joins it to. */
static guint32 *find_reaches(const Cutter *cutter, guint first, guint last, guint round)
{
    guint32 *reaches = g_new0(guint32, last - first + 1);
    for (guint place = first; place <= last; place++) {
        const TsNode *node = ts_graph_node(cutter->graph, cutter->order[place]);
        for (guint k = 0; k < node->n_links; k++) {
            const TsLink *link = ts_graph_link(cutter->graph, node->first_link + k);
            guint upper = MIN(place, cutter->places[link->to]);
            guint lower = MAX(place, cutter->places[link->to]);
            if (upper >= first && counts(cutter, link, round))
                reaches[upper - first] = MAX(reaches[upper - first], lower);
        }
    }
    return reaches;
}

static gboolean cut_and_lay_out(const Cutter *cutter, guint first, guint last, guint round);

/* Returns FALSE if cancelled, as does the next. */
static gboolean lay_out_piece(const Cutter *cutter, guint first, guint last, guint round)
{
    if (g_cancellable_is_cancelled(cutter->cancellable))
        return FALSE;
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(TsPieceBox));
    g_autoptr(GArray) arrows = g_array_sized_new(FALSE, FALSE, sizeof(TsPieceArrow), 1);
    TsPiece piece = {boxes, arrows, last + 1 < cutter->graph->nodes->len};
    g_autoptr(GPtrArray) links = describe_piece(cutter, first, last, round, &piece);
    if (suits_graphviz(&piece) || round + 1 == N_ROUNDS || boxes->len > MOST_BOXES_TO_CUT)
        hang_piece(cutter, first, find_plan(cutter, &piece), links);
    else if (!cut_and_lay_out(cutter, first, last, round + 1))
        return FALSE;
    /* All detours at once, so that they keep out of each other's channels. */
    if (round == 0)
        ts_detours_route(cutter->graph, &cutter->order[first], last - first + 1, links);
    return TRUE;
}

static gboolean cut_and_lay_out(const Cutter *cutter, guint first, guint last, guint round)
{
    g_autofree guint32 *reaches = find_reaches(cutter, first, last, round);
    gboolean is_large = last - first >= SMALL_GRAPH;
    for (guint place = first, start = first, reach = 0; place <= last; place++) {
        gboolean is_cut = is_large && reach <= place && cutter->ranks[cutter->order[place]] > 0 &&
                          place - start >= LEAST_PIECE;
        if (is_cut || place == last) {
            if (!lay_out_piece(cutter, start, place, round))
                return FALSE;
            start = place;
        }
        reach = MAX(reach, reaches[place - first]);
    }
    return TRUE;
}

gboolean ts_graph_lay_out(TsGraph *graph, const TsGraph *precedent, GCancellable *cancellable)
{
    guint n_nodes = graph->nodes->len;
    g_autofree guint32 *ranks = g_new0(guint32, n_nodes);
    g_autofree guint32 *order = g_new0(guint32, n_nodes);
    g_autofree guint32 *places = g_new0(guint32, n_nodes);
    Cutter cutter = {graph, precedent, cancellable, ranks, order, places};
    graph->plans = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                         (GDestroyNotify)ts_plan_unref);
    rank_nodes(&cutter);
    order_nodes(&cutter);
    return cut_and_lay_out(&cutter, 0, n_nodes - 1, 0);
}
