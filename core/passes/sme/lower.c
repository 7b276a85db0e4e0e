/* Lowers structured control flow to blocks and branches, since the allocator only knows those.
 *
 *     %r = scf.for %i = %a to %b step %s          cf.br ^loop(%a, %z)
 *         iter_args(%acc = %z) {                ^loop(%i, %acc):
 *       %next = ... %acc                          %more = arith.cmpi slt, %i, %b
 *       scf.yield %next                           cf.cond_br %more, ^body, ^exit
 *     }                                         ^body:
 *     ... %r                                      %next = ... %acc
 *                                                 %i.next = arith.addi %i, %s
 *                                                 cf.br ^loop(%i.next, %next)
 *                                               ^exit:
 *                                                 ... %acc
 *
 * The operations in a region stay where they are. The lines around them become labels and
 * branches, from the outermost construct inwards. Mirrors the patterns of SCFToControlFlow.cpp. */
#include "core/passes/sme/lower.h"

#include "core/formats/mlir/regions.h"
#include "core/ir/analysis.h"
#include "core/passes/sme/lower-words.h"

/* The lines between `open` and `end`. */
typedef struct {
    TsOp *open, *end;
    TsOp *yield; /* Its last line if that is scf.yield or scf.condition; they may be left out. */
} Region;

typedef struct {
    TsRun *run;
    TsFunction *function;
    const TsTag *branch_role;
    TsOp *op; /* The first line of the construct that is being lowered. */
    TsOp *last_line;
    GArray *regions;   /* In text order. */
    GPtrArray *passed; /* Room for the operands of the next branch. */
} Lowering;

/* Tools */

static Region *region_at(const Lowering *lowering, guint index)
{
    return &g_array_index(lowering->regions, Region, index);
}

/* Finds the regions, and lifts their contents to the level of the function. */
static void open_up(Lowering *lowering, TsOp *op)
{
    g_array_set_size(lowering->regions, 0);
    lowering->op = lowering->last_line = op;
    while (lowering->last_line->flags & TS_OP_OPENS_REGION) {
        Region region = {.open = lowering->last_line, .end = lowering->last_line->next};
        for (; region.end->depth > 0; region.end = region.end->next)
            region.end->depth--;
        TsOp *last = region.end->previous;
        if (last->opcode == TS_MLIR_YIELD || last->opcode == TS_MLIR_CONDITION)
            region.yield = last;
        g_array_append_val(lowering->regions, region);
        lowering->last_line = region.end;
    }
}

static void erase_remains(Lowering *lowering)
{
    for (guint i = 0; i < lowering->regions->len; i++) {
        const Region *region = region_at(lowering, i);
        ts_op_erase(lowering->function, region->open);
        if (region->yield)
            ts_op_erase(lowering->function, region->yield);
    }
    ts_op_erase(lowering->function, lowering->last_line);
}

static void replace(Lowering *lowering, TsValue *value, TsValue *replacement)
{
    ts_value_replace_uses(lowering->function, value, replacement);
    if (ts_mlir_is_tile(value))
        TS_FACT_SET(lowering->run, TS_FACT_KIN, TS_VALUE(value), TS_VALUE(replacement));
}

/* A block whose arguments take over the names and uses of `values`. */
static TsBlock *new_block(Lowering *lowering, const char *name, TsValue *values, guint n_values,
                          const TsOp *cause)
{
    g_autofree TsMlirArgument *arguments = g_new(TsMlirArgument, n_values);
    for (guint i = 0; i < n_values; i++) {
        gboolean is_in_group = values[i].mention.length == 0;
        arguments[i].name =
            is_in_group ? ts_mlir_fresh_name(lowering->function, values[i].name) : values[i].name;
        arguments[i].type = values[i].type;
    }
    TsBlock *block =
        ts_mlir_new_block(lowering->function, ts_text(name), arguments, n_values, cause);
    for (guint i = 0; i < n_values; i++)
        replace(lowering, &values[i], &block->label->results[i]);
    return block;
}

