/* What a block says about itself and its operations. */
#include "app/draw/views/cfg/cfg.h"

#define MOST_NAMES 4

static gboolean is_coloured(const TsLayout *layout, const TsValue *value)
{
    return value && layout->palette.hues[value->id] >= 0;
}

/* Adds one more to a list of names that starts with `opening`. */
static void add_name(TsWords *words, const TsValue *value, const char *opening, guint *count)
{
    if (*count <= MOST_NAMES)
        ts_words_add_text(words, ts_text(*count == 0 ? opening : ", "));
    if (*count < MOST_NAMES)
        ts_words_add_ref(words, TS_VALUE(value));
    else if (*count == MOST_NAMES)
        ts_words_add_text(words, ts_text("…"));
    ++*count;
}

TsWords *ts_brief_new(const TsLayout *layout, const TsPlacement *placement, guint step)
{
    const TsFunction *function = layout->run->function;
    const TsOp *op = placement->op;
    TsWords *words = ts_words_new(function->module->source);
    guint count = 0;
    if (op->flags & TS_OP_LABEL) {
        ts_words_add_ref(words, TS_BLOCK(placement->block));
        TS_FOR_EACH_RESULT (argument, op)
            if (placement->block != function->entry && is_coloured(layout, argument))
                add_name(words, argument, "(", &count);
        ts_words_add_text(words, ts_text(count > 0 ? ")" : ""));
        return words;
    }
    TS_FOR_EACH_RESULT (result, op)
        add_name(words, result, "", &count);
    ts_words_add_text(words, ts_text(count > 0 ? " = " : ""));
    ts_words_add_text(words, ts_op_mnemonic(op));
    if (count > 0)
        return words;
    TS_FOR_EACH_OPERAND (operand, op) {
        const TsValue *value = ts_history_operand(function->history, operand, step);
        if (is_coloured(layout, value))
            add_name(words, value, " ", &count);
    }
    /* A call is told from others by what it calls. */
    if (count == 0 && op->flags & TS_OP_CALL) {
        g_string_truncate(words->text, 0);
        ts_words_add_op(words, function, op, step, TS_DETAIL_ABRIDGED);
    }
    return words;
}

/* The first of a node's lines that is not above `placement`. */
static guint find_line(const TsGraph *graph, const TsNode *node, const TsPlacement *placement)
{
    guint low = node->first_line, high = node->first_line + node->n_lines;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((const TsPlacement *)graph->lines->pdata[middle])->index < placement->index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

TsBlockLines ts_node_lines(const TsStage *stage, const TsNode *node)
{
    const TsGraph *graph = stage->layout->graph;
    const TsLifetimes *index = graph->shown_lines;
    guint first = ts_lifetimes_count(index, stage->now, node->first_line);
    guint count = ts_lifetimes_count(index, stage->now, node->first_line + node->n_lines) - first;
    TsBlockLines lines = {.length = count > TS_MAX_BLOCK_LINES ? TS_MAX_BLOCK_LINES - 1 : count};
    lines.n_left_out = count - lines.length;
    if (lines.n_left_out > 0 && stage->target && stage->target->block == node->label->block) {
        guint above =
            ts_lifetimes_count(index, stage->now, find_line(graph, node, stage->target)) - first;
        first += MIN(above - MIN(above, lines.length / 2), lines.n_left_out);
    }
    for (guint i = 0; i < lines.length; i++)
        lines.placements[i] =
            graph->lines->pdata[ts_lifetimes_select(index, stage->now, first + i)];
    return lines;
}
