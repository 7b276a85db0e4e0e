/* The checker's verdicts. */
#include "core/passes/amdgpu/wording.h"

static void explain_arrival(TsWords *words, const TsStep *step)
{
    TS_SAY(words,
           g_dngettext(GETTEXT_PACKAGE,
                       "Followed back through the inserted code, the one rewritten use sees the "
                       "lanes that it saw before.",
                       "Followed back through the inserted code, the {0} rewritten uses see the "
                       "lanes that they saw before.",
                       (gulong)step->refs[0].number),
           step->refs[0]);
    ts_amdgpu_recall_gain(words, step);
}

const TsReason ts_amdgpu_lanes_arrive = {
    .id = "lanes-arrive",
    .line = 3,
    .headline = N_("Every lane arrives"),
    .explain = explain_arrival,
};

const TsReason ts_amdgpu_nothing_to_follow = {
    .id = "nothing-rewritten",
    .line = 1,
    .headline = N_("No use has changed"),
    .explanation = N_("Every instruction reads the same values as before."),
    .explain = ts_amdgpu_recall_gain,
};

const TsReason ts_amdgpu_lane_lost = {
    .id = "lane-lost",
    .line = 2,
    .flags = TS_STEP_FAILURE,
    .headline = N_("Lane {2} of {1} is lost"),
    .explanation =
        N_("Line {4} needs lane {2} of {1}, but {3}, which this {0} reads, does not carry it."),
};

const TsReason ts_amdgpu_not_available = {
    .id = "not-available",
    .line = 3,
    .flags = TS_STEP_FAILURE,
    .headline = N_("{1} is not available"),
    .explanation = N_("This {0} reads {1}, which is not defined on every path that leads there."),
};
