/* The start page: recent files, and for each pass its primer and its lessons.
 *
 * It activates the window's actions: win.open-example and win.open-uri with a string, and win.new
 * and win.practise with a pass's id. */
#pragma once

#include <adwaita.h>

#define TS_TYPE_GALLERY (ts_gallery_get_type())
G_DECLARE_FINAL_TYPE(TsGallery, ts_gallery, TS, GALLERY, AdwBin)
