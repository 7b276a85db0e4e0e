/* The editor's tie to the pictures: each shows the place that the other is at. */
#include "app/window/window-private.h"

static const TsOp *op_of(TsRef thing)
{
    switch (thing.kind) {
    case TS_REF_VALUE:
        return thing.value->op;
    case TS_REF_OP:
    case TS_REF_LINE:
        return thing.op;
    case TS_REF_BLOCK:
        return thing.block->label;
    case TS_REF_EDGE:
        return thing.edge->op;
    default:
        return NULL;
    }
}

/* The line of the file that a thing comes from, or 0. */
static guint line_of(const TsSource *source, TsRef thing)
{
    const TsOp *op = op_of(thing);
    return op && op->span.offset ? ts_source_position(source, op->span.offset).line : 0;
}

/* The operation of the input that is written there, or its block if it is a label. */
static TsRef thing_on_line(const TsFunction *function, guint line)
{
    const TsSource *source = function->module->source;
    if (line > ts_source_position(source, source->text.length).line)
        return TS_NOTHING;
    TsSpan wanted = ts_source_span(source, ts_source_line(source, line));
    for (guint id = 0; id < function->ops->len; id++) {
        const TsOp *op = ts_function_op(function, id);
        if (op->block && !(op->flags & TS_OP_INSERTED) &&
            op->span.offset < wanted.offset + wanted.length &&
            wanted.offset < op->span.offset + op->span.length)
            return op->flags & TS_OP_LABEL ? TS_BLOCK(op->block) : TS_OP(op);
    }
    return TS_NOTHING;
}

/* Lines mean the same in both only while the pictures are of the text in the editor. */
static gboolean pictures_match_editor(TsWindow *self)
{
    const TsLoaded *loaded = ts_loader_get_last_good(self->loader);
    return self->mode == TS_MODE_EDIT && ts_player_get_state(self->player)->timeline && loaded &&
           loaded->source == ts_document_get_source(self->document);
}

void ts_window_link_editor(TsWindow *self, TsChanges changes)
{
    /* After an edit or a move of the cursor, the user is already at the line that matters. */
    if (changes & (TS_CHANGED_STORYBOARD | TS_CHANGED_REVEAL) || !pictures_match_editor(self))
        return;
    TsRef thing = TS_NOTHING;
    const TsOp *focus = ts_step_focus(ts_player_get_step(self->player));
    if (changes & TS_CHANGED_STEP && focus)
        thing = TS_OP(focus);
    else if (changes & TS_CHANGED_SELECTION)
        thing = ts_player_get_state(self->player)->selection;
    guint line = line_of(ts_document_get_source(self->document), thing);
    if (line)
        ts_editor_show_line(self->editor, line);
}

static void on_cursor_moved(TsWindow *self, guint line)
{
    if (pictures_match_editor(self))
        ts_player_reveal(self->player,
                         thing_on_line(ts_player_get_step(self->player)->run->function, line));
}

void ts_window_mark_error(TsWindow *self)
{
    if (!self->editor || !self->document)
        return;
    const TsLoaded *loaded = ts_loader_get_last_good(self->loader);
    const TsRun *run = loaded ? loaded->storyboard->timeline->runs[0] : NULL;
    const TsOp *culprit = run && run->failure ? ts_step_focus(run->failure) : NULL;
    if (self->error || !culprit) {
        ts_editor_set_diagnostic(self->editor, self->broken, self->error);
        return;
    }
    g_autoptr(TsWords) headline = ts_step_headline(run->failure);
    g_autoptr(TsDiagnostic) failure =
        ts_diagnostic_new(TS_WARNING, culprit->span, headline->text->str, NULL);
    ts_editor_set_diagnostic(self->editor, loaded->source, failure);
}

void ts_window_add_editor(TsWindow *self)
{
    self->editor = g_object_new(TS_TYPE_EDITOR, NULL);
    ts_workspace_set_editor(self->workspace, self->editor);
    ts_editor_set_document(self->editor, self->document);
    g_signal_connect_swapped(self->editor, "cursor-moved", G_CALLBACK(on_cursor_moved), self);
    ts_window_mark_error(self);
}
