/* The search for a tile as data and in words, for both sets of rules. Private to this folder. */
#pragma once

#include "core/passes/sme/phases.h"

/* The steps of these phases have a TsZaSearch as their data, or none. */
extern const TsPhase ts_sme_phase_allocate, ts_sme_phase_place;

/* With every tile free or not according to `used`. The caller names the blockers. */
TsZaSearch *ts_sme_search_new(TsRun *run, const TsRange *range, guint32 used);

/* Says why a free tile was chosen, or why not. */
typedef void (*TsSayFree)(TsWords *words, const TsZaSearch *search, const TsRegister *tile);

/* What the range needs, what is in the way, and what it gets. */
void ts_sme_say_search(TsWords *words, const TsZaSearch *search, TsSayFree say_free);
/* Whether ZA is full or only fragmented. `holders` is a list of ranges. */
void ts_sme_say_pressure(TsWords *words, const TsZaSearch *search, TsRef holders);

/* "Which tile?" */
void ts_sme_ask_tile(TsQuestion *question, const TsZaSearch *search, TsSayFree say_free);
