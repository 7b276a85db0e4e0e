/* Reads a function's body into blocks:
 *
 *     bb.1.loop (align 16):
 *       successors: %bb.1(0x7c000000), %bb.2(0x04000000)
 *       liveins: $edi
 *
 *       instructions, one on each line
 *
 * A label's `successors:` and `liveins:` lines are its trail, so they stay with it. */
#include "core/formats/mir/reader.h"

typedef struct {
    TsMirReader reader;
    TsBlock *block;
    GArray *listed; /* TsMirTargets of the block's `successors:` lines. */
    GArray *named;  /* Those of its instructions. */
    gboolean has_list;
    const char *covered; /* The end of the last operation's trail. */
    GArray *seen_from;   /* By block id: the last block that had it as a successor. */
} Body;

static TsBlock *block_numbered(TsMirReader *reader, guint32 number, TsText mention)
{
    TsBlock *block = g_hash_table_lookup(reader->blocks, GUINT_TO_POINTER(number));
    if (!block) {
        TsText name = ts_mir_numbered(reader->function->arena, "%bb.", number);
        block = ts_block_new(reader->function, name);
        g_hash_table_insert(reader->blocks, GUINT_TO_POINTER(number), block);
        g_array_append_val(reader->mentions, mention);
    }
    return block;
}

gboolean ts_mir_read_target(TsMirReader *reader, TsText text, TsMirTarget *target)
{
    const char *digits = text.data + strlen(*text.data == '%' ? "%bb." : "bb.");
    const char *end = ts_mir_skip_word(digits, ts_text_end(text));
    TsText name = ts_text_between(text.data, end);
    guint32 number;
    *target = (TsMirTarget){.name = name};
    if (!ts_mir_number(ts_text_between(digits, end), &number)) {
        ts_module_fail(reader->module, name, _("Expected the number of a block"));
        return FALSE;
    }
    target->block = block_numbered(reader, number, name);
    return TRUE;
}

/* Blocks and their successors */

static gboolean falls_through(const Body *body)
{
    const TsOp *last = body->reader.function->last;
    while (last->flags & TS_OP_DEBUG)
        last = last->previous;
    return last->opcode != TS_MIR_JUMP && !(last->flags & TS_OP_RETURN);
}

static const char *edge_label(const Body *body, const TsBlock *to)
{
    /* A block ends in two conditional branches at most; more go without labels. */
    for (guint i = 0; i < MIN(body->named->len, 2); i++) {
        const TsMirTarget *target = &g_array_index(body->named, TsMirTarget, i);
        if (target->block == to)
            return target->label;
    }
    return NULL;
}

/* Without a `successors:` line, they are the blocks that it names and the one it falls into. */
static void end_block(Body *body, TsBlock *next)
{
    if (!body->block)
        return;
    TsFunction *function = body->reader.function;
    if (!body->has_list && next && falls_through(body))
        g_array_append_val(body->named, ((TsMirTarget){.block = next}));
    const GArray *targets = body->has_list ? body->listed : body->named;

    TsOp *label = ts_block_reserve_edges(function, body->block, targets->len);
    g_array_set_size(body->seen_from, function->blocks->len);
    for (guint i = 0; i < targets->len; i++) {
        TsBlock *to = g_array_index(targets, TsMirTarget, i).block;
        TsBlock **seen_from = &g_array_index(body->seen_from, TsBlock *, to->id);
        if (*seen_from != body->block)
            ts_edges(label)[label->n_edges++] =
                (TsEdge){.op = label, .block = to, .label = edge_label(body, to)};
        *seen_from = body->block;
    }
    g_array_set_size(body->listed, 0);
    g_array_set_size(body->named, 0);
    body->has_list = FALSE;
}

/* Makes all up to `end` the last operation's trail. */
static void cover(Body *body, const char *end)
{
    TsOp *op = body->reader.function->last;
    op->trail = (guint32)(end - ts_text_end(op->text));
    body->covered = end;
}

static void append(Body *body, TsOp *op, const char *line_end)
{
    op->lead = (guint32)(op->text.data - body->covered);
    ts_function_append(body->reader.function, op);
    cover(body, line_end);
}

static gboolean read_label(Body *body, TsText text, const char *line_end)
{
    TsMirReader *reader = &body->reader;
    TsMirTarget target;
    if (!ts_mir_read_target(reader, text, &target))
        return FALSE;
    if (!ts_text_has_suffix(text, ":"))
        return ts_module_fail(reader->module, text, _("Expected “:” after the block's name"));
    if (target.block->label)
        return ts_module_fail(reader->module, target.name, _("%.*s is defined twice"),
                              TS_TEXT_ARGS(target.name));
    end_block(body, target.block);

    TsOp *label = ts_op_new(reader->function, 0, 0, 0);
    label->text = text;
    label->span = ts_source_span(reader->module->source, text);
    label->mnemonic = ts_mir_mention(text, target.name);
    label->flags = TS_OP_LABEL;
    const char *attributes = memchr(text.data, '(', text.length);
    if (attributes && ts_text_find(ts_text_between(attributes, ts_text_end(text)), "landing-pad"))
        label->flags |= TS_MIR_LANDING_PAD;
    ts_block_set_label(target.block, label);
    body->block = target.block;
    append(body, label, line_end);
    return TRUE;
}

