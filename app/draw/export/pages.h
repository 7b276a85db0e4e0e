/* The pages of an export: scenes of one size, each of which says what made it. */
#pragma once

#include "app/draw/export/export.h"

typedef struct {
    const TsExport *request;
    GArray *steps; /* Of the timeline, one for each page. */
    double width, height;
} TsPages;

TsPages *ts_pages_new(const TsExport *request, GError **error);
void ts_pages_free(TsPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsPages, ts_pages_free)

static inline guint ts_pages_step(const TsPages *pages, guint page)
{
    return g_array_index(pages->steps, guint, page);
}

TsFrame ts_pages_frame(const TsPages *pages, guint page);
TsScene *ts_pages_draw(const TsPages *pages, guint page);
/* The step's headline. */
char *ts_pages_title(const TsPages *pages, guint page);
TsColour ts_pages_background(const TsPages *pages);
/* Call before each page: reports progress, and is FALSE if the export has been cancelled. */
gboolean ts_pages_go_on(const TsPages *pages, guint page, GCancellable *cancellable,
                        GError **error);

/* The pages that are not plain views, in worksheet.c and html.c. */

#define TS_WORKSHEET_WIDTH 1123.0 /* A4, lying down. */
#define TS_WORKSHEET_HEIGHT 794.0

TsScene *ts_worksheet_draw(const TsPages *pages, guint page);
gboolean ts_html_write(const TsPages *pages, GString *out, GCancellable *cancellable,
                       GError **error);
