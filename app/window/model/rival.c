#include "app/window/model/rival.h"

#include "app/window/menus.h"

static gboolean is_edited(const TsLoaded *subject, const TsSource *original)
{
    return !ts_text_equal(subject->source->text, original->text);
}

char *ts_rival_suggest(const TsLoaded *subject, const TsSource *original)
{
    const TsTimeline *timeline = subject->storyboard->timeline;
    const TsPass *pass = timeline->runs[0]->pass;
    TsRules rules = timeline->options.rules;
    if (is_edited(subject, original))
        return g_strdup(TS_RIVAL_ORIGINAL);
    if (rules == TS_RULES_IMPROVED)
        return g_strconcat("rules:", ts_rules_id(TS_RULES_LLVM22), NULL);
    for (guint i = 0; pass && pass->switches && pass->switches[i]; i++)
        if (!ts_options_is_on(&timeline->options, pass->switches[i]))
            return g_strconcat("switch:", pass->switches[i]->id, NULL);
    return g_strconcat("rules:", ts_rules_id(TS_RULES_IMPROVED), NULL);
}

TsOptions ts_rival_options(const TsLoaded *subject, const char *id)
{
    TsOptions options = subject->storyboard->timeline->options;
    const char *colon = strchr(id, ':');
    const char *name = colon ? colon + 1 : "";
    if (g_str_has_prefix(id, "rules:")) {
        ts_rules_parse(name, &options.rules);
        memset(options.off, 0, sizeof options.off);
    } else if (g_str_has_prefix(id, "switch:") && ts_switch_find(name)) {
        const TsSwitch *which = ts_switch_find(name);
        ts_options_set(&options, which, !ts_options_is_on(&options, which));
        /* What the switch does is the point, even if that is wrong code. */
        options.rules = TS_RULES_LLVM22;
    } else if (g_str_has_prefix(id, "pass:")) {
        options.pass = ts_pass_find(name);
    } else if (g_str_has_prefix(id, "cpu:")) {
        g_strlcpy(options.cpu, name, sizeof options.cpu);
    }
    return options;
}

static void add_rival(GMenu *menu, const char *label, const char *action, const char *kind,
                      const char *name)
{
    g_autofree char *id = g_strconcat(kind, ":", name, NULL);
    ts_menu_add_choice(menu, label, action, id);
}

static void add_switches(GMenu *menu, const TsPass *pass, const TsOptions *options,
                         const char *action)
{
    for (guint i = 0; pass->switches && pass->switches[i]; i++) {
        const TsSwitch *which = pass->switches[i];
        g_autofree char *label = ts_options_is_on(options, which)
                                     ? g_strdup_printf(_("Off: %s"), _(which->title))
                                     : g_strdup_printf(_("On: %s"), _(which->title));
        add_rival(menu, label, action, "switch", which->id);
    }
}

GMenuModel *ts_rivals_menu(const TsLoaded *subject, const TsSource *original, const char *action)
{
    const TsTimeline *timeline = subject->storyboard->timeline;
    const TsPass *pass = timeline->runs[0]->pass;
    GMenu *menu = g_menu_new();
    if (is_edited(subject, original))
        ts_menu_add_choice(menu, _("Before the edits"), action, TS_RIVAL_ORIGINAL);

    GMenu *section = ts_menu_add_section(menu, _("Rules"));
    for (TsRules rules = 0; rules < TS_N_RULES; rules++)
        add_rival(section, ts_rules_title(rules), action, "rules", ts_rules_id(rules));
    if (pass && pass->switches && pass->switches[0])
        add_switches(ts_menu_add_section(menu, _("What If")), pass, &timeline->options, action);

    section = ts_menu_add_section(menu, NULL);
    for (guint i = 0; i < subject->passes->len; i++) {
        const TsPass *other = g_ptr_array_index(subject->passes, i);
        if (other != pass)
            add_rival(section, _(other->title), action, "pass", other->id);
    }
    if (pass && pass->processors) {
        GMenu *processors = ts_menu_add_submenu(section, _("Processor"));
        for (const char *const *name = pass->processors; *name; name++)
            add_rival(processors, *name, action, "cpu", *name);
    }
    return G_MENU_MODEL(menu);
}
