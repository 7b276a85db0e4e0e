/* The code goes to Clang on standard input. As an argument, even a full path is not safe: Clang
 * passes its last part on by itself, and takes "@name.c" there for a file of options. */
#include "app/window/editor/compile.h"

#include "app/common/tools.h"
#include "core/base/source.h"

#include <glib/gi18n-lib.h>

/* Extensions beyond Sapphire Rapids are asked for only when used, as older Clangs lack them. */
static const struct {
    const char *pattern, *option;
} amx_extensions[] = {
    {"_tile_dpfp16ps", "-mamx-fp16"},       {"_tile_cmm", "-mamx-complex"},
    {"_tile_mmultf32ps", "-mamx-tf32"},     {"_tile_dp[bh]+f8ps", "-mamx-fp8"},
    {"_tile_(mov|cvt)row", "-mamx-avx512"}, {"_tile_(stream_)?loaddrs", "-mamx-movrs"},
};

static gboolean has_suffix(GFile *file, const char *suffix)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, suffix);
}

gboolean ts_compile_accepts(GFile *file)
{
    return has_suffix(file, ".c") || has_suffix(file, ".cl");
}

/* The first match of `pattern`, or NULL. */
static char *find(const TsSource *code, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(regex, code->text.data, code->text.length, 0, 0, &match, NULL))
        return NULL;
    return g_match_info_fetch(match, 0);
}

static gboolean mentions(const TsSource *code, const char *pattern)
{
    g_autofree char *found = find(code, pattern);
    return found != NULL;
}

static gboolean is_for_gpu(GFile *file, const TsSource *code)
{
    return has_suffix(file, ".cl") || (!mentions(code, "intrin\\.h|__builtin_ia32") &&
                                       mentions(code, "amdgcn|ext_vector_type|vector_size"));
}

static void add_gpu_options(GStrvBuilder *command, const TsSource *code)
{
    g_autofree char *processor = find(code, "-mcpu=gfx[0-9a-z-]+");
    g_strv_builder_add_many(command, "--target=amdgcn-amd-amdhsa",
                            processor ? processor : "-mcpu=gfx906", "-nogpulib", NULL);
}

static void add_amx_options(GStrvBuilder *command, const TsSource *code)
{
    g_strv_builder_add_many(command, "--target=x86_64-linux-gnu", "-march=sapphirerapids", NULL);
    /* Then the intrinsics need no C library for x86, which another machine would lack. */
    if (!mentions(code, "#\\s*include\\s*(\"|<(?!\\w+intrin\\.h|std(int|def|bool)\\.h))"))
        g_strv_builder_add(command, "-ffreestanding");
    for (guint i = 0; i < G_N_ELEMENTS(amx_extensions); i++) {
        if (mentions(code, amx_extensions[i].pattern))
            g_strv_builder_add(command, amx_extensions[i].option);
    }
}

static GStrv clang_command(const char *clang, GFile *file, const TsSource *code)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, clang);
    if (is_for_gpu(file, code))
        add_gpu_options(command, code);
    else
        add_amx_options(command, code);
    g_strv_builder_add_many(command, "-O2", "-fno-discard-value-names", "-S", "-emit-llvm", NULL);
    if (g_file_peek_path(file)) {
        g_autofree char *folder = g_path_get_dirname(g_file_peek_path(file));
        g_autofree char *option = g_strconcat("-working-directory=", folder, NULL);
        g_strv_builder_add(command, option);
    }
    g_strv_builder_add(command, has_suffix(file, ".cl") ? "-xcl" : "-xc");
    if (has_suffix(file, ".cl"))
        g_strv_builder_add(command, "-cl-std=CL2.0");
    g_strv_builder_add_many(command, "-o", "-", "-", NULL);
    return g_strv_builder_end(command);
}

static void fail(TsCompilation *compilation, const char *message)
{
    g_string_append(compilation->messages, message);
    g_clear_pointer(&compilation->output, g_bytes_unref);
}

