#include "core/passes/sme/search.h"

/* Further blockers are only listed. */
#define MAX_SENTENCES 2

TsZaSearch *ts_sme_search_new(TsRun *run, const TsRange *range, guint32 used)
{
    guint width = ts_sme_width(range), count = ts_za_count(width);
    TsZaSearch *search = ts_arena_alloc(run->arena, sizeof *search + count * sizeof(TsZaTrial));
    search->range = range->leader;
    search->width = width;
    search->used = used;
    search->n_trials = count;
    for (guint id = 0; id < count; id++) {
        const TsRegister *tile = ts_za_tile(width, id);
        search->trials[id] = (TsZaTrial){.tile = tile, .is_free = !(tile->units & used)};
    }
    return search;
}

const TsZaSearch *ts_za_search_of(const TsStep *step)
{
    gboolean searches = step->phase == &ts_sme_phase_allocate || step->phase == &ts_sme_phase_place;
    return searches ? step->data : NULL;
}

static void say_need(TsWords *words, const TsZaSearch *search)
{
    if (search->width == TS_ZA_UNITS)
        TS_SAY(words, _("{0} needs all of ZA."), TS_VALUE(search->range));
    else
        TS_SAY(words, _("{0} needs a tile of {1}-bit elements."), TS_VALUE(search->range),
               TS_NUMBER(128 / search->width));
}

typedef enum {
    HELD,
    RESERVED,
    INSIDE,
    AROUND,
    LOST,
} Obstacle;

static Obstacle obstacle_of(const TsZaTrial *trial)
{
    if (!trial->blocker)
        return LOST;
    if (trial->is_reserved)
        return RESERVED;
    if (trial->blocker_tile == trial->tile)
        return HELD;
    return ts_za_width(trial->blocker_tile) > ts_za_width(trial->tile) ? INSIDE : AROUND;
}

static const char *sentence_for(Obstacle obstacle, guint n_tiles)
{
    switch (obstacle) {
    case HELD:
        return g_dngettext(GETTEXT_PACKAGE, "{0} holds {1}.", "{0} hold {1}.", n_tiles);
    case RESERVED:
        return g_dngettext(GETTEXT_PACKAGE, "{0} would clash with the parked {1}.",
                           "{0} would clash with the parked {1}.", n_tiles);
    case INSIDE:
        return g_dngettext(GETTEXT_PACKAGE, "{0} lies inside {2}, which holds {1}.",
                           "{0} lie inside {2}, which holds {1}.", n_tiles);
    case AROUND:
        return g_dngettext(GETTEXT_PACKAGE, "{0} contains {2}, which holds {1}.",
                           "{0} contain {2}, which hold {1}.", n_tiles);
    case LOST:
        break;
    }
    return g_dngettext(GETTEXT_PACKAGE, "{0} is marked as used, though nothing holds it.",
                       "{0} are marked as used, though nothing holds them.", n_tiles);
}

/* A short list without repeats. */
typedef struct {
    TsRef items[TS_ZA_UNITS];
    guint length;
} Names;

static void add_name(Names *names, TsRef ref)
{
    if (!ts_ref_mentions(TS_LIST(names->items, names->length), ref))
        names->items[names->length++] = ref;
}

/* Says in one sentence what stops trial `first` and the like ones after it. Returns those. */
static guint32 say_like_trials(TsWords *words, const TsZaSearch *search, guint first, guint end)
{
    const TsZaTrial *model = &search->trials[first];
    Obstacle obstacle = obstacle_of(model);
    Names tiles = {0}, blockers = {0}, their_tiles = {0};
    guint32 covered = 0;
    for (guint id = first; id < end; id++) {
        const TsZaTrial *trial = &search->trials[id];
        if (trial->is_free || obstacle_of(trial) != obstacle ||
            (obstacle == INSIDE && trial->blocker != model->blocker))
            continue;
        covered |= 1U << id;
        add_name(&tiles, TS_REGISTER(trial->tile));
        if (trial->blocker) {
            add_name(&blockers, TS_VALUE(trial->blocker));
            add_name(&their_tiles, TS_REGISTER(trial->blocker_tile));
        }
    }
    TS_SAY(words, sentence_for(obstacle, tiles.length), TS_LIST(tiles.items, tiles.length),
           TS_LIST(blockers.items, blockers.length),
           TS_LIST(their_tiles.items, their_tiles.length));
    return covered;
}

static void say_blockers(TsWords *words, const TsZaSearch *search, guint first, guint end)
{
    Names others = {0};
    guint32 covered = 0;
    guint n_sentences = 0;
    for (guint id = first; id < end; id++) {
        const TsZaTrial *trial = &search->trials[id];
        if (trial->is_free || (covered >> id & 1))
            continue;
        if (n_sentences++ < MAX_SENTENCES || !trial->blocker)
            covered |= say_like_trials(words, search, id, end);
        else
            add_name(&others, TS_VALUE(trial->blocker));
    }
    if (others.length > 0)
        TS_SAY(words, _("Also in the way: {0}."), TS_LIST(others.items, others.length));
}

void ts_sme_say_search(TsWords *words, const TsZaSearch *search, TsSayFree say_free)
{
    say_need(words, search);
    say_blockers(words, search, 0, search->chosen ? ts_za_id(search->chosen) : search->n_trials);
    if (search->chosen)
        say_free(words, search, search->chosen);
}

void ts_sme_say_pressure(TsWords *words, const TsZaSearch *search, TsRef holders)
{
    guint n_free = TS_ZA_UNITS - (guint)__builtin_popcount(search->used);
    const char *sentence =
        n_free == 0 ? _("ZA is full with {0}: real pressure.")
        : n_free < search->width
            ? _("ZA holds {0}, with {1} of 16 units free where {2} are needed: real pressure.")
            : _("ZA holds {0}. That leaves {1} of 16 units free, enough but scattered: "
                "fragmentation.");
    TS_SAY(words, sentence, holders, TS_NUMBER(n_free), TS_NUMBER(search->width));
}

static const TsTag no_tile = {.id = "no-tile", .label = N_("None is free")};

void ts_sme_ask_tile(TsQuestion *question, const TsZaSearch *search, TsSayFree say_free)
{
    TS_SAY(question->prompt, _("Which tile does {0} take?"), TS_VALUE(search->range));
    for (guint id = 0; id < search->n_trials; id++) {
        const TsRegister *tile = search->trials[id].tile;
        TsChoice *choice =
            ts_question_add_choice(question, TS_REGISTER(tile), tile == search->chosen);
        if (search->trials[id].is_free)
            say_free(choice->reply, search, tile);
        else
            say_blockers(choice->reply, search, id, id + 1);
    }
    TsChoice *none = ts_question_add_choice(question, TS_TAG(&no_tile), !search->chosen);
    if (search->chosen)
        TS_SAY(none->reply, _("{0} is free."), TS_REGISTER(search->chosen));
    else
        say_blockers(none->reply, search, 0, search->n_trials);
}
