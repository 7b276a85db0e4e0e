/* Dominators by the simple form of Lengauer and Tarjan's algorithm, which unlike iteration stays
 * near linear on tangled graphs. Blocks go by their number in a depth-first search, from 1. */
#include "core/ir/analysis.h"
#include "core/ir/graph.h"

typedef struct {
    guint32 block;        /* Its id. */
    guint32 parent, edge; /* In the search: where it came from, and what it tries next. */
    guint32 last_arrival;
    guint32 semi, dominator;
    guint32 ancestor, best; /* In the forest of nodes already handled. */
    guint32 bucket, next_in_bucket;
} Node;

/* An edge into a node. These too count from 1. */
typedef struct {
    guint32 from, earlier;
} Arrival;

typedef struct {
    Node *nodes;
    Arrival *arrivals;
    guint32 n_nodes;
} Tree;

/* The blocks that one dominates are those with `first` in [first, first + size). */
typedef struct {
    guint32 first, size; /* Both 0 if it is unreachable. */
    TsBlock *dominator;
} Place;

struct TsDominators {
    guint32 n_blocks;
    Place places[]; /* By block id. */
};

static guint32 add_node(Tree *tree, const TsGraph *graph, guint32 block, guint32 parent)
{
    guint32 n = ++tree->n_nodes;
    tree->nodes[n] =
        (Node){.block = block, .parent = parent, .edge = graph->first[block], .semi = n, .best = n};
    return n;
}

static void search(Tree *tree, const TsGraph *graph, const TsFunction *function)
{
    g_autofree guint32 *numbers = g_new0(guint32, function->blocks->len);
    guint32 entry = function->entry->id;
    for (guint32 n = numbers[entry] = add_node(tree, graph, entry, 0); n;) {
        Node *node = &tree->nodes[n];
        if (node->edge == graph->first[node->block + 1]) {
            n = node->parent;
            continue;
        }
        guint32 from = n, successor = graph->targets[node->edge++];
        if (!numbers[successor])
            n = numbers[successor] = add_node(tree, graph, successor, from);
        Node *target = &tree->nodes[numbers[successor]];
        tree->arrivals[node->edge] = (Arrival){from, target->last_arrival};
        target->last_arrival = node->edge;
    }
}

/* The node with the lowest semidominator between `n` and its root. Shortens the path. */
static guint32 best_ancestor(Node *nodes, guint32 n, guint32 *path)
{
    guint length = 0;
    for (guint32 at = n; nodes[nodes[at].ancestor].ancestor; at = nodes[at].ancestor)
        path[length++] = at;
    while (length--) {
        Node *node = &nodes[path[length]];
        const Node *ancestor = &nodes[node->ancestor];
        if (nodes[ancestor->best].semi < nodes[node->best].semi)
            node->best = ancestor->best;
        node->ancestor = ancestor->ancestor;
    }
    return nodes[n].best;
}

static void find_dominators(Tree *tree)
{
    Node *nodes = tree->nodes;
    g_autofree guint32 *path = g_new(guint32, tree->n_nodes);
    for (guint32 n = tree->n_nodes; n > 1; n--) {
        Node *node = &nodes[n];
        for (guint32 i = node->last_arrival; i; i = tree->arrivals[i].earlier) {
            guint32 semi = nodes[best_ancestor(nodes, tree->arrivals[i].from, path)].semi;
            node->semi = MIN(node->semi, semi);
        }
        node->next_in_bucket = nodes[node->semi].bucket;
        nodes[node->semi].bucket = n;
        node->ancestor = node->parent;

        for (guint32 m = nodes[node->parent].bucket; m; m = nodes[m].next_in_bucket) {
            guint32 best = best_ancestor(nodes, m, path);
            nodes[m].dominator = nodes[best].semi < nodes[m].semi ? best : node->parent;
        }
        nodes[node->parent].bucket = 0;
    }
    for (guint32 n = 2; n <= tree->n_nodes; n++) {
        if (nodes[n].dominator != nodes[n].semi)
            nodes[n].dominator = nodes[nodes[n].dominator].dominator;
    }
}

/* A dominator's number is below those of its children, so two sweeps do. */
static void place_blocks(const Tree *tree, const TsFunction *function, Place *places)
{
    const Node *nodes = tree->nodes;
    for (guint32 n = 1; n <= tree->n_nodes; n++)
        places[nodes[n].block].size = 1;
    for (guint32 n = tree->n_nodes; n > 1; n--) {
        guint32 dominator = nodes[nodes[n].dominator].block;
        Place *place = &places[nodes[n].block];
        place->dominator = ts_function_block(function, dominator);
        place->first = places[dominator].size;
        places[dominator].size += place->size;
    }
    for (guint32 n = 2; n <= tree->n_nodes; n++)
        places[nodes[n].block].first += places[nodes[nodes[n].dominator].block].first;
}

TsDominators *ts_dominators_new(const TsFunction *function)
{
    guint n_blocks = function->blocks->len;
    if (function->dominators && function->dominators->n_blocks == n_blocks)
        return g_atomic_rc_box_acquire(function->dominators);
    TsDominators *dominators =
        g_atomic_rc_box_alloc0(sizeof(TsDominators) + n_blocks * sizeof(Place));
    dominators->n_blocks = n_blocks;
    g_auto(TsGraph) graph = ts_graph_of(function);
    g_autofree Node *nodes = g_new0(Node, n_blocks + 1);
    g_autofree Arrival *arrivals = g_new0(Arrival, graph.n_edges + 1);
    Tree tree = {nodes, arrivals, 0};
    search(&tree, &graph, function);
    find_dominators(&tree);
    place_blocks(&tree, function, dominators->places);
    return dominators;
}

void ts_dominators_free(TsDominators *dominators)
{
    g_atomic_rc_box_release(dominators);
}

static const Place *place_of(const TsDominators *dominators, const TsBlock *block)
{
    g_assert(block->id < dominators->n_blocks);
    return &dominators->places[block->id];
}

gboolean ts_is_reachable(const TsDominators *dominators, const TsBlock *block)
{
    return place_of(dominators, block)->size > 0;
}

gboolean ts_dominates(const TsDominators *dominators, const TsBlock *a, const TsBlock *b)
{
    const Place *above = place_of(dominators, a);
    const Place *below = place_of(dominators, b);
    return below->size > 0 && above->first <= below->first &&
           below->first < above->first + above->size;
}

TsBlock *ts_immediate_dominator(const TsDominators *dominators, const TsBlock *block)
{
    return place_of(dominators, block)->dominator;
}
