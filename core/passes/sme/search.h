/* The search for a tile as data and in words, for both sets of rules. Private to this folder. */
#pragma once

#include "core/passes/sme/phases.h"

/* The steps of these phases have a TsZaSearch as their data, or none. */
extern const TsPhase ts_sme_phase_allocate, ts_sme_phase_place;

/* With every tile free or not according to `used`. The caller names the blockers. */
TsZaSearch *ts_sme_search_new(TsRun *run, const TsRange *range, guint32 used);

/* "%d needs a 64-bit tile." */
void ts_sme_say_need(TsWords *words, const TsZaSearch *search);
/* What is in the way of the tiles from `first` up to but not including `end`. */
void ts_sme_say_blockers(TsWords *words, const TsZaSearch *search, guint first, guint end);
/* Whether ZA is full or only fragmented. `holders` is a list of ranges. */
void ts_sme_say_pressure(TsWords *words, const TsZaSearch *search, TsRef holders);

/* "Which tile?" `say_free` gives the reply for a tile that is free. */
void ts_sme_ask_tile(TsQuestion *question, const TsZaSearch *search,
                     void (*say_free)(TsWords *, const TsZaSearch *, const TsRegister *));
