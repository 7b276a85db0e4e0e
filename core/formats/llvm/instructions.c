/* Reads one instruction or debug record.
 *
 * "%x" may be a value, a block or a type, and only its place tells which. Nearly everywhere a
 * value follows its type, so one loop (read_rest) serves all instructions. Only phis, calls and
 * the second operand of a binary operator need a grammar of their own. */
#include "core/formats/llvm/reader.h"

#include <glib/gi18n-lib.h>

/* How an instruction is written, and where the type of its result is found. */
typedef enum {
    FORM_NO_RESULT,
    FORM_OTHER_TYPE, /* Its result is never an integer vector or a tile. */
    FORM_FIRST_TYPE,
    FORM_SECOND_TYPE,
    FORM_BINARY,
    FORM_COMPARE,
    FORM_SHUFFLE,
    FORM_MEMBER,
    FORM_PHI,
    FORM_CALL,
} Form;

static const struct {
    Form form;
    guint32 flags;
} opcodes[] = {
    {FORM_NO_RESULT, TS_OP_DEBUG},
#define OPCODE(name, spelling, form, flags) {form, flags},
#include "core/formats/llvm/opcodes.h"
#undef OPCODE
};

/* The compiler makes this a switch on the length. */
TsLlvmOpcode ts_llvm_find_opcode(TsText word)
{
#define OPCODE(name, spelling, form, flags)                                                        \
    if (word.length == strlen(spelling) && memcmp(word.data, spelling, strlen(spelling)) == 0)     \
        return TS_LLVM_##name;
#include "core/formats/llvm/opcodes.h"
#undef OPCODE
    return TS_LLVM_OPAQUE;
}

typedef struct {
    TsLlvmReader *reader;
    TsLlvmLexer *lexer;
    TsLlvmOpcode opcode;
    guint32 flags;
    TsText mnemonic;
    const char *callee;
    TsType types[3]; /* The first that are written. */
    guint n_types;
    TsText constant; /* The last one: in a switch, the case of the next target. */
} Instruction;

static gboolean read_type(Instruction *in, TsType *type)
{
    if (!ts_llvm_read_type(in->lexer, type))
        return FALSE;
    if (in->n_types < G_N_ELEMENTS(in->types))
        in->types[in->n_types] = *type;
    in->n_types++;
    return TRUE;
}

static void add_operand(Instruction *in, TsText text, gboolean is_local, const TsType *type)
{
    TsLlvmOperand operand = {text, is_local, type ? ts_llvm_keep_type(in->reader, type) : NULL};
    g_array_append_val(in->reader->operands, operand);
}

static gboolean at_definition(const TsLlvmLexer *lexer)
{
    return lexer->kind == TOKEN_LOCAL && ts_llvm_peek(lexer) == '=';
}

static gboolean read_value(Instruction *in, const TsType *type, gboolean keep_literal)
{
    TsLlvmLexer *lexer = in->lexer;
    const char *start = lexer->text.data;
    if (lexer->kind == TOKEN_LOCAL) {
        if (lexer->starts_line && at_definition(lexer))
            return ts_llvm_expected(lexer, _("Expected a value"));
        add_operand(in, lexer->text, TRUE, type);
        ts_llvm_advance(lexer);
        return TRUE;
    }
    if (!ts_llvm_skip_constant(lexer))
        return FALSE;
    in->constant = ts_text_between(start, lexer->previous_end);
    if (keep_literal)
        add_operand(in, in->constant, FALSE, NULL);
    return TRUE;
}

static const char *edge_label(const Instruction *in)
{
    gboolean is_first = in->reader->targets->len == 0;
    switch (in->opcode) {
    case TS_LLVM_BR:
        return in->n_types == 1 ? NULL : is_first ? "true" : "false";
    case TS_LLVM_SWITCH:
        return is_first ? "default"
                        : ts_arena_copy(in->reader->function->arena, in->constant.data,
                                        in->constant.length);
    case TS_LLVM_INVOKE:
        return is_first ? "normal" : "unwind";
    default:
        return NULL;
    }
}

static gboolean read_target(Instruction *in)
{
    if (in->lexer->kind != TOKEN_LOCAL)
        return ts_llvm_expected(in->lexer, _("Expected a block"));
    TsLlvmTarget target = {in->lexer->text, edge_label(in)};
    g_array_append_val(in->reader->targets, target);
    ts_llvm_advance(in->lexer);
    return TRUE;
}

/* Whether the type just read stands alone, as in "load i32," or "to i64". */
static gboolean type_stands_alone(const Instruction *in)
{
    switch (in->opcode) {
    case TS_LLVM_LOAD:
    case TS_LLVM_ALLOCA:
    case TS_LLVM_GETELEMENTPTR:
    case TS_LLVM_LANDINGPAD:
        return in->n_types == 1;
    default:
        return in->n_types == 2 && (in->opcode == TS_LLVM_VA_ARG || (in->flags & TS_LLVM_CAST));
    }
}

