/* A load is useless while a shape is still to come. So the blocks that lead to a shape block are
 * forbidden, and each candidate sinks along the edges until it has left them:
 *
 *     entry: br %c, left, right      forbidden: the candidate at its top sinks
 *     left:  %r = load ...           and comes to rest here, after %r
 *
 * Mirrors the last loops of X86PreTileConfig::runOnMachineFunction. */
#include "core/passes/amx/placement/placement.h"

static const TsTag forbidden = {"forbidden", N_("forbidden"),
                                N_("A shape is defined further on, so a load here is too early."),
                                NULL, TS_TONE_BAD};

static const TsPhase forbid_phase = {
    .id = "forbid",
    .title = N_("Forbid early blocks"),
    .short_title = N_("Forbid"),
    .pseudocode = N_("for each shape block:\n  forbid all that reach it\n  on forward edges"),
};

static const TsReason blocks_forbidden = {
    .id = "forbid-blocks",
    .line = 2,
    .headline = N_("No load above {1}"),
    .explanation = N_("Forward edges lead from {0} to {1}, which defines the shape {2}. A load "
                      "there would not know it yet."),
};

static void forbid_above(TsAmxPlacement *placement, TsBlock *shapes, GPtrArray *found)
{
    TsRun *run = placement->run;
    g_ptr_array_set_size(found, 0);
    for (guint done = 0; done <= found->len; done++) {
        const TsBlock *block = done ? g_ptr_array_index(found, done - 1) : shapes;
        for (guint i = 0; i < block->n_predecessors; i++) {
            TsBlock *from = ts_block_predecessor(block, i);
            TsAmxBlockInfo *info = ts_amx_info(placement, from);
            if (info->shapes_ahead || ts_is_back_edge(placement->dominators, from, block))
                continue;
            info->shapes_ahead = shapes;
            g_ptr_array_add(found, from);
            TS_FACT_ADD(run, TS_FACT_BADGE, TS_BLOCK(from), TS_TAG(&forbidden));
        }
    }
    if (found->len)
        TS_STEP(run, &blocks_forbidden, ts_run_block_list(run, found), TS_BLOCK(shapes),
                ts_amx_name(ts_amx_info(placement, shapes)->last_shape.op));
}

void ts_amx_forbid(TsAmxPlacement *placement)
{
    ts_run_begin_phase(placement->run, &forbid_phase);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    TS_FOR_EACH_BLOCK (block, placement->function) {
        if (ts_amx_info(placement, block)->last_shape.op)
            forbid_above(placement, block, found);
    }
}

static const TsPhase sink_phase = {
    .id = "sink",
    .title = N_("Sink the candidates"),
    .short_title = N_("Sink"),
    .pseudocode = N_("for each candidate:\n  in a forbidden block:\n    go to successors in need\n"
                     "  above the last shape:\n    go below it\n  else it is final"),
};

/* In these reasons {0} is the candidate's block. */
static void ask_where(TsQuestion *question, const TsStep *step);

static const TsReason sunk = {
    .id = "sink-candidate",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("The candidate sinks out of {0}"),
    .explanation = N_("{0} is forbidden, because {2} still has a shape to define. The candidate "
                      "goes on to each successor that needs a configuration: {1}."),
    .ask = ask_where,
};

static const TsReason sunk_past_terminator = {
    .id = "sink-past-invoke",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("The candidate sinks out of {0}"),
    .explanation = N_("Nothing can follow {2}, which ends {0}. The candidate goes on to each "
                      "successor that needs a configuration: {1}."),
    .ask = ask_where,
};

static const TsReason dropped = {
    .id = "drop-candidate",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("The candidate in {0} disappears"),
    .explanation = N_("It cannot stay in {0}, and no successor needs a configuration at its top."),
};

static const TsReason below_shape = {
    .id = "below-shape",
    .line = 5,
    .flags = TS_STEP_KEY,
    .headline = N_("The candidate moves below {1}"),
    .explanation = N_("{0} is not forbidden, but its last shape, {1}, has a later position than "
                      "the candidate. The load will follow that shape."),
    .ask = ask_where,
};

#define STAYS(name, title)                                                                         \
    static const TsReason name = {                                                                 \
        .id = "final-point",                                                                       \
        .line = 6,                                                                                 \
        .flags = TS_STEP_KEY,                                                                      \
        .headline = (title),                                                                       \
        .explanation =                                                                             \
            N_("No shape is defined further down in {0} or in a block that it leads to, "          \
               "so the point is final."),                                                          \
        .ask = ask_where,                                                                          \
    }

STAYS(stays, N_("The candidate stays in {0}"));
STAYS(stays_after_call, N_("The candidate after line {2} stays"));

static const TsReason merged = {
    .id = "merge-candidate",
    .line = 5,
    .headline = N_("Two candidates meet in {0}"),
    .explanation =
        N_("This one comes to rest at a point that is final already, so one load serves both."),
};