static TsBlock *start_region(Lowering *lowering, const Region *region, const char *name)
{
    TsOp *open = region->open;
    TsBlock *block =
        new_block(lowering, name, ts_mlir_arguments(open), ts_mlir_n_arguments(open), open);
    ts_op_insert_after(lowering->function, block->label, open);
    return block;
}

/* The block of what follows the construct, with or without its results as arguments. */
static TsBlock *start_rest(Lowering *lowering, const char *name, gboolean takes_results)
{
    guint n_arguments = takes_results ? ts_mlir_n_results(lowering->op) : 0;
    TsBlock *block =
        new_block(lowering, name, lowering->op->results, n_arguments, lowering->last_line);
    ts_op_insert_after(lowering->function, block->label, lowering->last_line);
    return block;
}

/* To `block`, passing `first` unless it is NULL, and the operands of `op` from `from` on. */
static TsMlirTarget target(Lowering *lowering, TsBlock *block, TsValue *first, const TsOp *op,
                           guint from)
{
    g_ptr_array_set_size(lowering->passed, 0);
    if (first)
        g_ptr_array_add(lowering->passed, first);
    for (guint i = from; op && i < op->n_operands; i++)
        g_ptr_array_add(lowering->passed, ts_operands(op)[i].value);
    return (TsMlirTarget){block, (TsValue *const *)lowering->passed->pdata};
}

static TsMlirTarget plain(TsBlock *block)
{
    return (TsMlirTarget){block, NULL};
}

static TsOp *put_branch(Lowering *lowering, TsOp *branch, TsOp *before)
{
    ts_op_insert_before(lowering->function, branch, before);
    TS_FACT_SET(lowering->run, TS_FACT_ROLE, TS_OP(branch), TS_TAG(lowering->branch_role));
    return branch;
}

static TsOp *put_br(Lowering *lowering, TsMlirTarget to, TsOp *before)
{
    return put_branch(lowering, ts_mlir_new_br(lowering->function, to, lowering->op), before);
}

/* Makes a region one block that passes what it yields to `next`. */
static TsBlock *lower_arm(Lowering *lowering, const Region *region, const char *name, TsBlock *next)
{
    TsBlock *block = start_region(lowering, region, name);
    put_br(lowering, target(lowering, next, NULL, region->yield, 0), region->end);
    return block;
}

/* Moves the block that the first region has become behind the others. */
static void move_first_arm_last(Lowering *lowering)
{
    const Region *first = region_at(lowering, 0);
    if (first->end == lowering->last_line)
        return;
    TsOp *anchor = lowering->last_line->previous;
    for (TsOp *op = first->open->next, *next; op != first->end; op = next) {
        next = op->next;
        if (op != first->yield) {
            ts_op_move_after(lowering->function, op, anchor);
            anchor = op;
        }
    }
}

/* The constructs */

static void lower_for(Lowering *lowering)
{
    TsFunction *function = lowering->function;
    TsOp *op = lowering->op;
    const Region *region = region_at(lowering, 0);
    const TsOperand *bounds = ts_operands(op);
    TsValue *lower_bound = bounds[0].value, *upper_bound = bounds[1].value, *step = bounds[2].value;

    TsBlock *head = start_region(lowering, region, "^loop");
    TsBlock *body = new_block(lowering, "^body", NULL, 0, op);
    TsBlock *rest = start_rest(lowering, "^exit", FALSE);
    TsValue *counter = head->label->results;
    TsOp *enter = put_br(lowering, target(lowering, head, lower_bound, op, 3), op);

    const char *predicate = ts_mlir_is_unsigned(op, lowering->last_line) ? "ult, " : "slt, ";
    TsOp *test = ts_mlir_new_binary(function, ts_text("%more"), "arith.cmpi", predicate, counter,
                                    upper_bound, op);
    ts_op_insert_after(function, test, head->label);
    ts_op_insert_after(function, body->label, test);
    put_branch(lowering, ts_mlir_new_cond_br(function, test->results, plain(body), plain(rest), op),
               body->label);

    TsText name = ts_text_join(function->arena, counter->name, ts_text(".next"));
    TsOp *advance = ts_mlir_new_binary(function, name, "arith.addi", "", counter, step, op);
    ts_op_insert_before(function, advance, region->end);
    TsOp *back =
        put_br(lowering, target(lowering, head, advance->results, region->yield, 0), region->end);
    ts_mlir_keep_annotations(function, back, lowering->last_line);

    for (guint i = 0; i < ts_mlir_n_results(op); i++)
        replace(lowering, &op->results[i], counter + 1 + i);
    erase_remains(lowering);
    TS_STEP(lowering->run, &ts_sme_lowered_for, TS_OP(enter), TS_BLOCK(head), TS_BLOCK(body),
            TS_BLOCK(rest), TS_VALUE(counter));
}

