/* Numbering: a linear scan needs the whole function on one line.
 *
 * Blocks are taken in reverse post-order, so a definition comes before its uses. The search tries
 * the true edge first, which puts that side last: a loop's body follows the code after the loop.
 *
 *     0 ^entry   3 ^head   5 ^exit   7 ^body
 *
 * Mirrors generateOperationNumbering() in MLIR's TileAllocation.cpp. */
#include "core/passes/scan/members.h"

const TsPhase ts_phase_number = {
    .id = "number",
    .title = N_("Number operations"),
    .short_title = N_("Number"),
    .pseudocode = N_("for each block, in reverse\n"
                     "    post-order:\n"
                     "  number its entry\n"
                     "  number each operation"),
};

static void explain_order(TsWords *words, const TsStep *step)
{
    if (step->n_refs > 1)
        TS_SAY(words,
               _("Blocks go in reverse post-order, which puts definitions before uses. That is not "
                 "the order of the text: {1} now comes before {2}."),
               step->refs[0], step->refs[1], step->refs[2]);
}

static const TsReason numbered = {
    .id = "number",
    .line = 4,
    .headline = N_("Number the points 0 to {0}"),
    .explanation = N_("Each block's entry and each operation gets a number, so that a live range "
                      "is a set of points on one line."),
    .explain = explain_order,
};

static gboolean continues_operation(const TsOp *op)
{
    return op->depth > 0 || (op->flags & TS_OP_CLOSES_REGION);
}

/* A line, noted in text order so that the blocks can be gone through in theirs without waiting for
 * each operation to come from memory. */
typedef struct {
    TsOp *op;
    guint32 id;
    guint8 is_label, continues;
} Line;

static void number_line(TsRanges *ranges, const Line *line)
{
    if (ranges->style == TS_RANGES_EXACT || !line->continues) {
        TS_FACT_SET(ranges->run, TS_FACT_NUMBER, TS_OP(line->op), TS_NUMBER(ranges->points->len));
        g_ptr_array_add(ranges->points, line->op);
    }
    ranges->numbers[line->id] = ranges->points->len - 1;
}

static void number_lines(TsRanges *ranges)
{
    const TsFunction *function = ranges->run->function;
    g_autofree Line *lines = g_new(Line, function->ops->len + 1);
    g_autofree const Line **labels = g_new(const Line *, function->blocks->len);
    Line *end = lines;
    TS_FOR_EACH_LINE (op, function) {
        *end = (Line){op, op->id, (op->flags & TS_OP_LABEL) != 0, continues_operation(op)};
        if (end->is_label)
            labels[op->block->id] = end;
        end++;
    }
    end->is_label = TRUE;

    for (guint i = 0; i < ranges->order->len; i++) {
        const TsBlock *block = ts_array_step(ranges->order, i);
        const Line *line = labels[block->id];
        do
            number_line(ranges, line++);
        while (!line->is_label);
    }
}

/* For each line, the first line of the operation around it; for that, its last line. */
static void match_regions(TsRanges *ranges)
{
    const TsFunction *function = ranges->run->function;
    ranges->openers = TS_NEW(ranges->arena, TsOp *, function->ops->len);
    ranges->closers = TS_NEW(ranges->arena, TsOp *, function->ops->len);
    TsOp *open = NULL;
    TS_FOR_EACH_LINE (op, function) {
        ranges->openers[op->id] = open;
        guint32 ends = op->flags & (TS_OP_OPENS_REGION | TS_OP_CLOSES_REGION);
        if (ends == TS_OP_OPENS_REGION) {
            open = op;
        } else if (ends == TS_OP_CLOSES_REGION && open) {
            ranges->closers[open->id] = op;
            open = ranges->openers[open->id];
        }
    }
}

static void take_step(TsRanges *ranges)
{
    TsRun *run = ranges->run;
    TsRef last = TS_NUMBER(ranges->points->len - 1);
    TS_FACT_SET(run, TS_FACT_ORDER, TS_NOTHING, ts_run_block_list(run, ranges->order));
    TS_FOR_EACH_BLOCK (block, run->function) {
        const TsBlock *in_its_place = g_ptr_array_index(ranges->order, block->index);
        if (in_its_place != block) {
            TS_STEP(run, &numbered, last, TS_BLOCK(in_its_place), TS_BLOCK(block));
            return;
        }
    }
    TS_STEP(run, &numbered, last);
}

void ts_ranges_number(TsRanges *ranges)
{
    const TsFunction *function = ranges->run->function;
    ranges->order = ts_reverse_post_order(function, TRUE);
    ranges->numbers = TS_NEW(ranges->arena, guint32, function->ops->len);
    ranges->points = g_ptr_array_sized_new(function->ops->len);
    number_lines(ranges);
    if (ranges->style == TS_RANGES_EXACT)
        match_regions(ranges);
    if (ranges->run->recording)
        take_step(ranges);
}
