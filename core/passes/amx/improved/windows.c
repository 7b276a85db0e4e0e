/* A tile needs a load after its shape. The shape could be computed as early as its sources allow,
 * and every path to the tile passes the dominators between there and the tile: the shape's window.
 *
 *     %k = load ...               the window opens here,
 *     call @work()                holds a spoiled place, whose load can serve %rows too,
 *     %a = tilezero(16, 64)
 *     %rows = lshr %k, 2
 *     %b = tilezero(%rows, 64)    and closes here
 *
 * A window without a spoiled place gets one, as high as possible among the places in the fewest
 * loops. Windows that open lowest go first, as in the greedy way to stab intervals. */
#include "core/passes/amx/improved/improved.h"
#include "core/passes/amx/survey.h"

static const TsPhase phase = {
    .id = "windows",
    .title = N_("Give each shape a load"),
    .short_title = N_("Windows"),
    .pseudocode = N_("for each shape of a tile:\n  window: sources to tile\n"
                     "  a mark in it: share that\n  else mark the place\n    in the fewest loops"),
    .is_ours = TRUE,
};

static void ask_share(TsQuestion *question, const TsStep *step);

static const TsReason shared = {
    .id = "share-load",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} needs no load of its own"),
    .explanation =
        N_("Between the sources of {0} and its tile {1} lies the mark on line {2}. The load "
           "for that mark can bring this shape too."),
    .ask = ask_share,
};

static const TsReason own_mark = {
    .id = "new-configuration",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} spoils the configuration"),
    .explanation = N_("{0} cannot be computed before line {3}, and no mark lies between there and "
                      "its tile {1}. It gets one in {2}, the highest place in the fewest loops."),
    .ask = ask_share,
};

static void ask_share(TsQuestion *question, const TsStep *step)
{
    TS_SAY(question->prompt, _("Can the shape {0} share a load that is needed anyway?"),
           step->refs[0]);
    ts_question_offer_yes_no(question, step, step->reason == &shared);
}

/* A point: after the operation at `position`. */
typedef struct {
    guint32 segment, position;
} Point;

typedef struct Window Window;
struct Window {
    const TsValue *shape;
    const TsOp *tile;
    guint32 bottom;
    Window *next;
};

typedef struct {
    TsAmxPlan *plan;
    Point *earliest;    /* By operation id. */
    gboolean *expanded; /* By a phi's id. */
    gboolean *told;     /* By value id. */
    Window **opening;   /* By segment. */
    guint32 current;
    guint32 *marks; /* A segment tree: the lowest spoiled segment above each. */
    /* By block id: the nearest dominator in fewer loops, and the highest in the same loops. */
    const TsBlock **outside, **highest;
} Chooser;

static Point later(Point a, Point b)
{
    return a.segment > b.segment || (a.segment == b.segment && a.position > b.position) ? a : b;
}

static Point after_sources(const Chooser *chooser, const TsOp *op, Point point)
{
    TS_FOR_EACH_OPERAND (operand, op) {
        if (operand->value)
            point = later(point, chooser->earliest[operand->value->op->id]);
    }
    return point;
}

static void find_earliest(Chooser *chooser)
{
    const TsAmxPlan *plan = chooser->plan;
    for (guint i = 0; i < plan->ops->len; i++) {
        const TsOp *op = g_ptr_array_index(plan->ops, i);
        Point point = {plan->segment_after[op->id], op->position};
        if (ts_amx_can_travel(plan, op)) {
            point = after_sources(chooser, op, (Point){1, 0});
            if (plan->setter[op->id])
                point = after_sources(chooser, plan->setter[op->id], point);
        }
        chooser->earliest[op->id] = point;
    }
}

static guint capped_depth(const TsAmxPlan *plan, const TsBlock *block)
{
    return MIN(ts_amx_loop_depth(plan, block), 2 * TS_DEEPEST_COSTED_LOOP);
}

static void link_dominators(Chooser *chooser, const TsBlock *block)
{
    const TsAmxPlan *plan = chooser->plan;
    const TsBlock *above = ts_immediate_dominator(plan->dominators, block);
    guint depth = capped_depth(plan, block);
    while (above && capped_depth(plan, above) > depth)
        above = chooser->outside[above->id];
    gboolean is_level = above && capped_depth(plan, above) == depth;
    chooser->outside[block->id] = is_level ? chooser->outside[above->id] : above;
    gboolean is_next = above == ts_immediate_dominator(plan->dominators, block);
    chooser->highest[block->id] = is_level && is_next ? chooser->highest[above->id] : block;
}

