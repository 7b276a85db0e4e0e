#include "app/window/model/player.h"

#define DEFAULT_PACE 2000 /* Milliseconds a step. */

struct _TsPlayer {
    GObject parent_instance;
    TsPlayerState state;
    gboolean dark;
    guint pace, timer;
};

G_DEFINE_FINAL_TYPE(TsPlayer, ts_player, G_TYPE_OBJECT)

enum {
    PROP_PACE = 1,
    PROP_PLAYING,
    PROP_PREDICTING,
    PROP_KEY_STEPS_ONLY,
    PROP_SHOW_ALL,
    PROP_DARK,
};

static guint changed_signal;

const TsPlayerState *ts_player_get_state(TsPlayer *self)
{
    return &self->state;
}

const TsStep *ts_player_get_step(TsPlayer *self)
{
    return ts_timeline_step(self->state.timeline, self->state.step);
}

TsFrame ts_player_get_frame(TsPlayer *self)
{
    const TsPlayerState *state = &self->state;
    return (TsFrame){
        .storyboard = state->storyboard,
        .step = state->step,
        .theme = state->theme,
        .selection = state->selection,
        .show_all = state->show_all,
        .question = state->question,
    };
}

static void announce(TsPlayer *self, TsChanges changes)
{
    if (changes)
        g_signal_emit(self, changed_signal, 0, changes);
}

static TsChanges set_question(TsPlayer *self, TsQuestion *question)
{
    if (question == self->state.question)
        return 0;
    g_clear_pointer(&self->state.question, ts_question_free);
    self->state.question = question;
    self->state.answer = NULL;
    return TS_CHANGED_QUESTION | TS_CHANGED_ANSWER;
}

static TsChanges set_selection(TsPlayer *self, TsRef thing)
{
    gboolean is_new = !ts_ref_equal(thing, self->state.selection);
    self->state.selection = thing;
    return is_new ? TS_CHANGED_SELECTION : 0;
}

static TsChanges set_step(TsPlayer *self, guint step)
{
    if (step == self->state.step)
        return 0;
    const TsRun *run = ts_player_get_step(self)->run;
    self->state.step = step;
    /* Each run has its own copy of the function, in which the selection means nothing. */
    gboolean same_run = ts_player_get_step(self)->run == run;
    return TS_CHANGED_STEP | (same_run ? 0 : set_selection(self, TS_NOTHING));
}

static void stop_playing(TsPlayer *self)
{
    if (self->state.playing)
        g_object_set(self, "playing", FALSE, NULL);
}

void ts_player_show(TsPlayer *self, TsStoryboard *storyboard, guint step)
{
    TsPlayerState *state = &self->state;
    stop_playing(self);
    if (step == TS_NO_STEP && storyboard && state->storyboard)
        step = ts_place_like(state->timeline, state->step, storyboard->timeline);

    /* It outlives the announcement, by which everyone lets go of what points into it. */
    G_GNUC_UNUSED g_autoptr(TsStoryboard) previous = state->storyboard;
    set_question(self, NULL);
    state->storyboard = storyboard ? ts_storyboard_ref(storyboard) : NULL;
    state->timeline = storyboard ? storyboard->timeline : NULL;
    state->step = storyboard && step < state->timeline->n_steps ? step : 0;
    state->selection = TS_NOTHING;
    announce(self, TS_CHANGED_ALL);
}

void ts_player_go_to(TsPlayer *self, guint step)
{
    if (self->state.timeline && step < self->state.timeline->n_steps)
        announce(self, set_question(self, NULL) | set_step(self, step));
}

/* Shows the picture before `step`, with its question. Returns FALSE if it has none. */
static gboolean ask_about(TsPlayer *self, guint step)
{
    TsQuestion *question = ts_step_question(ts_timeline_step(self->state.timeline, step));
    if (!question)
        return FALSE;
    stop_playing(self);
    TsChanges changes = set_step(self, step - 1);
    announce(self, changes | set_selection(self, TS_NOTHING) | set_question(self, question));
    return TRUE;
}

static guint next_stop(const TsPlayerState *state, TsDirection direction)
{
    guint end = direction == TS_FORWARD ? state->timeline->n_steps - 1 : 0;
    if (state->step == end)
        return end;
    if (!state->key_steps_only || state->question)
        return state->step + direction;
    guint key =
        ts_place_with_flags(state->timeline, state->step, direction, TS_STEP_KEY | TS_STEP_FAILURE);
    return key == TS_NO_STEP ? end : key;
}

void ts_player_advance(TsPlayer *self, TsDirection direction)
{
    const TsPlayerState *state = &self->state;
    if (!state->timeline)
        return;
    guint stop =
        state->question && direction == TS_BACK ? state->step : next_stop(state, direction);
    gboolean may_ask = state->predicting && !state->question && stop > state->step;
    if (!may_ask || !ask_about(self, stop))
        ts_player_go_to(self, stop);
}

gboolean ts_player_ask_next(TsPlayer *self)
{
    const TsPlayerState *state = &self->state;
    guint step =
        state->timeline ? ts_place_with_question(state->timeline, state->step) : TS_NO_STEP;
    return step != TS_NO_STEP && ask_about(self, step);
}

