/* Cuts the text into lines: where does an operation end, and is a brace a region or a dictionary?
 *
 * Line breaks mean nothing in MLIR. An operation ends where, outside all brackets, something
 * follows that can only start the next: "%name = dialect.op", "dialect.op", a label, or "}". */
#include "core/formats/mlir/reader.h"

#define TEXT(string)                                                                               \
    {                                                                                              \
        string, sizeof(string) - 1                                                                 \
    }

/* So many tokens are read in one go. */
#define TOKENS_AHEAD 256

typedef struct {
    TsText spelling;
    const TsMlirOpInfo *info;
} Spelling;

static const TsMlirOpInfo op_infos[] = {
#define OPCODE(id, name, flags) [TS_MLIR_##id] = {TEXT(name), TS_MLIR_##id, flags},
#define ALIAS(id, name)
#include "core/formats/mlir/opcodes.h"
#undef OPCODE
#undef ALIAS
};

static const Spelling spellings[] = {
#define ALIAS(id, name) {TEXT(name), &op_infos[TS_MLIR_##id]},
#define OPCODE(id, name, flags) ALIAS(id, name)
#include "core/formats/mlir/opcodes.h"
};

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

/* Moves the line to the start of the buffer, and reads on behind it. */
static void read_ahead(TsMlirReader *reader)
{
    TsMlirLine *line = &reader->line;
    guint n_kept = reader->lexed - line->tokens;
    if (line->tokens != reader->buffer)
        memmove(reader->buffer, line->tokens, n_kept * sizeof(TsMlirToken));
    if (n_kept + TOKENS_AHEAD > reader->room) {
        reader->room = 2 * (n_kept + TOKENS_AHEAD);
        reader->buffer = g_renew(TsMlirToken, reader->buffer, reader->room);
        line->names = g_renew(guint32, line->names, reader->room);
    }
    line->tokens = reader->buffer;
    reader->lexed = line->tokens + n_kept;
    reader->lexed += ts_mlir_lex_many(&reader->lexer, reader->lexed, TOKENS_AHEAD);
}

/* Counting from the start of the line, and past its end. The next call may move it. */
static inline TsMlirToken *token_at(TsMlirReader *reader, guint index)
{
    while (index >= reader->lexed - reader->line.tokens)
        read_ahead(reader);
    return &reader->line.tokens[index];
}

static inline guint kind_at(TsMlirReader *reader, guint index)
{
    return token_at(reader, index)->kind;
}

static inline TsMlirToken *next_token(TsMlirReader *reader)
{
    return token_at(reader, reader->line.n_tokens);
}

void ts_mlir_lines_init(TsMlirReader *reader)
{
    for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
        ts_text_set_add(&reader->opcodes, (TsText *)&spellings[i].spelling);
    reader->lexer = ts_mlir_lexer(reader->module->source->text);
    reader->line.text.data = reader->lexer.at;
    reader->next = *next_token(reader);
}

void ts_mlir_lines_clear(TsMlirReader *reader)
{
    ts_text_set_clear(&reader->opcodes);
    g_free(reader->buffer);
    g_free(reader->line.names);
}

static gboolean track_brackets(TsMlirReader *reader, TsMlirToken *token)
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

/* Makes the next token part of the line. */
static inline gboolean take_any(TsMlirReader *reader)
{
    TsMlirLine *line = &reader->line;
    TsMlirToken *token = next_token(reader);
    guint kind = token->kind;
    line->names[line->n_names] = line->n_tokens++;
    line->n_names += kind == TS_MLIR_VALUE || kind == TS_MLIR_CARET;
    token->depth = reader->n_brackets - line->statement.base;
    return (!ts_mlir_opens(kind) && !ts_mlir_closes(kind) && kind < TS_MLIR_UNCLOSED) ||
           track_brackets(reader, token);
}

static gboolean take(TsMlirReader *reader, char punctuation)
{
    const TsMlirToken *token = next_token(reader);
    if (token->kind != punctuation && token->kind < TS_MLIR_UNCLOSED)
        return ts_mlir_fail_missing(reader, token, (char[]){punctuation, 0});
    return take_any(reader);
}

static gboolean next_is(TsMlirReader *reader, guint kind)
{
    return next_token(reader)->kind == kind;
}

static void start_line(TsMlirReader *reader, TsMlirStatement statement)
{
    TsMlirLine *line = &reader->line;
    line->tokens += line->n_tokens;
    line->tokens[0] = reader->next;
    line->n_tokens = line->n_names = line->name = 0;
    line->label = G_MAXUINT;
    line->opens_region = FALSE;
    line->statement = statement;
}

