/* One decision of a pass, kept as data and put into words on demand. */
#pragma once

#include "core/trace/words.h"

typedef struct TsQuestion TsQuestion;
typedef struct TsRun TsRun;
typedef struct TsStep TsStep;

/* Static. Texts are marked with N_(). */
typedef struct {
    const char *id;
    const char *title;       /* "Split conditional branches" */
    const char *short_title; /* "Split", for the timeline. */
    const char *pseudocode;  /* Lines of about 28 characters, separated by "\n". */
    /* The algorithm's lists (TS_FACT_MEMBER), ending in NULL; or NULL. */
    const TsTag *const *lists;
    gboolean is_ours; /* This project's own, with no counterpart in LLVM's pass. */
} TsPhase;

typedef enum {
    TS_STEP_KEY = 1 << 0, /* Worth a stop in a short lecture. */
    TS_STEP_SPILL = 1 << 1,
    TS_STEP_HOIST = 1 << 2,
    TS_STEP_FAILURE = 1 << 3, /* A rejection or a failed check. */
} TsStepFlags;

/* A kind of decision. Static. Texts are marked with N_(), and their {0}, {1} and so on stand for
 * the step's references. */
typedef struct {
    const char *id; /* "take-tile": part of `steps --json`, so it stays as it is. */
    guint line;     /* Of the phase's pseudocode, from 1; 0 for none. */
    TsStepFlags flags;
    const char *headline;    /* A few words, without a full stop. */
    const char *explanation; /* May be NULL. */
    /* Appends further sentences with TS_SAY(). May be NULL. The reason of a failure is worded even
     * when nothing else is recorded, so it must not consult the facts. */
    void (*explain)(TsWords *words, const TsStep *step);
    /* Makes the decision a question for the class. May be NULL, or offer no choices. */
    void (*ask)(TsQuestion *question, const TsStep *step);
} TsReason;

struct TsStep {
    const TsRun *run;
    const TsPhase *phase;
    const TsReason *reason;
    /* What the step concerns; the views highlight these, whether or not a sentence names them.
     * The first operation is where they scroll to, and in a failure the culprit. */
    const TsRef *refs;
    guint32 n_refs;
    guint32 number;   /* In its run. Step 0 shows the input. */
    const void *data; /* The pass's own, for `explain`, `ask` and its picture; or NULL. */
};

static inline TsRef ts_step_refs(const TsStep *step)
{
    return TS_LIST(step->refs, step->n_refs);
}

TsWords *ts_step_headline(const TsStep *step);
TsWords *ts_step_explanation(const TsStep *step);
/* The first operation concerned, else the first value's definition, else the first block's label;
 * or NULL. */
const TsOp *ts_step_focus(const TsStep *step);
/* Whether it names `thing`, or, for a value, another in the same live range at that step. */
gboolean ts_step_concerns(const TsStep *step, TsRef thing);

/* A question is asked on the picture of the step before, and is answered by naming a choice. */
typedef struct {
    TsRef ref; /* Something to click, a number or a tag. */
    gboolean is_right;
    TsWords *label; /* For its button. It starts as the name of `ref`, and may be rewritten. */
    TsWords *reply; /* Why it wins or loses. */
} TsChoice;

struct TsQuestion {
    TsWords *prompt;
    GPtrArray *choices;
};

/* NULL if the step has nothing to ask: a question needs two or more choices, and a right one. */
TsQuestion *ts_step_question(const TsStep *step);
void ts_question_free(TsQuestion *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsQuestion, ts_question_free)
TsChoice *ts_question_add_choice(TsQuestion *question, TsRef ref, gboolean is_right);
/* Offers yes and no, and replies to both with the step's explanation. */
void ts_question_offer_yes_no(TsQuestion *question, const TsStep *step, gboolean answer);
