/* Transforms a whole file, without recording. */
#pragma once

#include "core/trace/run.h"

/* Transforms `only`, or with NULL every function, and returns the file's new text; or NULL if a
 * function is rejected or has no right result. Appends TsDiagnostics to `diagnostics`.
 *
 * To save a copy of each function this uses the module up: it is left without functions. */
GString *ts_transform(TsModule *module, const TsFunction *only, const TsOptions *options,
                      GPtrArray *diagnostics);
