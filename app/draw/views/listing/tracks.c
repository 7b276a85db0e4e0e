#include "app/draw/views/listing/tracks.h"

#include "core/trace/sort.h"

static guint64 place_of(gconstpointer bar)
{
    return (guint64)((const TsBar *)bar)->track << 32 | ((const TsBar *)bar)->from;
}

void ts_bars_sort(GArray *bars)
{
    ts_sort_array(bars, place_of);
}

void ts_tracks_init(TsTracks *tracks, GArray *bars)
{
    ts_bars_sort(bars);
    g_autofree TsLifetime *lifetimes = g_new(TsLifetime, bars->len + 1);
    for (guint i = 0; i < bars->len; i++)
        lifetimes[i] = g_array_index(bars, TsBar, i).lifetime;
    *tracks = (TsTracks){bars, ts_lifetimes_new(lifetimes, bars->len)};
}

void ts_tracks_clear(TsTracks *tracks)
{
    g_array_unref(tracks->bars);
    ts_lifetimes_free(tracks->index);
}

/* How many of the bars that hold at `step` come before this place. */
static guint count_before(const TsTracks *tracks, guint step, guint track, guint position)
{
    TsBar place = {.track = track, .from = position};
    guint low = 0, high = tracks->bars->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (place_of(&g_array_index(tracks->bars, TsBar, middle)) < place_of(&place))
            low = middle + 1;
        else
            high = middle;
    }
    return ts_lifetimes_count(tracks->index, step, low);
}

GPtrArray *ts_tracks_find(const TsTracks *tracks, guint track, guint step, guint from, guint to,
                          guint margin)
{
    guint start = count_before(tracks, step, track, from);
    guint end = (from == to ? start + 1 : count_before(tracks, step, track, to + 1)) + margin;
    GPtrArray *found = g_ptr_array_new();
    for (guint nth = start - MIN(margin, start); nth < end; nth++) {
        guint place = ts_lifetimes_select(tracks->index, step, nth);
        if (place == tracks->bars->len || g_array_index(tracks->bars, TsBar, place).track > track)
            break;
        if (g_array_index(tracks->bars, TsBar, place).track == track)
            g_ptr_array_add(found, &g_array_index(tracks->bars, TsBar, place));
    }
    return found;
}
