/* Inputs of awkward shapes, which the passes' own generators never write. */
#pragma once

#include "core/passes/pass.h"

typedef struct TsShapeWriter TsShapeWriter;

typedef struct {
    const char *id;
    guint n; /* A count at which it takes long enough to be timed. */
    void (*write)(TsShapeWriter *writer, guint n);
} TsShape;

/* Ends in one without an id. */
extern const TsShape ts_shapes[];

/* A file for `pass`, in the format of its reference tool. Its length is linear in `n`. */
char *ts_shape_generate(const TsShape *shape, const TsPass *pass, guint n, guint32 seed);