/* MLIR tests %x in place of "xori %x, true". The limit ends a cycle in unreachable code. */
static TsValue *without_negations(TsValue *condition, gboolean *is_negated)
{
    for (guint i = 0; i < TS_MAX_NESTING; i++) {
        const TsOp *op = condition->op;
        if (op->opcode != TS_MLIR_XORI || op->n_operands != 2 ||
            !ts_mlir_is_true(ts_operands(op)[1].value))
            break;
        condition = ts_operands(op)[0].value;
        *is_negated = !*is_negated;
    }
    return condition;
}

static void lower_if(Lowering *lowering)
{
    TsFunction *function = lowering->function;
    TsOp *op = lowering->op;
    /* The generic form always writes the second region, even when it has no block. */
    const TsOp *middle = region_at(lowering, 0)->end;
    gboolean has_else = middle != lowering->last_line &&
                        !((op->flags & TS_MLIR_IS_GENERIC) && middle->next == lowering->last_line);
    gboolean is_negated = FALSE;
    TsValue *condition =
        has_else ? without_negations(ts_operands(op)->value, &is_negated) : ts_operands(op)->value;

    TsBlock *rest = start_rest(lowering, "^endif", FALSE), *join = rest;
    if (ts_mlir_n_results(op) > 0) {
        join = start_rest(lowering, "^join", TRUE);
        put_br(lowering, plain(rest), rest->label);
    }
    TsBlock *if_true = lower_arm(lowering, region_at(lowering, is_negated ? 1 : 0), "^then", join);
    TsBlock *if_false =
        has_else ? lower_arm(lowering, region_at(lowering, is_negated ? 0 : 1), "^else", join)
                 : rest;
    if (is_negated)
        move_first_arm_last(lowering);
    TsOp *branch = put_branch(
        lowering, ts_mlir_new_cond_br(function, condition, plain(if_true), plain(if_false), op),
        op);

    erase_remains(lowering);
    const TsReason *reason = is_negated ? &ts_sme_lowered_negated_if
                             : has_else ? &ts_sme_lowered_if_else
                                        : &ts_sme_lowered_if;
    TS_STEP(lowering->run, reason, TS_OP(branch), TS_BLOCK(join), TS_BLOCK(if_true),
            TS_BLOCK(if_false), TS_VALUE(condition));
}

static gboolean only_yields_arguments(const Region *region)
{
    const TsOp *yield = region->yield;
    if (region->open->next != yield || yield->n_operands != region->open->n_results)
        return FALSE;
    for (guint i = 0; i < yield->n_operands; i++)
        if (ts_operands(yield)[i].value != &region->open->results[i])
            return FALSE;
    return TRUE;
}

