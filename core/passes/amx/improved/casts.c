/* In LLVM IR a cast to a tile borrows the shapes of its first user, so it may have to wait for
 * them. It moves down to that user if it can. Otherwise its vector makes the journey instead:
 *
 *     %a = bitcast %v to x86_amx
 *     %t = phi x86_amx [%a], ...      =>     %t.vector = phi <256 x i32> [%v], ...
 *     %rows = load ...                       %rows = load ...
 *                                            %t.tile = bitcast %t.vector to x86_amx
 *     tilestore(%rows, 64, %t)               tilestore(%rows, 64, %t.tile) */
#include "core/formats/llvm/llvm.h"
#include "core/ir/builder.h"
#include "core/passes/amx/improved/improved.h"
#include "core/passes/amx/survey.h"

static const TsReason cast_sunk = {
    .id = "sink-cast",
    .headline = N_("Move the cast {0} down"),
    .explanation =
        N_("{0} takes its shapes from its user on line {1}, and they are not known where "
           "it stands. It moves to just before that line."),
};

static const TsReason cast_dissolved = {
    .id = "cast-at-uses",
    .headline = N_("{0} stays a vector until it is used"),
    .explanation = N_("{0} takes its shapes from its user on line {1}, and they are not known "
                      "where it stands. Its vector travels instead, through any phis, and is cast "
                      "just before each use."),
};

typedef struct {
    TsRun *run;
    TsFunction *function;
    const TsDominators *dominators;
    TsLlvmNamer namer;
    /* The next three are by value id, for the tiles of the input. */
    gboolean *is_in_web;
    TsValue **vectors; /* What stands in for a phi, or for a computed tile that feeds one. */
    guint *n_vectors;
} Caster;

/* Moving a cast */

static gboolean is_at_or_above(const Caster *caster, const TsOp *a, const TsOp *b)
{
    return a->block == b->block ? a->position <= b->position
                                : ts_dominates(caster->dominators, a->block, b->block);
}

static gboolean is_known_at(const Caster *caster, const TsOperand *size, const TsOp *op)
{
    return !size->value || is_at_or_above(caster, size->value->op, op);
}

static gboolean precedes_uses(const Caster *caster, const TsOp *op, const TsValue *value)
{
    TS_FOR_EACH_USE (use, value) {
        if (use->op->flags & TS_OP_PHI || !is_at_or_above(caster, op, use->op))
            return FALSE;
    }
    return TRUE;
}

/* The web of a cast: the phis and the other casts that it is joined to */

static gboolean is_cast(const Caster *caster, const TsOp *op)
{
    return op->n_operands == 1 && !ts_amx_is_tile(ts_operands(op)->value) &&
           !(op->flags & TS_OP_TERMINATOR) &&
           ts_amx_kind(caster->function, op) == TS_AMX_DEFINES_TILE;
}

/* As the cast spells it, since a literal has no type of its own. */
static TsText vector_type(const TsOp *cast)
{
    guint32 length = ts_operands(cast)->mention.offset;
    const char *open = memrchr(cast->text.data, '<', length);
    const char *close = memrchr(cast->text.data, '>', length);
    return open && close > open ? ts_text_between(open, close + 1) : ts_text("");
}

static void join(Caster *caster, GPtrArray *web, TsValue *tile)
{
    if (!caster->is_in_web[tile->id])
        g_ptr_array_add(web, tile);
    caster->is_in_web[tile->id] = TRUE;
}

/* FALSE unless one kind of cast can serve the whole web. Only a bitcast can be turned round, for
 * the computed tiles that enter it. */
