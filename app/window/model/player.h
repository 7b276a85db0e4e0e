/* The user's place in a storyboard: the step, the selection and the open question. Everything on
 * the screen is drawn from this, and every command that moves goes through it. */
#pragma once

#include "app/draw/views/view.h"
#include "app/window/model/places.h"

typedef struct {
    TsStoryboard *storyboard; /* NULL while there is nothing to show, as is `timeline`. */
    const TsTimeline *timeline;
    guint step;
    TsRef selection;
    TsQuestion *question;   /* About the next step, or NULL. */
    const TsChoice *answer; /* The latest attempt at it, or NULL. */
    const TsTheme *theme;
    gboolean playing, predicting, key_steps_only, show_all;
} TsPlayerState;

typedef enum {
    TS_CHANGED_STORYBOARD = 1 << 0,
    TS_CHANGED_STEP = 1 << 1,
    TS_CHANGED_SELECTION = 1 << 2,
    TS_CHANGED_QUESTION = 1 << 3,
    TS_CHANGED_ANSWER = 1 << 4,
    TS_CHANGED_OPTIONS = 1 << 5, /* The theme, or a property. */
    TS_CHANGED_ALL = (1 << 6) - 1,
    TS_CHANGED_REVEAL = 1 << 6, /* The selection was made elsewhere: bring it into view. */
} TsChanges;

#define TS_TYPE_PLAYER (ts_player_get_type())
G_DECLARE_FINAL_TYPE(TsPlayer, ts_player, TS, PLAYER, GObject)

/* Properties: "playing", "predicting", "key-steps-only", "show-all" and "dark" (booleans), and
 * "pace" (milliseconds for each step while playing).
 * Signal: "changed" (TsChanges). */

const TsPlayerState *ts_player_get_state(TsPlayer *self);
/* These two need a storyboard. The frame has nothing visible yet. */
const TsStep *ts_player_get_step(TsPlayer *self);
TsFrame ts_player_get_frame(TsPlayer *self);

/* `storyboard` may be NULL. With TS_NO_STEP, the position stays in the same phase. */
void ts_player_show(TsPlayer *self, TsStoryboard *storyboard, guint step);

/* The rest do nothing without a storyboard. */

void ts_player_go_to(TsPlayer *self, guint step);
/* By one step, or to a key decision. While predicting, it first stops to ask. */
void ts_player_advance(TsPlayer *self, TsDirection direction);
/* Goes to the next question. Returns FALSE if the timeline has none. */
gboolean ts_player_ask_next(TsPlayer *self);
void ts_player_answer(TsPlayer *self, guint choice);

/* The user points at a thing: it is the answer to the open question, or else is selected. */
void ts_player_pick(TsPlayer *self, TsRef thing);
/* Selects a thing and has the pictures scroll to it. */
void ts_player_reveal(TsPlayer *self, TsRef thing);
