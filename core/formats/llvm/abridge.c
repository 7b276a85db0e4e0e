/* Picks what a student needs to read of an instruction:
 *
 *     %t = tail call x86_amx @llvm.x86.tilezero.internal(i16 noundef %rows, i16 64), !dbg !9
 *     %t = tilezero(%rows, 64)
 *
 * Types go, except the one that a cast, a load or a phi gives to a vector. */
#include "core/formats/llvm/reader.h"
#include "core/ir/pieces.h"

typedef struct {
    const TsOp *op;
    TsLlvmLexer lexer;
    GArray *excerpts;
    TsPieceIter names; /* Trails the lexer, to tell values and blocks from named types. */
    guint depth, n_types;
    gboolean follows_item; /* So that a comma has something to separate. */
} Abridger;

/* Keeps `text`, and with `spaced` a blank that follows it. */
static void keep(Abridger *abridger, TsText text, gboolean spaced, gboolean dim)
{
    const TsOp *op = abridger->op;
    if (spaced && ts_text_end(text) < ts_text_end(op->text) && g_ascii_isspace(*ts_text_end(text)))
        text.length++;
    TsExcerpt excerpt = {ts_llvm_mention(op->text.data, text), dim};
    g_array_append_val(abridger->excerpts, excerpt);
}

static void keep_token(Abridger *abridger)
{
    TsLlvmLexer *lexer = &abridger->lexer;
    TsText text = lexer->text;
    gboolean opens = ts_llvm_at_opening(lexer);
    abridger->depth += opens;
    abridger->depth -= ts_llvm_at_closing(lexer) && abridger->depth > 0;
    abridger->follows_item = !opens && lexer->kind != ',';
    ts_llvm_advance(lexer);
    keep(abridger, text, !opens && !ts_llvm_at_closing(lexer), FALSE);
}

static gboolean at_name(Abridger *abridger)
{
    TsPieceIter *names = &abridger->names;
    guint32 offset = (guint32)(abridger->lexer.text.data - abridger->op->text.data);
    while (names->piece.offset + names->piece.length <= offset) {
        if (!ts_piece_iter_next(names))
            return FALSE;
    }
    return names->result || names->operand || names->edge;
}

/* Brackets that open a constant, a phi's entry or a list look like the start of a type. */
static gboolean at_type(Abridger *abridger)
{
    TsLlvmLexer ahead = abridger->lexer;
    if (ahead.kind == TOKEN_LOCAL)
        return !at_name(abridger);
    if (ahead.kind != '<' && ahead.kind != '[')
        return ts_llvm_at_type(&ahead);
    ts_llvm_advance(&ahead);
    if (ahead.kind == '{' || ts_llvm_at_word(&ahead, "vscale"))
        return TRUE;
    return ts_llvm_accept(&ahead, TOKEN_NUMBER) && ts_llvm_at_word(&ahead, "x");
}

static void pass_type(Abridger *abridger)
{
    const TsOp *op = abridger->op;
    TsType type;
    if (!ts_llvm_read_type(&abridger->lexer, &type))
        return;
    abridger->n_types++;
    gboolean is_target = (op->flags & TS_LLVM_CAST) && abridger->depth == 0 &&
                         (abridger->lexer.kind == TOKEN_END || abridger->lexer.kind == ',');
    gboolean is_source = op->opcode == TS_LLVM_LOAD || op->opcode == TS_LLVM_PHI;
    gboolean is_vector = type.kind == TS_TYPE_INTEGER_VECTOR || op->opcode == TS_LLVM_ALLOCA ||
                         (op->flags & TS_OP_INSERTED);
    if (is_target ||
        (abridger->n_types == 1 && is_vector && (is_source || op->opcode == TS_LLVM_ALLOCA))) {
        keep(abridger, type.text, TRUE, TRUE);
        abridger->follows_item = TRUE;
    }
}