static gboolean read_successors(Body *body, TsText text)
{
    body->has_list = TRUE;
    for (const char *at; (at = ts_text_find(text, "%bb."));) {
        TsMirTarget target;
        if (!ts_mir_read_target(&body->reader, ts_text_between(at, ts_text_end(text)), &target))
            return FALSE;
        g_array_append_val(body->listed, target);
        text = ts_text_between(ts_text_end(target.name), ts_text_end(text));
    }
    return TRUE;
}

/* Lines */

static gboolean read_instruction(Body *body, TsText text, TsText line)
{
    TsMirReader *reader = &body->reader;
    const TsOp *previous = reader->function->last;
    TsOp *op = ts_mir_read_instruction(reader, text);
    if (!op)
        return FALSE;
    if ((op->flags & TS_OP_PHI) && !(previous->flags & (TS_OP_LABEL | TS_OP_PHI)))
        return ts_module_fail(reader->module, ts_op_mnemonic(op),
                              _("A PHI must be at the top of its block"));
    for (guint i = 0; !(op->flags & TS_OP_PHI) && i < reader->targets->len; i++) {
        TsMirTarget target = g_array_index(reader->targets, TsMirTarget, i);
        target.label = i == 0 ? ts_mir_condition(op) : NULL;
        g_array_append_val(body->named, target);
    }
    if (!reader->detail->indent.data)
        reader->detail->indent = ts_text_between(line.data, text.data);
    /* llc leaves a blank line under a label's lists; new instructions belong below it. */
    if ((previous->flags & TS_OP_LABEL) &&
        ts_text_strip(ts_text_between(body->covered, line.data)).length == 0)
        cover(body, line.data);
    append(body, op, ts_text_end(line));
    return TRUE;
}

/* `line` includes its newline, and `text` is what it says. */
static gboolean read_line(Body *body, TsText text, TsText line)
{
    TsModule *module = body->reader.module;
    if (ts_text_has_prefix(text, "bb."))
        return read_label(body, text, ts_text_end(line));
    if (!body->block)
        return ts_module_fail(module, text, _("Expected a block, such as “bb.0:”"));
    gboolean is_successors = ts_text_has_prefix(text, "successors:");
    if (!is_successors && !ts_text_has_prefix(text, "liveins:"))
        return read_instruction(body, text, line);
    if (body->reader.function->last != body->block->label)
        return ts_module_fail(module, text,
                              _("This list must come before the block's instructions"));
    cover(body, ts_text_end(line));
    return !is_successors || read_successors(body, text);
}

static gboolean read_lines(Body *body)
{
    TsMirDetail *detail = body->reader.detail;
    const char *end = ts_text_end(detail->body.value);
    TsText rest = ts_text_between(detail->body.value.data, end + (*end == '\n'));
    TsText style = ts_text_strip(ts_text_take_line(&rest));
    if (!ts_text_has_prefix(style, "|") && (rest.length > 0 || style.length > 2))
        return ts_module_fail(body->reader.module, style, _("Expected “|” after “body:”"));

    const char *start = body->covered = rest.data;
    while (rest.length > 0) {
        TsText line = ts_text_take_line(&rest), text = ts_mir_strip_comment(line);
        if (text.length > 0 && *text.data != '#' &&
            !read_line(body, text, ts_text_between(line.data, rest.data)))
            return FALSE;
    }
    end_block(body, NULL);
    detail->code = ts_text_between(start, body->covered);
    return TRUE;
}

static gboolean finish_blocks(TsMirReader *reader)
{
    const TsFunction *function = reader->function;
    for (guint id = 0; id < function->blocks->len; id++) {
        TsText mention = g_array_index(reader->mentions, TsText, id);
        if (!ts_function_block(function, id)->label)
            return ts_module_fail(reader->module, mention, _("%.*s is not defined"),
                                  TS_TEXT_ARGS(mention));
    }
    for (guint id = 0; id < function->blocks->len; id++) {
        TS_FOR_EACH_EDGE (edge, ts_function_block(function, id)->label) {
            if (edge->block->label->flags & TS_MIR_LANDING_PAD)
                edge->label = "unwind";
        }
    }
    return TRUE;
}

gboolean ts_mir_read_body(TsFunction *function, TsMirDetail *detail)
{
    g_autoptr(TsMirVirtuals) virtuals = ts_mir_virtuals_new(function, detail);
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(TsText));
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(TsText));
    g_autoptr(GArray) operands = g_array_new(FALSE, FALSE, sizeof(TsMirRead));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(TsMirTarget));
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(TsMirTarget));
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(TsMirTarget));
    g_autoptr(GArray) seen_from = g_array_new(FALSE, TRUE, sizeof(TsBlock *));
    g_autoptr(GPtrArray) forward_uses = g_ptr_array_new();
    Body body = {
        .reader = {.module = function->module,
                   .function = function,
                   .detail = detail,
                   .virtuals = virtuals,
                   .blocks = blocks,
                   .mentions = mentions,
                   .results = results,
                   .operands = operands,
                   .targets = targets,
                   .forward_uses = forward_uses},
        .listed = listed,
        .named = named,
        .seen_from = seen_from,
    };
    return read_lines(&body) && finish_blocks(&body.reader) &&
           ts_mir_resolve_operands(&body.reader);
}
