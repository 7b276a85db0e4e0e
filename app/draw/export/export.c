#include "app/common/files.h"
#include "app/draw/export/pages.h"
#include "app/draw/scene/fonts.h"
#include "app/draw/scene/paint.h"
#include "app/draw/scene/svg.h"

#include <cairo-pdf.h>
#include <math.h>

#define POINTS_PER_PIXEL 0.75
#define LONGEST_PNG_SIDE 32767 /* Cairo's limit. */
#define MOST_PNG_PIXELS 2.5e8

static const char *const suffixes[TS_N_EXPORT_FORMATS] = {"svg", "png", "pdf", "html", "dot"};

const char *ts_export_suffix(TsExportFormat format)
{
    return suffixes[format];
}

gboolean ts_export_format_of(const char *name, TsExportFormat *format)
{
    const char *dot = strrchr(name, '.');
    for (TsExportFormat candidate = 0; dot && candidate < TS_N_EXPORT_FORMATS; candidate++) {
        if (g_ascii_strcasecmp(dot + 1, suffixes[candidate]) == 0) {
            *format = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

static cairo_status_t append_bytes(void *out, const unsigned char *bytes, unsigned int length)
{
    g_string_append_len(out, (const char *)bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

static gboolean check_cairo(cairo_status_t status, GError **error)
{
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Could not paint the picture: %s"),
                    cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

static gboolean check_fonts(GError **error)
{
    if (ts_fonts_exist())
        return TRUE;
    g_autofree char *lack = ts_fonts_describe_lack();
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, lack);
    return FALSE;
}

static gboolean paint_page(const TsPages *pages, guint page, cairo_surface_t *surface, double scale,
                           GError **error)
{
    if (!check_fonts(error))
        return FALSE;
    g_autoptr(TsScene) scene = ts_pages_draw(pages, page);
    cairo_t *cr = cairo_create(surface);
    if (ts_pages_background(pages)) {
        ts_paint_set_colour(cr, ts_pages_background(pages));
        cairo_paint(cr);
    }
    cairo_scale(cr, scale, scale);
    ts_paint(cr, scene);
    cairo_show_page(cr);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return check_cairo(status, error);
}

static gboolean write_png(const TsPages *pages, guint page, GString *out, GError **error)
{
    double scale = pages->request->scale > 0 ? pages->request->scale : 1;
    double width = ceil(pages->width * scale);
    double height = ceil(pages->height * scale);
    if (fmax(width, height) > LONGEST_PNG_SIDE || width * height > MOST_PNG_PIXELS) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                    _("At %.0f × %.0f pixels the picture is too large for a PNG. Choose a smaller "
                      "scale, or SVG"),
                    width, height);
        return FALSE;
    }
    cairo_surface_t *image = cairo_image_surface_create(
        pages->request->transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, (int)width,
        (int)height);
    gboolean written =
        paint_page(pages, page, image, scale, error) &&
        check_cairo(cairo_surface_write_to_png_stream(image, append_bytes, out), error);
    cairo_surface_destroy(image);
    return written;
}

static gboolean write_pdf(const TsPages *pages, GString *out, GCancellable *cancellable,
                          GError **error)
{
    cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(
        append_bytes, out, pages->width * POINTS_PER_PIXEL, pages->height * POINTS_PER_PIXEL);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_TITLE,
                                   pages->request->storyboard->title);
    gboolean written = TRUE;
    for (guint page = 0; written && page < pages->steps->len; page++)
        written = ts_pages_go_on(pages, page, cancellable, error) &&
                  paint_page(pages, page, pdf, POINTS_PER_PIXEL, error);
    cairo_surface_finish(pdf);
    written = written && check_cairo(cairo_surface_status(pdf), error);
    cairo_surface_destroy(pdf);
    return written;
}

static void write_svg(const TsPages *pages, guint page, GString *out)
{
    g_autoptr(TsScene) scene = ts_pages_draw(pages, page);
    g_autofree char *title = ts_pages_title(pages, page);
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    ts_svg_write(scene, title, ts_pages_background(pages), out);
}

char *ts_export_describe_lack(const TsExport *request)
{
    /* All the text of a graph is monospace, so only painting it takes fonts. */
    gboolean is_painted = request->format == TS_EXPORT_PNG || request->format == TS_EXPORT_PDF;
    gboolean takes_fonts = is_painted || request->view != TS_VIEW_CFG || request->rival;
    return takes_fonts ? ts_fonts_describe_lack() : NULL;
}

static gboolean holds_many_pages(TsExportFormat format)
{
    return format == TS_EXPORT_PDF || format == TS_EXPORT_HTML;
}

/* The file that holds `page`, and all the others too if its format allows. */
static GBytes *make_file(const TsPages *pages, guint page, GCancellable *cancellable,
                         GError **error)
{
    g_autoptr(GString) out = g_string_new("");
    TsExportFormat format = pages->request->format;
    if (!ts_pages_go_on(pages, page, cancellable, error))
        return NULL;

    gboolean written = TRUE;
    if (format == TS_EXPORT_PDF) {
        written = write_pdf(pages, out, cancellable, error);
    } else if (format == TS_EXPORT_HTML) {
        written = ts_html_write(pages, out, cancellable, error);
    } else if (format == TS_EXPORT_PNG) {
        written = write_png(pages, page, out, error);
    } else if (format == TS_EXPORT_SVG) {
        write_svg(pages, page, out);
    } else {
        TsFrame frame = ts_pages_frame(pages, page);
        ts_cfg_write_dot(&frame, out);
    }
    return written ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}

GBytes *ts_export_to_bytes(const TsExport *request, GCancellable *cancellable, GError **error)
{
    g_autoptr(TsPages) pages = ts_pages_new(request, error);
    return pages ? make_file(pages, 0, cancellable, error) : NULL;
}

/* out.svg becomes out-07.svg, with as many digits as the last step has. */
static GFile *numbered_file(GFile *file, guint step, guint last_step)
{
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = g_file_get_basename(file);
    const char *dot = strrchr(name, '.');
    int stem = (int)(dot ? (gsize)(dot - name) : strlen(name));
    int digits = g_snprintf(NULL, 0, "%02u", last_step);
    g_autofree char *numbered =
        g_strdup_printf("%.*s-%0*u%s", stem, name, digits, step, name + stem);
    return g_file_get_child(folder, numbered);
}

gboolean ts_export_to_file(const TsExport *request, GFile *file, GCancellable *cancellable,
                           GError **error)
{
    g_autoptr(TsPages) pages = ts_pages_new(request, error);
    if (!pages)
        return FALSE;
    gboolean numbered =
        !holds_many_pages(request->format) && request->steps != TS_STEPS_ONE && !request->rival;
    guint last_step = request->storyboard->timeline->n_steps - 1;

    for (guint page = 0; page < (numbered ? pages->steps->len : 1); page++) {
        g_autoptr(GFile) target = numbered
                                      ? numbered_file(file, ts_pages_step(pages, page), last_step)
                                      : g_object_ref(file);
        g_autoptr(GBytes) contents = make_file(pages, page, cancellable, error);
        if (!contents || !ts_file_replace(target, contents, cancellable, error))
            return FALSE;
    }
    return TRUE;
}
