#include "app/draw/primers/sketch.h"

static const TsPrimer *const primers[] = {&ts_za_primer, &ts_tmm_primer, &ts_lanes_primer};

const TsPrimer *ts_primer_find(const char *picture)
{
    for (guint i = 0; i < G_N_ELEMENTS(primers); i++) {
        if (g_strcmp0(primers[i]->picture, picture) == 0)
            return primers[i];
    }
    return NULL;
}

TsScene *ts_primer_draw(const TsPrimerPanel *panel, const TsTheme *theme)
{
    TsScene *scene = ts_scene_new(theme, NULL);
    scene->width = TS_PRIMER_WIDTH;
    scene->height = TS_PRIMER_HEIGHT;
    panel->draw(scene);
    return scene;
}
