/* The views, on every lesson and on functions of awkward shapes. */
#include "app/common/examples.h"
#include "app/draw/scene/paint.h"
#include "app/draw/views/cfg/graph.h"
#include "app/draw/views/cfg/plan.h"
#include "app/draw/views/listing/sheet.h"

#include <math.h>

#define TILE "vector<[4]x[4]xf32>"

static TsStoryboard *storyboard_of(TsSource *source, const TsOptions *options,
                                   const TsStoryboard *previous)
{
    g_autoptr(TsDiagnostic) error = NULL;
    g_autoptr(TsModule) module = ts_module_read(source, &error);
    g_assert_cmpstr(error ? error->message : NULL, ==, NULL);
    g_autoptr(TsTimeline) timeline =
        ts_timeline_new(ts_first_function_with_work(module, options), options);
    return ts_storyboard_new(timeline, TS_VIEW_SLIDE, previous, NULL);
}

static TsStoryboard *storyboard_of_text(const char *text, const TsStoryboard *previous)
{
    g_autoptr(TsSource) source = ts_source_new("test", text, strlen(text));
    return storyboard_of(source, &(TsOptions){0}, previous);
}

static TsStoryboard *storyboard_of_generated(const TsPass *pass, guint size)
{
    g_autofree char *text = pass->generate(1, size);
    g_autoptr(TsSource) source = ts_source_new("test", text, strlen(text));
    return storyboard_of(source, &(TsOptions){.pass = pass}, NULL);
}

static TsFrame frame_at(const TsStoryboard *storyboard, guint step)
{
    return (TsFrame){.storyboard = storyboard,
                     .step = MIN(step, storyboard->timeline->n_steps - 1),
                     .theme = &ts_theme_light,
                     .visible = TS_EVERYTHING};
}

static void check_every_step(TsView view, const TsStoryboard *storyboard)
{
    g_autoptr(TsScene) before = NULL;
    for (guint number = 0; number < storyboard->timeline->n_steps; number++) {
        TsFrame frame = frame_at(storyboard, number);
        TsScene *scene = ts_view_draw(view, &frame);
        g_assert_cmpuint(scene->items->len, >, 0);
        g_assert_cmpfloat(scene->focus.y + scene->focus.height, <=, scene->height);
        if (before && ts_timeline_step(storyboard->timeline, number)->number > 0) {
            g_assert_cmpfloat(scene->width, ==, before->width);
            g_assert_cmpfloat(scene->header_height, ==, before->header_height);
            g_assert_true(view == TS_VIEW_RANGES || scene->height == before->height);
        }
        g_clear_pointer(&before, ts_scene_free);
        before = scene;
    }
}

static void check_questions(const TsStoryboard *storyboard)
{
    for (guint number = 1; number < storyboard->timeline->n_steps; number++) {
        g_autoptr(TsQuestion) question =
            ts_step_question(ts_timeline_step(storyboard->timeline, number));
        TsFrame frame = frame_at(storyboard, number - 1);
        frame.question = question;
        if (question) {
            g_autoptr(TsScene) slide = ts_view_draw(TS_VIEW_SLIDE, &frame);
            g_assert_cmpfloat(slide->width * 9, ==, slide->height * 16);
        }
    }
}

static void check_blocks_are_apart(const TsGraph *graph)
{
    for (guint i = 0; i < graph->nodes->len; i++) {
        TsBox box = ts_graph_node(graph, i)->box;
        g_assert_true(box.x >= 0 && box.x + box.width <= graph->width);
        g_assert_true(box.y >= 0 && box.y + box.height <= graph->height);
        g_autoptr(GArray) near = ts_shelf_find(graph->node_shelf, box);
        g_assert_cmpuint(near->len, ==, 1);
        g_assert_cmpuint(g_array_index(near, guint32, 0), ==, i);
    }
    for (guint i = 0; i < graph->links->len; i++) {
        const TsLink *link = ts_graph_link(graph, i);
        const TsPoint *points = &g_array_index(graph->points, TsPoint, link->first_point);
        g_assert_cmpuint(link->n_points % 3, ==, 1);
        g_assert_true(
            ts_box_holds(ts_box_grow(ts_graph_node(graph, link->from)->box, 3), points[0]));
        g_assert_true(ts_box_holds(ts_box_grow(ts_graph_node(graph, link->to)->box, 3),
                                   points[link->n_points - 1]));
    }
}

