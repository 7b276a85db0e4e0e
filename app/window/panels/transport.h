/* The buttons that move through the steps, beside the timeline. While a question is open, its
 * choices take the place of the timeline. */
#pragma once

#include "app/window/widgets/follower.h"

#define TS_TYPE_TRANSPORT (ts_transport_get_type())
G_DECLARE_FINAL_TYPE(TsTransport, ts_transport, TS, TRANSPORT, TsFollower)
