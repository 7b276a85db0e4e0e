#include "app/window/widgets/drawing.h"

#include "app/draw/scene/paint.h"

#include <math.h>

double ts_font_size(gpointer widget)
{
    PangoContext *context = gtk_widget_get_pango_context(widget);
    const PangoFontDescription *font = pango_context_get_font_description(context);
    /* GTK always gives the size in pixels. */
    return pango_units_to_double(pango_font_description_get_size(font));
}

const TsTheme *ts_screen_theme(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? &ts_theme_dark
                                                                       : &ts_theme_light;
}

GdkRGBA ts_rgba(TsColour colour)
{
    return (GdkRGBA){(float)(colour >> 24) / 255, (float)(colour >> 16 & 0xff) / 255,
                     (float)(colour >> 8 & 0xff) / 255, (float)(colour & 0xff) / 255};
}

void ts_draw_box(GtkSnapshot *snapshot, TsBox box, double radius, TsColour colour)
{
    GskRoundedRect outline;
    GdkRGBA rgba = ts_rgba(colour);
    gsk_rounded_rect_init_from_rect(&outline,
                                    &GRAPHENE_RECT_INIT(box.x, box.y, box.width, box.height),
                                    (float)MIN(radius, MIN(box.width, box.height) / 2));
    gtk_snapshot_push_rounded_clip(snapshot, &outline);
    gtk_snapshot_append_color(snapshot, &rgba, &outline.bounds);
    gtk_snapshot_pop(snapshot);
}

void ts_draw_layout(GtkSnapshot *snapshot, PangoLayout *layout, TsPoint top_left, TsColour colour)
{
    GdkRGBA rgba = ts_rgba(colour);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(round(top_left.x), round(top_left.y)));
    gtk_snapshot_append_layout(snapshot, layout, &rgba);
    gtk_snapshot_restore(snapshot);
}

TsWords *ts_plain_words(const char *text)
{
    TsWords *words = ts_words_new(NULL);
    ts_words_add_text(words, ts_text(text));
    return words;
}

PangoLayout *ts_words_layout(gpointer follower, const TsWords *words, guint step)
{
    const TsPlayerState *state = ts_follower_get_state(follower);
    const TsPalette *palette =
        state->storyboard ? &ts_storyboard_layout(state->storyboard, step)->palette : NULL;
    PangoLayout *layout = gtk_widget_create_pango_layout(follower, words->text->str);
    g_autoptr(PangoAttrList) attributes = ts_words_attributes(words, state->theme, palette);
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

TsRef ts_words_thing_at(const TsWords *words, PangoLayout *layout, TsPoint point)
{
    int index;
    if (!pango_layout_xy_to_index(layout, pango_units_from_double(point.x),
                                  pango_units_from_double(point.y), &index, NULL))
        return TS_NOTHING;
    for (guint i = 0; i < words->marks->len; i++) {
        const TsMark *mark = &g_array_index(words->marks, TsMark, i);
        if (mark->start <= (guint)index && (guint)index < mark->end)
            return mark->ref;
    }
    return TS_NOTHING;
}

void ts_watch(gpointer widget, gpointer controller, const char *signal, GCallback handler,
              gpointer data)
{
    g_signal_connect_swapped(controller, signal, handler, data);
    if (!gtk_event_controller_get_widget(controller))
        gtk_widget_add_controller(widget, controller);
}
