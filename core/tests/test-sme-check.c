/* The SME checker against allocations that are spoilt on purpose. */
#include "core/formats/mlir/mlir.h"
#include "core/passes/sme/check.h"
#include "core/passes/sme/generate.h"
#include "core/tests/support.h"

#define N_PATHS 400
#define MAX_BRANCHES 60

/* Checks `function` against itself as it was before `edit`. */
static TsRun *check(TsFunction *function, void (*edit)(TsRun *run))
{
    static TsPass pass = {.id = "spoil", .introduction = "", .check = ts_sme_check};
    pass.transform = edit;
    return ts_run_new_take(function, &pass, &(TsOptions){0}, TRUE);
}

static void leave_alone(TsRun *run G_GNUC_UNUSED)
{
}

static const char *verdict(const TsRun *run)
{
    return run->failure ? run->failure->reason->id : "right";
}

/* A second opinion: run the function along random paths. Each value that is made gets a number. */

typedef struct {
    guint *meant;      /* By value id. */
    GHashTable *holds; /* By unit, or by memory ID. */
    guint n_made;
} Machine;

static guint stride_of(const TsOp *op)
{
    const TsValue *tile = op->n_results ? op->results : ts_mlir_tile_operand(op)->value;
    return op->tile < 16 ? 16 / tile->type->lanes : 16;
}

/* Returns FALSE if it stores something wrong. */
static gboolean run_tile_op(Machine *machine, const TsOp *op)
{
    const TsOperand *operand = ts_mlir_tile_operand(op);
    guint first = op->tile, end = MAX(first + 1, 16);
    gboolean is_intact = TRUE;
    for (guint unit = first; operand && unit < end; unit += stride_of(op))
        is_intact &= g_hash_table_lookup(machine->holds, GUINT_TO_POINTER(unit)) ==
                     GUINT_TO_POINTER(machine->meant[operand->value->id]);
    if (op->n_results == 0)
        return is_intact;

    guint zero_of_this_tile = op->results->type->lanes;
    guint made = op->opcode == TS_MLIR_ZERO ? zero_of_this_tile : 16 + ++machine->n_made;
    machine->meant[op->results->id] = made;
    for (guint unit = first; unit < end; unit += stride_of(op))
        g_hash_table_insert(machine->holds, GUINT_TO_POINTER(unit),
                            GUINT_TO_POINTER(is_intact ? made : 0));
    return TRUE;
}

static void take_edge(Machine *machine, const TsEdge *edge)
{
    g_autofree guint *passed = g_new(guint, edge->n_operands);
    for (guint i = 0; i < edge->n_operands; i++)
        passed[i] = machine->meant[ts_operands(edge->op)[edge->first_operand + i].value->id];
    for (guint i = 0; i < edge->n_operands; i++)
        machine->meant[edge->block->label->results[i].id] = passed[i];
}

static gboolean runs_right(const TsFunction *function, GRand *random)
{
    g_autofree guint *meant = g_new0(guint, function->values->len);
    g_autoptr(GHashTable) holds = g_hash_table_new(NULL, NULL);
    Machine machine = {meant, holds, 0};
    const TsBlock *block = function->entry;
    for (guint n_branches = 0; n_branches < MAX_BRANCHES; n_branches++) {
        TS_FOR_EACH_OP (op, block)
            if (ts_mlir_is_tile_op(op) && !run_tile_op(&machine, op))
                return FALSE;
        if (block->n_successors == 0)
            break;
        const TsEdge *edge =
            block->successors[g_rand_int_range(random, 0, (gint32)block->n_successors)];
        take_edge(&machine, edge);
        block = edge->block;
    }
    return TRUE;
}

/* Gives another ID to one tile op, or to all later ones that have the same. */
static void spoil(TsFunction *function, GRand *random)
{
    TsOp *first;
    do
        first = ts_function_op(function, g_rand_int_range(random, 0, (gint32)function->ops->len));
    while (!ts_mlir_is_tile_op(first));
    gint old = first->tile;
    guint stride = stride_of(first);
    gint other = old < 16 ? g_rand_int_range(random, 0, (gint32)stride) : 16;
    gboolean only_one = g_rand_boolean(random);
    for (TsOp *op = first; op && (op == first || !only_one); op = op->next)
        if (ts_mlir_is_tile_op(op) && op->tile == old && stride_of(op) == stride)
            op->tile = other;
}

static void test_seeded_faults(void)
{
    guint n_wrong = 0, n_right = 0;
    for (guint32 seed = 0; seed < 300; seed++) {
        g_autofree char *input = ts_sme_generate(seed, 30);
        g_autofree char *allocated =
            ts_test_transform(input, &(TsOptions){.rules = TS_RULES_LLVM22});
        if (!allocated || strstr(allocated, "arith.select"))
            continue;
        g_autoptr(TsModule) module = ts_test_read(allocated);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        TsFunction *function = ts_function_clone(g_ptr_array_index(module->functions, 0));
        spoil(function, random);

        gboolean is_right = TRUE;
        for (guint path = 0; path < N_PATHS && is_right; path++)
            is_right = runs_right(function, random);
        g_autoptr(TsRun) run = check(function, leave_alone);
        if (is_right != (run->outcome == TS_OUTCOME_RIGHT))
            g_test_fail_printf("seed %u: the checker says %s", seed, verdict(run));
        ++*(is_right ? &n_right : &n_wrong);
    }
    g_assert_cmpuint(n_wrong, >, 50);
    g_assert_cmpuint(n_right, >, 50);
}