static void lower_while(Lowering *lowering)
{
    TsFunction *function = lowering->function;
    TsOp *op = lowering->op;
    const Region *first = region_at(lowering, 0), *second = region_at(lowering, 1);
    const TsOp *test = first->yield;
    gboolean is_do_while = only_yields_arguments(second);

    TsBlock *before = start_region(lowering, first, "^while");
    TsBlock *after = is_do_while ? before : start_region(lowering, second, "^do");
    TsBlock *rest = start_rest(lowering, "^done", FALSE);
    TsOp *enter = put_br(lowering, target(lowering, before, NULL, op, 0), op);
    TsMlirTarget again = target(lowering, after, NULL, test, 1);
    TsOp *back = put_branch(
        lowering, ts_mlir_new_cond_br(function, ts_operands(test)->value, again, plain(rest), test),
        first->end);
    if (!is_do_while) {
        again = target(lowering, before, NULL, second->yield, 0);
        back = put_branch(lowering, ts_mlir_new_br(function, again, second->yield), second->end);
    }
    ts_mlir_keep_annotations(function, back, lowering->last_line);

    for (guint i = 0; i < ts_mlir_n_results(op); i++)
        replace(lowering, &op->results[i], ts_operands(test)[i + 1].value);
    erase_remains(lowering);
    TS_STEP(lowering->run, is_do_while ? &ts_sme_lowered_do_while : &ts_sme_lowered_while,
            TS_OP(enter), TS_BLOCK(before), TS_BLOCK(after), TS_BLOCK(rest),
            TS_VALUE(ts_operands(test)->value));
}

/* The blocks of the cases come first, and then that of the default. */
static void lower_index_switch(Lowering *lowering, const GPtrArray *cases)
{
    TsFunction *function = lowering->function;
    TsOp *op = lowering->op;
    guint n_regions = lowering->regions->len;
    gboolean default_is_first = (op->flags & TS_MLIR_IS_GENERIC) != 0;

    TsBlock *rest = start_rest(lowering, "^endswitch", TRUE);
    g_autofree TsBlock **blocks = g_new0(TsBlock *, n_regions);
    for (guint i = 0; i < n_regions; i++) {
        guint edge = default_is_first ? i : (i + 1) % n_regions;
        blocks[edge] =
            lower_arm(lowering, region_at(lowering, i), edge ? "^case" : "^default", rest);
    }
    if (default_is_first)
        move_first_arm_last(lowering);
    TsOp *cast = ts_mlir_new_index_cast(function, ts_operands(op)->value, op);
    ts_op_insert_before(function, cast, op);
    TsOp *branch =
        put_branch(lowering, ts_mlir_new_switch(function, cast->results, blocks, cases, op), op);

    erase_remains(lowering);
    TS_STEP(lowering->run, &ts_sme_lowered_switch, TS_OP(branch), TS_BLOCK(rest),
            TS_VALUE(ts_operands(op)->value));
}

/* Returns the block that each label of the region has become, by the label's id. */
static GHashTable *lower_inner_labels(Lowering *lowering, const Region *region)
{
    GHashTable *blocks = g_hash_table_new(NULL, NULL);
    for (TsOp *op = region->open->next; op != region->end; op = op->next) {
        if (op->depth > 0 || op->opcode != TS_MLIR_REGION_LABEL)
            continue;
        g_autofree char *name = g_strndup(ts_op_mnemonic(op).data, op->mnemonic.length);
        TsBlock *block = new_block(lowering, name, op->results, op->n_results, op);
        g_hash_table_insert(blocks, GUINT_TO_POINTER(op->id), block);
        ts_op_insert_before(lowering->function, block->label, op);
        ts_op_erase(lowering->function, op);
    }
    return blocks;
}

static void lower_inner_branch(Lowering *lowering, TsOp *op, const TsMlirInnerBranch *inner,
                               GHashTable *blocks)
{
    g_autofree TsBlock **targets = g_new(TsBlock *, inner->n_edges);
    for (guint i = 0; i < inner->n_edges; i++)
        targets[i] = g_hash_table_lookup(blocks, GUINT_TO_POINTER(inner->labels[i]));
    TsOp *branch =
        put_branch(lowering, ts_mlir_new_outer_branch(lowering->function, op, targets), op);
    for (guint i = 0; i < op->n_results; i++)
        replace(lowering, &op->results[i], &branch->results[i]);
}

