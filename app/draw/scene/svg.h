/* Writes scenes as SVG. Cairo would turn text into outlines that nobody can edit or search. */
#pragma once

#include "app/draw/scene/scene.h"

/* Appends one <svg> element, which uses no ids and so can stand beside others in a page. */
void ts_svg_write(const TsScene *scene, const char *title, TsColour background, GString *out);
