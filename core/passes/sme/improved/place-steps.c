/* The steps of place.c, and what the picture shows of each search. */
#include "core/passes/sme/improved/place.h"
#include "core/passes/sme/search.h"

const TsPhase ts_sme_phase_place = {
    .id = "place",
    .title = N_("Place ranges"),
    .short_title = N_("Place"),
    .pseudocode = N_("for each range, widest first:\n"
                     "  take the tightest free tile\n"
                     "  if there is none:\n"
                     "    shift others aside, or\n"
                     "    spill cheaper ones, or\n"
                     "    spill this one\n"
                     "retry the spilled ranges"),
    .lists = (const TsTag *const[]){&ts_scan_list_spilled, NULL},
    .is_ours = TRUE,
};

/* What a range sees */

/* Of a tile that is held at some point of the range. */
static TsMeeting first_meeting(const TsPlacer *placer, const TsRange *range, const TsRegister *tile)
{
    TsMeeting meeting = ts_meeting_start(range, tile);
    ts_timetable_next_meeting(placer->timetable, &meeting);
    return meeting;
}

static void show_holder(TsPlacer *placer, const TsRegister *tile, TsRef holder)
{
    TS_FACT_SET(placer->run, TS_SCAN_FACT_HOLDER, TS_REGISTER(tile), holder);
    placer->shown |= ts_tile_bit(tile);
}

void ts_sme_look_away(TsPlacer *placer)
{
    TS_FOR_EACH_TILE (tile, placer->shown)
        TS_FACT_CLEAR(placer->run, TS_SCAN_FACT_HOLDER, TS_REGISTER(tile));
    TS_FACT_CLEAR(placer->run, TS_SCAN_FACT_USED, TS_NOTHING);
    placer->shown = 0;
}

TsZaSearch *ts_sme_look_around(TsPlacer *placer, const TsRange *range)
{
    if (!placer->run->recording)
        return NULL;
    ts_sme_look_away(placer);
    TsZaSearch *search = ts_sme_search_new(placer->run, range, 0);
    TsTileSet in_the_way = ts_timetable_held_during(placer->timetable, range);
    TS_FOR_EACH_TILE (tile, in_the_way) {
        if (!(tile->units & ~search->used))
            continue;
        const TsRange *other = first_meeting(placer, range, tile).holder;
        search->used |= tile->units;
        show_holder(placer, tile, ts_range_ref(other));
        for (TsZaTrial *trial = search->trials; trial < search->trials + search->n_trials; trial++)
            if (trial->is_free && (trial->tile->units & tile->units))
                *trial = (TsZaTrial){trial->tile, FALSE, other->leader, tile, FALSE};
    }
    TS_FACT_SET(placer->run, TS_SCAN_FACT_USED, TS_NOTHING, TS_NUMBER(search->used));
    return search;
}

static TsRef place_of(const TsPlacer *placer, const TsRange *range)
{
    return TS_OP(ts_ranges_op_at(placer->ranges, range->start));
}

static TsCrowd crowd_at(const TsPlacer *placer, guint32 point, guint width)
{
    TsRef holders[TS_ZA_UNITS];
    guint n_holders = 0, n_units = width;
    TsTileSet held = ts_timetable_held_at(placer->timetable, point);
    TS_FOR_EACH_TILE (tile, held) {
        holders[n_holders++] = ts_range_ref(ts_timetable_holder(placer->timetable, tile, point));
        n_units += ts_za_width(tile);
    }
    return (TsCrowd){
        n_units > TS_ZA_UNITS ? ts_run_list(placer->run, holders, n_holders) : TS_NOTHING, point};
}

/* Looks where the range first meets each tile's contents. */
static TsCrowd find_crowd(const TsPlacer *placer, const TsRange *range)
{
    TsCrowd crowd = {TS_NOTHING, 0};
    TsTileSet in_the_way = ts_timetable_held_during(placer->timetable, range);
    TS_FOR_EACH_TILE (tile, in_the_way)
        if (crowd.holders.kind == TS_REF_NONE)
            crowd = crowd_at(placer, first_meeting(placer, range, tile).point, ts_sme_width(range));
    return crowd;
}

