/* What a pass tells the rest of the program about itself, and the table of all passes. */
#pragma once

#include "core/ir/snapshot.h"
#include "core/trace/step.h"

typedef enum {
    TS_RULES_CHECKED,  /* LLVM's, then the improved ones if the result fails the check. */
    TS_RULES_LLVM22,   /* LLVM's, faults included. */
    TS_RULES_IMPROVED, /* This project's. */
    TS_N_RULES,
} TsRules;

const char *ts_rules_id(TsRules rules);
const char *ts_rules_title(TsRules rules); /* Translated. */
gboolean ts_rules_parse(const char *id, TsRules *rules);

/* One idea in LLVM's rules that can be turned off. */
typedef struct {
    const char *id;
    const char *title, *purpose; /* Marked with N_(). */
} TsSwitch;

/* The columns of the occupancy chart. */
typedef struct {
    const char *title; /* Marked with N_(). */
    guint n_units;
} TsRegisterFile;

/* How to run the real pass. */
typedef struct {
    const TsFormat *format;       /* The one that the tool reads. */
    const char *tool;             /* "mlir-opt", without a version. */
    const char *const *arguments; /* Ending in NULL. It reads standard input and prints IR. */
    /* Appends lines that are the same for two results exactly if they agree. It is given what
     * the reader makes of the tool's output, and of this program's. */
    void (*summarise)(const TsFunction *function, GString *out);
    /* Like TsPass.generate, in the tool's format. NULL if that one writes it already. */
    char *(*generate)(guint32 seed, guint size);
    const char *caveat; /* Why the tool may differ although both are right; may be NULL. */
} TsReference;

/* Texts are marked with N_(), and arrays end in NULL. */
typedef struct {
    const char *id;
    const char *title;        /* "Arm SME tile allocation" */
    const char *picture;      /* The id of its hardware picture. */
    const char *introduction; /* The explanation of step 0. */
    const TsSwitch *const *switches;
    const char *const *processors;   /* Suggestions for --cpu; NULL if it has no effect. */
    const TsRegisterFile *registers; /* NULL if it assigns none: then widths are added up. */
    TsReference reference;

    gboolean (*has_work)(const TsFunction *function);
    /* Optional: whether a function without work is transformed all the same, when the pass has
     * work elsewhere in the file and the whole file is printed. */
    gboolean (*joins_in)(const TsFunction *function);
    /* Optional: states the facts that hold of the input. Called only when recording. */
    void (*survey)(TsRun *run);
    /* Optional: a first transformation, which the check takes on trust. It may reject. */
    void (*prepare)(TsRun *run);
    /* Transforms run->function. */
    void (*transform)(TsRun *run);
    /* Judges the result, using `run` only to report: TS_FAULT(), or a step if all is well. */
    void (*check)(TsRun *run, const TsSnapshot *input, const TsFunction *result);
    /* A valid file with one function of about `size` operations. */
    char *(*generate)(guint32 seed, guint size);
} TsPass;

/* In teaching order, ending in NULL. */
extern const TsPass *const ts_passes[];

const TsPass *ts_pass_find(const char *id);
const TsSwitch *ts_switch_find(const char *id);
/* A generated file that the real tool can read too. */
char *ts_pass_generate_for_tool(const TsPass *pass, guint32 seed, guint size);

#define TS_MAX_SWITCHES 16
#define TS_MAX_CPU_NAME 32

/* A plain value; all zero gives the defaults. */
typedef struct {
    const TsPass *pass; /* NULL: the first in the table that has work. */
    TsRules rules;
    const TsSwitch *off[TS_MAX_SWITCHES];
    char cpu[TS_MAX_CPU_NAME]; /* Empty: as the file says. */
} TsOptions;

gboolean ts_options_is_on(const TsOptions *options, const TsSwitch *which);
void ts_options_set(TsOptions *options, const TsSwitch *which, gboolean on);
/* Applies "SWITCH=on" or "SWITCH=off". */
gboolean ts_options_parse_switch(TsOptions *options, const char *setting, GError **error);

/* The pass that `options` choose for a function, or NULL if it has nothing to do there. */
const TsPass *ts_pass_for(const TsFunction *function, const TsOptions *options);