static gboolean read_typed_value(Instruction *in, gboolean keep_literal)
{
    TsType type;
    if (!read_type(in, &type))
        return FALSE;
    if (ts_text_is(type.text, "label") && (in->flags & TS_OP_TERMINATOR))
        return read_target(in);
    return type_stands_alone(in) || ts_text_is(type.text, "void") ||
           read_value(in, &type, keep_literal);
}

/* "(" [item ("," item)*] ")" */
static gboolean read_list(Instruction *in, gboolean (*read_item)(Instruction *))
{
    if (!ts_llvm_expect(in->lexer, '('))
        return FALSE;
    if (in->lexer->kind != ')') {
        do {
            if (!read_item(in))
                return FALSE;
        } while (ts_llvm_accept(in->lexer, ','));
    }
    return ts_llvm_expect(in->lexer, ')');
}

static gboolean skip_metadata(TsLlvmLexer *lexer)
{
    gboolean is_lone = lexer->text.length == 1; /* !{...} or !"..." */
    ts_llvm_advance(lexer);
    return is_lone || lexer->kind == '(' ? ts_llvm_skip(lexer) : TRUE;
}

static gboolean read_location(Instruction *in)
{
    return read_typed_value(in, TRUE);
}

/* type value | !DIArgList(type value, ...) | other metadata */
static gboolean read_metadata(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    const char *start = lexer->text.data;
    if (lexer->kind != TOKEN_METADATA)
        return read_location(in);
    if (ts_text_is(lexer->text, "!DIArgList")) {
        ts_llvm_advance(lexer);
        return read_list(in, read_location);
    }
    if (!skip_metadata(lexer))
        return FALSE;
    if (!(in->flags & TS_OP_DEBUG))
        add_operand(in, ts_text_between(start, lexer->previous_end), FALSE, NULL);
    return TRUE;
}

/* type attribute* value | "..." */
static gboolean read_argument(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    TsType type;
    if (ts_llvm_at_word(lexer, "..."))
        return ts_llvm_skip(lexer);
    if (!read_type(in, &type))
        return FALSE;
    if (ts_text_is(type.text, "metadata")) {
        in->flags |= in->flags & TS_OP_DEBUG ? 0 : TS_LLVM_TAKES_METADATA;
        return read_metadata(in);
    }
    while (lexer->kind == TOKEN_STRING ||
           (lexer->kind == TOKEN_WORD && !ts_llvm_at_constant(lexer))) {
        if (!ts_llvm_skip_attribute(lexer))
            return FALSE;
    }
    if (ts_text_is(type.text, "label")) /* Old callbr passes blocks, but names them again. */
        return ts_llvm_skip(lexer);
    return read_value(in, &type, TRUE);
}

static void note_callee(Instruction *in, TsText name)
{
    in->callee = name.data;
    name = ts_llvm_unquote((TsText){name.data + 1, name.length - 1});
    if (!ts_text_has_prefix(name, "llvm."))
        return;
    in->mnemonic = ts_llvm_intrinsic_short_name(name);
    in->reader->detail->is_for_x86 |= ts_text_has_prefix(name, "llvm.x86.");
    in->flags |= TS_LLVM_INTRINSIC;
    if (ts_text_has_prefix(name, "llvm.dbg.") && in->opcode == TS_LLVM_CALL)
        in->flags = TS_OP_DEBUG;
    else if (ts_llvm_intrinsic_is_pure(in->mnemonic))
        in->flags &= ~(guint32)TS_OP_MEMORY;
}

/* type (callee | "asm" flag* string "," string) "(" argument* ")" */
static gboolean read_call(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    TsType type;
    if (!read_type(in, &type))
        return FALSE;
    if (ts_llvm_at_word(lexer, "asm")) {
        in->flags |= TS_LLVM_INLINE_ASM;
        while (lexer->kind == TOKEN_WORD || lexer->kind == TOKEN_STRING || lexer->kind == ',')
            ts_llvm_advance(lexer);
        return read_list(in, read_argument);
    }
    if (lexer->kind == TOKEN_GLOBAL)
        note_callee(in, lexer->text);
    else if (lexer->kind == TOKEN_LOCAL)
        in->flags |= TS_LLVM_INDIRECT;
    return read_value(in, NULL, FALSE) && read_list(in, read_argument);
}

