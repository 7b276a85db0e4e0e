/* The comments at the top of a file that make it a lesson; see docs/lessons.md. */
#pragma once

#include "core/passes/pass.h"

typedef struct {
    char *title;
    char *point;    /* May be NULL, as may the next two. */
    char *question; /* Something to try. */
    char *step;     /* To open at, for ts_timeline_find_step(). */
    TsOptions options;
} TsLesson;

/* NULL if the file's opening comments give no title. */
TsLesson *ts_lesson_read(const TsSource *source);
void ts_lesson_free(TsLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsLesson, ts_lesson_free)