static void check_colours(const TsLayout *layout)
{
    const gint8 *hues = layout->palette.hues;
    TsFactSlice intervals = ts_facts_of_kind(layout->run->facts, TS_FACT_INTERVAL);
    for (guint i = 0; i < intervals.length; i++)
        g_assert_cmpint(hues[intervals.items[i].owner.value->id], >=, 0);
    for (guint kind = TS_FACT_JOINED; kind <= TS_FACT_KIN; kind++) {
        TsFactSlice ties = ts_facts_of_kind(layout->run->facts, kind);
        for (const TsFact *tie = ties.items; tie < ties.items + ties.length; tie++)
            g_assert_cmpint(hues[tie->owner.value->id], ==, hues[tie->value.value->id]);
    }
}

static void test_lesson(gconstpointer data)
{
    const TsExample *example = data;
    g_autoptr(TsStoryboard) storyboard =
        storyboard_of(example->source, &example->lesson->options, NULL);
    g_assert_null(storyboard->warning);
    for (TsView view = 0; view < TS_N_VIEWS; view++)
        check_every_step(view, storyboard);
    check_questions(storyboard);
    for (guint i = 0; i < storyboard->timeline->n_runs; i++) {
        check_blocks_are_apart(storyboard->layouts[i].graph);
        check_colours(&storyboard->layouts[i]);
    }
}

static cairo_surface_t *render(const TsScene *scene, TsBox area)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)area.width, (int)area.height);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, -area.x, -area.y);
    ts_paint(cr, scene);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    return surface;
}

static void check_part(TsView view, TsFrame frame, const TsScene *whole, TsBox area)
{
    frame.visible = area;
    g_autoptr(TsScene) part = ts_view_draw(view, &frame);
    g_assert_cmpuint(part->items->len, <, whole->items->len);
    cairo_surface_t *expected = render(whole, area), *actual = render(part, area);
    gsize size = (gsize)cairo_image_surface_get_stride(actual) * (gsize)area.height;
    g_assert_cmpmem(cairo_image_surface_get_data(actual), size,
                    cairo_image_surface_get_data(expected), size);
    cairo_surface_destroy(expected);
    cairo_surface_destroy(actual);
}

static void test_part_equals_whole(gconstpointer pass)
{
    g_autoptr(TsStoryboard) storyboard = storyboard_of_generated(pass, 400);
    for (guint third = 1; third <= 3; third++) {
        TsFrame frame = frame_at(storyboard, storyboard->timeline->n_steps * third / 3);
        for (TsView view = TS_VIEW_CFG; view <= TS_VIEW_RANGES; view++) {
            g_autoptr(TsScene) whole = ts_view_draw(view, &frame);
            for (int i = 0; i < 3 && whole->height > 600; i++)
                check_part(view, frame, whole,
                           (TsBox){0, floor(whole->height * i / 3), MIN(whole->width, 1500), 200});
        }
    }
}

static const char loop[] = "func.func @f(%go: i1) {\n"
                           "  %zero = arm_sme.zero : " TILE "\n"
                           "  %other = arm_sme.get_tile : " TILE "\n"
                           "  cf.br ^loop(%zero : " TILE ")\n"
                           "^loop(%acc: " TILE "):\n"
                           "  \"test.use\"(%acc) : (" TILE ") -> ()\n"
                           "  cf.cond_br %go, ^loop(%acc : " TILE "), ^exit\n"
                           "^exit:\n"
                           "  \"test.use\"(%other) : (" TILE ") -> ()\n"
                           "  return\n"
                           "}\n";

static const TsValue *find_value(const TsStoryboard *storyboard, const char *name)
{
    const TsFunction *function = storyboard->layouts[0].run->function;
    for (guint id = 0; id < function->values->len; id++)
        if (ts_text_is(ts_function_value(function, id)->name, name))
            return ts_function_value(function, id);
    g_assert_not_reached();
}

