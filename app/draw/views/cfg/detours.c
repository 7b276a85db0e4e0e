/* Routes the links that no plan has a route for. Such a link leaves through the gap under its
 * block, runs down a channel at the right or up one at the left, and comes in through the gap above
 * its target. So it crosses no block, however those were placed. */
#include "app/draw/views/cfg/detours.h"

#include "app/draw/views/cfg/plan.h"
#include "core/trace/sort.h"

#include <math.h>

#define N_CHANNELS 24
#define CHANNEL_PITCH 8.0
#define WIDE_FAN 8
/* Keeps a detour clear of the links that leave and enter in the middle. */
#define OFF_CENTRE 16.0

/* A stretch of the picture's height that blocks take up, between two gaps. */
typedef struct {
    double top, bottom;
} Band;

/* Links that share a channel: those to one block, or those of a wide switch. */
typedef struct {
    guint32 first_band, last_band;
    guint channel;
    gboolean goes_down;
} Bundle;

typedef struct {
    TsGraph *graph;
    GArray *bands; /* From the top down. */
    double left, right;
} Router;

static int compare_tops(gconstpointer a, gconstpointer b)
{
    double left = ((const Band *)a)->top, right = ((const Band *)b)->top;
    return (left > right) - (left < right);
}

static void take_in(Router *router, double x)
{
    router->left = fmin(router->left, x);
    router->right = fmax(router->right, x);
}

static void survey_nodes(Router *router, const guint32 *nodes, guint n_nodes)
{
    for (guint i = 0; i < n_nodes; i++) {
        TsBox box = ts_graph_node(router->graph, nodes[i])->box;
        Band band = {box.y, box.y + box.height};
        g_array_append_val(router->bands, band);
        take_in(router, box.x);
        take_in(router, box.x + box.width);
    }
    g_array_sort(router->bands, compare_tops);
    Band *bands = (Band *)router->bands->data, *last = bands;
    for (guint i = 1; i < n_nodes; i++) {
        if (bands[i].top > last->bottom)
            *++last = bands[i];
        last->bottom = fmax(last->bottom, bands[i].bottom);
    }
    g_array_set_size(router->bands, last + 1 - bands);
}

static guint band_of(const Router *router, guint32 node)
{
    double y = ts_graph_node(router->graph, node)->box.y;
    guint low = 0, high = router->bands->len - 1;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(router->bands, Band, middle).bottom < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* `bundles` maps a node, a direction and whether the node is the links' source to a Bundle. */
static Bundle *join_bundle(const Router *router, GHashTable *bundles, const TsLink *link)
{
    guint from = band_of(router, link->from), to = band_of(router, link->to);
    gboolean fans_out = ts_graph_node(router->graph, link->from)->n_links > WIDE_FAN;
    gpointer key = GUINT_TO_POINTER((fans_out ? link->from : link->to) << 2 | (guint)fans_out << 1 |
                                    (to > from));
    Bundle *bundle = g_hash_table_lookup(bundles, key);
    if (!bundle) {
        bundle = g_new(Bundle, 1);
        *bundle = (Bundle){from, from, .goes_down = to > from};
        g_hash_table_insert(bundles, key, bundle);
    }
    bundle->first_band = MIN(bundle->first_band, MIN(from, to));
    bundle->last_band = MAX(bundle->last_band, MAX(from, to));
    return bundle;
}

/* Of two bundles that nest, the inner one sorts first. */
static guint64 end_of(gconstpointer element)
{
    const Bundle *bundle = *(Bundle *const *)element;
    return (guint64)bundle->last_band << 32 | (bundle->last_band - bundle->first_band);
}

/* Each bundle takes the nearest channel that is free. When none is, they take turns at sharing. */
static void assign_channels(GArray *bundles)
{
    guint32 free_from[2][N_CHANNELS] = {0};
    ts_sort_array(bundles, end_of);
    for (guint i = 0; i < bundles->len; i++) {
        Bundle *bundle = g_array_index(bundles, Bundle *, i);
        guint32 *side = free_from[bundle->goes_down];
        guint channel = 0;
        while (channel < N_CHANNELS && side[channel] > bundle->first_band)
            channel++;
        bundle->channel = channel < N_CHANNELS ? channel : i % N_CHANNELS;
        side[bundle->channel] = bundle->last_band + 1;
    }
}

static void route(const Router *router, TsLink *link, const Bundle *bundle)
{
    TsGraph *graph = router->graph;
    TsBox from = ts_graph_node(graph, link->from)->box, to = ts_graph_node(graph, link->to)->box;
    double aside = bundle->goes_down ? OFF_CENTRE : -OFF_CENTRE;
    TsPoint tail = {from.x + from.width / 2 + aside, from.y + from.height};
    TsPoint head = {to.x + to.width / 2 + aside, to.y};

    double distance = TS_NODE_GAP + bundle->channel * CHANNEL_PITCH;
    double x = bundle->goes_down ? router->right + distance : router->left - distance;
    double stagger = bundle->channel % 3 * 3;
    double out =
        g_array_index(router->bands, Band, band_of(router, link->from)).bottom + 6 + stagger;
    double in = g_array_index(router->bands, Band, band_of(router, link->to)).top - 13 - stagger;

    TsPoint corners[] = {{tail.x, out}, {x, out}, {x, in}, {head.x, in}, head};
    link->first_point = graph->points->len;
    g_array_append_val(graph->points, tail);
    for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
        ts_route_line_to(graph->points, corners[i]);
    link->n_points = graph->points->len - link->first_point;
}

void ts_detours_route(TsGraph *graph, const guint32 *nodes, guint n_nodes, const GPtrArray *links)
{
    g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof(Band));
    g_autoptr(GPtrArray) detours = g_ptr_array_new();
    Router router = {graph, bands, INFINITY, -INFINITY};
    for (guint i = 0; i < links->len; i++) {
        TsLink *link = links->pdata[i];
        if (link->n_points == 0)
            g_ptr_array_add(detours, link);
        for (guint k = 0; k < link->n_points; k++)
            take_in(&router, g_array_index(graph->points, TsPoint, link->first_point + k).x);
    }
    if (detours->len == 0)
        return;
    survey_nodes(&router, nodes, n_nodes);

    g_autoptr(GHashTable) by_key = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) bundles = g_array_new(FALSE, FALSE, sizeof(Bundle *));
    for (guint i = 0; i < detours->len; i++) {
        Bundle *bundle = join_bundle(&router, by_key, detours->pdata[i]);
        if (g_hash_table_size(by_key) > bundles->len)
            g_array_append_val(bundles, bundle);
    }
    assign_channels(bundles);
    for (guint i = 0; i < detours->len; i++)
        route(&router, detours->pdata[i], join_bundle(&router, by_key, detours->pdata[i]));
}
