/* Transforms a whole file, without recording. */
#pragma once

#include "core/trace/run.h"

/* Transforms `only`, or with NULL every function, and returns the file's new text; or NULL if a
 * function is rejected or has no right result. Appends TsDiagnostics to `diagnostics`.
 *
 * To save a copy of each function this uses the module up: it is left without functions. */
GString *ts_transform(TsModule *module, const TsFunction *only, const TsOptions *options,
                      GPtrArray *diagnostics);
/* The same, but once success is certain the text so far goes to `drain`. Returns the rest. */
GString *ts_transform_to(const TsDrain *drain, TsModule *module, const TsFunction *only,
                         const TsOptions *options, GPtrArray *diagnostics);