/* Taking a tile */

static const TsRegister *first_free(const TsZaSearch *search)
{
    const TsZaTrial *trial = search->trials;
    while (!trial->is_free)
        trial++;
    return trial->tile;
}

static void say_free(TsWords *words, const TsZaSearch *search, const TsRegister *tile)
{
    const TsRegister *chosen = search->chosen, *other = tile == chosen ? first_free(search) : tile;
    guint room = ts_sme_room_around(search->width, ts_za_id(other), search->used);
    const char *sentence =
        room > ts_sme_room_around(search->width, ts_za_id(chosen), search->used)
            ? _("{1} is free, but would break up {2}. {0} fills a gap and leaves that whole.")
            : _("{0} is the first free tile, and no other fits more tightly.");
    TS_SAY(words, sentence, TS_REGISTER(chosen), TS_REGISTER(other),
           TS_REGISTER(ts_za_tile(room, ts_za_id(other) % ts_za_count(room))));
}

static void explain_search(TsWords *words, const TsStep *step)
{
    ts_sme_say_search(words, step->data, say_free);
}

static void ask_tile(TsQuestion *question, const TsStep *step)
{
    ts_sme_ask_tile(question, step->data, say_free);
}

static const TsReason placed = {
    .id = "place",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} takes {1}"),
    .explain = explain_search,
    .ask = ask_tile,
};

static const TsReason none_free = {
    .id = "no-free-tile",
    .line = 3,
    .flags = TS_STEP_KEY,
    .headline = N_("No tile is free for {0}"),
    .explain = explain_search,
};

void ts_sme_say_placed(TsPlacer *placer, TsZaSearch *search, const TsRange *range)
{
    if (!search)
        return;
    search->chosen = range->reg;
    show_holder(placer, range->reg, ts_range_ref(range));
    TS_FACT_SET(placer->run, TS_SCAN_FACT_USED, TS_NOTHING,
                TS_NUMBER(search->used | range->reg->units));
    TS_STEP_WITH(placer->run, &placed, search, ts_range_ref(range), TS_REGISTER(range->reg),
                 place_of(placer, range));
}

void ts_sme_say_none_free(TsPlacer *placer, const TsZaSearch *search, const TsRange *range)
{
    if (!search)
        return;
    placer->crowd = find_crowd(placer, range);
    TS_STEP_WITH(placer->run, &none_free, search, ts_range_ref(range), place_of(placer, range));
}

/* Making room, or not */

enum {
    REF_RANGE,
    REF_COST,
    REF_TILE,
    REF_VICTIMS,
    REF_PRICE,
    REF_SHIFTED,
    REF_REFUGES,
    REF_PLACE,
    REF_CROWD, /* The ranges that hold ZA at a point with too few units left; or nothing. */
    REF_CROWDED_POINT,
};

static void say_holders(TsWords *words, const TsZaSearch *search)
{
    TsRef holders[TS_ZA_UNITS];
    guint n = 0;
    for (guint id = 0; id < search->n_trials; id++)
        if (!ts_ref_mentions(TS_LIST(holders, n), TS_VALUE(search->trials[id].blocker)))
            holders[n++] = TS_VALUE(search->trials[id].blocker);
    TS_SAY(words, _("Each tile is blocked at some point, by {0}."), TS_LIST(holders, n));
}

static void say_prices(TsWords *words, const TsStep *step)
{
    ts_words_say(words,
                 step->refs[REF_TILE].kind == TS_REF_NONE
                     ? _("Too many ranges are in the way to clear any of them.")
                     : _("In memory, {0} would cost {1}, counting a use 8 times for each loop "
                         "around it. The cheapest tile to clear, {2}, costs {4} for {3}."),
                 ts_step_refs(step));
}