static gboolean is_worth_reading(const Abridger *abridger)
{
    static const char *const words[] = {"to", "unwind", "asm", "from", "within", "caller"};
    const TsLlvmLexer *lexer = &abridger->lexer;
    TsLlvmOpcode opcode = abridger->op->opcode;
    TsLlvmLexer ahead = *lexer;
    ts_llvm_advance(&ahead);
    gboolean is_predicate =
        ts_llvm_at_type(&ahead) && abridger->n_types == 0 &&
        (opcode == TS_LLVM_ICMP || opcode == TS_LLVM_FCMP || opcode == TS_LLVM_ATOMICRMW);
    if (lexer->kind == TOKEN_WORD)
        return is_predicate || TS_LLVM_IS_ONE_OF(lexer->text, words) || ts_llvm_at_constant(lexer);
    if (lexer->kind == TOKEN_STRING)
        return lexer->previous_kind == TOKEN_WORD && (abridger->op->flags & TS_LLVM_INLINE_ASM);
    return lexer->kind != TOKEN_HASH;
}

/* What follows such a comma is alignment, metadata, or the variable of a debug record. */
static gboolean at_final_comma(const Abridger *abridger)
{
    TsLlvmLexer ahead = abridger->lexer;
    if (!ts_llvm_accept(&ahead, ','))
        return FALSE;
    if (abridger->op->flags & TS_OP_DEBUG)
        return abridger->depth == 1;
    return abridger->depth == 0 &&
           (ahead.kind == TOKEN_METADATA || ts_llvm_at_word(&ahead, "align"));
}

static void pass_token(Abridger *abridger)
{
    const TsOp *op = abridger->op;
    TsLlvmLexer *lexer = &abridger->lexer;
    TsText mnemonic = ts_op_mnemonic(op);
    gboolean is_intrinsic = op->extra && mnemonic.data > op->text.data + op->extra;
    gboolean is_spare_comma =
        lexer->kind == ',' && (!abridger->follows_item || ts_llvm_peek(lexer) == TOKEN_STRING);
    gboolean is_constraints = lexer->kind == TOKEN_STRING && lexer->previous_kind == ',' &&
                              (op->flags & TS_LLVM_INLINE_ASM);
    gboolean is_prefix = lexer->kind == TOKEN_WORD && lexer->text.data < mnemonic.data;
    if (lexer->text.data <= mnemonic.data && mnemonic.data < ts_text_end(lexer->text)) {
        keep(abridger, is_intrinsic ? mnemonic : lexer->text, TRUE, FALSE);
        abridger->follows_item = FALSE;
        ts_llvm_advance(lexer);
    } else if (at_type(abridger)) {
        pass_type(abridger);
    } else if (is_spare_comma || is_constraints) {
        ts_llvm_advance(lexer);
    } else if (!is_prefix && is_worth_reading(abridger)) {
        keep_token(abridger);
    } else {
        ts_llvm_skip_attribute(lexer);
    }
}

void ts_llvm_abridge(const TsOp *op, GArray *excerpts)
{
    Abridger abridger = {
        .op = op,
        .lexer = ts_llvm_lexer(op->text, NULL),
        .excerpts = excerpts,
        .names = {.op = op},
    };
    if (op->opcode == TS_LLVM_COMMENT) {
        keep(&abridger, ts_op_mnemonic(op), FALSE, FALSE);
        return;
    }
    while (abridger.lexer.kind != TOKEN_END && !at_final_comma(&abridger))
        pass_token(&abridger);

    TsMention *last = &g_array_index(excerpts, TsExcerpt, excerpts->len - 1).piece;
    last->length -= g_ascii_isspace(op->text.data[last->offset + last->length - 1]) ? 1 : 0;
    const char *closing = g_strrstr_len(op->text.data, op->text.length, ")");
    if ((op->flags & TS_OP_DEBUG) && abridger.depth > 0 && closing)
        keep(&abridger, (TsText){closing, 1}, FALSE, FALSE);
}