/* Single cases */

#define LOAD(name, id) name " = arm_sme.tile_load %m[%i, %i] {tile_id = " #id "} : !m, !t\n"
#define STORE(name, id) "arm_sme.tile_store " name ", %m[%i, %i] {tile_id = " #id "} : !m, !t\n"
#define COPY(name, of, id) name " = arm_sme.copy_tile " of " {tile_id = " #id "} : !t\n"
#define ZERO(name, id) name " = arm_sme.zero {tile_id = " #id "} : !t\n"
#define SWAP_LOOP(moves)                                                                           \
    LOAD("%a", 0)                                                                                  \
    LOAD("%b", 1)                                                                                  \
    "cf.br ^loop(%a, %b : !t, !t)\n^loop(%x: !t, %y: !t):\n" STORE("%x", 0) STORE("%y", 1) moves   \
        "cf.cond_br %c, ^loop(%p, %q : !t, !t), ^exit\n^exit:\n"

static void expect(const char *expected, const char *body, void (*edit)(TsRun *run))
{
    g_autofree char *text = g_strconcat("!t = vector<[4]x[4]xf32>\n!m = memref<?x?xf32>\n"
                                        "func.func @f(%m: !m, %i: index, %c: i1) {\n",
                                        body, "return\n}\n", NULL);
    g_autoptr(TsModule) module = ts_test_read(text);
    g_autoptr(TsRun) run = check(ts_function_clone(g_ptr_array_index(module->functions, 0)), edit);
    if (!g_str_equal(verdict(run), expected))
        g_test_fail_printf("%s, not %s, for:\n%s", verdict(run), expected, body);
}

static void test_tiles(void)
{
    expect("missing-id", "%a = arm_sme.zero : !t\n", leave_alone);
    expect("id-out-of-range", ZERO("%a", 4), leave_alone);
    expect("overwritten", LOAD("%a", 16) LOAD("%b", 16) STORE("%a", 16), leave_alone);
    expect("overwritten",
           LOAD("%a", 3) "%w = arm_sme.zero {tile_id = 1} : vector<[8]x[8]xf16>\n" STORE("%a", 3),
           leave_alone);
    expect("right",
           LOAD("%a", 2) "%w = arm_sme.zero {tile_id = 1} : vector<[8]x[8]xf16>\n" STORE("%a", 2),
           leave_alone);
    expect("right", ZERO("%a", 0) ZERO("%b", 0) STORE("%a", 0), leave_alone);
    expect("overwritten",
           LOAD("%a", 0) "affine.for %k = 0 to 4 {\n" STORE("%a", 0) LOAD("%b", 0) "}\n",
           leave_alone);
    expect("right",
           LOAD("%a", 0) LOAD("%b", 0) "%unread = arm_sme.extract_tile_slice %a[%i] {tile_id = 0} "
                                       ": vector<[4]xf32> from !t\n",
           leave_alone);
}

static void test_moves(void)
{
    expect("right", SWAP_LOOP(COPY("%s", "%x", 16) COPY("%p", "%y", 0) COPY("%q", "%s", 1)),
           leave_alone);
    expect("overwritten", SWAP_LOOP(COPY("%p", "%y", 0) COPY("%q", "%x", 1)), leave_alone);
    expect("misplaced", SWAP_LOOP(COPY("%p", "%y", 1) COPY("%q", "%x", 0)), leave_alone);
    expect("misplaced",
           LOAD("%a", 0) LOAD("%b", 1) "%s = arith.select %c, %a, %b : !t\n" STORE("%s", 0),
           leave_alone);
}

static void store_the_other_tile(TsRun *run)
{
    TsOp *store = run->function->last->previous;
    ts_operand_set(run->function, ts_operands(store), store->previous->results);
    store->tile = store->previous->tile;
}

static void erase_the_store(TsRun *run)
{
    ts_op_erase(run->function, run->function->last->previous);
}

static void swap_the_loads(TsRun *run)
{
    TsOp *first = run->function->first->next;
    ts_op_move_after(run->function, first, first->next);
}

static void test_values(void)
{
    const char *body = LOAD("%a", 0) LOAD("%b", 1) STORE("%a", 0);
    expect("right", body, leave_alone);
    expect("value-changed", body, store_the_other_tile);
    expect("operation-changed", body, erase_the_store);
    expect("operation-changed", body, swap_the_loads);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sme-check/seeded-faults", test_seeded_faults);
    g_test_add_func("/sme-check/tiles", test_tiles);
    g_test_add_func("/sme-check/moves", test_moves);
    g_test_add_func("/sme-check/values", test_values);
    return g_test_run();
}
