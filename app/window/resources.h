/* Where the files of window.gresource.xml are found. */
#pragma once

#define TS_UI_RESOURCE(name) "/org/tilescope/Tilescope/window/" name
