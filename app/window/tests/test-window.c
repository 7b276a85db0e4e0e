/* The real window, worked through its actions. Any warning from GTK fails the test. */
#include "app/window/dialogs/export-dialog.h"
#include "app/window/gallery/gallery.h"
#include "app/window/pages/compare.h"
#include "app/window/pages/workspace.h"
#include "app/window/tests/fixture.h"
#include "app/window/widgets/canvas.h"
#include "app/window/widgets/narration.h"

#define HOSTILE "<b>&\\22x"

static void go_to(Fixture *f, const char *name)
{
    guint step;
    g_assert_true(ts_timeline_find_step(f->state->timeline, name, &step));
    DO(f, "win.go-to(uint32 %u)", step);
}

static gboolean narrates(Fixture *f, const char *words)
{
    g_autofree char *text = ts_narration_get_text(ts_driver_find(f->window, TS_TYPE_NARRATION));
    return strstr(text, words) != NULL;
}

static guint count_canvases(Fixture *f)
{
    g_autoptr(GPtrArray) canvases = ts_driver_find_all(f->window, TS_TYPE_CANVAS);
    return canvases->len;
}

static void test_gallery(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_assert_nonnull(ts_driver_find(f->window, TS_TYPE_GALLERY));
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(f->window), "next"));
    for (const TsPass *const *pass = ts_passes; *pass; pass++) {
        DO(f, "win.practise::%s", (*pass)->id);
        g_assert_true(step_of(f)->run->pass == *pass);
        DO(f, "win.new::%s", (*pass)->id);
        g_assert_true(step_of(f)->run->pass == *pass);
        g_assert_nonnull(ts_driver_find(f->window, TS_TYPE_EDITOR));
    }
    DO(f, "win.close-file");
    g_assert_nonnull(ts_driver_find(f->window, TS_TYPE_GALLERY));
}

static void test_step(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    DO(f, "win.first");
    GtkWidget *canvas = ts_driver_find(f->window, TS_TYPE_CANVAS);
    int height = gtk_widget_get_height(canvas);
    for (guint step = 1; step < f->state->timeline->n_steps; step++) {
        DO(f, "win.next");
        g_autoptr(TsWords) headline = ts_step_headline(step_of(f));
        g_assert_cmpuint(f->state->step, ==, step);
        g_assert_true(narrates(f, headline->text->str));
        g_assert_cmpint(gtk_widget_get_height(canvas), ==, height);
    }
    DO(f, "win.next");
    g_assert_cmpuint(f->state->step, ==, f->state->timeline->n_steps - 1);

    go_to(f, "coalesce");
    DO(f, "win.phase(1)");
    g_assert_cmpstr(step_of(f)->phase->id, ==, "allocate");
    DO(f, "win.phase(-1)");
    g_assert_cmpstr(step_of(f)->phase->id, ==, "coalesce");
    DO(f, "win.first");
    DO(f, "win.key-steps-only");
    DO(f, "win.next");
    g_assert_true(step_of(f)->reason->flags & TS_STEP_KEY);

    g_object_set(f->player, "pace", 1, NULL);
    DO(f, "win.play");
    TS_WAIT_UNTIL(!f->state->playing);
    g_assert_cmpuint(f->state->step, ==, f->state->timeline->n_steps - 1);
}

static void test_zoom(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    DO(f, "win.enlarge::ranges");
    TsCanvas *canvas = ts_driver_find(f->window, TS_TYPE_CANVAS);
    double automatic = ts_canvas_get_zoom(canvas);
    for (guint i = 0; i < 5; i++)
        DO(f, "win.zoom::in");
    g_assert_cmpfloat(ts_canvas_get_zoom(canvas), >, 2 * automatic);

    /* The row of a step far down comes into view. */
    go_to(f, "take-tile");
    double top = ts_scrollable_get_offset(canvas).y;
    DO(f, "win.phase(1)");
    DO(f, "win.previous");
    g_assert_cmpfloat(ts_scrollable_get_offset(canvas).y, >, top);
    DO(f, "win.zoom::reset");
    g_assert_cmpfloat(ts_canvas_get_zoom(canvas), ==, automatic);
}

