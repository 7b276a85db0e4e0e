/* Random functions to practise on: a row of diamonds and loops through which vectors flow. */
#include "core/passes/amdgpu/packing.h"
#include "core/passes/chance.h"

#define N_STREAMS 2

/* A type, and the number of the newest value of that type, which dominates all that follows. */
typedef struct {
    const char *type;
    guint value;
} Stream;

typedef struct {
    GRand *rand;
    GString *out;
    Stream streams[N_STREAMS];
    char block[32];
    guint n_values, n_regions, n_ops;
} Generator;

static gboolean one_in(Generator *generator, guint n)
{
    return ts_pick(generator->rand, n) == 0;
}

G_GNUC_PRINTF(2, 3) static void emit(Generator *generator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(generator->out, "  ");
    g_string_append_vprintf(generator->out, format, arguments);
    g_string_append_c(generator->out, '\n');
    va_end(arguments);
    generator->n_ops++;
}

static void begin_block(Generator *generator, const char *stem)
{
    g_snprintf(generator->block, sizeof generator->block, "%s%u", stem, generator->n_regions);
    g_string_append_printf(generator->out, "\n%s:\n", generator->block);
}

static void load(Generator *generator, Stream *stream)
{
    stream->value = ++generator->n_values;
    emit(generator, "%%v%u = load %s, ptr %%in", stream->value, stream->type);
}

static void compute(Generator *generator, Stream *stream, guint result)
{
    static const char *const operators[] = {"add", "xor", "mul", "shl"};
    emit(generator, "%%v%u = %s %s %%v%u, %%v%u", result, TS_PICK_FROM(generator->rand, operators),
         stream->type, stream->value, stream->value);
    stream->value = result;
}

static void maybe_store(Generator *generator, const Stream *stream)
{
    if (!one_in(generator, 3))
        emit(generator, "store %s %%v%u, ptr %%out", stream->type, stream->value);
}

/* What flows into a phi: mostly the stream's value, now and then a constant. */
static char *entry_new(Generator *generator, const Stream *stream)
{
    static const char *const constants[] = {"zeroinitializer", "zeroinitializer", "poison"};
    return one_in(generator, 4) ? g_strdup(TS_PICK_FROM(generator->rand, constants))
                                : g_strdup_printf("%%v%u", stream->value);
}

static void diamond(Generator *generator, Stream *stream)
{
    guint region = generator->n_regions;
    g_autofree char *other = entry_new(generator, stream);
    emit(generator, "br i1 %%c, label %%then%u, label %%else%u", region, region);
    begin_block(generator, "else");
    maybe_store(generator, &TS_PICK_FROM(generator->rand, generator->streams));
    emit(generator, "br label %%join%u", region);
    begin_block(generator, "then");
    if (one_in(generator, 2))
        load(generator, stream);
    else
        compute(generator, stream, ++generator->n_values);
    emit(generator, "br label %%join%u", region);
    begin_block(generator, "join");
    emit(generator, "%%v%u = phi %s [ %%v%u, %%then%u ], [ %s, %%else%u ]", ++generator->n_values,
         stream->type, stream->value, region, other, region);
    stream->value = generator->n_values;
}

static void loop(Generator *generator, Stream *stream)
{
    guint region = generator->n_regions, phi = ++generator->n_values, next = ++generator->n_values;
    g_autofree char *first = entry_new(generator, stream);
    g_autofree char *before = g_strdup(generator->block);
    emit(generator, "br label %%loop%u", region);
    begin_block(generator, "loop");
    emit(generator, "%%v%u = phi %s [ %s, %%%s ], [ %%v%u, %%loop%u ]", phi, stream->type, first,
         before, one_in(generator, 6) ? phi : next, region);
    stream->value = phi;
    compute(generator, stream, next);
    emit(generator, "br i1 %%c, label %%loop%u, label %%done%u", region, region);
    begin_block(generator, "done");
}

char *ts_generate_vectors(guint32 seed, guint size)
{
    static const char *const bytes[] = {"<4 x i8>", "<8 x i8>", "<3 x i8>", "<5 x i8>"};
    static const char *const others[] = {"<2 x i8>", "<4 x i16>", "<3 x i16>", "<8 x i4>",
                                         "<1 x i8>"};
    static const char *const processors[] = {"gfx700", "gfx906", "gfx906", "gfx1100"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    Generator generator = {.rand = rand, .out = g_string_new(""), .block = "entry"};
    generator.streams[0].type = TS_PICK_FROM(generator.rand, bytes);
    generator.streams[1].type = TS_PICK_FROM(generator.rand, others);
    g_string_append_printf(generator.out,
                           "target triple = \"amdgcn-amd-amdhsa\"\n\n"
                           "define void @practice(ptr %%in, ptr %%out, i1 %%c) "
                           "\"target-cpu\"=\"%s\" {\nentry:\n",
                           TS_PICK_FROM(generator.rand, processors));
    for (guint i = 0; i < N_STREAMS; i++)
        load(&generator, &generator.streams[i]);
    do {
        Stream *stream = &generator.streams[one_in(&generator, 3) ? 1 : 0];
        generator.n_regions++;
        (one_in(&generator, 3) ? loop : diamond)(&generator, stream);
        maybe_store(&generator, stream);
    } while (generator.n_ops + 4 < size);
    emit(&generator, "store %s %%v%u, ptr %%out", generator.streams[0].type,
         generator.streams[0].value);
    emit(&generator, "ret void");
    g_string_append(generator.out, "}\n");
    return g_string_free(generator.out, FALSE);
}
