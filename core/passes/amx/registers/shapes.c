/* A register has one shape for as long as a configuration holds, so two tiles can take turns in it
 * only if their shapes are the same values or equal constants. Mirrors ShapeT in LLVM. */
#include "core/passes/amx/registers/shapes.h"

#include "core/passes/amx/registers/registers.h"

static TsTmmDimension dimension_of(const TsFunction *function, const TsOperand *operand,
                                   gint64 divisor)
{
    gint64 number = -1;
    if (operand && !ts_amx_is_constant(function, operand, &number))
        return (TsTmmDimension){operand->value, divisor};
    return (TsTmmDimension){NULL, number < 0 ? -1 : number / divisor};
}

TsTmmShape ts_tmm_shape_of(const TsFunction *function, const TsAmxShape *shapes,
                           const TsOp *definition)
{
    TsAmxShape shape = ts_amx_shape(shapes, definition);
    return (TsTmmShape){dimension_of(function, shape.rows, shape.quarter_rows ? 4 : 1),
                        dimension_of(function, shape.bytes, 1), definition->results};
}

gboolean ts_tmm_same_shape(const TsTmmShape *a, const TsTmmShape *b)
{
    return a->rows.value == b->rows.value && a->rows.number == b->rows.number &&
           a->bytes.value == b->bytes.value && a->bytes.number == b->bytes.number;
}

TsRef ts_tmm_dimension_ref(TsRun *run, TsTmmDimension dimension)
{
    if (!dimension.value)
        return dimension.number < 0 ? TS_CODE(ts_text("?")) : TS_NUMBER(dimension.number);
    if (dimension.number == 1)
        return TS_VALUE(dimension.value);
    return TS_CODE(
        ts_text(ts_arena_printf(run->arena, "%.*s/4", TS_TEXT_ARGS(dimension.value->name))));
}

static TsRef shape_ref(TsRun *run, const TsTmmShape *shape)
{
    TsRef parts[] = {ts_tmm_dimension_ref(run, shape->rows),
                     ts_tmm_dimension_ref(run, shape->bytes), TS_VALUE(shape->tile)};
    return ts_run_list(run, parts, G_N_ELEMENTS(parts));
}

void ts_tmm_state_shape(TsRun *run, guint reg, const TsTmmShape *shape)
{
    TS_FACT_SET(run, TS_TMM_FACT_SHAPE, TS_REGISTER(&ts_tmm_registers[reg]), shape_ref(run, shape));
}

static guint8 find_or_add(TsTmmShapes *shapes, const TsTmmShape *shape)
{
    for (guint i = 0; i < shapes->length; i++) {
        if (ts_tmm_same_shape(&shapes->shapes[i], shape))
            return (guint8)i;
    }
    if (shapes->length == TS_TMM_COUNT) {
        shapes->ninth = shapes->ninth ? shapes->ninth : shape->tile;
        return TS_TMM_NO_SHAPE;
    }
    shapes->shapes[shapes->length] = *shape;
    return (guint8)shapes->length++;
}

static void pass_on_shapes(TsTmmShapes *shapes, const TsFunction *function, GPtrArray *shaped)
{
    for (guint i = 0; i < shaped->len; i++) {
        const TsValue *tile = g_ptr_array_index(shaped, i);
        TS_FOR_EACH_USE (use, tile) {
            TsValue *result = use->op->n_results == 1 ? use->op->results : NULL;
            if (ts_amx_is_tile(result) && shapes->of_value[result->id] == TS_TMM_NO_SHAPE &&
                ts_amx_kind(function, use->op) == TS_AMX_OTHER) {
                shapes->of_value[result->id] = shapes->of_value[tile->id];
                g_ptr_array_add(shaped, result);
            }
        }
    }
}

TsTmmShapes *ts_tmm_shapes_new(const TsFunction *function)
{
    TsTmmShapes *shapes = g_new0(TsTmmShapes, 1);
    shapes->of_value =
        memset(g_malloc(function->values->len + 1), TS_TMM_NO_SHAPE, function->values->len);
    g_autofree TsAmxShape *operands = ts_amx_shapes(function);
    g_autoptr(GPtrArray) shaped = g_ptr_array_new();
    TS_FOR_EACH_LINE (op, function) {
        if (op->n_results == 0 || ts_amx_kind(function, op) != TS_AMX_DEFINES_TILE ||
            !ts_amx_shape(operands, op).rows)
            continue;
        TsTmmShape shape = ts_tmm_shape_of(function, operands, op);
        shapes->of_value[op->results->id] = find_or_add(shapes, &shape);
        if (shapes->of_value[op->results->id] != TS_TMM_NO_SHAPE)
            g_ptr_array_add(shaped, op->results);
    }
    pass_on_shapes(shapes, function, shaped);
    return shapes;
}

void ts_tmm_shapes_free(TsTmmShapes *shapes)
{
    g_free(shapes->of_value);
    g_free(shapes);
}

void ts_amx_survey_shapes(TsRun *run)
{
    g_autoptr(TsTmmShapes) shapes = ts_tmm_shapes_new(run->function);
    for (guint i = 0; i < shapes->length; i++)
        TS_FACT_SET(run, TS_TMM_FACT_NEEDED, TS_NUMBER(i), shape_ref(run, &shapes->shapes[i]));
    if (shapes->ninth)
        TS_FACT_SET(run, TS_TMM_FACT_NEEDED, TS_NOTHING, TS_VALUE(shapes->ninth));
    for (guint id = 0; id < run->function->values->len; id++) {
        if (shapes->of_value[id] != TS_TMM_NO_SHAPE)
            TS_FACT_SET(run, TS_TMM_FACT_TILE_SHAPE, TS_VALUE(ts_function_value(run->function, id)),
                        TS_NUMBER(shapes->of_value[id]));
    }
}
