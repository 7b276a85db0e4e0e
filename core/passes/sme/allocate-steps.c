#include "core/passes/sme/allocate-steps.h"
#include "core/passes/sme/search.h"

/* A step names at most this many of the ranges that hold or have reserved tiles. */
#define MAX_CANDIDATES TS_ZA_UNITS

const TsPhase ts_sme_phase_allocate = {
    .id = "allocate",
    .title = N_("Allocate"),
    .short_title = N_("Allocate"),
    .pseudocode = ts_scan_pseudocode,
    .lists = ts_scan_lists,
};

/* Taking a tile */

static void say_free(TsWords *words, const TsZaSearch *search, const TsRegister *tile)
{
    const char *sentence = tile != search->chosen ? _("{0} is free too, but LLVM takes the lowest.")
                           : search->used
                               ? _("{0} is the first whose mask, {1}, misses {2}.")
                               : _("Nothing is in use, so it takes the first: {0}, mask {1}.");
    TS_SAY(words, sentence, TS_REGISTER(tile), TS_MASK(ts_za_mask(tile->units)),
           TS_MASK(ts_za_mask(search->used)));
}

static void explain_search(TsWords *words, const TsStep *step)
{
    ts_sme_say_search(words, step->data, say_free);
}

static void ask_tile(TsQuestion *question, const TsStep *step)
{
    ts_sme_ask_tile(question, step->data, say_free);
}

static const TsReason take_tile = {
    .id = "take-tile",
    .line = TS_SCAN_LINE_TAKE,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} takes {1}"),
    .explain = explain_search,
    .ask = ask_tile,
};

static const TsReason no_free_tile = {
    .id = "no-free-tile",
    .line = TS_SCAN_LINE_NONE_FREE,
    .flags = TS_STEP_KEY,
    .headline = N_("No tile is free for {0}"),
    .explain = explain_search,
    .ask = ask_tile,
};

static TsZaSearch *record_search(const TsScan *scan)
{
    if (!scan->run->recording)
        return NULL;
    TsZaSearch *search = ts_sme_search_new(scan->run, scan->current, scan->used);
    for (TsZaTrial *trial = search->trials; trial < search->trials + search->n_trials; trial++) {
        const TsRange *blocker = trial->is_free ? NULL : ts_scan_blocker(scan, trial->tile);
        if (blocker) {
            trial->blocker = blocker->leader;
            trial->blocker_tile = blocker->reg;
            trial->is_reserved = !g_ptr_array_find(scan->active, blocker, NULL);
        }
    }
    return search;
}

static TsRef current_place(const TsScan *scan)
{
    return TS_OP(ts_ranges_op_at(scan->ranges, scan->current->start));
}

void ts_sme_take(TsScan *scan, const TsRegister *tile)
{
    TsZaSearch *search = record_search(scan);
    if (search)
        search->chosen = tile;
    ts_scan_take(scan, tile);
    TS_STEP_WITH(scan->run, &take_tile, search, ts_range_ref(scan->current), TS_REGISTER(tile),
                 current_place(scan));
}

void ts_sme_report_none_free(TsScan *scan)
{
    TS_STEP_WITH(scan->run, &no_free_tile, record_search(scan), ts_range_ref(scan->current),
                 current_place(scan));
}

/* Spilling */

enum {
    REF_VICTIM,
    REF_SLOT,
    REF_NEWCOMER,
    REF_VICTIM_END,
    REF_RIVAL,
    REF_RIVAL_END,
    REF_CANDIDATES,
    REF_ENDS, /* Of the candidates. */
    REF_NEWCOMER_END,
    REF_PLACE,
    REF_LOST, /* A mask of the units that are marked as used without a holder. */
};

static void explain_spill(TsWords *words, const TsStep *step);
static void ask_victim(TsQuestion *question, const TsStep *step);

#define SPILL(id)                                                                                  \
    {                                                                                              \
        id, TS_SCAN_LINE_SPILL, TS_STEP_KEY | TS_STEP_SPILL, N_("Spill {0} to {1}"), NULL,         \
            explain_spill, ask_victim                                                              \
    }

static const TsReason spills[] = {
    [TS_VICTIM_CHEAP] = SPILL("spill-cheap"),
    [TS_VICTIM_GREATEST] = SPILL("spill-longest"),
    [TS_VICTIM_NEWCOMER] = SPILL("spill-new"),
    [TS_VICTIM_NO_USE] = SPILL("spill-no-candidate"),
    [TS_VICTIM_NO_RELEASE] = SPILL("spill-no-liveness"),
};

