/* The lessons that are built into both programs. */
#pragma once

#include "core/formats/lesson.h"

typedef struct {
    char *name; /* "sme-mixed-sizes", for examples/sme/mixed-sizes.mlir */
    const TsPass *pass;
    TsSource *source;
    TsLesson *lesson; /* In the user's language. */
} TsExample;

/* Of TsExample, in teaching order. It lasts as long as the program. */
const GPtrArray *ts_examples(void);
const TsExample *ts_example_find(const char *name);

/* A short function to start writing from. */
TsSource *ts_template_source(const TsPass *pass);
