#include "app/draw/views/view.h"

#include "app/draw/pictures/picture.h"
#include "app/draw/views/cfg/cfg.h"
#include "app/draw/views/listing/sheet.h"
#include "app/draw/views/slide.h"

static void draw_tiles(const TsStage *stage);

static const struct {
    const char *id, *title;
    void (*draw)(const TsStage *stage);
} views[TS_N_VIEWS] = {
    [TS_VIEW_CFG] = {"cfg", N_("Control flow"), ts_cfg_draw},
    [TS_VIEW_RANGES] = {"ranges", N_("Code and live ranges"), ts_sheet_draw},
    [TS_VIEW_TILES] = {"tiles", N_("Registers"), draw_tiles},
    [TS_VIEW_SLIDE] = {"slide", N_("Slide"), ts_slide_draw},
};

static const TsPicture *find_picture(const TsPass *pass)
{
    return pass && pass->picture ? ts_picture_find(pass->picture) : NULL;
}

static void draw_empty_state(TsScene *scene)
{
    TsFont font = {.size = 14, .colour = scene->theme->dim_text, .align = TS_ALIGN_CENTRE};
    TsPaint outline = {.stroke = scene->theme->line, .dash = TS_DASHED};
    double middle = scene->width / 2;
    for (int i = 0; i < 4; i++)
        ts_scene_rect(scene, (TsBox){middle - 38 + 40 * (i & 1), 84 + 20 * (i & 2), 36, 36}, 5,
                      outline);
    ts_scene_text(scene, (TsPoint){middle, 190}, font, _("No pass has work here"));
}

static void draw_tiles(const TsStage *stage)
{
    TsScene *scene = stage->scene;
    const TsPicture *picture = find_picture(stage->step->run->pass);
    scene->width = TS_PICTURE_WIDTH;
    scene->height = TS_PICTURE_HEIGHT;
    if (!ts_stage_is_visible(stage))
        return;
    if (picture)
        picture->draw(scene, stage->step, stage->frame->question);
    else
        draw_empty_state(scene);
}

const char *ts_view_id(TsView view)
{
    return views[view].id;
}

gboolean ts_view_parse(const char *id, TsView *view)
{
    for (TsView each = 0; each < TS_N_VIEWS; each++) {
        if (g_str_equal(id, views[each].id)) {
            *view = each;
            return TRUE;
        }
    }
    return FALSE;
}

const char *ts_view_title(TsView view, const TsPass *pass)
{
    const TsPicture *picture = view == TS_VIEW_TILES ? find_picture(pass) : NULL;
    return _(picture ? picture->title : views[view].title);
}

TsScene *ts_view_draw(TsView view, const TsFrame *frame)
{
    g_auto(TsStage) stage;
    ts_stage_init(&stage, frame);
    views[view].draw(&stage);
    return g_steal_pointer(&stage.scene);
}