static void test_overlapping_ranges_differ(void)
{
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(loop, NULL);
    const gint8 *hues = storyboard->layouts[0].palette.hues;
    g_assert_cmpint(hues[find_value(storyboard, "%zero")->id], ==,
                    hues[find_value(storyboard, "%acc")->id]);
    g_assert_cmpint(hues[find_value(storyboard, "%other")->id], !=,
                    hues[find_value(storyboard, "%acc")->id]);
    g_assert_cmpint(hues[find_value(storyboard, "%go")->id], ==, -1);
}

/* How many separate places along a line across the scene stand for `ref`. */
static guint count_hits(const TsScene *scene, double y, TsRef ref)
{
    guint count = 0;
    gboolean was_hit = FALSE;
    for (int x = 0; x < scene->width; x++) {
        gboolean is_hit = ts_ref_equal(ts_scene_hit(scene, (TsPoint){x, y}).ref, ref);
        count += is_hit && !was_hit;
        was_hit = is_hit;
    }
    return count;
}

static void test_hits(void)
{
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(loop, NULL);
    const TsValue *other = find_value(storyboard, "%other");
    TsFrame frame = frame_at(storyboard, G_MAXUINT);
    frame.selection = TS_VALUE(other);
    frame.focus_selection = TRUE;

    g_autoptr(TsScene) listing = ts_view_draw(TS_VIEW_RANGES, &frame);
    double y = listing->focus.y + TS_ROW_HEIGHT / 2 + 2;
    g_assert_cmpuint(count_hits(listing, y, TS_OP(other->op)), >, 0);
    /* Its name, its live range, and the four units of ZA that it takes. */
    g_assert_cmpuint(count_hits(listing, y, TS_VALUE(other)), ==, 6);

    g_autoptr(TsScene) cfg = ts_view_draw(TS_VIEW_CFG, &frame);
    TS_FOR_EACH_BLOCK (block, storyboard->layouts[0].run->function) {
        TsBox box = ts_graph_node_of(storyboard->layouts[0].graph, block)->box;
        TsHit hit = ts_scene_hit(cfg, (TsPoint){box.x + box.width / 2, box.y + 3});
        g_assert_true(ts_ref_equal(hit.ref, TS_BLOCK(block)));
    }
}

/* The first name in the header, from the left, that stands for a value. */
static const TsValue *first_heading(const TsFrame *frame)
{
    g_autoptr(TsScene) scene = ts_view_draw(TS_VIEW_RANGES, frame);
    for (int x = 0; x < scene->width; x++) {
        TsRef ref = ts_scene_hit(scene, (TsPoint){x, 33}).ref;
        if (ref.kind == TS_REF_VALUE)
            return ref.value;
    }
    return NULL;
}

static void test_heading_of_reused_lane(void)
{
    g_autoptr(GString) text = g_string_new("func.func @f() {\n");
    for (int i = 0; i < 8; i++)
        g_string_append_printf(text,
                               "%%t%d = arm_sme.get_tile : " TILE "\n"
                               "\"test.use\"(%%t%d) : (" TILE ") -> ()\n",
                               i, i);
    g_string_append(text, "return\n}\n");
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text->str, NULL);
    TsFrame frame = frame_at(storyboard, G_MAXUINT);
    g_assert_true(first_heading(&frame) == find_value(storyboard, "%t0"));
    frame.scroll = 5 * TS_ROW_HEIGHT;
    g_assert_true(first_heading(&frame) == find_value(storyboard, "%t2"));
    frame.scroll = 17 * TS_ROW_HEIGHT;
    g_assert_null(first_heading(&frame));
}

static void test_fits_the_width(gconstpointer pass)
{
    g_autoptr(TsStoryboard) storyboard = storyboard_of_generated(pass, 20);
    TsFrame frame = frame_at(storyboard, G_MAXUINT);
    for (int width = 700; width <= 1400; width += 700) {
        frame.width = width;
        g_autoptr(TsScene) scene = ts_view_draw(TS_VIEW_RANGES, &frame);
        g_assert_cmpfloat(scene->width, ==, width);
    }
}