static void test_search(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    DO(f, "win.search");
    TsFinder *finder = ts_driver_find(f->window, TS_TYPE_FINDER);
    GtkEditable *entry = ts_driver_find(finder, GTK_TYPE_SEARCH_ENTRY);
    gtk_editable_set_text(entry, "no such thing");
    ts_driver_settle(f->window);
    g_assert_cmpuint(ts_finder_count_matches(finder), ==, 0);
    g_assert_true(ts_driver_shows(finder, "Nothing matches"));
    gtk_editable_set_text(entry, "%ACC");
    ts_driver_settle(f->window);
    g_autofree char *count = g_strdup_printf("%u matches", ts_finder_count_matches(finder));
    g_assert_true(ts_driver_shows(finder, count));
    g_signal_emit_by_name(entry, "activate");
    g_assert_true(ts_text_is(f->state->selection.value->name, "%acc"));

    DO(f, "win.escape");
    g_assert_cmpuint(ts_finder_count_matches(finder), >, 1);
    g_assert_true(ts_driver_shows(finder, "Steps about %acc"));
    DO(f, "win.escape");
    g_assert_cmpint(f->state->selection.kind, ==, TS_REF_NONE);
}

static void test_break(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    DO(f, "win.break::spill");
    g_assert_true(step_of(f)->reason->flags & TS_STEP_SPILL);
    DO(f, "win.break::hoist");
    g_assert_true(step_of(f)->reason->flags & TS_STEP_SPILL);
    g_assert_true(ts_driver_shows(f->window, "Nothing is hoisted"));
}

static void test_rejection(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_assert_true(ts_driver_shows(f->window, "Show the Improved Rules"));
    DO(f, "win.break::failure");
    g_assert_true(step_of(f) == step_of(f)->run->failure);
    DO(f, "win.rules::improved");
    g_assert_cmpint(step_of(f)->run->outcome, ==, TS_OUTCOME_RIGHT);
    g_assert_false(ts_driver_shows(f->window, "reject the function"));
}

static void test_what_if(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    DO(f, "win.switch-coalesce");
    g_assert_false(ts_options_is_on(&f->state->timeline->options, ts_switch_find("coalesce")));
    g_autofree char *rules = ts_run_describe_rules(step_of(f)->run);
    g_assert_true(ts_driver_shows(f->window, rules));

    /* Of many requests at once, the last counts. */
    for (guint i = 0; i < 5; i++)
        ts_driver_activate(f->window, "win.switch-coalesce");
    ts_driver_settle(f->window);
    g_assert_true(ts_options_is_on(&f->state->timeline->options, ts_switch_find("coalesce")));

    ts_driver_activate(f->window, "win.rules::improved");
    DO(f, "win.cancel");
    g_assert_cmpint(f->state->timeline->options.rules, ==, TS_RULES_CHECKED);
    DO(f, "win.reload");
    g_assert_cmpint(f->state->timeline->options.rules, ==, TS_RULES_IMPROVED);
}

static void test_menus(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) buttons = ts_driver_find_all(f->window, GTK_TYPE_MENU_BUTTON);
    for (guint i = 0; i < 2 * buttons->len; i++) {
        gtk_menu_button_popup(buttons->pdata[i / 2]);
        g_assert_nonnull(gtk_menu_button_get_popover(buttons->pdata[i / 2]));
        ts_driver_settle(f->window);
        gtk_menu_button_popdown(buttons->pdata[i / 2]);
    }
    const char *dialogs[] = {"win.shortcuts", "win.about", "win.ask-llvm"};
    for (guint i = 0; i < G_N_ELEMENTS(dialogs); i++) {
        DO(f, "%s", dialogs[i]);
        TS_WAIT_UNTIL(!ts_driver_shows(ts_driver_dialog(f->window), "Asking"));
        gtk_window_destroy(ts_driver_dialog(f->window));
    }
}

static void assert_buttons_have_names(Fixture *f)
{
    g_autoptr(GPtrArray) buttons = ts_driver_find_all(f->window, GTK_TYPE_BUTTON);
    for (guint i = 0; i < buttons->len; i++) {
        GtkWidget *button = buttons->pdata[i], *parent = gtk_widget_get_parent(button);
        GtkAccessible *named = GTK_ACCESSIBLE(GTK_IS_MENU_BUTTON(parent) ? parent : button);
        if (!gtk_button_get_label(GTK_BUTTON(button)))
            g_assert_true(gtk_test_accessible_has_property(named, GTK_ACCESSIBLE_PROPERTY_LABEL));
    }
}

