/* Each shape is written once, in phrases that every format has. A "value" is a tile, or for AMDGPU
 * a small vector. Values and blocks are numbered, and block 0 is the entry. */
#include "app/bench/shapes.h"

#include "core/formats/mir/mir.h"
#include "core/formats/mlir/mlir.h"
#include "core/passes/chance.h"

/* With what {0} and {1} stand for. */
typedef enum {
    FILE_HEAD,
    HEAD, /* function */
    TAIL,
    DEFINE,      /* value */
    UPDATE,      /* value, old value */
    USE,         /* value */
    CALL,        /* Where it makes no difference to the pass, nothing. */
    LABEL,       /* block */
    JOIN,        /* block, value; then FIRST_ENTRY, any ENTRY, and JOIN_END */
    FIRST_ENTRY, /* value, predecessor */
    ENTRY,       /* value, predecessor */
    JOIN_END,
    JUMP,         /* block */
    JUMP_TO_JOIN, /* block, value */
    BRANCH,       /* block, block */
    SWITCH,       /* default block, at the top of a block; then any CASE, and SWITCH_END */
    CASE,         /* block */
    SWITCH_END,
    RETURN,
    N_PHRASES,
} Phrase;

static const char *const mlir_phrases[N_PHRASES] = {
    [FILE_HEAD] = "!t = vector<[4]x[4]xf32>\n!row = vector<[4]xf32>\n!m = memref<?x?xf32>\n",
    [HEAD] = "func.func @f{0}(%m: !m, %i: index, %row: !row, %c: i1, %k: i32) {\n",
    [TAIL] = "}\n",
    [DEFINE] = "  %v{0} = arm_sme.tile_load %m[%i, %i] : !m, !t\n",
    [UPDATE] = "  %v{0} = arm_sme.outerproduct %row, %row acc(%v{1}) : !row, !row\n",
    [USE] = "  arm_sme.tile_store %v{0}, %m[%i, %i] : !m, !t\n",
    [LABEL] = "^b{0}:\n",
    [JOIN] = "^b{0}(%v{1}: !t):\n",
    [JUMP] = "  cf.br ^b{0}\n",
    [JUMP_TO_JOIN] = "  cf.br ^b{0}(%v{1} : !t)\n",
    [BRANCH] = "  cf.cond_br %c, ^b{0}, ^b{1}\n",
    [SWITCH] = "  cf.switch %k : i32, [default: ^b{0}",
    [CASE] = ",\n    {0}: ^b{0}",
    [SWITCH_END] = "]\n",
    [RETURN] = "  return\n",
};

static const char *const mir_phrases[N_PHRASES] = {
    [HEAD] = "---\nname: f{0}\ntracksRegLiveness: true\nmachineFunctionInfo:\n"
             "  amxProgModel: ManagedRA\nbody: |\n  bb.0:\n    liveins: $edi, $rsi\n"
             "    %k:gr32 = COPY $edi\n    %p:gr64 = COPY $rsi\n"
             "    %stride:gr64_nosp = MOV32ri64 64\n"
             "    %rows:gr16 = MOV16ri 16\n    %bytes:gr16 = MOV16ri 64\n",
    [TAIL] = "...\n",
    [DEFINE] = "    %v{0}:tile = PTILELOADDV %rows, %bytes, %p, 1, %stride, 0, $noreg\n",
    [UPDATE] = ("    %a{0}:tile = PTILEZEROV %rows, %bytes\n"
                "    %b{0}:tile = PTILEZEROV %rows, %bytes\n"
                "    %v{0}:tile = PTDPBSSDV %rows, %bytes, %bytes, %v{1}, %a{0}, %b{0}\n"),
    [USE] = "    PTILESTOREDV %rows, %bytes, %p, 1, %stride, 0, $noreg, %v{0}\n",
    [CALL] = "    CALL64pcrel32 &work, csr_64, implicit $rsp, implicit $ssp\n",
    [LABEL] = "  bb.{0}:\n",
    [JOIN] = "  bb.{0}:\n    %v{1}:tile = PHI",
    [FIRST_ENTRY] = " %v{0}, %bb.{1}",
    [ENTRY] = ", %v{0}, %bb.{1}",
    [JOIN_END] = "\n",
    [JUMP] = "    JMP_1 %bb.{0}\n",
    [JUMP_TO_JOIN] = "    JMP_1 %bb.{0}\n",
    [BRANCH] = ("    CMP32ri %k, 0, implicit-def $eflags\n"
                "    JCC_1 %bb.{0}, 15, implicit $eflags\n    JMP_1 %bb.{1}\n"),
    [SWITCH] = "    successors: %bb.{0}",
    [CASE] = ", %bb.{0}",
    [SWITCH_END] = "\n    JMP64r %p\n",
    [RETURN] = "    RET 0\n",
};