/* AMX has live ranges only once its configurations are placed; SME has room for them at once. */
static void test_lanes_come_with_ranges(void)
{
    const TsExample *example = ts_example_find("amx-fast-across-call");
    g_autoptr(TsStoryboard) amx = storyboard_of(example->source, &example->lesson->options, NULL);
    g_autoptr(TsStoryboard) sme = storyboard_of_text(loop, NULL);
    TsFrame placing = frame_at(amx, 1), done = frame_at(amx, G_MAXUINT), input = frame_at(sme, 0);
    g_assert_cmpuint(ts_columns_fit(&placing).n_lanes, ==, 0);
    g_assert_cmpuint(ts_columns_fit(&done).n_lanes, >, 0);
    g_assert_cmpuint(ts_columns_fit(&input).n_lanes, >, 0);
}

static void test_folding(void)
{
    g_autoptr(GString) text = g_string_new("func.func @f() {\n%t = arm_sme.zero : " TILE "\n");
    for (int i = 0; i < 100; i++)
        g_string_append(text, "\"test.noise\"() : () -> ()\n");
    g_string_append(text, "\"test.use\"(%t) : (" TILE ") -> ()\nreturn\n}\n");
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text->str, NULL);
    TsFrame frame = frame_at(storyboard, 0);
    g_autoptr(TsScene) folded = ts_view_draw(TS_VIEW_RANGES, &frame);
    frame.show_all = TRUE;
    g_autoptr(TsScene) whole = ts_view_draw(TS_VIEW_RANGES, &frame);
    g_assert_cmpfloat(whole->height - folded->height, ==, 99 * TS_ROW_HEIGHT);
}

static void test_many_live_ranges(void)
{
    g_autoptr(GString) text = g_string_new("func.func @f() {\n");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "%%t%d = arm_sme.get_tile : " TILE "\n", i);
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "\"test.use\"(%%t%d) : (" TILE ") -> ()\n", i);
    g_string_append(text, "return\n}\n");
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text->str, NULL);
    TsFrame frame = frame_at(storyboard, G_MAXUINT);
    frame.visible = (TsBox){0, 1000 * TS_ROW_HEIGHT, 1000, 500};
    g_autoptr(TsScene) scene = ts_view_draw(TS_VIEW_RANGES, &frame);
    g_assert_cmpfloat(scene->width, <, 1300);
    g_assert_cmpuint(scene->items->len, <, 2000);
}

/* Each block branches to the next, and to one chosen by `stride`: 2 makes a chain of triangles
 * that can be cut, and anything larger a tangle. */
static char *branching_function(int n_blocks, int stride)
{
    GString *text = g_string_new("define void @f(i1 %c) {\nentry:\n  br label %b0\n");
    for (int i = 0; i < n_blocks; i++) {
        int far = stride == 2 ? MIN((i + 2) & ~1, n_blocks) : i * stride % n_blocks;
        g_string_append_printf(text, "b%d:\n  br i1 %%c, label %%b%d, label %%b%d\n", i, i + 1,
                               far);
    }
    g_string_append_printf(text, "b%d:\n  ret void\n}\n", n_blocks);
    return g_string_free(text, FALSE);
}

static void test_long_chain(void)
{
    g_autofree char *text = branching_function(3000, 2);
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text, NULL);
    check_blocks_are_apart(storyboard->layouts[0].graph);
    g_assert_cmpuint(g_hash_table_size(storyboard->layouts[0].graph->plans), <, 8);
}

/* No upright or level stretch of a link, which is what detours are made of, enters a block. */
static void check_detours_miss_blocks(const TsGraph *graph)
{
    for (guint i = 0; i < graph->links->len; i++) {
        const TsLink *link = ts_graph_link(graph, i);
        const TsPoint *points = &g_array_index(graph->points, TsPoint, link->first_point);
        for (guint k = 0; k + 3 < link->n_points; k += 3) {
            TsBox line = ts_points_bounds(&points[k], 4);
            g_autoptr(GArray) near = ts_shelf_find(graph->node_shelf, line);
            for (guint n = 0; n < near->len && MIN(line.width, line.height) == 0; n++) {
                TsBox box = ts_graph_node(graph, g_array_index(near, guint32, n))->box;
                g_assert_false(ts_box_meets(ts_box_grow(box, -3), line));
            }
        }
    }
}

