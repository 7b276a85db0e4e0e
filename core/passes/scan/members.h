/* What numbering, live ranges and coalescing share. Private to this folder. */
#pragma once

#include "core/passes/scan/ranges.h"

/* A value's place in its range. */
typedef struct TsRangeMember {
    TsRange *range;
    TsValue *next;
} TsRangeMember;

/* Fills in `order`, `numbers`, `points`, `openers` and `closers`. */
void ts_ranges_number(TsRanges *ranges);