static gboolean find_web(Caster *caster, const TsOp *cast, GPtrArray *web)
{
    gboolean is_uniform = vector_type(cast).length > 0;
    join(caster, web, (TsValue *)cast->results);
    for (guint i = 0; i < web->len; i++) {
        const TsValue *tile = g_ptr_array_index(web, i);
        TS_FOR_EACH_USE (use, tile) {
            if (use->op->flags & TS_OP_PHI)
                join(caster, web, use->op->results);
        }
        if (!(tile->op->flags & TS_OP_PHI)) {
            is_uniform &= tile->op->opcode == cast->opcode &&
                          ts_text_equal(vector_type(tile->op), vector_type(cast));
            continue;
        }
        TS_FOR_EACH_OPERAND (input, tile->op) {
            const TsOp *source = input->value ? input->value->op : NULL;
            if (source && (source->flags & TS_OP_PHI || is_cast(caster, source)))
                join(caster, web, input->value);
            else if (source)
                is_uniform &=
                    cast->opcode == TS_LLVM_BITCAST && !(source->flags & TS_OP_TERMINATOR);
        }
    }
    return is_uniform;
}

/* Carrying a web as vectors */

static TsText derived_name(Caster *caster, const TsValue *tile, const char *suffix, guint *count)
{
    TsText name = ts_llvm_derived_name(&caster->namer, tile, suffix, count);
    ++*count;
    return (TsText){ts_arena_copy(caster->function->arena, name.data, name.length), name.length};
}

static void insert_tile_op(Caster *caster, TsOp *op, TsOp *anchor)
{
    ts_op_insert_after(caster->function, op, anchor);
    TS_FACT_SET(caster->run, TS_FACT_ROLE, TS_OP(op), TS_TAG(&ts_amx_role_tile));
}

/* Every input starts as a literal; connect_phi() then puts in those that are values. */
static void add_vector_phi(Caster *caster, TsOp *phi, const TsType *type)
{
    g_autofree TsLlvmEntry *entries = g_new0(TsLlvmEntry, phi->n_operands);
    for (guint i = 0; i < phi->n_operands; i++) {
        const TsValue *input = ts_operands(phi)[i].value;
        gboolean is_of_cast = input && is_cast(caster, input->op);
        entries[i].literal =
            is_of_cast ? ts_operand_text(ts_operands(input->op)) : ts_text("poison");
    }
    TsText name = derived_name(caster, phi->results, ".vector", &(guint){0});
    TsOp *vector =
        ts_llvm_phi_new(caster->function, phi, entries, (TsLlvmResult){name, type, .cause = phi});
    ts_op_insert_after(caster->function, vector, phi);
    caster->vectors[phi->results->id] = vector->results;
}

/* NULL for the cast of a literal. */
static TsValue *vector_of(Caster *caster, TsValue *tile, const TsType *type)
{
    if (is_cast(caster, tile->op))
        return ts_operands(tile->op)->value;
    TsValue **vector = &caster->vectors[tile->id];
    if (!*vector || !ts_text_equal((*vector)->type->text, type->text)) {
        TsText name = derived_name(caster, tile, ".vector", &caster->n_vectors[tile->id]);
        TsOp *cast = ts_llvm_cast_new(caster->function, TS_LLVM_BITCAST, tile,
                                      (TsLlvmResult){name, type, .cause = tile->op});
        insert_tile_op(caster, cast, tile->op);
        *vector = cast->results;
    }
    return *vector;
}

static void connect_phi(Caster *caster, const TsOp *phi, const TsType *type)
{
    TsOperand *inputs = ts_operands(caster->vectors[phi->results->id]->op);
    for (guint i = 0; i < phi->n_operands; i++) {
        TsValue *tile = ts_operands(phi)[i].value;
        TsValue *vector = tile ? vector_of(caster, tile, type) : NULL;
        if (vector)
            ts_operand_set(caster->function, &inputs[i], vector);
    }
}

/* A cast like `model`, of `vector` or else of the same literal. */
static TsOp *copy_cast(TsFunction *function, const TsOp *model, TsText name, TsValue *vector,
                       const TsOp *cause)
{
    TsText operand = ts_op_slice(model, ts_operands(model)->mention);
    guint32 start = model->results->mention.length;
    TsOpBuilder builder = ts_build_start(function);
    ts_build_result(&builder, name, model->results->type);
    ts_text_append(builder.text, ts_text(start ? "" : " = "));
    guint32 shift = builder.text->len - start;
    builder.mnemonic = (TsMention){model->mnemonic.offset + shift, model->mnemonic.length};
    ts_text_append(builder.text, ts_text_between(model->text.data + start, operand.data));
    if (vector)
        ts_build_operand(&builder, vector);
    else
        ts_build_literal(&builder, operand);
    ts_text_append(builder.text, ts_text_between(ts_text_end(operand), ts_text_end(model->text)));
    TsOp *copy = ts_build_finish(&builder, model->opcode, model->flags & ~TS_OP_ERASED, cause);
    copy->extra = model->extra ? model->extra + shift : 0; /* Where the callee stands. */
    return copy;
}

