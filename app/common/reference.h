/* Asks the installed LLVM whether it agrees with this program's LLVM 22 rules. */
#pragma once

#include "core/trace/run.h"

#include <gio/gio.h>

typedef struct {
    char *command;
    char *version; /* May be NULL. */
    gboolean agrees;
    char *verdict; /* Translated sentences. */
    char *output;  /* What the tool printed: its IR, or its error. */
} TsSecondOpinion;

/* Blocks while the tool runs. Of `options`, only the pass and the processor count. */
TsSecondOpinion *ts_second_opinion(const TsFunction *function, const TsOptions *options,
                                   GCancellable *cancellable, GError **error);
void ts_second_opinion_free(TsSecondOpinion *opinion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSecondOpinion, ts_second_opinion_free)