static const TsReason above_call = {
    .id = "reload-lost",
    .line = 5,
    .flags = TS_STEP_KEY,
    .headline = N_("The candidate jumps above its call"),
    .explanation = N_("Hoisting has pushed the call on line {2} down, but its candidate remembers "
                      "the old position, which is less than that of {1}. So the load goes after "
                      "{1}, above the call."),
};

static const TsReason leaves_tiles = {
    .id = "reject-sink",
    .line = 3,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("The shape {1} is defined too late"),
    .explanation = N_("The load has to follow {1}, but the tile instruction on line {2} runs "
                      "before that, and hoisting is off. Compute {1} before that line."),
};

static const TsTag answer_stay = {.id = "stay", .label = N_("It stays")};
static const TsTag answer_shape = {.id = "below-shape", .label = N_("Below a shape")};
static const TsTag answer_sink = {.id = "sink", .label = N_("Into successors")};

static void ask_where(TsQuestion *question, const TsStep *step)
{
    const TsTag *answers[] = {&answer_stay, &answer_shape, &answer_sink};
    const TsTag *right = step->reason->line == stays.line ? &answer_stay
                         : step->reason == &below_shape   ? &answer_shape
                                                          : &answer_sink;
    TS_SAY(question->prompt, _("Where does the candidate for a load in {0} go?"), step->refs[0]);
    g_autoptr(TsWords) why = ts_step_explanation(step);
    for (guint i = 0; i < G_N_ELEMENTS(answers); i++) {
        TsChoice *choice =
            ts_question_add_choice(question, TS_TAG(answers[i]), answers[i] == right);
        ts_words_add_words(choice->reply, why);
    }
}

static void sink_out(TsAmxPlacement *placement, const TsBlock *block)
{
    TsRun *run = placement->run;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(TsRef));
    for (guint i = 0; i < block->n_successors; i++) {
        const TsAmxBlockInfo *next = ts_amx_info(placement, ts_block_successor(block, i));
        if (!next->needs_config)
            continue;
        ts_amx_propose(placement, next->top);
        g_array_append_val(edges, TS_EDGE(block->successors[i]));
    }
    const TsBlock *shapes = ts_amx_info(placement, block)->shapes_ahead;
    if (!edges->len)
        TS_STEP(run, &dropped, TS_BLOCK(block));
    else
        TS_STEP(run, shapes ? &sunk : &sunk_past_terminator, TS_BLOCK(block),
                ts_run_list(run, &g_array_index(edges, TsRef, 0), edges->len),
                shapes ? TS_BLOCK(shapes) : TS_OP(block->last));
}

/* Without hoisting, this is where LLVM found out that a shape follows a tile instruction. */
static gboolean passes_tiles(TsAmxPlacement *placement, const TsAmxBlockInfo *info)
{
    if (ts_run_is_on(placement->run, &ts_amx_hoist) || !info->first_amx)
        return FALSE;
    if (!info->shapes_ahead && info->last_shape.position <= info->first_amx->position)
        return FALSE;
    const TsOp *shape =
        (info->shapes_ahead ? ts_amx_info(placement, info->shapes_ahead) : info)->last_shape.op;
    TS_REJECT(placement->run, &leaves_tiles, TS_LINE(shape), ts_amx_name(shape),
              TS_LINE(info->first_amx));
    return TRUE;
}

static void come_to_rest(TsAmxPlacement *placement, const TsOp *candidate, TsOp *rest)
{
    const TsOp *first_amx = ts_amx_info(placement, rest->block)->first_amx;
    const TsReason *reason = rest != candidate          ? &below_shape
                             : rest->flags & TS_OP_CALL ? &stays_after_call
                                                        : &stays;
    if (!ts_amx_settle(placement, rest))
        reason = &merged;
    if (rest != candidate && first_amx && candidate->position > first_amx->position)
        TS_STEP(placement->run, &above_call, TS_BLOCK(rest->block), ts_amx_name(rest),
                TS_LINE(candidate));
    else
        TS_STEP(placement->run, reason, TS_BLOCK(rest->block), ts_amx_name(rest),
                reason == &stays_after_call ? TS_LINE(rest) : TS_NOTHING);
}

gboolean ts_amx_sink_candidates(TsAmxPlacement *placement)
{
    TsRun *run = placement->run;
    ts_run_begin_phase(run, &sink_phase);
    for (guint i = 0; i < placement->candidates->len; i++) {
        TsAmxPoint point = g_array_index(placement->candidates, TsAmxPoint, i);
        const TsBlock *block = point.op->block;
        const TsAmxBlockInfo *info = ts_amx_info(placement, block);
        if (passes_tiles(placement, info))
            return FALSE;
        TS_FACT_REMOVE(run, TS_FACT_MARKER, TS_OP(point.op), TS_TAG(&ts_amx_candidate));

        gboolean is_early = point.position < info->last_shape.position;
        TsOp *rest = is_early ? info->last_shape.op : point.op;
        if (info->shapes_ahead || (rest->flags & TS_OP_TERMINATOR && !ts_amx_is_mir(run->function)))
            sink_out(placement, block);
        else
            come_to_rest(placement, point.op, rest);
    }
    return TRUE;
}
