/* The table of passes, and the choice of one for a function. */
#include "core/passes/pass.h"

extern const TsPass ts_sme_pass, ts_amx_pass, ts_amx_fast_pass, ts_amdgpu_pass;

const TsPass *const ts_passes[] = {
    &ts_sme_pass, &ts_amx_pass, &ts_amx_fast_pass, &ts_amdgpu_pass, NULL,
};

const TsPass *ts_pass_find(const char *id)
{
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        if (g_str_equal((*pass)->id, id))
            return *pass;
    }
    return NULL;
}

const TsSwitch *ts_switch_find(const char *id)
{
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        for (const TsSwitch *const *which = (*pass)->switches; which && *which; which++) {
            if (g_str_equal((*which)->id, id))
                return *which;
        }
    }
    return NULL;
}

char *ts_pass_generate_for_tool(const TsPass *pass, guint32 seed, guint size)
{
    return (pass->reference.generate ? pass->reference.generate : pass->generate)(seed, size);
}

const TsPass *ts_pass_for(const TsFunction *function, const TsOptions *options)
{
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        if ((!options->pass || options->pass == *pass) && (*pass)->has_work(function))
            return *pass;
    }
    return NULL;
}
