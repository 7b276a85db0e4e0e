#include "app/draw/scene/theme.h"

/* The hues follow Okabe and Ito's set for colour-blind readers, darkened on white and lightened on
 * black until each can be read as text. */
const TsTheme ts_theme_light = {
    .id = "light",
    .background = 0xffffffff,
    .panel = 0xf2f2f5ff,
    .rule = 0xdededeff,
    .line = 0x77767bff,
    .text = 0x1c1c1eff,
    .dim_text = 0x68686eff,
    .highlight = 0xfff2c6ff,
    .failure = 0xffdad6ff,
    .selection = 0xcfe2fbff,
    .tones = {0x5e5c64ff, 0x1c71d8ff, 0x1b7f4cff, 0xa35f00ff, 0xc01c28ff},
    .hues = {0x0072b2ff, 0xb36200ff, 0x00855fff, 0xb04d8aff, 0x6b4fc0ff, 0xc2410cff, 0x0b8196ff,
             0x7a7000ff},
    .on_colour = 0xffffffff,
};

const TsTheme ts_theme_dark = {
    .id = "dark",
    .background = 0x1e1e1eff,
    .panel = 0x2c2c2fff,
    .rule = 0x414145ff,
    .line = 0x9a9996ff,
    .text = 0xf0f0f0ff,
    .dim_text = 0xa8a8aeff,
    .highlight = 0x4a401aff,
    .failure = 0x5c2324ff,
    .selection = 0x24456fff,
    .tones = {0xb5b4b0ff, 0x78aeedff, 0x6fdc9aff, 0xf5c211ff, 0xff8078ff},
    .hues = {0x56b4e9ff, 0xf0a830ff, 0x3fcf9fff, 0xe699c4ff, 0xb3a0f5ff, 0xff8c5aff, 0x6fdbe8ff,
             0xd9d060ff},
    .on_colour = 0x151515ff,
};

const TsTheme ts_theme_print = {
    .id = "print",
    .background = 0xffffffff,
    .panel = 0xf3f3f3ff,
    .rule = 0xccccccff,
    .line = 0x555555ff,
    .text = 0x000000ff,
    .dim_text = 0x555555ff,
    .highlight = 0xe0e0e0ff,
    .failure = 0xc8c8c8ff,
    .selection = 0xd8d8d8ff,
    .tones = {0x555555ff, 0x222222ff, 0x333333ff, 0x444444ff, 0x000000ff},
    .hues = {0x111111ff, 0x707070ff, 0x414141ff, 0x595959ff, 0x292929ff, 0x767676ff, 0x353535ff,
             0x656565ff},
    .on_colour = 0xffffffff,
};

const TsTheme *ts_theme_find(const char *id)
{
    const TsTheme *const themes[] = {&ts_theme_light, &ts_theme_dark, &ts_theme_print};
    for (guint i = 0; i < G_N_ELEMENTS(themes); i++) {
        if (g_str_equal(themes[i]->id, id))
            return themes[i];
    }
    return NULL;
}

TsColour ts_colour_fade(TsColour colour, double opacity)
{
    return (colour & ~0xffU) | (guint8)((colour & 0xff) * CLAMP(opacity, 0, 1));
}