/* A screen reader would otherwise call a button by the type of its child. */
static void test_accessible_names(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    const char *visits[] = {"mode::step",    "search",        "mode::edit", "search",
                            "mode::compare", "mode::gallery", "mode::step", "present"};
    for (guint i = 0; i < G_N_ELEMENTS(visits); i++) {
        DO(f, "win.%s", visits[i]);
        assert_buttons_have_names(f);
    }
}

static void test_narrow(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    /* The buttons' words alone would need more room than this. */
    const int width = 900;
    TsWindow *window =
        ts_window_new(TS_APPLICATION(gtk_window_get_application(GTK_WINDOW(f->window))));
    ts_driver_activate(window, "win.open-example::sme-mixed-sizes");
    gtk_window_set_default_size(GTK_WINDOW(window), width, 700);
    gtk_window_present(GTK_WINDOW(window));
    ts_driver_settle(window);
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, width);
    assert_buttons_have_names(&(Fixture){.window = window});
    gtk_window_destroy(GTK_WINDOW(window));
}

static void test_errors(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    ts_driver_open_text(f->window, "bad.ll", "define i32 @f() {\n  ret i32 %nowhere\n}\n");
    g_assert_null(f->state->storyboard);
    g_assert_true(ts_driver_shows(f->window, "Line 2:"));
    g_assert_nonnull(ts_driver_find(f->window, TS_TYPE_EDITOR));
    edit(f, "%nowhere", "0");
    g_assert_nonnull(f->state->storyboard);
    g_assert_false(ts_driver_shows(f->window, "Line 2:"));
}

static void test_edit(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    go_to(f, "allocate");
    g_autoptr(TsStoryboard) good = ts_storyboard_ref(f->state->storyboard);
    edit(f, "cf.br ^loop(%z", "cf.br ^loop(%oops");
    g_assert_true(f->state->storyboard == good);
    g_assert_true(ts_driver_shows(f->window, "as it last worked"));
    edit(f, "cf.br ^loop(%oops", "%oops = arm_sme.zero : !tile\n  cf.br ^loop(%oops");
    g_assert_true(f->state->storyboard != good);
    g_assert_cmpstr(step_of(f)->phase->id, ==, "allocate");

    g_signal_emit_by_name(ts_driver_find(f->window, TS_TYPE_EDITOR), "cursor-moved", 14);
    g_assert_true(ts_text_is(f->state->selection.op->results->name, "%oops"));
    DO(f, "win.mode::compare");
    g_assert_true(ts_driver_shows(f->window, "Before the edits"));
}

static void test_present(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    GtkWidget *narration = ts_driver_find(f->window, TS_TYPE_NARRATION);
    int height = gtk_widget_get_height(narration);
    DO(f, "win.present");
    TS_WAIT_UNTIL(gtk_widget_get_height(narration) > height);
    g_assert_false(ts_driver_shows(f->window, "Examples"));
    g_assert_true(ts_driver_shows(f->window, "LLVM 22"));
    DO(f, "win.enlarge::cfg");
    g_assert_cmpuint(count_canvases(f), ==, 1);
    DO(f, "win.enlarge::cfg");
    g_assert_cmpuint(count_canvases(f), ==, 3);

    /* The talk goes on after a visit to the gallery, with the same lesson or another. */
    const char *ways_back[] = {"win.escape", "win.open-example::sme-reuse"};
    for (guint i = 0; i < G_N_ELEMENTS(ways_back); i++) {
        DO(f, "win.mode::gallery");
        g_assert_true(ts_driver_shows(f->window, "Examples"));
        DO(f, "%s", ways_back[i]);
        g_assert_false(ts_driver_shows(f->window, "Examples"));
        g_assert_cmpint(gtk_widget_get_height(narration), >, height);
    }
    DO(f, "win.escape");
    g_assert_true(ts_driver_shows(f->window, "Examples"));
}