static void lower_execute_region(Lowering *lowering)
{
    Region *region = region_at(lowering, 0);
    TsBlock *rest = start_rest(lowering, "^rest", TRUE);
    TsBlock *entry = start_region(lowering, region, "^region");
    TsOp *enter = put_br(lowering, plain(entry), lowering->op);

    g_autoptr(GHashTable) blocks = lower_inner_labels(lowering, region);
    for (TsOp *op = entry->label; op != region->end; op = op->next) {
        const TsMlirInnerBranch *inner = ts_mlir_inner_branch(lowering->function, op);
        if (op->depth > 0 || (!inner && op->opcode != TS_MLIR_YIELD))
            continue;
        if (inner)
            lower_inner_branch(lowering, op, inner, blocks);
        else
            put_br(lowering, target(lowering, rest, NULL, op, 0), op);
        ts_op_erase(lowering->function, op);
    }
    region->yield = NULL;

    erase_remains(lowering);
    TS_STEP(lowering->run, &ts_sme_lowered_region, TS_OP(enter), TS_BLOCK(rest), TS_BLOCK(entry));
}

static void lower_construct(Lowering *lowering, TsOp *op)
{
    g_autoptr(GPtrArray) cases =
        op->opcode == TS_MLIR_INDEX_SWITCH ? ts_mlir_case_values(op) : NULL;
    open_up(lowering, op);
    if (op->opcode == TS_MLIR_FOR)
        lower_for(lowering);
    else if (op->opcode == TS_MLIR_IF)
        lower_if(lowering);
    else if (op->opcode == TS_MLIR_WHILE)
        lower_while(lowering);
    else if (cases)
        lower_index_switch(lowering, cases);
    else
        lower_execute_region(lowering);
}

/* The phase */

typedef struct {
    gboolean has_scf, has_execute_region;
    const TsOp *obstacle; /* The first construct that cannot be lowered. */
    const TsOp *around;   /* The unknown operation in whose region it stands, or NULL. */
} Survey;

static Survey survey(const TsFunction *function)
{
    Survey found = {0};
    TS_FOR_EACH_LINE (op, function) {
        if (found.around && op->depth <= found.around->depth && !(op->flags & TS_OP_CLOSES_REGION))
            found.around = NULL;
        if (op->flags & TS_MLIR_IS_SCF) {
            found.has_scf = TRUE;
            found.has_execute_region |= op->opcode == TS_MLIR_EXECUTE_REGION;
            if (found.around || op->opcode == TS_MLIR_PARALLEL) {
                found.obstacle = op;
                break;
            }
        } else if (!found.around && ts_mlir_starts_regions(op)) {
            found.around = op;
        }
    }
    return found;
}

gboolean ts_sme_has_scf(const TsFunction *function)
{
    Survey found = survey(function);
    return found.has_scf && !found.obstacle;
}

/* The reader cannot judge the uses in a region of several blocks. */
static gboolean check_dominance(TsRun *run)
{
    g_autoptr(TsDominators) dominators = ts_dominators_new(run->function);
    TS_FOR_EACH_LINE (op, run->function) {
        TS_FOR_EACH_OPERAND (use, op) {
            const TsOp *definition = use->value->op;
            gboolean comes_first =
                definition->block == op->block
                    ? definition->position < op->position || definition->depth > 0
                    : ts_dominates(dominators, definition->block, op->block);
            if (!comes_first && ts_is_reachable(dominators, op->block)) {
                TS_REJECT(run, &ts_sme_undominated, TS_OP(op), TS_VALUE(use->value));
                return FALSE;
            }
        }
    }
    return TRUE;
}

gboolean ts_sme_lower(TsRun *run, const TsTag *branch_role)
{
    Survey found = survey(run->function);
    if (!found.has_scf)
        return TRUE;
    ts_run_begin_phase(run, &ts_sme_phase_lower);
    if (found.obstacle) {
        if (found.around)
            TS_REJECT(run, &ts_sme_scf_in_region, TS_OP(found.obstacle), TS_OP(found.around));
        else
            TS_REJECT(run, &ts_sme_parallel_loop, TS_OP(found.obstacle));
        return FALSE;
    }

    g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(Region));
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    Lowering lowering = {run, run->function, branch_role, .regions = regions, .passed = passed};
    TS_FOR_EACH_LINE (op, run->function)
        if (op->next && (op->next->flags & TS_MLIR_IS_SCF))
            lower_construct(&lowering, op->next);

    ts_function_link(run->function);
    return !found.has_execute_region || check_dominance(run);
}