/* Replaces the compilation's output with what the tool makes of it. */
static void pipe_through(TsCompilation *compilation, const char *const *argv,
                         GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TsToolResult) result = ts_tool_run(argv, compilation->output, cancellable, &error);
    if (!result) {
        fail(compilation, error->message);
        return;
    }
    g_string_append_printf(compilation->command, "%s%s", compilation->command->len ? " | " : "",
                           result->command);
    g_string_append(compilation->messages, result->messages);
    g_clear_pointer(&compilation->output, g_bytes_unref);
    if (result->succeeded)
        compilation->output = g_bytes_ref(result->output);
    else if (*result->messages == '\0')
        fail(compilation, _("The compiler failed without a message."));
}

static char *find_tool(TsCompilation *compilation, const char *name)
{
    g_autoptr(GError) error = NULL;
    char *path = ts_tool_find(name, &error);
    if (!path)
        fail(compilation, error->message);
    return path;
}

static void run_clang(TsCompilation *compilation, GFile *file, const TsSource *code,
                      GCancellable *cancellable)
{
    g_autofree char *clang = find_tool(compilation, "clang");
    if (!clang)
        return;
    g_auto(GStrv) argv = clang_command(clang, file, code);
    pipe_through(compilation, (const char *const *)argv, cancellable);

    g_autofree char *path = g_file_get_parse_name(file);
    g_autofree char *quoted = g_shell_quote(path);
    if (compilation->command->len > 0)
        g_string_append_printf(compilation->command, " < %s", quoted);
    g_string_replace(compilation->messages, "<stdin>", code->name, 0);
}

static const char *stop_option(const char *llc, TsStage stage, GCancellable *cancellable)
{
    if (stage == TS_STAGE_MIR)
        return "-stop-before=tilepreconfig";
    g_autofree char *version = ts_tool_version(llc, cancellable);
    return version && g_ascii_strtoull(version, NULL, 10) < 22
               ? "-stop-before=fastpretileconfig"
               : "-stop-before=x86-fast-pre-tile-config";
}

/* MIR does not record the level that it was made at, so a lesson header names the pass. */
static void choose_fast_pass(TsCompilation *compilation, const char *name)
{
    g_autofree char *title = g_strdelimit(g_strdup(name), "\r\n", ' ');
    GString *text = g_string_new(NULL);
    g_string_printf(text, "# Title: %s\n# Pass: amx-fast\n", title);
    g_string_append_len(text, g_bytes_get_data(compilation->output, NULL),
                        (gssize)g_bytes_get_size(compilation->output));
    g_bytes_unref(compilation->output);
    compilation->output = g_string_free_to_bytes(text);
}

static void run_llc(TsCompilation *compilation, TsStage stage, GCancellable *cancellable)
{
    g_autofree char *llc = find_tool(compilation, "llc");
    if (!llc)
        return;
    const char *argv[] = {llc, stage == TS_STAGE_MIR ? "-O2" : "-O0",
                          stop_option(llc, stage, cancellable), NULL};
    pipe_through(compilation, argv, cancellable);
}

TsCompilation *ts_compile(GFile *file, GBytes *code, TsStage stage, GCancellable *cancellable)
{
    g_autofree char *path = g_file_get_parse_name(file);
    g_autofree char *name = g_path_get_basename(path);
    gsize length;
    const char *data = g_bytes_get_data(code, &length);
    g_autoptr(TsSource) source = ts_source_new(name, length > 0 ? data : "", length);

    TsCompilation *compilation = g_new0(TsCompilation, 1);
    compilation->command = g_string_new(NULL);
    compilation->messages = g_string_new(NULL);
    compilation->has_mir = !is_for_gpu(file, source);
    if (source->too_large) {
        fail(compilation, _("The file is larger than the limit of 64 MiB."));
        return compilation;
    }
    compilation->output = g_bytes_ref(code);
    run_clang(compilation, file, source, cancellable);
    if (compilation->has_mir && stage != TS_STAGE_IR && compilation->output)
        run_llc(compilation, stage, cancellable);
    if (compilation->has_mir && stage == TS_STAGE_MIR_O0 && compilation->output)
        choose_fast_pass(compilation, name);
    return compilation;
}

void ts_compilation_free(TsCompilation *compilation)
{
    g_string_free(compilation->command, TRUE);
    g_string_free(compilation->messages, TRUE);
    g_clear_pointer(&compilation->output, g_bytes_unref);
    g_free(compilation);
}