static void test_predict(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    go_to(f, "allocate");
    g_assert_true(ts_driver_shows(f->window, "ZA is one array"));
    DO(f, "win.predict");
    g_assert_false(ts_driver_shows(f->window, "ZA is one array"));
    guint step = f->state->step;
    const TsQuestion *question = f->state->question;
    g_assert_true(narrates(f, question->prompt->text->str));
    for (guint i = 0; i < question->choices->len; i++) {
        const TsChoice *choice = question->choices->pdata[i];
        ts_player_pick(f->player, choice->ref);
        g_assert_true(f->state->answer == choice);
        DO(f, "win.answer(uint32 %u)", i);
        g_assert_true(narrates(f, choice->reply->text->str));
        g_assert_cmpint(narrates(f, "Right."), ==, choice->is_right);
    }
    DO(f, "win.next");
    g_assert_null(f->state->question);
    g_assert_cmpuint(f->state->step, ==, step + 1);
}

static void test_compare(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    DO(f, "win.mode::compare");
    TsCompare *compare = ts_driver_find(f->window, TS_TYPE_COMPARE);
    const TsPlayerState *rival = ts_compare_get_rival(compare);
    g_assert_cmpint(rival->timeline->options.rules, ==, TS_RULES_IMPROVED);
    ts_driver_activate(compare, "compare.rival('switch:coalesce')");
    ts_driver_settle(f->window);

    TsParting parting = ts_timelines_part(f->state->timeline, rival->timeline);
    g_assert_true(parting.found);
    ts_driver_activate(compare, "compare.part");
    g_assert_cmpuint(f->state->step, ==, parting.left);
    g_assert_cmpuint(rival->step, ==, parting.right);
    DO(f, "win.last");
    g_assert_cmpuint(rival->step, ==, rival->timeline->n_steps - 1);
}

/* Sets the dialog's contents and format, saves to `name`, and returns what `written` holds. */
static GBytes *export(Fixture *f, guint contents, const char *name, const char *written)
{
    DO(f, "win.export");
    GtkWindow *dialog = ts_driver_dialog(f->window);
    g_autoptr(GPtrArray) rows = ts_driver_find_all(dialog, ADW_TYPE_COMBO_ROW);
    TsExportFormat format;
    g_assert_true(ts_export_format_of(name, &format));
    adw_combo_row_set_selected(rows->pdata[0], contents);
    adw_combo_row_set_selected(rows->pdata[2], format);
    g_autofree char *path = ts_driver_scratch(name);
    ts_driver_activate(dialog, "export.save-to('file://%s')", path);
    TS_WAIT_UNTIL(!ts_driver_dialog(f->window));
    g_autofree char *written_path = ts_driver_scratch(written ? written : name);
    g_autoptr(GFile) file = g_file_new_for_path(written_path);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

static void assert_holds(GBytes *taken, const char *text)
{
    g_autoptr(GBytes) bytes = taken;
    g_assert_nonnull(bytes);
    g_assert_nonnull(
        memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), text, strlen(text)));
}

static void test_export(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    assert_holds(export(f, 0, "one.svg", NULL), "<svg");
    assert_holds(export(f, 0, "one.png", NULL), "\x89PNG");
    assert_holds(export(f, 0, "one.dot", NULL), "digraph");
    assert_holds(export(f, 1, "key.pdf", NULL), "%PDF");
    assert_holds(export(f, 2, "all.svg", "all-01.svg"), "<svg");
    assert_holds(export(f, 2, "all.html", NULL), "<script");
    assert_holds(export(f, 3, "worksheet.pdf", NULL), "%PDF");
    assert_holds(export(f, 4, "answers.pdf", NULL), "%PDF");
    DO(f, "win.mode::compare");
    assert_holds(export(f, 0, "both.svg", NULL), "Improved");

    DO(f, "win.copy");
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(f->window));
    g_assert_true(
        gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), "image/png"));
}

static void test_failed_export(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    DO(f, "win.export");
    GtkWindow *dialog = ts_driver_dialog(f->window);
    g_autofree char *path = ts_driver_scratch("no-folder/out.svg");
    ts_driver_activate(dialog, "export.save-to('file://%s')", path);
    TS_WAIT_UNTIL(ts_driver_shows(dialog, "out.svg"));
    ts_driver_activate(dialog, "export.copy");
    ts_driver_activate(dialog, "export.cancel");
    g_assert_true(ts_driver_shows(dialog, "cancelled"));
    ts_driver_activate(dialog, "export.cancel");
    g_assert_null(ts_driver_dialog(f->window));
}

