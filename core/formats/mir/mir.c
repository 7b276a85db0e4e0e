/* The format's entry points, and what it knows about a whole function. */
#include "core/formats/mir/internal.h"

static const TsMirDetail *detail_of(const TsFunction *function)
{
    return function->detail;
}

TsMirModel ts_mir_model(const TsFunction *function)
{
    return detail_of(function)->model;
}

gboolean ts_mir_has_tiles(const TsFunction *function)
{
    return detail_of(function)->has_tiles;
}

guint ts_mir_n_slots(const TsFunction *function)
{
    return detail_of(function)->n_slots;
}

const TsFormat ts_mir_format = {
    .id = "mir",
    .title = "MIR",
    .suffix = ".mir",
    .comment = "#",
    .read = ts_mir_read,
    .print = ts_mir_print,
    .abridge = ts_mir_abridge,
};
