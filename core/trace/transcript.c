#include "core/trace/transcript.h"

void ts_transcript_write_step(const TsTimeline *timeline, guint number, GString *out)
{
    g_autoptr(TsWords) headline = ts_step_headline(ts_timeline_step(timeline, number));
    g_autoptr(TsWords) explanation = ts_timeline_explanation(timeline, number);
    g_string_append_printf(out, "%4u  ", number);
    g_string_append(out, headline->text->str);
    g_string_append(out, explanation->text->len ? "\n      " : "");
    g_string_append(out, explanation->text->str);
    g_string_append_c(out, '\n');
}

void ts_transcript_write_totals(const TsRun *run, GString *out)
{
    for (guint i = 0; i < run->totals->len; i++) {
        g_autofree char *total = ts_total_describe(&g_array_index(run->totals, TsTotal, i));
        g_string_append(out, total);
        g_string_append(out, i + 1 < run->totals->len ? C_("between list items", ", ") : "\n");
    }
}

static void write_chapter(const TsTimeline *timeline, const TsChapter *chapter, GString *out,
                          const TsDrain *drain)
{
    const TsRun *run = chapter->run;
    if (run->pass && ts_timeline_step(timeline, chapter->first)->number == 0) {
        g_autofree char *rules = ts_run_describe_rules(run);
        g_string_append(out, chapter->first ? "\n" : "");
        g_string_append_printf(out, _("%s. Rules: %s\n"), _(run->pass->title), rules);
    }
    g_string_append(out, run->pass ? "\n" : "");
    g_string_append_printf(out,
                           chapter->phase->is_ours ? _("%s (Tilescope's own phase)\n") : "%s\n",
                           _(chapter->phase->title));
    for (guint number = chapter->first; number <= chapter->last; number++) {
        ts_transcript_write_step(timeline, number, out);
        ts_drain(drain, out);
    }

    if (run->totals->len &&
        ts_timeline_step(timeline, chapter->last)->number + 1 == run->steps->len) {
        g_string_append_c(out, '\n');
        ts_transcript_write_totals(run, out);
    }
}

void ts_transcript_write(const TsTimeline *timeline, GString *out, const TsDrain *drain)
{
    for (guint i = 0; i < timeline->chapters->len; i++)
        write_chapter(timeline, &g_array_index(timeline->chapters, TsChapter, i), out, drain);
}
