#include "core/passes/sme/za.h"

#define TILE(id, suffix, first_units)                                                              \
    {                                                                                              \
        "ZA" #id "." suffix, (first_units) << (id)                                                 \
    }
#define H(id) TILE(id, "H", 0x5555)
#define S(id) TILE(id, "S", 0x1111)
#define D(id) TILE(id, "D", 0x0101)
#define Q(id) TILE(id, "Q", 0x0001)

/* clang-format off */
const TsRegister ts_za_tiles[TS_ZA_TILES] = {
    TILE(0, "B", 0xffff),
    H(0), H(1),
    S(0), S(1), S(2), S(3),
    D(0), D(1), D(2), D(3), D(4), D(5), D(6), D(7),
    Q(0), Q(1), Q(2), Q(3), Q(4), Q(5), Q(6), Q(7),
    Q(8), Q(9), Q(10), Q(11), Q(12), Q(13), Q(14), Q(15),
};
/* clang-format on */

guint ts_za_width(const TsRegister *tile)
{
    return (guint)__builtin_popcount(tile->units);
}

guint ts_za_id(const TsRegister *tile)
{
    return (guint)g_bit_nth_lsf(tile->units, -1);
}

guint32 ts_za_mask(guint32 units)
{
    guint32 mask = 0;
    for (guint unit = 0; unit < TS_ZA_UNITS; unit++)
        mask = mask << 1 | (units >> unit & 1);
    return mask;
}

const TsRegister *ts_za_lowest_free(guint width, guint32 used)
{
    for (guint id = 0; id < ts_za_count(width); id++)
        if (!(ts_za_tile(width, id)->units & used))
            return ts_za_tile(width, id);
    return NULL;
}
