/* Writes a random function the way a person would: tile *variables* are started, updated in place,
 * carried through loops and branches, and stored. LLVM's rules accept all such functions.
 *
 * A small function may also pick up habits that trouble those rules, such as swapping two tiles. */
#include "core/passes/sme/generate.h"

#include "core/passes/chance.h"

#include <string.h>

#define MAX_DEPTH 3
#define BENCHMARK_SIZE 1000

typedef struct {
    const char *name;
    guint lanes;
    const char *memory, *row; /* The function's arguments for tiles of this kind. */
} Element;

static const Element elements[] = {
    {"i8", 16, "%B", "%b"},
    {"f16", 8, "%H", "%h"},
    {"f32", 4, "%S", "%s"},
    {"f64", 2, "%D", "%d"},
};

/* Indices into `elements`; repeats make a kind more likely. */
static const char *const palettes[] = {"2", "2", "221", "23", "12233", "3", "02222333"};

static const char *const tile_names[] = {"acc",   "bias", "sum",  "gain", "patch", "left",
                                         "right", "edge", "core", "mean", "tail",  "scale"};

typedef enum {
    HABIT_RELOAD = 1 << 0, /* A carried tile is stored and loaded anew, which leaves a hole. */
    HABIT_FORK = 1 << 1,   /* A tile is updated while its old value is still needed. */
    HABIT_SWAP = 1 << 2,
    HABIT_CHOOSE = 1 << 3,
    HABIT_SELECT = 1 << 4,
    HABIT_SWITCH = 1 << 5,
} Habit;

typedef struct {
    const Element *element;
    const char *name;
    const char *value; /* The one that holds it at present. */
    guint n_values;
    guint born, writable; /* The depth that must store it, and the one that may update it. */
} Tile;

typedef struct {
    GRand *random;
    GString *body;
    GStringChunk *strings;
    GPtrArray *tiles; /* Those in sight. */
    const char *palette;
    const char *counter;
    guint habits, capacity, depth, indent;
    guint n_ops, n_tiles, n_constructs;
    gboolean uses[G_N_ELEMENTS(elements)], uses_mode;
} Writer;

/* Text */

G_GNUC_PRINTF(2, 3) static const char *format(Writer *writer, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    g_autofree char *text = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    return g_string_chunk_insert(writer->strings, text);
}

G_GNUC_PRINTF(2, 3) static void line(Writer *writer, const char *pattern, ...)
{
    guint indent = writer->indent - (*pattern == '^' || *pattern == '}');
    g_string_append_printf(writer->body, "%*s", 2 * (int)indent, "");
    va_list arguments;
    va_start(arguments, pattern);
    g_string_append_vprintf(writer->body, pattern, arguments);
    va_end(arguments);
    g_string_append_c(writer->body, '\n');
    writer->n_ops += indent == writer->indent;
}

/* Tiles */

static Tile *tile_at(const GPtrArray *tiles, guint index)
{
    return g_ptr_array_index(tiles, index);
}

static const char *next_value(Writer *writer, Tile *tile)
{
    guint number = tile->n_values++;
    return tile->value = number ? format(writer, "%%%s_%u", tile->name, number)
                                : format(writer, "%%%s", tile->name);
}

static Tile *new_tile(Writer *writer, const Element *element)
{
    guint lap = writer->n_tiles / G_N_ELEMENTS(tile_names);
    const char *name = tile_names[writer->n_tiles++ % G_N_ELEMENTS(tile_names)];
    Tile *tile = g_new(Tile, 1);
    *tile = (Tile){element, lap ? format(writer, "%s%u", name, lap + 1) : name,
                   .born = writer->depth, .writable = writer->depth};
    writer->uses[element - elements] = TRUE;
    g_ptr_array_add(writer->tiles, tile);
    return tile;
}

static gboolean fits(const Writer *writer, const Element *element)
{
    guint used = 0;
    for (guint i = 0; i < writer->tiles->len; i++)
        used += tile_at(writer->tiles, i)->element->lanes;
    return used == 0 || used + element->lanes <= writer->capacity;
}

