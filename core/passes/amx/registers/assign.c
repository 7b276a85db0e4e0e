/* Assigns tmm0..tmm7 with the linear scan. LLVM uses its greedy allocator here, so the numbers may
 * differ, but the constraints are the same:
 *
 *  - a register keeps one shape for the whole function, so a free one may be of no use;
 *  - each shape needs a register, even if all its tiles are spilled;
 *  - calls and configuration loads erase every tile. */
#include "core/passes/amx/registers/shapes.h"

typedef struct {
    TsRun *run;
    TsScan *scan;
    const TsTmmShapes *shapes;
    TsTmmBinding binding;
    guint n_bound;        /* Registers are bound in order. */
    guint32 bound_shapes; /* A bit for each shape that has a register. */
    guint32 *next_eraser; /* By point: the first later one that erases the tiles. */
} Assigner;

/* Steps */

static const TsPhase phase = {
    .id = "assign",
    .title = N_("Assign tile registers"),
    .short_title = N_("Assign"),
    .pseudocode = N_("for each range, by start:\n"
                     "  release ranges that ended\n"
                     "  park ranges in a hole\n"
                     "  wake ranges that resume\n"
                     "  reserve if parked overlap\n"
                     "  take a free tmm of its shape\n"
                     "  if none, or it spans a call:\n"
                     "    spill a range"),
    .lists = ts_scan_lists,
    .is_ours = TRUE,
};

enum {
    TILE,
    REGISTER,
    ROWS,
    BYTES,
    OTHER
};

/* What stood in each register's way: its holder, a tile of its other shape, or nothing. */
typedef struct {
    const TsValue *holders[TS_TMM_COUNT], *other_shapes[TS_TMM_COUNT];
} Obstacles;

static gboolean say_obstacle(TsWords *words, const Obstacles *obstacles, guint i)
{
    TsRef reg = TS_REGISTER(&ts_tmm_registers[i]);
    if (obstacles->holders[i])
        TS_SAY(words, C_("one register", "{0} holds {1}."), reg, TS_VALUE(obstacles->holders[i]));
    else if (obstacles->other_shapes[i])
        TS_SAY(words, _("{0} is free, but has the shape of {1}."), reg,
               TS_VALUE(obstacles->other_shapes[i]));
    return obstacles->holders[i] || obstacles->other_shapes[i];
}

static void explain_obstacles(TsWords *words, const TsStep *step)
{
    const Obstacles *obstacles = step->data;
    TsRef held[TS_TMM_COUNT], unfit[TS_TMM_COUNT];
    guint n_held = 0, n_unfit = 0;
    for (guint i = 0; &ts_tmm_registers[i] != step->refs[REGISTER].reg; i++) {
        if (obstacles->holders[i])
            held[n_held++] = TS_REGISTER(&ts_tmm_registers[i]);
        else
            unfit[n_unfit++] = TS_REGISTER(&ts_tmm_registers[i]);
    }
    if (n_held > 0)
        TS_SAY(words, g_dngettext(GETTEXT_PACKAGE, "{0} is in use.", "{0} are in use.", n_held),
               TS_LIST(held, n_held));
    if (n_unfit > 0)
        TS_SAY(words,
               g_dngettext(GETTEXT_PACKAGE, "{0} is free, but has another shape.",
                           "{0} are free, but have other shapes.", n_unfit),
               TS_LIST(unfit, n_unfit));
}

static void ask_register(TsQuestion *question, const TsStep *step)
{
    ts_words_say(question->prompt, _("{0} has the shape {2} × {3}. Which register does it take?"),
                 ts_step_refs(step));
    for (guint i = 0; i < TS_TMM_COUNT; i++) {
        TsRef reg = TS_REGISTER(&ts_tmm_registers[i]);
        gboolean is_right = reg.reg == step->refs[REGISTER].reg;
        TsChoice *choice = ts_question_add_choice(question, reg, is_right);
        if (is_right)
            TS_SAY(choice->reply, _("{0} is the first free register that fits."), reg);
        else if (!say_obstacle(choice->reply, step->data, i))
            TS_SAY(choice->reply, _("{0} would do, but {1} comes first."), reg,
                   step->refs[REGISTER]);
    }
}

static const TsReason takes_new = {
    .id = "take-new-register",
    .line = TS_SCAN_LINE_TAKE,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} takes {1}"),
    .explanation =
        N_("{1} is unused so far, and has the shape {2} × {3} (rows × bytes) from now on."),
    .explain = explain_obstacles,
    .ask = ask_register,
};

