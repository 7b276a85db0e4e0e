/* Functions with arbitrary graphs, made without a reader, for testing the analyses. */
#pragma once

#include "core/ir/ir.h"

/* Each block has a few operations, which read any values at all, and a branch to any blocks but
 * the entry. */
TsFunction *ts_random_function(GRand *random, guint n_blocks);
/* One with a result, that reads two values of the function. It has yet to be inserted. */
TsOp *ts_random_op(TsFunction *function, GRand *random);