/* Two loops round 500 diamonds, each of which can also leave both at once. */
static void test_long_loop(void)
{
    g_autoptr(GString) text = g_string_new("define void @f(i1 %c) {\nentry:\n  br label %b0\n");
    for (int i = 0; i < 500; i++)
        g_string_append_printf(text,
                               "b%d:\n  br i1 %%c, label %%l%d, label %%r%d\n"
                               "l%d:\n  br i1 %%c, label %%b%d, label %%x%d\n"
                               "r%d:\n  br label %%b%d\n"
                               "x%d:\n  br label %%exit\n",
                               i, i, i, i, i + 1, i, i, i + 1, i);
    g_string_append(text, "b500:\n  br i1 %c, label %b3, label %latch\n"
                          "latch:\n  br i1 %c, label %b0, label %exit\n"
                          "exit:\n  ret void\n}\n");
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text->str, NULL);
    const TsGraph *graph = storyboard->layouts[0].graph;
    check_blocks_are_apart(graph);
    check_detours_miss_blocks(graph);
    g_autoptr(GList) plans = g_hash_table_get_values(graph->plans);
    for (const GList *plan = plans; plan; plan = plan->next)
        g_assert_cmpuint(((const TsPlan *)plan->data)->centres->len, <=, 120);
}

static void test_tangle(void)
{
    g_autofree char *text = branching_function(2000, 37);
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text, NULL);
    check_detours_miss_blocks(storyboard->layouts[0].graph);
    check_blocks_are_apart(storyboard->layouts[0].graph);
}

/* Edges of every length, so that each round of cutting has work, and some unreachable blocks. */
static void test_random_graphs(void)
{
    const int n_blocks = 400;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 8; round++) {
        g_autoptr(GString) text = g_string_new("define void @f(i1 %c) {\nentry:\n  br label %b0\n");
        for (int i = 0; i < n_blocks; i++) {
            int reach = g_rand_int_range(random, 0, 10) ? 3 : 4 << round;
            int far = i + g_rand_int_range(random, -reach, reach);
            int next = i + (g_rand_int_range(random, 0, 30) ? 1 : 2);
            g_string_append_printf(text, "b%d:\n  br i1 %%c, label %%b%d, label %%b%d\n", i,
                                   MIN(next, n_blocks), CLAMP(far, 0, n_blocks));
        }
        g_string_append_printf(text, "b%d:\n  ret void\n}\n", n_blocks);
        g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text->str, NULL);
        check_blocks_are_apart(storyboard->layouts[0].graph);
        check_detours_miss_blocks(storyboard->layouts[0].graph);
    }
}

static void test_wide_switch(void)
{
    g_autoptr(GString) text =
        g_string_new("define void @f(i32 %n) {\n  switch i32 %n, label %end [\n");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "    i32 %d, label %%case%d\n", i, i);
    g_string_append(text, "  ]\n");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "case%d:\n  br label %%end\n", i);
    g_string_append(text, "end:\n  ret void\n}\n");
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(text->str, NULL);
    check_blocks_are_apart(storyboard->layouts[0].graph);
    check_detours_miss_blocks(storyboard->layouts[0].graph);
    g_assert_cmpfloat(storyboard->layouts[0].graph->width, <, 2000);

    /* Where a thousand links meet, a sample of them is drawn. */
    const TsGraph *graph = storyboard->layouts[0].graph;
    TsFrame frame = frame_at(storyboard, 0);
    frame.visible = ts_graph_node(graph, graph->nodes->len - 1)->box;
    g_autoptr(TsScene) scene = ts_view_draw(TS_VIEW_CFG, &frame);
    g_assert_cmpuint(scene->items->len, <, 1000);
}

