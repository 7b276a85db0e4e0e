/* Writes a random AMX kernel: some shapes, then tiles that are loaded, multiplied and stored among
 * calls, loops and branches. One plan serves both formats, which differ only in their phrases.
 *
 * A small function may also compute a shape too late, which LLVM must hoist or reject. */
#include "core/passes/amx/generate.h"

#include "core/passes/chance.h"

#define MAX_DEPTH 3
#define MAX_TILES 4
#define BENCHMARK_SIZE 1000
/* Past these, LLVM's answer to a late shape depends on heap addresses. */
#define MAX_LATE_SHAPES 2
#define LAST_BLOCK_FOR_HOISTS 5

typedef enum {
    HEAD,
    TAIL,
    BLOCK_NAME,
    LABEL,
    SIXTEEN,
    CUT_SHAPE,
    LOAD_SHAPE,
    ADD_SHAPE,
    SHAPE_PHI,
    ZERO,
    LOAD,
    PRODUCT,
    STORE,
    TILE_PHI,
    CALL,
    FILLER,
    JUMP,
    BRANCH,
    RETURN,
    N_PHRASES,
} Phrase;

/* {0}, {1} and so on are a phrase's arguments. */
static const char *const llvm_phrases[N_PHRASES] = {
    [HEAD] = "target triple = \"x86_64-unknown-linux-gnu\"\n\n"
             "define void @kernel(i32 %m, i32 %n, ptr %in, ptr %out) #0 {\nentry0:\n",
    [TAIL] =
        "}\n\ndeclare void @work()\n"
        "declare x86_amx @llvm.x86.tilezero.internal(i16, i16)\n"
        "declare x86_amx @llvm.x86.tileloadd64.internal(i16, i16, ptr, i64)\n"
        "declare x86_amx @llvm.x86.tdpbssd.internal(i16, i16, i16, x86_amx, x86_amx, x86_amx)\n"
        "declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)\n\n"
        "attributes #0 = { \"target-features\"=\"+amx-tile,+amx-int8,+avx512f\" }\n",
    [BLOCK_NAME] = "{0}{1}",
    [LABEL] = "\n{0}:\n",
    [SIXTEEN] = "16",
    [CUT_SHAPE] = "  {0} = trunc i32 {1} to i16\n",
    [LOAD_SHAPE] = "  {0} = load i16, ptr %in\n",
    [ADD_SHAPE] = "  {0} = add i16 {1}, -1\n",
    [SHAPE_PHI] = "  {0} = phi i16 [ {1}, %{2} ], [ {3}, %{4} ]\n",
    [ZERO] = "  {0} = call x86_amx @llvm.x86.tilezero.internal(i16 {1}, i16 64)\n",
    [LOAD] =
        "  {0} = call x86_amx @llvm.x86.tileloadd64.internal(i16 {1}, i16 64, ptr %in, i64 64)\n",
    [PRODUCT] = "  {0} = call x86_amx @llvm.x86.tdpbssd.internal(i16 {1}, i16 64, i16 64, "
                "x86_amx {2}, x86_amx {3}, x86_amx {4})\n",
    [STORE] = "  call void @llvm.x86.tilestored64.internal(i16 {1}, i16 64, ptr %out, i64 64, "
              "x86_amx {0})\n",
    [TILE_PHI] = "  {0} = phi x86_amx [ {1}, %{2} ], [ {3}, %{4} ]\n",
    [CALL] = "  call void @work()\n",
    [FILLER] = "  store i32 %n, ptr %out\n",
    [JUMP] = "  br label %{0}\n",
    [BRANCH] = "  {0} = icmp sgt i32 %n, {1}\n  br i1 {0}, label %{2}, label %{3}\n",
    [RETURN] = "  ret void\n",
};

#define STACK_EFFECTS                                                                              \
    "implicit-def $rsp, implicit-def $eflags, implicit-def $ssp, implicit $rsp, implicit $ssp\n"