/* The web has been erased, so no phi is left among the users. */
static void cast_at_uses(Caster *caster, const TsOp *model, TsValue *tile, const TsType *type)
{
    TsFunction *function = caster->function;
    TsValue *vector = vector_of(caster, tile, type);
    guint count = 0;
    while (tile->first_use) {
        TsOperand *use = tile->first_use;
        TsOp *user = use->op;
        if (user->flags & TS_OP_DEBUG) {
            ts_op_insert_after(function, ts_llvm_lost_location_new(function, user, tile), user);
            ts_op_erase(function, user);
            continue;
        }
        TsText name = derived_name(caster, tile, ".tile", &count);
        TsOp *cast = copy_cast(function, model, name, vector, user);
        insert_tile_op(caster, cast, user->previous);
        ts_operand_set(function, use, cast->results);
    }
}

static gboolean dissolve(Caster *caster, const TsOp *cast)
{
    g_autoptr(GPtrArray) web = g_ptr_array_new();
    if (caster->is_in_web[cast->results->id] || !find_web(caster, cast, web))
        return FALSE;
    TsType *type = TS_NEW(caster->function->arena, TsType, 1);
    type->text = vector_type(cast);
    TsValue **tiles = (TsValue **)web->pdata;
    for (guint i = 0; i < web->len; i++) {
        if (tiles[i]->op->flags & TS_OP_PHI)
            add_vector_phi(caster, tiles[i]->op, type);
    }
    for (guint i = 0; i < web->len; i++) {
        if (tiles[i]->op->flags & TS_OP_PHI)
            connect_phi(caster, tiles[i]->op, type);
        ts_op_erase(caster->function, tiles[i]->op);
    }
    for (guint i = 0; i < web->len; i++)
        cast_at_uses(caster, tiles[i]->op->flags & TS_OP_PHI ? cast : tiles[i]->op, tiles[i], type);
    return TRUE;
}

static void delay(Caster *caster, TsOp *cast, TsAmxShape shape)
{
    if (!shape.rows ||
        (is_known_at(caster, shape.rows, cast) && is_known_at(caster, shape.bytes, cast)))
        return;
    const TsOp *user = shape.rows->op;
    if (precedes_uses(caster, user, cast->results)) {
        ts_op_move_after(caster->function, cast, user->previous);
        TS_STEP(caster->run, &cast_sunk, TS_VALUE(cast->results), TS_LINE(user));
    } else if (dissolve(caster, cast)) {
        TS_STEP(caster->run, &cast_dissolved, TS_VALUE(cast->results), TS_LINE(user));
    }
}

void ts_amx_delay_casts(TsRun *run, const TsDominators *dominators)
{
    TsFunction *function = run->function;
    if (ts_amx_is_mir(function))
        return;
    ts_run_begin_phase(run, &ts_amx_phase_spoil);
    g_autofree TsAmxShape *shapes = ts_amx_shapes(function);
    g_autoptr(TsArena) arena = ts_arena_new();
    Caster caster = {
        .run = run,
        .function = function,
        .dominators = dominators,
        .is_in_web = TS_NEW(arena, gboolean, function->values->len),
        .vectors = TS_NEW(arena, TsValue *, function->values->len),
        .n_vectors = TS_NEW(arena, guint, function->values->len),
        .namer = ts_llvm_namer(function),
    };
    for (guint id = 0, n_ops = function->ops->len; id < n_ops; id++) {
        TsOp *op = ts_function_op(function, id);
        if (!(op->flags & TS_OP_ERASED) && is_cast(&caster, op))
            delay(&caster, op, ts_amx_shape(shapes, op));
    }
    ts_llvm_namer_clear(&caster.namer);
    if (function->changed)
        ts_function_link(function);
}