typedef enum {
    ANY,
    WRITABLE,
    OWNED,
    CARRIED
} Kind;

/* A random tile of this kind, other than `like` but of its type if that is given; or NULL. */
static Tile *some_tile(Writer *writer, Kind kind, const Tile *like)
{
    guint n = writer->tiles->len, start = n ? ts_pick(writer->random, n) : 0;
    for (guint i = 0; i < n; i++) {
        Tile *tile = tile_at(writer->tiles, (start + i) % n);
        gboolean is_owned = tile->born == writer->depth,
                 is_writable = tile->writable == writer->depth;
        if (like && (tile == like || tile->element != like->element))
            continue;
        if (kind == ANY || (is_writable && (kind == WRITABLE || is_owned == (kind == OWNED))))
            return tile;
    }
    return NULL;
}

/* Single operations */

static void load(Writer *writer, Tile *tile)
{
    const Element *element = tile->element;
    line(writer, "%s = arm_sme.tile_load %s[%s, %%c0] : memref<?x?x%s>, !%s_tile",
         next_value(writer, tile), element->memory, writer->counter, element->name, element->name);
}

static void store(Writer *writer, const Tile *tile)
{
    const Element *element = tile->element;
    line(writer, "arm_sme.tile_store %s, %s[%s, %%c0] : memref<?x?x%s>, !%s_tile", tile->value,
         element->memory, writer->counter, element->name, element->name);
}

static void update_from(Writer *writer, Tile *tile, const char *old)
{
    const char *type = tile->element->name, *row = tile->element->row;
    if (*type == 'f' && ts_chance(writer->random, 80))
        line(writer, "%s = arm_sme.outerproduct %s, %s acc(%s) : !%s_row, !%s_row",
             next_value(writer, tile), row, row, old, type, type);
    else
        line(writer, "%s = arm_sme.insert_tile_slice %s, %s[%s] : !%s_row into !%s_tile",
             next_value(writer, tile), row, old, writer->counter, type, type);
}

/* Statements. Each does nothing where it does not apply. */

static void start(Writer *writer)
{
    const Element *element =
        &elements[writer->palette[ts_pick(writer->random, strlen(writer->palette))] - '0'];
    if (!fits(writer, element))
        return;
    Tile *tile = new_tile(writer, element);
    if (ts_chance(writer->random, 35))
        line(writer, "%s = arm_sme.zero : !%s_tile", next_value(writer, tile), element->name);
    else
        load(writer, tile);
}

static void update(Writer *writer)
{
    Tile *tile = some_tile(writer, WRITABLE, NULL);
    if (tile)
        update_from(writer, tile, tile->value);
}

static void peek(Writer *writer)
{
    Tile *tile = some_tile(writer, ANY, NULL);
    if (tile)
        store(writer, tile);
}

static void retire(Writer *writer)
{
    Tile *tile = some_tile(writer, OWNED, NULL);
    if (tile) {
        store(writer, tile);
        g_ptr_array_remove(writer->tiles, tile);
    }
}

static void reload(Writer *writer)
{
    Tile *tile = some_tile(writer, CARRIED, NULL);
    if (!tile)
        return;
    store(writer, tile);
    writer->capacity += tile->element->lanes;
    for (guint n = ts_pick(writer->random, 4); n > 0; n--)
        start(writer);
    writer->capacity -= tile->element->lanes;
    for (guint n = ts_pick(writer->random, 3); n > 0; n--)
        retire(writer);
    load(writer, tile);
}

static void fork_tile(Writer *writer)
{
    const Tile *tile = some_tile(writer, ANY, NULL);
    if (tile && fits(writer, tile->element))
        update_from(writer, new_tile(writer, tile->element), tile->value);
}

static const char *condition(Writer *writer)
{
    const char *name = format(writer, "%%go%u", ++writer->n_constructs);
    line(writer, "%s = memref.load %%flags[%s] : memref<?xi1>", name, writer->counter);
    return name;
}