static void test_layout_is_reused(void)
{
    g_autofree char *edited = g_strconcat("// An edit.\n", loop, NULL);
    g_autoptr(TsStoryboard) first = storyboard_of_text(loop, NULL);
    g_autoptr(TsStoryboard) second = storyboard_of_text(edited, first);
    g_autoptr(GList) before = g_hash_table_get_values(first->layouts[0].graph->plans);
    g_autoptr(GList) after = g_hash_table_get_values(second->layouts[0].graph->plans);
    g_assert_true(before->data == after->data);
}

static void test_cancelling(void)
{
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(loop, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(ts_listing_new(storyboard->layouts, cancellable));
    for (TsView view = 0; view < TS_N_VIEWS; view++)
        g_assert_null(ts_storyboard_new(storyboard->timeline, view, NULL, cancellable));
}

static void test_without_plugin(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
        g_test_trap_assert_passed();
        return;
    }
    /* Graphviz looks for its plug-ins there. */
    g_setenv("GVBINDIR", g_test_get_dir(G_TEST_DIST), TRUE);
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(loop, NULL);
    g_assert_nonnull(storyboard->warning);
    check_blocks_are_apart(storyboard->layouts[0].graph);
}

static void test_dot_escapes_names(void)
{
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(
        "define void @f() {\n  br label %\"a&lt;\\\\N\"\n\"a&lt;\\\\N\":\n  ret void\n}\n", NULL);
    TsFrame frame = frame_at(storyboard, 0);
    g_autoptr(GString) dot = g_string_new(NULL);
    ts_cfg_write_dot(&frame, dot);
    g_assert_nonnull(strstr(dot->str, "b1 [label=\"%\\\"a&amp;lt;\\\\\\\\N\\\"\\l\"]"));
    g_assert_nonnull(strstr(dot->str, "b0 -> b1"));
}

static void test_comparison(void)
{
    g_autoptr(TsStoryboard) storyboard = storyboard_of_text(loop, NULL);
    TsFrame left = frame_at(storyboard, 0), right = frame_at(storyboard, G_MAXUINT);
    g_autoptr(TsScene) scene = ts_comparison_draw(TS_VIEW_RANGES, &left, &right);
    TsRef entry = TS_BLOCK(storyboard->layouts[0].run->function->entry);
    guint most = 0;
    for (int y = 0; y < scene->height; y += 13) {
        guint count = count_hits(scene, y, entry);
        most = MAX(most, count);
    }
    g_assert_cmpuint(most, ==, 2);
}

static void add_test(const char *group, const char *name, gconstpointer data, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/views/%s/%s", group, name);
    g_test_add_data_func(path, data, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < ts_examples()->len; i++) {
        const TsExample *example = ts_examples()->pdata[i];
        add_test("lesson", example->name, example, test_lesson);
    }
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        add_test("part-equals-whole", (*pass)->id, *pass, test_part_equals_whole);
        add_test("fits-the-width", (*pass)->id, *pass, test_fits_the_width);
    }
    g_test_add_func("/views/overlapping-ranges-differ", test_overlapping_ranges_differ);
    g_test_add_func("/views/hits", test_hits);
    g_test_add_func("/views/heading-of-reused-lane", test_heading_of_reused_lane);
    g_test_add_func("/views/lanes-come-with-ranges", test_lanes_come_with_ranges);
    g_test_add_func("/views/folding", test_folding);
    g_test_add_func("/views/many-live-ranges", test_many_live_ranges);
    g_test_add_func("/views/long-chain", test_long_chain);
    g_test_add_func("/views/long-loop", test_long_loop);
    g_test_add_func("/views/tangle", test_tangle);
    g_test_add_func("/views/random-graphs", test_random_graphs);
    g_test_add_func("/views/wide-switch", test_wide_switch);
    g_test_add_func("/views/layout-is-reused", test_layout_is_reused);
    g_test_add_func("/views/cancelling", test_cancelling);
    g_test_add_func("/views/without-plugin", test_without_plugin);
    g_test_add_func("/views/dot-escapes-names", test_dot_escapes_names);
    g_test_add_func("/views/comparison", test_comparison);
    return g_test_run();
}
