#include "app/common/reference.h"

#include "app/common/tools.h"
#include "core/passes/transform.h"

static TsToolResult *run_tool(const char *path, const TsPass *pass, const TsOptions *options,
                              const TsSource *source, GCancellable *cancellable, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)pass->reference.arguments);
    if (pass->processors && *options->cpu) {
        g_autofree char *cpu = g_strconcat("-mcpu=", options->cpu, NULL);
        g_strv_builder_add(builder, cpu);
    }
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GBytes) input = g_bytes_new(source->text.data, source->text.length);
    return ts_tool_run((const char *const *)argv, input, cancellable, error);
}

/* The whole file under LLVM's rules, as the tool takes it whole too; NULL if it is rejected. */
static GString *our_result(TsSource *source, const TsPass *pass, const TsOptions *options)
{
    TsOptions plain = {.pass = pass, .rules = TS_RULES_LLVM22};
    g_strlcpy(plain.cpu, options->cpu, sizeof plain.cpu);
    g_autoptr(TsModule) module = ts_module_read(source, NULL);
    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);
    return ts_transform(module, NULL, &plain, diagnostics);
}

/* Of the functions called `name`, as a result prints them. NULL if the text does not read. */
static GString *summarise(const TsPass *pass, const char *text, TsText name)
{
    g_autoptr(TsSource) source = ts_source_new("", text, strlen(text));
    g_autoptr(TsModule) module = ts_module_read(source, NULL);
    GString *summary = module ? g_string_new("") : NULL;
    for (guint i = 0; module && i < module->functions->len; i++) {
        const TsFunction *function = g_ptr_array_index(module->functions, i);
        if (ts_text_equal(function->name, name))
            pass->reference.summarise(function, summary);
    }
    return summary;
}

static char *describe_difference(const GString *ours, const GString *theirs)
{
    TsText our_rest = ts_text(ours->str);
    TsText their_rest = ts_text(theirs->str);
    TsText our_line;
    TsText their_line;
    do {
        our_line = ts_text_take_line(&our_rest);
        their_line = ts_text_take_line(&their_rest);
    } while (ts_text_equal(our_line, their_line) && (our_rest.length || their_rest.length));
    g_autofree char *we_have = g_utf8_make_valid(our_line.data, our_line.length);
    g_autofree char *it_has = g_utf8_make_valid(their_line.data, their_line.length);
    return g_strdup_printf(_("The results differ. Where Tilescope has “%s”, LLVM has “%s”."),
                           g_strstrip(we_have), g_strstrip(it_has));
}

static void compare_results(TsSecondOpinion *opinion, const TsPass *pass, const GString *result,
                            TsText name)
{
    g_autoptr(GString) ours = summarise(pass, result->str, name);
    g_autoptr(GString) theirs = summarise(pass, opinion->output, name);
    opinion->agrees = ours && theirs && g_string_equal(ours, theirs);
    if (opinion->agrees)
        opinion->verdict = g_strdup(_("LLVM agrees: it gives the same result."));
    else if (ours && theirs)
        opinion->verdict = describe_difference(ours, theirs);
    else
        opinion->verdict = g_strdup(_("The results could not be read back to compare them."));
}

static gboolean can_ask(const TsPass *pass, const TsFormat *format, GError **error)
{
    if (!pass)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                            _("No pass has work in this function, so there is nothing to compare"));
    else if (pass->reference.format != format)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("LLVM runs this pass only on %s, so there is nothing to compare with %s"),
                    pass->reference.format->title, format->title);
    return pass && pass->reference.format == format;
}

TsSecondOpinion *ts_second_opinion(const TsFunction *function, const TsOptions *options,
                                   GCancellable *cancellable, GError **error)
{
    const TsPass *pass = ts_pass_for(function, options);
    TsSource *source = function->module->source;
    if (!can_ask(pass, function->module->format, error))
        return NULL;
    g_autofree char *path = ts_tool_find(pass->reference.tool, error);
    g_autoptr(TsToolResult) tool =
        path ? run_tool(path, pass, options, source, cancellable, error) : NULL;
    if (!tool)
        return NULL;

    gsize length = 0;
    const char *printed = g_bytes_get_data(tool->output, &length);
    TsSecondOpinion *opinion = g_new0(TsSecondOpinion, 1);
    opinion->command = g_steal_pointer(&tool->command);
    opinion->version = ts_tool_version(path, cancellable);
    opinion->output = tool->succeeded ? g_utf8_make_valid(length ? printed : "", (gssize)length)
                                      : g_steal_pointer(&tool->messages);

    g_autoptr(GString) ours = our_result(source, pass, options);
    if (ours && tool->succeeded) {
        compare_results(opinion, pass, ours, function->name);
    } else if (ours || tool->succeeded) {
        opinion->verdict = g_strdup(ours ? _("LLVM rejects the file, and Tilescope accepts it.")
                                         : _("LLVM accepts the file, and Tilescope rejects it."));
    } else {
        opinion->agrees = TRUE;
        opinion->verdict = g_strdup(_("LLVM agrees: it rejects the file too."));
    }
    if (!opinion->agrees && pass->reference.caveat) {
        g_autofree char *verdict = opinion->verdict;
        opinion->verdict = g_strconcat(verdict, "\n", _(pass->reference.caveat), NULL);
    }
    return opinion;
}

void ts_second_opinion_free(TsSecondOpinion *opinion)
{
    g_free(opinion->command);
    g_free(opinion->version);
    g_free(opinion->verdict);
    g_free(opinion->output);
    g_free(opinion);
}
