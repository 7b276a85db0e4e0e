#include "core/ir/analysis.h"
#include "core/ir/builder.h"
#include "core/ir/history.h"
#include "core/ir/uses.h"

TsFunction *ts_function_new(TsModule *module)
{
    TsArena *arena = ts_arena_new();
    TsFunction *function = TS_NEW(arena, TsFunction, 1);
    function->module = module;
    function->arena = arena;
    function->op_arena = ts_arena_new();
    function->block_arena = ts_arena_new();
    function->ops = g_ptr_array_new();
    function->values = g_ptr_array_new();
    function->blocks = g_ptr_array_new();
    return function;
}

void ts_function_free(TsFunction *function)
{
    if (!function)
        return;
    g_clear_pointer(&function->history, ts_history_free);
    g_clear_pointer(&function->dominators, ts_dominators_free);
    g_free(function->names);
    ts_build_release(function);
    g_ptr_array_unref(function->ops);
    g_ptr_array_unref(function->values);
    g_ptr_array_unref(function->blocks);
    ts_arena_free(function->op_arena);
    ts_arena_free(function->block_arena);
    ts_arena_free(function->arena);
}

TsBlock *ts_block_declare(TsFunction *function, TsText name)
{
    TsBlock *block = TS_NEW(function->block_arena, TsBlock, 1);
    block->name = name;
    return block;
}

TsBlock *ts_block_define(TsFunction *function, TsBlock *block)
{
    block->id = function->blocks->len;
    g_ptr_array_add(function->blocks, block);
    return block;
}

TsBlock *ts_block_new(TsFunction *function, TsText name)
{
    return ts_block_define(function, ts_block_declare(function, name));
}

void ts_block_set_label(TsBlock *block, TsOp *label)
{
    label->flags |= TS_OP_LABEL;
    label->block = block;
    block->label = block->last = label;
}

TsOp *ts_block_reserve_edges(TsFunction *function, TsBlock *block, guint n_edges)
{
    TsOp *label = ts_arena_alloc(function->op_arena, sizeof(TsOp) + n_edges * sizeof(TsEdge));
    *label = *block->label;
    g_assert(label->n_results == 0);
    function->ops->pdata[label->id] = label;
    *(label->previous ? &label->previous->next : &function->first) = label;
    *(label->next ? &label->next->previous : &function->last) = label;
    ts_block_set_label(block, label);
    return label;
}

TsOp *ts_block_top(const TsBlock *block)
{
    TsOp *top = block->label;
    TS_FOR_EACH_PHI (phi, block)
        top = phi;
    return top;
}

void ts_function_append(TsFunction *function, TsOp *op)
{
    op->flags |= TS_OP_APPENDED;
    op->previous = function->last;
    *(function->last ? &function->last->next : &function->first) = op;
    function->last = op;
}

static void link_uses(TsOp *op)
{
    op->flags &= ~TS_OP_APPENDED;
    TS_FOR_EACH_OPERAND (operand, op)
        ts_use_add(operand);
}

/* Appends the edges of all but phis to `edges`, block after block. */
static void link_ops(TsFunction *function, GPtrArray *edges)
{
    TsBlock *block = NULL;
    guint32 position = 0;
    TS_FOR_EACH_LINE (op, function) {
        if (op->flags & TS_OP_LABEL) {
            *(block ? &block->next : &function->entry) = op->block;
            op->block->index = block ? block->index + 1 : 0;
            block = op->block;
            block->next = NULL;
            block->n_successors = block->n_predecessors = 0;
            position = 0;
        }
        g_assert(block);
        /* A store would send the line back to memory, even if nothing changed. */
        if (op->block != block || op->position != position) {
            op->block = block;
            op->position = position;
        }
        position++;
        block->last = op;
        if (op->flags & TS_OP_APPENDED)
            link_uses(op);
        if (op->flags & TS_OP_PHI)
            continue;
        block->n_successors += op->n_edges;
        TS_FOR_EACH_EDGE (edge, op)
            g_ptr_array_add(edges, edge);
    }
}

void ts_function_link(TsFunction *function)
{
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    g_clear_pointer(&function->dominators, ts_dominators_free);
    link_ops(function, edges);
    guint n_edges = edges->len;
    TsEdge **successors = ts_arena_copy(function->arena, edges->pdata, n_edges * sizeof(TsEdge *));
    TsEdge **predecessors = TS_NEW(function->arena, TsEdge *, n_edges);
    g_autofree TsBlock **targets = g_new(TsBlock *, n_edges);
    for (guint i = 0; i < n_edges; i++)
        (targets[i] = successors[i]->block)->n_predecessors++;

    guint n_before = 0;
    TS_FOR_EACH_BLOCK (block, function) {
        block->successors = successors + n_before;
        block->predecessors = predecessors;
        n_before += block->n_successors;
        predecessors += block->n_predecessors;
        block->n_predecessors = 0;
    }
    for (guint i = 0; i < n_edges; i++)
        targets[i]->predecessors[targets[i]->n_predecessors++] = successors[i];
}

void ts_block_renumber(TsBlock *block)
{
    guint32 position = 0;
    TS_FOR_EACH_OP (op, block)
        op->position = ++position;
}
