#include "core/ir/history.h"

/* What an operand read until `step`. Each operand has a list of these, the latest first. */
typedef struct Rewrite Rewrite;
struct Rewrite {
    TsValue *before;
    guint32 step;
    Rewrite *earlier;
};

static TsPlacement *latest_placement(const TsHistory *history, const TsOp *op)
{
    return op->id < history->latest->len ? g_ptr_array_index(history->latest, op->id) : NULL;
}

void ts_history_start(TsFunction *function)
{
    TsHistory *history = g_new0(TsHistory, 1);
    history->arena = ts_arena_new();
    history->placements = g_ptr_array_new();
    history->latest = g_ptr_array_sized_new(function->ops->len);
    history->rewrites = g_hash_table_new(NULL, NULL);
    TS_FOR_EACH_LINE (op, function)
        ts_history_place(history, op);
    function->history = history;
}

void ts_history_free(TsHistory *history)
{
    g_ptr_array_unref(history->placements);
    g_ptr_array_unref(history->latest);
    g_hash_table_unref(history->rewrites);
    ts_arena_free(history->arena);
    g_free(history);
}

void ts_history_place(TsHistory *history, const TsOp *op)
{
    TsPlacement **link =
        op->previous ? &latest_placement(history, op->previous)->next : &history->first;
    TsPlacement *placement = TS_NEW(history->arena, TsPlacement, 1);
    placement->op = op;
    placement->lifetime = (TsLifetime){history->step, TS_FOREVER};
    placement->earlier = latest_placement(history, op);
    placement->next = *link;
    *link = placement;

    if (op->id >= history->latest->len)
        g_ptr_array_set_size(history->latest, (int)op->id + 1);
    history->latest->pdata[op->id] = placement;
}

void ts_history_remove(TsHistory *history, const TsOp *op)
{
    latest_placement(history, op)->lifetime.end = history->step;
}

void ts_history_rewrite(TsHistory *history, const TsOperand *operand)
{
    Rewrite *rewrite = TS_NEW(history->arena, Rewrite, 1);
    *rewrite =
        (Rewrite){operand->value, history->step, g_hash_table_lookup(history->rewrites, operand)};
    g_hash_table_insert(history->rewrites, (gpointer)operand, rewrite);
}

void ts_history_finish(TsHistory *history)
{
    const TsPlacement *open = NULL;
    const TsBlock *block = NULL;
    for (TsPlacement *placement = history->first; placement; placement = placement->next) {
        const TsOp *op = placement->op;
        if (op->flags & TS_OP_LABEL)
            block = op->block;
        if (op->flags & TS_OP_CLOSES_REGION && open)
            open = open->open;
        placement->open = open;
        placement->block = block;
        placement->index = history->placements->len;
        g_ptr_array_add(history->placements, placement);
        if (op->flags & TS_OP_OPENS_REGION)
            open = placement;
    }
}

const TsPlacement *ts_history_placement(const TsHistory *history, const TsOp *op, guint step)
{
    const TsPlacement *placement = latest_placement(history, op);
    while (placement && placement->lifetime.begin > step)
        placement = placement->earlier;
    return placement;
}

TsValue *ts_history_operand(const TsHistory *history, const TsOperand *operand, guint step)
{
    TsValue *value = operand->value;
    const Rewrite *rewrite = g_hash_table_lookup(history->rewrites, operand);
    for (; rewrite && rewrite->step > step; rewrite = rewrite->earlier)
        value = rewrite->before;
    return value;
}

guint ts_placement_depth(const TsPlacement *placement, guint step)
{
    guint depth = 0;
    for (const TsPlacement *open = placement->open; open; open = open->open)
        depth += ts_lifetime_holds(open->lifetime, step);
    return depth;
}