static const char *const mir_phrases[N_PHRASES] = {
    [HEAD] = "---\nname: kernel\ntracksRegLiveness: true\nframeInfo:\n  adjustsStack: true\n"
             "machineFunctionInfo:\n  amxProgModel: ManagedRA\nbody: |\n"
             "  bb.0:\n    liveins: $edi, $esi, $rdx, $rcx\n"
             "    %m:gr32 = COPY $edi\n    %n:gr32 = COPY $esi\n"
             "    %in:gr64 = COPY $rdx\n    %out:gr64 = COPY $rcx\n"
             "    %stride:gr64_nosp = MOV32ri64 64\n"
             "    %c16:gr16 = MOV16ri 16\n    %c64:gr16 = MOV16ri 64\n",
    [TAIL] = "...\n",
    [BLOCK_NAME] = "bb.{1}",
    [LABEL] = "\n  {0}:\n",
    [SIXTEEN] = "%c16",
    [CUT_SHAPE] = "    {0}:gr16 = COPY {1}.sub_16bit\n",
    [LOAD_SHAPE] = "    {0}:gr16 = MOV16rm %in, 1, $noreg, 0, $noreg :: (load (s16))\n",
    [ADD_SHAPE] = "    {0}:gr16 = ADD16ri {1}, -1, implicit-def dead $eflags\n",
    [SHAPE_PHI] = "    {0}:gr16 = PHI {1}, %{2}, {3}, %{4}\n",
    [ZERO] = "    {0}:tile = PTILEZEROV {1}, %c64\n",
    [LOAD] = "    {0}:tile = PTILELOADDV {1}, %c64, %in, 1, %stride, 0, $noreg\n",
    [PRODUCT] = "    {0}:tile = PTDPBSSDV {1}, %c64, %c64, {2}, {3}, {4}\n",
    [STORE] = "    PTILESTOREDV {1}, %c64, %out, 1, %stride, 0, $noreg, {0}\n",
    [TILE_PHI] = "    {0}:tile = PHI {1}, %{2}, {3}, %{4}\n",
    [CALL] = "    ADJCALLSTACKDOWN64 0, 0, 0, " STACK_EFFECTS
             "    CALL64pcrel32 &work, csr_64, implicit $rsp, implicit $ssp\n"
             "    ADJCALLSTACKUP64 0, 0, " STACK_EFFECTS,
    [FILLER] = "    MOV32mr %out, 1, $noreg, 0, $noreg, %n :: (store (s32))\n",
    [JUMP] = "    JMP_1 %{0}\n",
    [BRANCH] = ("    CMP32ri %n, {1}, implicit-def $eflags\n    JCC_1 %{2}, 15, implicit $eflags\n"
                "    JMP_1 %{3}\n"),
    [RETURN] = "    RET 0\n",
};

typedef struct {
    const char *value, *rows;
} Tile;

typedef struct {
    const char *const *phrases;
    GRand *random;
    GString *text;
    GStringChunk *names;
    const char *block;
    gsize block_start;
    GPtrArray *shapes; /* Those in sight, like `tiles`. */
    GArray *tiles;
    guint n_ops, n_values, n_blocks, depth;
    guint call_percent, late_shapes;
    gboolean any_block_takes_shapes;
} Writer;

static void fill_in(GString *out, const char *phrase, const char *const *arguments)
{
    for (; *phrase; phrase++) {
        if (phrase[0] == '{' && g_ascii_isdigit(phrase[1])) {
            g_string_append(out, arguments[phrase[1] - '0']);
            phrase += 2;
        } else {
            g_string_append_c(out, *phrase);
        }
    }
}

static void say(Writer *writer, Phrase phrase, const char *const *arguments)
{
    gsize start = writer->text->len;
    fill_in(writer->text, writer->phrases[phrase], arguments);
    for (gsize i = start; phrase > LABEL && i < writer->text->len; i++)
        writer->n_ops += writer->text->str[i] == '\n';
}

#define SAY(writer, phrase, ...) say((writer), (phrase), (const char *[]){__VA_ARGS__})

static const char *numbered(Writer *writer, const char *stem, guint number)
{
    g_autofree char *name = g_strdup_printf("%s%u", stem, number);
    return g_string_chunk_insert(writer->names, name);
}

static const char *new_value(Writer *writer, const char *stem)
{
    return numbered(writer, stem, ++writer->n_values);
}

/* Blocks */

static const char *new_block(Writer *writer, const char *stem)
{
    g_autoptr(GString) name = g_string_new("");
    fill_in(name, writer->phrases[BLOCK_NAME],
            (const char *[]){stem, numbered(writer, "", writer->n_blocks++)});
    return g_string_chunk_insert(writer->names, name->str);
}

static void enter(Writer *writer, const char *block)
{
    SAY(writer, LABEL, block);
    writer->block = block;
    writer->block_start = writer->text->len;
}

