/* Whether a configuration holds just after the instruction that the step is about. */
#include "app/draw/pictures/tmm/tmm.h"
#include "core/passes/amx/survey.h"

/* Before the band is known, the picture looks this far up the block and no further. */
#define LOOK_BACK 64

typedef enum {
    UNKNOWN,
    CONFIGURED,
    NOT_CONFIGURED,
} Status;

/* The band's stretches are in text order. */
static Status status_in_band(TsFactSlice band, const TsPlacement *place)
{
    guint low = 0, high = band.length;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (band.items[middle].value.stretch->from->index <= place->index)
            low = middle + 1;
        else
            high = middle;
    }
    const TsStretch *stretch = low > 0 ? band.items[low - 1].value.stretch : NULL;
    if (!stretch || place->index > stretch->to->index)
        return NOT_CONFIGURED;
    return place == stretch->to && (stretch->flags & TS_STRETCH_CUT) ? NOT_CONFIGURED : CONFIGURED;
}

static Status status_in_block(const TsStep *step, const TsPlacement *place)
{
    const GPtrArray *placements = step->run->function->history->placements;
    for (guint back = 0; back < LOOK_BACK && back <= place->index; back++) {
        const TsPlacement *above = g_ptr_array_index(placements, place->index - back);
        if (!ts_lifetime_holds(above->lifetime, step->number))
            continue;
        if (above->op->flags & TS_OP_LABEL)
            return above->index == 0 ? NOT_CONFIGURED : UNKNOWN;
        TsRef role = ts_tmm_fact(step, TS_FACT_ROLE, TS_OP(above->op));
        if (ts_ref_equal(role, TS_TAG(&ts_amx_role_load)))
            return CONFIGURED;
        if (ts_ref_equal(role, TS_TAG(&ts_amx_role_call)))
            return NOT_CONFIGURED;
    }
    return UNKNOWN;
}

static Status status_at(const TsStep *step)
{
    const TsOp *focus = ts_step_focus(step);
    const TsHistory *history = step->run->function->history;
    const TsPlacement *place =
        focus && history ? ts_history_placement(history, focus, step->number) : NULL;
    /* A step about a whole block has no one place. */
    if (!place || (focus->flags & TS_OP_LABEL))
        return UNKNOWN;
    TsFactSlice band =
        ts_facts_of_owner(step->run->facts, TS_FACT_BAND, TS_TAG(&ts_amx_band_configured));
    if (band.length > 0 && ts_lifetime_holds(band.items[0].lifetime, step->number))
        return status_in_band(band, place);
    return status_in_block(step, place);
}

void ts_tmm_draw_status(TsScene *scene, const TsStep *step, TsPoint right)
{
    Status status = status_at(step);
    if (status == UNKNOWN)
        return;
    TsColour colour = scene->theme->tones[status == CONFIGURED ? TS_TONE_GOOD : TS_TONE_WARNING];
    ts_scene_text(
        scene, right,
        (TsFont){
            .size = TS_TMM_CAPTION_SIZE, .bold = TRUE, .colour = colour, .align = TS_ALIGN_RIGHT},
        status == CONFIGURED ? _("Configured here") : _("Not configured here"));
}
