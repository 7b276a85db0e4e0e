/* What a pass knows at each step, in a vocabulary that the views draw without knowing the pass.
 *
 * A fact has a kind, an owner and a value, and holds from one step until another. */
#pragma once

#include "core/trace/ref.h"

/* Each comment gives the owner, then the value. "Many" marks kinds of which an owner can have
 * several at once. */
typedef enum {
    /* Operation: tag. Only operations that ever have a role appear in the CFG; the listing may
     * fold the others. */
    TS_FACT_ROLE,
    TS_FACT_NUMBER, /* Operation, or label: its number in the pass's own order. */
    TS_FACT_NOTE,   /* Operation: anything, shown beside it. */
    TS_FACT_MARKER, /* Operation, or label: many tags, each pointing just below it. */
    TS_FACT_BADGE,  /* Block: many tags. */
    TS_FACT_LOAD,   /* Edge: the number of registers that cross it. */
    /* Value: many stretches in which it is live. Values that ever have one get a colour. */
    TS_FACT_INTERVAL,
    /* Value: the value into whose live range its own has been merged. The end of such a chain
     * stands for the range; join the smaller to the larger, so that chains stay short. */
    TS_FACT_JOINED,
    TS_FACT_KIN,      /* Value: the value that it is another form of, and whose colour it takes. */
    TS_FACT_WIDTH,    /* Value: the number of registers that it takes. */
    TS_FACT_REGISTER, /* The value that stands for a range: its register, or its slot. */
    TS_FACT_BAND,     /* Tag: many stretches in which that holds, such as "configured". */
    TS_FACT_MEMBER,   /* Tag of one of a phase's lists: many members, in order of joining. */
    TS_FACT_ORDER,    /* Nothing: a list of all blocks, in the order that the listing takes. */
    TS_FACT_FIRST_PRIVATE, /* Kinds from here on are between a pass and its hardware picture. */
} TsFactKind;

typedef struct {
    TsRef owner, value;
    TsLifetime lifetime;
    guint32 kind;
    guint32 change; /* Only while recording. */
} TsFact;

/* Consecutive facts. Those of one owner are together, in the order in which they began. */
typedef struct {
    const TsFact *items;
    guint length;
} TsFactSlice;

typedef struct TsFacts TsFacts;

/* Recording; passes use the wrappers in run.h. */

typedef enum {
    TS_CHANGE_SET, /* Ends the owner's facts of this kind, and begins one unless it is nothing. */
    TS_CHANGE_ADD, /* Begins one more. */
    TS_CHANGE_REMOVE, /* Ends the one with this value. */
} TsChange;

TsFacts *ts_facts_new(void);
void ts_facts_free(TsFacts *facts);
void ts_facts_record(TsFacts *facts, TsChange change, guint kind, TsRef owner, TsRef value,
                     guint step);
/* Builds the index. Only then can questions be asked. */
void ts_facts_finish(TsFacts *facts);

/* Asking. Each takes logarithmic time. */

/* The value at `step`, or nothing. For kinds of which an owner has one at a time. */
TsRef ts_fact_at(const TsFacts *facts, guint kind, TsRef owner, guint step);
/* Writes at most `room` of the values at `step`, oldest first, and returns how many there are. */
guint ts_facts_at(const TsFacts *facts, guint kind, TsRef owner, guint step, TsRef *values,
                  guint room);
/* All that ever hold, for laying things out. */
TsFactSlice ts_facts_of_owner(const TsFacts *facts, guint kind, TsRef owner);
TsFactSlice ts_facts_of_kind(const TsFacts *facts, guint kind);
/* The value that stands for the live range which holds `value` at `step`. */
const TsValue *ts_facts_range_of(const TsFacts *facts, const TsValue *value, guint step);
