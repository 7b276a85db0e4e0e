#include "app/draw/pictures/za/state.h"

#include "core/formats/mlir/mlir.h"
#include "core/passes/sme/check.h"

/* A step may list thousands of values; the first few will do. */
#define MAX_MENTIONS 16

static TsZaCell *cell_of(TsZaState *state, const TsRegister *tile)
{
    return &state->cells[tile - ts_za_tiles];
}

static void add_sum(TsZaState *state, TsZaSum sum)
{
    if (state->n_sums < G_N_ELEMENTS(state->sums))
        state->sums[state->n_sums++] = sum;
}

static void add_tile_sum(TsZaState *state, char sign, const TsRegister *tile, const TsValue *value)
{
    add_sum(state, (TsZaSum){tile->name, sign, tile->units, value, TS_TONE_PLAIN});
}

static void add_used_sum(TsZaState *state, const char *label, char sign, guint32 units)
{
    add_sum(state, (TsZaSum){.label = label, .sign = sign, .units = units});
}

static void add_overlap_sum(TsZaState *state, guint32 units, TsTone tone)
{
    add_sum(state, (TsZaSum){_("shared"), '=', units, NULL, tone});
}

const TsValue *ts_za_state_owner(const TsZaState *state, guint unit)
{
    const TsValue *owner = NULL;
    for (guint i = 0; i < TS_ZA_TILES; i++) {
        const TsZaCell *cell = &state->cells[i];
        if (!(ts_za_tiles[i].units >> unit & 1))
            continue;
        if (cell->holder)
            return cell->holder;
        if (cell->is_reserved || (cell->former && !owner))
            owner = cell->is_reserved ? cell->parked : cell->former;
    }
    return owner;
}

/* While tiles are being chosen */

static const TsValue *value_or_null(TsRef ref)
{
    return ref.kind == TS_REF_VALUE ? ref.value : NULL;
}

static void read_holders(TsZaState *state, const TsStep *step)
{
    const TsFacts *facts = step->run->facts;
    for (guint i = 0; i < TS_ZA_TILES; i++) {
        TsZaCell *cell = &state->cells[i];
        TsRef tile = TS_REGISTER(&ts_za_tiles[i]), holders[2] = {0}, parked = TS_NOTHING;
        ts_facts_at(facts, TS_SCAN_FACT_HOLDER, tile, step->number, holders, 2);
        ts_facts_at(facts, TS_SCAN_FACT_PARKED, tile, step->number, &parked, 1);
        TsRef reserver = ts_fact_at(facts, TS_SCAN_FACT_RESERVER, tile, step->number);
        cell->holder = value_or_null(holders[0]);
        TsRef former = TS_NOTHING;
        ts_facts_at(facts, TS_SCAN_FACT_HOLDER, tile, MAX(step->number, 1) - 1, &former, 1);
        cell->former = value_or_null(former);
        /* The improved rules list all that overlap one range, which need not overlap each other. */
        cell->rival = ts_run_is_improved(step->run) ? NULL : value_or_null(holders[1]);
        cell->is_faulty = cell->rival != NULL;
        cell->is_reserved = reserver.kind == TS_REF_VALUE;
        cell->parked = value_or_null(cell->is_reserved ? reserver : parked);
        if (cell->holder || cell->is_reserved)
            state->blocked |= ts_za_tiles[i].units;
    }
}

static const TsZaTrial *nearest_miss(const TsZaSearch *search)
{
    const TsZaTrial *best = search->trials;
    for (guint i = 1; i < search->n_trials; i++)
        if (__builtin_popcount(search->trials[i].tile->units & search->used) <
            __builtin_popcount(best->tile->units & search->used))
            best = &search->trials[i];
    return best;
}