/* LLVM may put a load after a block's first instruction, so that must not be a jump. */
static const char *jump(Writer *writer, const char *target)
{
    if (writer->text->len == writer->block_start)
        SAY(writer, FILLER, NULL);
    SAY(writer, JUMP, target);
    return writer->block;
}

static void branch(Writer *writer, const char *taken, const char *otherwise)
{
    const char *bound = numbered(writer, "", ts_pick(writer->random, 64));
    SAY(writer, BRANCH, new_value(writer, "%go"), bound, taken, otherwise);
}

/* Shapes and tiles */

static const char *any_shape(Writer *writer)
{
    return g_ptr_array_index(writer->shapes, ts_pick(writer->random, writer->shapes->len));
}

static const char *define_shape(Writer *writer)
{
    const char *shape = new_value(writer, "%rows");
    guint kind = ts_pick(writer->random, 4);
    if (kind == 0)
        SAY(writer, LOAD_SHAPE, shape);
    else if (kind == 1)
        SAY(writer, ADD_SHAPE, shape, any_shape(writer));
    else
        SAY(writer, CUT_SHAPE, shape, kind == 2 ? "%m" : "%n");
    g_ptr_array_add(writer->shapes, (gpointer)shape);
    return shape;
}

/* Two arms compute a shape each, and a phi chooses. */
static void choose_shape(Writer *writer)
{
    const char *arms[] = {new_block(writer, "wide"), new_block(writer, "narrow")};
    const char *join = new_block(writer, "sized");
    const char *shapes[2];
    branch(writer, arms[0], arms[1]);
    for (guint i = 0; i < 2; i++) {
        enter(writer, arms[i]);
        if (ts_chance(writer->random, 2 * writer->call_percent))
            SAY(writer, CALL, NULL);
        shapes[i] = define_shape(writer);
        g_ptr_array_set_size(writer->shapes, (int)writer->shapes->len - 1);
        jump(writer, join);
    }
    enter(writer, join);
    const char *chosen = new_value(writer, "%rows");
    SAY(writer, SHAPE_PHI, chosen, shapes[0], arms[0], shapes[1], arms[1]);
    g_ptr_array_add(writer->shapes, (gpointer)chosen);
}

static Tile define_tile(Writer *writer, const char *rows)
{
    Tile tile = {new_value(writer, "%acc"), rows};
    SAY(writer, ts_pick(writer->random, 2) ? ZERO : LOAD, tile.value, rows);
    return tile;
}

static Tile multiply(Writer *writer, Tile total)
{
    const char *left = new_value(writer, "%a");
    const char *right = new_value(writer, "%b");
    Tile sum = {new_value(writer, "%sum"), total.rows};
    SAY(writer, LOAD, left, total.rows);
    SAY(writer, LOAD, right, writer->phrases[SIXTEEN]);
    SAY(writer, PRODUCT, sum.value, total.rows, total.value, left, right);
    return sum;
}

static void keep(Writer *writer, Tile tile)
{
    g_array_append_val(writer->tiles, tile);
}

static Tile take_last_tile(Writer *writer)
{
    Tile tile = g_array_index(writer->tiles, Tile, writer->tiles->len - 1);
    g_array_set_size(writer->tiles, writer->tiles->len - 1);
    return tile;
}

static void store(Writer *writer, Tile tile)
{
    SAY(writer, STORE, tile.value, tile.rows);
}

/* Statements */

static void write_region(Writer *writer, guint size);

/* The accumulator's phi is written last, once the value and the block at the bottom are known. */
static void write_loop(Writer *writer, guint size)
{
    Tile start = define_tile(writer, any_shape(writer));
    const char *head = new_block(writer, "loop");
    const char *before = jump(writer, head);
    enter(writer, head);
    gsize top = writer->text->len;
    Tile carried = {new_value(writer, "%acc"), start.rows};
    write_region(writer, size);
    Tile next = multiply(writer, carried);
    const char *after = new_block(writer, "done");
    branch(writer, head, after);

    g_autoptr(GString) phi = g_string_new("");
    fill_in(phi, writer->phrases[TILE_PHI],
            (const char *[]){carried.value, start.value, before, next.value, writer->block});
    g_string_insert(writer->text, (gssize)top, phi->str);
    enter(writer, after);
    keep(writer, next);
}

