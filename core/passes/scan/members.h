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
/* Makes `interval` part of the range, joining it to those that it touches in its block. */
void ts_range_add_interval(TsRange *range, TsInterval *interval);
