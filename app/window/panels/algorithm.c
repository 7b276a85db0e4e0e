#include "app/window/panels/algorithm.h"

#include "app/window/widgets/drawing.h"
#include "app/window/widgets/rows.h"

#define MAX_MEMBERS_SHOWN 12

struct _TsAlgorithm {
    TsFollower parent_instance;
    GtkLabel *title;
    GtkWidget *state;
    TsRows *code, *lists;
    GStrv lines;
};

G_DEFINE_FINAL_TYPE(TsAlgorithm, ts_algorithm, TS_TYPE_FOLLOWER)

static GStrv split_pseudocode(const TsPhase *phase)
{
    gboolean has_code = phase->pseudocode && *phase->pseudocode;
    g_autofree char *code = g_strdup(has_code ? _(phase->pseudocode) : "");
    return g_strsplit(g_strchomp(code), "\n", -1);
}

static guint count_lists(const TsPhase *phase)
{
    guint count = 0;
    while (phase->lists && phase->lists[count])
        count++;
    return count;
}

static void describe_line(gpointer data, guint index, TsRow *row)
{
    row->words = ts_plain_words(TS_ALGORITHM(data)->lines[index]);
}

/* The list's name, padded to the longest of its phase. */
static TsWords *word_list_name(const TsStep *step, const TsTag *list)
{
    guint widest = 0;
    for (const TsTag *const *other = step->phase->lists; *other; other++)
        widest = MAX(widest, ts_count_cells(ts_text(_((*other)->label))));
    TsWords *words = ts_words_new(step->run->function->module->source);
    ts_words_add_text(words, ts_text(_(list->label)));
    for (guint cells = ts_count_cells(ts_text(_(list->label))); cells <= widest; cells++)
        ts_words_add_text(words, ts_text(" "));
    return words;
}

static void describe_list(gpointer data, guint index, TsRow *row)
{
    const TsStep *step = ts_player_get_step(ts_follower_get_player(data));
    const TsTag *list = step->phase->lists[index];
    TsRef members[MAX_MEMBERS_SHOWN];
    guint count = ts_facts_at(step->run->facts, TS_FACT_MEMBER, TS_TAG(list), step->number, members,
                              MAX_MEMBERS_SHOWN);
    row->words = word_list_name(step, list);
    if (count == 0 || count > 3) {
        g_autofree char *summary = count ? g_strdup_printf(" (%u)", count) : g_strdup(" –");
        ts_words_add_text(row->words, ts_text(summary));
    }
    for (guint i = 0; i < MIN(count, MAX_MEMBERS_SHOWN); i++) {
        ts_words_add_text(row->words, ts_text(" "));
        ts_words_add_ref(row->words, members[i]);
    }
    if (count > MAX_MEMBERS_SHOWN)
        ts_words_add_text(row->words, ts_text(" …"));
}

static void reserve_room(TsAlgorithm *self, const TsTimeline *timeline)
{
    guint n_lines = 0, n_lists = 0;
    for (guint i = 0; i < timeline->chapters->len; i++) {
        const TsPhase *phase = ts_chapter(timeline, i)->phase;
        g_auto(GStrv) lines = split_pseudocode(phase);
        n_lines = MAX(n_lines, g_strv_length(lines));
        n_lists = MAX(n_lists, count_lists(phase));
    }
    ts_rows_reserve(self->code, n_lines);
    ts_rows_reserve(self->lists, n_lists);
    gtk_widget_set_visible(self->state, n_lists > 0);
}

static void ts_algorithm_changed(TsFollower *follower, const TsPlayerState *state,
                                 TsChanges changes)
{
    TsAlgorithm *self = TS_ALGORITHM(follower);
    gtk_widget_set_visible(GTK_WIDGET(self), state->timeline != NULL);
    if (!state->timeline) {
        ts_rows_update(self->code, 0, TS_NO_ROW);
        ts_rows_update(self->lists, 0, TS_NO_ROW);
        return;
    }
    if (changes & TS_CHANGED_STORYBOARD)
        reserve_room(self, state->timeline);
    if (!(changes & TS_CHANGED_STEP))
        return;

    const TsStep *step = ts_timeline_step(state->timeline, state->step);
    const char *title = step->phase->is_ours ? _("Algorithm (ours, not LLVM’s)") : _("Algorithm");
    if (!g_str_equal(title, gtk_label_get_text(self->title)))
        gtk_label_set_text(self->title, title);
    g_strfreev(self->lines);
    self->lines = split_pseudocode(step->phase);
    gtk_widget_set_opacity(GTK_WIDGET(self->title), *self->lines != NULL);
    ts_rows_update(self->code, g_strv_length(self->lines),
                   step->reason->line ? step->reason->line - 1 : TS_NO_ROW);
    ts_rows_update(self->lists, count_lists(step->phase), TS_NO_ROW);
    gtk_widget_set_opacity(self->state, count_lists(step->phase) > 0);
}

static void ts_algorithm_finalize(GObject *object)
{
    g_strfreev(TS_ALGORITHM(object)->lines);
    G_OBJECT_CLASS(ts_algorithm_parent_class)->finalize(object);
}

static void ts_algorithm_class_init(TsAlgorithmClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = ts_algorithm_finalize;
    TS_FOLLOWER_CLASS(class)->changed = ts_algorithm_changed;
    g_type_ensure(TS_TYPE_ROWS);
    ts_follower_class_set_template(class, "algorithm", TS_UI_RESOURCE("panels/algorithm.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsAlgorithm, title);
    gtk_widget_class_bind_template_child(widget_class, TsAlgorithm, state);
    gtk_widget_class_bind_template_child(widget_class, TsAlgorithm, code);
    gtk_widget_class_bind_template_child(widget_class, TsAlgorithm, lists);
}

static void ts_algorithm_init(TsAlgorithm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ts_rows_set_source(self->code, describe_line, self);
    ts_rows_set_source(self->lists, describe_list, self);
}