static void write_branch(Writer *writer, guint size)
{
    const char *then = new_block(writer, "then");
    const char *otherwise = ts_pick(writer->random, 2) ? new_block(writer, "else") : NULL;
    const char *join = new_block(writer, "join");
    branch(writer, then, otherwise ? otherwise : join);
    enter(writer, then);
    write_region(writer, otherwise ? size / 2 : size);
    if (ts_pick(writer->random, 6) == 0)
        SAY(writer, RETURN, NULL);
    else
        jump(writer, join);
    if (otherwise) {
        enter(writer, otherwise);
        write_region(writer, size / 2);
        jump(writer, join);
    }
    enter(writer, join);
}

static gboolean may_define_late_shape(const Writer *writer)
{
    return writer->late_shapes &&
           (writer->any_block_takes_shapes || writer->n_blocks <= LAST_BLOCK_FOR_HOISTS);
}

/* The tiles from `first_own` on are this region's, to update and to store. */
static void write_statement(Writer *writer, guint first_own, guint room)
{
    gboolean has_own = writer->tiles->len > first_own;
    gboolean has_room = writer->tiles->len < MAX_TILES;
    guint roll = ts_pick(writer->random, 100);
    if (ts_chance(writer->random, writer->call_percent)) {
        SAY(writer, CALL, NULL);
    } else if (roll < 30 && room >= 6 && writer->depth <= MAX_DEPTH) {
        guint size = 1 + ts_pick(writer->random, MIN(room - 5, 40));
        (roll < 12 && has_room ? write_loop : write_branch)(writer, size);
    } else if (roll < 45 && writer->tiles->len && may_define_late_shape(writer)) {
        writer->late_shapes--;
        keep(writer, define_tile(writer, define_shape(writer)));
    } else if (has_own && roll < 65) {
        keep(writer, multiply(writer, take_last_tile(writer)));
    } else if (has_own && (roll < 85 || !has_room)) {
        store(writer, take_last_tile(writer));
    } else if (has_room) {
        keep(writer, define_tile(writer, any_shape(writer)));
    } else {
        store(writer, g_array_index(writer->tiles, Tile, ts_pick(writer->random, first_own)));
    }
}

static void write_region(Writer *writer, guint size)
{
    guint limit = writer->n_ops + size;
    guint first_own = writer->tiles->len;
    guint n_shapes = writer->shapes->len;
    if (writer->depth++ == 0)
        keep(writer, define_tile(writer, g_ptr_array_index(writer->shapes, n_shapes - 1)));
    while (writer->n_ops + writer->tiles->len - first_own < limit)
        write_statement(writer, first_own, limit - writer->n_ops);
    while (writer->tiles->len > first_own)
        store(writer, take_last_tile(writer));
    g_ptr_array_set_size(writer->shapes, (int)n_shapes);
    writer->depth--;
}

static char *generate(const char *const *phrases, guint32 seed, guint size, gboolean fast)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new();
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
    Writer writer = {phrases, random, g_string_new(""), names, .shapes = shapes, .tiles = tiles};
    writer.call_percent = 6 + 7 * ts_pick(random, 3);
    writer.any_block_takes_shapes = fast || phrases == llvm_phrases;
    if (fast)
        writer.late_shapes = 1 + size / 20;
    else if (size < BENCHMARK_SIZE && ts_pick(random, 5) < 2)
        writer.late_shapes = MAX_LATE_SHAPES;

    SAY(&writer, HEAD, NULL);
    writer.block = new_block(&writer, "entry");
    g_ptr_array_add(shapes, (gpointer)phrases[SIXTEEN]);
    for (guint n = ts_pick(random, 3); n > 0; n--)
        define_shape(&writer);
    if (size >= 15 && ts_pick(random, 3) == 0)
        choose_shape(&writer);
    write_region(&writer, size - MIN(size, writer.n_ops));
    SAY(&writer, RETURN, NULL);
    SAY(&writer, TAIL, NULL);
    return g_string_free(writer.text, FALSE);
}

char *ts_amx_generate_llvm(guint32 seed, guint size)
{
    return generate(llvm_phrases, seed, size, FALSE);
}

char *ts_amx_generate_mir(guint32 seed, guint size)
{
    return generate(mir_phrases, seed, size, FALSE);
}

char *ts_amx_generate_fast(guint32 seed, guint size)
{
    return generate(mir_phrases, seed, size, TRUE);
}
