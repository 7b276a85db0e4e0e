#include "app/draw/views/cfg/plan.h"

static void clear_plan(gpointer data)
{
    TsPlan *plan = data;
    g_array_unref(plan->centres);
    g_array_unref(plan->points);
    g_array_unref(plan->ends);
}

TsPlan *ts_plan_new(void)
{
    TsPlan *plan = g_atomic_rc_box_new(TsPlan);
    plan->centres = g_array_new(FALSE, FALSE, sizeof(TsPoint));
    plan->points = g_array_new(FALSE, FALSE, sizeof(TsPoint));
    plan->ends = g_array_new(FALSE, FALSE, sizeof(guint32));
    return plan;
}

TsPlan *ts_plan_ref(TsPlan *plan)
{
    return g_atomic_rc_box_acquire(plan);
}

void ts_plan_unref(TsPlan *plan)
{
    g_atomic_rc_box_release_full(plan, clear_plan);
}

void ts_route_line_to(GArray *points, TsPoint end)
{
    TsPoint curve[] = {g_array_index(points, TsPoint, points->len - 1), end, end};
    g_array_append_vals(points, curve, G_N_ELEMENTS(curve));
}
