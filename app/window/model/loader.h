/* Reads a source, runs a pass and lays the result out, all on a worker thread. */
#pragma once

#include "app/draw/views/storyboard.h"

/* What came of one request. */
typedef struct {
    TsSource *source;
    TsDiagnostic *error; /* If the source cannot be read; then the rest is empty. */
    TsModule *module;    /* May have no functions; then the rest is empty. */
    guint function;      /* Its index in the module. */
    GPtrArray *passes;   /* Those that have work in the function. */
    TsStoryboard *storyboard;
} TsLoaded;

/* Which function to show. Names may repeat, and an edit may change one, so both are kept. */
typedef struct {
    const char *name; /* NULL: the first function that has work for a pass. */
    guint index;      /* Settles a tie, and stands in for a name that is gone; or G_MAXUINT. */
} TsFunctionChoice;

#define TS_FIRST_FUNCTION ((TsFunctionChoice){NULL, G_MAXUINT})

#define TS_TYPE_LOADER (ts_loader_get_type())
G_DECLARE_FINAL_TYPE(TsLoader, ts_loader, TS, LOADER, GObject)

/* Signals: "loaded" (const TsLoaded *), for the latest request only; and "progress" (), when
 * ts_loader_get_activity() changes. */

/* Supersedes any earlier request. */
void ts_loader_request(TsLoader *self, TsSource *source, TsFunctionChoice function,
                       const TsOptions *options);
void ts_loader_cancel(TsLoader *self);
/* What the worker is doing, translated; or NULL if no request is waiting for its result. */
const char *ts_loader_get_activity(TsLoader *self);
/* The latest result that has a storyboard, or NULL. */
const TsLoaded *ts_loader_get_last_good(TsLoader *self);
/* Cancels, and lets go of that result. */
void ts_loader_reset(TsLoader *self);

const TsFunction *ts_loaded_function(const TsLoaded *loaded);
