/* Two pieces of work, on two processors. */
#pragma once

#include <glib.h>

/* A walk over fewer operations than this does not pay for a thread. */
#define TS_OPS_WORTH_A_THREAD 4000

typedef void (*TsWork)(gpointer data);

/* Does both, and returns when both are done. If `at_once`, then `aside` gets a thread, so neither
 * may write what the other reads. */
void ts_do_both(gboolean at_once, TsWork here, TsWork aside, gpointer data);
