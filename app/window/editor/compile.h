/* Compiles C and OpenCL with the installed Clang, and on to MIR with llc. */
#pragma once

#include <gio/gio.h>

typedef enum {
    TS_STAGE_IR,
    TS_STAGE_MIR,
    TS_STAGE_MIR_O0,
} TsStage;

typedef struct {
    GString *command;  /* A pipeline to paste into a shell. */
    GString *messages; /* The tools' warnings and errors, or why they could not run. */
    GBytes *output;    /* NULL if it failed. */
    gboolean has_mir;  /* Whether a pass can use the later stages. */
} TsCompilation;

/* Judges by the name. */
gboolean ts_compile_accepts(GFile *file);
/* `code` is what `file` holds. Blocks while the tools run. */
TsCompilation *ts_compile(GFile *file, GBytes *code, TsStage stage, GCancellable *cancellable);
void ts_compilation_free(TsCompilation *compilation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsCompilation, ts_compilation_free)