/* type "[" value "," block "]" ("," "[" value "," block "]")* */
static gboolean read_phi(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    TsType type;
    if (!read_type(in, &type))
        return FALSE;
    while (ts_llvm_accept(lexer, '[')) {
        if (!read_value(in, &type, TRUE) || !ts_llvm_expect(lexer, ',') || !read_target(in) ||
            !ts_llvm_expect(lexer, ']'))
            return FALSE;
        if (lexer->kind != ',' || ts_llvm_peek(lexer) != '[')
            break;
        ts_llvm_advance(lexer);
    }
    return TRUE;
}

/* type value ("," index)+ */
static gboolean read_member(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    if (!read_typed_value(in, FALSE))
        return FALSE;
    while (lexer->kind == ',' && ts_llvm_peek(lexer) == TOKEN_NUMBER) {
        guint32 index = G_MAXUINT32;
        ts_llvm_advance(lexer);
        ts_llvm_parse_count(lexer->text, &index);
        in->types[0] = ts_llvm_member_type(in->reader, in->types[0], index);
        ts_llvm_advance(lexer);
    }
    return TRUE;
}

static gboolean at_call_marker(const TsLlvmLexer *lexer)
{
    static const char *const markers[] = {"tail", "musttail", "notail"};
    return TS_LLVM_IS_ONE_OF(lexer->text, markers);
}

/* Line ends mean nothing to LLVM. Here they end an instruction unless it plainly goes on, so that
 * a misspelt opcode is reported where it stands. */
static gboolean at_end_of_instruction(const TsLlvmLexer *lexer)
{
    static const char *const continuations[] = {
        ",", "[", "to", "unwind", "cleanup", "catch", "filter",
    };
    if (lexer->kind == ',')
        return FALSE;
    if (lexer->kind == TOKEN_END || lexer->kind == '}' || lexer->kind == TOKEN_LABEL ||
        at_definition(lexer))
        return TRUE;
    if (lexer->kind == TOKEN_HASH)
        return ts_text_has_prefix(lexer->text, "#dbg_");
    if (lexer->kind != TOKEN_WORD)
        return FALSE;
    if (lexer->starts_line && lexer->previous_kind != ',' && !ts_llvm_at_type(lexer))
        return !TS_LLVM_IS_ONE_OF(lexer->text, continuations);
    return !ts_llvm_at_type(lexer) && (ts_llvm_find_opcode(lexer->text) || at_call_marker(lexer));
}

/* Typed values among keywords, brackets and metadata, up to the end of the instruction. */
static gboolean read_rest(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    guint depth = 0;
    gboolean ok = TRUE;
    while (ok && !at_end_of_instruction(lexer)) {
        if (ts_llvm_accept(lexer, ','))
            continue;
        /* Each operand of a phi must have its block, so only metadata may follow the entries. */
        if (in->flags & TS_OP_PHI && lexer->kind != TOKEN_METADATA)
            return ts_llvm_expected(lexer, _("Expected the end of the instruction"));
        if (ts_llvm_at_type(lexer)) {
            ok = read_typed_value(in, FALSE);
        } else if (ts_llvm_at_word(lexer, "within") || ts_llvm_at_word(lexer, "from")) {
            ts_llvm_advance(lexer);
            ok = read_value(in, NULL, FALSE);
        } else if (lexer->kind == TOKEN_STRING && depth > 0) { /* An operand bundle. */
            ts_llvm_advance(lexer);
            ok = read_list(in, read_argument);
        } else if (lexer->kind == TOKEN_WORD || lexer->kind == TOKEN_STRING) {
            ok = ts_llvm_skip_attribute(lexer);
        } else if (lexer->kind == TOKEN_METADATA) {
            in->reader->detail->has_locations |= ts_text_is(lexer->text, "!dbg");
            ok = skip_metadata(lexer);
        } else if (depth == 0 && ts_llvm_accept(lexer, '[')) {
            depth++;
        } else if (depth > 0 && ts_llvm_accept(lexer, ']')) {
            depth--;
        } else if (!ts_llvm_accept(lexer, TOKEN_HASH) && !ts_llvm_accept(lexer, TOKEN_NUMBER)) {
            ok = ts_llvm_expected(lexer, _("Expected the end of the instruction"));
        }
    }
    return ok && (depth == 0 || ts_llvm_expect(lexer, ']'));
}

/* Flags, predicates, calling conventions and attributes of the result. */
static gboolean skip_flags(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    if (in->opcode == TS_LLVM_UNREACHABLE || in->opcode == TS_LLVM_FENCE ||
        in->opcode == TS_LLVM_CATCHRET || in->opcode == TS_LLVM_CLEANUPRET ||
        (in->flags & TS_LLVM_PAD))
        return TRUE;
    while (lexer->kind == TOKEN_STRING || (lexer->kind == TOKEN_WORD && !ts_llvm_at_type(lexer))) {
        if (!ts_llvm_skip_attribute(lexer))
            return FALSE;
    }
    return ts_llvm_at_type(lexer) || ts_llvm_expected(lexer, _("Expected a type"));
}

