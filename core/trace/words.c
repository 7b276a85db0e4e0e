#include "core/trace/words.h"

#include <glib/gi18n-lib.h>

#define LONGEST_LIST 6
#define LONGEST_PATH 7
#define LONGEST_NAME 200

TsWords *ts_words_new(const TsSource *source)
{
    TsWords *words = g_new(TsWords, 1);
    *words = (TsWords){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(TsMark)), source};
    return words;
}

void ts_words_free(TsWords *words)
{
    if (!words)
        return;
    g_string_free(words->text, TRUE);
    g_array_unref(words->marks);
    g_free(words);
}

/* Control characters and non-characters would make an SVG file invalid. */
static gboolean is_printable(gunichar c)
{
    return !g_unichar_iscntrl(c) && c != 0xfffe && c != 0xffff && c != 0x2028 && c != 0x2029;
}

void ts_words_add_text(TsWords *words, TsText text)
{
    guint32 plain = 0;
    while (plain < text.length && g_ascii_isprint(text.data[plain]))
        plain++;
    ts_text_append(words->text, (TsText){text.data, plain});
    if (plain == text.length)
        return;
    g_autofree char *rest = g_utf8_make_valid(text.data + plain, text.length - plain);
    for (const char *at = rest; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(words->text, is_printable(c) ? c : ' ');
    }
}

static void add_name(TsWords *words, TsText name)
{
    ts_words_add_text(words, (TsText){name.data, MIN(name.length, LONGEST_NAME)});
    if (name.length > LONGEST_NAME)
        g_string_append(words->text, "…");
}

static void add_list(TsWords *words, TsRef list)
{
    guint shown = list.length > LONGEST_LIST ? LONGEST_LIST - 1 : list.length;
    if (!list.length)
        g_string_append(words->text, C_("empty list", "none"));
    for (guint i = 0; i < shown; i++) {
        if (i > 0)
            g_string_append(words->text, i + 1 < list.length ? C_("between list items", ", ")
                                                             : C_("before last item", " and "));
        ts_words_add_ref(words, list.items[i]);
    }
    guint more = list.length - shown;
    if (more)
        g_string_append_printf(
            words->text, g_dngettext(GETTEXT_PACKAGE, " and %u other", " and %u others", more),
            more);
}

static void add_path(TsWords *words, TsRef path)
{
    for (guint i = 0; i < path.length; i++) {
        if (i > 0)
            g_string_append(words->text, " → ");
        if (path.length > LONGEST_PATH && i == LONGEST_PATH / 2) {
            g_string_append(words->text, "…");
            i = path.length - LONGEST_PATH / 2 - 1;
        } else {
            ts_words_add_ref(words, path.items[i]);
        }
    }
}

static TsText op_name(const TsOp *op)
{
    return op->flags & TS_OP_LABEL ? op->block->name : ts_op_mnemonic(op);
}

void ts_words_add_ref(TsWords *words, TsRef ref)
{
    GString *text = words->text;
    TsMark mark = {.start = text->len, .ref = ref};
    switch (ref.kind) {
    case TS_REF_VALUE:
        add_name(words, ref.value->name);
        break;
    case TS_REF_OP:
        add_name(words, op_name(ref.op));
        break;
    case TS_REF_LINE:
        g_string_append_printf(text, "%u",
                               ts_source_position(words->source, ref.op->span.offset).line);
        break;
    case TS_REF_BLOCK:
        add_name(words, ref.block->name);
        break;
    case TS_REF_EDGE:
        add_path(words, TS_REFS(TS_BLOCK(ref.edge->op->block), TS_BLOCK(ref.edge->block)));
        return;
    case TS_REF_REGISTER:
        g_string_append(text, ref.reg->name);
        break;
    case TS_REF_SLOT:
        g_string_append_printf(text, _("memory %d"), (int)ref.number);
        break;
    case TS_REF_NUMBER:
        g_string_append_printf(text, "%" G_GINT64_FORMAT, ref.number);
        return;
    case TS_REF_MASK:
        g_string_append_printf(text, "0x%04x", (guint)ref.number);
        return;
    case TS_REF_CODE:
        add_name(words, (TsText){ref.code, ref.length});
        return;
    case TS_REF_TAG:
        g_string_append(text, _(ref.tag->label));
        return;
    case TS_REF_LIST:
        add_list(words, ref);
        return;
    case TS_REF_PATH:
        add_path(words, ref);
        return;
    case TS_REF_NONE:
    case TS_REF_STRETCH:
        return;
    }
    mark.end = text->len;
    g_array_append_val(words->marks, mark);
}

void ts_words_add_words(TsWords *words, const TsWords *more)
{
    for (guint i = 0; i < more->marks->len; i++) {
        TsMark mark = g_array_index(more->marks, TsMark, i);
        mark.start += words->text->len;
        mark.end += words->text->len;
        g_array_append_val(words->marks, mark);
    }
    g_string_append(words->text, more->text->str);
}

static guint cells_of(gunichar c)
{
    if (c < 0x80)
        return 1;
    return g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
}

guint ts_count_cells(TsText text)
{
    guint cells = 0;
    for (const char *at = text.data; at < ts_text_end(text); at = g_utf8_next_char(at))
        cells += cells_of(g_utf8_get_char(at));
    return cells;
}

void ts_words_shorten(TsWords *words, guint cells)
{
    GString *text = words->text;
    if (ts_count_cells((TsText){text->str, text->len}) <= cells)
        return;
    const char *cut = text->str;
    for (guint used = 1; (used += cells_of(g_utf8_get_char(cut))) <= cells;)
        cut = g_utf8_next_char(cut);
    g_string_truncate(text, cut - text->str);

    guint kept = 0;
    for (; kept < words->marks->len; kept++) {
        TsMark *mark = &g_array_index(words->marks, TsMark, kept);
        if (mark->start >= text->len)
            break;
        mark->end = MIN(mark->end, text->len);
    }
    g_array_set_size(words->marks, kept);
    g_string_append(text, "…");
}

/* Chinese and Japanese put no space after their full stop. */
static gboolean needs_space(const GString *text)
{
    if (!text->len)
        return FALSE;
    gunichar last = g_utf8_get_char(g_utf8_prev_char(text->str + text->len));
    return last != ' ' && !g_unichar_iswide(last);
}

void ts_words_say(TsWords *words, const char *sentence, TsRef refs)
{
    if (needs_space(words->text))
        g_string_append_c(words->text, ' ');
    for (const char *at = sentence; *at;) {
        char *end = NULL;
        guint64 index =
            *at == '{' && g_ascii_isdigit(at[1]) ? g_ascii_strtoull(at + 1, &end, 10) : 0;
        if (end && *end == '}' && index < refs.length) {
            ts_words_add_ref(words, refs.items[index]);
            at = end + 1;
        } else {
            gsize length = 1 + strcspn(at + 1, "{");
            g_string_append_len(words->text, at, (gssize)length);
            at += length;
        }
    }
}