static void read_search(TsZaState *state, const TsZaSearch *search)
{
    const TsRegister *chosen = search->chosen;
    for (guint i = 0; i < search->n_trials; i++) {
        if (chosen && search->trials[i].tile == chosen)
            break;
        cell_of(state, search->trials[i].tile)->is_refused = !search->trials[i].is_free;
    }
    add_used_sum(state, _("in use"), 0, search->used);
    if (chosen) {
        cell_of(state, chosen)->is_focus = TRUE;
        if (!cell_of(state, chosen)->holder)
            cell_of(state, chosen)->holder = search->range;
        state->blocked |= chosen->units;
        add_tile_sum(state, '|', chosen, search->range);
        add_used_sum(state, _("after"), '=', search->used | chosen->units);
        TS_SAY(state->caption,
               cell_of(state, chosen)->rival ? _("The mask showed {0} as free, but it holds {1}.")
                                             : _("{0} shares no unit with the tiles in use."),
               TS_REGISTER(chosen), TS_VALUE(cell_of(state, chosen)->holder));
        return;
    }
    const TsRegister *miss = nearest_miss(search)->tile;
    guint n_idle = TS_ZA_UNITS - __builtin_popcount(search->used);
    state->seeker = search->range;
    add_tile_sum(state, '&', miss, search->range);
    add_overlap_sum(state, miss->units & search->used, TS_TONE_BAD);
    if (n_idle >= search->width)
        TS_SAY(state->caption, _("Enough units are idle ({0}), but they make no whole tile."),
               TS_NUMBER(n_idle));
    else
        TS_SAY(state->caption, _("Units needed: {0}. Units idle: {1}."), TS_NUMBER(search->width),
               TS_NUMBER(n_idle));
}

static void read_change(TsZaState *state, guint32 before, guint32 after, gboolean flips)
{
    guint32 changed = before ^ after;
    add_used_sum(state, changed ? _("before") : _("in use"), 0, before);
    if (changed) {
        gboolean only_sets = (changed & before) == 0;
        add_sum(state, (TsZaSum){only_sets ? _("taken")
                                 : flips   ? _("flipped")
                                           : _("released"),
                                 only_sets ? '|' : '^', changed, NULL, TS_TONE_ACCENT});
        add_used_sum(state, _("after"), '=', after);
    }
}

/* Says what the outlines mean, if there are any. */
static void tell_of_scan(TsZaState *state, guint32 used)
{
    const TsZaCell *outlined = NULL;
    for (const TsZaCell *cell = state->cells; cell < state->cells + TS_ZA_TILES; cell++)
        if (cell->parked && (!outlined || (cell->is_reserved && !outlined->is_reserved)))
            outlined = cell;
    TS_SAY(state->caption, _("Units in use: {0} of 16."), TS_NUMBER(__builtin_popcount(used)));
    if (outlined)
        TS_SAY(state->caption,
               outlined->is_reserved ? _("Dashed: reserved for {0}.") : _("Dotted: {0} is parked."),
               TS_VALUE(outlined->parked));
}

static void tell_of_untruth(TsZaState *state, guint32 used)
{
    state->untrue = state->blocked ^ used;
    if (!state->untrue)
        return;
    g_string_truncate(state->caption->text, 0);
    g_array_set_size(state->caption->marks, 0);
    TS_SAY(state->caption,
           state->untrue & used ? _("The mask is wrong: nobody holds the units {0}.")
                                : _("The mask is wrong: the units {0} are not free."),
           TS_MASK(ts_za_mask(state->untrue & used ? state->untrue & used : state->untrue)));
    state->blocked = used;
}

/* At other steps */

static void mention_value(TsZaState *state, const TsStep *step, const TsValue *value)
{
    if (!ts_mlir_is_tile(value))
        return;
    const TsFacts *facts = step->run->facts;
    const TsValue *range = ts_facts_range_of(facts, value, step->number);
    TsRef place = ts_fact_at(facts, TS_FACT_REGISTER, TS_VALUE(range), step->number);
    if (place.kind == TS_REF_REGISTER && !cell_of(state, place.reg)->holder) {
        cell_of(state, place.reg)->holder = value;
        state->blocked |= place.reg->units;
        add_tile_sum(state, 0, place.reg, value);
    }
    if (state->caption->text->len > 0)
        return;
    if (place.kind != TS_REF_NONE) {
        TS_SAY(state->caption, _("{0} is in {1}."), TS_VALUE(value), place);
        return;
    }
    state->seeker = value;
    TS_SAY(state->caption, _("{0} needs one tile of the marked row."), TS_VALUE(value));
}

static void mention(TsZaState *state, const TsStep *step, TsRef ref)
{
    const TsOp *op = ref.kind == TS_REF_OP      ? ref.op
                     : ref.kind == TS_REF_BLOCK ? ref.block->label
                                                : NULL;
    if (ref.kind == TS_REF_VALUE)
        mention_value(state, step, ref.value);
    for (guint i = 0; op && i < MIN(op->n_results, MAX_MENTIONS); i++)
        mention_value(state, step, &op->results[i]);
    for (guint i = 0; op && i < MIN(op->n_operands, MAX_MENTIONS); i++)
        mention_value(
            state, step,
            ts_history_operand(step->run->function->history, &ts_operands(op)[i], step->number));
}

