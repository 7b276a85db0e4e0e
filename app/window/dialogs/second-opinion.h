/* Runs the installed LLVM on a function, and shows its command, version, verdict and output. */
#pragma once

#include "core/trace/run.h"

#include <adwaita.h>

/* Closing the dialog stops the tool. */
void ts_second_opinion_show(GtkWindow *parent, const TsFunction *function,
                            const TsOptions *options);
