/* Finds loops from the inside out. A finished loop collapses into its header, so the walk round
 * an outer loop does not enter it again. */
#include "core/ir/analysis.h"

/* The header of the outermost loop found so far around `block`, or the block itself. */
static TsBlock *outermost(TsBlock **collapsed_into, TsBlock *block)
{
    TsBlock *root = block;
    while (collapsed_into[root->id])
        root = collapsed_into[root->id];
    while (block != root) {
        TsBlock *next = collapsed_into[block->id];
        collapsed_into[block->id] = root;
        block = next;
    }
    return root;
}

static void push_predecessors_under(const TsDominators *dominators, const TsBlock *header,
                                    const TsBlock *block, GPtrArray *pending)
{
    for (guint i = 0; i < block->n_predecessors; i++) {
        if (ts_dominates(dominators, header, ts_block_predecessor(block, i)))
            g_ptr_array_add(pending, ts_block_predecessor(block, i));
    }
}

TsLoops *ts_loops_new(const TsFunction *function, const TsDominators *dominators)
{
    guint n_blocks = function->blocks->len;
    TsLoops *loops = g_new(TsLoops, 1);
    *loops = (TsLoops){g_new0(guint32, n_blocks), g_new0(TsBlock *, n_blocks),
                       g_new0(TsBlock *, n_blocks)};
    g_autofree TsBlock **collapsed_into = g_new0(TsBlock *, n_blocks);
    g_autoptr(GPtrArray) order = ts_reverse_post_order(function, FALSE);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();

    for (guint i = order->len; i-- > 0;) {
        TsBlock *header = g_ptr_array_index(order, i);
        push_predecessors_under(dominators, header, header, pending);
        if (pending->len)
            loops->header[header->id] = header;
        while (pending->len) {
            TsBlock *member =
                outermost(collapsed_into, g_ptr_array_steal_index(pending, pending->len - 1));
            if (member == header)
                continue;
            (loops->header[member->id] ? loops->outer : loops->header)[member->id] = header;
            collapsed_into[member->id] = header;
            push_predecessors_under(dominators, header, member, pending);
        }
    }

    for (guint i = 0; i < order->len; i++) {
        const TsBlock *block = g_ptr_array_index(order, i);
        gboolean is_header = loops->header[block->id] == block;
        const TsBlock *around = (is_header ? loops->outer : loops->header)[block->id];
        loops->depth[block->id] = (around ? loops->depth[around->id] : 0) + is_header;
    }
    return loops;
}

void ts_loops_free(TsLoops *loops)
{
    g_free(loops->depth);
    g_free(loops->header);
    g_free(loops->outer);
    g_free(loops);
}
