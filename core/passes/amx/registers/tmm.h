/* The eight tile registers, their 64-byte configuration block, and the facts about both that the
 * hardware picture draws. */
#pragma once

#include "core/passes/scan/scan.h"

enum {
    TS_TMM_COUNT = 8,
    TS_TMM_MAX_ROWS = 16,
    TS_TMM_MAX_BYTES = 64,
    TS_TMM_BLOCK_SIZE = 64,
    TS_TMM_BYTES_OFFSET = 16, /* Two bytes for each register, little-endian. */
    TS_TMM_ROWS_OFFSET = 48,  /* One byte for each. */
};

extern const TsRegister ts_tmm_registers[TS_TMM_COUNT];

/* A shape is a list of its rows, its bytes per row, and the first tile that has it. The first two
 * are each a number, a value, or code such as "%k/4". */
enum {
    TS_TMM_FACT_NEEDED = TS_SCAN_FIRST_FREE_FACT, /* A number below 8: a shape of the input. */
    TS_TMM_FACT_TILE_SHAPE,                       /* Value: its number among those. */
    TS_TMM_FACT_ASSIGNING,                        /* Nothing: 1, once registers are handed out. */
    TS_TMM_FACT_SHAPE,                            /* Register: the shape that it is bound to. */
    TS_TMM_FACT_TENANT,                           /* Register: the last tile to have taken it. */
    /* Register, or nothing for the palette: the step at which its bytes were written. */
    TS_TMM_FACT_WRITTEN,
};
