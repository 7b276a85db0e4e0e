/* Three rewrites that come before live ranges, so that the ranges are short and every choice
 * between tiles is a branch.
 *
 *     %unused = outerproduct acc(%t)      goes, and no longer keeps %t alive
 *     %r = select %c, %a, %b              cond_br %c, ^chosen(%a), ^chosen(%b)
 *     %z = zero ... store %z              ... %z.1 = zero; store %z.1 */
#include "core/passes/sme/improved/improved.h"

/* Pruning */

static const TsPhase prune_phase = {
    .id = "prune",
    .title = N_("Erase what is unused"),
    .short_title = N_("Prune"),
    .pseudocode = N_("drop the input's copies\n"
                     "erase unused operations"),
    .is_ours = TRUE,
};

static const TsReason copies_dropped = {
    .id = "drop-copies",
    .line = 1,
    .headline = N_("Drop {0}"),
    .explanation = N_("A copy has the same contents as its source, so its readers can read that. "
                      "Moves are put in later, where they prove to be needed."),
};

static const TsReason pruned = {
    .id = "prune",
    .line = 2,
    .headline = N_("Erase {0}"),
    .explanation =
        N_("Nothing reads {0}. LLVM erases such values last. Gone now, they take no tile "
           "and keep no other value alive."),
};

void ts_sme_prune(TsRun *run)
{
    ts_run_begin_phase(run, &prune_phase);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, run->function) {
        if (op->opcode == TS_MLIR_COPY_TILE && ts_operands(op)->value != op->results) {
            ts_sme_fold_copy(run, op);
            g_ptr_array_add(copies, op->results);
        }
    }
    if (copies->len > 0)
        TS_STEP(run, &copies_dropped, ts_run_value_list(run, copies));
    ts_sme_erase_dead(run, &pruned);
}

/* Selects */

static const TsPhase select_phase = {
    .id = "select",
    .title = N_("Turn selects into branches"),
    .short_title = N_("Select"),
    .pseudocode = N_("for each select of tiles:\n"
                     "  cut its block in two\n"
                     "  pass one tile on each edge"),
    .is_ours = TRUE,
};

static const TsReason select_branched = {
    .id = "select",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("Choose between {1} and {2} with a branch"),
    .explanation = N_("A tile is named in the instruction, so none can be picked at run time. Each "
                      "edge now passes one of the two to {3}, and can move it there if need be."),
};

static const TsReason selects_dropped = {
    .id = "drop-selects",
    .line = 1,
    .headline = N_("Drop {0}"),
    .explanation =
        N_("A select that nobody reads, or that has the same tile on both sides, chooses "
           "nothing and needs no branch."),
};

static const TsReason select_in_region = {
    .id = "select-in-region",
    .line = 2,
    .flags = TS_STEP_KEY | TS_STEP_FAILURE,
    .headline = N_("This select of tiles cannot become a branch"),
    .explanation = N_("It lies in a region that is not scf, which cannot be cut into blocks. Lower "
                      "the operation around it first."),
};

static void branch_select(TsRun *run, TsOp *select)
{
    TsFunction *function = run->function;
    const TsOperand *operands = ts_operands(select);
    TsValue *condition = operands[0].value, *if_true = operands[1].value,
            *if_false = operands[2].value;
    TsMlirArgument chosen = {ts_mlir_fresh_name(function, select->results->name),
                             select->results->type};
    TsBlock *rest = ts_mlir_new_block(function, ts_text("^chosen"), &chosen, 1, select);
    TsOp *branch = ts_mlir_new_cond_br(function, condition, (TsMlirTarget){rest, &if_true},
                                       (TsMlirTarget){rest, &if_false}, select);
    ts_sme_insert_before(run, branch, select);
    ts_op_insert_after(function, rest->label, branch);
    ts_value_replace_uses(function, select->results, rest->label->results);
    ts_op_erase(function, select);
    TS_STEP(run, &select_branched, TS_OP(branch), TS_VALUE(if_true), TS_VALUE(if_false),
            TS_VALUE(rest->label->results));
}

/* Backwards, so that one select may leave another unread. */
static void drop_idle_selects(TsRun *run, const GPtrArray *selects)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new();
    for (guint i = selects->len; i-- > 0;) {
        TsOp *select = g_ptr_array_index(selects, i);
        TsValue *tile = ts_operands(select)[1].value;
        if (tile == select->results ||
            (select->results->first_use && tile != ts_operands(select)[2].value))
            continue;
        ts_value_replace_uses(run->function, select->results, tile);
        ts_op_erase(run->function, select);
        g_ptr_array_add(dropped, select->results);
    }
    if (dropped->len > 0)
        TS_STEP(run, &selects_dropped, ts_run_value_list(run, dropped));
}

