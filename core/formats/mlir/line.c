/* Cuts the text into lines: where does an operation end, and is a brace a region or a dictionary?
 *
 * Line breaks mean nothing in MLIR. An operation ends where, outside all brackets, something
 * follows that can only start the next: "%name = dialect.op", "dialect.op", a label, or "}". */
#include "core/formats/mlir/reader.h"

#define TEXT(string)                                                                               \
    {                                                                                              \
        string, sizeof(string) - 1                                                                 \
    }

static const TsMlirOpInfo op_infos[] = {
#define OPCODE(id, name, flags) {TEXT(name), TS_MLIR_##id, flags},
#define ALIAS(id, name) {TEXT(name), TS_MLIR_##id, 0},
#include "core/formats/mlir/opcodes.h"
};

GHashTable *ts_mlir_opcodes_new(void)
{
    GHashTable *opcodes = g_hash_table_new(ts_text_hash, ts_text_key_equal);
    const TsMlirOpInfo *info = op_infos;
    for (guint i = 0; i < G_N_ELEMENTS(op_infos); i++) {
        if (op_infos[i].opcode != info->opcode)
            info = &op_infos[i];
        g_hash_table_insert(opcodes, (gpointer)&op_infos[i].name, (gpointer)info);
    }
    return opcodes;
}

gboolean ts_mlir_fail_expected(TsMlirReader *reader, const TsMlirToken *found, const char *wanted)
{
    if (found->kind == TS_MLIR_END)
        return ts_module_fail(reader->module, found->text, _("Expected %s"), wanted);
    return ts_module_fail(reader->module, found->text, _("Expected %s, found “%.*s”"), wanted,
                          (int)MIN(found->text.length, 60), found->text.data);
}

static gboolean fail_unclosed_at(TsMlirReader *reader, const char *mark)
{
    return ts_module_fail(reader->module, (TsText){mark, 1}, _("This “%c” is never closed"), *mark);
}

gboolean ts_mlir_fail_unclosed(TsMlirReader *reader)
{
    return fail_unclosed_at(reader, reader->brackets[reader->n_brackets - 1]);
}

guint ts_mlir_find(const TsMlirLine *line, guint from, guint kind)
{
    while (from < line->label && (line->tokens[from].kind != kind || line->tokens[from].depth > 0))
        from++;
    return MIN(from, line->label);
}

guint ts_mlir_after(const TsMlirLine *line, guint index)
{
    const TsMlirToken *token = &line->tokens[index];
    if (ts_mlir_opens(token->kind))
        while (++index < line->n_tokens && line->tokens[index].depth > token->depth)
            continue;
    return MIN(index + 1, line->n_tokens);
}

/* Taking tokens */

static inline gboolean track_brackets(TsMlirReader *reader, TsMlirToken *token)
{
    guint kind = token->kind;
    if (kind == TS_MLIR_UNCLOSED)
        return fail_unclosed_at(reader, ts_text_end(token->text) - 1);
    if (kind == TS_MLIR_TOO_DEEP || (ts_mlir_opens(kind) && reader->n_brackets == TS_MAX_NESTING))
        return ts_module_fail(reader->module, (TsText){ts_text_end(token->text) - 1, 1},
                              _("The input is nested deeper than the limit of %d"), TS_MAX_NESTING);
    if (ts_mlir_closes(kind)) {
        if (reader->n_brackets == reader->line.statement.base)
            return ts_module_fail(reader->module, token->text, _("This “%c” closes nothing"), kind);
        char open = *reader->brackets[reader->n_brackets - 1];
        if (kind != (open == '(' ? ')' : open == '[' ? ']' : '}'))
            return ts_mlir_fail_unclosed(reader);
        reader->n_brackets--;
    }
    token->depth = reader->n_brackets - reader->line.statement.base;
    if (ts_mlir_opens(kind))
        reader->brackets[reader->n_brackets++] = token->text.data;
    return TRUE;
}

/* Where the line's next token goes. */
static TsMlirToken *next_place(TsMlirLine *line)
{
    if (line->n_tokens + 2 > line->room) {
        line->room = 2 * line->room + 64;
        line->tokens = g_renew(TsMlirToken, line->tokens, line->room);
    }
    return &line->tokens[line->n_tokens];
}

static gboolean add(TsMlirReader *reader, TsMlirToken token)
{
    TsMlirLine *line = &reader->line;
    *next_place(line) = token;
    return track_brackets(reader, &line->tokens[line->n_tokens++]);
}

static gboolean take(TsMlirReader *reader, guint kind, const char *description)
{
    TsMlirToken token = ts_mlir_lex(&reader->lexer);
    if (token.kind != kind && token.kind < TS_MLIR_UNCLOSED)
        return ts_mlir_fail_expected(reader, &token, description);
    return add(reader, token);
}

static gboolean next_is(const TsMlirReader *reader, guint kind)
{
    return ts_mlir_peek(reader->lexer).kind == kind;
}

