/* The words of the linear scan. Private to this folder. */
#pragma once

#include "core/passes/scan/scan.h"

/* References: the ranges concerned, their registers, the current range, its start as a number, and
 * the operation there. */
extern const TsReason ts_scan_released, ts_scan_parked, ts_scan_woken, ts_scan_reserved;
/* References: a register, and the active range that holds it. */
extern const TsReason ts_scan_freed_while_held;
/* References: a register that nobody holds. */
extern const TsReason ts_scan_lost;