/* The token after the line is set aside, and an end mark stands in its place. */
static gboolean finish_line(TsMlirReader *reader)
{
    TsMlirLine *line = &reader->line;
    reader->next = *next_token(reader);
    const char *end = ts_text_end(line->tokens[line->n_tokens - 1].text);
    line->text = ts_text_between(line->tokens[0].text.data, end);
    line->tokens[line->n_tokens] = (TsMlirToken){.text = {end, 0}, .kind = TS_MLIR_END};
    line->label = MIN(line->label, line->n_tokens);
    return TRUE;
}

/* Looking ahead, from the token at `at` */

static inline gboolean is_op_name(TsMlirReader *reader, guint at)
{
    const TsMlirToken *token = token_at(reader, at);
    if (token->kind == TS_MLIR_STRING)
        return kind_at(reader, at + 1) == '(';
    if (token->kind != TS_MLIR_WORD || !g_ascii_isalpha(*token->text.data))
        return FALSE;
    /* The func and builtin dialects may go unnamed. */
    return token->has_dot || ts_text_is(token->text, "return") || ts_text_is(token->text, "call") ||
           ts_text_is(token->text, "call_indirect") || ts_text_is(token->text, "module") ||
           ts_text_is(token->text, "unrealized_conversion_cast");
}

/* "%a, %b:2 = dialect.op", unlike the "%i = %c0" of a loop. */
static gboolean starts_results(TsMlirReader *reader, guint at)
{
    gboolean starts_line = token_at(reader, at)->starts_line;
    guint kind;
    do {
        kind = kind_at(reader, ++at);
        if (kind == ':' && kind_at(reader, ++at) == TS_MLIR_NUMBER)
            kind = kind_at(reader, ++at);
    } while (kind == ',' && kind_at(reader, ++at) == TS_MLIR_VALUE);
    return kind == '=' &&
           ((starts_line && kind_at(reader, at + 1) == TS_MLIR_WORD) ||
            is_op_name(reader, at + 1) || ts_mlir_is_word(token_at(reader, at + 1), "constant"));
}

static gboolean starts_label(TsMlirReader *reader, guint at)
{
    const TsMlirLine *line = &reader->line;
    if (ts_mlir_is_word(&line->tokens[at - 1], "unwind"))
        return FALSE;
    if (line->statement.info.opcode == TS_MLIR_BR)
        return at > line->name + 1;
    if (line->tokens[at].starts_line)
        return TRUE;
    guint kind = kind_at(reader, ++at);
    if (kind != '(')
        return kind == ':';
    for (guint depth = 1; depth > 0 && kind < TS_MLIR_END;) {
        kind = kind_at(reader, ++at);
        depth += ts_mlir_opens(kind) - ts_mlir_closes(kind);
    }
    return kind_at(reader, at + 1) == ':';
}

static inline gboolean starts_next_line(TsMlirReader *reader, guint at)
{
    const TsMlirToken *token = token_at(reader, at);
    if (token->kind < TS_MLIR_VALUE || token->kind == TS_MLIR_END)
        return token->kind == '}' || token->kind == TS_MLIR_END;
    guint before = token[-1].kind;
    if (before == ',' || before == ':' || before == '=' || before == TS_MLIR_ARROW)
        return FALSE;
    if (token->kind == TS_MLIR_VALUE)
        return starts_results(reader, at);
    if (token->kind == TS_MLIR_CARET)
        return starts_label(reader, at);
    if (token->kind == TS_MLIR_WORD && (*token->text.data == '#' || *token->text.data == '!'))
        return kind_at(reader, at + 1) == '=';
    /* As in llvm.call_intrinsic "name"(...). */
    if (token->kind == TS_MLIR_STRING && !token->starts_line && at == reader->line.name + 1 &&
        before == TS_MLIR_WORD)
        return FALSE;
    return is_op_name(reader, at);
}

/* As in "affine.for %i = 0", "private(%p -> %q)" and "blocks(%x) in (...)". */
static gboolean binds_names(const TsMlirLine *line)
{
    for (guint i = line->name + 1; i < line->n_tokens; i++) {
        const TsMlirToken *token = &line->tokens[i];
        guint before = token[-1].kind;
        if ((token->kind == '=' && (token->depth == 0 || before == TS_MLIR_VALUE)) ||
            (token->kind == TS_MLIR_VALUE && before == TS_MLIR_ARROW) ||
            (ts_mlir_is_word(token, "in") && before == ')'))
            return TRUE;
    }
    return FALSE;
}

