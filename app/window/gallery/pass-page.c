#include "app/window/gallery/pass-page.h"

#include "app/common/examples.h"
#include "app/draw/primers/primer.h"
#include "app/window/gallery/thumbnail.h"
#include "app/window/resources.h"

#include <glib/gi18n-lib.h>

#define THUMBNAIL_WIDTH 350
#define THUMBNAIL_HEIGHT 190

struct _TsPassPage {
    AdwBin parent_instance;
    GtkLabel *title;
    GtkActionable *new_button, *practise_button;
    GtkBox *primer;
    GtkFlowBox *lessons;
};

G_DEFINE_FINAL_TYPE(TsPassPage, ts_pass_page, ADW_TYPE_BIN)

static GtkWidget *paragraph_new(const char *text, const char *style)
{
    /* A small natural width leaves the choice of columns to the figures. */
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

/* A figure over a title and a text, as both primers and lessons have. */
static GtkWidget *captioned_new(GtkWidget *figure, const char *title, const char *text)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), figure);
    gtk_box_append(GTK_BOX(box), paragraph_new(title, "heading"));
    gtk_box_append(GTK_BOX(box), paragraph_new(text, "point"));
    return box;
}

static void add_primer(TsPassPage *self, const TsPrimer *primer)
{
    gtk_widget_set_visible(GTK_WIDGET(self->primer), primer != NULL);
    for (guint i = 0; primer && i < TS_PRIMER_PANELS; i++) {
        const TsPrimerPanel *panel = &primer->panels[i];
        GtkWidget *figure = ts_figure_new(ts_primer_panel_paint, panel);
        gtk_widget_set_size_request(figure, -1, TS_PRIMER_HEIGHT);
        gtk_box_append(self->primer, captioned_new(figure, _(panel->title), _(panel->text)));
    }
}

static void add_lesson(TsPassPage *self, const TsExample *example, guint number)
{
    const TsLesson *lesson = example->lesson;
    const char *point = lesson->point ? lesson->point : "";
    g_autofree char *title = g_strdup_printf("%u. %s", number, lesson->title);
    GtkWidget *figure = ts_figure_new(ts_thumbnail_paint, example);
    gtk_widget_set_size_request(figure, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);

    GtkWidget *card =
        g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "name", example->name, "overflow",
                     GTK_OVERFLOW_HIDDEN, "child", captioned_new(figure, title, point), NULL);
    gtk_widget_set_cursor_from_name(card, "pointer");
    gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, point, -1);
    gtk_flow_box_append(self->lessons, card);
}

static void open_lesson(GtkFlowBox *lessons, GtkWidget *card)
{
    gtk_widget_activate_action(GTK_WIDGET(lessons), "win.open-example", "s",
                               gtk_widget_get_name(card));
}

GtkWidget *ts_pass_page_new(const TsPass *pass)
{
    TsPassPage *self = g_object_new(TS_TYPE_PASS_PAGE, NULL);
    gtk_label_set_text(self->title, _(pass->title));
    gtk_actionable_set_action_target(self->new_button, "s", pass->id);
    gtk_actionable_set_action_name(self->new_button, "win.new");
    gtk_actionable_set_action_target(self->practise_button, "s", pass->id);
    gtk_actionable_set_action_name(self->practise_button, "win.practise");
    add_primer(self, ts_primer_find(pass->picture));

    const GPtrArray *examples = ts_examples();
    for (guint i = 0, number = 1; i < examples->len; i++) {
        const TsExample *example = g_ptr_array_index(examples, i);
        if (example->pass == pass)
            add_lesson(self, example, number++);
    }
    return GTK_WIDGET(self);
}

static void ts_pass_page_class_init(TsPassPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                TS_UI_RESOURCE("gallery/pass-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TsPassPage, title);
    gtk_widget_class_bind_template_child(widget_class, TsPassPage, new_button);
    gtk_widget_class_bind_template_child(widget_class, TsPassPage, practise_button);
    gtk_widget_class_bind_template_child(widget_class, TsPassPage, primer);
    gtk_widget_class_bind_template_child(widget_class, TsPassPage, lessons);
    gtk_widget_class_bind_template_callback(widget_class, open_lesson);
}

static void ts_pass_page_init(TsPassPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
