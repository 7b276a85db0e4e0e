#include "app/draw/pictures/picture.h"

extern const TsPicture ts_za_picture, ts_tmm_picture, ts_lanes_picture;

const TsPicture *ts_picture_find(const char *id)
{
    static const TsPicture *const pictures[] = {&ts_za_picture, &ts_tmm_picture, &ts_lanes_picture};
    for (guint i = 0; i < G_N_ELEMENTS(pictures); i++) {
        if (g_strcmp0(pictures[i]->id, id) == 0)
            return pictures[i];
    }
    return NULL;
}
