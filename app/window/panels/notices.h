/* The strips above the pictures: the lesson's point, an error in the file, and a rejection. */
#pragma once

#include "app/window/widgets/follower.h"
#include "core/formats/lesson.h"

#define TS_TYPE_NOTICES (ts_notices_get_type())
G_DECLARE_FINAL_TYPE(TsNotices, ts_notices, TS, NOTICES, TsFollower)

/* Each may be NULL. */
void ts_notices_set_lesson(TsNotices *self, const TsLesson *lesson);
void ts_notices_set_problem(TsNotices *self, const char *message, const char *button,
                            const char *action);