static TsVictimCause cause_of(const TsStep *step)
{
    return (TsVictimCause)(step->reason - spills);
}

static const char *why_victim(const TsStep *step)
{
    const TsRef *refs = step->refs;
    switch (cause_of(step)) {
    case TS_VICTIM_CHEAP:
        return _("{0} is a lone constant, which LLVM spills first because it can be made again.");
    case TS_VICTIM_GREATEST:
        return _("LLVM spills a range that is wide enough and ends late: {0} lasts until {3}, and "
                 "{2} until {8}.");
    case TS_VICTIM_NEWCOMER:
        if (refs[REF_RIVAL].value->type->lanes < refs[REF_VICTIM].value->type->lanes)
            return _("LLVM's best victim, {4}, is too narrow to make room, and it never spills "
                     "two. So {0} goes itself.");
        return _("LLVM's best victim, {4}, ends at {5}. {0} lasts longer, until {3}, so it goes "
                 "itself.");
    case TS_VICTIM_NO_USE:
        return _("No spill of another range would free a tile, so {0} goes itself.");
    case TS_VICTIM_NO_RELEASE:
        break;
    }
    return _("Without liveness no tile is ever released, even after its last use.");
}

static void explain_spill(TsWords *words, const TsStep *step)
{
    if (step->refs[REF_LOST].number)
        TS_SAY(words, _("The bits {0} are marked as used, though no range holds them."),
               step->refs[REF_LOST]);
    else if (cause_of(step) == TS_VICTIM_NO_RELEASE)
        TS_SAY(words, _("ZA has been handed out to {0}."), step->refs[REF_CANDIDATES]);
    else
        ts_sme_say_pressure(words, step->data, step->refs[REF_CANDIDATES]);
    ts_words_say(words, why_victim(step), ts_step_refs(step));
}

static void offer_victim(TsQuestion *question, const TsStep *step, TsRef range, TsRef end)
{
    const TsZaSearch *search = step->data;
    TsChoice *choice = ts_question_add_choice(question, range, range.value == search->victim);
    if (range.value->type->lanes < search->width)
        TS_SAY(choice->reply, _("{0} is too narrow to make room."), range);
    else if (!choice->is_right)
        TS_SAY(choice->reply, _("{0} ends at {1}."), range, end);
    ts_words_say(choice->reply, why_victim(step), ts_step_refs(step));
}

static void ask_victim(TsQuestion *question, const TsStep *step)
{
    TsRef candidates = step->refs[REF_CANDIDATES];
    TS_SAY(question->prompt, _("No tile is free for {0}. Which range spills?"),
           step->refs[REF_NEWCOMER]);
    for (guint i = 0; i < candidates.length; i++)
        offer_victim(question, step, candidates.items[i], step->refs[REF_ENDS].items[i]);
    offer_victim(question, step, step->refs[REF_NEWCOMER], step->refs[REF_NEWCOMER_END]);
}

typedef struct {
    TsRef leaders[MAX_CANDIDATES + 1], ends[MAX_CANDIDATES + 1];
    guint length;
    guint32 units;
} Candidates;

static void list_candidates(const TsScan *scan, const TsRange *victim, Candidates *list)
{
    const TsRange *range;
    for (guint i = 0; (range = ts_scan_candidate(scan, i)); i++) {
        list->units |= range->reg->units;
        if (list->length < MAX_CANDIDATES || range == victim) {
            list->leaders[list->length] = ts_range_ref(range);
            list->ends[list->length++] = TS_NUMBER(range->end);
        }
    }
}

void ts_sme_spill(TsScan *scan, TsVictim victim)
{
    TsRun *run = scan->run;
    TsZaSearch *search = record_search(scan);
    if (!search) {
        ts_scan_spill(scan, victim.range);
        return;
    }
    Candidates list = {0};
    list_candidates(scan, victim.range, &list);
    search->victim = victim.range->leader;
    ts_scan_spill(scan, victim.range);
    TS_STEP_WITH(run, &spills[victim.cause], search, ts_range_ref(victim.range),
                 TS_SLOT(victim.range->slot), ts_range_ref(scan->current),
                 TS_NUMBER(victim.range->end),
                 victim.rival ? ts_range_ref(victim.rival) : TS_NOTHING,
                 TS_NUMBER(victim.rival ? victim.rival->end : 0),
                 ts_run_list(run, list.leaders, list.length),
                 ts_run_list(run, list.ends, list.length), TS_NUMBER(scan->current->end),
                 current_place(scan), TS_MASK(ts_za_mask(search->used & ~list.units)));
}
