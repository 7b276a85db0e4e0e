/* Which values get live ranges, and which ranges LLVM tries to merge. The work itself is shared
 * with other passes, in core/passes/scan.
 *
 * MLIR visits the values in the order of a hash table. Text order is one that it may take. */
#include "core/passes/sme/phases.h"

/* Time and memory go with tiles times blocks, which a small file can make huge. */
#define MAX_STRETCHES 8000000

static const TsReason too_large = {
    .id = "ranges-too-large",
    .line = 1,
    .flags = TS_STEP_FAILURE,
    .headline = N_("The live ranges are too large"),
    .explanation = N_("Each tile value counts once for each block in which it is live. With {0}, "
                      "the count is past the limit of {1}. Split the function."),
};

TsRanges *ts_sme_find_ranges(TsRun *run, TsRangeStyle style)
{
    ts_run_begin_phase(run, &ts_phase_number);
    g_autoptr(TsRanges) ranges = ts_ranges_new(run, style);

    ts_run_begin_phase(run, &ts_phase_live_ranges);
    TS_FOR_EACH_LINE (op, run->function) {
        guint n_results = style == TS_RANGES_EXACT ? op->n_results
                          : ts_mlir_is_inner(op)   ? 0
                                                   : ts_mlir_n_results(op);
        for (guint i = 0; i < n_results; i++) {
            if (ts_mlir_is_tile(&op->results[i]))
                ts_ranges_add(ranges, &op->results[i]);
            if (ranges->n_stretches > MAX_STRETCHES) {
                TS_REJECT(run, &too_large, TS_VALUE(&op->results[i]), TS_NUMBER(MAX_STRETCHES));
                return NULL;
            }
        }
    }
    return g_steal_pointer(&ranges);
}

static void merge_incoming(TsRanges *ranges, TsValue *argument)
{
    guint n_incoming = ts_value_n_incoming(argument);
    for (guint i = 0; i < n_incoming; i++) {
        const TsOperand *passed = ts_value_incoming(argument, i).operand;
        if (passed && ts_sme_ties_arguments(ranges->run, passed->op))
            ts_ranges_merge(ranges, argument, passed->value, TS_MERGE_INCOMING);
    }
}

static void merge_tied(TsRanges *ranges, TsValue *result)
{
    const TsOperand *tied = ts_mlir_tied_operand(result->op);
    if (tied)
        ts_ranges_merge(ranges, result, tied->value,
                        result->op->opcode == TS_MLIR_COPY_TILE ? TS_MERGE_COPY : TS_MERGE_TIED);
}

void ts_sme_merge_ranges(TsRanges *ranges)
{
    ts_run_begin_phase(ranges->run, &ts_phase_coalesce);
    for (guint i = 0; i < ranges->values->len; i++)
        merge_incoming(ranges, ts_array_step(ranges->values, i));
    for (guint i = 0; i < ranges->values->len; i++)
        merge_tied(ranges, ts_array_step(ranges->values, i));
}
