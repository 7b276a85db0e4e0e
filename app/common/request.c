#include "app/common/request.h"

void ts_request_clear(TsRequest *request)
{
    g_free(request->example);
    g_free(request->function);
    g_free(request->pass);
    g_free(request->rules);
    g_free(request->cpu);
    g_free(request->step);
    g_strfreev(request->settings);
    *request = (TsRequest){0};
}

GOptionEntry *ts_request_entries(TsRequest *request)
{
    /* A function's name must match the file's bytes, so like a file name it is not recoded. */
    const GOptionEntry entries[] = {
        {"example", 'e', 0, G_OPTION_ARG_STRING, &request->example,
         N_("Open a built-in lesson in place of a file"), N_("NAME")},
        {"function", 'f', 0, G_OPTION_ARG_FILENAME, &request->function,
         N_("Take this function, and not the first one with work"), N_("NAME")},
        {"pass", 'p', 0, G_OPTION_ARG_STRING, &request->pass,
         N_("Run sme, amx, amx-fast or amdgpu, and not the pass that fits the contents"),
         N_("PASS")},
        {"rules", 'r', 0, G_OPTION_ARG_STRING, &request->rules,
         N_("Follow the rules checked (the default), llvm22 or improved"), N_("RULES")},
        {"set", 's', 0, G_OPTION_ARG_STRING_ARRAY, &request->settings,
         N_("Turn one idea in LLVM's rules off or on"), N_("SWITCH=on|off")},
        {"cpu", 0, 0, G_OPTION_ARG_STRING, &request->cpu,
         N_("Compile for this AMDGPU processor, such as gfx906"), N_("NAME")},
        G_OPTION_ENTRY_NULL,
    };
    return g_memdup2(entries, sizeof entries);
}

static gboolean refuse(GError **error, const char *format, const char *value)
{
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, value);
    return FALSE;
}

gboolean ts_request_apply(const TsRequest *request, TsOptions *options, GError **error)
{
    if (request->pass)
        options->pass = ts_pass_find(request->pass);
    if (request->pass && !options->pass)
        return refuse(error, _("There is no pass named “%s”"), request->pass);
    if (request->rules && !ts_rules_parse(request->rules, &options->rules))
        return refuse(error, _("The rules are checked, llvm22 or improved, and not “%s”"),
                      request->rules);
    if (request->cpu &&
        g_strlcpy(options->cpu, request->cpu, sizeof options->cpu) >= sizeof options->cpu)
        return refuse(error, _("There is no processor named “%s”"), request->cpu);
    for (char **setting = request->settings; setting && *setting; setting++) {
        if (!ts_options_parse_switch(options, *setting, error))
            return FALSE;
    }
    return TRUE;
}

const TsFunction *ts_request_function(const TsRequest *request, const TsModule *module,
                                      const TsOptions *options, GError **error)
{
    const TsFunction *function = request->function ? ts_module_find(module, request->function)
                                                   : ts_first_function_with_work(module, options);
    if (!function && request->function) {
        g_autofree char *name = g_utf8_make_valid(request->function, -1);
        refuse(error, _("The file has no function named “%s”"), name);
    } else if (!function) {
        refuse(error, "%s", _("The file has no function with a body"));
    }
    return function;
}
