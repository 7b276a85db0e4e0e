/* An operation as a listing shows it: on one line, with the names that it had at a given step. */
#include "core/ir/pieces.h"
#include "core/trace/words.h"

/* Even a tooltip stops here, so that a 1,000-way switch costs no more than any other line. */
#define LONGEST_LINE 600

typedef struct {
    TsWords *words;
    const TsHistory *history;
    guint step;
    TsPieceIter iter;
    gsize limit;
} Writer;

static void add_plain(TsWords *words, TsText text, gboolean dim)
{
    GString *out = words->text;
    TsMark mark = {.start = out->len, .dim = TRUE};
    const char *end = text.data + MIN(text.length, LONGEST_LINE);
    for (const char *at = text.data; at < end;) {
        const char *start = at;
        while (at < end && !g_ascii_isspace(*at))
            at++;
        ts_words_add_text(words, ts_text_between(start, at));
        if (at < end && out->len && out->str[out->len - 1] != ' ')
            g_string_append_c(out, ' ');
        while (at < end && g_ascii_isspace(*at))
            at++;
    }
    mark.end = out->len;
    if (dim && mark.end > mark.start)
        g_array_append_val(words->marks, mark);
}

static TsRef thing_named(const Writer *writer)
{
    const TsPieceIter *iter = &writer->iter;
    if (iter->result)
        return TS_VALUE(iter->result);
    if (iter->edge)
        return TS_BLOCK(iter->edge->block);
    if (!iter->operand)
        return TS_NOTHING;
    const TsValue *value = writer->history
                               ? ts_history_operand(writer->history, iter->operand, writer->step)
                               : iter->operand->value;
    return value ? TS_VALUE(value) : TS_NOTHING;
}

/* Parts must be added from left to right. A name belongs to the part in which it starts. */
static void add_part(Writer *writer, guint32 start, guint32 end, gboolean dim)
{
    TsWords *words = writer->words;
    while (start < end && words->text->len < writer->limit) {
        TsMention piece = writer->iter.piece;
        if (piece.offset + piece.length <= start) {
            if (!ts_piece_iter_next(&writer->iter))
                return;
            continue;
        }
        guint32 stop = MIN(end, piece.offset + piece.length);
        TsRef thing = thing_named(writer);
        if (thing.kind == TS_REF_NONE) {
            add_plain(words, ts_op_slice(writer->iter.op, (TsMention){start, stop - start}), dim);
        } else if (start == piece.offset) {
            ts_words_add_ref(words, thing);
            g_array_index(words->marks, TsMark, words->marks->len - 1).dim = dim;
        }
        start = stop;
    }
}

static void add_label(TsWords *words, const TsOp *label, gsize limit)
{
    ts_words_add_ref(words, TS_BLOCK(label->block));
    if (!label->previous || !label->n_results)
        return;
    for (guint i = 0; i < label->n_results && words->text->len < limit; i++) {
        g_string_append(words->text, i ? ", " : "(");
        ts_words_add_ref(words, TS_VALUE(&label->results[i]));
    }
    g_string_append_c(words->text, ')');
}

void ts_words_add_op(TsWords *words, const TsFunction *function, const TsOp *op, guint step,
                     TsDetail detail)
{
    Writer writer = {words, function->history, step, {.op = op}, words->text->len + LONGEST_LINE};
    if (op->flags & TS_OP_LABEL) {
        add_label(words, op, writer.limit);
        return;
    }
    g_autoptr(GArray) excerpts = g_array_new(FALSE, FALSE, sizeof(TsExcerpt));
    function->module->format->abridge(op, excerpts);

    guint32 written = 0;
    for (guint i = 0; i < excerpts->len; i++) {
        TsExcerpt excerpt = g_array_index(excerpts, TsExcerpt, i);
        if (detail == TS_DETAIL_FULL)
            add_part(&writer, written, excerpt.piece.offset, TRUE);
        written = excerpt.piece.offset + excerpt.piece.length;
        add_part(&writer, excerpt.piece.offset, written, excerpt.dim);
    }
    if (detail == TS_DETAIL_FULL)
        add_part(&writer, written, op->text.length, TRUE);
    if (words->text->len >= writer.limit)
        g_string_append(words->text, "…");
}
