/* Random valid functions of about `size` operations, to practise on and to test with. From 1,000
 * operations on, LLVM's rules accept them. */
#pragma once

#include <glib.h>

char *ts_amx_generate_llvm(guint32 seed, guint size);
char *ts_amx_generate_mir(guint32 seed, guint size);
/* MIR for the -O0 pass, which takes shapes that are defined anywhere. */
char *ts_amx_generate_fast(guint32 seed, guint size);
