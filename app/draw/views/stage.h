/* What every view needs while it draws one frame: the step, and what to draw attention to. */
#pragma once

#include "app/draw/views/motion.h"
#include "app/draw/views/view.h"

typedef enum {
    TS_EMPHASIS_NONE,
    TS_EMPHASIS_CONCERNED,
    TS_EMPHASIS_CULPRIT,
    TS_EMPHASIS_CHOICE, /* A possible answer to the frame's question. */
} TsEmphasis;

typedef struct {
    const TsFrame *frame;
    const TsLayout *layout;
    const TsStep *step;
    guint now; /* The step's number in its run. */
    const TsFunction *function;
    const TsFacts *facts;
    const TsTheme *theme;
    TsScene *scene;            /* To keep it, steal it. */
    const TsPlacement *focus;  /* Where the step takes place, or NULL. */
    const TsPlacement *target; /* Where the views scroll to: that, or the selection. */
    TsRef path;                /* The one that the step names, or nothing. */
    GHashTable *emphases;
} TsStage;

void ts_stage_init(TsStage *stage, const TsFrame *frame);
void ts_stage_clear(TsStage *stage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsStage, ts_stage_clear)

/* `thing` is an operation, a block, an edge, a register, or the value that stands for a range. */
TsEmphasis ts_stage_emphasis(const TsStage *stage, gconstpointer thing);
/* What to click to choose the range that `range` stands for: a choice in it, or else itself. */
const TsValue *ts_stage_choice_in(const TsStage *stage, const TsValue *range);
/* The fill and outline of something with this emphasis. */
TsPaint ts_stage_paint(const TsStage *stage, TsEmphasis emphasis);
/* Selecting a value selects its whole range. */
gboolean ts_stage_is_selected(const TsStage *stage, TsRef thing);

static inline TsRef ts_stage_fact(const TsStage *stage, guint kind, TsRef owner)
{
    return ts_fact_at(stage->facts, kind, owner, stage->now);
}

static inline const TsValue *ts_stage_range_of(const TsStage *stage, const TsValue *value)
{
    return ts_facts_range_of(stage->facts, value, stage->now);
}

static inline gboolean ts_stage_is_visible(const TsStage *stage)
{
    return stage->frame->visible.width > 0 && stage->frame->visible.height > 0;
}

static inline TsWords *ts_stage_words(const TsStage *stage)
{
    return ts_words_new(stage->function->module->source);
}

/* `ref` as a sentence would name it. */
TsWords *ts_stage_name(const TsStage *stage, TsRef ref);
/* The whole text of an operation, for a tooltip. */
char *ts_stage_full_text(const TsStage *stage, const TsOp *op);

/* The arrow of a hoist. It bows out sideways by `bow`, to the left if that is negative. */
void ts_stage_draw_move(const TsStage *stage, TsPoint from, TsPoint to, double bow);