static const TsReason takes_again = {
    .id = "take-register",
    .line = TS_SCAN_LINE_TAKE,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} takes {1}"),
    .explanation = N_("{1} is free, and already has the shape {2} × {3}."),
    .explain = explain_obstacles,
    .ask = ask_register,
};

static const TsReason spans_call = {
    .id = "spill-across",
    .line = TS_SCAN_LINE_SPILL,
    .flags = TS_STEP_KEY | TS_STEP_SPILL,
    .headline = N_("{0} is spilled across a call"),
    .explanation =
        N_("{0} is live across the call on line {5}, which no tile survives. It waits "
           "in memory, and each use loads it into a register of its shape, such as {1}."),
};

static const TsReason spans_load = {
    .id = "spill-across",
    .line = TS_SCAN_LINE_SPILL,
    .flags = TS_STEP_KEY | TS_STEP_SPILL,
    .headline = N_("{0} is spilled across a configuration load"),
    .explanation = N_("{0} is live across the load in {6}, which erases every tile. It waits in "
                      "memory, and each use loads it into a register of its shape, such as {1}."),
};

static void ask_victim(TsQuestion *question, const TsStep *step)
{
    TsRef rivals = step->refs[OTHER];
    TS_SAY(question->prompt, _("No register of this shape is free. Which range is spilled?"));
    for (guint i = 0; i < rivals.length; i++) {
        gboolean is_right = ts_ref_equal(rivals.items[i], step->refs[TILE]);
        TS_SAY(ts_question_add_choice(question, rivals.items[i], is_right)->reply,
               is_right ? _("{0} ends last.") : _("{0} ends no later than {1}."), rivals.items[i],
               step->refs[TILE]);
    }
}

static const TsReason under_pressure = {
    .id = "spill-pressure",
    .line = TS_SCAN_LINE_SPILL,
    .flags = TS_STEP_KEY | TS_STEP_SPILL,
    .headline = N_("{0} is spilled"),
    .explanation =
        N_("{4} compete for the registers of the shape {2} × {3}, and no further register can be "
           "given that shape. {0} ends last, so it goes to memory."),
    .ask = ask_victim,
};

static const TsReason ninth_shape = {
    .id = "ninth-shape",
    .line = TS_SCAN_LINE_NONE_FREE,
    .flags = TS_STEP_KEY,
    .headline = N_("No register can have the shape of {0}"),
    .explanation = N_("Eight other shapes need a register each, and a register keeps its shape for "
                      "the whole function. Spilling cannot help: llc runs out of registers here."),
};

static const TsReason no_shape = {
    .id = "no-shape",
    .line = TS_SCAN_LINE_NONE_FREE,
    .headline = N_("{0} gets no register"),
    .explanation = N_("It has none of the shapes that the registers are bound to."),
};

/* The choices */

static guint32 *find_erasers(const TsRanges *ranges)
{
    guint n_points = ranges->points->len;
    guint32 *next = g_new(guint32, n_points + 1), found = G_MAXUINT32;
    for (guint point = n_points; point-- > 0;) {
        next[point] = found;
        TsAmxKind kind = ts_amx_kind(ranges->run->function, ts_ranges_op_at(ranges, point));
        if (kind == TS_AMX_CLOBBERS || kind == TS_AMX_CONFIGURES)
            found = point;
    }
    return next;
}

static const TsOp *eraser_within(const Assigner *assigner, const TsRange *range)
{
    TS_FOR_EACH_INTERVAL (interval, range->intervals) {
        guint32 point = assigner->next_eraser[interval->start];
        if (point < interval->end)
            return ts_ranges_op_at(assigner->scan->ranges, point);
    }
    return NULL;
}

/* The first register that is bound to `shape` and is not among `used`, or NULL. */
static const TsRegister *find_register(const Assigner *assigner, const TsTmmShape *shape,
                                       guint32 used)
{
    for (guint i = 0; i < assigner->n_bound; i++) {
        if (assigner->binding.shapes[i] == shape && !(used & ts_tmm_registers[i].units))
            return &ts_tmm_registers[i];
    }
    return NULL;
}

/* Binds the next register to `shape`, unless shapes without one need all that are left. */
static const TsRegister *bind_register(Assigner *assigner, const TsTmmShape *shape)
{
    guint32 bound = assigner->bound_shapes | 1u << (shape - assigner->shapes->shapes);
    guint waiting = assigner->shapes->length - (guint)__builtin_popcount(bound);
    if (assigner->n_bound + waiting >= TS_TMM_COUNT)
        return NULL;
    assigner->bound_shapes = bound;
    assigner->binding.shapes[assigner->n_bound] = shape;
    ts_tmm_state_shape(assigner->run, assigner->n_bound, shape);
    return &ts_tmm_registers[assigner->n_bound++];
}

