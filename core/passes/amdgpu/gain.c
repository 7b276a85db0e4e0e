/* The closing step: what the pass has gained in this function, and at what price. */
#include "core/passes/amdgpu/wording.h"

enum {
    REF_BEFORE,
    REF_AFTER,
    REF_CONVERSIONS
};

/* The lists are no references of the step, since the views would highlight all of them. */
typedef struct {
    TsRef packed; /* The vectors that now cross edges in packed form only. */
    TsRef split;  /* Those that still cross as they were, whether or not they have that form too. */
    const TsType *best; /* Of `packed`, the type that saves most. NULL if none saves anything. */
    guint best_split;   /* The registers that it took. */
} Gain;

static void say_balance(TsWords *words, const TsStep *step)
{
    const Gain *gain = step->data;
    gint64 saved = step->refs[REF_BEFORE].number - step->refs[REF_AFTER].number;
    gulong n = (gulong)ABS(saved);
    const char *sentence;
    if (saved == 0)
        sentence = _("The pass saves no register in this function.");
    else if (saved < 0)
        sentence = g_dngettext(
            GETTEXT_PACKAGE,
            "Summed over all edges, the pass costs {0} more register than it saves.",
            "Summed over all edges, the pass costs {0} more registers than it saves.", n);
    else if (gain->packed.length == 0)
        sentence = g_dngettext(GETTEXT_PACKAGE,
                               "Summed over all edges, the pass saves {0} of {1} register.",
                               "Summed over all edges, the pass saves {0} of {1} registers.",
                               (gulong)step->refs[REF_BEFORE].number);
    else
        sentence = g_dngettext(GETTEXT_PACKAGE,
                               "Summed over all edges, packing {2} saves {0} of {1} register.",
                               "Summed over all edges, packing {2} saves {0} of {1} registers.",
                               (gulong)step->refs[REF_BEFORE].number);
    TS_SAY(words, sentence, TS_NUMBER(ABS(saved)), step->refs[REF_BEFORE], gain->packed);
}

static void explain_gain(TsWords *words, const TsStep *step)
{
    const Gain *gain = step->data;
    say_balance(words, step);
    if (gain->best) {
        guint n = ts_packed_registers(gain->best);
        TS_SAY(words,
               g_dngettext(GETTEXT_PACKAGE, "Packed, a {0} takes {1} register instead of {2}.",
                           "Packed, a {0} takes {1} registers instead of {2}.", n),
               TS_CODE(gain->best->text), TS_NUMBER(n), TS_NUMBER(gain->best_split));
    }
    if (gain->split.length > 0)
        ts_amdgpu_say_split(words, gain->split);
    TsRef conversions = step->refs[REF_CONVERSIONS];
    if (conversions.number > 0)
        TS_SAY(words,
               g_dngettext(GETTEXT_PACKAGE, "Packing and unpacking take {0} new instruction.",
                           "Packing and unpacking take {0} new instructions.",
                           (gulong)conversions.number),
               conversions);
}

static const TsReason counted = {
    .id = "count",
    .line = 2,
    .flags = TS_STEP_KEY,
    .headline = N_("Registers on edges: {0} → {1}"),
    .explain = explain_gain,
};

static void consider_type(Gain *gain, TsProcessor processor, const TsType *type)
{
    gint64 most = gain->best ? gain->best_split - ts_packed_registers(gain->best) : 0;
    guint split = ts_split_registers(processor, type);
    if ((gint64)split - ts_packed_registers(type) > most) {
        gain->best = type;
        gain->best_split = split;
    }
}

void ts_amdgpu_state_gain(TsPacking *packing, gint64 before, gint64 after)
{
    TsRun *run = packing->run;
    Gain *gain = TS_NEW(run->arena, Gain, 1);
    g_autoptr(GPtrArray) packed = g_ptr_array_new();
    g_autoptr(GPtrArray) split = g_ptr_array_new();
    for (guint i = 0; i < packing->vectors->len; i++) {
        TsValue *vector = g_ptr_array_index(packing->vectors, i);
        const TsValue *packed_form = ts_packed_form(packing, vector);
        if (!(vector->op->flags & TS_OP_ERASED) && ts_crosses_an_edge(vector)) {
            g_ptr_array_add(split, vector);
        } else if (packed_form && ts_crosses_an_edge(packed_form)) {
            g_ptr_array_add(packed, vector);
            consider_type(gain, packing->processor, vector->type);
        }
    }
    gain->packed = ts_run_value_list(run, packed);
    gain->split = ts_run_value_list(run, split);
    TS_STEP_WITH(run, &counted, gain, TS_NUMBER(before), TS_NUMBER(after),
                 TS_NUMBER(packing->n_conversions));
}

void ts_amdgpu_recall_gain(TsWords *words, const TsStep *step)
{
    const TsStep *previous = ts_run_step(step->run, step->number - 1);
    if (previous->reason == &counted)
        say_balance(words, previous);
}
