#include "app/window/model/places.h"

guint ts_place_with_flags(const TsTimeline *timeline, guint from, TsDirection direction,
                          TsStepFlags flags)
{
    /* Going back from step 0 wraps round to a number past the end. */
    for (guint step = from + direction; step < timeline->n_steps; step += direction)
        if (ts_timeline_step(timeline, step)->reason->flags & flags)
            return step;
    return TS_NO_STEP;
}

guint ts_place_by_phase(const TsTimeline *timeline, guint from, TsDirection direction)
{
    if (direction == TS_FORWARD)
        return MIN(ts_chapter_at(timeline, from)->last + 1, timeline->n_steps - 1);
    return from ? ts_chapter_at(timeline, from - 1)->first : 0;
}

guint ts_place_with_question(const TsTimeline *timeline, guint from)
{
    for (guint i = 1; i <= timeline->n_steps; i++) {
        guint step = (from + i) % timeline->n_steps;
        g_autoptr(TsQuestion) question = ts_step_question(ts_timeline_step(timeline, step));
        if (question)
            return step;
    }
    return TS_NO_STEP;
}

/* A phase can come more than once, as in a second run: the nth, else the last that there is. */
static const TsChapter *find_chapter(const TsTimeline *timeline, const TsPhase *phase, guint nth)
{
    const TsChapter *found = NULL;
    for (guint i = 0; i < timeline->chapters->len; i++) {
        if (!g_str_equal(ts_chapter(timeline, i)->phase->id, phase->id))
            continue;
        found = ts_chapter(timeline, i);
        if (nth-- == 0)
            break;
    }
    return found;
}

static const TsChapter *find_twin(const TsTimeline *from, guint index, const TsTimeline *to)
{
    const TsPhase *phase = ts_chapter(from, index)->phase;
    guint nth = 0;
    for (guint i = 0; i < index; i++)
        nth += ts_chapter(from, i)->phase == phase;
    return find_chapter(to, phase, nth);
}

guint ts_place_like(const TsTimeline *from, guint step, const TsTimeline *to)
{
    if (step > 0 && step == from->n_steps - 1)
        return to->n_steps - 1;

    guint index = ts_timeline_chapter_of(from, step);
    const TsChapter *twin = find_twin(from, index, to);
    if (twin)
        return MIN(twin->first + step - ts_chapter(from, index)->first, twin->last);

    /* The phase is gone, so take what now follows the one before it. */
    while (!twin && index > 0)
        twin = find_twin(from, --index, to);
    return twin ? MIN(twin->last + 1, to->n_steps - 1) : 0;
}
