/* Work on a large function mostly waits for memory, and two processors can wait at once. */
#pragma once

#include <glib.h>

typedef void (*TsWork)(gpointer data);

/* Does both, and returns when both are done. With enough operations to pay for a thread, `aside`
 * gets one, so neither may write what the other reads. */
void ts_do_both(guint n_ops, TsWork here, TsWork aside, gpointer data);
