/* Graphviz takes about quadratic time and cannot be interrupted, so a large graph is cut at the
 * blocks that no edge passes by. Each piece is laid out alone, and hung from the one before. */
#include "app/draw/views/cfg/graph.h"
#include "app/draw/views/cfg/plan.h"

#include <math.h>

/* A graph of up to this many nodes is not cut. */
#define SMALL_GRAPH 60
#define LEAST_PIECE 8
/* Beyond either of these Graphviz is too slow. An arrow bends once in each rank that it crosses. */
#define MOST_BOXES 300
#define MOST_BENDS 1500
/* Pieces are mirrored rather than let the picture wander further sideways than this. */
#define MOST_DRIFT 400.0

static void clear_plan(gpointer data)
{
    TsPlan *plan = data;
    g_array_unref(plan->centres);
    g_array_unref(plan->points);
    g_array_unref(plan->ends);
}

TsPlan *ts_plan_new(void)
{
    TsPlan *plan = g_atomic_rc_box_new(TsPlan);
    plan->centres = g_array_new(FALSE, FALSE, sizeof(TsPoint));
    plan->points = g_array_new(FALSE, FALSE, sizeof(TsPoint));
    plan->ends = g_array_new(FALSE, FALSE, sizeof(guint32));
    return plan;
}

TsPlan *ts_plan_ref(TsPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

void ts_plan_unref(TsPlan *plan)
{
    g_atomic_rc_box_release_full(plan, clear_plan);
}

typedef struct {
    TsGraph *graph;
    const TsGraph *precedent;
    guint32 *ranks;  /* By node. */
    guint32 *order;  /* The nodes from the top down. */
    guint32 *places; /* By node: its index in `order`. */
} Cutter;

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

/* Within a rank, dead ends come first, so that they do not pass by the node that goes on. */
static int compare_nodes(gconstpointer a, gconstpointer b, gpointer data)
{
    const Cutter *cutter = data;
    guint32 left = *(const guint32 *)a, right = *(const guint32 *)b;
    if (cutter->ranks[left] != cutter->ranks[right])
        return (int)cutter->ranks[left] - (int)cutter->ranks[right];
    return (ts_graph_node(cutter->graph, left)->n_links > 0) -
           (ts_graph_node(cutter->graph, right)->n_links > 0);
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
        cutter->order[i] = i;
    }
    g_qsort_with_data(cutter->order, (int)finished->len, sizeof(guint32), compare_nodes, cutter);
    for (guint place = 0; place < finished->len; place++)
        cutter->places[cutter->order[place]] = place;
}

/* By place: the furthest place that a link joins it to, in either direction. */
static guint32 *find_reaches(const Cutter *cutter)
{
    guint32 *reaches = g_new0(guint32, cutter->graph->nodes->len);
    for (guint i = 0; i < cutter->graph->links->len; i++) {
        const TsLink *link = ts_graph_link(cutter->graph, i);
        guint32 from = cutter->places[link->from], to = cutter->places[link->to];
        reaches[MIN(from, to)] = MAX(reaches[MIN(from, to)], MAX(from, to));
    }
    return reaches;
}

/* Fills in the piece between two places, and returns the link that each arrow stands for. */
static GPtrArray *describe_piece(const Cutter *cutter, guint first, guint last, TsPiece *piece)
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
            if (to < first || to > last || (piece->is_continued && place == last && to == last))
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

static void lay_out_piece(const Cutter *cutter, guint first, guint last)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(TsPieceBox));
    g_autoptr(GArray) arrows = g_array_sized_new(FALSE, FALSE, sizeof(TsPieceArrow), 1);
    TsPiece piece = {boxes, arrows, last + 1 < cutter->graph->nodes->len};
    g_autoptr(GPtrArray) links = describe_piece(cutter, first, last, &piece);
    hang_piece(cutter, first, find_plan(cutter, &piece), links);
}

gboolean ts_graph_lay_out(TsGraph *graph, const TsGraph *precedent, GCancellable *cancellable)
{
    guint n_nodes = graph->nodes->len;
    g_autofree guint32 *ranks = g_new0(guint32, n_nodes);
    g_autofree guint32 *order = g_new0(guint32, n_nodes);
    g_autofree guint32 *places = g_new0(guint32, n_nodes);
    Cutter cutter = {graph, precedent, ranks, order, places};
    graph->plans = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                         (GDestroyNotify)ts_plan_unref);
    rank_nodes(&cutter);

    g_autofree guint32 *reaches = find_reaches(&cutter);
    for (guint place = 0, first = 0, reach = 0; place < n_nodes; place++) {
        gboolean is_cut = n_nodes > SMALL_GRAPH && reach <= place && ranks[order[place]] > 0 &&
                          place - first >= LEAST_PIECE;
        if (is_cut || place + 1 == n_nodes) {
            if (g_cancellable_is_cancelled(cancellable))
                return FALSE;
            lay_out_piece(&cutter, first, place);
            first = place;
        }
        reach = MAX(reach, reaches[place]);
    }
    return TRUE;
}