static void explain_spill(TsWords *words, const TsStep *step)
{
    if (step->refs[REF_CROWD].kind == TS_REF_NONE)
        say_holders(words, step->data);
    else
        TS_SAY(words, _("At point {1}, ZA is too full with {0}: real pressure."),
               step->refs[REF_CROWD], step->refs[REF_CROWDED_POINT]);
    say_prices(words, step);
    if (step->refs[REF_SHIFTED].length > 0 && ts_za_search_of(step)->victim != step->refs->value)
        ts_words_say(words, _("There is room for {5} in {6}."), ts_step_refs(step));
}

static void ask_victim(TsQuestion *question, const TsStep *step)
{
    gboolean goes_itself = ts_za_search_of(step)->victim == step->refs[REF_RANGE].value;
    TS_SAY(question->prompt, _("No tile is free for {0}. Which range spills?"),
           step->refs[REF_RANGE]);
    say_prices(ts_question_add_choice(question, step->refs[REF_RANGE], goes_itself)->reply, step);
    TsRef victims = step->refs[REF_VICTIMS];
    for (guint i = 0; i < victims.length; i++)
        say_prices(ts_question_add_choice(question, victims.items[i], !goes_itself)->reply, step);
}

static const TsReason shifted = {
    .id = "shift",
    .line = 4,
    .flags = TS_STEP_KEY,
    .headline = N_("Shift {5} to {6}"),
    .explanation = N_("That frees {2} for {0}, so ZA was only fragmented. Nothing moves at run "
                      "time: a shifted range has its new tile for its whole life."),
};

static const TsReason evicted = {
    .id = "evict",
    .line = 5,
    .flags = TS_STEP_KEY | TS_STEP_SPILL,
    .headline = N_("Spill {3} to make room for {0}"),
    .explain = explain_spill,
    .ask = ask_victim,
};

static const TsReason spilled = {
    .id = "spill-cheapest",
    .line = 6,
    .flags = TS_STEP_KEY | TS_STEP_SPILL,
    .headline = N_("Spill {0}, which is cheapest"),
    .explain = explain_spill,
    .ask = ask_victim,
};

static void take_step(TsPlacer *placer, const TsReason *reason, const TsZaSearch *search,
                      const TsRange *range, const TsClearance *clearance)
{
    TsRun *run = placer->run;
    TsRef victims[TS_SME_MAX_BLOCKERS], others[TS_SME_MAX_BLOCKERS], refuges[TS_SME_MAX_BLOCKERS];
    guint n_victims = 0, n_others = 0;
    for (guint i = 0; i < clearance->n_blockers; i++) {
        TsRef blocker = ts_range_ref(clearance->blockers[i].range);
        if (clearance->blockers[i].refuge) {
            refuges[n_others] = TS_REGISTER(clearance->blockers[i].refuge);
            others[n_others++] = blocker;
        } else {
            victims[n_victims++] = blocker;
        }
    }
    TS_STEP_WITH(run, reason, search, ts_range_ref(range), TS_NUMBER(placer->costs[range->index]),
                 clearance->tile ? TS_REGISTER(clearance->tile) : TS_NOTHING,
                 ts_run_list(run, victims, n_victims), TS_NUMBER(clearance->price),
                 ts_run_list(run, others, n_others), ts_run_list(run, refuges, n_others),
                 place_of(placer, range), placer->crowd.holders, TS_NUMBER(placer->crowd.point));
}

void ts_sme_say_cleared(TsPlacer *placer, TsZaSearch *search, const TsRange *range,
                        const TsClearance *clearance)
{
    if (!search)
        return;
    for (guint i = 0; i < clearance->n_blockers && !search->victim; i++)
        if (!clearance->blockers[i].refuge)
            search->victim = clearance->blockers[i].range->leader;
    ts_sme_look_around(placer, range);
    take_step(placer, search->victim ? &evicted : &shifted, search->victim ? search : NULL, range,
              clearance);
}

void ts_sme_say_spilled(TsPlacer *placer, TsZaSearch *search, const TsRange *range,
                        const TsClearance *best)
{
    if (!search)
        return;
    search->victim = range->leader;
    take_step(placer, &spilled, search, range, best);
}
