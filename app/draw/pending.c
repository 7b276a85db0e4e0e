#include "app/draw/pictures/picture.h"
static void blank(TsScene *s, const TsStep *t, const TsQuestion *q) { (void)s; (void)t; (void)q; }
#define PICTURE(n) __attribute__((weak)) const TsPicture ts_##n##_picture = {#n, #n, blank}
PICTURE(za); PICTURE(tmm); PICTURE(lanes);