static const char *const llvm_phrases[N_PHRASES] = {
    [FILE_HEAD] = "target triple = \"amdgcn-amd-amdhsa\"\n",
    [HEAD] = "define void @f{0}(ptr %p, i1 %c, i32 %k) {\nb0:\n",
    [TAIL] = "}\n",
    [DEFINE] = "  %v{0} = load <8 x i8>, ptr %p\n",
    [UPDATE] = "  %v{0} = add <8 x i8> %v{1}, %v{1}\n",
    [USE] = "  store <8 x i8> %v{0}, ptr %p\n",
    [LABEL] = "b{0}:\n",
    [JOIN] = "b{0}:\n  %v{1} = phi <8 x i8>",
    [FIRST_ENTRY] = " [ %v{0}, %b{1} ]",
    [ENTRY] = ", [ %v{0}, %b{1} ]",
    [JOIN_END] = "\n",
    [JUMP] = "  br label %b{0}\n",
    [JUMP_TO_JOIN] = "  br label %b{0}\n",
    [BRANCH] = "  br i1 %c, label %b{0}, label %b{1}\n",
    [SWITCH] = "  switch i32 %k, label %b{0} [\n",
    [CASE] = "    i32 {0}, label %b{0}\n",
    [SWITCH_END] = "  ]\n",
    [RETURN] = "  ret void\n",
};

struct TsShapeWriter {
    const char *const *phrases;
    GString *text;
    GRand *random;
};

static void say(TsShapeWriter *writer, Phrase phrase, guint first, guint second)
{
    g_autoptr(GString) line = g_string_new(writer->phrases[phrase]);
    char digits[16];
    g_snprintf(digits, sizeof digits, "%u", first);
    g_string_replace(line, "{0}", digits, 0);
    g_snprintf(digits, sizeof digits, "%u", second);
    g_string_replace(line, "{1}", digits, 0);
    g_string_append(writer->text, line->str);
}

static void go_on_to(TsShapeWriter *writer, guint block)
{
    say(writer, JUMP, block, 0);
    say(writer, LABEL, block, 0);
}

/* Shapes. Each is the body of a function, without its last return. */

static void keep_live(TsShapeWriter *writer, guint n_values, guint n_blocks)
{
    for (guint i = 0; i < n_values; i++)
        say(writer, DEFINE, i, 0);
    for (guint i = 1; i <= n_blocks; i++)
        go_on_to(writer, i);
    for (guint i = 0; i < n_values; i++)
        say(writer, USE, i, 0);
}

/* n values are live at once. */
static void write_crowd(TsShapeWriter *writer, guint n)
{
    keep_live(writer, n, 1);
}

/* n values are live through n blocks. */
static void write_procession(TsShapeWriter *writer, guint n)
{
    keep_live(writer, n, n);
}

/* One block has n short values, and calls between them. */
static void write_block(TsShapeWriter *writer, guint n)
{
    say(writer, DEFINE, 0, 0);
    go_on_to(writer, 1);
    for (guint i = 1; i <= n; i++) {
        say(writer, DEFINE, 2 * i - 1, 0);
        say(writer, UPDATE, 2 * i, 2 * i - 1);
        say(writer, USE, 2 * i, 0);
        if (i % 4 == 0)
            say(writer, CALL, 0, 0);
    }
    say(writer, USE, 0, 0);
}