gboolean ts_sme_branch_selects(TsRun *run)
{
    ts_run_begin_phase(run, &select_phase);
    g_autoptr(GPtrArray) selects = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, run->function)
        if (ts_mlir_is_tile_select(op))
            g_ptr_array_add(selects, op);
    drop_idle_selects(run, selects);

    const TsOp *stuck = NULL;
    for (guint i = 0; i < selects->len; i++) {
        TsOp *select = g_ptr_array_index(selects, i);
        if (select->flags & TS_OP_ERASED)
            continue;
        if (!ts_mlir_is_inner(select))
            branch_select(run, select);
        else if (!stuck)
            stuck = select;
    }
    if (selects->len > 0)
        ts_function_link(run->function);
    if (stuck)
        TS_REJECT(run, &select_in_region, TS_OP(stuck));
    return !stuck;
}

/* Constants */

static const TsPhase recreate_phase = {
    .id = "recreate",
    .title = N_("Re-create constants"),
    .short_title = N_("Constants"),
    .pseudocode = N_("for each zero or get_tile:\n"
                     "  if it waits or is shared:\n"
                     "    make it before each use"),
    .is_ours = TRUE,
};

static const TsReason recreated = {
    .id = "recreate",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("Make {0} where it is needed"),
    .explanation = N_("A constant is cheaper to make again than to keep. With {1} in its place, it "
                      "holds no tile while it waits, and never has to be moved."),
};

/* By operation id, a number that changes after each line at which another tile may need room. */
static guint32 *count_epochs(const TsFunction *function)
{
    guint32 *epochs = g_new0(guint32, function->ops->len), epoch = 0;
    TS_FOR_EACH_LINE (op, function) {
        epochs[op->id] = epoch;
        epoch +=
            (op->flags & TS_OP_LABEL) || (ts_mlir_tile_result(op) && !ts_mlir_is_cloneable(op));
    }
    return epochs;
}

static int compare_uses(gconstpointer a, gconstpointer b)
{
    const TsOperand *left = *(TsOperand *const *)a, *right = *(TsOperand *const *)b;
    if (left->op->block != right->op->block)
        return left->op->block->index < right->op->block->index ? -1 : 1;
    if (left->op != right->op)
        return left->op->position < right->op->position ? -1 : 1;
    return (left > right) - (left < right);
}

void ts_sme_list_uses(const TsValue *value, GPtrArray *uses)
{
    g_ptr_array_set_size(uses, 0);
    TS_FOR_EACH_USE (use, value)
        g_ptr_array_add(uses, use);
    if (uses->len > 1)
        g_ptr_array_sort(uses, compare_uses);
}

/* A foreign region may not have room for more operations, so readers in one keep the original. */
static void recreate(TsRun *run, TsValue *constant)
{
    g_autoptr(GPtrArray) uses = g_ptr_array_new();
    g_autoptr(GPtrArray) twins = g_ptr_array_new();
    ts_sme_list_uses(constant, uses);
    for (guint i = 0; i < uses->len; i++) {
        TsOperand *use = g_ptr_array_index(uses, i);
        if (ts_mlir_is_inner(use->op))
            continue;
        TsOp *twin = ts_mlir_new_clone(run->function, constant->op, constant->op);
        ts_sme_insert_before(run, twin, use->op);
        ts_operand_set(run->function, use, twin->results);
        g_ptr_array_add(twins, twin->results);
    }
    if (!constant->first_use)
        ts_op_erase(run->function, constant->op);
    if (twins->len > 0)
        TS_STEP(run, &recreated, TS_VALUE(constant), ts_run_value_list(run, twins),
                TS_OP(((TsValue *)g_ptr_array_index(twins, 0))->op));
}

void ts_sme_recreate_constants(TsRun *run)
{
    ts_run_begin_phase(run, &recreate_phase);
    g_autofree guint32 *epochs = count_epochs(run->function);
    TS_FOR_EACH_LINE (op, run->function) {
        if (!ts_mlir_is_cloneable(op) || (op->flags & TS_OP_INSERTED))
            continue;
        const TsOperand *use = op->results->first_use;
        if (!use || use->next_use || epochs[use->op->id] != epochs[op->id])
            recreate(run, op->results);
    }
    ts_function_link(run->function);
}
