#include "core/ir/history.h"
#include "core/ir/uses.h"

TsFunction *ts_function_new(TsModule *module)
{
    TsArena *arena = ts_arena_new();
    TsFunction *function = TS_NEW(arena, TsFunction, 1);
    function->module = module;
    function->arena = arena;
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
    g_clear_pointer(&function->names, g_hash_table_unref);
    g_ptr_array_unref(function->ops);
    g_ptr_array_unref(function->values);
    g_ptr_array_unref(function->blocks);
    ts_arena_free(function->arena);
}

TsBlock *ts_block_new(TsFunction *function, TsText name)
{
    TsBlock *block = TS_NEW(function->arena, TsBlock, 1);
    block->name = name;
    block->id = function->blocks->len;
    g_ptr_array_add(function->blocks, block);
    return block;
}

void ts_block_set_label(TsBlock *block, TsOp *label)
{
    label->flags |= TS_OP_LABEL;
    label->block = block;
    block->label = block->last = label;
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
    op->previous = function->last;
    *(function->last ? &function->last->next : &function->first) = op;
    function->last = op;
}

static void link_blocks(TsFunction *function)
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
        op->block = block;
        op->position = position++;
        block->last = op;
        TS_FOR_EACH_RESULT (value, op)
            value->first_use = NULL;
    }
}

static void link_uses_and_count_edges(TsFunction *function)
{
    TS_FOR_EACH_LINE (op, function) {
        TS_FOR_EACH_OPERAND (operand, op)
            ts_use_add(operand);
        if (op->flags & TS_OP_PHI)
            continue;
        op->block->n_successors += op->n_edges;
        TS_FOR_EACH_EDGE (edge, op)
            edge->block->n_predecessors++;
    }
}

static void link_edges(TsFunction *function)
{
    TS_FOR_EACH_BLOCK (block, function) {
        block->successors = TS_NEW(function->arena, TsEdge *, block->n_successors);
        block->predecessors = TS_NEW(function->arena, TsEdge *, block->n_predecessors);
        block->n_successors = block->n_predecessors = 0;
    }
    TS_FOR_EACH_LINE (op, function) {
        if (op->flags & TS_OP_PHI)
            continue;
        TS_FOR_EACH_EDGE (edge, op) {
            op->block->successors[op->block->n_successors++] = edge;
            edge->block->predecessors[edge->block->n_predecessors++] = edge;
        }
    }
}

void ts_function_link(TsFunction *function)
{
    link_blocks(function);
    link_uses_and_count_edges(function);
    link_edges(function);
}

/* Maps each name to the last suffix tried on it, so that a popular stem stays cheap. */
static GHashTable *collect_names(const TsFunction *function)
{
    GHashTable *names = g_hash_table_new(ts_text_hash, ts_text_key_equal);
    for (guint i = 0; i < function->values->len; i++)
        g_hash_table_insert(names, &ts_function_value(function, i)->name, NULL);
    for (guint i = 0; i < function->blocks->len; i++)
        g_hash_table_insert(names, &ts_function_block(function, i)->name, NULL);
    return names;
}

TsText ts_function_fresh_name(TsFunction *function, const char *stem)
{
    if (!function->names)
        function->names = collect_names(function);

    TsText *name = TS_NEW(function->arena, TsText, 1);
    *name = ts_text(stem);
    gpointer taken = NULL;
    gpointer last_suffix = NULL;
    if (g_hash_table_lookup_extended(function->names, name, &taken, &last_suffix)) {
        guint suffix = GPOINTER_TO_UINT(last_suffix);
        do
            *name = ts_text(ts_arena_printf(function->arena, "%s.%u", stem, ++suffix));
        while (g_hash_table_contains(function->names, name));
        g_hash_table_insert(function->names, taken, GUINT_TO_POINTER(suffix));
    } else {
        name->data = ts_arena_copy(function->arena, stem, name->length);
    }
    g_hash_table_insert(function->names, name, NULL);
    return *name;
}
