#include "core/passes/amx/notions-llvm.h"

#include "core/formats/llvm/llvm.h"

/* Prefixes of the names after "llvm.x86.". With ".internal" they are the managed intrinsics. */
static const char *const tile_makers[] = {"tilezero", "tileload", "tdp", "tcmm", "tmmultf32", NULL};
static const char *const tile_readers[] = {"tilestore", "tilemovrow", "tcvtrow", NULL};
static const char *const tile_controls[] = {"ldtilecfg", "sttilecfg", "tilerelease", NULL};
static const char *const library_calls[] = {"llvm.memcpy", "llvm.memmove", "llvm.memset", NULL};

/* Empty for anything but an x86 intrinsic. */
static TsText x86_name(const TsOp *op)
{
    TsText callee = op->flags & TS_LLVM_INTRINSIC ? ts_llvm_callee(op) : ts_text("");
    if (!ts_text_has_prefix(callee, "llvm.x86."))
        return ts_text("");
    return ts_text_between(callee.data + strlen("llvm.x86."), ts_text_end(callee));
}

static TsAmxKind intrinsic_kind(const TsOp *op)
{
    TsText name = x86_name(op);
    if (ts_text_has_suffix(name, ".internal")) {
        if (ts_text_has_any_prefix(name, tile_readers))
            return TS_AMX_READS_TILE;
        gboolean makes_tile =
            op->n_results && ts_amx_is_tile(op->results) && ts_llvm_argument(op, 1);
        return makes_tile ? TS_AMX_DEFINES_TILE : TS_AMX_OTHER;
    }
    if (ts_text_has_prefix(name, "cast.vector.to.tile") && op->n_results)
        return TS_AMX_DEFINES_TILE;
    if (ts_text_has_prefix(name, "cast.tile.to.vector"))
        return TS_AMX_READS_TILE;
    if (!name.length && ts_text_has_any_prefix(ts_llvm_callee(op), library_calls)) {
        const TsOperand *length = ts_llvm_argument(op, 2);
        return length && length->value ? TS_AMX_CLOBBERS : TS_AMX_OTHER;
    }
    return TS_AMX_OTHER;
}

TsAmxKind ts_amx_llvm_kind(const TsOp *op)
{
    if (op->flags & TS_OP_CALL) {
        if (op->flags & TS_LLVM_INTRINSIC)
            return intrinsic_kind(op);
        return op->flags & TS_LLVM_INLINE_ASM ? TS_AMX_OTHER : TS_AMX_CLOBBERS;
    }
    if (op->opcode == TS_LLVM_BITCAST && op->n_results) {
        gboolean from_tile = op->n_operands && ts_amx_is_tile(ts_operands(op)->value);
        if (ts_amx_is_tile(op->results) != from_tile)
            return from_tile ? TS_AMX_READS_TILE : TS_AMX_DEFINES_TILE;
    }
    if (op->opcode == TS_LLVM_COMMENT && ts_text_is(ts_op_mnemonic(op), TS_AMX_LOAD_COMMENT))
        return TS_AMX_CONFIGURES;
    return TS_AMX_OTHER;
}

static gboolean spells_shapes(const TsOp *op)
{
    return ts_text_has_suffix(x86_name(op), ".internal") && ts_llvm_argument(op, 1);
}

/* A product (m, n, k, c, a, b) takes c as (m, n), a as (m, k) and b as (k / 4, n). */
static TsAmxShape shape_as_argument(const TsOp *user, const TsOperand *use)
{
    TsAmxShape shape = {ts_llvm_argument(user, 0), ts_llvm_argument(user, 1), FALSE};
    if (!use || !user->n_results || !ts_amx_is_tile(user->results))
        return shape;
    if (use == ts_llvm_argument(user, 4))
        shape.bytes = ts_llvm_argument(user, 2);
    else if (use == ts_llvm_argument(user, 5))
        shape = (TsAmxShape){ts_llvm_argument(user, 2), shape.bytes, TRUE};
    return shape;
}

/* Gives a shape to the casts and phis behind `tile` that have none yet. */
static void lend_shape(TsAmxShape *shapes, TsValue *tile, TsAmxShape shape, GPtrArray *pending)
{
    g_ptr_array_add(pending, tile);
    while (pending->len) {
        const TsValue *value = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!value || shapes[value->op->id].rows || spells_shapes(value->op))
            continue;
        shapes[value->op->id] = shape;
        for (guint i = 0; value->op->flags & TS_OP_PHI && i < value->op->n_operands; i++)
            g_ptr_array_add(pending, ts_operands(value->op)[i].value);
    }
}

TsAmxShape *ts_amx_llvm_shapes(const TsFunction *function)
{
    TsAmxShape *shapes = g_new0(TsAmxShape, function->ops->len);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, function) {
        if (!spells_shapes(op))
            continue;
        shapes[op->id] = shape_as_argument(op, NULL);
        TS_FOR_EACH_OPERAND (use, op) {
            if (ts_amx_is_tile(use->value))
                lend_shape(shapes, use->value, shape_as_argument(op, use), pending);
        }
    }
    return shapes;
}

TsAmxModel ts_amx_llvm_model(const TsFunction *function)
{
    TsAmxModel model = TS_AMX_UNUSED;
    if (!ts_llvm_is_for_x86(function))
        return model;
    TS_FOR_EACH_LINE (op, function) {
        if (ts_amx_kind_needs_configuration(ts_amx_llvm_kind(op)))
            return TS_AMX_MANAGED;
        TsText name = x86_name(op);
        if (name.length && (ts_text_has_any_prefix(name, tile_makers) ||
                            ts_text_has_any_prefix(name, tile_readers) ||
                            ts_text_has_any_prefix(name, tile_controls)))
            model = TS_AMX_DIRECT;
    }
    return model;
}

/* They are printed directly below the instruction before, so they start the next one's lead. */
void ts_amx_drop_old_comments(TsFunction *function)
{
    if (ts_amx_is_mir(function))
        return;
    TS_FOR_EACH_LINE (op, function) {
        TsText lead = ts_op_lead(function, op), rest = ts_text_strip(lead);
        while (rest.length > 0) {
            TsText line = ts_text_strip(ts_text_take_line(&rest));
            if (!ts_text_is(line, "; " TS_AMX_LOAD_COMMENT) &&
                !ts_text_is(line, "; " TS_AMX_RELEASE_COMMENT))
                break;
            op->lead = (guint32)(ts_text_end(lead) - ts_text_end(line));
        }
    }
}
