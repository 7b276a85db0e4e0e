/* Random functions to practise on, and to test and time the allocator with. */
#pragma once

#include <glib.h>

/* TsPass.generate. Below 1,000 operations it also uses the idioms that trouble LLVM's rules. */
char *ts_sme_generate(guint32 seed, guint size);