static void choose_by(Writer *writer, Habit habit)
{
    const Tile *a = some_tile(writer, ANY, NULL), *b = a ? some_tile(writer, ANY, a) : NULL;
    if (!b)
        return;
    const char *type = a->element->name, *go = condition(writer);
    const char *value = next_value(writer, new_tile(writer, a->element));
    if (habit == HABIT_SELECT) {
        line(writer, "%s = arith.select %s, %s, %s : !%s_tile", value, go, a->value, b->value,
             type);
        return;
    }
    line(writer, "%s = scf.if %s -> (!%s_tile) {", value, go, type);
    writer->indent++;
    line(writer, "scf.yield %s : !%s_tile", a->value, type);
    line(writer, "} else {");
    line(writer, "scf.yield %s : !%s_tile", b->value, type);
    line(writer, "}");
    writer->indent--;
}

static void choose(Writer *writer)
{
    choose_by(writer, HABIT_CHOOSE);
}

static void select_tile(Writer *writer)
{
    choose_by(writer, HABIT_SELECT);
}

static void statement(Writer *writer)
{
    static const struct {
        void (*write)(Writer *);
        guint weight, habit;
    } kinds[] = {
        {start, 28, 0},
        {update, 26, 0},
        {peek, 5, 0},
        {retire, 13, 0},
        {reload, 12, HABIT_RELOAD},
        {fork_tile, 6, HABIT_FORK},
        {choose, 5, HABIT_CHOOSE},
        {select_tile, 5, HABIT_SELECT},
    };
    guint roll = ts_pick(writer->random, 100), i = 0;
    while (roll >= kinds[i].weight)
        roll -= kinds[i++].weight;
    if (!kinds[i].habit || (writer->habits & kinds[i].habit))
        kinds[i].write(writer);
}

/* Loops and branches */

static void fill(Writer *writer, guint budget);

/* Some of the tiles that may be updated here, for a loop or branch to carry. */
static GPtrArray *pick_carried(Writer *writer)
{
    if (!some_tile(writer, WRITABLE, NULL))
        start(writer);
    GPtrArray *carried = g_ptr_array_new();
    for (guint i = 0; i < writer->tiles->len; i++)
        if (tile_at(writer->tiles, i)->writable == writer->depth &&
            ts_chance(writer->random, carried->len ? 50 : 85))
            g_ptr_array_add(carried, tile_at(writer->tiles, i));
    return carried;
}

typedef enum {
    VALUES,
    TYPES,
    NEW_VALUES,
    NEW_ARGUMENTS,
    NEW_ITER_ARGS
} Listing;

/* The tiles with commas between them, between `before` and `after`; empty if there are none. */
static const char *list(Writer *writer, const char *before, const GPtrArray *tiles, Listing what,
                        const char *after)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < tiles->len; i++) {
        Tile *tile = tile_at(tiles, i);
        const char *old = tile->value;
        g_string_append(text, i == 0 ? before : ", ");
        if (what != TYPES)
            g_string_append(text, what == VALUES ? old : next_value(writer, tile));
        if (what == TYPES || what == NEW_ARGUMENTS)
            g_string_append_printf(text, "%s!%s_tile", what == TYPES ? "" : ": ",
                                   tile->element->name);
        if (what == NEW_ITER_ARGS)
            g_string_append_printf(text, " = %s", old);
    }
    return format(writer, "%s%s", text->str, tiles->len ? after : "");
}

/* "%a, %b : A, B" */
static const char *passing(Writer *writer, const char *before, const GPtrArray *tiles,
                           const char *after)
{
    return format(writer, "%s%s", list(writer, before, tiles, VALUES, " : "),
                  list(writer, "", tiles, TYPES, after));
}

static const char **save_values(const GPtrArray *tiles)
{
    const char **values = g_new(const char *, tiles->len);
    for (guint i = 0; i < tiles->len; i++)
        values[i] = tile_at(tiles, i)->value;
    return values;
}

static void restore_values(const GPtrArray *tiles, const char *const *values)
{
    for (guint i = 0; i < tiles->len; i++)
        tile_at(tiles, i)->value = values[i];
}

