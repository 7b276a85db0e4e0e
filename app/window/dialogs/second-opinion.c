#include "app/window/dialogs/second-opinion.h"

#include "app/common/reference.h"
#include "app/window/widgets/follower.h"

/* A text view lays out a longer transcript too slowly to be of use. */
#define MAX_OUTPUT_CHARACTERS 200000

typedef struct {
    const TsFunction *function; /* Its module is referenced. */
    TsOptions options;
} Question;

static void question_free(gpointer data)
{
    Question *question = data;
    ts_module_unref(question->function->module);
    g_free(question);
}

static void ask_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                          GCancellable *cancellable)
{
    const Question *question = data;
    GError *error = NULL;
    TsSecondOpinion *opinion =
        ts_second_opinion(question->function, &question->options, cancellable, &error);
    if (opinion)
        g_task_return_pointer(task, opinion, (GDestroyNotify)ts_second_opinion_free);
    else
        g_task_return_error(task, error);
}

static void show_transcript(GtkBuilder *builder, const TsSecondOpinion *opinion)
{
    g_autofree char *output = g_utf8_make_valid(opinion->output, -1);
    gboolean is_cut = g_utf8_strlen(output, -1) > MAX_OUTPUT_CHARACTERS;
    if (is_cut)
        *g_utf8_offset_to_pointer(output, MAX_OUTPUT_CHARACTERS) = '\0';
    g_autofree char *text =
        g_strdup_printf("$ %s\n\n%s%s", opinion->command, output, is_cut ? "…" : "");
    gtk_text_buffer_set_text(GTK_TEXT_BUFFER(gtk_builder_get_object(builder, "text")), text, -1);
    g_object_set(gtk_builder_get_object(builder, "transcript"), "visible", TRUE, NULL);
}

static void on_answered(GObject *object G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkBuilder) builder = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(TsSecondOpinion) opinion = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(gtk_builder_get_object(builder, "dialog"));
    g_object_set(gtk_builder_get_object(builder, "spinner"), "visible", FALSE, NULL);
    adw_message_dialog_set_body(dialog, opinion ? opinion->verdict : error->message);
    if (!opinion) {
        adw_message_dialog_set_heading(dialog, _("Could Not Ask LLVM"));
        return;
    }
    const char *version = opinion->version ? opinion->version : "?";
    if (opinion->agrees)
        adw_message_dialog_format_heading(dialog, _("LLVM %s Agrees"), version);
    else
        adw_message_dialog_format_heading(dialog, _("LLVM %s Disagrees"), version);
    show_transcript(builder, opinion);
}

void ts_second_opinion_show(GtkWindow *parent, const TsFunction *function, const TsOptions *options)
{
    GtkBuilder *builder =
        gtk_builder_new_from_resource(TS_UI_RESOURCE("dialogs/second-opinion.ui"));
    GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_signal_connect_object(dialog, "unrealize", G_CALLBACK(g_cancellable_cancel), cancellable,
                            G_CONNECT_SWAPPED);
    gtk_window_set_transient_for(dialog, parent);
    gtk_window_present(dialog);

    Question question = {function, *options};
    ts_module_ref(function->module);
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, on_answered, builder);
    g_task_set_task_data(task, g_memdup2(&question, sizeof question), question_free);
    g_task_run_in_thread(task, ask_in_thread);
}
