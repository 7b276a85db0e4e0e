#include "app/draw/views/pane.h"

#include "app/draw/views/listing/sheet.h"

#include <math.h>

/* A listing can be this much narrower than it would like before its lines are cut. */
#define SQUEEZE 0.92
/* A view that is cut off anyway is shown this much larger than the least. */
#define ROOMY 1.3

static TsScene *measure(TsView view, TsFrame frame)
{
    frame.visible = (TsBox){0};
    return ts_view_draw(view, &frame);
}

TsBox ts_view_extent(TsView view, const TsFrame *frame)
{
    g_autoptr(TsScene) outline = measure(view, *frame);
    TsBox extent = {0, 0, outline->width, outline->height};
    if (view == TS_VIEW_RANGES)
        extent.height = ts_columns_fit(frame).most_height;
    return extent;
}

/* Where a window of length `room` starts so as to show the focus. It moves in strides, so that
 * it stays still while the steps are close together. */
static double follow(double focus, double focus_length, double room, double length, double stride)
{
    double start = round((focus + MIN(focus_length, room) / 2 - room / 2) / stride) * stride;
    start = MIN(MAX(start, focus + focus_length - room), focus);
    return MAX(MIN(start, length - room), 0);
}

static void embed(TsScene *scene, TsView view, TsFrame frame, TsBox from, TsPoint at, double scale)
{
    frame.visible = from;
    ts_scene_embed(scene, ts_view_draw(view, &frame), from,
                   (TsBox){at.x, at.y, from.width * scale, from.height * scale});
}

/* A scroll bar, to say that there is more. */
static void draw_position(TsScene *scene, TsBox box, double start, double room, double length)
{
    if (room + 1 >= length)
        return;
    double thumb = MAX(box.height * room / length, 14);
    double top = box.y + (box.height - thumb) * MIN(start / (length - room), 1);
    ts_scene_rect(scene, (TsBox){box.x + box.width - 5, top, 3, thumb}, 1.5,
                  (TsPaint){.fill = ts_colour_fade(scene->theme->line, 0.7)});
}

static double choose_listing_scale(TsPane pane, TsColumns natural)
{
    double across = pane.box.width / natural.natural_width;
    double down = pane.box.height / natural.most_height;
    /* Code alone loses little by scrolling, whereas live ranges are best seen whole. */
    double least_whole = natural.n_lanes > 0 ? pane.least_scale : pane.least_scale * ROOMY;
    double scale =
        down >= least_whole ? MIN(down, across / SQUEEZE) : MIN(pane.least_scale * ROOMY, across);
    return CLAMP(scale, pane.least_scale, pane.most_scale);
}

/* The listing fills the pane's width, and scrolls by whole rows under its header. */
static void draw_listing(TsScene *scene, TsPane pane, TsFrame frame)
{
    TsBox box = pane.box;
    frame.width = frame.height = 0;
    frame.is_dense = TRUE;
    double scale = choose_listing_scale(pane, ts_columns_fit(&frame));
    frame.width = box.width / scale;
    frame.height = box.height / scale;
    g_autoptr(TsScene) outline = measure(TS_VIEW_RANGES, frame);
    scale = box.width / outline->width;

    double header = outline->header_height, length = outline->height - header - TS_SHEET_FOOT;
    double row = ts_columns_fit(&frame).row_height;
    double room = floor((box.height / scale - header) / row) * row;
    double stride = ceil(room / row / 3) * row;
    double start = follow(outline->focus.y - header, outline->focus.height, room, length, stride);
    frame.scroll = start;
    TsBox body = {box.x, box.y + header * scale, box.width, room * scale};
    embed(scene, TS_VIEW_RANGES, frame, (TsBox){0, header + start, outline->width, room},
          (TsPoint){body.x, body.y}, scale);
    embed(scene, TS_VIEW_RANGES, frame, (TsBox){0, 0, outline->width, header},
          (TsPoint){box.x, box.y}, scale);
    draw_position(scene, body, start, room, length);
}

static void draw_picture(TsScene *scene, TsPane pane, TsView view, TsFrame frame)
{
    TsBox box = pane.box;
    g_autoptr(TsScene) outline = measure(view, frame);
    TsBox focus = outline->focus;
    double scale = MIN(box.width / outline->width, box.height / outline->height);
    if (scale < pane.least_scale)
        scale = CLAMP(box.width / outline->width, pane.least_scale * ROOMY, 1);
    scale = MIN(scale, pane.most_scale);

    TsBox from = {.width = MIN(box.width / scale, outline->width),
                  .height = MIN(box.height / scale, outline->height)};
    from.x = follow(focus.x, focus.width, from.width, outline->width, from.width / 4);
    from.y = follow(focus.y, focus.height, from.height, outline->height, from.height / 4);
    embed(scene, view, frame, from,
          (TsPoint){box.x + (box.width - from.width * scale) / 2,
                    box.y + (box.height - from.height * scale) / 2},
          scale);
    draw_position(scene, box, from.y, from.height, outline->height);
}

void ts_pane_draw(TsScene *scene, TsPane pane, TsView view, const TsFrame *frame)
{
    if (view == TS_VIEW_RANGES)
        draw_listing(scene, pane, *frame);
    else
        draw_picture(scene, pane, view, *frame);
}