/* A loop's body, with its counter, or else an arm of a branch. */
static void fill_inside(Writer *writer, const GPtrArray *carried, const char *counter, guint budget)
{
    const char *outer_counter = writer->counter;
    writer->counter = counter ? counter : outer_counter;
    writer->depth++;
    for (guint i = 0; i < carried->len; i++)
        tile_at(carried, i)->writable++;
    fill(writer, budget);

    Tile *a = counter && (writer->habits & HABIT_SWAP) ? some_tile(writer, CARRIED, NULL) : NULL;
    Tile *b = a ? some_tile(writer, CARRIED, a) : NULL;
    if (b) {
        const char *value = a->value;
        a->value = b->value;
        b->value = value;
    }
    for (guint i = 0; i < carried->len; i++)
        tile_at(carried, i)->writable--;
    writer->depth--;
    writer->counter = outer_counter;
}

static void fill_region(Writer *writer, const GPtrArray *carried, const char *counter, guint budget)
{
    fill_inside(writer, carried, counter, budget);
    if (carried->len > 0)
        line(writer, "scf.yield %s", passing(writer, "", carried, ""));
}

static void write_for(Writer *writer, const GPtrArray *carried, guint budget)
{
    const char *counter = format(writer, "%%i%u", ++writer->n_constructs);
    const char *arguments = list(writer, " iter_args(", carried, NEW_ITER_ARGS, ")");
    g_autofree const char **inside = save_values(carried);
    const char *results = list(writer, "", carried, NEW_VALUES, " = ");
    g_autofree const char **outside = save_values(carried);
    line(writer, "%sscf.for %s = %%c0 to %%n step %%c1%s%s {", results, counter, arguments,
         list(writer, " -> (", carried, TYPES, ")"));
    writer->indent++;
    restore_values(carried, inside);
    fill_region(writer, carried, counter, budget);
    line(writer, "}");
    writer->indent--;
    restore_values(carried, outside);
}

static void write_if(Writer *writer, const GPtrArray *carried, guint budget)
{
    const char *go = condition(writer);
    g_autofree const char **before = save_values(carried);
    const char *results = list(writer, "", carried, NEW_VALUES, " = ");
    g_autofree const char **after = save_values(carried);
    line(writer, "%sscf.if %s%s {", results, go, list(writer, " -> (", carried, TYPES, ")"));
    writer->indent++;
    guint second = ts_pick(writer->random, budget / 2 + 1);
    restore_values(carried, before);
    fill_region(writer, carried, NULL, budget - second);
    if (carried->len > 0 || second > 0) {
        line(writer, "} else {");
        restore_values(carried, before);
        fill_region(writer, carried, NULL, second);
    }
    line(writer, "}");
    writer->indent--;
    restore_values(carried, after);
}

/* A loop of blocks that tests at the bottom, so its cf.cond_br passes tiles. */
static void write_repeat(Writer *writer, const GPtrArray *carried, guint budget)
{
    guint number = ++writer->n_constructs;
    line(writer, "cf.br ^again%u%s", number, passing(writer, "(", carried, ")"));
    line(writer, "^again%u%s:", number, list(writer, "(", carried, NEW_ARGUMENTS, ")"));
    fill_inside(writer, carried, writer->counter, budget);
    const char *go = condition(writer);
    line(writer, "cf.cond_br %s, ^again%u%s, ^after%u", go, number,
         passing(writer, "(", carried, ")"), number);
    line(writer, "^after%u:", number);
}

static void write_switch(Writer *writer, const GPtrArray *carried, guint budget)
{
    guint number = ++writer->n_constructs;
    const char *passed = passing(writer, "(", carried, ")");
    writer->uses_mode = TRUE;
    line(writer, "cf.switch %%mode : i32, [default: ^merge%u%s, 0: ^special%u%s]", number, passed,
         number, passed);
    line(writer, "^special%u%s:", number, list(writer, "(", carried, NEW_ARGUMENTS, ")"));
    fill_inside(writer, carried, NULL, budget);
    line(writer, "cf.br ^merge%u%s", number, passing(writer, "(", carried, ")"));
    line(writer, "^merge%u%s:", number, list(writer, "(", carried, NEW_ARGUMENTS, ")"));
}