/* Each of n cases brings a value of its own to one join. */
static void write_switch(TsShapeWriter *writer, guint n)
{
    guint first = 2, join = first + n;
    go_on_to(writer, 1);
    for (guint block = first; block < join; block++)
        say(writer, block == first ? SWITCH : CASE, block, 0);
    say(writer, SWITCH_END, 0, 0);
    for (guint block = first; block < join; block++) {
        say(writer, LABEL, block, 0);
        if (block % 4 == 0)
            say(writer, CALL, 0, 0);
        say(writer, DEFINE, block, 0);
        say(writer, JUMP_TO_JOIN, join, block);
    }
    say(writer, JOIN, join, join);
    for (guint block = first; block < join; block++)
        say(writer, block == first ? FIRST_ENTRY : ENTRY, block, block);
    say(writer, JOIN_END, 0, 0);
    say(writer, USE, join, 0);
}

/* Each of n blocks branches to the next one and to any other. One value is live throughout. */
static void write_tangle(TsShapeWriter *writer, guint n)
{
    say(writer, DEFINE, 0, 0);
    go_on_to(writer, 1);
    for (guint block = 1; block <= n; block++) {
        guint other = 1 + ts_pick(writer->random, n);
        say(writer, DEFINE, block, 0);
        say(writer, USE, block, 0);
        say(writer, USE, 0, 0);
        if (ts_chance(writer->random, 10))
            say(writer, CALL, 0, 0);
        say(writer, BRANCH, other == block + 1 ? block : other, block + 1);
        say(writer, LABEL, block + 1, 0);
    }
}

/* A value passes through n diamonds, and so through a chain of n phis. */
static void write_phi_chain(TsShapeWriter *writer, guint n)
{
    say(writer, DEFINE, 0, 0);
    for (guint old = 0; old < 3 * n; old += 3) {
        guint left = old + 1, right = old + 2, join = old + 3;
        say(writer, BRANCH, left, right);
        say(writer, LABEL, left, 0);
        say(writer, UPDATE, left, old);
        say(writer, JUMP_TO_JOIN, join, left);
        say(writer, LABEL, right, 0);
        say(writer, JUMP_TO_JOIN, join, old);
        say(writer, JOIN, join, join);
        say(writer, FIRST_ENTRY, left, left);
        say(writer, ENTRY, old, right);
        say(writer, JOIN_END, 0, 0);
    }
    say(writer, USE, 3 * n, 0);
}

static void write_functions(TsShapeWriter *writer, guint n)
{
    write_phi_chain(writer, 1);
    for (guint i = 1; i < n; i++) {
        say(writer, RETURN, 0, 0);
        say(writer, TAIL, 0, 0);
        say(writer, HEAD, i, 0);
        write_phi_chain(writer, 1);
    }
}

const TsShape ts_shapes[] = {
    {"crowd", 2000, write_crowd},         {"procession", 100, write_procession},
    {"block", 1000, write_block},         {"switch", 1000, write_switch},
    {"tangle", 500, write_tangle},        {"phi-chain", 500, write_phi_chain},
    {"functions", 1000, write_functions}, {NULL, 0, NULL},
};

char *ts_shape_generate(const TsShape *shape, const TsPass *pass, guint n, guint32 seed)
{
    const TsFormat *format = pass->reference.format;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    TsShapeWriter writer = {format == &ts_mlir_format  ? mlir_phrases
                            : format == &ts_mir_format ? mir_phrases
                                                       : llvm_phrases,
                            g_string_new(""), random};
    say(&writer, FILE_HEAD, 0, 0);
    say(&writer, HEAD, 0, 0);
    shape->write(&writer, n);
    say(&writer, RETURN, 0, 0);
    say(&writer, TAIL, 0, 0);
    return g_string_free(writer.text, FALSE);
}
