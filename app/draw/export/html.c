/* One file that needs nothing else: every page as SVG, and a script that shows one at a time. */
#include "app/draw/export/pages.h"
#include "app/draw/player-resources.h"
#include "app/draw/scene/svg.h"

G_GNUC_PRINTF(2, 3) static void write_markup(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

static void write_resource(GString *out, const char *name)
{
    g_autofree char *path = g_strconcat("/org/tilescope/Tilescope/export/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(ts_player_get_resource(), path, 0, NULL);
    g_string_append(out, g_bytes_get_data(bytes, NULL));
}

static void write_head(const TsExport *request, GString *out)
{
    write_markup(out,
                 "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                 "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n<style>\n",
                 /* Translators: the tag of your language in HTML, such as "de" or "zh-CN". */
                 C_("language tag", "en"), request->storyboard->title);
    write_resource(out, "player.css");
    write_markup(out, "html { background: #%08x; color: #%08x; color-scheme: %s; }\n",
                 request->transparent ? 0 : request->theme->background, request->theme->text,
                 request->theme == &ts_theme_dark ? "dark" : "light");
    g_string_append(out, "</style>\n</head>\n");
}

static void write_controls(const TsPages *pages, GString *out)
{
    const TsExport *request = pages->request;
    write_markup(out,
                 "<main class=\"%s\" data-step=\"%u\"></main>\n"
                 "<p id=\"explanation\" aria-live=\"polite\"></p>\n<nav>\n"
                 "<button id=\"back\" aria-label=\"%s\">←</button>\n"
                 "<button id=\"forward\" aria-label=\"%s\">→</button>\n"
                 "<input type=\"range\" min=\"0\" max=\"%u\" aria-label=\"%s\">\n"
                 "<output></output>\n</nav>\n",
                 ts_view_id(request->view), request->step, _("Previous step"), _("Next step"),
                 pages->steps->len - 1, _("Timeline"));
}

static void write_page(const TsPages *pages, guint page, GString *out)
{
    const TsTimeline *timeline = pages->request->storyboard->timeline;
    guint step = ts_pages_step(pages, page);
    g_autofree char *label = g_strdup_printf(_("Step %u of %u"), step, timeline->n_steps - 1);
    g_autoptr(TsWords) explanation = ts_timeline_explanation(timeline, step);
    write_markup(out, "<template data-step=\"%u\" data-label=\"%s\" data-explanation=\"%s\">\n",
                 step, label, explanation->text->str);

    g_autoptr(TsScene) scene = ts_pages_draw(pages, page);
    g_autofree char *title = ts_pages_title(pages, page);
    ts_svg_write(scene, title, 0, out);
    g_string_append(out, "</template>\n");
}

gboolean ts_html_write(const TsPages *pages, GString *out, GCancellable *cancellable,
                       GError **error)
{
    write_head(pages->request, out);
    g_string_append(out, "<body>\n");
    write_controls(pages, out);
    for (guint page = 0; page < pages->steps->len; page++) {
        if (!ts_pages_go_on(pages, page, cancellable, error))
            return FALSE;
        write_page(pages, page, out);
    }
    g_string_append(out, "<script>\n");
    write_resource(out, "player.js");
    g_string_append(out, "</script>\n</body>\n</html>\n");
    return TRUE;
}