void ts_player_answer(TsPlayer *self, guint choice)
{
    const TsQuestion *question = self->state.question;
    if (!question || choice >= question->choices->len)
        return;
    self->state.answer = g_ptr_array_index(question->choices, choice);
    announce(self, TS_CHANGED_ANSWER);
}

static gboolean answer_with(TsPlayer *self, TsRef thing)
{
    const GPtrArray *choices = self->state.question->choices;
    for (guint i = 0; i < choices->len; i++) {
        const TsChoice *choice = g_ptr_array_index(choices, i);
        if (ts_ref_mentions(choice->ref, thing)) {
            ts_player_answer(self, i);
            return TRUE;
        }
    }
    return FALSE;
}

/* A click on a name may be meant for its live range, or for the row or block around it. */
static gboolean answer_by_pointing(TsPlayer *self, TsRef thing)
{
    if (answer_with(self, thing))
        return TRUE;
    if (thing.kind == TS_REF_VALUE) {
        const TsStep *step = ts_player_get_step(self);
        const TsValue *range = ts_facts_range_of(step->run->facts, thing.value, step->number);
        return answer_with(self, TS_VALUE(range)) ||
               answer_by_pointing(self, TS_OP(thing.value->op));
    }
    if (thing.kind == TS_REF_BLOCK)
        return answer_with(self, TS_OP(thing.block->label));
    return thing.kind == TS_REF_OP && answer_with(self, TS_BLOCK(thing.op->block));
}

static gboolean can_select(TsRef thing)
{
    switch (thing.kind) {
    case TS_REF_VALUE:
    case TS_REF_OP:
    case TS_REF_LINE:
    case TS_REF_BLOCK:
    case TS_REF_EDGE:
    case TS_REF_REGISTER:
    case TS_REF_SLOT:
        return TRUE;
    default:
        return FALSE;
    }
}

void ts_player_pick(TsPlayer *self, TsRef thing)
{
    if (!self->state.question || thing.kind == TS_REF_NONE || !answer_by_pointing(self, thing))
        announce(self, set_selection(self, can_select(thing) ? thing : TS_NOTHING));
}

void ts_player_reveal(TsPlayer *self, TsRef thing)
{
    if (self->state.timeline)
        announce(self, set_selection(self, thing) | TS_CHANGED_REVEAL);
}

static gboolean is_at_end(const TsPlayerState *state)
{
    return !state->timeline || state->step == state->timeline->n_steps - 1;
}

static gboolean play_one_step(gpointer data)
{
    TsPlayer *self = data;
    ts_player_advance(self, TS_FORWARD);
    if (is_at_end(&self->state))
        stop_playing(self);
    return G_SOURCE_CONTINUE;
}

static void restart_timer(TsPlayer *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->state.playing)
        self->timer = g_timeout_add(self->pace, play_one_step, self);
}

static gboolean *flag_of(TsPlayer *self, guint property)
{
    gboolean *flags[] = {
        [PROP_PLAYING] = &self->state.playing,
        [PROP_PREDICTING] = &self->state.predicting,
        [PROP_KEY_STEPS_ONLY] = &self->state.key_steps_only,
        [PROP_SHOW_ALL] = &self->state.show_all,
        [PROP_DARK] = &self->dark,
    };
    return flags[property];
}

static void ts_player_get_property(GObject *object, guint id, GValue *value,
                                   GParamSpec *spec G_GNUC_UNUSED)
{
    if (id == PROP_PACE)
        g_value_set_uint(value, TS_PLAYER(object)->pace);
    else
        g_value_set_boolean(value, *flag_of(TS_PLAYER(object), id));
}

static void ts_player_set_property(GObject *object, guint id, const GValue *value,
                                   GParamSpec *spec G_GNUC_UNUSED)
{
    TsPlayer *self = TS_PLAYER(object);
    if (id == PROP_PACE)
        self->pace = g_value_get_uint(value);
    else
        *flag_of(self, id) = g_value_get_boolean(value);

    self->state.theme = self->dark ? &ts_theme_dark : &ts_theme_light;
    if (id == PROP_PLAYING && self->state.playing && is_at_end(&self->state))
        ts_player_go_to(self, 0);
    restart_timer(self);
    announce(self, TS_CHANGED_OPTIONS | (self->state.predicting ? 0 : set_question(self, NULL)));
}

static void ts_player_finalize(GObject *object)
{
    TsPlayer *self = TS_PLAYER(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    set_question(self, NULL);
    g_clear_pointer(&self->state.storyboard, ts_storyboard_unref);
    G_OBJECT_CLASS(ts_player_parent_class)->finalize(object);
}

static void ts_player_class_init(TsPlayerClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = ts_player_get_property;
    object_class->set_property = ts_player_set_property;
    object_class->finalize = ts_player_finalize;

    const GParamFlags access = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
    g_object_class_install_property(
        object_class, PROP_PACE,
        g_param_spec_uint("pace", NULL, NULL, 0, G_MAXUINT, DEFAULT_PACE, access));
    const char *flags[] = {"playing", "predicting", "key-steps-only", "show-all", "dark"};
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
        g_object_class_install_property(object_class, PROP_PLAYING + i,
                                        g_param_spec_boolean(flags[i], NULL, NULL, FALSE, access));
    changed_signal = g_signal_new("changed", TS_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ts_player_init(TsPlayer *self)
{
    self->state.theme = &ts_theme_light;
    self->pace = DEFAULT_PACE;
}