static void read_mentions(TsZaState *state, const TsStep *step)
{
    for (guint i = 0; i < step->n_refs; i++) {
        TsRef ref = step->refs[i];
        mention(state, step, ref);
        for (guint j = 0; ref.kind == TS_REF_LIST && j < MIN(ref.length, MAX_MENTIONS); j++)
            mention(state, step, ref.items[j]);
    }
    guint width = state->seeker && state->n_sums == 0 ? state->seeker->type->lanes : 0;
    for (guint id = 0; width && id < ts_za_count(width); id++)
        add_tile_sum(state, 0, ts_za_tile(width, id), state->seeker);
}

static const TsRegister *mark_clash(TsZaState *state, const TsValue *value, guint lanes, gint id)
{
    if (!lanes)
        return NULL;
    const TsRegister *tile = ts_za_tile(lanes, id);
    TsZaCell *cell = cell_of(state, tile);
    *(cell->holder ? &cell->rival : &cell->holder) = value;
    cell->is_faulty = TRUE;
    add_tile_sum(state, state->n_sums ? '&' : 0, tile, value);
    return tile;
}

static void read_clash(TsZaState *state, const TsSmeClash *clash)
{
    const TsRegister *wanted =
        mark_clash(state, clash->wanted.value, clash->wanted.lanes, clash->wanted.id);
    const TsRegister *other =
        mark_clash(state, clash->other.value, clash->other.lanes, clash->other.id);
    guint32 shared = wanted && other ? wanted->units & other->units : 0;
    if (wanted && other)
        add_overlap_sum(state, shared, TS_TONE_BAD);
    TS_SAY(state->caption,
           shared ? _("Writing {1} destroys {0}.") : _("{0} is not read from where {1} is."),
           TS_VALUE(clash->wanted.value), TS_VALUE(clash->other.value));
}

/* When the step is about no tile: those used so far, or else how to read the picture. */
static void read_summary(TsZaState *state, const TsStep *step)
{
    guint32 ever_used = 0;
    for (guint i = 0; i < TS_ZA_TILES; i++) {
        TsFactSlice held =
            ts_facts_of_owner(step->run->facts, TS_SCAN_FACT_HOLDER, TS_REGISTER(&ts_za_tiles[i]));
        state->cells[i].was_used = held.length > 0 && held.items->lifetime.begin <= step->number;
        ever_used |= state->cells[i].was_used ? ts_za_tiles[i].units : 0;
    }
    if (ever_used) {
        add_sum(state, (TsZaSum){_("used"), 0, ever_used, NULL, TS_TONE_ACCENT});
        TS_SAY(state->caption, _("The tinted tiles are used at some time."));
        return;
    }
    const TsRegister *half = ts_za_tile(8, 0), *quarter = ts_za_tile(4, 2);
    add_tile_sum(state, 0, half, NULL);
    add_tile_sum(state, '&', quarter, NULL);
    add_overlap_sum(state, half->units & quarter->units, TS_TONE_ACCENT);
    TS_SAY(state->caption, _("A tile overlaps those above and below it."));
}

void ts_za_state_read(TsZaState *state, const TsStep *step, const TsQuestion *question)
{
    const TsFacts *facts = step->run->facts;
    const TsZaSearch *search = question ? NULL : ts_za_search_of(step);
    const TsValue *evicted =
        search && !search->chosen && search->victim != search->range ? search->victim : NULL;
    TsRef used = ts_fact_at(facts, TS_SCAN_FACT_USED, TS_NOTHING, step->number);
    read_holders(state, step);

    if (ts_sme_clash(step)) {
        read_clash(state, ts_sme_clash(step));
    } else if (search && !evicted) {
        read_search(state, search);
    } else if (used.kind != TS_REF_NONE) {
        TsRef before =
            question ? used : ts_fact_at(facts, TS_SCAN_FACT_USED, TS_NOTHING, step->number - 1);
        read_change(state, before.kind == TS_REF_NONE ? 0 : before.number, used.number,
                    !ts_run_is_improved(step->run));
        if (evicted)
            TS_SAY(state->caption, _("{0} leaves ZA to make room for {1}."), TS_VALUE(evicted),
                   TS_VALUE(search->range));
        else
            tell_of_scan(state, used.number);
        state->seeker = evicted ? search->range : NULL;
    } else if (state->blocked) {
        read_change(state, state->blocked, state->blocked, FALSE);
        tell_of_scan(state, state->blocked);
    } else {
        read_mentions(state, step);
    }
    if (used.kind != TS_REF_NONE && !ts_run_is_improved(step->run))
        tell_of_untruth(state, used.number);
    if (state->caption->text->len == 0)
        read_summary(state, step);
}
