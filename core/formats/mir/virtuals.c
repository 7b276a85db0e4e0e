/* The virtual registers of a function that is being read: their definitions and their classes. */
#include "core/formats/mir/internal.h"

struct TsMirVirtuals {
    TsArena *arena;
    TsMirDetail *detail;
    GArray *numbered;  /* llc numbers them densely, so most need no hashing. */
    GHashTable *named; /* And those whose number is out of all proportion. */
    GHashTable *types;
    TsArena *scratch;
};

static const TsType *type_of_class(TsMirVirtuals *virtuals, TsText name)
{
    TsType *type = g_hash_table_lookup(virtuals->types, &name);
    if (type)
        return type;
    type = TS_NEW(virtuals->arena, TsType, 1);
    type->text = name;
    if (ts_text_is(name, "tile")) {
        type->kind = TS_TYPE_AMX_TILE;
        virtuals->detail->has_tiles = TRUE;
    }
    g_hash_table_insert(virtuals->types, &type->text, type);
    return type;
}

/* `name` is without its "%". */
static TsMirVirtual *find(TsMirVirtuals *virtuals, TsText name)
{
    guint32 number;
    if (ts_mir_number(name, &number)) {
        virtuals->detail->n_registers = MAX(virtuals->detail->n_registers, number + 1);
        if (number < virtuals->detail->body.value.length / 8) {
            if (number >= virtuals->numbered->len)
                g_array_set_size(virtuals->numbered, number + 1 + number / 8);
            return &g_array_index(virtuals->numbered, TsMirVirtual, number);
        }
    }
    TsMirVirtual *virtual = g_hash_table_lookup(virtuals->named, &name);
    if (!virtual) {
        virtual = TS_NEW(virtuals->scratch, TsMirVirtual, 1);
        g_hash_table_insert(virtuals->named, ts_arena_copy(virtuals->scratch, &name, sizeof name),
                            virtual);
    }
    return virtual;
}

TsMirVirtual *ts_mir_virtual(TsMirVirtuals *virtuals, TsText name, TsText register_class)
{
    TsMirVirtual *virtual = find(virtuals, ts_text_between(name.data + 1, ts_text_end(name)));
    if (register_class.length > 0 && !virtual->type)
        virtual->type = type_of_class(virtuals, register_class);
    return virtual;
}

/* Each entry of `registers:` has one id and one class, in either order. */
static void read_table(TsMirVirtuals *virtuals)
{
    TsText ids = virtuals->detail->registers.value, classes = ids, id, class;
    while (ids.length > 0 && ts_mir_take_field(&ids, "id", &id) &&
           ts_mir_take_field(&classes, "class", &class))
        find(virtuals, id)->type = type_of_class(virtuals, class);
}

TsMirVirtuals *ts_mir_virtuals_new(TsFunction *function, TsMirDetail *detail)
{
    TsMirVirtuals *virtuals = g_new(TsMirVirtuals, 1);
    *virtuals = (TsMirVirtuals){
        .arena = function->module->arena,
        .detail = detail,
        .numbered = g_array_new(FALSE, TRUE, sizeof(TsMirVirtual)),
        .named = g_hash_table_new(ts_text_hash, ts_text_key_equal),
        .types = g_hash_table_new(ts_text_hash, ts_text_key_equal),
        .scratch = ts_arena_new(),
    };
    read_table(virtuals);
    return virtuals;
}

void ts_mir_virtuals_free(TsMirVirtuals *virtuals)
{
    g_array_unref(virtuals->numbered);
    g_hash_table_unref(virtuals->named);
    g_hash_table_unref(virtuals->types);
    ts_arena_free(virtuals->scratch);
    g_free(virtuals);
}