static void take(Assigner *assigner, const TsRegister *reg, const TsTmmShape *shape,
                 const TsReason *reason)
{
    TsRun *run = assigner->run;
    Obstacles *obstacles = TS_NEW(run->arena, Obstacles, 1);
    for (guint i = 0; i < assigner->n_bound; i++) {
        const TsRange *holder = ts_scan_blocker(assigner->scan, &ts_tmm_registers[i]);
        obstacles->holders[i] = holder ? holder->leader : NULL;
        if (assigner->binding.shapes[i] != shape)
            obstacles->other_shapes[i] = assigner->binding.shapes[i]->tile;
    }
    TsRef tile = ts_range_ref(assigner->scan->current);
    ts_scan_take(assigner->scan, reg);
    TS_FACT_SET(run, TS_TMM_FACT_TENANT, TS_REGISTER(reg), tile);
    TS_STEP_WITH(run, reason, obstacles, tile, TS_REGISTER(reg),
                 ts_tmm_dimension_ref(run, shape->rows), ts_tmm_dimension_ref(run, shape->bytes));
}

/* Of the current range and those in registers of its shape, spills the one that ends last. */
static void relieve_pressure(Assigner *assigner, const TsTmmShape *shape)
{
    TsRun *run = assigner->run;
    TsRange *victim = assigner->scan->current;
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    for (guint i = 0; i < assigner->n_bound; i++) {
        TsRange *holder = ts_scan_blocker(assigner->scan, &ts_tmm_registers[i]);
        if (assigner->binding.shapes[i] != shape || !holder)
            continue;
        g_ptr_array_add(rivals, holder);
        victim = holder->end > victim->end ? holder : victim;
    }
    g_ptr_array_add(rivals, assigner->scan->current);
    TsRef reg = victim->reg ? TS_REGISTER(victim->reg) : TS_NOTHING;
    ts_scan_spill(assigner->scan, victim);
    TS_STEP(run, &under_pressure, ts_range_ref(victim), reg, ts_tmm_dimension_ref(run, shape->rows),
            ts_tmm_dimension_ref(run, shape->bytes), ts_range_list(run, rivals));
}

static void assign(Assigner *assigner, TsRange *range, const TsTmmShape *shape)
{
    const TsOp *eraser = eraser_within(assigner, range);
    const TsRegister *reg;
    if (eraser) {
        reg = find_register(assigner, shape, 0);
        reg = reg ? reg : bind_register(assigner, shape);
        ts_scan_spill(assigner->scan, range);
        gboolean is_call = (eraser->flags & TS_OP_CALL) != 0;
        TS_STEP(assigner->run, is_call ? &spans_call : &spans_load, ts_range_ref(range),
                TS_REGISTER(reg), TS_NOTHING, TS_NOTHING, TS_OP(eraser), TS_LINE(eraser),
                is_call ? TS_NOTHING : TS_BLOCK(eraser->block));
        return;
    }
    while (!range->is_spilled && !range->reg) {
        if ((reg = find_register(assigner, shape, assigner->scan->used)))
            take(assigner, reg, shape, &takes_again);
        else if ((reg = bind_register(assigner, shape)))
            take(assigner, reg, shape, &takes_new);
        else
            relieve_pressure(assigner, shape);
    }
}

TsTmmBinding ts_tmm_assign(TsRanges *ranges, const TsTmmShapes *shapes)
{
    TsRun *run = ranges->run;
    ts_run_begin_phase(run, &phase);
    TS_FACT_SET(run, TS_TMM_FACT_ASSIGNING, TS_NOTHING, TS_NUMBER(1));
    g_autoptr(TsScan) scan = ts_scan_new(ranges, 0, 0);
    g_autofree guint32 *next_eraser = find_erasers(ranges);
    Assigner assigner = {.run = run, .scan = scan, .shapes = shapes, .next_eraser = next_eraser};
    for (TsRange *range; (range = ts_scan_next(scan));) {
        guint shape = shapes->of_value[range->leader->id];
        if (shape != TS_TMM_NO_SHAPE)
            assign(&assigner, range, &shapes->shapes[shape]);
        else
            TS_STEP(run, range->leader == shapes->ninth ? &ninth_shape : &no_shape,
                    ts_range_ref(range));
    }
    return assigner.binding;
}
