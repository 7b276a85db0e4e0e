#include "core/base/source.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* A message quotes this many bytes of a long line on each side of its place. */
#define QUOTED_BYTES 120

/* Moves the text from `at` on to `start`, with "\n" for its line ends, and returns its new end. */
static char *make_newlines_plain(char *start, const char *at, const char *end)
{
    char *out = start;
    while (at < end) {
        const char *carriage_return = memchr(at, '\r', end - at);
        gsize length = (carriage_return ? carriage_return : end) - at;
        if (out != at)
            memmove(out, at, length);
        out += length;
        if (!carriage_return)
            break;
        at = carriage_return + 1;
        if (at == end || *at != '\n')
            *out++ = '\n';
    }
    return out;
}

TsSource *ts_source_new_take(const char *name, char *bytes, gsize length)
{
    TsSource *source = g_atomic_rc_box_new0(TsSource);
    source->name = g_strdup(name);
    source->too_large = length > TS_MAX_INPUT_BYTES;

    TsText text = {NULL, source->too_large ? 0 : length};
    text.data = bytes = g_realloc(bytes, text.length + 1);
    gsize n_skipped = ts_text_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    char *end = make_newlines_plain(bytes, bytes + n_skipped, ts_text_end(text));
    *end = '\0';
    source->text = ts_text_between(bytes, end);
    return source;
}

TsSource *ts_source_new(const char *name, const char *bytes, gsize length)
{
    return ts_source_new_take(name, length > TS_MAX_INPUT_BYTES ? NULL : g_memdup2(bytes, length),
                              length);
}

TsSource *ts_source_ref(TsSource *source)
{
    return g_atomic_rc_box_acquire(source);
}

static void source_clear(gpointer data)
{
    TsSource *source = data;
    g_free(source->name);
    g_free((char *)source->text.data);
    g_clear_pointer(&source->line_starts, g_array_unref);
}

void ts_source_unref(TsSource *source)
{
    g_atomic_rc_box_release_full(source, source_clear);
}

/* Found when first needed, which for a file without errors may be never. */
static const GArray *line_starts_of(const TsSource *source)
{
    GArray **cached = &((TsSource *)source)->line_starts;
    if (g_once_init_enter(cached)) {
        GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint32));
        TsText rest = source->text;
        do {
            guint32 start = ts_text_take_line(&rest).data - source->text.data;
            g_array_append_val(starts, start);
        } while (rest.length);
        g_once_init_leave(cached, starts);
    }
    return *cached;
}

static guint line_of(const TsSource *source, guint32 offset)
{
    const GArray *starts = line_starts_of(source);
    guint low = 0;
    guint high = starts->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (g_array_index(starts, guint32, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    return low + 1;
}

static gboolean starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

TsPosition ts_source_position(const TsSource *source, guint32 offset)
{
    TsPosition position = {line_of(source, offset), 1};
    TsText line = ts_source_line(source, position.line);
    const char *place = MIN(source->text.data + offset, ts_text_end(line));
    for (const char *at = line.data; at < place; at++)
        position.column += starts_character(*at);
    return position;
}

TsText ts_source_line(const TsSource *source, guint line)
{
    const GArray *starts = line_starts_of(source);
    if (line < 1 || line > starts->len)
        return (TsText){ts_text_end(source->text), 0};
    const char *start = source->text.data + g_array_index(starts, guint32, line - 1);
    TsText rest = ts_text_between(start, ts_text_end(source->text));
    return ts_text_take_line(&rest);
}

TsSpan ts_source_span(const TsSource *source, TsText text)
{
    return (TsSpan){text.data - source->text.data, text.length};
}

TsDiagnostic *ts_diagnostic_new(TsSeverity severity, TsSpan span, const char *message,
                                const char *detail)
{
    TsDiagnostic *diagnostic = g_new(TsDiagnostic, 1);
    *diagnostic = (TsDiagnostic){
        .severity = severity,
        .span = span,
        .message = g_utf8_make_valid(message, -1),
        .detail = detail && *detail ? g_utf8_make_valid(detail, -1) : NULL,
    };
    return diagnostic;
}

void ts_diagnostic_free(TsDiagnostic *diagnostic)
{
    g_free(diagnostic->message);
    g_free(diagnostic->detail);
    g_free(diagnostic);
}

/* Appends `text` to the quoted line, and as many `marks` as it is wide to the line below. */
static void quote(TsText text, char mark, GString *line, GString *marks)
{
    g_autofree char *valid = g_utf8_make_valid(text.data, text.length);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_iscntrl(c) ? ' ' : c);
        if (mark && !g_unichar_iszerowidth(c))
            g_string_append_c(marks, mark);
        if (mark && g_unichar_iswide(c))
            g_string_append_c(marks, mark);
    }
}

static void print_excerpt(TsText line, const char *place, guint32 length, GString *out)
{
    const char *start = place - MIN(place - line.data, QUOTED_BYTES);
    const char *end = place + MIN(ts_text_end(line) - place, QUOTED_BYTES);
    const char *marked_end = place + MIN(end - place, length);
    g_autoptr(GString) marks = g_string_new("");

    quote(ts_text_between(start, place), ' ', out, marks);
    gsize caret = marks->len;
    quote(ts_text_between(place, marked_end), '~', out, marks);
    quote(ts_text_between(marked_end, end), 0, out, marks);
    g_string_append_printf(out, "\n%s\n", g_string_overwrite(marks, caret, "^")->str);
}

void ts_diagnostic_print(const TsDiagnostic *diagnostic, const TsSource *source, GString *out)
{
    /* Editors and scripts look for these words, so they are not translated. */
    static const char *const severities[] = {"error", "warning", "note"};
    TsPosition position = ts_source_position(source, diagnostic->span.offset);
    g_string_append_printf(out, "%s:%u:%u: %s: %s\n", source->name, position.line, position.column,
                           severities[diagnostic->severity], diagnostic->message);

    TsText line = ts_source_line(source, position.line);
    const char *place = MIN(source->text.data + diagnostic->span.offset, ts_text_end(line));
    if (line.length)
        print_excerpt(line, place, diagnostic->span.length, out);
    if (diagnostic->detail)
        g_string_append_printf(out, "%s\n", diagnostic->detail);
}
