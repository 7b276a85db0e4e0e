/* The strips above the pictures: the lesson's point, and a rejection or fault. */
#pragma once

#include "app/window/widgets/follower.h"
#include "core/formats/lesson.h"

#define TS_TYPE_NOTICES (ts_notices_get_type())
G_DECLARE_FINAL_TYPE(TsNotices, ts_notices, TS, NOTICES, TsFollower)

/* `lesson` may be NULL. */
void ts_notices_set_lesson(TsNotices *self, const TsLesson *lesson);
