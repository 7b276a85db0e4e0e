/* What it takes to look into the regions of an operation, beyond mlir.h. */
#pragma once

#include "core/formats/mlir/mlir.h"

/* A branch between the blocks of a region. Those are not yet blocks of the function, so its
 * operation has no edges. */
typedef struct {
    const TsEdge *edges; /* Without `op` and `block`. */
    guint32 *labels;     /* For each edge, the id of its TS_MLIR_REGION_LABEL. */
    guint n_edges;
} TsMlirInnerBranch;

/* NULL if `op` is no such branch. */
const TsMlirInnerBranch *ts_mlir_inner_branch(const TsFunction *function, const TsOp *op);

/* The arguments of the region or block that a line starts. */
static inline TsValue *ts_mlir_arguments(const TsOp *line)
{
    return (TsValue *)line->results + (line->flags & TS_OP_OPENS_REGION ? line->extra : 0);
}

static inline guint ts_mlir_n_arguments(const TsOp *line)
{
    return line->results + line->n_results - ts_mlir_arguments(line);
}

/* The line that closes the region which `line` opens. It takes time to get there. */
static inline TsOp *ts_mlir_region_end(const TsOp *line)
{
    TsOp *end = line->next;
    while (end->depth > line->depth)
        end = end->next;
    return end;
}

/* Of an scf.for. */
gboolean ts_mlir_is_unsigned(const TsOp *loop, const TsOp *last_line);
/* Whether the value is the constant `true`. */
gboolean ts_mlir_is_true(const TsValue *value);
/* The case values of an scf.index_switch as strings, in the order of their regions. Its default
 * region is the first in generic form, and otherwise the last. */
GPtrArray *ts_mlir_case_values(const TsOp *first_line);

/* Operations that the lowering of scf makes; see also mlir.h. */

/* "%name = `mnemonic` `predicate`a, b : type of a". The predicate is empty or ends in ", ". */
TsOp *ts_mlir_new_binary(TsFunction *function, TsText like, const char *mnemonic,
                         const char *predicate, TsValue *a, TsValue *b, const TsOp *cause);
TsOp *ts_mlir_new_index_cast(TsFunction *function, TsValue *index, const TsOp *cause);
/* A cf.switch on an i32. blocks[0] is the default, and the others go with `cases`. */
TsOp *ts_mlir_new_switch(TsFunction *function, TsValue *flag, TsBlock *const *blocks,
                         const GPtrArray *cases, const TsOp *cause);
/* A twin of an inner branch whose edges lead to `blocks`. */
TsOp *ts_mlir_new_outer_branch(TsFunction *function, const TsOp *inner, TsBlock *const *blocks);
/* Appends to a new branch the attributes of a loop that come from the LLVM dialect. */
void ts_mlir_keep_annotations(TsFunction *function, TsOp *branch, const TsOp *last_line);
