/* A window for each test, opened on an example and closed afterwards. */
#pragma once

#include "app/window/tests/driver.h"

typedef struct {
    TsWindow *window;
    TsPlayer *player;
    const TsPlayerState *state;
} Fixture;

typedef struct {
    const char *path, *example; /* Without an example, it starts on the gallery. */
    void (*test)(Fixture *, gconstpointer);
} FixtureTest;

int run_fixture_tests(int argc, char **argv, const FixtureTest *tests, guint n_tests);
void set_up(Fixture *f, gconstpointer example);

/* Activates an action and waits for its result. */
#define DO(f, ...) (ts_driver_activate((f)->window, __VA_ARGS__), ts_driver_settle((f)->window))

const TsStep *step_of(Fixture *f);
/* Waits for a dialog and answers it. */
void respond(Fixture *f, const char *response);
/* Types over the first `old`, and waits for the pass to run again. */
void edit(Fixture *f, const char *old, const char *new);
