#pragma once

/* Call it before work that will allocate many megabytes. */
void ts_heap_warm_up(void);
