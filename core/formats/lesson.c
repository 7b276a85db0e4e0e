#include "core/formats/lesson.h"

/* Cuts the comment sign off `line`. */
static gboolean uncomment(TsText *line)
{
    if (ts_text_has_prefix(*line, "#") && !ts_text_has_prefix(*line, "# ") && line->length > 1)
        return FALSE;
    guint32 sign = 0;
    while (sign < line->length && strchr("/;#", line->data[sign]))
        sign++;
    *line = ts_text_between(line->data + sign, ts_text_end(*line));
    return sign > 0;
}

/* Copies `line` into `buffer`, with a space for each tab and for each no-break space, which text
 * from web pages has. */
static TsText with_plain_spaces(TsText line, GString *buffer)
{
    g_string_truncate(buffer, 0);
    for (guint32 i = 0; i < line.length; i++) {
        gboolean is_no_break = i + 1 < line.length && memcmp(line.data + i, "\u00a0", 2) == 0;
        g_string_append_c(buffer, is_no_break || line.data[i] == '\t' ? ' ' : line.data[i]);
        i += is_no_break;
    }
    return ts_text(buffer->str);
}

/* The opening comments, each joined with the lines that are indented under it. */
static GPtrArray *read_entries(TsText text)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) entry = g_string_new("");
    g_autoptr(GString) plain = g_string_new("");
    gssize entry_indent = G_MAXSSIZE;
    while (text.length) {
        TsText line = ts_text_strip(with_plain_spaces(ts_text_take_line(&text), plain));
        if (line.length && !uncomment(&line))
            break;
        TsText content = ts_text_strip(line);
        gssize indent = content.data - line.data;
        if (content.length && indent > entry_indent) {
            g_string_append_c(entry, ' ');
        } else {
            g_ptr_array_add(entries, g_utf8_make_valid(entry->str, -1));
            g_string_truncate(entry, 0);
            entry_indent = content.length ? indent : G_MAXSSIZE;
        }
        ts_text_append(entry, content);
    }
    g_ptr_array_add(entries, g_utf8_make_valid(entry->str, -1));
    return entries;
}

static void keep_first(char **field, const char *value)
{
    if (!*field && *value)
        *field = g_strdup(value);
}

/* What is not understood stays a comment, so that a lesson from a later release still opens. */
static void apply_entry(TsLesson *lesson, const char *key, const char *value)
{
    if (g_ascii_strcasecmp(key, "Title") == 0) {
        keep_first(&lesson->title, value);
    } else if (g_ascii_strcasecmp(key, "Point") == 0) {
        keep_first(&lesson->point, value);
    } else if (g_ascii_strcasecmp(key, "Try") == 0) {
        keep_first(&lesson->question, value);
    } else if (g_ascii_strcasecmp(key, "Step") == 0) {
        keep_first(&lesson->step, value);
    } else if (g_ascii_strcasecmp(key, "Pass") == 0) {
        lesson->options.pass = ts_pass_find(value);
    } else if (g_ascii_strcasecmp(key, "Rules") == 0) {
        ts_rules_parse(value, &lesson->options.rules);
    } else if (g_ascii_strcasecmp(key, "Set") == 0) {
        g_auto(GStrv) settings = g_strsplit_set(value, ", ", -1);
        for (char **setting = settings; *setting; setting++)
            ts_options_parse_switch(&lesson->options, *setting, NULL);
    }
}

TsLesson *ts_lesson_read(const TsSource *source)
{
    g_autoptr(TsLesson) lesson = g_new0(TsLesson, 1);
    g_autoptr(GPtrArray) entries = read_entries(source->text);
    for (guint i = 0; i < entries->len; i++) {
        g_auto(GStrv) parts = g_strsplit(g_ptr_array_index(entries, i), ":", 2);
        if (parts[0] && parts[1])
            apply_entry(lesson, parts[0], g_strstrip(parts[1]));
    }
    return lesson->title ? g_steal_pointer(&lesson) : NULL;
}

void ts_lesson_free(TsLesson *lesson)
{
    g_free(lesson->title);
    g_free(lesson->point);
    g_free(lesson->question);
    g_free(lesson->step);
    g_free(lesson);
}