static void construct(Writer *writer, guint budget)
{
    g_autoptr(GPtrArray) carried = pick_carried(writer);
    gboolean may_branch = writer->indent == 1; /* A region of scf has only one block. */
    if (may_branch && (writer->habits & HABIT_SWITCH) && ts_chance(writer->random, 50))
        write_switch(writer, carried, budget);
    else if (may_branch && ts_chance(writer->random, 25))
        write_repeat(writer, carried, budget);
    else if (ts_chance(writer->random, 70))
        write_for(writer, carried, budget);
    else
        write_if(writer, carried, budget);
}

static guint count_owned(const Writer *writer)
{
    guint n = 0;
    for (guint i = 0; i < writer->tiles->len; i++)
        n += tile_at(writer->tiles, i)->born == writer->depth;
    return n;
}

/* About `budget` operations that store every tile they start. MAX_DEPTH ends the recursion. */
static void fill(Writer *writer, guint budget)
{
    guint limit = writer->n_ops + budget;
    for (guint tries = 20 * budget; tries > 0 && writer->n_ops + count_owned(writer) < limit;
         tries--) {
        guint room = limit - writer->n_ops - count_owned(writer);
        if (room >= 5 && writer->depth < MAX_DEPTH &&
            ts_chance(writer->random, 20 / (1 + writer->depth)))
            construct(writer, 2 + ts_pick(writer->random, MIN(room - 3, 30)));
        else
            statement(writer);
    }
    while (count_owned(writer) > 0)
        retire(writer);
}

static char *write_file(const Writer *writer, guint32 seed)
{
    GString *file = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_string_append_printf(
        file, "// A practice function for Arm SME tile allocation, from seed %u.\n", seed);
    for (const Element *element = elements; element < elements + G_N_ELEMENTS(elements);
         element++) {
        const char *name = element->name;
        if (!writer->uses[element - elements])
            continue;
        g_string_append_printf(file, "!%s_tile = vector<[%u]x[%u]x%s>\n", name, element->lanes,
                               element->lanes, name);
        g_string_append_printf(file, "!%s_row = vector<[%u]x%s>\n", name, element->lanes, name);
        g_string_append_printf(arguments, "%s: memref<?x?x%s>, %s: !%s_row,\n%20s", element->memory,
                               name, element->row, name, "");
    }
    g_string_append_printf(
        file, "\nfunc.func @practice(%s%%flags: memref<?xi1>, %%n: index%s) {\n%s}\n",
        arguments->str, writer->uses_mode ? ", %mode: i32" : "", writer->body->str);
    return g_string_free(file, FALSE);
}

static char *generate(guint32 seed, guint size, guint allowed_habits)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func(g_free);
    Writer writer = {random, body, strings, tiles, .counter = "%c0", .indent = 1};
    writer.palette = TS_PICK_FROM(random, palettes);
    writer.capacity = 12 + 4 * ts_pick(random, 3);
    for (guint habit = HABIT_RELOAD; size < BENCHMARK_SIZE && habit <= HABIT_SWITCH; habit <<= 1)
        writer.habits |= ts_chance(random, habit == HABIT_RELOAD ? 50 : 14) ? habit : 0;
    writer.habits &= allowed_habits;

    line(&writer, "%%c0 = arith.constant 0 : index");
    line(&writer, "%%c1 = arith.constant 1 : index");
    start(&writer);
    fill(&writer, MAX(size, 6) - 4);
    line(&writer, "return");
    return write_file(&writer, seed);
}

char *ts_sme_generate(guint32 seed, guint size)
{
    return generate(seed, size, G_MAXUINT);
}

char *ts_sme_generate_repeatable(guint32 seed, guint size)
{
    return generate(seed, size, HABIT_SELECT);
}