static guint32 cheapest_between(const Chooser *chooser, guint32 top, guint32 bottom)
{
    const TsAmxPlan *plan = chooser->plan;
    const TsBlock *opening = ts_amx_segment(plan, top)->block;
    const TsBlock *block = ts_amx_segment(plan, bottom)->block;
    while (chooser->outside[block->id] &&
           ts_dominates(plan->dominators, opening, chooser->outside[block->id]))
        block = chooser->outside[block->id];
    if (capped_depth(plan, opening) <= capped_depth(plan, block))
        return top;
    return MAX(top, plan->first_segment[chooser->highest[block->id]->id]);
}

static void add_mark(Chooser *chooser, guint32 number)
{
    guint32 leaves = chooser->plan->segments->len;
    guint32 low = leaves + number;
    guint32 high = leaves + ts_amx_segment(chooser->plan, number)->last_below + 1;
    for (; low < high; low = (low + 1) / 2, high /= 2) {
        if (low % 2)
            chooser->marks[low] = MAX(chooser->marks[low], number);
        if (high % 2)
            chooser->marks[high - 1] = MAX(chooser->marks[high - 1], number);
    }
}

static guint32 mark_above(const Chooser *chooser, guint32 number)
{
    guint32 mark = 0;
    for (guint32 node = chooser->plan->segments->len + number; node; node /= 2)
        mark = MAX(mark, chooser->marks[node]);
    return mark;
}

/* A shape that does not dominate `bottom` reaches it through a phi: its window ends at itself. */
static void add_window(Chooser *chooser, const TsValue *shape, const TsOp *tile, guint32 bottom)
{
    TsAmxPlan *plan = chooser->plan;
    guint32 own = shape ? plan->segment_after[shape->op->id] : 0;
    if (!own || ts_amx_kind(plan->function, shape->op) == TS_AMX_CONSTANT)
        return;
    if (own > bottom ||
        !ts_dominates(plan->dominators, shape->op->block, ts_amx_segment(plan, bottom)->block))
        bottom = own;
    Window **list =
        &chooser->opening[MIN(chooser->earliest[shape->op->id].segment, chooser->current)];
    Window *window = TS_NEW(plan->arena, Window, 1);
    *window = (Window){shape, tile, bottom, *list};
    *list = window;
}

/* A phi without a back edge only passes on shapes, which get windows of their own. */
static gboolean look_through(Chooser *chooser, const Window *window)
{
    const TsOp *phi = window->shape->op;
    if (!(phi->flags & TS_OP_PHI))
        return FALSE;
    if (chooser->expanded[phi->id])
        return TRUE;
    TS_FOR_EACH_EDGE (edge, phi) {
        if (ts_is_back_edge(chooser->plan->dominators, edge->block, phi->block))
            return FALSE;
    }
    chooser->expanded[phi->id] = TRUE;
    TS_FOR_EACH_OPERAND (input, phi)
        add_window(chooser, input->value, window->tile, chooser->plan->segment_after[phi->id]);
    return TRUE;
}

static gboolean can_be_ready(const Chooser *chooser, const TsOp *shape, guint32 number)
{
    const TsAmxSegment *segment = ts_amx_segment(chooser->plan, number);
    Point earliest = chooser->earliest[shape->id];
    if (number >= chooser->plan->segment_after[shape->id])
        return TRUE;
    return segment->landing &&
           (number > earliest.segment ||
            (number == earliest.segment && segment->landing_at >= earliest.position));
}

static const TsOp *last_source(const Chooser *chooser, const TsOp *shape)
{
    const TsAmxPlan *plan = chooser->plan;
    Point earliest = chooser->earliest[shape->id];
    guint low = 0, high = plan->ops->len - 1;
    while (low < high) {
        guint middle = (low + high) / 2;
        const TsOp *op = g_ptr_array_index(plan->ops, middle);
        guint32 segment = plan->segment_after[op->id];
        if (segment < earliest.segment ||
            (segment == earliest.segment && op->position < earliest.position))
            low = middle + 1;
        else
            high = middle;
    }
    return g_ptr_array_index(plan->ops, low);
}

