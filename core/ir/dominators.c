/* Dominators by the simple form of Lengauer and Tarjan's algorithm, which unlike iteration stays
 * near linear on tangled graphs. Blocks go by their number in a depth-first search, from 1. */
#include "core/ir/analysis.h"

typedef struct {
    TsBlock *block;
    guint32 parent, tried; /* In the search. */
    guint32 semi, dominator;
    guint32 ancestor, best; /* In the forest of nodes already handled. */
    guint32 bucket, next_in_bucket;
    guint32 first, size; /* A node's subtree of the dominator tree is [first, first + size). */
} Node;

struct TsDominators {
    guint32 *numbers; /* By block id; 0 if unreachable. */
    Node *nodes;
    guint32 n_nodes;
};

static guint32 add_node(TsDominators *tree, TsBlock *block, guint32 parent)
{
    guint32 n = tree->numbers[block->id] = ++tree->n_nodes;
    tree->nodes[n] = (Node){.block = block, .parent = parent, .semi = n, .best = n, .size = 1};
    return n;
}

static void search(TsDominators *tree, TsBlock *entry)
{
    for (guint32 n = add_node(tree, entry, 0); n;) {
        Node *node = &tree->nodes[n];
        if (node->tried == node->block->n_successors) {
            n = node->parent;
            continue;
        }
        TsBlock *successor = ts_block_successor(node->block, node->tried++);
        if (!tree->numbers[successor->id])
            n = add_node(tree, successor, n);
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

static void find_dominators(TsDominators *tree)
{
    Node *nodes = tree->nodes;
    g_autofree guint32 *path = g_new(guint32, tree->n_nodes);
    for (guint32 n = tree->n_nodes; n > 1; n--) {
        Node *node = &nodes[n];
        for (guint i = 0; i < node->block->n_predecessors; i++) {
            guint32 from = tree->numbers[ts_block_predecessor(node->block, i)->id];
            guint32 semi = from ? nodes[best_ancestor(nodes, from, path)].semi : n;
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
static void number_subtrees(TsDominators *tree)
{
    Node *nodes = tree->nodes;
    for (guint32 n = tree->n_nodes; n > 1; n--) {
        nodes[n].first = nodes[nodes[n].dominator].size;
        nodes[nodes[n].dominator].size += nodes[n].size;
    }
    for (guint32 n = 2; n <= tree->n_nodes; n++)
        nodes[n].first += nodes[nodes[n].dominator].first;
}

TsDominators *ts_dominators_new(const TsFunction *function)
{
    TsDominators *tree = g_new0(TsDominators, 1);
    tree->numbers = g_new0(guint32, function->blocks->len);
    tree->nodes = g_new0(Node, function->blocks->len + 1);
    search(tree, function->entry);
    find_dominators(tree);
    number_subtrees(tree);
    return tree;
}

void ts_dominators_free(TsDominators *dominators)
{
    g_free(dominators->numbers);
    g_free(dominators->nodes);
    g_free(dominators);
}

/* Node 0, which stands for every unreachable block, has no block and an empty subtree. */
static const Node *node_of(const TsDominators *dominators, const TsBlock *block)
{
    return &dominators->nodes[dominators->numbers[block->id]];
}

gboolean ts_is_reachable(const TsDominators *dominators, const TsBlock *block)
{
    return dominators->numbers[block->id] != 0;
}

gboolean ts_dominates(const TsDominators *dominators, const TsBlock *a, const TsBlock *b)
{
    const Node *above = node_of(dominators, a);
    const Node *below = node_of(dominators, b);
    return below->block && above->first <= below->first &&
           below->first < above->first + above->size;
}

TsBlock *ts_immediate_dominator(const TsDominators *dominators, const TsBlock *block)
{
    return dominators->nodes[node_of(dominators, block)->dominator].block;
}
