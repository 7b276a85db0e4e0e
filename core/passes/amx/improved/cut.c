/* Every path from a spoiled place to a tile instruction needs a load. Think of water that wells up
 * at the spoiled places and must not reach the tiles: each segment is a pipe whose width is the
 * cost of a load there, and the cheapest set of loads is a minimum cut.
 *
 *     left: call    right: call      two loads, one after each call,
 *           \        /
 *            join: tilezero          or one, here
 *
 * Of equal cuts the one nearest to the tiles is taken, so paths without tiles load nothing. */
#include "core/passes/amx/improved/flow.h"
#include "core/passes/amx/improved/improved.h"

/* Leaves room below a unit of cost to break ties between loops that are too deep to count. */
#define UNIT ((gint64)1 << 24)

static const TsPhase phase = {
    .id = "cut",
    .title = N_("Find the cheapest loads"),
    .short_title = N_("Cut"),
    .pseudocode = N_("a load costs 8 per loop\nfind a minimum cut between\n  marks and tiles\n"
                     "load at each cut place"),
    .is_ours = TRUE,
};

static void ask_cost(TsQuestion *question, const TsStep *step)
{
    gint64 right = step->refs[1].number;
    TS_SAY(question->prompt, _("How many loads do the marked places need in the cheapest cut?"));
    g_autoptr(TsWords) why = ts_step_explanation(step);
    for (gint64 count = MAX(right - 1 - right % 2, 1), n = 0; n < 4; count++, n++)
        ts_words_add_words(
            ts_question_add_choice(question, TS_NUMBER(count), count == right)->reply, why);
}

static void explain_cut(TsWords *words, const TsStep *step)
{
    ts_words_say(words,
                 g_dngettext(GETTEXT_PACKAGE,
                             "{1} load, in {2}, separates every mark from every tile instruction.",
                             "{1} loads, in {2}, separate every mark from every tile instruction.",
                             (gulong)step->refs[1].number),
                 ts_step_refs(step));
    TS_SAY(words, _("No choice is cheaper, if a load counts eight times for each loop around it."));
}

static const TsReason cut_found = {
    .id = "minimum-cut",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("The cheapest cut costs {0}"),
    .explain = explain_cut,
    .ask = ask_cost,
};

static const TsReason load_at_mark = {
    .id = "load-at-mark",
    .line = 4,
    .headline = N_("Load the configuration in {1}"),
    .explanation = N_("This load serves the mark on line {3}, and costs {2}. In a later block it "
                      "would cost more or come too late."),
};

static const TsReason load_further_on = {
    .id = "load-further-on",
    .line = 4,
    .headline = N_("Load the configuration in {1}"),
    .explanation = N_("Paths from earlier marks pass through {1} on their way to tiles. One load "
                      "here, at cost {2}, serves them all and spares the paths that turn off."),
};

static guint32 way_in(guint32 segment)
{
    return 2 * segment;
}

static guint32 way_out(guint32 segment)
{
    return 2 * segment + 1;
}

static gint64 cost_in(const TsAmxPlan *plan, const TsAmxSegment *segment)
{
    return ts_cost_at_depth(ts_amx_loop_depth(plan, segment->block));
}

static void connect_successors(const TsAmxPlan *plan, TsFlow *flow, guint32 number, gboolean pads,
                               gboolean others)
{
    const TsBlock *block = ts_amx_segment(plan, number)->block;
    for (guint i = 0; i < block->n_successors; i++) {
        const TsBlock *next = ts_block_successor(block, i);
        if (ts_amx_is_landing_pad(plan->function, next) ? pads : others)
            ts_flow_connect(flow, way_out(number), way_in(plan->first_segment[next->id]),
                            TS_FLOW_UNLIMITED);
    }
}

static void connect_segment(const TsAmxPlan *plan, TsFlow *flow, guint32 number)
{
    const TsAmxSegment *segment = ts_amx_segment(plan, number);
    guint depth = ts_amx_loop_depth(plan, segment->block);
    gint64 width = cost_in(plan, segment) * UNIT + (depth - MIN(depth, TS_DEEPEST_COSTED_LOOP));
    ts_flow_connect(flow, way_in(number), way_out(number),
                    segment->end ? width : TS_FLOW_UNLIMITED);
    if (segment->spoiler)
        ts_flow_connect(flow, TS_FLOW_SOURCE, way_in(number), TS_FLOW_UNLIMITED);

    if (segment->tile) {
        ts_flow_connect(flow, way_out(number), TS_FLOW_SINK, TS_FLOW_UNLIMITED);
    } else if (!segment->call) {
        connect_successors(plan, flow, number,
                           !ts_amx_unwinding_call(plan->function, segment->block), TRUE);
    } else if (ts_amx_kind(plan->function, segment->call) != TS_AMX_CLOBBERS) {
        ts_flow_connect(flow, way_out(number), way_in(number + 1), TS_FLOW_UNLIMITED);
        connect_successors(plan, flow, number, TRUE, FALSE);
    }
}

gint64 ts_amx_cut(TsAmxPlan *plan)
{
    TsRun *run = plan->run;
    g_autoptr(TsFlow) flow = ts_flow_new(way_in(plan->segments->len));
    for (guint32 number = 1; number < plan->segments->len; number++)
        connect_segment(plan, flow, number);
    ts_flow_cut(flow);

    g_autoptr(GPtrArray) cut = g_ptr_array_new();
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    gint64 cost = 0;
    for (guint32 number = 1; number < plan->segments->len; number++) {
        TsAmxSegment *segment = ts_amx_segment(plan, number);
        if (!segment->end || ts_flow_is_on_sink_side(flow, way_in(number)) ||
            !ts_flow_is_on_sink_side(flow, way_out(number)))
            continue;
        cost += cost_in(plan, segment);
        g_ptr_array_add(cut, segment);
        if (!blocks->len || g_ptr_array_index(blocks, blocks->len - 1) != segment->block)
            g_ptr_array_add(blocks, segment->block);
    }
    if (!cut->len)
        return 0;

    ts_run_begin_phase(run, &phase);
    TS_STEP(run, &cut_found, TS_NUMBER(cost), TS_NUMBER(cut->len), ts_run_block_list(run, blocks));
    TsAmxLoader loader = {.function = plan->function};
    for (guint i = 0; i < cut->len; i++) {
        const TsAmxSegment *segment = g_ptr_array_index(cut, i);
        const TsOp *load = ts_amx_insert_load(run, &loader, segment->end);
        TS_STEP(run, segment->spoiler ? &load_at_mark : &load_further_on, TS_OP(load),
                TS_BLOCK(segment->block), TS_NUMBER(cost_in(plan, segment)),
                segment->spoiler ? TS_LINE(segment->spoiler) : TS_NOTHING);
    }
    for (guint i = 0; run->recording && i < plan->ops->len; i++)
        TS_FACT_CLEAR(run, TS_FACT_MARKER, TS_OP(g_ptr_array_index(plan->ops, i)));
    ts_amx_close_placement(run, &loader);
    return cost;
}