static guint32 spoil_window(Chooser *chooser, const Window *window)
{
    TsAmxPlan *plan = chooser->plan;
    const TsOp *shape = window->shape->op;
    guint32 place = cheapest_between(chooser, chooser->earliest[shape->id].segment, window->bottom);
    if (!can_be_ready(chooser, shape, place))
        place = cheapest_between(chooser, plan->segment_after[shape->id], window->bottom);
    TsAmxSegment *segment = ts_amx_segment(plan, place);
    segment->spoiler = segment->spoiler ? segment->spoiler : shape;
    add_mark(chooser, place);
    TS_FACT_SET(plan->run, TS_FACT_MARKER, TS_OP(segment->end ? segment->end : shape),
                TS_TAG(&ts_amx_spoiled));
    TS_STEP(plan->run, &own_mark, TS_VALUE(window->shape), ts_amx_name(window->tile),
            TS_BLOCK(segment->block), TS_LINE(last_source(chooser, shape)));
    return place;
}

static void serve(Chooser *chooser, const Window *window)
{
    TsAmxPlan *plan = chooser->plan;
    const TsOp *shape = window->shape->op;
    gboolean is_argument = (shape->flags & TS_OP_LABEL) != 0;
    if (!is_argument && !chooser->told[window->shape->id])
        TS_FACT_SET(plan->run, TS_FACT_ROLE, TS_OP(shape), TS_TAG(&ts_amx_role_shape));

    guint32 place = mark_above(chooser, window->bottom);
    if (!can_be_ready(chooser, shape, place)) {
        if (look_through(chooser, window))
            return;
        place = spoil_window(chooser, window);
    } else if (!is_argument && !chooser->told[window->shape->id]) {
        TS_STEP(plan->run, &shared, TS_VALUE(window->shape), ts_amx_name(window->tile),
                TS_LINE(ts_amx_segment(plan, place)->spoiler));
    }
    chooser->told[window->shape->id] = TRUE;
    guint32 *target = &plan->target[shape->id];
    if (place < (*target ? *target : plan->segment_after[shape->id]))
        *target = place;
}

void ts_amx_choose_windows(TsAmxPlan *plan)
{
    const TsFunction *function = plan->function;
    guint32 n_segments = plan->segments->len;
    Chooser chooser = {
        .plan = plan,
        .earliest = TS_NEW(plan->arena, Point, function->ops->len),
        .expanded = TS_NEW(plan->arena, gboolean, function->ops->len),
        .told = TS_NEW(plan->arena, gboolean, function->values->len),
        .opening = TS_NEW(plan->arena, Window *, n_segments),
        .current = n_segments - 1,
        .marks = TS_NEW(plan->arena, guint32, 2 * n_segments),
        .outside = TS_NEW(plan->arena, const TsBlock *, function->blocks->len),
        .highest = TS_NEW(plan->arena, const TsBlock *, function->blocks->len),
    };
    ts_run_begin_phase(plan->run, &phase);
    find_earliest(&chooser);

    g_autofree TsAmxShape *shapes = ts_amx_shapes(function);
    for (guint32 number = 1; number < n_segments; number++) {
        const TsAmxSegment *segment = ts_amx_segment(plan, number);
        link_dominators(&chooser, segment->block);
        if (segment->spoiler)
            add_mark(&chooser, number);
    }
    for (guint32 number = n_segments - 1; number; number--) {
        const TsOp *tile = ts_amx_segment(plan, number)->tile;
        if (!tile || ts_amx_kind(function, tile) != TS_AMX_DEFINES_TILE)
            continue;
        TsAmxShape shape = ts_amx_shape(shapes, tile);
        if (shape.rows) {
            add_window(&chooser, shape.bytes->value, tile, number);
            add_window(&chooser, shape.rows->value, tile, number);
        }
    }
    for (; chooser.current; chooser.current--) {
        for (const Window *window; (window = chooser.opening[chooser.current]);) {
            chooser.opening[chooser.current] = window->next;
            serve(&chooser, window);
        }
    }
}