static void start_line(TsMlirReader *reader, TsMlirStatement statement)
{
    TsMlirLine *line = &reader->line;
    line->n_tokens = line->name = 0;
    line->label = G_MAXUINT;
    line->opens_region = FALSE;
    line->statement = statement;
}

static gboolean finish_line(TsMlirReader *reader)
{
    TsMlirLine *line = &reader->line;
    const char *end = ts_text_end(line->tokens[line->n_tokens - 1].text);
    line->text = ts_text_between(line->tokens[0].text.data, end);
    line->tokens[line->n_tokens] = (TsMlirToken){.text = {end, 0}, .kind = TS_MLIR_END};
    line->label = MIN(line->label, line->n_tokens);
    return TRUE;
}

/* Looking ahead. Each lexer stands after the token in question. */

static gboolean is_op_name(const TsMlirToken *token, TsMlirLexer lexer)
{
    if (token->kind == TS_MLIR_STRING)
        return ts_mlir_lex(&lexer).kind == '(';
    if (token->kind != TS_MLIR_WORD || !g_ascii_isalpha(*token->text.data))
        return FALSE;
    /* The func and builtin dialects may go unnamed. */
    return token->has_dot || ts_text_is(token->text, "return") || ts_text_is(token->text, "call") ||
           ts_text_is(token->text, "call_indirect") || ts_text_is(token->text, "module") ||
           ts_text_is(token->text, "unrealized_conversion_cast");
}

/* "%a, %b:2 = dialect.op", unlike the "%i = %c0" of a loop. */
static gboolean starts_results(const TsMlirToken *first, TsMlirLexer lexer)
{
    guint kind;
    do {
        kind = ts_mlir_lex(&lexer).kind;
        if (kind == ':' && ts_mlir_lex(&lexer).kind == TS_MLIR_NUMBER)
            kind = ts_mlir_lex(&lexer).kind;
    } while (kind == ',' && ts_mlir_lex(&lexer).kind == TS_MLIR_VALUE);
    if (kind != '=')
        return FALSE;
    TsMlirToken name = ts_mlir_lex(&lexer);
    return is_op_name(&name, lexer) || (first->starts_line && name.kind == TS_MLIR_WORD) ||
           ts_mlir_is_word(&name, "constant");
}

static gboolean starts_label(const TsMlirLine *line, const TsMlirToken *token, TsMlirLexer lexer)
{
    if (ts_mlir_is_word(&line->tokens[line->n_tokens - 1], "unwind"))
        return FALSE;
    if (line->statement.info.opcode == TS_MLIR_BR)
        return line->n_tokens > line->name + 1;
    if (token->starts_line)
        return TRUE;
    guint kind = ts_mlir_lex(&lexer).kind;
    if (kind == '(') {
        ts_mlir_skip_brackets(&lexer);
        kind = ts_mlir_lex(&lexer).kind;
    }
    return kind == ':';
}

static gboolean starts_next_line(const TsMlirLine *line, const TsMlirToken *token,
                                 TsMlirLexer lexer)
{
    if (token->kind == '}' || token->kind == TS_MLIR_END)
        return TRUE;
    guint before = line->tokens[line->n_tokens - 1].kind;
    if (before == ',' || before == ':' || before == '=' || before == TS_MLIR_ARROW)
        return FALSE;
    if (token->kind == TS_MLIR_VALUE)
        return starts_results(token, lexer);
    if (token->kind == TS_MLIR_CARET)
        return starts_label(line, token, lexer);
    if (token->kind == TS_MLIR_WORD && (*token->text.data == '#' || *token->text.data == '!'))
        return ts_mlir_lex(&lexer).kind == '=';
    /* As in llvm.call_intrinsic "name"(...). */
    if (token->kind == TS_MLIR_STRING && !token->starts_line && line->n_tokens == line->name + 1 &&
        before == TS_MLIR_WORD)
        return FALSE;
    return is_op_name(token, lexer);
}

/* Whether the brace that was just taken opens a region. */
static gboolean opens_region(const TsMlirReader *reader)
{
    const TsMlirLine *line = &reader->line;
    const TsMlirToken *brace = &line->tokens[line->n_tokens - 1], *before = brace - 1;
    const TsMlirOpInfo *info = &line->statement.info;
    if (info->flags & TS_MLIR_IS_GENERIC)
        return brace->depth == 1 && *reader->brackets[reader->n_brackets - 2] == '(' &&
               (before->kind == '(' || before->kind == ',');

    TsMlirLexer lexer = reader->lexer;
    guint first = ts_mlir_lex(&lexer).kind, second = ts_mlir_lex(&lexer).kind;
    gboolean has_key = first == TS_MLIR_WORD || first == TS_MLIR_STRING;
    if (has_key && (second == '=' || second == ','))
        return FALSE;
    if (first == TS_MLIR_VALUE || first == TS_MLIR_CARET || (has_key && second != '}'))
        return TRUE;

    /* "{}" and "{ word }" could be either, and are regions where the syntax calls for one. */
    if (brace->depth > 0 || ts_mlir_is_word(before, "attributes"))
        return FALSE;
    if (info->opcode == TS_MLIR_INDEX_SWITCH)
        return before->kind == TS_MLIR_NUMBER || ts_mlir_is_word(before, "default");
    if (line->tokens[0].kind == '}')
        return before->kind == TS_MLIR_WORD;
    return (info->flags & TS_MLIR_IS_SCF) || ts_text_has_suffix(info->name, ".func");
}

