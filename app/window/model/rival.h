/* What a run can be compared with. A rival has an id: "original" for the text before any edit, or
 * "rules:", "switch:", "pass:" or "cpu:" and then the one thing in which it differs. */
#pragma once

#include "app/window/model/loader.h"

#define TS_RIVAL_ORIGINAL "original"

/* The rival that says most about what the user has changed. */
char *ts_rival_suggest(const TsLoaded *subject, const TsSource *original);
TsOptions ts_rival_options(const TsLoaded *subject, const char *id);
/* All that there are, as a menu of targets for `action`. */
GMenuModel *ts_rivals_menu(const TsLoaded *subject, const TsSource *original, const char *action);