static gboolean read_operands(Instruction *in)
{
    switch (opcodes[in->opcode].form) {
    case FORM_BINARY:
    case FORM_COMPARE:
        return read_typed_value(in, FALSE) && ts_llvm_expect(in->lexer, ',') &&
               read_value(in, &in->types[0], FALSE);
    case FORM_MEMBER:
        return read_member(in);
    case FORM_PHI:
        return read_phi(in);
    case FORM_CALL:
        return read_call(in);
    default:
        return TRUE;
    }
}

static gboolean read_opcode(Instruction *in)
{
    TsLlvmLexer *lexer = in->lexer;
    if (at_call_marker(lexer)) {
        in->flags |= ts_llvm_at_word(lexer, "musttail") ? TS_LLVM_MUSTTAIL : 0;
        ts_llvm_advance(lexer);
    }
    in->opcode = ts_llvm_find_opcode(lexer->text);
    if (!in->opcode)
        return ts_llvm_expected(lexer, _("Expected an instruction"));
    in->flags |= opcodes[in->opcode].flags;
    in->mnemonic = lexer->text;
    ts_llvm_advance(lexer);
    return TRUE;
}

/* "#dbg_value" "(" metadata* ")" */
static gboolean read_debug_record(Instruction *in)
{
    in->flags = TS_OP_DEBUG;
    in->mnemonic = (TsText){in->lexer->text.data + 1, in->lexer->text.length - 1};
    ts_llvm_advance(in->lexer);
    return read_list(in, read_metadata);
}

static TsType result_type(const Instruction *in)
{
    TsType type = in->types[0];
    switch (opcodes[in->opcode].form) {
    case FORM_NO_RESULT:
        return (TsType){.text = ts_text("void")};
    case FORM_OTHER_TYPE:
    case FORM_COMPARE:
        return (TsType){0};
    case FORM_SECOND_TYPE:
        return in->types[1];
    case FORM_SHUFFLE:
        type.lanes = in->types[2].lanes;
        return type.lanes ? type : (TsType){0};
    default:
        return type;
    }
}

/* Passes rely on the number of targets. */
static gboolean check_targets(const Instruction *in, const TsOp *op)
{
    guint wanted = in->opcode == TS_LLVM_INVOKE   ? 2
                   : in->opcode == TS_LLVM_BR     ? (in->n_types == 1 ? 1 : 2)
                   : in->opcode == TS_LLVM_RET    ? 0
                   : in->opcode == TS_LLVM_SWITCH ? MAX(op->n_edges, 1)
                                                  : op->n_edges;
    return op->n_edges == wanted ||
           ts_module_fail(in->reader->module, op->text,
                          g_dngettext(GETTEXT_PACKAGE, "Expected %u label, but found %u",
                                      "Expected %u labels, but found %u", wanted),
                          wanted, op->n_edges);
}

gboolean ts_llvm_read_instruction(TsLlvmReader *reader)
{
    TsLlvmLexer *lexer = &reader->lexer;
    Instruction in = {.reader = reader, .lexer = lexer};
    const char *start = lexer->text.data;
    TsText name = {start, 0};
    if (lexer->kind == TOKEN_LOCAL) {
        name = lexer->text;
        ts_text_set_prefetch(&reader->values, name);
        ts_llvm_advance(lexer);
        if (!ts_llvm_expect(lexer, '='))
            return FALSE;
    }
    if (ts_text_has_prefix(lexer->text, "#dbg_")
            ? !read_debug_record(&in)
            : !(read_opcode(&in) && skip_flags(&in) && read_operands(&in) && read_rest(&in)))
        return FALSE;

    TsType type = result_type(&in);
    gboolean has_result = !ts_text_is(type.text, "void") && !(in.flags & TS_OP_DEBUG);
    if (name.length && !has_result)
        return ts_module_fail(reader->module, name, _("This instruction has no result to name"));

    TsOp *op = ts_llvm_append(reader, start, has_result ? 1 : 0);
    op->opcode = in.opcode;
    op->flags |= in.flags;
    op->mnemonic = ts_llvm_mention(start, in.mnemonic);
    op->extra = in.callee ? (guint32)(in.callee - start) : 0;
    for (guint i = 0; (op->flags & TS_OP_PHI) && i < op->n_edges; i++) {
        ts_edges(op)[i].first_operand = i;
        ts_edges(op)[i].n_operands = 1;
    }
    if (has_result)
        op->results->type = ts_llvm_keep_type(reader, &type);
    return check_targets(&in, op) &&
           (!has_result || ts_llvm_define_value(reader, op->results, name));
}