static void assert_export_refused(Fixture *f, guint contents, const char *name, const char *reason)
{
    DO(f, "win.export");
    GtkWindow *dialog = ts_driver_dialog(f->window);
    adw_combo_row_set_selected(ts_driver_find(dialog, ADW_TYPE_COMBO_ROW), contents);
    g_autofree char *path = ts_driver_scratch(name);
    ts_driver_activate(dialog, "export.save-to('file://%s')", path);
    TS_WAIT_UNTIL(!ts_driver_dialog(f->window) || ts_driver_shows(dialog, reason));
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    ts_driver_activate(dialog, "export.cancel");
}

/* No file holds something other than its name and the dialog promise. */
static void test_unfit_format(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    assert_export_refused(f, 3, "worksheet.svg", "must end in .pdf");
    DO(f, "win.mode::compare");
    assert_export_refused(f, 0, "both.dot", "cannot hold a comparison");
}

static void test_hostile_names(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    ts_driver_open_text(f->window, "<i>&.ll",
                        "; Title: <b>&title\n; Point: <b>&point\n; Try: <b>&try\n"
                        "define void @first() {\n  ret void\n}\n"
                        "define i32 @\"" HOSTILE "\"(i32 %\"" HOSTILE "\") {\n"
                        "  ret i32 %\"" HOSTILE "\"\n}\n");
    DO(f, "win.function(uint32 1)");
    const char *texts[] = {"<b>&title", "<b>&point", "<b>&try", "@<b>&"};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        g_assert_true(ts_driver_shows(f->window, texts[i]));
    ts_player_pick(f->player, TS_VALUE(ts_function_value(step_of(f)->run->function, 0)));
    ts_driver_settle(f->window);
    g_assert_true(ts_driver_shows(f->window, "%\"" HOSTILE "\""));
    assert_holds(export(f, 0, "hostile.svg", NULL), "&lt;b&gt;&amp;title");
    edit(f, "ret i32 %\"", "ret i32 %\"<u>");
    g_assert_true(ts_driver_shows(f->window, "<u><b>&"));
}

static void test_request(Fixture *f, gconstpointer data G_GNUC_UNUSED)
{
    TsRequest request = {.rules = "llvm22", .step = "allocate"};
    ts_window_set_request(f->window, &request, TRUE);
    DO(f, "win.open-example::sme-mixed-sizes");
    g_assert_cmpint(f->state->timeline->options.rules, ==, TS_RULES_LLVM22);
    g_assert_cmpstr(step_of(f)->phase->id, ==, "allocate");
    g_assert_true(ts_driver_shows(f->window, "Key Decisions"));
    DO(f, "win.open-example::sme-reuse");
    g_assert_cmpint(f->state->timeline->options.rules, ==, TS_RULES_CHECKED);
}

int main(int argc, char **argv)
{
    static const FixtureTest tests[] = {
        {"/window/gallery", NULL, test_gallery},
        {"/window/request", NULL, test_request},
        {"/window/step", "sme-mixed-sizes", test_step},
        {"/window/zoom", "sme-mixed-sizes", test_zoom},
        {"/window/search", "sme-mixed-sizes", test_search},
        {"/window/break", "sme-spill-longest", test_break},
        {"/window/rejection", "sme-move-required", test_rejection},
        {"/window/what-if", "sme-mixed-sizes", test_what_if},
        {"/window/menus", "sme-mixed-sizes", test_menus},
        {"/window/accessible-names", "sme-mixed-sizes", test_accessible_names},
        {"/window/narrow", NULL, test_narrow},
        {"/window/errors", NULL, test_errors},
        {"/window/edit", "sme-mixed-sizes", test_edit},
        {"/window/present", "sme-mixed-sizes", test_present},
        {"/window/predict", "sme-mixed-sizes", test_predict},
        {"/window/compare", "sme-mixed-sizes", test_compare},
        {"/window/export", "sme-mixed-sizes", test_export},
        {"/window/failed-export", "sme-reuse", test_failed_export},
        {"/window/unfit-format", "sme-mixed-sizes", test_unfit_format},
        {"/window/hostile-names", NULL, test_hostile_names},
    };
    return run_fixture_tests(argc, argv, tests, G_N_ELEMENTS(tests));
}
