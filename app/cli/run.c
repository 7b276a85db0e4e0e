#include "app/cli/cli.h"
#include "core/passes/transform.h"

#include <malloc.h>
#include <sys/mman.h>

#define HUGE_PAGE ((gsize)2 * 1024 * 1024)
#define HEAP_SIZE (256 * HUGE_PAGE)

/* In small pages, a quarter of the time on a large function goes into page faults and address
 * translation. So have malloc() keep one stretch of addresses for everything, and ask for huge
 * pages in all but its start, which is enough for a small file. Unused addresses cost nothing. */
static void prefer_huge_pages(void)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, G_MAXINT);
    g_autofree char *heap = g_try_malloc(HEAP_SIZE);
    if (heap)
        madvise(heap + 2 * HUGE_PAGE - (guintptr)heap % HUGE_PAGE, HEAP_SIZE - 2 * HUGE_PAGE,
                MADV_HUGEPAGE);
}

typedef struct {
    const TsSource *source;
    GPtrArray *diagnostics; /* Those that have not been reported. */
    TsExit status;
} Output;

static void report_diagnostics(Output *output)
{
    for (guint i = 0; i < output->diagnostics->len; i++)
        ts_cli_report(g_ptr_array_index(output->diagnostics, i), output->source);
    g_ptr_array_set_size(output->diagnostics, 0);
}

static void print_piece(const GString *piece, gpointer data)
{
    Output *output = data;
    report_diagnostics(output);
    if (output->status == TS_EXIT_SUCCESS)
        output->status = ts_cli_print(piece);
}

TsExit ts_command_run(TsInvocation *call)
{
    prefer_huge_pages();
    if (!ts_cli_parse(call, NULL))
        return TS_EXIT_BAD_INPUT;
    /* A lesson's rules and switches are for looking at it. They must not change compiled code. */
    TsOptions options = call->options;
    if (!ts_cli_open(call))
        return TS_EXIT_BAD_INPUT;
    options.pass = call->options.pass;

    const TsFunction *only = NULL;
    if (call->request.function) {
        g_autoptr(GError) error = NULL;
        only = ts_request_function(&call->request, call->module, &options, &error);
        if (!only)
            return ts_cli_fail("%s", error->message);
    }

    g_autoptr(GPtrArray) diagnostics =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_diagnostic_free);
    Output output = {call->module->source, diagnostics, TS_EXIT_SUCCESS};
    g_autoptr(GString) rest = ts_transform_to(&(TsDrain){print_piece, &output}, call->module, only,
                                              &options, diagnostics);
    if (!rest) {
        report_diagnostics(&output);
        return TS_EXIT_REJECTED;
    }
    print_piece(rest, &output);
    return output.status;
}
