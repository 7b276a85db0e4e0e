/* Random functions to practise on, and to test and time the allocator with. */
#pragma once

#include <glib.h>

/* TsPass.generate. Below 1,000 operations it also uses the idioms that trouble LLVM's rules. */
char *ts_sme_generate(guint32 seed, guint size);
/* Without the idioms that make merges exclude each other or ranges start together, on which MLIR's
 * own result changes from run to run. */
char *ts_sme_generate_repeatable(guint32 seed, guint size);