/* Whether the brace that was just taken opens a region. */
static gboolean opens_region(TsMlirReader *reader)
{
    const TsMlirLine *line = &reader->line;
    guint first = kind_at(reader, line->n_tokens), second = kind_at(reader, line->n_tokens + 1);
    const TsMlirToken *brace = &line->tokens[line->n_tokens - 1], *before = brace - 1;
    const TsMlirOpInfo *info = &line->statement.info;
    if (info->flags & TS_MLIR_IS_GENERIC)
        return brace->depth == 1 && *reader->brackets[reader->n_brackets - 2] == '(' &&
               (before->kind == '(' || before->kind == ',');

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
    return (info->flags & TS_MLIR_IS_SCF) || ts_text_has_suffix(info->name, ".func") ||
           ((first == '}' || brace[1].has_dot) && binds_names(line));
}

/* Lines */

/* ^name(%a: type, ...): */
static gboolean take_label(TsMlirReader *reader)
{
    reader->line.label = reader->line.n_tokens;
    guint outside = reader->n_brackets;
    take_any(reader);
    while (reader->n_brackets > outside ||
           (reader->line.n_tokens == reader->line.label + 1 && next_is(reader, '('))) {
        if (next_is(reader, TS_MLIR_END))
            return ts_mlir_fail_unclosed(reader);
        if (!take_any(reader))
            return FALSE;
    }
    return take(reader, ':');
}

static gboolean take_rest(TsMlirReader *reader)
{
    TsMlirLine *line = &reader->line;
    while (!line->opens_region) {
        guint kind = next_token(reader)->kind;
        if (reader->n_brackets == line->statement.base && starts_next_line(reader, line->n_tokens))
            return finish_line(reader);
        if (kind == TS_MLIR_END)
            return ts_mlir_fail_unclosed(reader);
        if (!take_any(reader))
            return FALSE;
        if (kind == '{')
            line->opens_region = opens_region(reader);
    }
    return (!next_is(reader, TS_MLIR_CARET) || take_label(reader)) && finish_line(reader);
}

/* %name (`:` number)? (`,` ...)* `=` */
static gboolean take_results(TsMlirReader *reader)
{
    for (;;) {
        ts_text_set_prefetch(&reader->names, next_token(reader)->text);
        take_any(reader);
        if (next_is(reader, ':')) {
            take_any(reader);
            if (!next_is(reader, TS_MLIR_NUMBER))
                return ts_mlir_fail_expected(reader, next_token(reader), _("Expected a number"));
            take_any(reader);
        }
        if (next_is(reader, '='))
            return take_any(reader);
        if (!next_is(reader, ','))
            return ts_mlir_fail_missing(reader, next_token(reader), "=");
        take_any(reader);
        if (!next_is(reader, TS_MLIR_VALUE))
            return ts_mlir_fail_expected(reader, next_token(reader), _("Expected a value"));
    }
}

/* An alias has no dialect, and the region of an unknown operation may imply one. */
static gboolean may_lack_dialect(TsMlirReader *reader, const TsMlirToken *name)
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
    if (next_is(reader, TS_MLIR_VALUE) && !take_results(reader))
        return FALSE;
    line->name = line->n_tokens;
    TsMlirToken name = *next_token(reader);
    if (!take_any(reader))
        return FALSE;

    if (!is_op_name(reader, line->name) &&
        !(name.kind == TS_MLIR_WORD && may_lack_dialect(reader, &name)))
        return ts_mlir_fail_expected(reader, &name, _("Expected an operation"));

    TsMlirOpInfo *info = &line->statement.info;
    TsText text = name.kind == TS_MLIR_STRING ? ts_mlir_inside(name.text) : name.text;
    const Spelling *known = ts_text_set_find(&reader->opcodes, text);
    if (known)
        *info = *known->info;
    info->name = text;
    if (name.kind == TS_MLIR_STRING)
        info->flags |= TS_MLIR_IS_GENERIC;
    return take_rest(reader);
}

gboolean ts_mlir_scan_region_end(TsMlirReader *reader, TsMlirStatement statement)
{
    start_line(reader, statement);
    return take(reader, '}') && take_rest(reader);
}

gboolean ts_mlir_scan_label(TsMlirReader *reader)
{
    start_line(reader, (TsMlirStatement){.base = reader->n_brackets});
    return take_label(reader) && finish_line(reader);
}