/* Lines */

/* ^name(%a: type, ...): */
static gboolean take_label(TsMlirReader *reader)
{
    reader->line.label = reader->line.n_tokens;
    guint outside = reader->n_brackets;
    if (!take(reader, TS_MLIR_CARET, "“^”"))
        return FALSE;
    while (reader->n_brackets > outside ||
           (reader->line.n_tokens == reader->line.label + 1 && next_is(reader, '('))) {
        TsMlirToken token = ts_mlir_lex(&reader->lexer);
        if (token.kind == TS_MLIR_END)
            return ts_mlir_fail_unclosed(reader);
        if (!add(reader, token))
            return FALSE;
    }
    return take(reader, ':', "“:”");
}

static gboolean take_rest(TsMlirReader *reader)
{
    TsMlirLine *line = &reader->line;
    while (!line->opens_region) {
        const char *before = reader->lexer.at;
        TsMlirToken *token = next_place(line);
        ts_mlir_lex_into(&reader->lexer, token);
        if (reader->n_brackets == line->statement.base &&
            starts_next_line(line, token, reader->lexer)) {
            reader->lexer.at = before;
            return finish_line(reader);
        }
        if (token->kind == TS_MLIR_END)
            return ts_mlir_fail_unclosed(reader);
        line->n_tokens++;
        if (!track_brackets(reader, token))
            return FALSE;
        line->opens_region = token->kind == '{' && opens_region(reader);
    }
    return (!next_is(reader, TS_MLIR_CARET) || take_label(reader)) && finish_line(reader);
}

/* Leaves the token after the equals sign, if there is one, in `token`. */
static gboolean take_results(TsMlirReader *reader, TsMlirToken *token)
{
    while (token->kind == TS_MLIR_VALUE) {
        if (!add(reader, *token))
            return FALSE;
        *token = ts_mlir_lex(&reader->lexer);
        if (token->kind == ':') {
            if (!add(reader, *token) || !take(reader, TS_MLIR_NUMBER, _("a number")))
                return FALSE;
            *token = ts_mlir_lex(&reader->lexer);
        }
        guint kind = token->kind;
        if (kind != ',' && kind != '=')
            return ts_mlir_fail_expected(reader, token, "“=”");
        add(reader, *token);
        *token = ts_mlir_lex(&reader->lexer);
        if (kind == '=')
            break;
        if (token->kind != TS_MLIR_VALUE)
            return ts_mlir_fail_expected(reader, token, _("a value"));
    }
    return TRUE;
}

/* An alias has none, and in the region of an unknown operation its dialect may go without saying.
 */
static gboolean may_lack_dialect(const TsMlirReader *reader, const TsMlirToken *name)
{
    if (!reader->function)
        return reader->n_brackets > 1 || next_is(reader, '=');
    return ts_mlir_is_word(name, "constant") ||
           (reader->n_regions > 1 &&
            reader->regions[reader->n_regions - 1].statement.info.opcode == TS_MLIR_OPAQUE);
}

gboolean ts_mlir_scan_op(TsMlirReader *reader)
{
    TsMlirLine *line = &reader->line;
    start_line(reader, (TsMlirStatement){.base = reader->n_brackets});
    TsMlirToken name = ts_mlir_lex(&reader->lexer);
    if (!take_results(reader, &name))
        return FALSE;
    line->name = line->n_tokens;
    if (!add(reader, name))
        return FALSE;

    if (!is_op_name(&name, reader->lexer) &&
        !(name.kind == TS_MLIR_WORD && may_lack_dialect(reader, &name)))
        return ts_mlir_fail_expected(reader, &name, _("an operation"));

    TsMlirOpInfo *info = &line->statement.info;
    TsText text = name.kind == TS_MLIR_STRING ? ts_mlir_inside(name.text) : name.text;
    const TsMlirOpInfo *known = g_hash_table_lookup(reader->opcodes, &text);
    if (known)
        *info = *known;
    info->name = text;
    if (name.kind == TS_MLIR_STRING)
        info->flags |= TS_MLIR_IS_GENERIC;
    return take_rest(reader);
}

gboolean ts_mlir_scan_region_end(TsMlirReader *reader, TsMlirStatement statement)
{
    start_line(reader, statement);
    return take(reader, '}', "“}”") && take_rest(reader);
}

gboolean ts_mlir_scan_label(TsMlirReader *reader)
{
    start_line(reader, (TsMlirStatement){.base = reader->n_brackets});
    return take_label(reader) && finish_line(reader);
}
