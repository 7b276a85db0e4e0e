/* The rules and switches that a run is given. */
#include "core/passes/pass.h"

#include <glib/gi18n-lib.h>

static const struct {
    const char *id, *title;
} all_rules[TS_N_RULES] = {
    [TS_RULES_CHECKED] = {"checked", N_("LLVM 22, checked")},
    [TS_RULES_LLVM22] = {"llvm22", N_("LLVM 22, faults included")},
    [TS_RULES_IMPROVED] = {"improved", N_("Improved")},
};

const char *ts_rules_id(TsRules rules)
{
    return all_rules[rules].id;
}

const char *ts_rules_title(TsRules rules)
{
    return _(all_rules[rules].title);
}

gboolean ts_rules_parse(const char *id, TsRules *rules)
{
    for (TsRules candidate = 0; candidate < TS_N_RULES; candidate++) {
        if (g_str_equal(all_rules[candidate].id, id)) {
            *rules = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

/* The switches that are off fill `off` from the start. */
static guint place_of(const TsOptions *options, const TsSwitch *which)
{
    guint place = 0;
    while (options->off[place] && options->off[place] != which)
        place++;
    return place;
}

gboolean ts_options_is_on(const TsOptions *options, const TsSwitch *which)
{
    return !options->off[place_of(options, which)];
}

void ts_options_set(TsOptions *options, const TsSwitch *which, gboolean on)
{
    guint place = place_of(options, which);
    g_assert(place + 1 < TS_MAX_SWITCHES);
    if (!on)
        options->off[place] = which;
    for (; on && options->off[place]; place++)
        options->off[place] = options->off[place + 1];
}

gboolean ts_options_parse_switch(TsOptions *options, const char *setting, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    if (!parts[0] || (g_strcmp0(parts[1], "on") != 0 && g_strcmp0(parts[1], "off") != 0)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("Expected SWITCH=on or SWITCH=off, but found “%s”"), setting);
        return FALSE;
    }
    const TsSwitch *which = ts_switch_find(parts[0]);
    if (!which) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _("There is no switch named “%s”"), parts[0]);
        return FALSE;
    }
    ts_options_set(options, which, g_str_equal(parts[1], "on"));
    return TRUE;
}
